"""The odds against every order of a small deck, and against the engine's own dealing."""

from fractions import Fraction
from itertools import combinations, permutations
from math import sqrt
from random import Random

import pytest

from rules.ai.deck_tests import sample_hand
from rules.core.engine.questions import PASS, Kind
from rules.core.match import Match
from rules.core.odds import Need, all_met
from rules.games import GAMES

VCARD, WAIFUR = GAMES["vcard"], GAMES["waifur"]


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


def assert_near(outcomes, exact):
    assert abs(share(outcomes) - exact) <= 3.5 * sqrt(exact * (1 - exact) / len(outcomes))


def cards_of(game, deck):
    return [game.pool.cards[card] for card in deck.cards]


def test_any_needs_agree_with_every_order_of_a_small_deck():
    rng, orders = Random(0), list(permutations(range(6)))
    for _ in range(25):
        needs = [Need(frozenset(rng.sample(range(6), rng.randint(0, 3))), rng.randint(0, 7)) for _ in "abc"]
        needs = needs[: rng.randint(1, 3)]
        met = (all(each.copies.intersection(order[: each.within]) for each in needs) for order in orders)
        assert all_met(6, *needs) == share(met)


def test_vcard_odds_agree_with_every_hand_that_is_kept_and_every_two_draws():
    line = ["Nyanners PL8", "Nyanners PL9", "Nyanners PL10"]
    titles = [*line, "Nyanners PL9", "Ebiko PL8", "Ebiko PL9", "Gwub", *["Reaper"] * 4]
    places, cards = range(len(titles)), [VCARD.pool.titled(title) for title in titles]
    every = list(combinations(places, 7))
    kept = [hand for hand in every if any(cards[at].level == 8 for at in hand)]

    def holds(some, *wanted):
        return {titles[at] for at in some} >= set(wanted)

    assert [chance for _, chance in VCARD.odds.opening(cards, 0)] == [
        Fraction(len(kept), len(every)),
        share(holds(hand, "Nyanners PL8", "Ebiko PL8") for hand in kept),
        share(holds(hand, *line[:2]) or holds(hand, "Ebiko PL8", "Ebiko PL9") for hand in kept),
        share(holds(hand, "Gwub") for hand in kept),
    ]
    deals = [(*hand, *draws) for hand in kept for draws in permutations(set(places) - set(hand), 2)]
    assert dict(VCARD.odds.lines(cards, 0, 1))["Nyanners PL10"] == 0
    assert dict(VCARD.odds.lines(cards, 0, 2)) == {
        "Nyanners PL10": share(holds(deal[:8], *line[:2]) and holds(deal, line[2]) for deal in deals),
        "Ebiko PL9": share(holds(deal, "Ebiko PL8", "Ebiko PL9") for deal in deals),
    }


def test_vcard_odds_agree_with_the_engines_deals():
    deck = VCARD.starters[0]
    hands = [[VCARD.pool.cards[card] for card in sample_hand(VCARD, deck, str(n), 0)[0]] for n in range(600)]
    basics = [sum(card.level == 8 for card in hand) for hand in hands]
    assert (min(basics), set(map(len, hands))) == (1, {7})
    assert_near(
        [n > 1 for n in basics], dict(VCARD.odds.opening(cards_of(VCARD, deck), 0))["Two or more PL8s"]
    )


def upgrading_the_leader(deck, seed, first, turns):
    """Seat 0 upgrades its leader whenever it can, and both pass everything else."""
    match, reached = Match.start(WAIFUR, (deck, deck), seed, opener=first), {}
    while match.state.sides[0].turns <= turns:
        seat, question = next(iter(match.questions.items()))
        picks = [at for at, each in enumerate(question.options) if each.verb == "upgrade" and seat == 0][:1]
        if picks:
            reached[match.cards[question.options[picks[0]].card].level] = match.state.sides[0].turns
        elif question.kind is not Kind.SETUP and PASS in question.options:
            picks = [question.options.index(PASS)]
        match.choose(seat, picks or range(question.fewest))
    return match.cards[match.state.team(0)[1].card].name, reached


@pytest.mark.parametrize("first", [0, 1])
def test_waifur_lines_agree_with_upgrading_in_the_engine(first):
    deck = WAIFUR.starters[0]
    games = [upgrading_the_leader(deck, str(n), first, 2) for n in range(150)]
    for turn in (1, 2):
        odds = dict(WAIFUR.odds.lines(cards_of(WAIFUR, deck), first, turn))
        for level in (2, 3):
            outcomes = [reached.get(level, 99) <= turn for _, reached in games]
            assert_near(outcomes, odds[f"{games[0][0]} LV{level}"])


def test_waifur_odds_count_the_deck_without_its_team():
    cards = cards_of(WAIFUR, WAIFUR.starters[0])
    # Going first, with an extra draw on turn 2: five cards of 50, of which three are Quill LV2.
    assert dict(WAIFUR.odds.lines(cards, 2, 2))["Quill LV2"] == 1 - Fraction(45 * 44 * 43, 50 * 49 * 48)


def can_download_a_weapon(match):
    """After charging the leader with all but one card."""
    hand = match.state.sides[0].hand
    for kept in {card for card in hand if match.cards[card].type == "weapon"}:
        tried, question = match.clone(), match.question(0)
        picks = [at for at, each in enumerate(question.options) if each.verb == "charge"]
        picks.remove(next(at for at in picks if question.options[at].card == kept))
        tried.choose(0, picks)
        tried.choose(0, [tried.question(0).options.index(PASS)])
        if any(each.verb == "download" for each in tried.question(0).options):
            return True
    return False


def test_a_turn_one_weapon_is_one_that_the_engine_lets_the_leader_download():
    deck, outcomes = WAIFUR.starters[1], []
    for n in range(300):
        match = Match.start(WAIFUR, (deck, deck), str(n), opener=0)
        while not match.state.turn:
            seat, question = next(iter(match.questions.items()))
            match.choose(seat, range(question.fewest))
        outcomes.append(can_download_a_weapon(match))
    odds, leader = dict(WAIFUR.odds.opening(cards_of(WAIFUR, deck), 0)), match.state.team(0)[1].card
    assert_near(outcomes, odds.get("Turn-1 weapon") or odds[f"Turn-1 weapon, {match.cards[leader].name}"])
