from random import Random

import pytest

from rules.core.engine.cards import Deck, IllegalDeckError
from rules.core.match import Match
from rules.vcard.game import VCARD
from tests.rules.vcard.scenario import card

LEGAL = VCARD.starters[0].cards


def problems(*names):
    """Of a deck of these cards, but for its size."""
    found = VCARD.deck_problems(VCARD.pool, [card(name).id for name in names])
    return [problem for problem in found if "exactly 50" not in problem]


@pytest.mark.parametrize("size", [49, 51])
def test_ruling_01_a_deck_has_exactly_50_cards(size):
    deck = (*LEGAL, card("Reaper").id)[:size]
    assert VCARD.deck_problems(VCARD.pool, deck) == [f"A deck has exactly 50 cards, and this has {size}."]


def test_ruling_01_elements_count_over_vts_and_mascots_but_not_supports():
    assert problems("Sky", "Vei", "Fire Shield", "Water Guardian") == []
    assert problems("Sky", "Vei", "Pup") == [
        "A deck has at most 2 elements, and this has Electric (Sky PL8), Grass (Pup) and Platinum (Vei PL8)."
    ]


def test_ruling_02_copies_count_by_card_and_level():
    assert problems(*["Sky", "Sky PL9", "Sky PL10", "Reaper"] * 3, "B", "B") == []


@pytest.mark.parametrize(
    ("title", "most"), [("Sky PL8", 3), ("Sky PL9", 3), ("Sky PL10", 3), ("Reaper", 3), ("B", 2)]
)
def test_one_copy_too_many(title, most):
    assert problems("Vei", *[title] * (most + 1)) == [
        f"A deck has at most {most} copies of {title}, and this has {most + 1}."
    ]


def test_a_deck_needs_a_pl8():
    assert problems("Sky PL9", "B") == ["A deck needs at least one PL8 VT."]


def test_an_unknown_card_is_named():
    assert VCARD.deck_problems(VCARD.pool, (*LEGAL[1:], "RS-999")) == ["There is no card RS-999."]


def test_a_match_refuses_an_illegal_deck():
    with pytest.raises(IllegalDeckError, match="exactly 50"):
        Match.start(VCARD, [Deck("", LEGAL), Deck("", LEGAL[1:])], "seed")


@pytest.mark.parametrize("deck", VCARD.starters, ids=lambda deck: deck.name)
def test_a_starter_is_legal_and_every_evolution_in_it_can_be_reached(deck):
    assert VCARD.deck_problems(VCARD.pool, deck.cards) == []
    held = {(each.line, each.level) for each in map(VCARD.pool.cards.get, deck.cards) if each.level}
    assert all((line, level - 1) in held for line, level in held if level > 8)


def test_there_is_a_starter_for_each_element():
    elements = [{VCARD.pool.cards[each].element for each in deck.cards} - {""} for deck in VCARD.starters]
    assert sorted(map(list, elements)) == [["electric"], ["fire"], ["grass"], ["platinum"], ["water"]]


def test_random_decks_are_legal_and_reach_every_card():
    decks = [VCARD.random_deck(VCARD.pool, Random(seed)).cards for seed in range(200)]
    assert [deck for deck in decks if VCARD.deck_problems(VCARD.pool, deck)] == []
    assert {each for deck in decks for each in deck} == set(VCARD.pool.cards)
