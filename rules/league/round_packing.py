"""Matches squeezed into fewer rounds.

This is edge colouring, where no quick method is sure of the fewest. A short search nearly always finds it.
"""

from collections.abc import Sequence
from itertools import chain
from random import Random

from rules.league.matching import Pair

_Opponents = dict[int, int]
"""One round, by seat."""

_TRIES = 400
"""The attempts to find room for one match."""


def fitted(rounds: Sequence[Sequence[Pair]], length: int) -> list[list[Pair]] | None:
    """The same matches in the first `length` rounds, or None if no way was found."""
    plan = [dict(pairs) | {other: one for one, other in pairs} for pairs in rounds[:length]]
    chance = Random(length)
    if not all(_place(plan, one, other, chance) for one, other in chain(*rounds[length:])):
        return None
    return [[(one, other) for one, other in opponents.items() if one < other] for opponents in plan]


def _place(plan: Sequence[_Opponents], one: int, other: int, chance: Random) -> bool:
    for _ in range(_TRIES):
        free = chance.choice([opponents for opponents in plan if one not in opponents])
        spare = chance.choice([opponents for opponents in plan if other not in opponents])
        if one not in (linked := _linked(other, free, spare)):
            _exchange(linked, free, spare)
            free[one], free[other] = other, one
            return True
        # Take the place of another match, and look for room for that one.
        ousted = free[other]
        del free[ousted]
        free[one], free[other] = other, one
        one, other = chance.sample((other, ousted), 2)
    return False


def _linked(seat: int, busy: _Opponents, free: _Opponents) -> list[int]:
    """A seat, its opponent in the round where it is busy, that one's in the other round, and so on."""
    seats = [seat]
    while seats[-1] in busy:
        seats.append(busy[seats[-1]])
        busy, free = free, busy
    return seats


def _exchange(seats: Sequence[int], first: _Opponents, second: _Opponents) -> None:
    from_first, from_second = (
        {seat: each.pop(seat) for seat in seats if seat in each} for each in (first, second)
    )
    first.update(from_second)
    second.update(from_first)
