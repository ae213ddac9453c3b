"""Reviews a finished match for one of its players, a few decisions at a time."""

import json
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from cachetools import LRUCache

from bot.errors import UserError
from bot.services.analyses import Analyses
from bot.services.replays import Viewing
from bot.store import Store
from rules.ai import review
from rules.ai.review import Mistake
from rules.runner.undoing import is_undone

DECISIONS_A_JOB = 12
MOST_DECISIONS = 400
"""Of a longer match, only the last are judged."""
MOST_AT_ONCE = 4
REVIEWS_KEPT = 200


class Review(NamedTuple):
    chances: tuple[float, ...]
    decisions: int
    mistakes: tuple[Mistake, ...] | None = None
    """None until the decisions have been judged."""


class Reviews:
    """A review always comes out the same, so none is stored."""

    def __init__(self, store: Store, analyses: Analyses) -> None:
        self._store, self._analyses = store, analyses
        self._made = LRUCache[tuple[int, int], Review](REVIEWS_KEPT)
        self._under_way: set[tuple[int, int]] = set()

    async def of(self, viewing: Viewing, meanwhile: Callable[[Review], Awaitable[object]]) -> Review:
        """`meanwhile` is given the chances, which are ready long before the rest."""
        if viewing.seat is None:
            raise UserError("A review goes by what a player knew, so it is only for the two who played.")
        key = viewing.record.id, viewing.seat
        if key in self._made:
            return self._made[key]
        if key in self._under_way:
            raise UserError("I am still working on that review. It will appear where you first asked for it.")
        if len(self._under_way) >= MOST_AT_ONCE:
            raise UserError("I am working on other reviews. Try again in a minute.")
        self._under_way.add(key)
        try:
            self._made[key] = await self._make(viewing, viewing.seat, meanwhile)
        finally:
            self._under_way.remove(key)
        return self._made[key]

    async def _make(
        self, viewing: Viewing, seat: int, meanwhile: Callable[[Review], Awaitable[object]]
    ) -> Review:
        record, game, run = viewing.record, viewing.replay.game, self._analyses.run
        history = await self._store.histories.archived(record.id)
        snapshots = await self._store.histories.positions(record.id)
        positions = {
            number: snapshot
            for number, (snapshot, (events, _)) in enumerate(zip(snapshots, history.stills, strict=False))
            if snapshot and not is_undone(events, record.undone)
        }
        if len(positions) < 2:
            raise UserError("That match was stored without its positions, so it has a replay but no review.")
        moves = {sequence: json.loads(answers) for by, sequence, _, answers in history.moves if by == seat}
        chances, decisions = await run(game, review.outline, seat, positions, moves)
        judged = [(each, positions[each.position]) for each in decisions[-MOST_DECISIONS:]]
        await meanwhile(so_far := Review(chances, len(judged)))
        doubts = []
        for start in range(0, len(judged), DECISIONS_A_JOB):
            doubts += await run(game, review.doubts, seat, judged[start : start + DECISIONS_A_JOB])
        mistakes = [
            await run(game, review.confirm, seat, each, positions[each.position])
            for each in review.shortlist(doubts)
        ]
        return so_far._replace(mistakes=tuple(review.costliest([each for each in mistakes if each])))
