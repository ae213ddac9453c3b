"""How long a call to Discord may take, and which of its failures are nobody's fault."""

import aiohttp
import discord

CALL_SECONDS = 10.0

ALREADY_ACKNOWLEDGED = 40060
TOO_LATE = 10062


def is_passing(error: BaseException) -> bool:
    """Whether the same call might succeed if it were made again."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError)


def is_mishap(error: BaseException) -> bool:
    """Whether it is the network's doing, or Discord's."""
    missed = isinstance(error, discord.HTTPException) and error.code in (ALREADY_ACKNOWLEDGED, TOO_LATE)
    return missed or is_passing(error)


def time_limit() -> aiohttp.TraceConfig:
    """discord.py has no setting for it, but shows its session to a trace, from the first call on.

    The limit ends with a call's response, so it covers the gateway's handshake and not its life.
    """

    async def apply(session: aiohttp.ClientSession, *_: object) -> None:
        session._timeout = aiohttp.ClientTimeout(total=CALL_SECONDS, ceil_threshold=CALL_SECONDS + 1)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(apply)
    return trace
