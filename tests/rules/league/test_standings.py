from fractions import Fraction

import pytest

from rules.league.ratings import Rating, rated
from rules.league.results import Played
from rules.league.standings import standings

FLOOR = Fraction(33, 100)
OPPONENTS = [(4, 4, 0), (7, 1, 0), (1, 3, 1), (3, 3, 1), (6, 2, 0), (5, 2, 1), (4, 3, 1), (6, 1, 1)]


def record(player, wins, losses, draws):
    """Its first match is a win over "me"."""
    scores = [(2, 0)] * wins + [(0, 2)] * losses + [(1, 1)] * draws
    return [
        Played(at + 1, player, f"{player}/{at}" if at else "me", *score) for at, score in enumerate(scores)
    ]


def mine(played):
    return standings(["me"], played)[0]


@pytest.mark.parametrize(
    ("played", "share"),
    [
        (record("a", 5, 2, 1), Fraction(16, 24)),
        (record("a", 1, 3, 0), FLOOR),
        ([*record("a", 2, 2, 0), Played(5, "a", None)], Fraction(60, 100)),
        (record("a", 1, 2, 0), Fraction(1, 3)),
    ],
)
def test_match_win_share(played, share):
    assert mine(played).omw == share


@pytest.mark.parametrize(
    ("scores", "share"),
    [([(2, 0), (2, 1), (1, 2), (2, 0)], Fraction(70, 100)), ([(1, 2), (1, 2), (0, 2), (1, 2)], FLOOR)],
)
def test_game_win_share(scores, share):
    played = [Played(at, "me", str(at), *score) for at, score in enumerate(scores, 1)]
    assert mine(played).gw == standings(["1"], played)[0].ogw == share


def test_opponents_match_win_share_leaves_out_a_bye():
    first, *rest = (record(str(at), *each) for at, each in enumerate(OPPONENTS))
    others = [match for matches in rest for match in matches]
    assert float(mine(first + others).omw) == pytest.approx(0.616399, abs=1e-6)
    assert float(mine([Played(1, "me", None), *others]).omw) == pytest.approx(0.633027, abs=1e-6)


def test_a_bye_is_two_games_won_and_a_double_no_show_two_losses():
    table = standings("abcd", [Played(1, "a", "b", both_lose=True), Played(1, "d", None)])
    assert [(row.player, row.points, row.wins, row.losses, row.draws, row.gw) for row in table] == [
        ("d", 3, 1, 0, 0, 1),
        ("a", 0, 0, 1, 0, FLOOR),
        ("b", 0, 0, 1, 0, FLOOR),
        ("c", 0, 0, 0, 0, FLOOR),
    ]
    assert {row.omw for row in table} == {row.ogw for row in table} == {FLOOR}


def test_tiebreakers_apply_in_order():
    played = [Played(1, "a", "w", 2, 0), Played(1, "b", "x", 2, 0), Played(1, "c", "y", 2, 1)]
    played += [Played(1, "d", "z", 2, 1), Played(2, "z", None), Played(1, "e", "v", 2, 1)]
    played += [Played(2, "v", "u", 1, 1), Played(2, "x", "t", 3, 4), Played(3, "x", "s", 3, 4)]
    assert "".join(row.player for row in standings("ceabd", played)) == "dbaec"


@pytest.mark.parametrize(
    ("player", "results", "expected"),
    [
        ((1500, 200), [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)], (1464.050671, 151.516524, 0.05999598)),
        ((1500, 350), [(2000, 70, 0)], (1467.587849, 318.661755, 0.05999946)),
        ((1900, 60), [(1400, 30, 0)] * 10, (1710.492110, 59.121635, 0.06110427)),
        ((1500, 200), [], (1500, 200.271417, 0.06)),
    ],
)
def test_ratings(player, results, expected):
    after = rated(Rating(*player), [(Rating(rating, spread), score) for rating, spread, score in results])
    assert after[:2] == pytest.approx(expected[:2], abs=1e-5)
    assert after.volatility == pytest.approx(expected[2], abs=1e-8)
