"""Selectors, amounts, conditions and moving cards."""

import pytest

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
    offered,
    start,
    written,
)
from tests.rules.waifur.scenario import face_down, program, waifur

CROWD = {
    "enemy": [
        bea("Sword", program("Box", damage=1), "Crate"),
        waifur("Cyd", 2, ["Vault", program("Decoy", enabled=False)], charge=2),
    ],
    "own": [ada("Kit")],
}


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ('type = "weapon"', "Sword"),
        ('not = { type = "support" }', "Sword"),
        ('tag = "priority"', "Decoy"),
        ('name = ["Box", "Vault"]', "Box Vault"),
        ("level_at_least = 2", "Vault"),
        ("cost = 1, mb_below = 3, damaged = false", "Decoy Sword"),
        ("any_of = [{ disabled = true }, { crit_above = 0 }]", "Decoy Sword"),
        ('highest = "mb"', "Crate"),
        ('lowest = "health"', "Box"),
        ('position = "centre"', "Decoy Vault"),
        ('on = { waifur = "enemy", leader = false }', "Box Crate Sword"),
        ('on = { waifur = "enemy", hosts = { programs = "enemy", attacks = "melee" } }', "Box Crate Sword"),
        ('mb_above = { count = "charge", of = { waifur = "enemy" } }', "Crate"),
    ],
)
def test_a_selector_takes_just_what_its_filters_admit(filters, names):
    game = start(does(f'{{ delete = {{ programs = "enemy", {filters} }} }}'), **CROWD)
    game.use("Kit")
    assert sorted(game.enemy.cooldown()) == names.split()


test_picks = cases(
    case(
        "up to",
        does('{ pdmg = 1, to = { programs = "enemy", type = "support", mb = 1, up_to = 2 } }'),
        {"enemy": [bea("Box", "Plate", "Decoy", "Sword")]},
        "Use Kit",
        ("Enemy Box", "Enemy Decoy"),
        damage={"Box": 1, "Decoy": 1},
    ),
    case(
        "another",
        does('{ pdmg = 1, to = { programs = "another" } }'),
        {"own": [ada("Kit", "Box"), cyd("Plate")]},
        "Use Kit",
        damage={"Box": 1},
    ),
    case(
        "the last pick",
        does(f'{{ cdmg = 1, to = {AN_ENEMY} }}, {{ disable = {{ programs = "any", on = "it" }} }}'),
        {"enemy": [bea("Box"), cyd("Plate")]},
        "Use Kit",
        offered("Enemy Bea", "Enemy Cyd"),
        "Enemy Cyd",
        damage={"Cyd": 1},
        disabled=["Plate"],
    ),
    case(
        "who owns it",
        does('{ delete = { programs = "any", on = "host", yours = false } }'),
        {"own": [ada("Kit", "Worm")]},
        "Use Kit",
        programs={"Ada": ["Kit"]},
    ),
)

COUNTED = {
    "own": [ada("Kit", "Sword", charge=5, damage=4), "Cyd"],
    "enemy": [waifur("Bea", 2)],
    "hand": 3,
    "enemy_hand": 1,
    "score": 2,
    "cooldown": {2: ["Box", "Zap", "Bow"]},
}


@pytest.mark.parametrize(
    ("amount", "value"),
    [
        ('count = "hand"', 3),
        ('count = "hand", of = "each_player"', 4),
        ('count = "charge", every = 2', 2),
        ('count = "charge", times = 2, most = 7', 7),
        ('count = "charge", beyond = { count = "hand" }', 2),
        ('count = "score", short_of = 5, plus = 1', 4),
        ('count = "damage", of = "host"', 4),
        ('count = "crit", of = { programs = "own" }', 3),
        ('count = { in = "cooldown", type = ["skill", "weapon"] }', 2),
        ('count = { card = "ally" }, different = "type"', 3),
    ],
)
def test_an_amount_is_worked_out(amount, value):
    game = start(does(f"{{ cdmg = {{ {amount} }}, to = {AN_ENEMY} }}"), **COUNTED)
    game.use("Kit")
    assert game.enemy.damage == {"Bea": value}


test_amounts = cases(
    case(
        "chosen, then reused",
        does('{ discharge = { up_to = 3 } }, { draw = "that" }'),
        {"own": [ada("Kit", charge=2)]},
        "Use Kit",
        offered("2", "1", "None"),
        "1",
        charge={"Ada": 1},
        hand=["Spare"],
    ),
    case(
        "what was really done",
        does(f'{{ repair = 5, on = "host" }}, {{ cdmg = "that", to = {AN_ENEMY} }}'),
        {"own": [ada("Kit", damage=2)]},
        "Use Kit",
        damage={"Bea": 2},
    ),
)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ('count = "score", below = { count = "score", of = "opponent" }', True),
        ('count = "hand", exactly = 2', False),
        ('exists = { programs = "enemy" }', False),
        ('not = { exists = { programs = "enemy" } }', True),
        ("any_of = [{ hand_at_most = 2 }, { charge_at_least = 5 }]", True),
        ("all_of = [{ hand_at_most = 2 }, { charge_at_least = 5 }]", False),
        ('turn = "enemy"', False),
        ('phase = "action"', True),
    ],
)
def test_a_condition_decides_whether_an_effect_is_offered(condition, holds):
    game = start(
        written(f"manual = [{{ unique = true, if = {{ {condition} }}, do = {{ draw = 1 }} }}]"), **COUNTED
    )
    assert game.can("Use Kit") == holds


