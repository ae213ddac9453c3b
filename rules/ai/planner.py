"""A player that plays each promising move on to the end of the turn, in several imagined matches."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from random import Random

from rules.ai.greedy import first_look
from rules.ai.lookahead import (
    LOOP_WORTH,
    WORTH_DOING,
    Lookahead,
    OutOfStepsError,
    is_obvious,
    without_thought,
    worth_of,
)
from rules.ai.seat import Seat, UnimaginableError
from rules.core.drafts import Picks
from rules.core.machine import EndlessLoopError
from rules.core.match import AnyMatch
from rules.core.questions import Kind
from rules.core.state import SEATS

CONTENDERS = (6, 4, 3, 3, 2, 2, 2, 2)
"""The moves that are tried in each imagined match in turn. The worst so far drop out."""
WIDTHS = (6, 2, 2)
AT_ONCE = 0.1
"""The weight of what a move gains by itself. Of two orders of the same moves, the surer comes first."""


def planning_player(seat: Seat, rng: Random) -> Sequence[int]:
    question = seat.question
    if is_obvious(question):
        return without_thought(question)
    ahead = Lookahead(seat, rng)
    trials = first_look(seat, ahead, ahead.answers(question))
    ranked = [trial.picks for trial in trials if trial.worth > LOOP_WORTH] or [without_thought(question)]
    totals = dict.fromkeys(ranked, 0.0)
    with suppress(OutOfStepsError, UnimaginableError):
        margins = None
        for count in CONTENDERS if len(ranked) > 1 else ():
            playout = _Playout(ahead, seat.number)
            worths = {picks: playout.worth(picks) for picks in ranked[:count]}
            for picks, worth in worths.items():
                totals[picks] += worth
            ranked = sorted(worths, key=totals.__getitem__, reverse=True)
            earlier, margins = margins, {p: round(worths[p] - worths[ranked[0]], 6) for p in ranked}
            if earlier and margins.items() <= earlier.items():
                break  # nothing hidden bears on the choice
    return ranked[0]


class _Playout:
    """One imagined match. Every move meets the same luck in it, so a few are enough to tell moves apart."""

    def __init__(self, ahead: Lookahead, seat: int) -> None:
        self._ahead, self._seat = ahead, seat
        self._world = ahead.imagine()
        self._last_turn = self._world.state.turn or len(SEATS)
        """From set-up, it looks as far as each player's first turn."""
        self._known: dict[Hashable, float] = {}
        """What came of each position, since different orders of moves soon meet."""

    def worth(self, picks: Picks) -> float:
        ahead, seat = self._ahead, self._seat
        trial = ahead.trial(self._world, seat, picks)
        if trial.after:
            return self._finish(trial.after) - WORTH_DOING + AT_ONCE * trial.worth
        world = self._world.clone()
        try:
            ahead.play(world, seat, picks)
        except EndlessLoopError:
            return LOOP_WORTH
        return self._finish(world) + AT_ONCE * trial.worth

    def _finish(self, world: AnyMatch) -> float:
        """The worth of the position once the turn has been played out, one best action after another.

        The opponent only passes.
        """
        ahead, evaluate = self._ahead, world.game.evaluate
        passed: list[tuple[Hashable, int]] = []
        actions = 0
        while True:
            world.go_on()
            question = world.questions.get(self._seat) or next(iter(world.questions.values()), None)
            if question is None or (world.state.turn > self._last_turn and question.kind is Kind.TURN):
                worth = evaluate(world, self._seat)
                break
            picks = without_thought(question)
            if not is_obvious(question) and question.seat == self._seat:
                worth = evaluate(world, self._seat)
                position = (round(worth, 6), world.state.turn, question.options)
                if position in self._known:
                    worth = self._known[position]
                    break
                passed.append((position, actions))
                best = max(ahead.trials(world, question.seat, WIDTHS), key=worth_of)
                if best.after:
                    world, actions = best.after, actions + 1
                    continue
            try:
                ahead.play(world, question.seat, picks)
            except EndlessLoopError:
                return LOOP_WORTH
        for met, before in passed:
            self._known[met] = worth - WORTH_DOING * (actions - before)
        return worth - WORTH_DOING * actions
