from random import Random

import pytest

from rules.games import GAMES
from rules.lookup.catalogue import catalogue, find_in
from tests.rules.lookup.catalogue.generated import vcard_set, with_sets

VCARD, WAIFUR = catalogue(GAMES["vcard"]), catalogue(GAMES["waifur"])
BOTH = pytest.mark.parametrize("cards", [VCARD, WAIFUR], ids=GAMES)


def titles(cards):
    return [card.title for card in cards]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("Pup", "Pup"),
        ("b", "B"),
        ("limon", "Limón"),
        ("meat", "Meat PL8"),
        ("tad and cannoli", "Tad & Cannoli"),
        ("butcher’s blade", "Butcher's Blade"),
        ("work life", "Work-Life Balance"),
        ("shylily 9", "Shylily PL9"),
        ("Shylily PL10", "Shylily PL10"),
        ("pl9 shylily", "Shylily PL9"),
        ("shy 10", "Shylily PL10"),
        ("shylilly pl9", "Shylily PL9"),
        ("numi 10", "Nihmune PL10"),
        ("monarch 10", "Multiverse Monarch PL10"),
        ("23", "Shylily PL9"),
        ("#023/190", "Shylily PL9"),
        ("rs23", "Shylily PL9"),
        ("pyro", "Pyro Pup"),
        ("miko", "CodeMiko PL8"),
        ("lily", "Shylily PL8"),
        ("harpon", "Harpoon"),
        ("fier shield", "Fire Shield"),
    ],
)
def test_a_query_finds_its_card(query, title):
    assert VCARD.find(query).card.title == title


@pytest.mark.parametrize("query", ["vesper 2", "Vesper LV2", "vesper level2", "DW002", "dw002-vesper"])
def test_a_waifur_is_found_by_level_or_number(query):
    assert WAIFUR.find(query).card.title == "Vesper LV2"


def test_a_bare_name_finds_the_lowest_level_and_offers_the_others():
    found = VCARD.find("shylily")
    assert titles([found.card, *found.suggestions]) == ["Shylily PL8", "Shylily PL9", "Shylily PL10"]


def test_an_ambiguous_query_offers_the_choices():
    found = VCARD.find("chan")
    assert (found.card, titles(found.suggestions)) == (None, ["Cyanide-Chan", "Happiness-Chan"])


@pytest.mark.parametrize("query", ["", " ", "?!", "asdfgh", "zzz", "pikachu", "999", "x" * 9999])
def test_nonsense_finds_nothing(query):
    found = VCARD.find(query)
    assert (found.card, found.suggestions) == (None, ())


@BOTH
def test_every_card_is_found_and_completed_by_its_id_and_its_label(cards):
    for listing in cards.listings.values():
        for query in (listing.card.id, cards.label(listing.card), listing.card.title.upper()):
            assert cards.find(query).card is listing.card
            assert cards.complete(query)[0] is listing.card
        assert len(listing.related) <= 5


@BOTH
def test_the_choices_never_run_dry_while_a_title_or_an_id_is_typed(cards):
    for listing in cards.listings.values():
        for text in (listing.card.title, listing.card.id):
            assert [
                text[:end] for end in range(len(text)) if not 0 < len(cards.complete(text[:end])) <= 25
            ] == []


def test_completion_puts_the_exact_name_before_words_and_prefixes():
    assert titles(VCARD.complete("pup")) == ["Pup", "Orca Pup", "Pyro Pup"]
    assert titles(VCARD.complete("shylil"))[0] == titles(VCARD.complete("shilil"))[0] == "Shylily PL8"


def test_related_cards_are_the_line_and_the_partner():
    assert titles(VCARD.listings["RS-023"].related) == ["Shylily PL8", "Shylily PL10", "Orca Pup"]
    assert titles(WAIFUR.listings["DW001-Vesper"].related) == ["Vesper LV2", "Vesper LV3"]


@BOTH
def test_every_value_of_a_facet_has_cards(cards):
    assert all(cards.having(facet, value) for facet in cards.facets for value in cards.values(facet))


def test_across_games_the_surest_match_wins():
    assert [(cards, card.title) for cards, card in find_in([VCARD, WAIFUR], "echo")] == [(WAIFUR, "Echo")]
    assert len(find_in([VCARD, WAIFUR], "shylily")) == 1
    assert {cards for cards, _ in find_in([VCARD, WAIFUR], "fi")} == {VCARD, WAIFUR}
    assert find_in([VCARD, WAIFUR], "asdfgh") == []


def test_a_name_in_two_sets_is_told_apart_by_its_set():
    cards = with_sets(vcard_set("DR", "Divine Rising", lines=["Shylily"]))
    labels = [cards.label(card) for card in cards.find("shylily 9").suggestions]
    assert labels == ["Shylily PL9 (Rising Stars)", "Shylily PL9 (Divine Rising)"]
    assert [cards.find(query).card.id for query in (*labels, "shy 9 dr")] == ["RS-023", "DR-002", "DR-002"]
    assert len(cards.having("set", "Divine Rising")) == 3


@BOTH
def test_any_text_gets_at_most_25_choices(cards):
    rng = Random(0)
    for _ in range(500):
        text = "".join(rng.choices([*"aeps 019-#/(&'²٣é́\0🔥", "pl", "lv", "rs"], k=rng.randint(0, 12)))
        assert max(len(cards.complete(text)), len(cards.find(text).suggestions)) <= 25


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("the reaper", "Reaper"),
        ("the harpon", "Harpoon"),
        ("orca pup mascot", "Orca Pup"),
        ("shylily 9 card", "Shylily PL9"),
        ("what does butchers blade do", "Butcher's Blade"),
        ("the miko", "CodeMiko PL8"),
    ],
)
def test_a_reader_may_add_words_to_a_name(query, title):
    assert VCARD.look_up(query).card.title == VCARD.complete(query)[0].title == title


@pytest.mark.parametrize("query", ["blue eyes white dragon", "the zzqq", "the " * 3000])
def test_extra_words_do_not_make_a_card_of_nothing(query):
    found = VCARD.look_up(query)
    assert (found.card, found.suggestions) == (None, ())
