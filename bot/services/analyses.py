"""Long calculations that no match waits for. They have a process of their own, at the lowest priority."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from bot.errors import UserError
from bot.runtime.workers import Worker, WorkerError
from rules.ai.jobs import own_sources, run_job
from rules.core.game import AnyGame

MOST_WAITING = 12
SECONDS = 60
"""For one call. The worker may have to start, and to compile sets."""

T = TypeVar("T")

log = logging.getLogger(__name__)


async def run_on(worker: Worker, game: AnyGame, job: Callable[..., T], *arguments: Any, seconds: float) -> T:
    """`job` takes the game, and then the arguments."""
    pool = game.key, game.pool.digests
    results = await worker.run(run_job, job, pool, {}, *arguments, seconds=seconds)
    return (results or await worker.run(run_job, job, pool, own_sources(game), *arguments, seconds=seconds))[
        0
    ]


class Analyses:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._waiting = 0

    async def run(self, game: AnyGame, job: Callable[..., T], *arguments: Any) -> T:
        if self._waiting >= MOST_WAITING:
            raise UserError("I am working on many other positions. Try again in a minute.")
        self._waiting += 1
        try:
            return await run_on(self._worker, game, job, *arguments, seconds=SECONDS)
        except WorkerError as error:
            log.warning("An analysis failed. %s", error)
            raise UserError("I could not work that out. Try again in a minute.") from None
        finally:
            self._waiting -= 1

    async def close(self) -> None:
        await self._worker.close()
