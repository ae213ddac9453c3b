"""How long a call to Discord may take, and which of its failures are nobody's fault."""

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
"""discord.py tries again after a 429 or a 5xx, but not after these."""
FAILURES = (discord.HTTPException, discord.RateLimited, *UNANSWERED)

T = TypeVar("T")


def is_passing(error: BaseException) -> bool:
    """Whether the same call might succeed if it were made again."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, (discord.RateLimited, *UNANSWERED))


def is_mishap(error: BaseException) -> bool:
    """Whether it is the network's doing, or Discord's."""
    missed = isinstance(error, discord.HTTPException) and error.code in (ALREADY_ACKNOWLEDGED, TOO_LATE)
    return missed or is_passing(error)


async def insisting(call: Callable[[], Awaitable[T]]) -> T:
    """For a call that does no harm if Discord gets it twice."""
    for _ in range(TRIES - 1):
        with suppress(*UNANSWERED):
            return await call()
    return await call()


def call_limits() -> aiohttp.TraceConfig:
    """discord.py has no setting for these, but shows its session to a trace, from the first call on.

    The time limit ends with a call's response, so it covers the gateway's handshake and not its life.
    """
    rate_limits = RateLimits()

    async def apply(session: aiohttp.ClientSession, *_: object) -> None:
        session._timeout = aiohttp.ClientTimeout(total=CALL_SECONDS, ceil_threshold=CALL_SECONDS + 1)
        session._middlewares = (rate_limits,)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(apply)
    return trace
