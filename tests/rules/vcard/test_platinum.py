import pytest

from tests.rules.vcard.scenario import FILLER, ability_of, fight, last_turn, scenario, vt


@pytest.mark.parametrize(("coins", "kept"), [(5, 3), (2, 2)])
@ability_of("Camila")
def test_camila_backstage_keeps_up_to_three_coins_past_combat(coins, kept):
    game = last_turn(own=["Sky", "Camila"], coins=coins)
    game.lock("Camila")
    game.end_turn()
    assert game.side.coins == kept


def test_camila_must_be_backstage_and_locked():
    assert not scenario(own=["Camila"], coins=3).can("Lock Camila")
    assert fight(own=["Sky", "Camila"], coins=3).side.coins == 0


@ability_of("Dya Rikku")
def test_dya_gains_two_coins():
    game = scenario(own=["Dya Rikku"], coins=1)
    game.lock("Dya Rikku")
    assert game.side.coins == 3


@ability_of("Fream")
def test_fream_pays_a_coin_to_swap():
    game = scenario(own=["Fream", "Sky"], coins=2)
    game.lock("Fream")
    assert (game.spots, game.side.coins) == (["Sky", "Fream"], 1)


@ability_of("Heavenly Father")
def test_heavenly_father_bolsters_an_own_vt():
    game = scenario(own=["Heavenly Father", "Sky"], enemy=["Vei"])
    game.lock("Heavenly Father")
    assert game.choices == ["Heavenly Father (Active)", "Sky (Backstage 1)"]
    game.pick("Sky")
    assert game.vt("Sky").bolstered


@ability_of("Layna Lazar")
def test_layna_on_a_chain_moves_an_own_ally():
    game = scenario(hand=["Layna Lazar"], own=[vt("Sky", allies=["Battle Cry"]), "Fream"])
    game.play("Layna Lazar", "Backstage 2", "Layna Lazar")
    assert (game.allies("Sky"), game.allies("Layna Lazar")) == ([], ["Battle Cry"])


@pytest.mark.parametrize("name", ["Layna Lazar", "Totless", "Vei"])
def test_without_a_chain_it_does_nothing(name):
    game = scenario(hand=[name], own=["Fream", None, "Sky"])
    game.play(name, "Backstage 1")
    assert game.log[-1] == f"{name} does nothing (Chain is not met)."


@ability_of("Nanoless")
def test_nanoless_draws_a_card_for_every_two_coins_paid():
    game = scenario(own=["Nanoless"], coins=5)
    game.lock("Nanoless")
    assert game.choices == ["Pay 4 Coins", "Pay 2 Coins", "Pay nothing"]
    game.pick("Pay 4 Coins")
    assert (game.hand, game.side.coins) == ([FILLER] * 2, 1)


@ability_of("Sansin")
def test_sansin_raises_the_active_for_every_three_coins_paid():
    game = scenario(hand=["Sansin"] * 2, own=["Sky"], coins=7)
    game.play("Sansin", "Pay nothing")
    assert (game.changes, game.side.coins) == ({}, 7)
    game.play("Sansin", "Pay 6 Coins")
    assert (game.changes, game.side.coins) == ({"Sky": 2}, 1)


@ability_of("Totless")
def test_totless_on_a_chain_raises_two_own_vts():
    game = scenario(hand=["Totless"], own=["Sky", "Fream"])
    game.play("Totless", "Backstage 2", ("Sky", "Totless"))
    assert game.changes == {"Sky": 1, "Totless": 1}


@ability_of("Vei")
def test_vei_on_a_chain_draws_and_then_shuffles_the_top_discard_back():
    game = scenario(hand=["Vei"], own=["Sky", "Fream"], deck=["Yuzu"], discard=["Meat", "Coqui"])
    game.play("Vei", "Backstage 2")
    assert (game.hand, game.discard, game.side.deck) == (["Yuzu"], ["Coqui"], 21)


