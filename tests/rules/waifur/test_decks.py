from rules.waifur.game import WAIFUR
from tests.rules.waifur.plain import POOL, deck

STARTERS = ("Ada", "Bea", "Cyd")


def problems(*titles, **shape):
    return WAIFUR.deck_problems(POOL, deck(*titles, **shape).cards)


def test_ruling_01_a_deck_has_53_cards():
    assert problems(*STARTERS) == []
    for size in (50, 52, 54):
        assert problems(*STARTERS, size=size) == [
            f"A deck has exactly 53 cards with its starters, and this has {size}."
        ]


def test_a_deck_needs_three_level_1_waifur():
    assert problems("Ada", "Bea", "Ada LV2") == ["A deck needs 3 LEVEL1 waifur, and this has 2."]


def test_ruling_02_playsets_count_each_card_with_the_starters():
    assert problems(*["Ada"] * 4, *["Ada LV2"] * 4, "Ada LV3", *["Vault"] * 4, "Throne") == []
    assert problems(*["Ada"] * 5, *["Vault"] * 5, *["Ada LV3"] * 2, *["Throne"] * 2) == [
        "The playset of Ada LV1 is 4, and this has 5.",
        "The playset of Vault is 4, and this has 5.",
        "The playset of Ada LV3 is 1, and this has 2.",
        "The playset of Throne is 1, and this has 2.",
    ]


def test_faq_a_deck_may_hold_spare_or_identical_starters():
    assert problems(*STARTERS, "Spare", "Ada") == []
    assert problems("Ada", "Ada", "Ada") == []


def test_faq_upgrades_need_not_match_the_starters():
    assert problems("Ada", "Ada", "Spare", "Bea LV2", "Cyd LV2") == []


def test_an_unknown_card_is_named():
    assert WAIFUR.deck_problems(POOL, (*deck(*STARTERS, size=52).cards, "X9")) == ["There is no card X9."]
