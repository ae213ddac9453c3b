"""CANCEL, REVERSAL and the order in which things resolve."""

import pytest

from tests.rules.waifur.plain import (
    MELEE,
    cdmg,
    globally,
    once,
    reversal,
    scenario,
    support,
    unopposed,
    virus,
    weapon,
    when,
)
from tests.rules.waifur.scenario import waifur


def duel(*cards, own=(), enemy=(), charge=1, enemy_charge=1, **position):
    """Ada faces Bea, and `own` and `enemy` are their programs. Each has a team-mate with nothing."""
    teams = {
        "own": [waifur("Ada", 1, own, charge=charge), "Cyd"],
        "enemy": [waifur("Bea", 1, enemy, charge=enemy_charge), "Cyd"],
    }
    return scenario(*cards, **teams, **position)


def test_ruling_29_a_cancel_deletes_the_download_and_refunds_nothing():
    game = duel(hand=["Box"])
    game.download("Box")
    assert game.enemy.prompt == "Ann's Ada downloads Box. Respond?"
    game.enemy.pick("CANCEL Box (Bea pays 1 of 1)")
    assert (game.programs("Ada"), game.cooldown()) == ([], ["Box", "Spare LV1"])
    assert (game.enemy.waifur("Bea").charge, game.enemy.waifur("Bea").has_cancelled) == (0, True)


@pytest.mark.parametrize(
    ("enemy", "name", "able"),
    [
        ([waifur("Ada", 2, charge=4)], "Sabre", True),
        ([waifur("Ada", 2, charge=3)], "Sabre", False),
        ([waifur("Ada", charge=2), waifur("Bea", charge=2)], "Sabre", False),
        ([waifur("Bea", charge=5)], "Vault", False),
        ([waifur("Bea", 2, charge=2)], "Vault", True),
    ],
)
def test_ruling_29_one_waifur_of_its_level_pays_the_full_cost(enemy, name, able):
    game = scenario(own=[waifur("Ada", 2, charge=2)], enemy=enemy, hand=[name])
    game.download(name)
    assert game.enemy.can(f"CANCEL {name}") == able
    assert (game.enemy.asked is None) != able


def test_a_program_of_no_cost_is_cancelled_for_nothing():
    game = scenario(support("Gift", cost=0), hand=["Gift"])
    game.download("Gift")
    assert game.enemy.choices == ["CANCEL Gift (Bea pays 0 of 0)", "Pass"]


def test_house_rule_cancel_uses_mastery():
    ada = [waifur("Ada", charge=2)]
    game = scenario(own=ada, enemy=ada, hand=["Sabre"], house={"cancel_uses_mastery": True})
    game.download("Sabre")
    game.enemy.pick("CANCEL Sabre (Ada pays 2 of 2)")
    assert game.programs("Ada") == []


def test_ruling_29_each_waifur_cancels_once_in_each_players_turn():
    game = duel(hand=["Box", "Bow", "Jab"], charge=3, enemy_charge=3)
    game.download("Box")
    game.enemy.cancel("Box")
    game.act("Pass", "Download Bow")
    assert game.programs("Ada") == ["Bow"]
    game.enemy.skip_to("action")
    game.enemy.end_turn()
    game.download("Jab")
    assert game.enemy.can("CANCEL Jab")


def test_faq_a_download_in_your_own_turn_can_be_cancelled():
    game = duel(own=["Sword"], enemy_hand=["Dodge"])
    game.attack("Sword", "Bea")
    game.enemy.download("Dodge")
    game.cancel("Dodge")
    assert game.enemy.damage == {"Bea": 3}


def test_faq_an_install_by_an_effect_cannot_be_cancelled():
    game = duel(support("Loader", manual=[once({"install": 1})]), own=["Loader"], hand=["Box"])
    game.use("Loader", "Box")
    assert (game.programs("Ada"), game.waifur("Ada").charge) == (["Loader", "Box"], 1)


def test_faq_only_global_effects_work_during_a_download():
    loud = support(
        "Loud",
        auto=[when("download", cdmg(1)), when("install", cdmg(1))],
        **globally(when("download", cdmg(2)), when("cancelled", cdmg(4))),
    )
    game = duel(loud, hand=["Loud"])
    game.download("Loud")
    game.enemy.cancel("Loud")
    assert game.enemy.damage == {"Bea": 6, "Cyd": 6}


def test_ruling_30_a_cancel_can_be_answered_but_not_cancelled_or_doubled():
    enemy = [waifur("Bea", charge=1), waifur("Cyd", charge=1)]
    game = scenario(own=[waifur("Ada", charge=3)], enemy=enemy, hand=["Box", "Jab"])
    game.download("Box")
    game.enemy.pick("CANCEL Box (Bea pays 1 of 1)")
    assert (game.queue, game.choices) == (
        ["Bea CANCELs Box", "Ada downloads Box"],
        ["Download Jab (cost 1)", "Pass"],
    )
    game.download("Jab")
    assert game.enemy.choices == ["CANCEL Jab (Cyd pays 1 of 1)", "Pass"]


