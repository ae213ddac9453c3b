import pytest

from tests.rules.vcard.scenario import FILLER, fight, last_turn, locked, scenario, vt


@pytest.mark.parametrize("second", [False, True])
def test_ruling_41_the_tide_turns_between_turns_three_and_four(second):
    tides = [scenario(turn=turn, second=second).board.high_tide for turn in range(1, 7)]
    assert tides == [False] * 3 + [True] * 3


def test_ruling_41_it_is_high_tide_after_combat_and_low_in_the_next_round():
    game = fight(own=["Sky", "Vei", "Meat"])
    assert game.board.high_tide
    game.pick("Vei")
    assert not game.board.high_tide


def test_ruling_42_burn_stays_on_its_spot_through_swaps_and_combat():
    game = last_turn(hand=["White Knight"], own=["Sky", "Meat"], burned=(0,))
    game.play("White Knight")
    assert (game.vt("Meat").pl, game.vt("Sky").pl) == (6, 8)
    game.end_turn()
    assert game.vt("Sky").pl == 6


def test_burn_does_not_stack():
    game = scenario(own=[vt("FeFe", allies=["Battle Cry"])], enemy=["Sky"], enemy_burned=(0,))
    assert not game.can("Lock FeFe")


def test_ruling_43_decay_adds_up_and_coexists_with_burn():
    game = last_turn(hand=["Batsard Cat"], own=["Sky"], enemy=["Sky", vt("Meat", decay=1)], enemy_burned=(0,))
    game.play("Batsard Cat", "Enemy Meat")
    game.end_turn()
    assert (game.enemy.vt("Meat").decay, game.enemy.vt("Meat").pl) == (2, 8 - 2 - 2)


@pytest.mark.parametrize(
    ("name", "status"), [("Batsard Cat", {"submerged": True}), ("Orca Pup", {"decay": 1})]
)
def test_ruling_43_a_vt_keeps_the_first_kind_of_status(name, status):
    game = scenario(hand=[name], enemy=[vt("Sky", **status)])
    before = game.enemy.vt("Sky")
    game.play(name)
    assert game.enemy.vt("Sky") == before


def test_ruling_43_pl_lost_to_decay_stays_lost():
    game = fight(own=["Sky", vt("Meat", decay=2)], hand=["Chibi Layna"])
    game.play("Chibi Layna", "Yes")
    assert (game.vt("Meat").decay, game.vt("Meat").pl) == (0, 6)


def test_ruling_44_submerge_bars_new_allies_only():
    game = scenario(own=[vt("Sky", allies=["Cyanide-Chan"], submerged=True)], hand=["Battle Cry", "Sky PL9"])
    assert not game.can("Play Battle Cry")
    game.play("Sky PL9")
    assert game.vt("Sky").pl == 10


def test_ruling_45_bolster_cancels_its_own_share_of_one_enemy_effect():
    game = scenario(mascot="Tenki", own=["Coqui"], enemy=[vt("Sky", bolstered=True), "Meat"])
    game.lock("Tenki")
    assert (game.enemy.changes, game.enemy.vt("Sky").bolstered) == ({"Meat": -1}, False)
    game.lock("Coqui", "Enemy Sky")
    assert game.enemy.vt("Sky").decay == 1


def test_ruling_45_bolster_cancels_all_of_that_effect_even_if_helpful():
    game = scenario(mascot="Sashimi", turn=4, enemy=[vt("Sky", bolstered=True)])
    game.lock("Sashimi")
    assert (game.enemy.changes, game.enemy.vt("Sky").bolstered) == ({}, False)


def test_ruling_45_bolster_ignores_own_effects_burn_allies_and_decays_tick():
    game = last_turn(
        hand=["Double Down", "Smolcci"],
        own=[vt("FeFe", allies=["Battle Cry"], bolstered=True)],
        enemy=["Sky", vt("Meat", allies=["Cyanide-Chan"], decay=1, bolstered=True)],
    )
    game.play("Double Down")
    assert (game.changes, game.vt("FeFe").bolstered) == ({"FeFe": 1}, True)
    game.lock("FeFe", "Enemy Meat")
    game.play("Smolcci")
    assert game.enemy.vt("Meat").pl == 6
    game.end_turn()
    assert (game.enemy.changes, game.enemy.vt("Meat").bolstered) == ({"Meat": -1}, True)


