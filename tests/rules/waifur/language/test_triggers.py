"""Triggers, and attacks that effects make."""

import pytest

from tests.rules.waifur import plain
from tests.rules.waifur.language.cases import (
    AN_ENEMY,
    ada,
    bea,
    case,
    cases,
    does,
    now,
    offered,
    start,
    written,
)
from tests.rules.waifur.scenario import program


def auto(effect, **fields):
    return written(f"auto = [{{ {effect} }}]", **fields)


def always(effect, **fields):
    return written(f"global = [{{ {effect} }}]", **fields)


def blade(effects):
    return written(effects, plain.weapon)


DRAW = "do = { draw = 1 }"
BUSY = {
    "own": [ada("Kit", "Sword", charge=3)],
    "enemy": [bea(program("Box", damage=1), damage=7, charge=1), "Cyd"],
    "hand": ["Plate"],
}


@pytest.mark.parametrize(
    ("event", "times"),
    [
        ('on = "download"', 1),
        ('on = "install", by = "own"', 0),
        ('on = "pay_cancel", by = "enemy"', 1),
        ('on = "cancelled", by = "own", what = "support"', 1),
        ('on = "discharge", by = "any"', 2),
        ('on = "attack", by = "own", kind = "melee"', 1),
        ('on = "attack", by = "own", kind = "ranged"', 0),
        ('on = "hit_program", by = "ally"', 1),
        ('on = "cdmg", by = "enemy", kind = "attack"', 1),
        ('on = "deletes", by = "own"', 2),
        ('on = "deletes", by = "own", kind = "waifur"', 1),
        ('on = "destroyed", by = "enemy", what = "support"', 1),
        ('on = "delete", by = "any"', 2),
        ('on = "delete", by = "any", kind = "pdmg"', 1),
        ('on = "delete", by = "any", kind = "effect"', 0),
        ('on = "waifur_deleted", by = "enemy", kind = "cdmg"', 1),
        ('on = "score", by = "enemy"', 1),
        ('on = "discharge", by = "any", unique = true', 1),
    ],
)
def test_a_trigger_is_set_off_by_just_its_events(event, times):
    game = start(auto(f"{event}, {DRAW}"), **BUSY)
    game.download("Plate")
    game.enemy.cancel("Plate")
    game.attack("Sword", "Bea")
    assert game.side.hand == times


ARMED = {"own": [ada("Kit", "Sword", "Bow", charge=1)]}
HIT_HER = {"own": [ada("Sword"), "Cyd"], "enemy": [bea("Kit")]}

test_triggers = cases(
    case(
        "a stat is gained",
        [
            does('{ modify = { shield = 2 }, on = "host" }'),
            auto('on = "gain_stat", by = "own", kind = "shield", do = { draw = "that" }', name="Eye"),
        ],
        {},
        "Use Kit",
        deck=18,
    ),
    case(
        "a cost",
        auto(f'on = "hit", by = "own", cost = {{ discharge = 1 }}, {DRAW}'),
        ARMED,
        "Sword → Bea",
        "Yes",
        "Bow → Bea",
        offered("End turn"),
        hand=["Spare"],
        charge={},
    ),
    case(
        "declining spends no use",
        auto(f'on = "hit", by = "own", optional = true, unique = true, {DRAW}'),
        ARMED,
        "Sword → Bea",
        "No thanks",
        "Bow → Bea",
        "Yes",
        hand=["Spare"],
    ),
    case(
        "the kind of event",
        auto(
            'on = "hit", by = "own", do = { if = { was = "ranged" }, then = { draw = 2 }, '
            "else = { draw = 1 } }"
        ),
        ARMED,
        "Sword → Bea",
        now(deck=19),
        "Bow → Bea",
        deck=17,
    ),
    case(
        "the downloading waifur",
        auto('on = "pay_cancel", do = { disable = { waifur = "downloading" } }'),
        {"own": ["Cyd", ada(charge=1)], "enemy": [bea("Kit", charge=1)], "hand": ["Box"]},
        "Download Box",
        "Bob: CANCEL Box",
        disabled=["Ada"],
    ),
    case(
        "the copy that was deleted",
        always('on = "delete", at_once = true, do = { send = "this", to = "hand" }', pp=1),
        HIT_HER | {"enemy_cooldown": {1: ["Kit"], 4: ["Kit"]}},
        "Sword → Bea",
        enemy_cooldown=(1, 0, 0, 1),
        enemy_hand=["Kit"],
    ),
    case(
        "what a deleted waifur had",
        always('on = "deleted_with_cache", do = { send = "those", to = "hand" }'),
        HIT_HER | {"enemy": [bea("Kit", damage=9, cache=["Bow"], charge=["Box"]), "Cyd"]},
        "Sword → Bea",
        enemy_hand=["Bow", "Spare", "Spare"],
    ),
    case(
        "skipping the QUEUE",
        auto('on = "install", at_once = true, do = { disable = "this" }'),
        {"own": [ada(charge=1)], "hand": ["Kit"], "enemy": [bea(charge=1)], "enemy_hand": ["Jab"]},
        "Download Kit",
        "Bob: Pass",
        offered("End turn"),
        disabled=["Kit"],
    ),
)

