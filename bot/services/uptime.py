"""The bot's own clock. It stands still while the bot is down, so that downtime costs nobody time."""

from collections.abc import Callable
from contextlib import suppress

from bot.errors import StorageError
from bot.store import Store

SAVE_EVERY = 30
"""Seconds. A crash gives the players back at most this much more than it took."""


class Uptime:
    def __init__(self, store: Store, wall_clock: Callable[[], float]) -> None:
        self._store = store
        self._wall_clock = wall_clock
        self._behind = 0.0
        self._stopped_at: float | None = 0.0
        self._saved = 0.0

    async def load(self) -> None:
        self._stopped_at = self._saved = float(await self._store.facts.get("uptime") or 0)

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def now(self) -> float:
        return self._wall_clock() - self._behind if self._stopped_at is None else self._stopped_at

    def as_timestamp(self, moment: float) -> int:
        """When a moment will come by the wall clock, if the bot stays up."""
        return round(moment + (self._behind if self.running else self._wall_clock() - self.now()))

    def stop(self) -> None:
        self._stopped_at = self.now()

    def start(self) -> float:
        """Returns how many seconds the clock has fallen further behind the wall clock."""
        before = self._behind
        self._behind, self._stopped_at = self._wall_clock() - self.now(), None
        return self._behind - before

    async def save_now_and_then(self) -> None:
        if self.now() - self._saved >= SAVE_EVERY:
            self._saved = self.now()
            with suppress(StorageError):  # the host has been warned, and the next try is soon
                await self._store.facts.put("uptime", repr(self._saved))
