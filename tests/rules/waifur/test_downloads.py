"""Cost, room, and the kinds of program."""

import pytest

from rules.core.engine.events import LogKind
from tests.rules.waifur.plain import (
    ENEMY_PROGRAMS,
    cdmg,
    once,
    reversal,
    scenario,
    skill,
    support,
    unopposed,
    virus,
    when,
)
from tests.rules.waifur.scenario import program, waifur


def test_ruling_05_she_pays_from_her_own_charge_and_keeps_the_rest():
    game = scenario(own=[waifur("Ada", 2, charge=30), waifur("Bea", 2, charge=1)], hand=["Vault"])
    game.download("Vault")
    game.next_turn()
    assert ([each.charge for each in game.side.waifur], game.programs("Ada")) == ([28, 1, 0], ["Vault"])
    assert game.side.cooldown == (0, 2, 0, 0)


def test_ruling_05_waifur_do_not_pool_their_charge():
    game = scenario(own=[waifur("Ada", 2, charge=1), waifur("Bea", 2, charge=1)], hand=["Vault"])
    assert not game.can("Download Vault")


def test_a_program_needs_a_waifur_of_its_level():
    game = scenario(own=[waifur("Ada", 2, charge=5)], hand=["Box", "Vault", "Throne"])
    assert game.choices == ["Download Box (cost 1)", "Download Vault (cost 2)", "End turn"]


@pytest.mark.parametrize(("name", "level", "cost"), [("Bea", 1, 4), ("Ada", 1, 2), ("Ada", 2, 1)])
def test_ruling_06_each_mastery_icon_waives_its_extra_cost(name, level, cost):
    game = scenario(own=[waifur(name, level, charge=4)], hand=["Sabre"])
    game.pick(f"Download Sabre (cost {cost})")
    assert (game.programs(name), game.waifur(name).charge) == (["Sabre"], 4 - cost)


def test_the_player_picks_who_downloads():
    game = scenario(own=[waifur("Ada", charge=4), waifur("Bea", charge=4)], hand=["Sabre"])
    game.download("Sabre")
    assert game.choices == ["Ada (pays 2 of 4)", "Bea (pays 4 of 4)"]


def test_ruling_15_a_download_with_no_room_is_not_offered():
    game = scenario(own=[waifur("Ada", programs=["Crate"], charge=2)], hand=["Box", "Crate", "Sword"])
    assert not game.can("Download Crate")
    game.download("Box")
    assert (game.waifur("Ada").mb_used, game.choices) == (4, ["End turn"])


def test_house_rule_replace_programs():
    full = waifur("Ada", programs=["Box", "Bow", "Cloak", "Decoy"], charge=1)
    game = scenario(own=[full], hand=["Crate"], house={"replace_programs": True})
    game.download("Crate", "Box", "Cloak", "Decoy")
    assert (game.programs("Ada"), game.cooldown()) == (
        ["Bow", "Crate"],
        ["Box", "Cloak", "Decoy", "Spare LV1"],
    )


def test_ruling_15_when_mb_shrinks_her_owner_deletes_until_they_fit():
    game = scenario(
        own=[waifur("Cyd", 1, ["Box", "Bow", "Cloak", "Decoy"])], hand=["Cyd LV2"], phase="update"
    )
    game.act("Upgrade Cyd to LV2", "Bow", "Decoy")
    assert (game.programs("Cyd"), game.board.phase) == (["Box", "Cloak"], "action")


def test_ruling_15_mb_that_hangs_on_the_hand_is_checked_after_charging():
    bag = support("Bag", mb=0, auto=[{"if": {"hand_at_least": 1}, "grant": {"mb": 2}, "to": "host"}])
    game = scenario(bag, own=[waifur("Ada", 1, ["Bag", "Crate", "Box", "Bow"])], hand=1, phase="charge")
    game.charge("Ada", "Spare")
    assert game.prompt == "Ada is short of MB. Delete a program."