@pytest.mark.parametrize("hand", [[], ["Sky", "Sky"]])
@ability_of("Cimp")
def test_cimp_discards_if_it_can_and_gains_a_coin(hand):
    game = scenario(mascot="Cimp", hand=hand)
    game.lock("Cimp")
    assert (game.discard, game.side.coins) == (hand[:1], 1)


@pytest.mark.parametrize(("coins", "kept"), [(3, 1), (1, 1)])
@ability_of("Chatblin")
def test_chatblin_keeps_one_coin_past_combat(coins, kept):
    assert fight(mascot="Chatblin", own=["Sky"], coins=coins).side.coins == kept


def test_chatblin_makes_no_coin():
    assert fight(mascot="Chatblin", own=["Sky"]).side.coins == 0


@ability_of("Spike")
def test_spike_lowers_an_own_vt_and_gains_two_coins():
    game = scenario(hand=["Spike"], own=["Sky", "Meat"], enemy=["Vei"])
    game.play("Spike")
    assert game.choices == ["Sky (Active)", "Meat (Backstage 1)"]
    game.pick("Sky")
    assert (game.changes, game.side.coins) == ({"Sky": -1}, 2)


@ability_of("Evilbot")
def test_evilbot_swaps_after_a_chain_this_turn():
    game = scenario(mascot="Evilbot", hand=["Layna Lazar"], own=["Sky", "Fream"])
    assert not game.can("Lock Evilbot")
    game.play("Layna Lazar", "Backstage 2")
    game.lock("Evilbot", ("Sky", "Fream"))
    assert game.spots == ["Fream", "Sky", "Layna Lazar"]


@ability_of("Chibi Layna")
def test_chibi_layna_may_remove_any_one_status():
    game = scenario(
        hand=["Chibi Layna"],
        own=[vt("Sky", decay=2)],
        burned=(0,),
        enemy=[vt("Vei", submerged=True)],
        enemy_burned=(2,),
    )
    game.play("Chibi Layna", "Yes")
    assert game.choices == [
        "Decay: Sky (Active)",
        "Burn: your Active",
        "Submerge: Enemy Vei (Active)",
        "Burn: enemy Backstage 2",
    ]
    game.pick("Burn: your Active")
    assert (game.side.burned, game.vt("Sky").decay, game.enemy.side.burned) == ((), 2, (2,))


@ability_of("Nanomono")
def test_nanomono_gains_a_coin_and_looks_at_the_enemys_top_card():
    game = scenario(hand=["Nanomono"], enemy_deck=["Sky"])
    game.play("Nanomono")
    assert (game.side.coins, game.log[-1]) == (1, "Ann sees Sky PL8 on top of Bob's deck.")
    game.end_turn()
    assert game.enemy.hand == ["Sky"]


@ability_of("Ollie")
def test_ollie_bolsters_an_own_backstage_vt():
    game = scenario(hand=["Ollie"], own=["Sky", "Vei", "Coqui"], enemy=["Meat", "Yuzu"])
    game.play("Ollie")
    assert game.choices == ["Vei (Backstage 1)", "Coqui (Backstage 2)"]
    game.pick("Vei")
    assert (game.vt("Sky").bolstered, game.vt("Vei").bolstered) == (False, True)


@ability_of("Mimi")
def test_mimi_raises_the_vt_of_each_own_chain():
    game = scenario(
        mascot="Mimi", enemy_mascot="Mimi", hand=["Vei", "Layna Lazar", "Totless"], own=["Sky", "Fream"]
    )
    game.play("Totless", "Backstage 4")
    game.play("Vei", "Backstage 2")
    game.play("Layna Lazar")
    assert game.changes == {"Vei": 1, "Layna Lazar": 1}


@ability_of("Tenki")
def test_tenki_lowers_two_enemy_vts_then_discards_and_mills_its_player():
    game = scenario(mascot="Tenki", hand=["Coqui", "Fream"], deck=["Yuzu"], enemy=["Sky", "Vei", "Meat"])
    game.lock("Tenki", ("Enemy Sky", "Enemy Meat"), "Coqui")
    assert (game.enemy.changes, game.discard) == ({"Sky": -1, "Meat": -1}, ["Yuzu", "Coqui"])
