"""Effects that change where cards and damage go, or leave out a part of the rules."""

import pytest

from rules.core.set_format.problems import SetProblemsError
from rules.waifur.game import WAIFUR
from tests.rules.waifur import plain
from tests.rules.waifur.language.cases import (
    AN_ENEMY,
    ada,
    bea,
    cannot,
    case,
    cases,
    cyd,
    does,
    next_turn,
    now,
    run,
    set_of,
    start,
    written,
)
from tests.rules.waifur.scenario import program, waifur


def aura(effect, kind=plain.support, **fields):
    return written(f"auto = [{{ {effect} }}]", kind, **fields)


PAYS = does("{ discharge = 1 }", name="Tap")
SPRING = written('global = [{ on = "discharged", do = { repair = 2, on = "host" } }]')

test_discharging = cases(
    case(
        "a discharged card acts on the waifur who paid with it",
        [SPRING, PAYS],
        {"own": [ada(damage=3), cyd("Tap", damage=3, charge=["Box", "Kit"])]},
        "Use Tap",
        "Kit",
        damage={"Ada": 3, "Cyd": 1},
    ),
    case(
        "another card is discharged",
        [SPRING, PAYS],
        {"own": [ada("Kit", "Tap", damage=3, charge=["Box"])]},
        "Use Tap",
        damage={"Ada": 3},
    ),
    case(
        "it can come back",
        [written('global = [{ on = "discharged", do = { send = "this", to = "hand" } }]'), PAYS],
        {"own": [ada("Tap", charge=["Kit"])]},
        "Use Tap",
        hand=["Kit"],
    ),
)


def test_only_the_card_that_acts_is_shown_as_it_is_discharged():
    game = start([SPRING, does("{ discharge = 2 }", name="Tap")], own=[ada("Tap", charge=["Box", "Kit"])])
    game.use("Tap")
    seen = str(game.enemy.log) + str(game.enemy.board)
    assert "reveals Kit" in seen
    assert "Box" not in seen


@pytest.mark.parametrize(
    ("cards", "position", "presses", "zone", "expected"),
    [
        (
            [aura('discharges_to = "cooldown1", to = "host"'), PAYS],
            {"own": [ada("Kit", "Tap", charge=["Box"])]},
            ["Use Tap"],
            1,
            ["Box"],
        ),
        (
            [
                aura('deleted_to = "cooldown2", to = "this"'),
                does('{ delete = { programs = "another" } }', name="Tap"),
            ],
            {},
            ["Use Tap"],
            2,
            ["Kit"],
        ),
    ],
)
def test_a_card_goes_to_another_zone(cards, position, presses, zone, expected):
    game = start(cards, **position)
    run(game, presses)
    assert (game.cooldown(zone), game.cooldown(3)) == (expected, [])


def test_only_what_an_attack_deletes_goes_to_its_zone():
    enemy = [bea(program("Box", damage=1), "Crate", damage=7), "Cyd"]
    game = start(aura('deletes_to = "cooldown4", to = "this"', plain.weapon), enemy=enemy)
    game.attack("Kit", "Bea")
    assert (game.enemy.cooldown(4), game.enemy.cooldown(3)) == (["Box"], ["Crate"])


def test_another_card_in_cooldown_leaves_out_one_copy_of_its_own():
    recover = '{ send = { in = "cooldown3", other = true }, to = "hand" }'
    kit = written(f'global = [{{ on = "delete", do = {recover} }}]')
    tap = does('{ delete = { programs = "another" } }', name="Tap")
    game = start([kit, tap], cooldown={3: ["Kit", "Box"]})
    game.use("Tap")
    assert (sorted(game.hand), game.cooldown(3)) == (["Box", "Kit"], ["Kit"])


GUARDED = aura('prevent = "deletion", kind = "effect", to = { programs = "own" }')
SHIFT = does('{ move_damage = 3, from = "host", to = { waifur = "another_ally", pick = 1 } }')
WAIVER = aura('ignore = "extra_cost", what = "weapon", to = "host"')

