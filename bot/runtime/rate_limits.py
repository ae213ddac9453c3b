"""Turns Discord's long waits into failures, and keeps refused calls under the number that gets a host banned.

discord.py sleeps through a wait of any length. This sits below it, so it sees every try of every call.
"""

import logging
import math
import time
from collections import Counter, deque
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord
from discord.http import Route

from bot.records.clock import MINUTE

LONGEST_SLEEP = 5.0
"""Seconds. A channel's ordinary limit on messages resets within this."""
TOO_OLD_TO_EDIT = 30046

REFUSED = (401, 403, 429)
COUNTED_FOR = 10 * MINUTE
"""Discord bans an address at 10,000 refusals in this time."""
NO_REPEATS_FROM = 5000
NO_CALLS_FROM = 9000

_ALL_BUT_ANSWERS = "*"

log = logging.getLogger(__name__)


def _held_back() -> discord.HTTPException:
    response: Any = SimpleNamespace(status=429, reason="Too Many Requests")
    return discord.HTTPException(response, "You are being rate limited.")


class RateLimits:
    """An aiohttp client middleware."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._held_until: dict[str, float] = {}
        self._refusals: deque[tuple[float, str]] = deque()
        self._refusals_of: Counter[str] = Counter()
        self._warned_at = -math.inf

    async def __call__(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        address = str(request.url.with_query(None))
        if not address.startswith(f"{Route.BASE}/"):
            return await send(request)
        # A limit covers one kind of call in one channel or server, whichever message or member it is for.
        kind, *parts = address.removeprefix(f"{Route.BASE}/").split("/")
        route = "/".join([request.method, kind, *parts[:1], *(p for p in parts[1:] if not p.isdigit())])
        scopes = [route] if kind in ("interactions", "webhooks") else [route, _ALL_BUT_ANSWERS]
        if self._is_near_a_ban(route) or any(self._held_until.get(each, 0) > self._now() for each in scopes):
            raise _held_back()
        response = await send(request)
        if response.status in REFUSED:
            self._count_refusal(route)
        if response.status == 429:
            await self._fail_if_long(response, route)
        return response

    async def _fail_if_long(self, response: aiohttp.ClientResponse, route: str) -> None:
        if response.content_type == "application/json":
            body = await response.json()
        else:  # Cloudflare's page
            await response.read()
            body = {"global": True, "retry_after": response.headers.get("Retry-After", 0)}
        if body.get("code") == TOO_OLD_TO_EDIT:  # newer messages can still be edited
            raise discord.HTTPException(response, body)
        if (wait := float(body.get("retry_after", 0))) > LONGEST_SLEEP:
            now = self._now()
            self._held_until = {each: until for each, until in self._held_until.items() if until > now}
            self._held_until[_ALL_BUT_ANSWERS if body.get("global") else route] = now + wait
            raise discord.HTTPException(response, body)

    def _count_refusal(self, route: str) -> None:
        self._refusals.append((self._now(), route))
        self._refusals_of[route] += 1
        if len(self._refusals) == NO_REPEATS_FROM and self._refusals[0][0] > self._warned_at:
            self._warned_at = self._now()
            log.warning(
                "Discord has refused %d calls in 10 minutes. I am holding calls back", NO_REPEATS_FROM
            )

    def _is_near_a_ban(self, route: str) -> bool:
        """Routes that were refused are blocked first, so that unaffected servers keep playing."""
        while self._refusals and self._refusals[0][0] <= self._now() - COUNTED_FOR:
            _, old = self._refusals.popleft()
            self._refusals_of[old] -= 1
            if not self._refusals_of[old]:
                del self._refusals_of[old]
        return len(self._refusals) >= (NO_REPEATS_FROM if route in self._refusals_of else NO_CALLS_FROM)
