"""The keywords, statuses, counters and card types of a set, and what a set may not say."""

import pytest

from rules.core.set_format.problems import SetProblemsError
from rules.waifur.game import WAIFUR
from tests.rules.waifur import plain
from tests.rules.waifur.language.cases import (
    AN_ENEMY,
    ada,
    bea,
    bobs_turn,
    cannot,
    case,
    cases,
    cyd,
    does,
    next_turn,
    now,
    offered,
    set_of,
    written,
)

WORDS = """
[keyword.siphon]
reminder = "Take health from an enemy."
do = [{ cdmg = "$n", to = "$target" }, { repair = "that", on = "host" }]

[keyword.alone]
if = { not = { exists = { waifur = "another_ally" } } }

[keyword.lease]
passive = [
    { on = "install", at_once = true, do = { give = "term", amount = "$n", to = "this" } },
    { on = "turn_end", do = "pay_term" },
]

[keyword.pay_term]
do = { try = { remove = "term", amount = 1, from = "this" }, else = { delete = "this" } }

[counter.term]

[status.frozen]
until = "enemy_turn_end"
passive = [{ cannot = "attack", to = "this" }, { on = "cdmg", do = { remove = "frozen", from = "this" } }]

[type.field]
counts_as = "support"
sits = "waifur"
replaced_by = "own"
copies = 2
"""
OWN = {"words": WORDS}
LEASED = written("auto = [{ lease = 1 }]")
FREEZE = does('{ give = "frozen", to = { waifur = "enemy" } }')
FIELDS = [plain.support(name, type="field") for name in ("Marsh", "Dune")]

test_own_words = cases(
    case(
        "steps",
        does(f"{{ siphon = 2, to = {AN_ENEMY} }}"),
        OWN | {"own": [ada("Kit", damage=3)]},
        "Use Kit",
        damage={"Ada": 1, "Bea": 2},
    ),
    case(
        "a condition",
        written('auto = [{ if = "alone", grant = { shield = 1 } }]'),
        OWN | {"phase": "update"},
        now(shield={"Ada": 1}),
        "Summon Spare (centre)",
        shield={},
    ),
    case(
        "several passives",
        LEASED,
        OWN | {"own": [ada(charge=1)], "hand": ["Kit"]},
        "Download Kit",
        next_turn,
        now(programs={"Ada": ["Kit"]}),
        next_turn,
        programs={},
    ),
    case(
        "a status ends",
        FREEZE,
        OWN | {"enemy": [bea("Bow")]},
        "Use Kit",
        bobs_turn,
        cannot("Bow → Ada", "Bob"),
        bobs_turn,
        "Bob: Bow → Ada",
        damage={"Ada": 3, "Kit": 2},
    ),
    case(
        "a status triggers",
        FREEZE,
        OWN | {"own": [ada("Kit", "Sword")], "enemy": [bea("Bow")]},
        "Use Kit",
        "Sword → Bea",
        bobs_turn,
        offered("Bow → Ada", "End turn", to="Bob"),
    ),
)

test_own_types = cases(
    case(
        "replaced",
        FIELDS,
        OWN | {"own": [ada(charge=1), cyd("Marsh")], "enemy": [bea("Marsh")], "hand": ["Dune"]},
        "Download Dune",
        programs={"Ada": ["Dune"], "Bea": ["Marsh"]},
    ),
    case(
        "selected",
        [
            *FIELDS,
            does(
                '{ disable = { programs = "any", type = "field" } }, { pdmg = 1, '
                'to = { programs = "enemy", type = "support" } }'
            ),
        ],
        OWN | {"own": [ada("Kit")], "enemy": [bea("Marsh", "Box")]},
        "Use Kit",
        disabled=["Marsh"],
        damage={"Marsh": 1, "Box": 1},
    ),
)


def test_a_keyword_of_several_passives_is_printed_once_and_explained_in_full():
    (card,) = WAIFUR.compile_set(set_of([LEASED], WORDS)).cards
    (meaning,) = [each.meaning for each in card.definitions if each.name == "Lease"]
    assert card.text == "Auto — Lease 1."
    assert "is installed" in meaning
    assert "At the end of your turn" in meaning


@pytest.mark.parametrize(
    ("effects", "complaint"),
    [
        ('manual = [{ cost = { attack = "melee" }, do = { draw = 1 } }]', "an attack is no cost"),
        (
            'manual = [[{ if = { hand_at_most = 1 }, then = { attack = "melee" }, else = { draw = 1 } }]]',
            "for ever",
        ),
        ('manual = [{ in = "hand", do = { draw = 1 } }]', "for ever"),
        (
            'auto = [{ on = "hit", do = { attack = "melee", with = { programs = "own" } } }]',
            "one program attacks",
        ),
        ('auto = [{ on = "drawn", do = { draw = 1 } }]', 'in = "hand"'),
        ('auto = [{ on = "hit", if = { did = "drawn" }, do = { draw = 1 } }]', "only its own trigger"),
        ('auto = [{ on = "hit", if = { was = "cross" }, do = { draw = 1 } }]', "has the kind 'cross'"),
        ('auto = [{ cannot = "be_downloaded", to = { programs = "enemy" } }]', "for others, use download"),
    ],
)
def test_what_could_not_work_is_refused(effects, complaint):
    with pytest.raises(SetProblemsError, match=complaint):
        WAIFUR.compile_set(set_of([written(effects)]))
