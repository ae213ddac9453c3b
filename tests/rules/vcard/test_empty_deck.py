import pytest

from tests.rules.vcard.scenario import FILLER, scenario, vt

PENALTY = "deck has run out"


def penalties(game):
    return sum(PENALTY in line for line in game.log)


def test_drawing_from_an_empty_deck_lowers_every_own_vt_and_shuffles_the_discards_in():
    game = scenario(own=["Sky", "Vei"], enemy=["Meat"], filler=0, discard=[FILLER] * 3)
    game.next_turn()
    assert (game.changes, game.enemy.changes) == ({"Sky": -1, "Vei": -1}, {})
    assert (game.hand, game.side.deck, game.discard) == ([FILLER], 2, [])


def test_ruling_38_taking_the_last_card_costs_nothing():
    game = scenario(own=["Sky"], filler=1, discard=["Vei"])
    game.next_turn()
    assert (game.side.deck, game.changes) == (0, {})


def test_ruling_38_mid_effect_take_what_is_there_then_pay_and_go_on():
    game = scenario(own=["Shylily"], deck=["Sky"], filler=0, discard=["Vei"])
    game.lock("Shylily")
    assert (game.hand, game.changes) == (["Sky", "Vei"], {"Shylily": -1})


@pytest.mark.parametrize("name", ["Pirate Trickywi", "Akumi", "Nanomono", "Exposed"])
def test_ruling_38_the_decks_owner_pays_for_a_mill_a_look_or_a_reveal(name):
    game = scenario(hand=[name], own=["Vei"], enemy=["Sky"], enemy_filler=0, enemy_discard=["Meat", "Yuzu"])
    game.play(name)
    assert (game.changes, game.enemy.changes, penalties(game)) == ({}, {"Sky": -1}, 1)


def test_ruling_38_a_short_look_keeps_the_last_card_on_top():
    game = scenario(own=["Nyanners"], deck=["Sky"], filler=0, discard=[FILLER] * 9)
    game.lock("Nyanners")
    assert (game.choices, game.changes) == ([FILLER, "Sky PL8"], {"Nyanners": -1})


def test_ruling_38_searching_an_empty_deck_pays_once():
    game = scenario(hand=["Grass Guardian"], own=["Sky"], filler=0, discard=["Meat"])
    game.play("Grass Guardian", "Meat")
    assert (game.hand, game.changes) == (["Meat"], {"Sky": -1})


def test_ruling_39_the_penalty_stacks_passes_bolster_and_spares_later_arrivals():
    game = scenario(own=[vt("Sky", bolstered=True)], hand=["Meat"], filler=0)
    game.next_turn()
    game.play("Meat")
    game.next_turn()
    assert (game.changes, game.vt("Sky").bolstered) == ({"Sky": -2, "Meat": -1}, True)


def test_ruling_40_with_no_discards_either_an_effect_pays_once():
    game = scenario(own=["Quinn Benet"], filler=0)
    game.lock("Quinn Benet")
    assert (game.hand, game.changes) == ([], {"Quinn Benet": -1})


def test_ruling_40_a_resolving_boost_is_not_shuffled_in():
    game = scenario(hand=["Grass Guardian"], filler=0)
    game.play("Grass Guardian")
    assert (penalties(game), game.side.deck, game.discard) == (1, 0, ["Grass Guardian"])
