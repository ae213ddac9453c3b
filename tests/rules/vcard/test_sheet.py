import json
from contextlib import suppress
from random import Random

import pytest

from rules.core.set_format.problems import SetProblemsError
from rules.vcard.game import VCARD
from tests.rules.vcard.sheets import pool_of, row, set_of, translated

EMBER = row("Ember", "VT", pl=8, element="Fire", id=1)


def blamed(*rows):
    """Every complaint, by the cell that it is blamed on."""
    translation = translated(*rows)
    found = {tuple(cell): text for cell, text in translation.problems}
    try:
        VCARD.compile_set(translation.data)
    except SetProblemsError as error:
        for where, text in error.problems:
            known = [where[:n] for n in range(len(where) + 1) if where[:n] in translation.sources]
            found[tuple(translation.sources[known[-1]])] = text
    return found


def test_the_template_is_plain_data_and_makes_a_legal_deck():
    data = translated(*VCARD.sheet.examples).data
    assert json.loads(json.dumps(data)) == data
    assert "null" not in json.dumps(data)
    pool = pool_of(*VCARD.sheet.examples)
    cards = pool.sets[-1].cards
    deck = VCARD.deck_around(pool, cards, Random(0))
    assert VCARD.deck_problems(pool, deck.cards) == []
    assert [card.name for card in cards if card.id not in deck.cards] == ["The Observatory"]


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("Support - Ally", "Ally"),
        ("BOOST", "Boost"),
        ("support (reinforcement)", "Reinforcement"),
        ("PL8", "VT"),
    ],
)
def test_types_are_read_as_people_write_them(written, kind):
    assert set_of(row("Thing", written, "Draw.", element="Fire")).cards[0].type == kind


def test_a_number_typed_on_a_japanese_keyboard_is_that_number():
    wide = "\N{FULLWIDTH DIGIT EIGHT}"
    assert set_of(row("Ember", "VT", pl=wide, element="Fire")).cards[0].title == "Ember PL8"


def test_an_evolution_finds_its_line_by_name_by_id_or_from_the_row_above():
    cards = set_of(
        row("Ember PL9", "VT", "Draw 1 card.", id=2),
        EMBER,
        row("Tide", "vt", pl="PL8", element="Divine", strong_against="Chaos / fire", id=4),
        row("Wave", "VT", pl="9.0", id=5, strong_against="none"),
        row("Blaze", "VT", pl=10, id=3, evolves_from="002"),
    ).cards
    assert [(card.title, card.line_name) for card in cards] == [
        ("Ember PL8", "Ember"),
        ("Ember PL9", "Ember"),
        ("Blaze PL10", "Ember"),
        ("Tide PL8", "Tide"),
        ("Wave PL9", "Tide"),
    ]
    assert [card.strong_against for card in cards[3:]] == [("chaos", "fire"), ()]
    assert not any(card.by_hand for card in cards)


@pytest.mark.parametrize(
    ("kind", "timing", "text", "triggers", "shown"),
    [
        ("Ally", "", "Snap: draw. Lock: Feed", "snap lock", "Snap: draw.\nLock: Feed"),
        ("Ally", "", "[Echo] Draw 1.", "echo", None),
        ("Ally", "lock", "draw 1", "lock", "Lock — draw 1"),
        ("Ally", "Snap", "Lock an enemy card.", "snap", "Snap — Lock an enemy card."),
        ("Ally", "", "Lock an enemy card.", "always", "Passive — Lock an enemy card."),
        ("Ally", "Passive", "After combat, draw.", "after_combat", None),
        ("Ally", "Grow", "Draw.", "snap", "Grow: Draw."),
        ("Boost", "", "Aftershock: draw.", "snap", None),
        ("Reinforcement", "", "When your opponent locks an Ally, draw.", "enemy_lock", None),
        ("Reinforcement", "", "When your opponent plays a Mascot, lock it.", "enemy_mascot", None),
    ],
)
def test_timing_comes_from_its_column_or_the_text(kind, timing, text, triggers, shown):
    (card,) = set_of(row("Thing", kind, text, timing=timing)).cards
    assert (list(card.abilities), card.text, card.by_hand) == (triggers.split(), shown or text, True)


def test_a_reinforcement_that_names_no_occasion_answers_every_action():
    (card,) = set_of(row("Thing", "Reinforcement", "Draw.")).cards
    (response,) = card.abilities.values()
    assert (response.ability.on, card.text, card.by_hand) == ("any", "Draw.", True)


def test_every_mistake_is_blamed_on_its_cell():
    found = blamed(
        row("Ember", "VT", pl=8, element="Fier", id=1),
        row("Ember", "VT", pl=9, id=1),
        row("Pet", "Mascto"),
        row("Cap", "Ally", "Draw.", timing="Snpa", pl="lots"),
        row("Trick", "Boost"),
        row("Cub", "Mascot", element="Fire", partner="Embre"),
        row("Blaze", "VT", pl=10, evolves_from="Embr"),
    )
    expected = {
        (2, "Element"): "did you mean 'fire'",
        (3, "ID"): "both have the id HB-001",
        (4, "Type"): "did you mean 'Mascot'",
        (5, "Timing"): "did you mean 'Snap'",
        (5, "PL"): "such as +1",
        (6, "Text"): "missing",
        (7, "Partner"): "did you mean 'Ember'",
        (8, "Evolves from"): "did you mean 'Ember'",
    }
    assert found.keys() == expected.keys()
    assert all(expected[cell] in found[cell] for cell in found), found


def test_a_vt_with_no_level_does_not_get_its_evolutions_blamed():
    assert list(blamed(row("Ember", "VT", element="Fire"), row("Ember", "VT", pl=9))) == [(2, "PL")]


def test_jumbled_sheets_load_or_are_refused():
    rng, loaded = Random(1), 0
    junk = [
        "",
        "-",
        "9",
        "10",
        "٣",
        "²",
        "PL10",
        "\ue000",
        "日本",
        "x" * 700,
        "a/b",
        "1/2",
        "Support",
        "_",
        "!",
    ]
    for _ in range(400):
        rows = [dict(each) for each in VCARD.sheet.examples if rng.random() < 0.9]
        for _ in range(rng.randint(1, 3)):
            rng.choice(rows)[rng.choice(VCARD.sheet.columns).name] = rng.choice(junk)
        translation = translated(*({key: cell for key, cell in each.items() if cell} for each in rows))
        with suppress(SetProblemsError):
            cards = VCARD.compile_set(translation.data).cards
            loaded += 1
            assert len({card.title for card in cards}) == len({card.id for card in cards}) == len(cards)
            assert all(card.id.isascii() and card.id.replace("-", "_").isidentifier() for card in cards)
    assert 50 < loaded < 400
