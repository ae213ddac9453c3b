import pytest

from tests.rules.vcard.scenario import FILLER, ability_of, last_turn, locked, scenario, vt

CIRCUIT = ["Lucy Pyre", "Rainhoe"]


@ability_of("CodeMiko")
def test_codemiko_with_jolt_and_circuit_draws_and_raises_a_backstage_vt():
    game = scenario(hand=["CodeMiko"], own=CIRCUIT)
    game.play("CodeMiko")
    assert game.choices == ["Rainhoe (Backstage 1)", "CodeMiko (Backstage 2)"]
    game.pick("CodeMiko")
    assert (game.hand, game.changes) == ([FILLER], {"CodeMiko": 1})


@pytest.mark.parametrize("name", ["CodeMiko", "Droid", "Haze"])
def test_without_circuit_it_does_nothing(name):
    game = scenario(hand=[name], own=[vt("Lucy Pyre", locked=True), "Sky"])
    game.play(name)
    assert game.log[-1] == f"{name} does nothing (Circuit is not met)."


@pytest.mark.parametrize("name", ["CodeMiko", "CyYu", "Potat", "Fluffer", "Baby Moth", "Electrobytes"])
def test_without_jolt_it_does_nothing(name):
    game = scenario(hand=["Meat", name], own=CIRCUIT)
    game.play("Meat")
    game.play(name, *["Backstage 3"] * (name == "CyYu"))
    assert game.log[-1] == f"{name} does nothing (Jolt is not met)."


@ability_of("CottontailVA")
def test_cottontail_gains_one_at_every_move():
    game = scenario(hand=["White Knight"] * 2, own=["CottontailVA", "Sky"])
    game.play("White Knight")
    game.play("White Knight")
    assert game.changes == {"CottontailVA": 2}


@ability_of("CyYu")
def test_cyyu_with_jolt_raises_its_neighbours():
    game = scenario(hand=["CyYu"], own=["Sky", "Vei", None, "Meat", "Yuzu"], enemy=["Coqui", "FeFe"])
    game.play("CyYu")
    assert (game.changes, game.enemy.changes) == ({"Vei": 1, "Meat": 1}, {})


@ability_of("Juniper Actias")
def test_juniper_active_searches_for_an_ally():
    game = scenario(own=["Juniper Actias"], deck=["Reaper", "Harpoon", "Battle Cry"])
    game.lock("Juniper Actias")
    assert game.choices == ["Battle Cry", "Take nothing"]
    game.pick("Battle Cry")
    assert game.hand == ["Battle Cry"]


@ability_of("Juniper Actias")
def test_juniper_backstage_swaps_two_own_vts():
    game = scenario(own=["Sky", "Juniper Actias", "Vei"])
    game.lock("Juniper Actias", ("Sky", "Vei"))
    assert game.spots == ["Vei", "Juniper Actias", "Sky"]


@ability_of("Lucy Pyre")
def test_lucy_active_discards_one_of_the_enemys_top_three_as_an_aftershock():
    game = scenario(own=["Lucy Pyre"], enemy_deck=["Yuzu", "Meat", "Sky", "Vei", "Coqui"])
    game.lock("Lucy Pyre")
    game.next_turn()
    game.end_turn()
    assert game.choices == ["Meat PL8", "Sky PL8", "Vei PL8"]
    game.pick("Sky")
    assert (game.enemy.discard, game.enemy.side.deck) == (["Sky"], 25 - 2 - 1)


@ability_of("Lucy Pyre")
def test_lucy_backstage_mills_one_at_once():
    game = scenario(own=["Sky", "Lucy Pyre"], enemy_deck=["Vei"])
    game.lock("Lucy Pyre")
    assert game.enemy.discard == ["Vei"]


@pytest.mark.parametrize(("before", "after"), [(3, 5), (4, 5)])
@ability_of("Quinn Benet")
def test_quinn_active_draws_and_draws_again_at_four_cards_or_fewer(before, after):
    game = scenario(own=["Quinn Benet"], hand=[FILLER] * before)
    game.lock("Quinn Benet")
    assert len(game.hand) == after


@ability_of("Quinn Benet")
def test_quinn_backstage_lowers_a_vt_as_an_aftershock():
    game = scenario(own=["Sky", "Quinn Benet"], enemy=["Vei"])
    game.lock("Quinn Benet")
    game.next_turn()
    game.end_turn()
    game.pick("Enemy Vei")
    assert game.enemy.changes == {"Vei": -1}


@ability_of("Rainhoe")
def test_rainhoe_active_unlocks_an_own_card():
    game = scenario(
        own=[vt("Rainhoe", allies=[locked("Battle Cry")]), vt("Sky", locked=True)],
        mascot=locked("B"),
        enemy=[vt("Vei", locked=True)],
    )
    game.lock("Rainhoe")
    assert game.choices == ["B", "Battle Cry (Active, locked)", "Sky (Backstage 1)"]
    game.pick("B")
    assert game.can("Lock B")


@ability_of("Rainhoe")
def test_rainhoe_backstage_raises_herself_and_another_backstage_vt():
    game = scenario(own=["Sky", "Rainhoe", "Vei"], enemy=["Sky", "Meat"])
    game.lock("Rainhoe")
    assert game.choices == ["Vei (Backstage 2)", "Enemy Meat (Backstage 1)"]
    game.pick("Vei")
    assert game.changes == {"Rainhoe": 1, "Vei": 1}


