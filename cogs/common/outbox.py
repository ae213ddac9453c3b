"""Retries the pings that are not stored, such as for a declined challenge. A restart drops them."""

from collections.abc import Callable
from typing import NamedTuple

from bot.records.clock import HOUR
from bot.runtime.network import FAILURES, is_temporary
from bot.runtime.retries import RETRY_AFTER
from cogs.common.posting import Poster
from cogs.ui.ping import Ping

TRIED_FOR = HOUR


class _Unsent(NamedTuple):
    guild_id: int
    channel_id: int
    ping: Ping
    once: object
    give_up_at: float
    not_before: float = 0


class Outbox:
    def __init__(self, poster: Poster, now: Callable[[], float]) -> None:
        self._poster = poster
        self._now = now
        self._unsent: list[_Unsent] = []

    async def send(self, guild_id: int, channel_id: int, ping: Ping, *, once: object) -> None:
        await self._try(_Unsent(guild_id, channel_id, ping, once, self._now() + TRIED_FOR))

    async def send_due(self) -> None:
        while self._unsent and self._unsent[0].not_before <= self._now():
            await self._try(self._unsent.pop(0))

    async def _try(self, unsent: _Unsent) -> None:
        try:
            await self._poster.ping(unsent.guild_id, unsent.channel_id, unsent.ping, once=unsent.once)
        except FAILURES as error:
            if is_temporary(error) and self._now() < unsent.give_up_at:
                self._unsent.append(unsent._replace(not_before=self._now() + RETRY_AFTER))