def test_ruling_15_a_download_whose_room_goes_is_lost_with_its_cost():
    game = scenario(
        virus("Clog", mb=2, tags=["reversal"]),
        own=[waifur("Ada", charge=1)],
        enemy=[waifur("Bea", charge=1)],
        hand=["Crate"],
        enemy_hand=["Clog"],
    )
    game.download("Crate")
    game.enemy.download("Clog")
    assert (game.programs("Ada"), game.cooldown()) == (["Clog"], ["Crate", "Spare LV1"])


def test_ruling_16_a_skill_needs_no_room_runs_in_printed_order_and_is_deleted():
    card = skill("Combo", manual=[[cdmg(1)], [{"draw": 1}]])
    game = scenario(card, own=[waifur("Ada", 1, ["Crate", "Box"], charge=1)], hand=["Combo"], deck=["Bow"])
    game.download("Combo")
    assert game.log[-2:] == ["Bob's Bea takes 1 CDMG.", "Ann draws Bow."]
    assert (game.programs("Ada"), game.cooldown()) == (["Crate", "Box"], ["Combo", "Spare LV1"])


def test_ruling_16_a_skills_effects_are_optional():
    game = unopposed(skill("Combo", manual=[[cdmg(1)], [{"draw": 1}]], cost=0), hand=["Combo"])
    game.set_habits(pick_details=True)
    game.download("Combo", "No thanks", "Use Combo (2)")
    assert (game.enemy.damage, len(game.hand)) == ({}, 1)


def test_ruling_16_a_skill_takes_no_pdmg():
    game = scenario(
        reversal("Hail", {"pdmg": 1, "to": ENEMY_PROGRAMS}),
        own=[waifur("Ada", programs=["Box"], charge=1)],
        enemy=[waifur("Bea", charge=1)],
        hand=["Zap"],
        enemy_hand=["Hail"],
    )
    game.download("Zap")
    game.enemy.pick("Pass")
    assert game.programs("Ada") == ["Box", "Zap"]
    game.enemy.download("Hail")
    assert game.log[-2:] == ["Ann's Box takes 1 PDMG.", "Bob's Bea takes 2 CDMG."]


def test_a_skills_install_trigger_resolves_before_its_manual_effect():
    card = skill(
        "Prime", cdmg({"per": "cache"}), auto=[when("install", {"cache": 2, "from": "deck"})], cost=0
    )
    card["manual"].insert(0, [{"flush": 1}])
    game = unopposed(card, own=[waifur("Ada", cache=1)], hand=["Prime"])
    game.download("Prime")
    flushed = "Ann moves Spare LV1 from their CACHE under Ada to COOLDOWN3."
    assert game.log.index("Ada caches Spare LV1, Spare LV1.") < game.log.index(flushed)


def test_ruling_17_duplicates_arrive_ready_and_are_told_apart():
    game = scenario(own=[waifur("Ada", charge=2)], hand=["Sword", "Sword"])
    game.act("Download Sword", "Download Sword", "Sword #2 → Bea", "Sword #1 → Bea")
    assert game.enemy.damage == {"Bea": 6}


def test_ruling_17_a_program_that_comes_back_is_new():
    recall = [
        {"modify": {"crit": 2}, "on": {"programs": "another"}},
        {"delete": {"programs": "another"}, "zone": 1},
    ]
    worn = waifur("Ada", programs=[program("Sword", damage=2, enabled=False)], charge=1)
    game = unopposed(skill("Recall", *recall, "escalation", cost=0), own=[worn], hand=["Recall"])
    game.act("Download Recall", "Download Sword")
    sword = game.program("Sword")
    assert (sword.damage, sword.enabled, sword.attack) == (0, True, (3, 2))


def test_ruling_18_a_remote_finds_its_host_once_it_is_safe_from_cancel():
    game = scenario(
        support("Probe", level=2, tags=["remote"]),
        own=[waifur("Cyd", 2, ["Box", "Bow"], charge=1), "Ada", "Bea"],
        enemy=[waifur("Bea", 2, charge=1)],
        hand=["Probe"],
    )
    game.download("Probe")
    game.enemy.pick("Pass")
    assert game.choices == ["Ada (10 HP, 4 MB free)", "Bea (10 HP, 4 MB free)"]
    game.pick("Bea")
    assert (game.programs("Bea"), game.waifur("Cyd").charge) == (["Probe"], 0)