def test_rainhoe_alone_backstage_gains_only_one():
    game = scenario(own=["Sky", "Rainhoe"])
    game.lock("Rainhoe")
    assert game.changes == {"Rainhoe": 1}


@ability_of("Sky")
def test_sky_draws_one_after_an_ally_this_turn():
    game = scenario(own=["Sky"], hand=["Battle Cry"] * 2)
    assert not game.can("Lock Sky")
    game.play("Battle Cry")
    game.next_turn()
    assert not game.can("Lock Sky")
    game.play("Battle Cry")
    game.lock("Sky")
    assert game.hand == [FILLER] * 2


@ability_of("Shoto")
def test_shoto_trades_a_hand_card_for_a_discard_that_waits_until_after_combat():
    game = last_turn(own=["Shoto"], hand=["Meat"], discard=["Vei", "Sky"])
    game.lock("Shoto", "Sky")
    assert (game.hand, game.discard, game.side.deck) == (["Sky"], ["Vei"], 21)
    assert "until after combat" in game.refusals["Sky PL8"]
    game.end_turn()
    assert game.can("Play Sky")


def test_shoto_holds_back_only_the_copy_that_came_back():
    game = scenario(own=["Shoto"], hand=["Meat", "Sky"], discard=["Sky"])
    game.lock("Shoto", "Meat")
    game.play("Sky")
    assert (game.hand, game.can("Play Sky")) == (["Sky"], False)


@ability_of("Potat")
def test_potat_with_jolt_draws_two_and_then_discards_one():
    game = scenario(hand=["Potat"], deck=["Sky", "Vei"])
    game.play("Potat", "Vei")
    assert (game.hand, game.discard) == (["Sky"], ["Vei"])


@ability_of("Fluffer")
def test_fluffer_with_jolt_swaps():
    game = scenario(hand=["Fluffer"], own=["Sky", "Vei"])
    game.play("Fluffer")
    assert game.spots == ["Vei", "Sky"]


@ability_of("B")
def test_b_draws_at_the_end_of_the_next_turn():
    game = scenario(mascot="B")
    game.lock("B")
    game.next_turn()
    assert len(game.hand) == 1
    game.end_turn()
    assert len(game.hand) == 2


@ability_of("Baby Moth")
def test_baby_moth_with_jolt_has_each_player_draw():
    game = scenario(hand=["Baby Moth"])
    game.play("Baby Moth")
    assert game.log[-2:] == [f"Ann draws {FILLER}.", "Bob draws 1 card."]


@ability_of("Demonite")
def test_demonite_uses_the_negative_half_of_the_active():
    game = scenario(mascot="Demonite", own=["Lucy Pyre"], enemy_deck=["Vei"])
    game.lock("Demonite")
    assert game.enemy.discard == ["Vei"]


@pytest.mark.parametrize("own", [["Sky", "Lucy Pyre"], ["Juniper Actias"]])
def test_demonite_needs_an_active_whose_negative_half_can_do_something(own):
    assert not scenario(mascot="Demonite", own=own).can("Lock Demonite")


@ability_of("Electrobytes")
def test_electrobytes_with_jolt_puts_an_enemy_ally_on_top_of_its_deck():
    game = scenario(hand=["Electrobytes"], enemy=[vt("Sky", allies=["Battle Cry", "Cyanide-Chan"])])
    game.play("Electrobytes", "Enemy Battle Cry")
    game.end_turn()
    assert (game.enemy.allies("Sky"), game.enemy.hand) == (["Cyanide-Chan"], ["Battle Cry"])


@ability_of("Droid")
def test_droid_with_circuit_raises_the_active_and_a_backstage_vt():
    game = scenario(hand=["Droid"], own=CIRCUIT, enemy=["Sky", "Vei"])
    game.play("Droid")
    assert game.choices == ["Rainhoe (Backstage 1)", "Enemy Vei (Backstage 1)"]
    game.pick("Rainhoe")
    assert game.changes == {"Lucy Pyre": 1, "Rainhoe": 1}


@ability_of("Haze")
def test_haze_with_circuit_has_each_player_unlock_a_card():
    game = scenario(
        hand=["Haze"],
        own=[vt("Lucy Pyre", locked=True), "Rainhoe"],
        enemy=[vt("Sky", locked=True), vt("Vei", locked=True)],
    )
    game.play("Haze")
    game.enemy.pick("Vei")
    assert not game.vt("Lucy Pyre").locked
    assert (game.enemy.vt("Sky").locked, game.enemy.vt("Vei").locked) == (True, False)


@ability_of("Guildie")
def test_guildie_is_discarded_to_use_the_positive_half_of_a_backstage_vt():
    game = scenario(
        mascot="Guildie", own=["Lucy Pyre", "Quinn Benet", "Sky", "Lucy Pyre"], enemy=["Vei", "Lucy Pyre"]
    )
    game.lock("Guildie")
    assert game.choices == ["Quinn Benet (Backstage 1)", "Lucy Pyre (Backstage 3)"]
    game.pick("Quinn Benet")
    assert (game.mascot, game.discard, game.hand) == (None, ["Guildie"], [FILLER] * 2)


@pytest.mark.parametrize("own", [["Quinn Benet", "Sky"], ["Sky", "Rainhoe"]])
def test_guildie_is_not_spent_on_nothing(own):
    assert not scenario(mascot="Guildie", own=own).can("Lock Guildie")
