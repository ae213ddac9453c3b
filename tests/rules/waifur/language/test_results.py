"""Effects about a card that has left the field, or an ATTACK that is over."""

import pytest

from rules.core.set_format.problems import SetProblemsError
from tests.rules.waifur import plain
from tests.rules.waifur.language.cases import ada, bea, case, cases, cyd, does, next_turn, start, written

POWER = "[counter.power]\nmost = 9"
GROWS = 'auto = [{ on = "turn_start", do = { give = "power", to = "this" } }]\n'
STRIKES_BACK = 'do = { cdmg = 1, to = { waifur = "attacking" } }'
ATTACKED = {"own": [ada("Sword", "Bow")], "enemy": [bea("Kit"), cyd("Kit")]}

test_cards_that_have_left = cases(
    *(
        case(
            f"a stat after {name}",
            does(f'{step}, {{ draw = {{ count = "level", of = "it" }} }}'),
            {"own": [ada("Kit", "Vault")]},
            "Use Kit",
            deck=18,
        )
        for name, step in {
            "deleting": '{ delete = { programs = "another", pick = 1 } }',
            "damage": '{ pdmg = 3, to = { programs = "another", pick = 1 } }',
        }.items()
    ),
    case(
        "the waifur of a deleted program",
        does('{ delete = { programs = "enemy", pick = 1 } }, { cdmg = 2, to = { waifur = "its" } }'),
        {"enemy": ["Bea", cyd("Box")]},
        "Use Kit",
        damage={"Cyd": 2},
    ),
    case(
        "counters after being returned",
        written(
            GROWS
            + 'manual = [{ cost = { send = "this", to = "hand" }, do = { draw = { count = "power" } } }]'
        ),
        {"words": POWER},
        next_turn,
        "Use Kit",
        deck=18,
    ),
    case(
        "counters after paying with the card",
        written(GROWS + 'manual = [{ cost = { delete = "this" }, do = { draw = { count = "power" } } }]'),
        {"words": POWER},
        next_turn,
        next_turn,
        "Use Kit",
        deck=16,
    ),
    case(
        "counters in a condition",
        written(
            GROWS + 'manual = [{ cost = { delete = "this" }, do = { mill = 1 } }]\n'
            'global = [{ on = "delete", if = { count = "power", at_least = 1 }, do = { draw = 3 } }]'
        ),
        {"words": POWER},
        next_turn,
        "Use Kit",
        deck=16,
    ),
    case(
        "a cancelled download's zone",
        plain.reversal("Block", {"cancel": "download", "zone": 4}),
        {"own": [ada(charge=1)], "hand": ["Box"], "enemy": [bea(charge=1)], "enemy_hand": ["Block"]},
        "Download Box",
        "Bob: Download Block",
        cooldown=(0, 0, 1, 1),
    ),
)

test_attacks_that_are_over = cases(
    case(
        "the attacking waifur after a HIT",
        written(f'auto = [{{ on = "was_hit", {STRIKES_BACK} }}]'),
        ATTACKED,
        "Sword → Bea",
        damage={"Ada": 1, "Bea": 3, "Kit": 2},
    ),
    case(
        "the attacker and the defender in the enemy's event",
        written(
            'auto = [{ on = "hit", by = "enemy", if = { exists = { waifur = "this", '
            'same_card_as = "defender" } }, do = { pdmg = 1, to = "attacker" } }]'
        ),
        ATTACKED,
        "Sword → Bea",
        damage={"Sword": 1, "Bea": 3, "Kit": 2},
    ),
    case(
        "only the program that is HIT, and only in MELEE",
        written(f'auto = [{{ on = "program_was_hit", kind = "melee", {STRIKES_BACK} }}]', pp=9),
        ATTACKED,
        "Sword → Bea",
        "Bow → Bea",
        damage={"Ada": 1, "Bea": 6, "Kit": 4},
    ),
    case(
        "after an ATTACK",
        written('auto = [{ on = "after_attack", unique = true, do = { enable = "this" } }]', plain.weapon),
        {},
        "Kit → Bea",
        "Kit → Bea",
        damage={"Bea": 6},
        disabled=["Kit"],
    ),
)


def test_a_trigger_that_cannot_know_the_attacker_is_refused():
    with pytest.raises(SetProblemsError, match="program_was_hit"):
        start(written(f'auto = [{{ on = "pdmg", kind = "attack", {STRIKES_BACK} }}]'))


@pytest.mark.parametrize(
    ("second", "names"), [("ranged", ["Kit (melee)", "Kit (ranged)"]), ("melee", ["Kit (1)", "Kit (2)"])]
)
def test_each_attack_of_a_program_has_its_own_label(second, names):
    game = start(plain.weapon("Kit", manual=[[{"attack": "melee"}], [{"attack": second}]]))
    assert game.choices == [*(f"{name} → Bea: 3 CDMG" for name in names), "End turn"]


@pytest.mark.parametrize(("side", "warned"), [("enemy", True), ("ally", False)])
def test_a_move_that_seems_to_take_an_enemy_program_says_that_it_cannot(side, warned):
    card = does(f'{{ move = {{ programs = "{side}", pick = 1 }}, to = "host" }}')
    assert ("cannot change sides" in plain.compiled(card).cards[0].text) is warned