def after(condition):
    return written(
        f"manual = [{{ unique = true, if = {{ {condition} }}, do = {{ cdmg = 1, to = 'host' }} }}]"
    )


ARMED = {"own": [ada("Kit", "Sword", "Bow")]}

test_history = cases(
    case(
        "this turn",
        after('did = "hit", kind = "ranged"'),
        ARMED,
        "Sword → Bea",
        cannot("Use Kit"),
        "Bow → Bea",
        "Use Kit",
        next_turn,
        cannot("Use Kit"),
        damage={"Ada": 1, "Bea": 6},
    ),
    case(
        "last turn",
        after('did = "attack", when = "last_turn"'),
        ARMED,
        "Sword → Bea",
        cannot("Use Kit"),
        next_turn,
        "Use Kit",
        next_turn,
        cannot("Use Kit"),
        damage={"Ada": 1, "Bea": 3},
    ),
    case(
        "of one card",
        does('{ enable = { programs = "own", did_this_turn = "attack" } }'),
        {"own": [ada("Kit", "Sword", program("Bow", enabled=False))]},
        "Sword → Bea",
        "Use Kit",
        disabled=["Bow"],
    ),
)

test_moving_cards = cases(
    case(
        "the opponent discards",
        does("{ opponent = { discard = 1 } }"),
        {"enemy_hand": ["Box", "Bow"]},
        "Use Kit",
        offered("Bow", "Box", to="Bob"),
        "Bob: Bow",
        enemy_hand=["Box"],
        enemy_cooldown=(0, 0, 1, 0),
    ),
    case(
        "recover",
        does('{ retrieve = true, only = "weapon" }'),
        {"cooldown": {1: ["Box"], 4: ["Bow"]}},
        "Use Kit",
        hand=["Bow"],
        cooldown=(1, 0, 0, 0),
    ),
    case("mill", does("{ mill = 3 }"), {}, "Use Kit", enemy_deck=17, enemy_cooldown=(0, 0, 3, 0)),
    case(
        "search",
        does('{ search = "weapon", to = "cache" }'),
        {"deck": ["Box", "Bow"]},
        "Use Kit",
        offered("Bow", "Take nothing"),
        "Bow",
        cache={"Ada": 1},
        deck=21,
    ),
    case(
        "look and reorder",
        does('{ look = 2 }, { reorder = "top" }, { draw = 1 }'),
        {"deck": ["Box", "Bow"]},
        "Use Kit",
        "Top: Bow over Box",
        hand=["Bow"],
    ),
    case(
        "reveal",
        does(
            '{ show = { in = "deck", top = 3 } }, { send = { card = "seen", type = "weapon" }, to = "hand" }'
        ),
        {"deck": ["Bow", "Box", "Sword"]},
        "Use Kit",
        hand=["Bow", "Sword"],
        deck=21,
    ),
    case(
        "off the field",
        does('{ send = { programs = "enemy" }, to = "hand" }'),
        {"enemy": [bea("Box")]},
        "Use Kit",
        enemy_hand=["Box"],
        programs={"Ada": ["Kit"]},
    ),
    case(
        "SCORE holds five",
        does('{ send = { in = "deck", top = 3 }, to = "score" }'),
        {"score": 4},
        "Use Kit",
        score=5,
        deck=19,
    ),
    case(
        "install",
        does('{ put_into_play = { in = "cooldown", pick = 1 } }'),
        {"cooldown": {3: ["Throne"]}},
        "Use Kit",
        programs={"Ada": ["Kit", "Throne"]},
    ),
    case(
        "download",
        does('{ download = { in = "cache", pick = 1 } }, { draw = 1 }'),
        {"own": [ada("Kit", charge=1, cache=["Box", "Vault"])]},
        "Use Kit",
        offered("Box", "Take nothing"),
        "Box",
        programs={"Ada": ["Kit", "Box"]},
        charge={},
        hand=["Spare"],
    ),
    case(
        "a download can be cancelled",
        does('{ download = { in = "cooldown", pick = 1 }, discount = 99 }'),
        {"cooldown": {1: ["Zap"]}, "enemy": [bea(charge=1)]},
        "Use Kit",
        "Bob: CANCEL Zap",
        damage={},
        cooldown=(0, 0, 1, 0),
    ),
    case(
        "upgrade from the deck",
        does('{ upgrade_with = { in = "deck", pick = 1 } }, { disable = "it" }'),
        {"deck": ["Ada LV2", "Ada LV3", "Bea LV2"]},
        "Use Kit",
        offered("Ada LV2", "Take nothing"),
        "Ada LV2",
        team=["Ada LV2"],
        disabled=["Ada"],
        deck=22,
    ),
    case(
        "upgrade one waifur",
        does('{ upgrade = true, onto = "host" }'),
        {"own": [ada("Kit"), "Cyd"], "hand": ["Cyd LV2"]},
        "Use Kit",
        offered("End turn"),
        team=["Ada LV1", "Cyd LV1"],
    ),
    case(
        "summon by name",
        does('{ summon = true, only = { name = "Cyd" } }, { charge = 1, from = "deck", onto = "it" }'),
        {"own": [ada("Kit"), face_down("Bea"), face_down("Cyd")]},
        "Use Kit",
        offered("Summon Cyd", "Nothing"),
        "Summon Cyd",
        charge={"Cyd": 1},
    ),
    case(
        "swap",
        does(
            '{ if = { turn = "own" }, then = [{ swap = "host", with = { waifur = "another_ally", '
            'pick = 1 } }, { cdmg = 1, to = "host" }] }, { cdmg = 2, to = "host" }'
        ),
        {"own": [ada("Kit", charge=1), cyd("Box")]},
        "Use Kit",
        team=["Cyd LV1", "Ada LV1"],
        damage={"Ada": 3},
        programs={"Ada": ["Kit"], "Cyd": ["Box"]},
        charge={"Ada": 1},
    ),
    case(
        "used from the HAND",
        written('manual = [{ in = "hand", cost = { send = "this", to = "cooldown4" }, do = { draw = 2 } }]'),
        {"own": ["Ada"], "hand": ["Kit"]},
        "Use Kit from HAND",
        cannot("Use Kit from HAND"),
        hand=["Spare", "Spare"],
        cooldown=(0, 0, 0, 1),
    ),
    case(
        "used from COOLDOWN",
        written('manual = [{ in = "cooldown", unique = true, do = { send = "this", to = "hand" } }]'),
        {"own": ["Ada"], "cooldown": {2: ["Kit", face_down("Kit")]}},
        "Use Kit from COOLDOWN",
        next_turn,
        cannot("Use Kit from COOLDOWN"),
        hand=["Kit", "Spare"],
    ),
)


