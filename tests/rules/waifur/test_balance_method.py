"""The balance benchmark's own arithmetic."""

from collections import Counter

import pytest

from tests.benchmarks.balance import finisher, median_interval, outcome, play, report, schedule, wilson
from tests.rules.waifur.scenario import scenario, waifur


def test_each_seed_is_played_from_both_seats_and_each_pair_equally_often():
    games = schedule(24, "test")
    assert all(one == (two[0][::-1], two[1]) for one, two in zip(games[::2], games[1::2], strict=True))
    assert list(Counter(decks for decks, _ in games).values()) == [2] * 12


def test_the_intervals_match_the_tables():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert median_interval(range(1, 101)) == (40, 61)


def test_the_finisher_is_the_last_card_and_not_the_waifur_who_downloaded_it():
    game = scenario(own=[waifur("Vesper", charge=2)], enemy=[waifur("Halcyon", damage=9)], hand=["Echo"])
    game.download("Echo")
    match = game.sitting.match
    match.events = game.sitting.events
    assert finisher(match) == "Rondo"


def test_swapping_seats_swaps_who_goes_first_and_the_report_counts_both_games():
    firsts, outcomes = [], []
    for decks, seed in schedule(2, "test"):
        match = play(decks, seed)
        outcomes.append(result := outcome(match, decks))
        (loser,) = set(result.decks) - {result.winner}
        firsts.append(result.winner if result.first_player_won else loser)
    assert sorted(firsts) == ["Deep Archive", "Open Fire"]
    assert any("first player wins" in line and line.endswith("of 2)") for line in report(outcomes))
