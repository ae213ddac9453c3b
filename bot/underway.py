"""The work that the bot finishes before it stops."""

import asyncio
import logging
from typing import Any

FINISHING_SECONDS = 6.0
"""Docker allows 10 in all."""
LAST_WORD_SECONDS = 0.5

log = logging.getLogger(__name__)


class Underway:
    def __init__(self) -> None:
        self.stopping = False
        self._tasks: set[asyncio.Task[Any]] = set()

    def include_this_task(self) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        """Waits for the work in hand, and then briefly for the refusals of what came meanwhile."""
        self.stopping = True
        try:
            for seconds in (FINISHING_SECONDS, LAST_WORD_SECONDS):
                if self._tasks:
                    await asyncio.wait(self._tasks, timeout=seconds)
        finally:
            if self._tasks:
                log.warning("Stopping with %d interactions unfinished", len(self._tasks))
                for task in self._tasks:
                    task.cancel()
                await asyncio.wait(self._tasks, timeout=LAST_WORD_SECONDS)
