"""The health file: touched regularly while the event loop runs and the gateway is connected."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.runtime.paths import beside

BEAT_SECONDS = 2.0
STALE_SECONDS = 10.0


class Heartbeat:
    def __init__(self, database: Path) -> None:
        self._path = beside(database, ".pulse")

    @property
    def is_fresh(self) -> bool:
        try:
            return abs(time.time() - self._path.stat().st_mtime) < STALE_SECONDS
        except OSError:
            return False

    async def keep(self, connected: Callable[[], bool]) -> None:
        try:
            while True:
                self._mark(alive=connected())
                await asyncio.sleep(BEAT_SECONDS)
        finally:
            self._mark(alive=False)

    def _mark(self, *, alive: bool) -> None:
        with suppress(OSError):  # a failed write shows as unhealthy, and need not stop the bot
            if alive:
                self._path.touch()
            else:
                self._path.unlink()
