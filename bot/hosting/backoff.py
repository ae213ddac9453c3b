"""Slows a crash loop down, since Discord resets a token that identifies over 1,000 times in a day."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from bot.runtime.paths import beside
from bot.runtime.retries import retry_wait

FIRST_WAIT = 5.0
LONGEST_WAIT = 900.0
HEALTHY_AFTER = 600.0
UNCOUNTED_WAIT = 90.0
"""The wait when crashes cannot be counted. It keeps logins under 1,000 a day."""

log = logging.getLogger(__name__)


class Backoff:
    """Counts consecutive crashes in a file beside the database. A long or cleanly stopped run resets it."""

    def __init__(self, database: Path) -> None:
        self._path = beside(database, ".starts")

    def _seconds_to_wait(self, crashes: int, since: float) -> float:
        """No wait after a single crash. Time since the last start counts towards the wait."""
        if crashes < 2:
            return 0
        gap = retry_wait(crashes - 2, FIRST_WAIT, LONGEST_WAIT)
        return gap - max(0, time.time() - since)

    async def wait(self) -> None:
        """Sleeps until it is safe to connect. This run then counts as a crash until `reset` is called."""
        try:
            crashes, since = int(self._path.read_bytes()), self._path.stat().st_mtime
        except (OSError, ValueError):
            crashes, since = 0, 0
        if (seconds := self._seconds_to_wait(crashes, since)) > 0:
            log.warning("The last %d runs crashed. Waiting %.0f s before connecting", crashes, seconds)
            await asyncio.sleep(seconds)
        try:
            self._path.write_bytes(b"%d\n" % (crashes + 1))
        except OSError as error:
            log.warning("Cannot count crashes (%s). Waiting %.0f s before connecting", error, UNCOUNTED_WAIT)
            await asyncio.sleep(UNCOUNTED_WAIT)

    async def reset_once_healthy(self) -> None:
        await asyncio.sleep(HEALTHY_AFTER)
        self.reset()

    def reset(self) -> None:
        with suppress(OSError):
            self._path.unlink()
