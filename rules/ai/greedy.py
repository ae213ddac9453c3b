"""Players that try each action through to its end, and take the one that leaves the best position."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from rules.ai.lookahead import (
    Evaluation,
    Lookahead,
    OutOfStepsError,
    Trial,
    default_answer,
    is_routine,
    worth_of,
)
from rules.ai.seat import CannotSampleError, Seat
from rules.core.drafts import Picks

MISS_RATE = 0.45
"""The share of its moves that the easy player fails to notice."""


def greedy_player(seat: Seat, rng: Random, evaluate: Evaluation | None = None) -> Sequence[int]:
    if is_routine(seat.question):
        return default_answer(seat.question)
    ahead = Lookahead(seat, rng, evaluate)
    return _best(seat, ahead, ahead.answers(seat.question))


def careless_player(seat: Seat, rng: Random) -> Sequence[int]:
    """Misses good moves, as a beginner does, but makes none that it can see is worse than passing."""
    idle = default_answer(seat.question)
    if is_routine(seat.question):
        return idle
    ahead = Lookahead(seat, rng)
    noticed = [picks for picks in ahead.answers(seat.question) if picks == idle or rng.random() > MISS_RATE]
    return _best(seat, ahead, noticed)


def rank_answers(seat: Seat, ahead: Lookahead, answers: Sequence[Picks]) -> list[Trial]:
    """Tries as many answers as the budget allows, and returns them best first."""
    trials: list[Trial] = []
    idle = default_answer(seat.question)
    with suppress(OutOfStepsError, CannotSampleError):
        world = ahead.sample_world()
        # Doing nothing goes first, so that a search that is cut short never prefers a loss to it.
        for picks in sorted(answers, key=idle.__ne__):
            if not any(seat.game.is_wasteful(world, seat.number, seat.question.options[at]) for at in picks):
                trials.append(ahead.trial(world, seat.number, picks))  # noqa: PERF401 - keeps those before an error
    return sorted(trials, key=worth_of, reverse=True)


def _best(seat: Seat, ahead: Lookahead, answers: Sequence[Picks]) -> Picks:
    trials = rank_answers(seat, ahead, answers)
    return trials[0].picks if trials else default_answer(seat.question)
