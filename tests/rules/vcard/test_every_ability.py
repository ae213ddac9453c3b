from collections import Counter

import pytest

from rules.vcard.game import VCARD
from tests.rules.vcard import test_electric, test_fire, test_grass, test_platinum, test_supports, test_water
from tests.rules.vcard.scenario import ability_of, scenario, short

WITH_ABILITY = [card for card in VCARD.pool.cards.values() if card.ability_keys]


def test_every_line_mascot_and_support_has_an_ability():
    kinds = Counter(card.type.value if card.element else "Support" for card in WITH_ABILITY)
    assert kinds == {"VT": 42, "Mascot": 42, "Support": 22}


def test_every_ability_has_a_test_of_its_effect():
    modules = (test_water, test_grass, test_fire, test_electric, test_platinum, test_supports)
    tested = {
        name for module in modules for test in vars(module).values() for name in getattr(test, "cards", ())
    }
    assert tested == {short(card) for card in WITH_ABILITY}


def test_a_test_that_never_sets_off_its_card_does_not_count():
    @ability_of("Vei")
    def plays_vei_without_a_chain():
        scenario(hand=["Vei"]).play("Vei")

    with pytest.raises(AssertionError, match="Vei never took effect"):
        plays_vei_without_a_chain()
