"""Stats, durations, continuous effects and changes to the rules."""

import pytest

from tests.rules.waifur.language.cases import (
    AN_ENEMY,
    ada,
    bea,
    bobs_turn,
    case,
    cases,
    cyd,
    does,
    next_turn,
    now,
    offered,
    start,
    written,
)
from tests.rules.waifur.scenario import face_down, program


def aura(*effects, **fields):
    return written(f"auto = [{', '.join(f'{{ {each} }}' for each in effects)}]", **fields)


ARMED = {"own": [ada("Kit", "Sword", "Bow")]}
# Kit is Bob's, on a waifur whom Ann leaves alone.
FACING = {"own": [ada("Sword", "Bow")], "enemy": ["Bea", cyd("Kit")]}

test_stats = cases(
    case(
        "HP goes with its source",
        aura('grant = { hp = 5 }, to = "host"', pp=1),
        {"own": [ada("Sword")], "enemy": [bea("Kit", damage=11), "Cyd"]},
        "Sword → Bea",
        enemy_team=["Cyd LV1"],
    ),
    case(
        "less HP deletes",
        does('{ modify = { hp = -4 }, on = { waifur = "enemy" } }'),
        {"enemy": [bea(damage=6), "Cyd"]},
        "Use Kit",
        enemy_team=["Cyd LV1"],
        enemy_score=3,
    ),
    case(
        "PP",
        does('{ modify = { pp = 2 }, on = "this" }, { pdmg = 4, to = "this" }'),
        {},
        "Use Kit",
        now(damage={"Kit": 4}),
        next_turn,
        programs={},
    ),
    case(
        "its own COST",
        written(
            'global = [{ grant = { cost = { count = { programs = "own" }, times = -1 } }, to = "this" }]',
            cost=3,
        ),
        {"own": [ada("Box", "Plate", charge=2)], "hand": ["Kit"]},
        "Download Kit",
        charge={"Ada": 1},
    ),
    case(
        "others' COST",
        aura('grant = { download_cost = 1 }, what = "skill", to = "opponent"'),
        {"own": [ada(charge=1)], "enemy": [bea("Kit")], "hand": ["Zap", "Box"]},
        offered("Download Box", "End turn"),
    ),
    case(
        "its COST to CANCEL",
        written('global = [{ grant = { cost_to_cancel = 1 }, to = "this" }]'),
        {"own": [ada(charge=1)], "enemy": [bea(charge=3)], "hand": ["Kit"]},
        "Download Kit",
        "Bob: CANCEL Kit",
        charge={"Bea": 1},
    ),
    case(
        "MB",
        does('{ modify = { mb = -2 }, on = { waifur = "enemy" } }'),
        {"enemy": [bea("Box", "Crate")]},
        "Use Kit",
        "Bob: Crate",
        programs={"Ada": ["Kit"], "Bea": ["Box"]},
    ),
    case(
        "SHIELD by kind",
        aura('grant = { melee_shield = 2 }, to = { waifur = "ally" }'),
        FACING,
        "Sword → Bea: 1 CDMG",
        "Bow → Bea: 3 CDMG",
        damage={"Bea": 4},
    ),
    case(
        "damage of effects",
        aura('grant = { cdmg_dealt = 1 }, to = "you"'),
        {"own": [ada("Kit", "Sword", charge=1)], "hand": ["Zap"]},
        "Download Zap",
        "Sword → Bea",
        damage={"Bea": 6},
    ),
    case(
        "REPAIR",
        [does('{ repair = 1, on = "host" }'), aura("grant = { repair_taken = 2 }", name="Salve")],
        {"own": [ada("Kit", "Salve", damage=5)]},
        "Use Kit",
        damage={"Ada": 2},
    ),
    case(
        "SCORE",
        aura('grant = { score_lost = 1 }, to = { waifur = "ally" }'),
        FACING | {"enemy": [bea(damage=9), cyd("Kit")]},
        "Sword → Bea",
        enemy_score=2,
    ),
)