test_rules = cases(
    case(
        "no effect deletes it, though one returns it",
        [
            GUARDED,
            does(
                '{ delete = { programs = "enemy" } }, '
                '{ send = { programs = "enemy", name = "Kit" }, to = "hand" }',
                name="Tap",
            ),
        ],
        {"own": [ada("Tap")], "enemy": [bea("Kit", "Box")]},
        "Use Tap",
        programs={"Ada": ["Tap"], "Bea": ["Box"]},
        enemy_hand=["Kit"],
    ),
    case(
        "damage still deletes it",
        GUARDED,
        {"own": [ada("Sword")], "enemy": [bea(program("Kit", damage=1))]},
        "Sword → Bea",
        programs={"Ada": ["Sword"]},
    ),
    case(
        "her top LEVEL goes back",
        does(f"{{ downgrade = {AN_ENEMY} }}"),
        {"enemy": [waifur("Bea", 2, ["Box"], damage=4), "Cyd"]},
        "Use Kit",
        enemy_team=["Bea LV1", "Cyd LV1"],
        enemy_hand=["Bea LV2"],
        damage={"Bea": 4},
    ),
    case(
        "she may not survive it",
        does(f"{{ downgrade = {AN_ENEMY} }}"),
        {"enemy": [waifur("Bea", 2, damage=12), "Cyd"]},
        "Use Kit",
        enemy_team=["Cyd LV1"],
        enemy_score=3,
    ),
    case(
        "only damage that is there moves",
        SHIFT,
        {"own": [ada("Kit", damage=2), "Cyd"]},
        "Use Kit",
        damage={"Cyd": 2},
    ),
    case(
        "moved damage is not dealt",
        [SHIFT, aura('prevent = "cdmg", to = "host"', name="Wall")],
        {"own": [ada("Kit", damage=5), cyd("Wall")]},
        "Use Kit",
        damage={"Ada": 2, "Cyd": 3},
    ),
    case(
        "no EXTRA-COST",
        WAIVER,
        {"own": [cyd("Kit", charge=1)], "hand": ["Sabre"]},
        "Download Sabre",
        programs={"Cyd": ["Kit", "Sabre"]},
    ),
    case(
        "EXTRA-COST for another waifur",
        WAIVER,
        {"own": [cyd("Kit"), ada(charge=1)], "hand": ["Sabre"]},
        cannot("Download Sabre"),
    ),
    case(
        "a skipped DRAW-PHASE sets nothing off",
        [
            does('{ skip = "draw", to = "you", during = "next_turn" }'),
            aura('on = "draw_phase", do = { cdmg = 1, to = "host" }', name="Bell"),
        ],
        {"own": [ada("Kit", "Bell", charge=1)], "cooldown": {1: ["Box"]}},
        "Use Kit",
        next_turn,
        now(hand=["Box"], damage={}),
        next_turn,
        damage={"Ada": 1},
    ),
    case(
        "a skipped COOLDOWN-PHASE",
        aura('skip = "cooldown", to = "you"'),
        {"cooldown": {1: ["Box"]}, "deck": ["Plate"]},
        next_turn,
        hand=["Plate"],
    ),
    case(
        "a waifur has attacked if her program has",
        does('{ repair = 1, on = { waifur = "ally", did_this_turn = "attack" } }'),
        {"own": [ada("Kit", "Sword", damage=2), cyd(damage=2)]},
        "Sword → Bea",
        "Use Kit",
        damage={"Ada": 1, "Cyd": 2, "Bea": 3},
    ),
    case(
        "the waifur of a deleted program",
        aura('on = "delete", by = "enemy", do = { cdmg = 1, to = { waifur = "triggering" } }'),
        {"own": [ada("Kit", "Sword")], "enemy": [bea(program("Box", damage=1)), "Cyd"]},
        "Sword → Bea",
        damage={"Bea": 4},
    ),
)


@pytest.mark.parametrize(
    "card",
    [
        does('{ cdmg = 1, to = "this" }'),
        does('{ move = "this", to = "this" }'),
        does('{ delete = { waifur = "enemy", did_this_turn = "install" } }'),
        written('auto = [{ tag = "priority", to = "this" }]', plain.character),
        written('auto = [{ prevent = "pdmg", to = "this" }]', plain.character),
    ],
)
def test_what_cannot_happen_to_such_a_card_is_refused_unless_it_is_stored(card):
    with pytest.raises(SetProblemsError, match=r"is for|happens only to"):
        WAIFUR.compile_set(set_of([card]))
    assert WAIFUR.compile_set(set_of([card]), stored=True).cards


@pytest.mark.parametrize(
    "effect",
    [
        'on = "discharged", by = "enemy", do = { draw = 1 }',
        'on = "turn_end", if = { did = "discharged" }, do = { draw = 1 }',
    ],
)
def test_no_other_card_can_tell_what_was_discharged(effect):
    with pytest.raises(SetProblemsError, match="CHARGE is face down"):
        WAIFUR.compile_set(set_of([written(f"global = [{{ {effect} }}]")]))
