import pytest

from tests.rules.waifur.plain import (
    ENEMY_PROGRAMS,
    MELEE,
    cdmg,
    character,
    reversal,
    scenario,
    skill,
    support,
    unopposed,
    weapon,
    when,
)
from tests.rules.waifur.scenario import program, waifur


def armed(name="Sword", *cards, **position):
    return scenario(*cards, own=[waifur("Ada", programs=[name])], **position)


def test_ruling_21_any_face_up_enemy_can_be_attacked_for_free():
    game = armed(enemy=[waifur("Ada", programs=["Plate"]), "Bea", waifur("Cyd", damage=7)])
    assert game.choices == [
        "Sword → Ada: 2 CDMG, 2 PDMG",
        "Sword → Bea: 3 CDMG",
        "Sword → Cyd: 3 CDMG, deletes!",
        "End turn",
    ]
    game.attack("Sword", "Bea")
    assert (game.enemy.damage, game.side.cooldown) == ({"Bea": 3, "Cyd": 7}, (0, 0, 0, 0))


def test_ruling_22_shield_stacks_and_is_not_used_up():
    game = armed("Flail", character("Dot", shield=1), enemy=[waifur("Dot", programs=["Plate", "Decoy"])])
    game.attack("Flail", "Dot")
    assert (game.enemy.damage, game.enemy.waifur("Dot").shield) == ({"Dot": 2}, 2)


def test_ruling_22_shield_stops_neither_pdmg_nor_other_damage():
    wall = waifur("Bea", programs=["Wall"])
    game = scenario(
        support("Wall", shield=5), own=[waifur("Ada", 1, ["Sword"], charge=1)], enemy=[wall], hand=["Zap"]
    )
    game.attack("Sword", "Bea")
    assert (game.enemy.damage, game.enemy.program("Wall").damage) == ({}, 2)
    game.download("Zap")
    assert game.enemy.damage == {"Bea": 2}


@pytest.mark.parametrize("to", ["host", "this"])
@pytest.mark.parametrize(("enabled", "shield"), [(True, 3), (False, 1)])
def test_ruling_22_a_disabled_card_keeps_its_printed_shield_but_grants_none(to, enabled, shield):
    ward = support("Ward", shield=1, auto=[{"grant": {"shield": 2}, "to": to}])
    game = scenario(ward, own=[waifur("Ada", programs=[program("Ward", enabled=enabled)])])
    assert game.waifur("Ada").shield == shield


def test_ruling_23_the_attacker_picks_one_program_and_nothing_spills_over():
    game = armed(enemy=[waifur("Bea", programs=["Bow", program("Box", damage=2)])])
    game.attack("Sword", "Bea")
    assert game.choices == ["Bow (leaves 1 PP)", "Box (deletes it)"]
    game.pick("Box")
    assert (game.enemy.programs("Bea"), game.enemy.program("Bow").damage) == (["Bow"], 0)
    assert game.enemy.damage == {"Bea": 3}


@pytest.mark.parametrize(
    ("installed", "hit"),
    [
        (["Box", "Cloak", "Decoy"], "Decoy"),
        (["Box", "Cloak", program("Decoy", enabled=False)], "Decoy"),
        ([program("Cloak", enabled=False), "Box"], "Box"),
        (["Cloak"], "Cloak"),
        (["Box", "Both"], "Both"),
    ],
)
def test_ruling_24_priority_is_hit_first_and_hidden_last(installed, hit):
    game = armed("Sword", support("Both", tags=["hidden", "priority"]), enemy=[waifur("Bea", 1, installed)])
    game.attack("Sword", "Bea")
    assert [each.card.name for each in game.enemy.waifur("Bea").programs if each.damage] == [hit]


def test_ruling_24_a_granted_priority_removes_hidden():
    flare = support("Flare", auto=[{"tag": "priority", "to": {"programs": "another"}}])
    assert scenario(flare, own=[waifur("Ada", 1, ["Cloak", "Flare"])]).program("Cloak").tags == ("priority",)


def test_ruling_25_a_weapon_is_disabled_after_all_its_hits():
    game = armed("Flail")
    game.attack("Flail", "Bea")
    assert (game.enemy.damage, game.program("Flail").enabled, game.choices) == (
        {"Bea": 6},
        False,
        ["End turn"],
    )


