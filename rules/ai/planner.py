"""A player that plays each promising move to the end of the turn, in several sampled matches."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from rules.ai.greedy import rank_answers
from rules.ai.lookahead import (
    LOOP_WORTH,
    WORTH_DOING,
    Lookahead,
    OutOfStepsError,
    default_answer,
    is_obvious,
    is_routine,
    worth_of,
)
from rules.ai.seat import CannotSampleError, Seat
from rules.core.drafts import Picks
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import Answer, Kind
from rules.core.engine.state import SEATS
from rules.core.match import AnyMatch

CONTENDERS = (6, 4, 3, 3, 2, 2, 2, 2)
"""How many moves are tried in each successive sample. The worst so far drop out."""
MOST_BATCHES = 14
"""Batches are not ranked beforehand, so more of them are tried in the first sample."""
WIDTHS = (6, 2, 2)
AT_ONCE = 0.1
"""The weight of what a move gains by itself. Of two orders of the same moves, the surer comes first."""
USUAL = 0.3
"""What another batch must gain over the usual one, which also provides for the turns to come."""


class _Move(NamedTuple):
    picks: Picks
    rest: tuple[Answer, ...] = ()
    """The remaining answers, if the move is a batch."""
    head_start: float = 0.0


def planning_player(seat: Seat, rng: Random) -> Sequence[int]:
    question = seat.question
    if is_obvious(question):
        return default_answer(question)
    ahead = Lookahead(seat, rng)
    ranked = [_Move(default_answer(question))]
    with suppress(OutOfStepsError, CannotSampleError):
        ranked = (_batches if question.bundled else _actions)(seat, ahead) or ranked
        totals, margins = dict.fromkeys(ranked, 0.0), None
        for count in (len(ranked), *CONTENDERS[1:]) if len(ranked) > 1 else ():
            playout = _Playout(ahead, seat.number)
            worths = {move: playout.worth(move) + move.head_start for move in ranked[:count]}
            for move, worth in worths.items():
                totals[move] += worth
            ranked = sorted(worths, key=totals.__getitem__, reverse=True)
            earlier, margins = margins, {m: round(worths[m] - worths[ranked[0]], 6) for m in ranked}
            if earlier and margins.items() <= earlier.items():
                break  # nothing hidden bears on the choice
    return ranked[0].picks


def _actions(seat: Seat, ahead: Lookahead) -> list[_Move]:
    trials = rank_answers(seat, ahead, ahead.answers(seat.question))
    return [_Move(trial.picks) for trial in trials[: CONTENDERS[0]] if trial.worth > LOOP_WORTH]


def _batches(seat: Seat, ahead: Lookahead) -> list[_Move]:
    world = ahead.sample_world()
    batches = list(dict.fromkeys(world.game.batches(world, seat.number)))[:MOST_BATCHES]
    return [
        _Move(seat.question.picks(first), tuple(rest), 0.0 if place else USUAL)
        for place, (first, *rest) in enumerate(batches)
    ]


class _Playout:
    """One sampled match. Every move gets the same luck in it, so a few samples tell moves apart."""

    def __init__(self, ahead: Lookahead, seat: int) -> None:
        self._ahead, self._seat = ahead, seat
        self._world = ahead.sample_world()
        self._last_turn = self._world.state.turn or len(SEATS)
        """From set-up, it looks as far as each player's first turn."""
        self._known: dict[Hashable, float] = {}
        """The value of each position seen, since different orders of moves soon reach the same one."""

    def worth(self, move: _Move) -> float:
        ahead, seat, at_once = self._ahead, self._seat, 0.0
        if not self._world.questions[seat].bundled:
            trial = ahead.trial(self._world, seat, move.picks)
            at_once = AT_ONCE * trial.worth
            if trial.after:
                return self._finish(trial.after) - WORTH_DOING + at_once
        world = self._world.clone()
        try:
            ahead.play(world, seat, move.picks)
            for answer in move.rest:
                ahead.play(world, seat, world.questions[seat].picks(answer))
        except EndlessLoopError:
            return LOOP_WORTH
        return self._finish(world) + at_once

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
            picks = default_answer(question)
            if not is_routine(question) and question.seat == self._seat:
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