def test_ruling_31_a_three_deep_queue_resolves_newest_first():
    game = duel(own=["Sword"], hand=["Jab"], enemy_hand=["Dodge"], enemy_charge=2)
    game.attack("Sword", "Bea")
    game.enemy.download("Dodge")
    game.download("Jab")
    assert game.queue == ["Ada downloads Jab", "Bea downloads Dodge", "Sword attacks Bea"]
    game.enemy.pick("Pass")
    assert game.log[-3:] == [
        "Bob's Bea and Cyd take 1 CDMG.",
        "Ann's Sword will miss.",
        "Sword misses.",
    ]


def test_ruling_31_the_other_player_responds_first_and_may_again_between_items():
    game = duel(own=["Sword"], hand=["Jab"], enemy_hand=["Jab"], enemy_charge=1)
    game.set_habits(pick_details=True)
    game.attack("Sword", "Bea")
    assert (game.asked, game.enemy.asked) == (None, "response")
    game.enemy.pick("Pass")
    game.download("Jab")
    game.enemy.pick("Pass")
    game.use("Jab")
    game.enemy.pick("Pass")
    assert (game.queue, game.enemy.can("Download Jab")) == (["Sword attacks Bea"], True)


def test_ruling_31_a_cost_is_paid_on_declaring():
    rail = weapon("Rail", manual=[{"cost": {"discharge": 1}, "do": [MELEE]}])
    game = duel(rail, own=["Rail"], enemy_hand=["Dodge"])
    game.attack("Rail", "Cyd")
    assert (game.waifur("Ada").charge, game.queue, game.enemy.damage) == (0, ["Rail attacks Cyd"], {})


def test_cancelling_an_older_download_does_not_cut_a_skill_short():
    game = duel(reversal("Stab", MELEE, crit=3), hand=["Box"], enemy_hand=["Stab"], enemy_charge=2)
    game.enemy.set_habits(pick_details=True)
    game.download("Box")
    game.enemy.act("Download Stab", "Pass", "Stab → Ada", "CANCEL Box")
    assert (game.damage, game.programs("Ada")) == ({"Ada": 3}, [])


def test_ruling_32_only_reversals_cancels_and_quick_effects_respond():
    cards = support("Fast", manual=[once(cdmg(1), quick=True)]), support("Slow", manual=[once(cdmg(1))])
    game = duel(*cards, enemy=["Fast", "Slow", "Sword"], hand=["Box"], enemy_hand=["Jab", "Zap", "Bow"])
    game.download("Box")
    assert game.enemy.choices == [
        "CANCEL Box (Bea pays 1 of 1)",
        "Download Jab (Bea, cost 1)",
        "Use Fast",
        "Pass",
    ]


def test_ruling_32_the_waiting_player_has_a_window_before_the_turn_ends():
    game = duel(enemy_hand=["Jab"], charge=0)
    game.end_turn()
    assert game.enemy.prompt == "Ann is ending their turn. Respond?"
    game.enemy.download("Jab")
    assert (game.damage, game.board.player) == ({"Ada": 1, "Cyd": 1}, 1)


def test_ruling_32_a_reversal_may_use_its_manual_effect_as_it_installs_off_turn():
    game = duel(weapon("Trap", tags=["reversal"]), enemy_hand=["Trap"], charge=0)
    game.end_turn()
    game.enemy.download("Trap")
    assert game.enemy.choices == ["Trap → Ada: 3 CDMG", "Trap → Cyd: 3 CDMG", "No thanks"]
    game.enemy.attack("Trap", "Cyd")
    assert (game.damage, game.enemy.programs("Bea")) == ({"Cyd": 3}, ["Trap"])


def test_a_quick_attack_cannot_be_declared_twice():
    game = duel(weapon("Snap", manual=[{"quick": True, "do": [MELEE]}]), enemy=["Snap"], hand=["Jab"])
    game.end_turn()
    game.enemy.attack("Snap", "Ada")
    game.download("Jab")
    assert game.enemy.choices == ["CANCEL Jab (Bea pays 1 of 1)", "Pass"]


def watcher(name, amount=1):
    return support(name, auto=[when("download", cdmg(amount), by=by) for by in ("ally", "enemy")])


def triggers(game):
    return [line.removesuffix(" triggers.") for line in game.log if line.endswith(" triggers.")]


def test_ruling_33_the_turn_players_triggers_are_queued_first_and_so_resolve_last():
    game = duel(
        watcher("Eye"), watcher("Ear"), own=["Eye", "Ear"], enemy=["Ear", "Eye"], hand=["Box"], enemy_charge=0
    )
    game.download("Box")
    assert triggers(game) == ["Bob's Ear", "Bob's Eye", "Ann's Eye", "Ann's Ear"]


def test_ruling_33_the_trigger_that_a_player_picks_to_go_first_resolves_first():
    game = duel(watcher("Eye"), watcher("Ear"), own=["Eye", "Ear"], hand=["Box"], enemy_charge=0)
    game.set_habits(pick_details=True)
    game.download("Box", "Ear")
    assert triggers(game) == ["Ann's Ear", "Ann's Eye"]


