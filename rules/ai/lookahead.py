"""Tries moves on sampled copies of a match, within a budget of engine steps."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations
from math import comb, inf
from random import Random
from typing import NamedTuple

from rules.ai.seat import Seat, random_picks
from rules.core.drafts import Picks
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import PASS, SUGGESTED, Answer, Kind, Option, Question
from rules.core.match import AnyMatch

WIDTHS = (40, 10, 5)
"""Answers tried for the decision at hand, and for each choice that follows from it."""
WORTH_DOING = 0.05
"""An action must gain this much over passing, so that a player never goes round in circles."""
LOOP_WORTH = -2000.0
"""Below any position, since the move cannot be made."""
LOOP_STEPS = 200
"""What finding an endless loop takes from the budget."""

Evaluation = Callable[[AnyMatch, int], float]

_STARTS = (Kind.TURN, Kind.SETUP)
_FOLLOWS = (Kind.CHOICE, Kind.RESPONSE)


class OutOfStepsError(Exception):
    pass


class Trial(NamedTuple):
    worth: float
    picks: Picks
    after: AnyMatch | None
    """The match once the action has ended. None if the action was scored without being played."""
    contested: bool = False
    """The opponent had a say on the way, and was taken to do as little as they could."""


def default_answer(question: Question) -> Picks:
    """A legal answer that commits to as little as it can."""
    for option in (SUGGESTED, PASS):
        if option in question.options and question.fewest <= 1:
            return (question.options.index(option),)
    return tuple(range(question.fewest))


def is_obvious(question: Question) -> bool:
    """Whether a search is pointless: there is one answer, or the right one is in a card's printed text."""
    options = question.options
    forced = question.fewest == question.most and (question.most == len(options) or len(set(options)) == 1)
    return forced or question.kind is Kind.BY_HAND


def is_routine(question: Question) -> bool:
    """Whether the answer is obvious, or the game suggests a good one."""
    return question.bundled or is_obvious(question)


class Lookahead:
    def __init__(self, seat: Seat, rng: Random, evaluate: Evaluation | None = None) -> None:
        self._seat, self._rng = seat, rng
        self.evaluate = evaluate or seat.game.evaluate
        self._gains: dict[tuple[int, Option], float] = {}
        """What each seat's actions gained when `best` last tried them."""

    def sample_world(self) -> AnyMatch:
        self._step()
        return self._seat.sample_world(self._rng)

    def answers(self, question: Question, width: int = WIDTHS[0]) -> list[Picks]:
        """All the different answers, or a sample if several picks make too many."""
        if question.bundled:
            return [default_answer(question)]
        count, sizes = len(question.options), range(question.most, question.fewest - 1, -1)
        if question.most == 1 or sum(comb(count, size) for size in sizes) <= width:
            return list(chain.from_iterable(combinations(range(count), size) for size in sizes))
        return list(dict.fromkeys(tuple(sorted(random_picks(question, self._rng))) for _ in range(width)))

    def trials(self, world: AnyMatch, seat: int, widths: Sequence[int] = WIDTHS) -> Iterator[Trial]:
        for picks in self.answers(world.questions[seat], widths[0]):
            yield self.trial(world, seat, picks, widths[1:])

    def best(self, world: AnyMatch, seat: int, widths: Sequence[int], now: float) -> Trial:
        """The best answer in a position worth `now`, but for actions that end the turn and not the match.

        An action's gain changes little from one move to the next, so most need not be tried again.
        """
        question, gains = world.questions[seat], self._gains
        if question.kind is not Kind.TURN:
            return max(self.trials(world, seat, widths), key=worth_of)
        best = Trial(
            -inf if world.game.is_wasteful(world, seat, PASS) else now + WORTH_DOING,
            default_answer(question),
            None,
        )
        hopes = [
            (gains.get((seat, each), inf), -at)
            for at, each in enumerate(question.options)
            if each != PASS and not world.game.is_wasteful(world, seat, each)
        ]
        for hope, place in sorted(hopes, reverse=True):
            if hope == -inf or (best.after and best.worth - now >= hope):
                break
            trial, key = self.trial(world, seat, (-place,), widths[1:]), (seat, question.options[-place])
            gains[key] = trial.worth - now
            if trial.after and trial.after.state.turn != world.state.turn and not trial.after.result:
                gains[key] = -inf
            elif trial.worth > best.worth:
                best = trial
        return best

    def trial(self, world: AnyMatch, seat: int, picks: Picks, widths: Sequence[int] = WIDTHS[1:]) -> Trial:
        """Play an action to its end on a copy, making the best of the choices that belong to it."""
        question = world.questions[seat]
        passing = len(picks) == 1 and question.options[picks[0]] == PASS
        if passing and question.kind in _STARTS:
            return Trial(self.evaluate(world, seat) + WORTH_DOING, picks, None)
        after = _trial_copy(world)
        try:
            self.play(after, seat, picks)
            worth, _, ended, contested = self._settle(after, seat, widths)
            if question.kind is Kind.TURN and ended and _ends_turn(world, ended):
                worth -= self._gain_by_passing(world, seat, widths)
        except EndlessLoopError:
            return Trial(LOOP_WORTH, picks, None)
        return Trial(worth + (WORTH_DOING if passing else 0.0), picks, ended, contested)

    def play(self, world: AnyMatch, seat: int, picks: Picks, plan: Sequence[Answer] = ()) -> None:
        self._step()
        try:
            world.choose(seat, picks, plan)
        except EndlessLoopError:
            self._seat.steps += LOOP_STEPS
            raise

    def _gain_by_passing(self, world: AnyMatch, seat: int, widths: Sequence[int]) -> float:
        """An action that ends the turn gets no credit for what ending it brings anyway, such as a combat."""
        after = _trial_copy(world)
        try:
            self.play(after, seat, default_answer(world.questions[seat]))
            worth, _, ended, _ = self._settle(after, seat, widths)
        except EndlessLoopError:
            return 0.0
        return worth - self.evaluate(world, seat) if ended and _ends_turn(world, ended) else 0.0

    def _settle(self, world: AnyMatch, seat: int, widths: Sequence[int]) -> Trial:
        contested = False
        while question := next((q for q in world.questions.values() if q.kind in _FOLLOWS), None):
            contested = contested or question.seat != seat
            if question.kind is Kind.RESPONSE:
                self.play(world, question.seat, default_answer(question))
            elif question.seat == seat and widths:
                best = max(self.trials(world, seat, widths), key=worth_of)
                return best._replace(contested=True) if contested else best
            else:
                self.play(world, question.seat, tuple(range(question.fewest)))
        return Trial(self.evaluate(world, seat), (), world, contested)

    def _step(self) -> None:
        if self._seat.steps >= self._seat.budget or self._seat.out_of_time():
            raise OutOfStepsError
        self._seat.steps += 1


def _trial_copy(world: AnyMatch) -> AnyMatch:
    """A copy to try a move on. Most are thrown away, so it lists no next options until `go_on`."""
    copy = world.clone()
    copy.stop_before_turn = True
    return copy


def _ends_turn(before: AnyMatch, after: AnyMatch) -> bool:
    return bool(after.result or after.state.turn != before.state.turn)


def worth_of(trial: Trial) -> float:
    return trial.worth