def test_ruling_46_feed_stacks_skips_its_source_and_ends_after_combat():
    game = last_turn(own=["Sky", "Doki's True Form", vt("Meat", food=2)])
    game.lock("Doki's True Form")
    assert game.choices == ["Sky (Active)", "Meat (Backstage 2)"]
    game.pick("Meat")
    assert game.vt("Meat").pl == 11
    game.end_turn()
    game.pick("Meat")
    assert game.vt("Meat").pl == 8


def test_ruling_47_fuel_comes_from_the_same_vt():
    assert not scenario(own=["Punkalopi", vt("Sky", allies=["Battle Cry"])]).can("Lock Punkalopi")


def test_ruling_47_ash_is_a_minimum_and_spends_nothing():
    game = scenario(own=["University Numi"], discard=[FILLER] * 25)
    game.lock("University Numi")
    assert len(game.discard) == 25


def test_ruling_48_chain_is_checked_once_on_play_and_never_for_the_active():
    game = scenario(hand=["Vei", "Vei", "Fream"])
    game.play("Vei")
    game.play("Vei", "Backstage 1")
    game.play("Fream")
    assert (game.spots, game.hand) == (["Vei", "Vei", "Fream"], [])


def test_ruling_49_evolving_uses_up_jolt_and_locking_does_not():
    evolving, locking = (scenario(own=["Dya Rikku"], hand=["Dya Rikku PL9", "Baby Moth"]) for _ in range(2))
    evolving.play("Dya Rikku PL9")
    locking.lock("Dya Rikku")
    for game in (evolving, locking):
        game.play("Baby Moth")
    assert (evolving.enemy.hand, locking.enemy.hand) == ([], [FILLER])


@pytest.mark.parametrize("own", [["Sky", "Lucy Pyre", "Rainhoe"], ["Lucy Pyre", "Sky"]])
def test_ruling_50_circuit_needs_one_active_and_one_backstage(own):
    game = scenario(hand=["Droid"], own=own, enemy=["Rainhoe", "Rainhoe"])
    game.play("Droid")
    assert (game.changes, game.asked) == ({}, "turn")


@pytest.mark.parametrize("is_locked", [False, True])
def test_ruling_50_using_half_an_ability_neither_needs_nor_makes_a_lock(is_locked):
    game = scenario(mascot="Demonite", own=[vt("Rainhoe", locked=is_locked)])
    game.lock("Demonite")
    assert (game.changes, game.vt("Rainhoe").locked) == ({"Rainhoe": 1}, is_locked)


def test_ruling_51_the_allowances_of_camila_and_chatblin_add_up():
    game = last_turn(mascot="Chatblin", own=["Sky", "Camila"], coins=9, enemy_coins=2)
    game.lock("Camila")
    game.end_turn()
    assert (game.side.coins, game.enemy.side.coins) == (4, 0)


def test_ruling_52_undertow_takes_any_unlocked_enemy_card_and_opens_no_window():
    game = scenario(
        hand=["Goro"],
        enemy=[vt("Sky", allies=["Battle Cry", locked("Cyanide-Chan")]), vt("Vei", locked=True)],
        enemy_mascot="Mimi",
        enemy_hand=["Butcher's Blade"],
    )
    game.play("Goro")
    assert game.choices == ["Enemy Mimi", "Enemy Sky (Active)", "Enemy Battle Cry (Active)"]
    game.pick("Enemy Sky")
    assert game.asked == "turn"


def test_ruling_52_undertow_gives_its_user_no_butchers_blade_window_either():
    game = scenario(own=["Bao the Whale"], hand=["Butcher's Blade"], enemy=["Dya Rikku"])
    game.lock("Bao the Whale")
    assert (game.asked, game.enemy.vt("Dya Rikku").locked) == ("turn", True)


def test_ruling_53_a_passive_works_while_locked():
    game = scenario(hand=["White Knight"], own=["Sky", vt("CottontailVA", locked=True)])
    game.play("White Knight")
    assert game.changes == {"CottontailVA": 1}