def test_ruling_33_a_trigger_waits_for_the_item_that_raised_it():
    barb = weapon("Barb", MELEE | {"hits": 2}, auto=[when("hit", {"draw": 1})])
    game = duel(barb, own=["Barb"])
    game.attack("Barb", "Bea")
    assert game.log[1:4] == ["Bea takes 3 CDMG.", "Bea takes 3 CDMG.", "Ann's Barb triggers."]


@pytest.mark.parametrize("answer", ["Jam", "Wipe"])
def test_ruling_34_an_attack_fails_if_its_program_is_disabled_or_gone(answer):
    game = duel(own=["Sword"], enemy_hand=[answer], charge=0)
    game.attack("Sword", "Bea")
    game.enemy.download(answer)
    assert (game.enemy.damage, game.log[-1]) == ({}, "Sword's attack fails.")


def test_ruling_34_an_attack_fails_if_its_target_is_gone_even_if_she_is_back():
    game = duel(reversal("Blink", cdmg(10, "host"), "summon"), own=["Sword"], enemy_hand=["Blink"], charge=0)
    game.attack("Sword", "Bea")
    game.enemy.download("Blink", "Summon Bea")
    assert (game.enemy.damage, game.program("Sword").enabled) == ({}, False)
    assert game.log[-1] == "Sword's attack fails, as its target is gone."


def test_ruling_34_a_download_fails_if_its_waifur_is_deleted():
    game = duel(hand=["Drone"], enemy_hand=["Smite"])
    game.download("Drone")
    game.enemy.download("Smite", "Enemy Ada")
    assert (game.programs("Cyd"), game.cooldown()) == ([], ["Drone", "Spare LV1"])


def test_a_deleted_waifurs_cancelled_download_is_no_other_waifurs_program():
    game = scenario(
        support("Urn", auto=[when("delete", {"draw": 1}, by="own")]),
        own=[waifur("Cyd", programs=["Urn"]), waifur("Ada", charge=1)],
        enemy=[waifur("Bea", charge=2)],
        hand=["Box"],
        enemy_hand=["Smite"],
    )
    game.download("Box")
    game.enemy.download("Smite", "Enemy Ada")
    game.enemy.cancel("Box")
    assert (game.log[-1], triggers(game)) == ("Box is cancelled.", [])


def test_ruling_35_a_manual_effect_repeats_while_its_cost_can_be_paid():
    game = duel(support("Pump", manual=[{"cost": {"discharge": 1}, "do": [cdmg(1)]}]), own=["Pump"], charge=2)
    game.act("Use Pump", "Use Pump")
    assert (game.enemy.damage, game.choices) == ({"Bea": 2, "Cyd": 2}, ["End turn"])


def test_ruling_35_a_turn_ends_after_200_actions():
    game = duel(
        support(
            "Loop",
            manual=[
                {
                    "cost": {"disable": "this"},
                    "do": [{"modify": {"crit": 1}, "on": "this"}, {"enable": "this"}],
                }
            ],
        ),
        own=["Loop"],
    )
    for _ in range(200):
        game.use("Loop")
    assert (game.board.player, "A turn ends after 200 actions." in game.log) == (1, True)


def test_ruling_35_triggers_that_feed_each_other_end_the_turn():
    again = [{"install": 1}]
    ping = support(
        "Ping", cost=0, auto=[when("install", {"delete": "this", "zone": 1}, "escalation", *again)]
    )
    game = unopposed(ping, hand=["Ping"])
    game.download("Ping")
    for _ in range(400):
        if game.can("Ping"):
            game.pick("Ping")
    assert game.board.player == 1


def test_ruling_51_a_virus_hears_nothing_until_it_has_a_host():
    game = duel(virus("Bug", **globally(when("download", cdmg(1, "host")))), hand=["Bug"])
    game.download("Bug")
    assert (game.queue, game.damage) == (["Ada downloads Bug"], {})


def test_ruling_52_a_cancelled_program_is_deleted_and_a_failed_one_is_not():
    for answer, heard in ((["CANCEL Urn"], ["Ann's Urn"]), (["Download Smite", "Enemy Ada"], [])):
        game = duel(
            support("Urn", **globally(when("delete", {"draw": 1}))), hand=["Urn"], enemy_hand=["Smite"]
        )
        game.download("Urn")
        game.enemy.act(*answer)
        assert ("Urn" in game.cooldown(), triggers(game)) == (True, heard)


def test_ruling_55_an_effect_on_the_queue_outlives_its_card():
    game = duel(support("Pump", manual=[once(cdmg(1))]), own=["Pump"], enemy_hand=["Wipe"], charge=0)
    game.use("Pump")
    game.enemy.download("Wipe")
    assert (game.programs("Ada"), game.enemy.damage) == ([], {"Bea": 1, "Cyd": 1})
