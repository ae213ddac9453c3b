"""SUMMON, UPGRADE, MASTERY and deletion."""

import pytest

from tests.rules.waifur.plain import cdmg, character, once, scenario, skill, unopposed, when
from tests.rules.waifur.scenario import face_down, program, waifur


def test_ruling_10_one_free_summon_or_upgrade_a_turn():
    game = scenario(own=["Ada", face_down("Bea"), face_down("Cyd")], hand=["Ada LV2"], phase="update")
    assert game.choices == ["Summon Bea", "Summon Cyd", "Upgrade Ada to LV2", "Skip"]
    game.pick("Upgrade Ada to LV2")
    assert (game.team, game.board.phase, game.side.cooldown) == (["Ada LV2"], "action", (0, 0, 0, 0))


def test_ruling_10_an_upgrade_goes_one_level_up_on_a_face_up_waifur():
    team = [waifur("Cyd", 2), face_down("Bea"), face_down("Ada")]
    game = scenario(own=team, hand=["Bea LV2", "Cyd LV2"], phase="update")
    assert game.choices == ["Summon Bea", "Summon Ada", "Skip"]
    assert not scenario(hand=["Ada LV3", "Box"], phase="update").can("Upgrade Ada to LV3")


def test_ruling_10_a_new_waifur_is_charged_and_acts_at_once():
    game = scenario(own=["Ada", face_down("Cyd")], hand=["Sword", "Box"], phase="update")
    game.pick("Summon Cyd")
    game.charge("Cyd", "Box")
    game.act("Done", "Download Sword", "Sword → Bea")
    assert (game.programs("Cyd"), game.enemy.damage) == (["Sword"], {"Bea": 3})


def test_ruling_11_a_cross_upgrade_caches_a_card_and_changes_her_name():
    game = scenario(own=["Bea"], hand=["Ada LV2", "Ada LV3", "Box"], phase="update")
    game.pick("Cross-upgrade Bea to Ada LV2")
    assert game.choices == ["Ada LV3", "Box"]
    game.pick("Box")
    assert (game.team, game.piles["CACHE of Ada"], game.board.phase) == (["Ada LV2"], ["Box"], "charge")
    game.skip_to("update")
    assert game.can("Upgrade Ada to LV3")


def test_ruling_11_a_cross_upgrade_may_keep_her_name():
    game = scenario(hand=["Ada LV2", "Box"], phase="update")
    game.pick("Cross-upgrade Ada to Ada LV2")
    assert (game.team, game.piles["CACHE of Ada"]) == (["Ada LV2"], ["Box"])


def test_ruling_02_a_spare_starter_can_pay_for_a_cross_upgrade():
    game = scenario(hand=["Bea LV2", "Cyd"], phase="update")
    game.pick("Cross-upgrade Ada to Bea LV2")
    assert game.piles["CACHE of Bea"] == ["Cyd LV1"]


def test_ruling_07_mastery_adds_up_and_the_rest_comes_from_the_top_card():
    covered = character("Dot", mastery=["blade"], shield=1, manual=[once(cdmg(1))])
    game = scenario(covered, own=[waifur("Cyd", 2, under=["Dot"])])
    cyd = game.waifur("Cyd")
    assert (cyd.mastery, cyd.card.hp, cyd.mb, cyd.shield) == (("blade", "clock"), 12, 2, 0)
    assert game.choices == ["End turn"]


def test_ruling_12_she_keeps_everything_through_an_upgrade_and_the_turns():
    ada = waifur("Ada", damage=4, charge=2, cache=1, programs=[program("Box", damage=1)])
    game = scenario(own=[ada], hand=["Ada LV2"], phase="update")
    game.pick("Upgrade Ada to LV2")
    game.next_turn()
    kept = game.waifur("Ada")
    assert (kept.damage, kept.charge, kept.cache, game.program("Box").damage) == (4, 2, 1, 1)


def test_an_upgrade_with_too_little_hp_deletes_her():
    frail = character("Dot", 2, hp=5)
    game = scenario(frail, own=[waifur("Ada", damage=5), "Bea"], hand=["Dot LV2", "Box"], phase="update")
    game.pick("Cross-upgrade Ada to Dot LV2")
    assert (game.team, game.side.score) == (["Bea LV1"], 2)


def test_ruling_12_a_deleted_waifur_can_be_summoned_again_undamaged():
    game = scenario(own=[waifur("Ada", programs=["Sword"])], enemy=[waifur("Bea", 2, damage=14), "Cyd"])
    game.attack("Sword", "Bea")
    game.end_turn()
    game.enemy.pick("Summon Bea")
    assert (game.enemy.team, game.enemy.damage) == (["Bea LV1", "Cyd LV1"], {})


@pytest.mark.parametrize(("level", "score", "taken"), [(1, 5, 2), (2, 5, 3), (3, 5, 4), (3, 1, 1), (1, 2, 2)])
def test_ruling_13_her_owner_takes_level_plus_one_from_the_top_of_their_score(level, score, taken):
    cards = ["Bow", "Box", "Cloak", "Decoy", "Drone"][:score]
    doomed = waifur("Ada", level, damage=4 + 5 * level)
    game = scenario(own=[waifur("Ada", programs=["Sword"])], enemy=[doomed, "Cyd"], enemy_score=cards)
    game.attack("Sword", "Ada")
    assert (game.enemy.hand, game.enemy.side.score, game.side.score) == (cards[:taken], score - taken, 5)
    assert game.result is None


def test_ruling_13_her_owners_own_effect_counts_too():
    game = unopposed(skill("Oops", cdmg(10, "host"), cost=0), own=["Ada", "Cyd"], hand=["Oops"], score=0)
    game.download("Oops", "Ada")
    assert game.result.winner == 1


def test_ruling_39_all_that_she_carried_cools_with_the_facing_it_had():
    doomed = waifur("Bea", 2, ["Box"], damage=14, charge=["Bow"], cache=["Cloak"])
    game = scenario(own=[waifur("Ada", programs=["Sword"])], enemy=[doomed, "Cyd"])
    game.attack("Sword", "Bea")
    assert game.enemy.cooldown() == ["Bea LV2", "Bow", "Box", "Cloak"]
    assert game.piles["Bob's COOLDOWN3, face up"] == ["Bea LV2", "Box"]


def test_ruling_14_a_disabled_waifur_has_no_effects_but_pays_and_cancels():
    dot = character("Dot", manual=[once(cdmg(1))], auto=[when("download", cdmg(1))])
    tired = {"enabled": False, "charge": 1}
    game = scenario(dot, own=[waifur("Dot", **tired)], enemy=[waifur("Bea", **tired)], hand=["Box"])
    assert game.choices == ["Download Box (cost 1)", "End turn"]
    game.download("Box")
    game.enemy.cancel("Box")
    assert (game.programs("Dot"), game.enemy.damage) == ([], {})


def test_an_effect_can_summon_and_upgrade_beside_the_phases_one():
    game = unopposed(
        skill("Boot", "summon", "upgrade", cost=0), own=["Ada", face_down("Bea")], hand=["Boot", "Bea LV2"]
    )
    game.download("Boot", "Summon Bea", "Upgrade Bea to LV2")
    assert game.team == ["Ada LV1", "Bea LV2"]
