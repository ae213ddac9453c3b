from itertools import chain, combinations
from random import Random

import pytest

from rules.league import round_robin
from rules.league.results import Played, meetings


def play(seats, active, played, first, last=99):
    """Adds to `played`, and returns the rounds."""
    rounds = []
    for number in range(first, last + 1):
        if (pairing := round_robin.pair(seats, active, played, number)) is None:
            break
        (pairs, resting), met = pairing, meetings(played)
        assert sorted(chain(*pairs, resting)) == sorted(active)
        assert not any(met[pair] for pair in pairs)
        assert all(met[pair] for pair in combinations(resting, 2))
        played += [Played(number, *pair, 2, 0) for pair in pairs]
        rounds.append(pairs)
    return rounds


def owed(active, played):
    met = meetings(played)
    return [pair for pair in combinations(active, 2) if not met[pair]]


def fits(pairs, rounds):
    """By trying everything."""
    if not pairs:
        return True
    pair, *rest = pairs
    free = {busy: at for at, busy in enumerate(rounds) if busy.isdisjoint(pair)}
    return any(fits(rest, [*rounds[:at], busy.union(pair), *rounds[at + 1 :]]) for busy, at in free.items())


def unsettled(rng, size):
    """An event after a few drops, returns and late entries."""
    seats, played, number = list(range(size)), [], 1
    active = list(seats)
    for _ in range(rng.randint(1, 4)):
        number += len(play(seats, active, played, number, number + rng.randint(0, size // 4)))
        if rng.random() < 0.4:
            seats.append(len(seats))
            active.append(seats[-1])
        else:
            mover = rng.choice(seats)
            active = [each for each in active if each != mover] if mover in active else [*active, mover]
    return seats, active, played, number


@pytest.mark.parametrize("size", range(2, 34))
def test_a_steady_field_takes_the_fewest_rounds(size):
    played = []
    assert len(play(range(size), range(size), played, 1)) == size - 1 + size % 2
    assert not owed(range(size), played)


def test_one_drop_or_a_late_entry_into_the_empty_seat_moves_nobody_else():
    full, dropped, late = play("ABCDEFGH", "ABCDEFGH", [], 1), [], []
    play("ABCDEFGH", "ABCDEFGH", dropped, 1, 1)
    without_c = [tuple(pair for pair in pairs if "C" not in pair) for pairs in full[1:]]
    assert play("ABCDEFGH", "ABDEFGH", dropped, 2) == without_c
    play("ABCDEFG", "ABCDEFG", late, 1, 2)
    assert play("ABCDEFGH", "ABCDEFGH", late, 3)[:5] == full[2:]


def test_a_small_changing_field_takes_no_needless_round():
    rng = Random(1)
    for _ in range(150):
        seats, active, played, number = unsettled(rng, rng.randint(2, 6))
        left, rounds = owed(active, played), play(seats, active, played, number)
        assert not owed(active, played)
        busiest = max(map(list(chain(*left)).count, active), default=0)
        if len(rounds) > busiest and (len(rounds) - 1) * (len(active) // 2) >= len(left):
            assert not fits(left, [frozenset()] * (len(rounds) - 1))


@pytest.mark.parametrize("size", range(7, 34, 2))
def test_a_large_changing_field_is_within_a_round_of_its_busiest_player(size):
    seats, active, played, number = unsettled(Random(size), size)
    left = list(chain(*owed(active, played)))
    assert len(play(seats, active, played, number)) <= max(map(left.count, active)) + 1
    assert not owed(active, played)
