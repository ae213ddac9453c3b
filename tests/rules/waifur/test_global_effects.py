"""A global effect works wherever its card is face up, unless it says otherwise (rulings 36, 51 and 56)."""

import pytest

from tests.rules.waifur.plain import cdmg, character, globally, scenario, support, unopposed, virus, when
from tests.rules.waifur.scenario import face_down, waifur

ON_THE_FIELD = {"in": "field"}
TEXT = {"by_hand": "Do as it says"}
SHARPER = {"grant": {"crit": 1}, "to": {"programs": "ally"}}
ARMED = [waifur("Ada", programs=["Sword"], charge=2)]


@pytest.mark.parametrize(
    ("position", "times"),
    [
        ({"own": [waifur("Ada", programs=["Ghost"])]}, 1),
        ({"cooldown": {1: ["Ghost"], 4: ["Ghost"]}}, 2),
        ({"cooldown": {3: [face_down("Ghost")]}}, 0),
        ({"hand": ["Ghost"]}, 0),
    ],
)
def test_a_trigger_works_once_for_each_face_up_copy(position, times):
    game = scenario(support("Ghost", **globally(when("turn_end", cdmg(1)))), **position)
    game.end_turn()
    assert game.enemy.damage.get("Bea", 0) == times


def test_an_upgrade_card_works_from_cooldown():
    game = scenario(character("Dot", 2, **globally(when("turn_end", cdmg(1)))), cooldown={3: ["Dot LV2"]})
    game.end_turn()
    assert game.enemy.damage == {"Bea": 1}


@pytest.mark.parametrize(
    "effects",
    [
        globally(when("attack", cdmg(1), by="ally", **ON_THE_FIELD), SHARPER | ON_THE_FIELD),
        {"auto": [when("attack", cdmg(1), by="ally"), SHARPER]},
    ],
)
def test_an_auto_effect_and_one_that_keeps_to_the_field_do_nothing_in_cooldown(effects):
    game = scenario(support("Ghost", **effects), own=ARMED, cooldown={3: ["Ghost"]})
    game.attack("Sword", "Bea")
    assert game.enemy.damage == {"Bea": 3}


def test_a_card_in_cooldown_has_no_waifur():
    rot = virus(
        "Rot",
        **globally(
            when("turn_end", cdmg(1, "host")),
            when("turn_end", cdmg(2, "host"), {"cache": 1, "from": "deck"}, {"draw": 1}),
            {"grant": {"mb": -2}, "to": "host"},
        ),
    )
    game = scenario(rot, own=["Ada", "Cyd"], cooldown={3: ["Rot"]})
    game.end_turn()
    assert (game.damage, game.waifur("Cyd").mb, game.side.deck, len(game.hand)) == ({}, 4, 19, 1)
    assert game.log.count("Ann's Rot triggers.") == 1


def test_a_card_hears_its_own_deletion_once():
    ghost = support(
        "Ghost", **globally(when("delete", cdmg(1), by="enemy"), when("delete", cdmg(2), by="ally"))
    )
    game = scenario(ghost, own=ARMED, enemy=[waifur("Bea", programs=[{"name": "Ghost", "damage": 2}])])
    game.attack("Sword", "Bea")
    assert game.damage == {"Ada": 2}


def test_a_standing_effect_works_from_cooldown():
    game = scenario(support("Ghost", **globally(SHARPER)), own=ARMED, cooldown={3: ["Ghost"]})
    game.attack("Sword", "Bea")
    assert game.enemy.damage == {"Bea": 4}


def test_programs_must_fit_again_once_the_card_that_gave_room_is_back_in_the_hand():
    annex = support("Annex", **globally({"grant": {"mb": 2}, "to": {"waifur": "ally"}}))
    own = [waifur("Ada", programs=["Crate", "Box", "Plate"])]
    game = scenario(annex, own=own, cooldown={1: ["Annex"]}, phase="start")
    assert game.prompt == "Ada is short of MB. Delete a program."


def test_a_standing_effect_works_during_its_download():
    wall = support("Wall", **globally({"grant": {"shield": 2}, "to": {"waifur": "ally"}}))
    game = scenario(wall, own=ARMED, hand=["Wall"], enemy=[waifur("Bea", charge=1)])
    game.download("Wall")
    assert (game.enemy.can("CANCEL Wall"), game.waifur("Ada").shield) == (True, 2)


def test_a_virus_hears_its_side_during_its_download():
    bug = virus("Bug", **globally(when("download", cdmg(1), by="ally")))
    game = unopposed(bug, own=ARMED, hand=["Bug"])
    game.download("Bug")
    assert game.enemy.damage == {"Bea": 1}


def test_global_text_can_be_applied_from_cooldown():
    cards = support("Aura", **globally([TEXT])), support("Halo", **globally({"do": TEXT} | ON_THE_FIELD))
    game = scenario(*cards, cooldown={3: ["Aura", "Aura", "Halo"]})
    assert game.choices == ["Apply Aura, not in play", "End turn"]
    game.pick("Apply Aura, not in play")
    assert game.can("Draw")
