"""Timeouts and retries for calls to Discord, and which failures are temporary."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

from bot.runtime.rate_limits import RateLimits

CALL_SECONDS = 10.0
TRIES = 3

ALREADY_ACKNOWLEDGED = 40060
TOO_LATE = 10062

UNANSWERED = (aiohttp.ClientError, ConnectionError, TimeoutError)
"""discord.py retries after a 429 or a 5xx, but not after these."""
FAILURES = (discord.HTTPException, discord.RateLimited, *UNANSWERED)

T = TypeVar("T")


def is_temporary(error: BaseException) -> bool:
    """Whether the same call might succeed if it were made again."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, (discord.RateLimited, *UNANSWERED))


def is_network_failure(error: BaseException) -> bool:
    """Whether the network or Discord caused it, and not a bug here."""
    missed = isinstance(error, discord.HTTPException) and error.code in (ALREADY_ACKNOWLEDGED, TOO_LATE)
    return missed or is_temporary(error)


async def with_retries(call: Callable[[], Awaitable[T]]) -> T:
    """Retries temporary failures. Use it only for a call that is safe to repeat."""
    for _ in range(TRIES - 1):
        with suppress(*UNANSWERED):
            return await call()
    return await call()


def call_limits() -> aiohttp.TraceConfig:
    """Adds our timeout and `RateLimits` to discord.py's session, which only a trace hook can reach.

    The time limit ends with a call's response, so it covers the gateway's handshake and not its life.
    """
    rate_limits = RateLimits()

    async def apply(session: aiohttp.ClientSession, *_: object) -> None:
        session._timeout = aiohttp.ClientTimeout(total=CALL_SECONDS, ceil_threshold=CALL_SECONDS + 1)
        session._middlewares = (rate_limits,)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(apply)
    return trace
