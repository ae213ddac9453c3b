import pytest

from rules.runner.changes import Change
from tests.rules.vcard.scenario import FILLER, ability_of, last_turn, scenario, vt


@ability_of("FeFe")
def test_fefe_fuels_a_burn_on_an_occupied_enemy_spot():
    game = scenario(own=[vt("FeFe", allies=["Battle Cry"])], enemy=["Sky", None, "Vei"])
    game.lock("FeFe")
    assert game.choices == ["Enemy Sky (Active)", "Enemy Vei (Backstage 2)"]
    game.pick("Enemy Vei")
    assert (game.discard, game.enemy.side.burned, game.enemy.vt("Vei").pl) == (["Battle Cry"], (2,), 6)


@ability_of("Lord Aethelstan")
def test_aethelstan_raises_a_vt_at_16_enemy_discards():
    game = scenario(own=["Lord Aethelstan", "Sky"], enemy_discard=[FILLER] * 16)
    game.lock("Lord Aethelstan", "Sky")
    assert game.changes == {"Sky": 1}


@ability_of("University Numi")
def test_numi_gains_one_and_draws_at_20_own_discards():
    game = scenario(own=["Sky", "University Numi"], discard=[FILLER] * 20)
    game.lock("University Numi")
    assert (game.changes, game.hand) == ({"University Numi": 1}, [FILLER])


@pytest.mark.parametrize(("name", "own", "enemy"), [("Lord Aethelstan", 30, 15), ("University Numi", 19, 30)])
def test_ash_one_card_short_cannot_lock(name, own, enemy):
    game = scenario(own=[name], discard=[FILLER] * own, enemy_discard=[FILLER] * enemy)
    assert not game.can(f"Lock {name}")


@ability_of("Punkalopi")
def test_punkalopi_fuels_two_cards():
    game = scenario(own=[vt("Punkalopi", allies=["Battle Cry", "Fire Shield"])])
    game.lock("Punkalopi", "Fire Shield")
    assert (game.hand, game.allies("Punkalopi")) == ([FILLER] * 2, ["Battle Cry"])


@ability_of("Akumi")
def test_akumi_splits_the_enemys_top_two_between_discard_and_hand():
    game = scenario(hand=["Akumi"], enemy_deck=["Sky", "Vei"])
    game.play("Akumi", "Vei")
    assert (game.enemy.discard, game.enemy.hand, game.enemy.side.deck) == (["Vei"], ["Sky"], 20)


@ability_of("Pirate Trickywi")
def test_trickywi_mills_two():
    game = scenario(hand=["Pirate Trickywi"], enemy_deck=["Sky", "Vei", "Meat"])
    game.play("Pirate Trickywi")
    assert game.enemy.discard == ["Vei", "Sky"]


@ability_of("Sinder")
def test_sinder_raises_a_vt_and_may_draw_if_it_is_evolved():
    game = scenario(hand=["Sinder"], own=[vt("Sky", 9)])
    game.play("Sinder", "Sky", "Yes")
    assert (game.changes, game.hand) == ({"Sky": 1}, [FILLER])


def test_sinder_offers_no_card_for_a_pl8_however_strong():
    game = scenario(hand=["Sinder"], own=[vt("Sky", modifier=1), vt("Vei", 9)])
    game.play("Sinder", "Sky")
    assert (game.changes, game.hand, game.asked) == ({"Sky": 2}, [], "turn")


@ability_of("Yuzu")
def test_yuzu_draws_one_if_the_enemy_has_any_burn():
    game = scenario(own=["Yuzu"], enemy_burned=(1, 3))
    game.lock("Yuzu")
    assert game.hand == [FILLER]
    assert not scenario(own=["Yuzu"], burned=(1,)).can("Lock Yuzu")


@ability_of("Rancid")
def test_rancid_mills_one_when_played_and_after_combat():
    game = last_turn(hand=["Rancid"], own=["Meat"], enemy_deck=["Sky", "Vei"])
    game.play("Rancid")
    assert game.enemy.discard == ["Sky"]
    game.end_turn()
    assert game.enemy.discard == ["Vei", "Sky"]