LUCKY = always(f'on = "drawn", in = "hand", do = {{ cdmg = 2, to = {AN_ENEMY} }}', name="Luck")


@pytest.mark.parametrize(("top", "choices"), [("Luck", ["Reveal Luck", "No thanks"]), ("Box", ["No thanks"])])
def test_only_a_card_that_was_just_drawn_can_be_revealed_and_the_pause_tells_nothing(top, choices):
    game = start([LUCKY, does("{ draw = 1 }")], own=[ada("Kit")], hand=["Luck"], deck=[top])
    game.set_habits(always_ask=True)
    game.use("Kit")
    assert game.choices == choices
    game.act(*choices)
    assert game.enemy.damage == ({"Bea": 2} if top == "Luck" else {})
    assert any("Luck" in line for line in game.enemy.log) == (top == "Luck")


test_attacks = cases(
    case(
        "a bonus",
        blade(
            'manual = [[{ attack = "melee", bonus = { crit = { count = "hand" } }, ignoring = "shield" }]]'
        ),
        {"hand": 2, "enemy": [bea("Plate")]},
        "Kit → Bea: 5 CDMG, 2 PDMG",
        damage={"Bea": 5, "Plate": 2},
        attacks={"Kit": (3, 2)},
    ),
    case(
        "a bonus from a trigger ends with a miss",
        auto(
            'on = "attack", by = "own", do = { grant = { crit = 2 }, to = "subject", until = "attack_end" }'
        ),
        ARMED | {"enemy": [bea(charge=1)], "enemy_hand": ["Dodge"]},
        "Sword → Bea",
        "Bob: Download Dodge",
        "Pass",
        "Bow → Bea",
        damage={"Bea": 5},
        attacks={"Sword": (3, 2), "Bow": (3, 2)},
    ),
    case(
        "nested, and over before the next step",
        blade(
            'manual = [{ unique = true, do = [{ if = { hand_at_most = 0 }, then = { attack = "melee" } }, '
            '{ draw = { count = "damage", of = { waifur = "enemy" } } }] }]'
        ),
        {"enemy": ["Bea", "Cyd"]},
        "Use Kit",
        "Enemy Cyd",
        damage={"Cyd": 3},
        disabled=["Kit"],
        deck=17,
    ),
    case(
        "twice",
        blade(
            'manual = [[{ attack = "melee" }, { enable = "this" }, { attack = "ranged", '
            "bonus = { crit = -2 } }]]"
        ),
        {},
        "Kit → Bea",
        damage={"Bea": 4},
        disabled=["Kit"],
    ),
    case(
        "by another program",
        does('{ attack = "printed", with = { programs = "own", pick = 1 }, bonus = { crit = 1 } }'),
        {"own": [ada("Kit", "Sword", "Bow", program("Flail", enabled=False))]},
        "Use Kit",
        offered("Sword", "Bow"),
        "Bow",
        damage={"Bea": 4},
        disabled=["Bow", "Flail"],
    ),
    case(
        "from a trigger, and answered",
        blade('auto = [{ on = "turn_end", do = { attack = "melee" } }]'),
        {"enemy": [bea(charge=1)], "enemy_hand": ["Dodge"]},
        "End turn",
        "Bob: Download Dodge",
        damage={},
    ),
    case(
        "in answer",
        blade('auto = [{ on = "attacked", do = { attack = "melee", on = { waifur = "attacking" } } }]'),
        HIT_HER | {"own": [ada(program("Sword", damage=1)), "Cyd"]},
        "Sword → Bea",
        damage={"Ada": 3},
    ),
    case(
        "missing one target",
        auto('on = "attacked", do = { evade = true, on = "host" }'),
        {"own": [ada("Sweep")], "enemy": [bea("Kit"), "Cyd"]},
        "Sweep → all",
        damage={"Cyd": 3},
    ),
)