@pytest.mark.parametrize(
    ("span", "on_turns"),
    [
        ('until = "turn_end"', [1, 0, 0, 0]),
        ('until = "enemy_action_phase"', [1, 0, 0, 0]),
        ('until = "following_turn_start"', [1, 0, 0, 0]),
        ('until = "following_turn_end"', [1, 1, 0, 0]),
        ('until = "next_turn_start"', [1, 1, 0, 0]),
        ('until = "next_turn_end"', [1, 1, 1, 0]),
        ('during = "enemy_turn"', [0, 1, 0, 0]),
        ('during = "next_turn"', [0, 0, 1, 0]),
        ('until = "forever"', [1, 1, 1, 1]),
    ],
)
def test_a_change_lasts_as_long_as_it_says(span, on_turns):
    game = start(does(f'{{ grant = {{ shield = 1 }}, to = "host", {span} }}'))
    game.use("Kit")
    shields = []
    for player in game.enemy, game, game.enemy, game:
        shields.append(game.waifur("Ada").shield)
        player.next_turn()
    assert shields == on_turns


test_durations = cases(
    case(
        "one use",
        does('{ grant = { crit = 2 }, to = { programs = "own", name = "Sword" }, uses = 1 }'),
        ARMED,
        "Use Kit",
        next_turn,
        "Sword → Bea",
        attacks={"Sword": (3, 2), "Bow": (3, 2)},
        damage={"Bea": 5},
    ),
    case(
        "delayed",
        does(f'{{ select = {AN_ENEMY} }}, {{ later = {{ cdmg = 2, to = "it" }}, at = "next_turn_start" }}'),
        {},
        "Use Kit",
        bobs_turn,
        now(damage={}),
        next_turn,
        next_turn,
        damage={"Bea": 2},
    ),
    case(
        "a passing trigger",
        does('{ whenever = "hit", do = { draw = 1 }, until = "turn_end" }'),
        ARMED,
        "Use Kit",
        "Sword → Bea",
        next_turn,
        "Sword → Bea",
        deck=18,
    ),
    case(
        "disabled for longer",
        does('{ disable = { programs = "enemy" }, until = "next_turn_start" }'),
        {"enemy": [bea("Box")]},
        "Use Kit",
        bobs_turn,
        now(disabled=["Box"]),
        next_turn,
        disabled=[],
    ),
)

test_continuous_effects = cases(
    case(
        "while",
        aura('if = { hand_at_most = 0 }, grant = { crit = 2 }, to = { programs = "own", attacks = "melee" }'),
        ARMED,
        now(attacks={"Sword": (5, 2), "Bow": (3, 2)}),
        next_turn,
        attacks={"Sword": (3, 2), "Bow": (3, 2)},
    ),
    case(
        "auto stops while disabled",
        aura("grant = { shield = 1 }"),
        {"own": [ada(program("Kit", enabled=False))]},
        now(shield={}),
        next_turn,
        shield={"Ada": 1},
    ),
    case(
        "global works from COOLDOWN",
        written('global = [{ grant = { shield = 1 }, to = { waifur = "ally" } }]'),
        {"own": ["Ada"], "cooldown": {1: ["Kit"]}},
        now(shield={"Ada": 1}),
        next_turn,
        shield={},
    ),
    case(
        "a tag",
        aura('tag = "priority", to = "this"'),
        {"own": [ada("Sword")], "enemy": [bea("Box", "Kit")]},
        "Sword → Bea",
        damage={"Bea": 3, "Kit": 2},
    ),
    case(
        "MASTERY",
        aura('mastery = "scope"'),
        {"own": [ada("Kit", charge=1)], "hand": ["Sabre"]},
        "Download Sabre",
        charge={},
    ),
)