def test_ruling_19_a_virus_takes_its_hosts_mb_and_cools_with_its_owner():
    game = scenario(
        own=[waifur("Ada", programs=["Sword"], charge=1)],
        enemy=[waifur("Bea", damage=9), waifur("Cyd", programs=["Crate", "Box"])],
        hand=["Worm"],
    )
    game.download("Worm")
    assert (game.enemy.waifur("Bea").mb_used, game.enemy.program("Worm").hostile) == (1, True)
    game.attack("Sword", "Bea")
    assert (game.cooldown(), game.enemy.cooldown()) == (["Spare LV1", "Worm"], [])


def test_a_virus_is_controlled_by_its_owner():
    leech = virus("Leech", manual=[once({"draw": 1})], auto=[when("turn_end", cdmg(1, "host"))])
    game = scenario(leech, enemy=[waifur("Bea", programs=["Leech"])])
    game.use("Leech")
    game.enemy.skip_to("action")
    assert not game.enemy.can("Use Leech")
    game.enemy.end_turn()
    assert game.enemy.damage == {"Bea": 1}


def test_ruling_20_a_link_deletes_its_card_once_all_its_targets_are_gone():
    linked = waifur(
        "Bea",
        programs=[program("Cloak", links=["Box", "Bow"]), program("Box", damage=2), program("Bow", damage=2)],
    )
    game = scenario(own=[waifur("Ada", programs=["Sword", "Bow"])], enemy=[linked])
    game.attack("Sword", "Bea", "Box")
    assert game.enemy.programs("Bea") == ["Cloak", "Bow"]
    game.attack("Bow", "Bea")
    assert game.enemy.programs("Bea") == []


def test_ruling_20_a_link_is_one_way():
    linked = waifur("Bea", programs=[program("Decoy", links=["Box"], damage=2), "Box"])
    game = scenario(own=[waifur("Ada", programs=["Sword"])], enemy=[linked])
    game.attack("Sword", "Bea")
    assert game.enemy.programs("Bea") == ["Box"]


def test_ruling_20_a_link_to_a_waifur_outlasts_her_upgrade_but_not_her():
    tether = support("Tether", cost=0, auto=[when("install", {"link": {"waifur": "another_ally"}})])
    game = unopposed(
        tether,
        skill("Oops", cdmg(15, {"waifur": "ally", "pick": 1}), cost=0),
        own=["Ada", waifur("Bea")],
        hand=["Tether", "Bea LV2", "Oops"],
    )
    game.download("Tether", "Ada")
    game.skip_to("update")
    game.act("Upgrade Bea to LV2", "Done")
    assert game.program("Tether").links == ("Bea",)
    game.download("Oops", "Ada", "Bea")
    assert game.programs("Ada") == []


def test_faq_only_an_effect_sends_a_card_to_cooldown4():
    game = scenario(
        skill("Bury", {"delete": ENEMY_PROGRAMS, "zone": 4}),
        own=[waifur("Ada", charge=1)],
        enemy=[waifur("Bea", 1, ["Box"])],
        hand=["Bury"],
    )
    game.download("Bury")
    assert (game.side.cooldown, game.enemy.side.cooldown) == ((0, 0, 2, 0), (0, 0, 0, 1))


def test_faq_cache_pays_for_nothing():
    assert scenario(own=[waifur("Ada", cache=3)], hand=["Box"]).choices == ["End turn"]


def test_a_turns_charges_are_told_as_one_action():
    game = scenario(own=["Ada", "Bea"], hand=["Box", "Vault", "Throne", "Bow"], phase="charge")
    game.pick("Charge as suggested")
    beats = [event.kind for event in game.sitting.events if " charges " in event.public]
    assert beats == [LogKind.ACTION, LogKind.EFFECT]
