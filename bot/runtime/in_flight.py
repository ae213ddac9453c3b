"""Tracks running interactions, so that shutdown and a member's data deletion can wait for them."""

import asyncio
import logging
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any

from bot.errors import UserError

FINISHING_SECONDS = 6.0
"""Docker kills the process 10 s after asking it to stop."""
LAST_WORD_SECONDS = 0.5
BEING_DELETED = "I am deleting your data, so I did not do that. Try again in a moment."

log = logging.getLogger(__name__)


class InFlightTasks:
    def __init__(self) -> None:
        self.stopping = False
        self._tasks: dict[asyncio.Task[Any], tuple[int, int | None]] = {}
        """Each task's member id and server id."""
        self.deleting: dict[int, asyncio.Task[Any] | None] = {}
        """The members whose data is being deleted, each with the task that does it."""

    def include_this_task(self, user_id: int, guild_id: int | None) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._tasks[task] = user_id, guild_id
        task.add_done_callback(lambda done: self._tasks.pop(done, None))

    @contextmanager
    def deletion(self, user_id: int) -> Iterator[None]:
        if user_id in self.deleting:
            raise UserError(BEING_DELETED)
        self.deleting[user_id] = asyncio.current_task()
        try:
            yield
        finally:
            del self.deleting[user_id]

    async def wait_for(self, user_id: int, guild_ids: Container[int] = ()) -> None:
        """Waits for the running tasks of this member and of these servers, except deletions."""
        begun = {task for task, (user, guild) in self._tasks.items() if user == user_id or guild in guild_ids}
        if others := begun - set(self.deleting.values()):
            await asyncio.wait(others)

    async def finish(self) -> None:
        """Waits for the running tasks, and then briefly for the replies that refuse newer interactions."""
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