@ability_of("Bradley")
def test_bradley_at_12_discards_burns_any_enemy_spot_or_draws():
    burning, drawing = (scenario(hand=["Bradley"], discard=[FILLER] * 12) for _ in range(2))
    burning.play("Bradley", "Burn an enemy spot", "Enemy Backstage 4")
    drawing.play("Bradley", "Draw 1 card")
    assert (burning.enemy.side.burned, burning.hand) == ((4,), [])
    assert (drawing.enemy.side.burned, drawing.hand) == ((), [FILLER])


def test_bradley_does_nothing_at_11():
    game = scenario(hand=["Bradley"], discard=[FILLER] * 11)
    game.play("Bradley")
    assert game.log[-1] == "Bradley does nothing (Ash 12 is not met)."


@ability_of("Benson")
def test_benson_attaches_a_discarded_ally_backstage():
    game = scenario(
        hand=["Benson"], own=["FeFe", "Sky", "Vei"], discard=["Reaper", "Battle Cry", "Fire Shield"]
    )
    game.play("Benson")
    assert game.choices == ["Sky (Backstage 1)", "Vei (Backstage 2)"]
    game.pick("Vei")
    assert (game.allies("Vei"), game.discard) == (["Battle Cry"], ["Reaper", "Fire Shield"])


def reinforced_on_bobs_turn():
    game = scenario(hand=["Chabbit", "Reaper"], own=["Sky"], enemy=["Vei"], enemy_hand=["Exposed"])
    game.end_turn()
    game.enemy.play("Exposed")
    game.play("Reaper")
    game.enemy.end_turn()
    return game


@ability_of("Chabbit")
def test_chabbit_draws_and_raises_a_vt_after_a_reinforcement():
    game = reinforced_on_bobs_turn()
    game.play("Chabbit", "Sky")
    assert (game.hand, game.changes) == ([FILLER] * 2, {"Sky": 1})


def test_chabbit_forgets_the_reinforcement_a_turn_later():
    game = reinforced_on_bobs_turn()
    game.next_turn()
    game.play("Chabbit")
    assert (game.hand, game.changes) == ([FILLER] * 2, {})


@ability_of("Smolcci")
def test_smolcci_discards_an_enemy_ally():
    game = scenario(
        hand=["Smolcci"],
        own=[vt("Meat", allies=["Battle Cry"])],
        enemy=["Sky", vt("Vei", allies=["Cyanide-Chan", "Battle Cry"])],
    )
    game.play("Smolcci")
    assert game.choices == ["Enemy Cyanide-Chan (Backstage 1)", "Enemy Battle Cry (Backstage 1)"]
    game.pick("Enemy Cyanide-Chan")
    assert (game.discard, game.enemy.discard) == ([], ["Cyanide-Chan"])


@ability_of("Tricky")
def test_tricky_makes_a_hand_of_seven_discard_one_of_its_choice():
    game = scenario(mascot="Tricky", enemy_hand=["Sky", *[FILLER] * 6])
    game.lock("Tricky")
    game.enemy.pick("Sky")
    assert game.enemy.hand == [FILLER] * 6
    assert not scenario(mascot="Tricky", enemy_hand=[FILLER] * 6).can("Lock Tricky")


def test_a_discard_that_the_opponent_had_no_choice_in_cannot_be_taken_back():
    game = scenario(mascot="Tricky", enemy_hand=[FILLER] * 7)
    match = game.sitting.match.clone()
    match.choose(0, [game.choices.index("Lock Tricky")])
    assert len(match.view(1).visible.hand) == 6
    assert Change.of(match, 0).sealed


@ability_of("Pyro Pup")
def test_pyro_pup_lowers_a_backstage_vt_when_played_and_after_combat():
    game = last_turn(hand=["Pyro Pup"], enemy=["Sky", "Vei", "Meat"])
    game.play("Pyro Pup", "Enemy Meat")
    game.end_turn()
    game.enemy.pick("Vei")
    assert game.enemy.changes == {"Meat": -2}


@ability_of("Lampchamp")
def test_lampchamp_draws_two_and_lets_the_opponent_search_for_a_mascot():
    game = scenario(hand=["Lampchamp"], enemy_deck=["Sky", "Mimi"])
    game.play("Lampchamp")
    assert game.hand == [FILLER] * 2
    assert game.enemy.choices == ["Yes", "No thanks"]
    game.enemy.pick("Yes")
    game.enemy.pick("Mimi")
    assert game.enemy.hand == ["Mimi"]
