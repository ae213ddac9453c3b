"""Slows a crash loop down, since Discord resets a token that identifies over 1,000 times in a day."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from bot.runtime.paths import beside

FIRST_WAIT = 5.0
LONGEST_WAIT = 900.0
HEALTHY_AFTER = 600.0
UNCOUNTED_WAIT = 90.0
"""Under 1,000 a day, however many crashes there have been."""

log = logging.getLogger(__name__)


class Backoff:
    """Counts, in a file beside the database, the runs in a row that neither lasted nor stopped cleanly."""

    def __init__(self, database: Path) -> None:
        self._path = beside(database, ".starts")

    def _seconds_to_wait(self, crashes: int, since: float) -> float:
        """One crash costs nothing. Time that has passed since the last start counts towards the wait."""
        if crashes < 2:
            return 0
        gap = min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** min(crashes - 2, 32))
        return gap - max(0, time.time() - since)

    async def wait(self) -> None:
        """Until it is safe to connect. This run then counts as a crash, until `reset`."""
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
