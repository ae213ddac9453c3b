"""The clock for all deadlines. It stops while the bot is down, so that players lose no time."""

from collections.abc import Callable
from enum import Enum, auto

from bot.store import Store

SAVE_EVERY = 30
"""Seconds. After a crash, players gain at most this much extra time."""


class Outage(Enum):
    DISCORD = auto()
    DATABASE = auto()


class GameTime:
    def __init__(self, store: Store, wall_clock: Callable[[], float]) -> None:
        self._store = store
        self._wall_clock = wall_clock
        self._behind = 0.0
        self._stopped_at: float | None = 0.0
        self._saved = 0.0
        self.outages = {Outage.DISCORD}
        store.on_failure = lambda: self.stop(Outage.DATABASE)

    async def load(self) -> None:
        self._stopped_at = self._saved = float(await self._store.facts.get("uptime") or 0)

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def now(self) -> float:
        return self._wall_clock() - self._behind if self._stopped_at is None else self._stopped_at

    def was_rolled_back(self, timestamp: float) -> bool:
        """Whether restoring a backup undid what happened at this Unix time."""
        return self._store.rollbacks.undid(timestamp)

    @property
    def offset(self) -> float:
        """How many seconds it is behind the wall clock."""
        return self._behind if self.running else self._wall_clock() - self.now()

    def as_timestamp(self, moment: float) -> int:
        """Converts a game time to a Unix time, assuming that the bot stays up until then."""
        return round(moment + self.offset)

    def stop(self, outage: Outage) -> None:
        self.outages.add(outage)
        self._stopped_at = self.now()

    def start(self, ended: Outage) -> float:
        """Returns how many seconds the clock has fallen further behind the wall clock."""
        self.outages.discard(ended)
        if self.outages:
            return 0.0
        before = self._behind
        self._behind, self._stopped_at = self._wall_clock() - self.now(), None
        return self._behind - before

    async def save_now_and_then(self) -> None:
        if self.now() - self._saved >= SAVE_EVERY:
            await self.save()

    async def save(self) -> None:
        self._saved = self.now()
        await self._store.facts.put("uptime", repr(self._saved))
