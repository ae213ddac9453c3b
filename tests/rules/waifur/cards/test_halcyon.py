from tests.rules.waifur.cards.tables import TRIO, end_turn, struck, under_attack
from tests.rules.waifur.scenario import ability_of, scenario, waifur


@ability_of("Halcyon LV1")
def test_halcyon_pays_one_charge_for_one_pdmg():
    game = scenario(own=[waifur("Halcyon", charge=2)], enemy=[waifur("Rondo", 1, ["Pocket Edge"])])
    game.use("Halcyon")
    assert (game.enemy.program("Pocket Edge").damage, game.waifur("Halcyon").charge) == (1, 1)
    assert not game.can("Use Halcyon")


@ability_of("Halcyon LV2", "Halcyon LV3")
def test_halcyon_wears_the_whole_team_down_at_turn_end(name):
    game = scenario(own=[waifur("Halcyon", int(name[-1]))], enemy=TRIO)
    end_turn(game)
    assert game.enemy.damage == dict.fromkeys(TRIO, {"Halcyon LV2": 1, "Halcyon LV3": 2}[name])


@ability_of("Pin Pistol")
def test_pin_pistol():
    assert struck("Halcyon", "Pin Pistol") == (2, 2)


@ability_of("Sentry Drone", "Scatter Rig", "Starfall Array")
def test_the_guns_that_hit_everyone(name):
    game = scenario(own=[waifur("Halcyon", 3, [name])], enemy=TRIO)
    game.attack(name, "all")
    each = {"Sentry Drone": 1, "Scatter Rig": 2, "Starfall Array": 3}[name]
    assert game.enemy.damage == dict.fromkeys(TRIO, each)


@ability_of("Rail Lance")
def test_rail_lance_needs_one_charge_a_shot():
    assert struck("Halcyon", "Rail Lance", level=2, charge=1) == (5, 3)
    assert scenario(own=[waifur("Halcyon", 2, ["Rail Lance"])]).choices == ["End turn"]


@ability_of("Long Lens")
def test_long_lens_adds_one_crit_and_one_pwr():
    assert struck("Halcyon", "Pin Pistol", level=2, beside=["Long Lens"]) == (3, 3)


@ability_of("Split Shot")
def test_split_shot_can_leave_nobody_face_up():
    enemy = [waifur(name, damage=8) for name in TRIO]
    game = scenario(own=[waifur("Halcyon", charge=1)], enemy=enemy, hand=["Split Shot"], enemy_score=7)
    game.download("Split Shot")
    assert game.log[-1] == "Bob has no active waifur, and Ann wins."


def test_split_shot_deals_two_to_each():
    game = scenario(own=[waifur("Halcyon", charge=1)], enemy=TRIO, hand=["Split Shot"])
    game.download("Split Shot")
    assert game.enemy.damage == dict.fromkeys(TRIO, 2)


@ability_of("Intercept")
def test_intercept_disables_the_attacker_before_it_hits():
    game = under_attack(waifur("Halcyon", charge=1), hand=["Intercept"])
    game.download("Intercept")
    assert (game.damage, game.enemy.program("Pocket Edge").enabled) == ({}, False)
