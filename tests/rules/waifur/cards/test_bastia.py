import pytest

from tests.rules.waifur.cards.tables import TRIO, end_turn, struck, under_attack
from tests.rules.waifur.scenario import ability_of, scenario, waifur


@ability_of("Bastia LV1", "Bastia LV2", "Bastia LV3")
def test_bastia_repairs_at_turn_end(name):
    game = scenario(own=[waifur("Bastia", int(name[-1]), damage=5), waifur("Rondo", damage=5)])
    end_turn(game)
    left = {"Bastia LV1": (4, 5), "Bastia LV2": (4, 4), "Bastia LV3": (3, 3)}[name]
    assert (game.damage["Bastia"], game.damage["Rondo"]) == left


def test_bastia_lv3_has_one_shield():
    assert under_attack(waifur("Bastia", 3)).damage == {"Bastia": 1}


def test_buckler_shields_one_and_takes_the_pdmg():
    game = under_attack(waifur("Rondo", 1, ["Buckler", "Boomerang"]))
    assert (game.damage, game.program("Buckler").damage) == ({"Rondo": 1}, 1)


def test_buckler_can_be_sent_to_an_ally():
    game = scenario(own=[waifur("Bastia", charge=1), "Rondo"], hand=["Buckler"])
    game.download("Buckler", "Rondo")
    assert game.programs("Rondo") == ["Buckler"]


@ability_of("Siege Plate")
def test_siege_plate_gains_one_crit_a_support_up_to_four():
    dealt = [struck("Bastia", "Siege Plate", level=3, beside=["Buckler"] * count) for count in (0, 2, 5)]
    assert dealt == [(1, 1), (3, 1), (5, 1)]


@ability_of("Thorn Mesh")
def test_thorn_mesh_deals_two_pdmg_to_a_melee_attacker_only():
    guarded = waifur("Rondo", 1, ["Thorn Mesh"])
    assert under_attack(guarded, "Pocket Edge").enemy.program("Pocket Edge").damage == 2
    assert under_attack(guarded, "Crescendo").enemy.program("Crescendo").damage == 0


@ability_of("Firewall")
def test_firewall_answers_an_attack_and_lasts_until_its_players_turn():
    game = under_attack(waifur("Bastia", 2, charge=1), "Arc Sabre", hand=["Firewall"])
    game.download("Firewall")
    assert (game.damage, game.programs("Bastia")) == ({"Bastia": 2}, ["Firewall"])
    game.next_turn()
    assert game.programs("Bastia") == []


@ability_of("Field Medic")
def test_field_medic_is_spent_to_repair_five_before_the_hit():
    game = under_attack(waifur("Rondo", 1, ["Field Medic"], damage=9))
    game.use("Field Medic")
    assert (game.damage, game.programs("Rondo")) == ({"Rondo": 6}, [])


@ability_of("Veto Daemon")
def test_veto_daemon_punishes_a_cancelled_download():
    own = [waifur("Bastia", 1, ["Veto Daemon"]), waifur("Miasma", charge=2)]
    game = scenario(own=own, enemy=[waifur("Vesper", charge=1), *TRIO[1:]], enemy_hand=["Pocket Edge"])
    end_turn(game)
    game.enemy.download("Pocket Edge")
    game.cancel("Pocket Edge")
    assert game.enemy.damage == dict.fromkeys(TRIO, 2)


@ability_of("Purge")
def test_purge_deletes_a_virus_and_repairs_three():
    game = scenario(own=[waifur("Bastia", 1, ["Leech Worm"], damage=5)], hand=["Purge"])
    game.download("Purge")
    assert (game.programs("Bastia"), game.damage) == ([], {"Bastia": 2})


@ability_of("Citadel Maul", effect="manual0")
def test_citadel_maul_attacks():
    assert struck("Bastia", "Citadel Maul", level=3) == (5, 3)


@pytest.mark.parametrize(("target", "dealt"), [("Halcyon", 2), ("Vesper", 1)])
@ability_of("Citadel Maul", effect="auto0")
def test_citadel_maul_shields_the_other_waifur(target, dealt):
    enemy = [waifur("Halcyon", 3, ["Citadel Maul"]), "Vesper"]
    game = scenario(own=[waifur("Rondo", 1, ["Pocket Edge"])], enemy=enemy)
    game.attack("Pocket Edge", target)
    assert game.enemy.damage == {target: dealt}