def test_ruling_25_a_miss_deals_nothing_and_still_disables_the_weapon():
    barb = weapon("Barb", auto=[when("hit", {"draw": 1})])
    game = armed("Barb", barb, enemy=[waifur("Bea", programs=["Box"], charge=1)], enemy_hand=["Dodge"])
    game.attack("Barb", "Bea")
    game.enemy.download("Dodge")
    assert (game.enemy.damage, game.enemy.program("Box").damage, game.hand) == ({}, 0, [])
    assert (game.log[-1], game.program("Barb").enabled) == ("Barb misses.", False)


def test_ruling_26_a_shield_that_the_first_hit_deletes_still_softens_that_hit():
    game = armed("Flail", enemy=[waifur("Bea", programs=[program("Plate", damage=1)])])
    game.attack("Flail", "Bea")
    assert game.enemy.damage == {"Bea": 2 + 3}


def test_ruling_26_one_attack_can_empty_the_score_and_then_win():
    game = armed("Sweep", enemy=[waifur("Ada", damage=9), waifur("Bea", damage=9), "Cyd"], enemy_score=2)
    game.attack("Sweep", "all")
    assert game.result == (0, game.result.reason)
    assert game.log[-1] == "Bob loses a waifur with no SCORE left, and Ann wins."


def test_a_hit_on_a_waifur_who_has_fallen_is_lost():
    game = armed("Flail", enemy=[waifur("Bea", damage=9), "Cyd"])
    game.attack("Flail", "Bea")
    assert (game.enemy.side.score, game.enemy.damage) == (3, {})


def test_faq_several_hits_land_one_at_a_time_in_the_attackers_order():
    aegis = support("Aegis", pp=2, auto=[{"grant": {"shield": 2}, "to": {"waifur": "another_ally"}}])
    for first, taken in (("Bea", 3), ("Cyd", 1)):
        game = armed("Sweep", aegis, enemy=[waifur("Bea", programs=["Aegis"]), "Cyd"])
        game.set_habits(pick_details=True)
        game.attack("Sweep", "all", f"Enemy {first}")
        assert game.enemy.damage == {"Bea": 3, "Cyd": taken}


def test_an_attack_on_two_of_three_asks_which():
    game = armed("Fork", weapon("Fork", MELEE | {"targets": 2}), enemy=["Ada", "Bea", "Cyd"])
    game.attack("Fork", "several", ("Enemy Ada", "Enemy Cyd"))
    assert game.enemy.damage == {"Ada": 3, "Cyd": 3}


def test_an_attack_on_several_waifur_is_one_attack_to_a_trigger():
    fan = weapon("Fan", MELEE | {"targets": 3}, auto=[when("attack", {"draw": 1}, cdmg(1, "it"))])
    game = armed("Fan", fan, enemy=["Bea", "Cyd"])
    game.attack("Fan", "all")
    assert (len(game.hand), game.enemy.damage) == (1, {"Bea": 4, "Cyd": 4})


@pytest.mark.parametrize(("name", "parried"), [("Sword", True), ("Bow", False)])
def test_ruling_27_melee_and_ranged_matter_only_to_conditions(name, parried):
    parry = reversal("Parry", manual=[{"if": {"incoming": "melee"}, "do": ["evade"]}])
    game = armed(name, parry, enemy=[waifur("Bea", charge=1)], enemy_hand=["Parry"])
    game.attack(name, "Bea")
    assert (game.enemy.can("Download Parry"), game.enemy.damage) == (parried, {} if parried else {"Bea": 3})


def test_ruling_27_repair_stops_at_no_damage():
    mend = skill("Mend", {"repair": 5, "on": "host"}, {"repair": 1, "on": {"programs": "own"}}, cost=0)
    game = unopposed(mend, own=[waifur("Ada", programs=[program("Box", damage=2)], damage=2)], hand=["Mend"])
    game.download("Mend")
    assert (game.waifur("Ada").damage, game.program("Box").damage) == (0, 1)


def test_damage_that_is_no_attack_ignores_priority_and_hidden():
    dart = skill("Dart", {"pdmg": 3, "to": ENEMY_PROGRAMS | {"pick": 1}}, cost=0)
    game = unopposed(dart, enemy=[waifur("Bea", programs=["Decoy", "Cloak"])], hand=["Dart"])
    game.download("Dart", "Enemy Cloak")
    assert game.enemy.programs("Bea") == ["Decoy"]


def test_an_enabled_weapon_attacks_again():
    game = armed("Sword", skill("Again", {"enable": {"programs": "own"}}, cost=0), hand=["Again"])
    game.enemy.set_habits(standing_pass=True)
    game.act("Sword → Bea", "Download Again", "Sword → Bea")
    assert game.enemy.damage == {"Bea": 6}
