from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from rules.league import matching, swiss
from rules.league.results import Played, meetings
from rules.league.standings import standings
from tests.rules.league.events import results_of


def every_pairing(players):
    if len(players) % 2:
        for bye in players:
            yield from ((pairs, bye) for pairs, _ in every_pairing([each for each in players if each != bye]))
    elif not players:
        yield (), None
    else:
        for other in players[1:]:
            for pairs, _ in every_pairing([each for each in players[1:] if each != other]):
                yield ((players[0], other), *pairs), None


def judge(active, played):
    table, met = standings(active, played), meetings(played)
    places = {row.player: place for place, row in enumerate(table)}
    points = {row.player: row.points for row in table}
    byes = Counter(match.player for match in played if match.opponent is None)

    def faults(pairing):
        pairs, bye = pairing
        return (
            sum(met[pair] > 0 for pair in pairs),
            byes[bye],
            sum(met[pair] for pair in pairs),
            -places.get(bye, 0),
            sum((points[first] - points[second]) ** 2 for first, second in pairs),
        )

    return faults


def event(rng, size, rounds):
    """Each round's field, the results before it, and its pairing."""
    everyone, played = list(range(size)), []
    active = rng.sample(everyone, rng.randint(max(2, size - 3), size))
    for number in range(1, rounds + 1):
        pairing = swiss.pair(active, played)
        assert sorted(chain(*pairing.pairs, [] if pairing.bye is None else [pairing.bye])) == sorted(active)
        yield active, played, pairing
        played = played + results_of(pairing, number, rng)
        if rng.random() < 0.5:
            mover = rng.choice(everyone)
            active = [each for each in active if each != mover] if mover in active else [*active, mover]


@pytest.mark.parametrize("small_field", [swiss.SMALL_FIELD, 0], ids=["search", "library"])
def test_no_pairing_is_better(small_field, monkeypatch):
    monkeypatch.setattr(swiss, "SMALL_FIELD", small_field)
    rng, forced = Random(1), Counter()
    for _ in range(60):
        for active, played, pairing in event(rng, rng.randint(2, 9), 8):
            faults = judge(active, played)
            assert faults(pairing) == min(map(faults, every_pairing(active)))
            forced.update(rematch=faults(pairing)[0] > 0, second_bye=faults(pairing)[1] > 0)
    assert min(forced.values()) > 10


def best_of_all_pairs(active, played):
    faults = judge(active, played)
    costs = {pair: faults(([pair], None)) for pair in combinations(range(len(active)), 2)}
    return faults((matching.by_blossoms(matching.weighed(costs, len(active)), len(active)), None))


def test_leaving_out_distant_places_loses_nothing():
    rng = Random(2)
    for _ in range(2):
        active, played = list(range(50)), []
        for number in range(1, 8):
            pairing = swiss.pair(active, played)
            assert judge(active, played)(pairing) == best_of_all_pairs(active, played)
            played += results_of(pairing, number, rng)


def test_a_leader_who_has_met_all_but_the_last_meets_the_last():
    played = [Played(number, 0, number, 2, 0) for number in range(1, 79)]
    played += [Played(79, player, None) for player in range(1, 79)]
    assert swiss.pair(range(80), played).pairs[0] == (0, 79)


def test_the_last_round_of_four_players_is_forced():
    played = [Played(1 + at // 2, *pair, 2, 0) for at, pair in enumerate(["AB", "CD", "AC", "BD"])]
    assert [sorted(pair) for pair in swiss.pair("ABCD", played).pairs] == [["A", "D"], ["B", "C"]]


def test_round_one_sets_the_top_half_against_the_bottom():
    assert swiss.pair("ABCDE", []) == ((("A", "C"), ("B", "D")), "E")


def test_the_best_table_is_first():
    for active, played, pairing in event(Random(3), 40, 5):
        places = [row.player for row in standings(active, played)]
        tables = [tuple(map(places.index, pair)) for pair in pairing.pairs]
        assert tables == sorted(tuple(sorted(table)) for table in tables)


def test_the_usual_number_of_rounds():
    with_cut = {2: 1, 8: 3, 9: 5, 32: 5, 33: 6, 64: 6, 65: 7, 128: 7, 129: 8, 226: 8, 227: 9, 409: 9, 410: 10}
    assert {players: swiss.rounds_for(players, cut=True) for players in with_cut} == with_cut
    assert [swiss.rounds_for(players, cut=False) for players in (2, 3, 8, 9, 1024)] == [1, 2, 3, 4, 10]
