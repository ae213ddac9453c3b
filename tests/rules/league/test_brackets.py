from collections import Counter
from random import Random

import pytest

from rules.league.brackets import bouts, champion, placings

SIZES = range(2, 34)
either = pytest.mark.parametrize("double", [False, True], ids=["single", "double"])


def key(bout):
    return bout.slot, frozenset(bout.players)


def matches(bracket):
    return [bout for bout in bracket if bout.winner is not None and not bout.walkover]


def losses(bracket):
    return Counter(player for bout in matches(bracket) for player in bout.players if player != bout.winner)


def finish(seeds, results, choose, **options):
    while ready := [bout for bout in bouts(seeds, results, **options) if bout.ready]:
        results |= {key(bout): choose(bout.players) for bout in ready}
    return bouts(seeds, results, **options)


@either
@pytest.mark.parametrize("size", SIZES)
def test_all_but_the_champion_lose_their_lives_even_after_a_correction(size, double):
    rng, seeds, results = Random(size), range(size), {}
    for _ in range(3):
        bracket = finish(seeds, results, rng.choice, double=double)
        lost, winner = losses(bracket), champion(bracket)
        assert lost.pop(winner, 0) <= double
        assert lost == {player: 1 + double for player in seeds if player != winner}
        assert placings(seeds, bracket)[:2] == sorted(bracket[-1].players, key=lambda each: each != winner)
        slots = {bout.slot: bout for bout in bracket}
        assert all(bout.winner in slots[bout.feeds].players for bout in bracket[:-1])
        wrong = rng.choice(matches(bracket))
        results[key(wrong)] = next(player for player in wrong.players if player != wrong.winner)


@either
@pytest.mark.parametrize("size", SIZES)
def test_withdrawals_undo_no_match_and_never_stall_the_bracket(size, double):
    rng, seeds, results, gone = Random(size), range(size), {}, []
    while True:
        bracket = bouts(seeds, results, double=double, withdrawn=gone)
        assert {key(bout): bout.winner for bout in matches(bracket)} == results
        if not (ready := [bout for bout in bracket if bout.ready]):
            break
        playing = [player for bout in ready for player in bout.players]
        assert len(set(playing) - set(gone)) == len(playing)
        order, lost = placings(seeds, bracket), losses(bracket)
        assert all(lost[player] <= double for player in order[: max(map(order.index, playing))])
        if rng.random() < 0.3:
            gone.append(rng.choice(seeds))
        else:
            bout = rng.choice(ready)
            results[key(bout)] = rng.choice(bout.players)
    assert all(bout.walkover or bout.winner is not None for bout in bracket)


@either
@pytest.mark.parametrize("size", SIZES)
def test_favourites_finish_in_seed_order(size, double):
    bracket = finish(range(size), {}, min, double=double)
    sure = 4 if double else size
    assert placings(range(size), bracket)[:sure] == list(range(size))[:sure]


@pytest.mark.parametrize("size", [size for size in SIZES if size.bit_count() > 1])
def test_a_late_seed_takes_the_lowest_bye(size):
    before, after = (
        {bout.players for bout in bouts(range(count), {}, double=True) if bout.slot.startswith("W1.")}
        for count in (size, size + 1)
    )
    lowest = 2 * len(before) - size - 1
    assert (before - after, after - before) == ({(lowest, None)}, {(lowest, size)})


@pytest.mark.parametrize(("size", "safe"), [(8, 2), (16, 3), (32, 4)])
def test_the_losers_side_has_no_early_rematch(size, safe):
    for seed in range(8):
        bracket = finish(range(size), {}, Random(seed).choice, double=True)
        last = {"winners": size, "losers": safe, "final": 0}
        early = [frozenset(bout.players) for bout in bracket if bout.depth <= last[bout.side]]
        assert len(set(early)) == len(early)


def test_names_slots_and_the_reset():
    bracket = finish("ABCD", {}, lambda players: players[1], double=True)
    assert [(bout.slot, bout.name, "".join(bout.players), bout.feeds) for bout in bracket] == [
        ("W1.1", "Winners' semi-final", "AD", "W2.1"),
        ("W1.2", "Winners' semi-final", "BC", "W2.1"),
        ("W2.1", "Winners' final", "DC", "G1"),
        ("L1.1", "Losers' round 1", "AB", "L2.1"),
        ("L2.1", "Losers' final", "DB", "G1"),
        ("G1", "Grand final", "CB", "G2"),
        ("G2", "Grand final reset", "CB", ""),
    ]
    assert placings("ABCD", bracket) == list("BCDA")
    names = dict.fromkeys(bout.name for bout in bouts(range(9), {}, double=False))
    assert list(names) == ["Round of 16", "Quarter-final", "Semi-final", "Final"]


def test_of_two_who_withdraw_nobody_goes_on():
    bracket = finish("ABCD", {}, min, double=False, withdrawn="AD")
    assert [(bout.winner, bout.walkover) for bout in bracket] == [(None, True), ("B", False), ("B", True)]


def test_a_walkover_stands_if_its_winner_played_on_before_withdrawing():
    results = {}
    finish(range(8), results, min, double=False, withdrawn=[7])
    assert champion(bouts(range(8), results, double=False, withdrawn=[7, 0])) == 0
