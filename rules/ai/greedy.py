"""A player that tries each action through to its end, and takes the one that leaves the best position."""

from collections.abc import Sequence
from itertools import chain, combinations
from math import comb
from random import Random

from rules.ai.seat import Seat, random_picks
from rules.core.match import AnyMatch
from rules.core.questions import PASS, SUGGESTED, Kind, Question

WIDTHS = (40, 10, 5)
"""Answers tried for the decision at hand, and for each choice that follows from it."""
WORTH_DOING = 0.05
"""An action must gain this much over passing, so that the player never goes round in circles."""


def greedy_player(seat: Seat, rng: Random) -> Sequence[int]:
    if SUGGESTED in seat.question.options:
        return (seat.question.options.index(SUGGESTED),)
    if seat.question.bundled:
        return (seat.question.options.index(PASS),)
    candidates = _candidates(seat.question, WIDTHS[0], rng)
    if len(candidates) == 1:
        return candidates[0]
    world = seat.imagine(rng)
    return max(candidates, key=lambda picks: _worth(world, seat.number, picks, 1, rng))


def _candidates(question: Question, width: int, rng: Random) -> list[Sequence[int]]:
    count, sizes = len(question.options), range(question.most, question.fewest - 1, -1)
    if question.most == 1 or sum(comb(count, size) for size in sizes) <= width:
        return list(chain.from_iterable(combinations(range(count), size) for size in sizes))
    return list(dict.fromkeys(tuple(sorted(random_picks(question, rng))) for _ in range(width)))


def _worth(world: AnyMatch, seat: int, picks: Sequence[int], depth: int, rng: Random) -> float:
    question = world.questions[seat]
    passing = question.answer(picks) == (PASS,)
    if passing and question.kind in (Kind.TURN, Kind.SETUP):
        return world.game.evaluate(world, seat) + WORTH_DOING
    after = world.clone()
    after.choose(seat, picks)
    return _settle(after, seat, depth, rng) + (WORTH_DOING if passing else 0.0)


def _settle(world: AnyMatch, seat: int, depth: int, rng: Random) -> float:
    """Play on through the choices that belong to the action, and judge where it leaves the seat."""
    while question := next(
        (q for q in world.questions.values() if q.kind in (Kind.CHOICE, Kind.RESPONSE)), None
    ):
        if question.seat == seat and question.kind is Kind.CHOICE and depth < len(WIDTHS):
            answers = _candidates(question, WIDTHS[depth], rng)
            return max(_worth(world, seat, picks, depth + 1, rng) for picks in answers)
        passes = question.kind is Kind.RESPONSE
        world.choose(question.seat, (question.options.index(PASS),) if passes else range(question.fewest))
    return world.game.evaluate(world, seat)
