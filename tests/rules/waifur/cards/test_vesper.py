import pytest

from tests.rules.waifur.cards.tables import struck, under_attack
from tests.rules.waifur.scenario import ability_of, program, scenario, waifur


@ability_of("Vesper LV1")
def test_vesper_adds_one_pwr_to_her_weapons():
    assert struck("Vesper", "Pocket Edge") == (2, 2)


@ability_of("Vesper LV2", "Vesper LV3", effect="manual0")
def test_vesper_pays_one_charge_to_strike_again_once_a_turn(name):
    game = scenario(own=[waifur("Vesper", int(name[-1]), ["Pin Pistol"], charge=3)], enemy=["Rondo"])
    game.attack("Pin Pistol", "Rondo")
    game.use("Vesper")
    game.attack("Pin Pistol", "Rondo")
    assert (game.enemy.damage, game.waifur("Vesper").charge) == ({"Rondo": 4}, 2)
    assert not game.can("Use Vesper")


@ability_of("Vesper LV3", effect="auto0")
def test_vesper_lv3_sharpens_every_ally_edge():
    game = scenario(own=[waifur("Vesper", 3), waifur("Rondo", 1, ["Pocket Edge"])], enemy=["Halcyon"])
    game.attack("Pocket Edge", "Halcyon")
    assert game.enemy.damage == {"Halcyon": 3}


@ability_of("Pocket Edge", "Twin Fangs", "Arc Sabre")
def test_the_plain_blades(name):
    expected = {"Pocket Edge": (2, 1), "Twin Fangs": (2, 0), "Arc Sabre": (4, 1)}
    assert struck("Halcyon", name, level=2) == expected[name]


def test_shield_stops_both_hits_of_twin_fangs():
    game = scenario(own=[waifur("Rondo", 1, ["Twin Fangs"])], enemy=[waifur("Halcyon", 1, ["Buckler"])])
    game.attack("Twin Fangs", "Halcyon")
    assert game.enemy.damage == {}


@ability_of("Duskfall")
def test_duskfall_charges_its_waifur_when_it_hits():
    game = scenario(own=[waifur("Halcyon", 3, ["Duskfall"])], enemy=[waifur("Rondo", 1, ["Citadel Maul"])])
    game.attack("Duskfall", "Rondo")
    assert (game.enemy.damage, game.enemy.program("Citadel Maul").damage) == ({"Rondo": 7}, 3)
    assert (game.waifur("Halcyon").charge, game.side.deck) == (1, 19)


@ability_of("Whetstone")
def test_whetstone_adds_one_crit_to_the_weapon_it_links_to():
    game = scenario(own=[waifur("Vesper", 1, ["Twin Fangs"])], enemy=["Rondo"], hand=["Whetstone"])
    game.download("Whetstone")
    game.attack("Twin Fangs", "Rondo")
    assert game.enemy.damage == {"Rondo": 4}


def test_whetstone_goes_with_its_weapon():
    linked = program("Whetstone", links=["Boomerang"])
    game = under_attack(waifur("Rondo", 1, ["Boomerang", linked]))
    assert game.programs("Rondo") == []


@ability_of("Lunge")
def test_lunge_attacks_once_and_cools():
    enemy = [waifur("Rondo", 1, ["Pocket Edge"])]
    game = scenario(own=[waifur("Vesper", charge=1)], enemy=enemy, hand=["Lunge"])
    game.download("Lunge")
    assert (game.enemy.damage, game.enemy.program("Pocket Edge").damage) == ({"Rondo": 4}, 1)
    assert "Lunge" in game.cooldown()


@ability_of("Riposte")
def test_riposte_turns_an_attack_aside_and_deals_one():
    game = under_attack(waifur("Vesper", charge=1), hand=["Riposte"])
    game.download("Riposte")
    assert (game.damage, game.enemy.damage) == ({}, {"Miasma": 1})


@pytest.mark.parametrize(("score", "dealt"), [(3, 3), (2, 4)])
@ability_of("Redline")
def test_redline_adds_more_crit_when_score_is_low(score, dealt):
    own = [waifur("Vesper", 2), waifur("Rondo", 1, ["Pocket Edge"])]
    game = scenario(own=own, enemy=["Halcyon"], hand=["Redline"], score=score)
    game.download("Redline")
    game.attack("Pocket Edge", "Halcyon")
    assert game.enemy.damage == {"Halcyon": dealt}