test_rule_changes = cases(
    case(
        "a limit on attacks",
        aura('limit = { attacks = 1 }, to = "opponent"'),
        FACING,
        "Sword → Bea",
        offered("End turn"),
    ),
    case(
        "a limit on draws",
        [does("{ draw = 3 }"), aura('limit = { cards_drawn = 1 }, to = "you"', name="Cap")],
        {},
        "Use Kit",
        hand=["Spare"],
    ),
    case(
        "attacked first",
        aura('must = "be_attacked"'),
        FACING,
        offered("Sword → Cyd", "Bow → Cyd", "End turn"),
    ),
    case(
        "no installs",
        aura('cannot = "host", what = "virus"'),
        {"own": [ada(charge=1)], "enemy": ["Bea", cyd("Kit")], "hand": ["Worm"]},
        "Download Worm",
        programs={"Bea": ["Worm"], "Cyd": ["Kit"]},
    ),
    case(
        "a card's own requirement",
        written(
            'global = [{ if = { damage_at_most = 0, of = "host" }, cannot = "be_downloaded", to = "this" }]'
        ),
        {"own": [ada(charge=1), cyd(charge=1, damage=1)], "hand": ["Kit"]},
        "Download Kit",
        programs={"Cyd": ["Kit"]},
    ),
    case(
        "LEVEL",
        aura("grant = { download_level = 1 }"),
        {"own": [ada("Kit", charge=2)], "hand": ["Vault", "Throne"]},
        offered("Download Vault", "End turn"),
    ),
    case(
        "a second CANCEL",
        aura("grant = { cancels = 1 }"),
        {"own": [ada(charge=3)], "enemy": [bea("Kit", charge=3)], "hand": ["Box"] * 3},
        *["Download Box", "Bob: CANCEL Box"] * 2,
        "Download Box",
        programs={"Ada": ["Box"], "Bea": ["Kit"]},
    ),
    case(
        "a second update",
        aura('grant = { updates = 1 }, to = "you"'),
        {"own": [ada("Kit"), face_down("Bea"), face_down("Cyd")], "phase": "update"},
        "Summon Bea",
        "Summon Cyd",
        team=["Ada LV1", "Bea LV1", "Cyd LV1"],
    ),
    case(
        "immunity",
        aura('prevent = "effects", by = "enemy"'),
        {"own": [ada("Sword", charge=1)], "enemy": [bea("Kit")], "hand": ["Zap"]},
        "Download Zap",
        "Sword → Bea",
        damage={"Bea": 3, "Kit": 2},
    ),
    case(
        "ignoring SHIELD",
        aura('ignore = "shield"'),
        ARMED | {"enemy": [bea("Plate")]},
        "Sword → Bea",
        damage={"Bea": 3, "Plate": 2},
    ),
    case(
        "less damage, once a turn",
        aura('prevent = "cdmg", amount = 2, once_per = "turn", to = { waifur = "ally" }'),
        FACING,
        "Sword → Bea",
        "Bow → Bea",
        damage={"Bea": 4},
    ),
    case(
        "replaced damage",
        aura(
            'prevent = "cdmg", kind = "ranged", to = { waifur = "another_ally" }, '
            'instead = { cdmg = "that", to = "host" }'
        ),
        FACING,
        "Sword → Bea",
        "Bow → Bea",
        damage={"Bea": 3, "Cyd": 3},
    ),
    case(
        "not disabled by attacking",
        does('{ cannot = "be_disabled_by_attacking", to = { programs = "another" }, until = "attack_end" }'),
        {"own": [ada("Kit", "Sword")]},
        "Use Kit",
        "Sword → Bea",
        "Sword → Bea",
        disabled=["Sword"],
        damage={"Bea": 6},
    ),
    case(
        "not enabled as a turn starts",
        aura('cannot = "enable_at_turn_start", to = { programs = "enemy" }'),
        FACING,
        "Sword → Bea",
        next_turn,
        disabled=["Sword"],
    ),
)
