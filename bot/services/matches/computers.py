"""The computer's thinking, away from the event loop."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from random import Random
from time import CLOCK_MONOTONIC, clock_gettime

from cachetools import LRUCache

from bot.runtime.workers import Worker, WorkerError
from bot.services.analyses import run_on
from rules.ai import BUDGET, PLAYERS, Seat
from rules.ai.lookahead import default_answer, is_obvious
from rules.ai.seat import CannotSampleError
from rules.ai.thinking import Allowance, Position, decide, seed_for
from rules.core.drafts import Picks
from rules.core.match import AnyMatch

LEVELS = ("easy", "normal", "hard", "expert")

DECISION_SECONDS = 1.5
TURN_SECONDS = 4.5
LEAST_STEPS = 150
"""Enough for one look at each move of most decisions."""
SILENT_SECONDS = 15
"""A worker that has not answered by now is killed. It may have had to start, and to compile sets."""
TRIES = 2
TURNS_KEPT = 1000

_CLOCK = partial(clock_gettime, CLOCK_MONOTONIC)
"""The same in every process. `monotonic` cannot be pickled once the demo has replaced it."""

log = logging.getLogger(__name__)


class Computers:
    def __init__(
        self, worker: Worker | None = None, budget: int = BUDGET, clock: Callable[[], float] = _CLOCK
    ) -> None:
        self._worker = worker or Worker(idle_seconds=300)
        self._budget, self._clock = budget, clock
        self._queue = asyncio.Lock()
        self._waiting = 0
        self._spent = LRUCache[Hashable, float](TURNS_KEPT)
        """Seconds of thought in each of the latest turns."""

    async def think(self, level: str, match: AnyMatch, seat: int) -> Sequence[int]:
        """Picks that answer the seat's question. The match is not changed."""
        question = match.question(seat)
        if is_obvious(question):
            return default_answer(question)
        try:
            position = Position.of(match, seat)
        except CannotSampleError:
            return default_answer(question)
        for _ in range(TRIES):
            try:
                return await self._in_turn(level, match, position)
            except WorkerError as error:
                log.warning("The computer could not think. %s", error)
        glance = Seat(match, seat, LEAST_STEPS)
        try:
            return await asyncio.to_thread(PLAYERS["normal"], glance, Random(seed_for(match, seat)))
        except Exception:  # an error in a move that it only tries out must not hold the match up
            log.exception("The computer could not think without its worker either.")
            return default_answer(question)

    async def close(self) -> None:
        await self._worker.close()

    async def _in_turn(self, level: str, match: AnyMatch, position: Position) -> Picks:
        self._waiting += 1
        try:
            async with self._queue:
                return await self._ask_worker(level, match, position)
        finally:
            self._waiting -= 1

    async def _ask_worker(self, level: str, match: AnyMatch, position: Position) -> Picks:
        """Those who wait share one decision's allowance, and no decision takes all that a turn has left."""
        state = match.state
        # The opponent's count of decisions is in it, so a turn that they undo is not played in more haste.
        turn = (state.seed, position.seat, state.turn, state.sequences[1 - position.seat])
        spent = self._spent.get(turn, 0.0)
        seconds = min(DECISION_SECONDS, (TURN_SECONDS - spent) / 3) / self._waiting
        started = self._clock()
        allowance = Allowance(max(LEAST_STEPS, self._budget // self._waiting), started + seconds, self._clock)
        picks = await run_on(
            self._worker, match.game, decide, level, position, allowance, seconds=SILENT_SECONDS
        )
        self._spent[turn] = spent + min(seconds, self._clock() - started)
        return picks
