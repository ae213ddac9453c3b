"""Everyone meets everyone once, however the field changes on the way."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, combinations
from math import ceil

from rules.league.matching import Pair
from rules.league.results import P, Played, meetings
from rules.league.round_packing import fitted


def pair(
    seats: Sequence[P], active: Collection[P], played: Sequence[Played[P]], number: int
) -> tuple[tuple[tuple[P, P], ...], tuple[P, ...]] | None:
    """Round `number`'s pairs, and the active players who rest. None once they have all met.

    Rounds count from 1. `seats` only grows: a late entrant is appended, and a player who drops stays in it.
    """
    met = meetings(played)
    present = [seat for seat, player in enumerate(seats) if player in active]
    owed = [(one, other) for one, other in combinations(present, 2) if not met[seats[one], seats[other]]]
    if not owed:
        return None
    rounds, fewest = _fixed(owed, len(seats), number), _fewest_rounds(owed)
    shorter = filter(None, (fitted(rounds, length) for length in range(fewest, len(rounds))))
    resting, pairs = dict.fromkeys(present), []
    # Two who would both rest play their match early.
    for one, other in chain(*next(shorter, rounds)):
        if one in resting and other in resting:
            del resting[one], resting[other]
            pairs.append((one, other))
    return tuple((seats[one], seats[other]) for one, other in sorted(pairs)), tuple(
        seats[at] for at in resting
    )


def _fixed(owed: Sequence[Pair], seats: int, number: int) -> list[list[Pair]]:
    """What is left of the circle schedule, from this round on and then round to those that were missed."""
    # With an even number of seats the last stays fixed, so a late entrant who fills it moves nobody else.
    hub = seats - 1 + seats % 2
    rounds: list[list[Pair]] = [[] for _ in range(hub)]
    for one, other in owed:
        turn = 2 * one if other == hub else one + other
        rounds[(turn + 2 - number) % hub].append((one, other))
    return [pairs for pairs in rounds if pairs]


def _fewest_rounds(owed: Sequence[Pair]) -> int:
    """Nobody plays twice in a round, and a round has only so many tables."""
    matches = Counter(chain(*owed))
    return max(*matches.values(), ceil(len(owed) / (len(matches) // 2)))
