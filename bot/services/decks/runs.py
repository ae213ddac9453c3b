"""Runs of games that test a deck. Each game is one job for the analysis worker, so others get their turn."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import UserError
from bot.services.analyses import Analyses
from rules.ai.deck_tests import Results, play_game
from rules.core.engine.cards import Deck
from rules.core.game import AnyGame

MOST_RUNS = 3
REPORT_SECONDS = 4
GOODBYE_SECONDS = 1

log = logging.getLogger(__name__)


class RunLimits(NamedTuple):
    level: str = "normal"
    games: int = 200
    minutes: int = 10
    """Discord lets an answer be edited for 15."""


RUN_LIMITS = RunLimits()


@dataclass
class Run:
    id: int
    game: AnyGame
    deck: Deck
    opponents: Sequence[Deck]
    house_rules: str
    limits: RunLimits
    results: Results = field(default_factory=Results)
    is_over: bool = False
    cut_short: str = ""
    """Why it ended early."""


Report = Callable[[Run], Awaitable[bool]]
"""Shows a run as it stands. Returns False if nobody can see it any more."""


class _Running(NamedTuple):
    run: Run
    report: Report
    task: asyncio.Task[None]


class DeckRuns:
    """A member has one at a time. Nothing is stored."""

    def __init__(self, analyses: Analyses, new_seed: Callable[[], str], now: Callable[[], float]) -> None:
        self._analyses, self._new_seed, self._now = analyses, new_seed, now
        self._running: dict[int, _Running] = {}

    async def start(self, user_id: int, run: Run, report: Report) -> None:
        """It has a task of its own, since a shutdown and a deletion of data wait for an interaction's."""
        while user_id in self._running:
            await self._end(user_id, "You started another run.")
        if len(self._running) >= MOST_RUNS:
            raise UserError(
                f"I am testing {MOST_RUNS} other decks, which is my limit. Try again in a few minutes."
            )
        self._running[user_id] = _Running(run, report, asyncio.create_task(self._play(user_id, run, report)))

    async def stop(self, user_id: int, run_id: int) -> None:
        if user_id not in self._running or self._running[user_id].run.id != run_id:
            raise UserError("That run has already ended. /deck test starts another.")
        await self._end(user_id, "You stopped it.")

    async def close(self) -> None:
        if ends := [asyncio.create_task(self._end(each, "I had to restart.")) for each in self._running]:
            await asyncio.wait(ends, timeout=GOODBYE_SECONDS)

    async def _end(self, user_id: int, why: str) -> None:
        if running := self._running.pop(user_id, None):
            run, report, task = running
            task.cancel()
            await asyncio.wait([task])
            run.is_over, run.cut_short = True, why
            await report(run)

    async def _play(self, user_id: int, run: Run, report: Report) -> None:
        try:
            run.cut_short = await self._play_games(run, report)
        except UserError as error:
            run.cut_short = str(error)
        except Exception:
            log.exception("A deck's test run failed.")
            run.cut_short = "Something went wrong on my side."
        del self._running[user_id]
        run.is_over = True
        await report(run)

    async def _play_games(self, run: Run, report: Report) -> str:
        """Each opponent in turn, once going first and once second. Returns why it ended early, if it did."""
        limits, seed, began = run.limits, self._new_seed(), self._now()
        next_report = began
        for number in range(limits.games):
            if self._now() - began >= limits.minutes * 60:
                return f"It reached the limit of {limits.minutes} minutes."
            if self._now() >= next_report:
                if not await report(run):
                    return "I could not show its progress."
                next_report = self._now() + REPORT_SECONDS
            opponent, first = run.opponents[number // 2 % len(run.opponents)], number % 2
            terms = limits.level, run.house_rules, f"{seed}/{number}", first
            played = await self._analyses.run(run.game, play_game, (run.deck, opponent), *terms)
            run.results.add(played, opponent.name, first)
        return ""