CYD = '{ select = { waifur = "another_ally", pick = 1 } }'
ANY_ALLY = '{ waifur = "ally", pick = 1 }'
test_it_in_a_step_that_also_picks_is_the_earlier_pick = cases(
    case(
        "whose CHARGE is sent",
        does(f'{CYD}, {{ send = {{ in = "charge", of = "it" }}, to = "cache", onto = {ANY_ALLY} }}'),
        {"own": [ada("Kit", charge=1), cyd(charge=2)]},
        "Use Kit",
        "Ada",
        charge={"Ada": 1},
        cache={"Ada": 2},
    ),
    case(
        "where a program goes",
        does(CYD + ', { move = { programs = "another", pick = 1 }, to = "it" }'),
        {"own": [ada("Kit", "Box"), "Cyd"]},
        "Use Kit",
        programs={"Ada": ["Kit"], "Cyd": ["Box"]},
    ),
    case(
        "who is swapped",
        does(f'{CYD}, {{ swap = {ANY_ALLY}, with = "it" }}'),
        {"own": [ada("Kit"), "Cyd"]},
        "Use Kit",
        team=["Cyd LV1", "Ada LV1"],
    ),
    case(
        "who is attacked",
        does(
            f'{{ select = {AN_ENEMY} }}, {{ attack = "printed", on = "it", '
            'with = { programs = "own", type = "weapon", pick = 1 } }'
        ),
        {"own": [ada("Kit", "Sword")]},
        "Use Kit",
        damage={"Bea": 3},
    ),
    case(
        "how much is discharged",
        does(f'{CYD}, {{ discharge = {{ count = "cache", of = "it" }}, from = {AN_ENEMY} }}'),
        {"own": [ada("Kit"), cyd(cache=2)], "enemy": [bea(charge=3)]},
        "Use Kit",
        charge={"Bea": 1},
    ),
    case(
        "whose CACHE is downloaded from",
        does(f'{CYD}, {{ download = {{ in = "cache", of = "it", pick = 1 }}, with = {ANY_ALLY} }}'),
        {"own": [ada("Kit", charge=1), cyd(cache=["Box"])]},
        "Use Kit",
        "Ada",
        "Box",
        programs={"Ada": ["Kit", "Box"]},
    ),
)

test_a_face_down_card_that_cannot_be_meant = cases(
    case(
        "does not make the pick optional",
        does('{ put_into_play = { in = "cooldown", face_up = true, pick = 1 } }'),
        {"cooldown": {1: ["Box"], 2: [face_down("Plate")]}},
        "Use Kit",
        programs={"Ada": ["Kit", "Box"]},
    ),
)
