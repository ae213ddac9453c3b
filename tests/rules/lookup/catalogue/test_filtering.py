from contextlib import suppress
from random import Random

import pytest

from rules.games import GAMES
from rules.lookup.catalogue import catalogue
from rules.lookup.catalogue.filter_words import FilterError
from rules.lookup.catalogue.filtering import select, sorting

VCARD, WAIFUR = catalogue(GAMES["vcard"]), catalogue(GAMES["waifur"])
BOTH = pytest.mark.parametrize("cards", [VCARD, WAIFUR], ids=GAMES)


def is_program(card):
    return card.type != "waifur"


@pytest.mark.parametrize(
    ("cards", "filters", "holds"),
    [
        (WAIFUR, "cost 0; COST=0; cost:0; 0 cost; cost<1", lambda c: is_program(c) and c.cost == 0),
        (WAIFUR, "hp 15+; hp>=15; hp ≥ 15; hp at least 15; hp 15 or more; 15+ hp", lambda c: c.hp >= 15),
        (WAIFUR, "cost 1-2; cost 1 to 2; cost 1 or 2; cost>0, cost<3", lambda c: c.cost in (1, 2)),
        (WAIFUR, "cost not 1; cost!=1; program -cost 1", lambda c: is_program(c) and c.cost != 1),
        (WAIFUR, "total cost over 3; total>3", lambda c: c.full_cost > 3),
        (WAIFUR, "extra cost 2; extra-cost 2", lambda c: c.full_cost - c.cost == 2),
        (WAIFUR, "crit>pwr; crit above power", lambda c: c.crit > c.pwr),
        (WAIFUR, "lv2 mb 3; level 2 and mb 3", lambda c: (c.level, c.mb) == (2, 3)),
        (WAIFUR, "pp 3 or less; pp 3-; pp under 4", lambda c: 0 < c.pp <= 3),
        (WAIFUR, "shield 1+", lambda c: c.shield),
        (WAIFUR, "weapons not melee; weapon -melee", lambda c: c.type == "weapon" and "MELEE" not in c.text),
        (WAIFUR, "waifur mastery blade", lambda c: "blade" in c.mastery),
        (WAIFUR, "face-down; face down; keyword: face-down", lambda c: "FACE-DOWN" in c.text),
        (WAIFUR, "(skill cost 3) or hp 19", lambda c: (c.type, c.cost) == ("skill", 3) or c.hp == 19),
        (
            VCARD,
            "fire or water mascot; mascots (fire|water); type mascot element:fire or water",
            lambda c: c.type == "Mascot" and c.element in ("fire", "water"),
        ),
        (VCARD, "vt not (fire or pl 9+)", lambda c: c.level == 8 and c.element != "fire"),
        (
            VCARD,
            "pl10 strong against fire; level 10 beats fire",
            lambda c: (c.level, c.element) == (10, "water"),
        ),
        (VCARD, "partner shylily", lambda c: c.name == "Orca Pup"),
        (VCARD, "bonus 1; pl bonus +1", lambda c: c.host_pl == 1),
        (VCARD, "number 5-7", lambda c: c.number in (5, 6, 7)),
        (VCARD, '"draw 2"; “Draw 2”', lambda c: "draw 2" in c.text.lower()),
        (VCARD, "-3 pl; −3", lambda c: "−3" in c.text),
    ],
)
def test_a_filter_picks_its_cards_however_it_is_typed(cards, filters, holds):
    wanted = [card for card in cards.pool.cards.values() if holds(card)]
    assert wanted
    assert [each for each in filters.split(";") if select(cards, each).cards != wanted] == []


def test_text_is_words_but_for_a_stat_with_a_number():
    assert select(WAIFUR, "", text="cost 0").cards == select(WAIFUR, "cost 0").cards
    assert "Whetstone" in [card.name for card in select(WAIFUR, "", text="weapon").cards]
    assert "Whetstone" not in [card.name for card in select(WAIFUR, "weapon").cards]
    assert [card.name for card in select(VCARD, "", text="11 ally").cards] == ["Battle Cry"]
    assert "Battle Cry" not in [card.name for card in select(VCARD, "", text="0").cards]


@pytest.mark.parametrize(
    "order", ["sort hp desc", "sort by -hp", "highest hp", "by hp descending", "sort:hp high"]
)
def test_cards_are_sorted_with_those_that_lack_the_stat_last(order):
    found = [card.hp for card in select(WAIFUR, order).cards]
    assert found == sorted((card.hp for card in WAIFUR.pool.cards.values()), reverse=True)


def test_a_second_order_breaks_ties():
    found = [(card.cost, card.name) for card in select(WAIFUR, "program sort cost", sort="name").cards]
    assert found == sorted(found)
    assert select(WAIFUR, "lowest cost").cards[-1].type == "waifur"


@BOTH
def test_every_stat_can_be_compared_and_sorted_by_its_name(cards):
    for stat in cards.stats:
        found = select(cards, f"{stat} >= 0", sort=sorting(stat, True)).cards
        values = [each.stats[stat] for each in cards.listings.values() if stat in each.stats]
        assert [cards.listings[card.id].stats[stat] for card in found] == sorted(values, reverse=True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("cost <", "“cost <” needs a whole number"),
        ("cost under lots", "“cost under” needs a whole number"),
        ("cots<2", "no stat “cots”; did you mean 'cost'?"),
        ("wepon", "card says “wepon”; did you mean 'weapon'?"),
        ("> 2", "“>” needs a stat before it"),
        ("skill or", "“or” needs something after it"),
        ("or skill", "“or” needs something before it"),
        ("skill not", "“not” needs something after it"),
        ("(skill", "has no “)”"),
        ("skill)", "has no “(”"),
        ("sort colour", "or name, not by “colour”"),
        ("mastery:cheese", "No card has the mastery “cheese”. There is Blade"),
        ("cost>1-2", "takes no comparison"),
        ("cost<1.5", "whole number"),
    ],
)
def test_a_bad_filter_is_told_its_cause(typed, cause):
    with pytest.raises(FilterError) as error:
        select(WAIFUR, typed)
    assert cause in str(error.value)


@BOTH
def test_any_filter_is_refused_or_means_the_same_in_its_short_form(cards):
    parts = (
        'cost pl hp fire weapon draw shield not or - ( ) < >= : 1 9 2+ 1-3 -1 "a sort by name desc ~ 🔥 to'
    )
    rng, understood = Random(1), 0
    for _ in range(1500):
        typed = [" ".join(rng.choices(parts.split(), k=rng.randrange(5))) for _ in range(2)]
        found = None
        with suppress(FilterError):
            found = select(cards, typed[0], text=typed[1])
        if found:
            understood += 1
            assert ":" not in found.written
            assert select(cards, found.written).cards == found.cards, typed
    assert understood > 100


def test_a_keyword_with_a_hyphen_is_one_keyword():
    assert {"FACE", "DOWN", "FACE-DOWN"} & set(WAIFUR.values("keyword")) == {"FACE-DOWN"}
