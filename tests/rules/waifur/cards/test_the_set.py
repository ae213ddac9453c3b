import re
from collections import Counter

import pytest

from rules.waifur.game import WAIFUR
from rules.waifur.model.cards import Type
from tests.rules.waifur.cards import (
    test_bastia,
    test_halcyon,
    test_miasma,
    test_quill,
    test_rondo,
    test_vesper,
)
from tests.rules.waifur.scenario import ability_of, scenario, waifur

CARDS = list(WAIFUR.pool.cards.values())
CHARACTERS = ("Vesper", "Halcyon", "Bastia", "Miasma", "Quill", "Rondo")
PRINTED = "\n".join(f"{card.type_line}\n{card.text}" for card in CARDS)

KEYWORDS = (
    "MASTERY", "LEVEL[123]", "HP", "PP", "MB", "CRIT", "PWR", "CDMG", "PDMG", "UNIQUE", "Manual", "quick",
    "Auto", "Global", "from your HAND", r"\d×\[SHIELD", "PRIORITY", "HIDDEN", "REVERSAL", "REMOTE", "QUEUE",
    "FACE-DOWN", r"each ally \[EDGE", "if .*; otherwise", r"COST \d \+\d", "COOLDOWN4", "win the game",
)  # fmt: skip
COMMON_ACTIONS = (
    "DRAWs?", "perform ESCALATION", "perform COOLDOWN", "SUMMON", "UPGRADE", "CHARGE the", "DISCHARGE",
    "ENABLE", "DISABLE", "downloads", "INSTALL", "CANCELs", "DELETE", "CACHE the", "LINK", "REPAIR",
    "MELEE ATTACK", "RANGED ATTACK", "HITs", "misses",
)  # fmt: skip
TARGETING = ("an ally", "other ally waifur", "other ally program", "another weapon on this", "an enemy")


@pytest.mark.parametrize("character", CHARACTERS)
def test_a_character_has_three_levels_and_eight_programs(character):
    own = [card for card in CARDS if card.character == character]
    assert [card.level for card in own if card.hp] == [1, 2, 3]
    assert sum(not card.hp for card in own) == 8


def test_the_set_has_every_type_of_card():
    assert {card.type for card in CARDS} == set(Type) - {Type.OTHER}


@pytest.mark.parametrize("words", KEYWORDS + COMMON_ACTIONS + TARGETING)
def test_some_card_uses_this_part_of_the_rulebook(words):
    assert re.search(rf"\b{words}\b", PRINTED, re.IGNORECASE)


def test_no_card_borrows_a_name_of_the_publishers():
    words = {word for card in CARDS for word in re.findall(r"[A-Z]+", card.name.upper())}
    assert words & {"RAM", "WICKED", "LASANYA", "MEMORY", "MIKUNE", "PYRA"} == set()


def test_the_starters_hold_every_card_and_each_character_twice():
    cards = [WAIFUR.pool.cards[card] for deck in WAIFUR.starters for card in deck.cards]
    assert set(cards) == set(CARDS)
    assert Counter(card.name for card in cards if card.hp and card.level == 1) == dict.fromkeys(CHARACTERS, 2)


def test_every_ability_has_a_test_of_its_effect():
    modules = (test_vesper, test_halcyon, test_bastia, test_miasma, test_quill, test_rondo)
    tests = [test for module in modules for name, test in vars(module).items() if name.startswith("test_")]
    assert {key for test in tests for key in getattr(test, "ability_keys", ())} == WAIFUR.ability_keys


def test_a_test_that_never_sets_off_its_card_does_not_count():
    @ability_of("Pocket Edge")
    def downloads_it_and_never_attacks():
        scenario(own=[waifur("Vesper", charge=1)], hand=["Pocket Edge"]).download("Pocket Edge")

    with pytest.raises(AssertionError, match="never took effect"):
        downloads_it_and_never_attacks()
