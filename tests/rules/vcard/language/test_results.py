"""Steps that depend on what an earlier step chose or changed, and how they are worded."""

import pytest

from rules.core.set_format.problems import SetProblemsError
from tests.rules.vcard.language.cases import (
    ROUND_TRIP,
    boost,
    case,
    check,
    compiled,
    plays,
    pool_with,
    set_of,
)
from tests.rules.vcard.scenario import vt

THERE_AND_BACK = (
    'lock = [{ select = @mine }, { aftershock = { swap = "this", with = "it" } }, '
    '{ swap = "this", with = "it" }]'
)
STAYS_LOCKED = '{ cannot = "unlock_after_combat", to = "that_card", until = "after_combat" }'
BACKSTAGE = {"own": ["Coal", "X", "Reed"]}

test_results = plays(
    {
        "a Swap with an earlier choice": case(
            "line", THERE_AND_BACK, "Lock X", BACKSTAGE, spots=["X", "Coal", "Reed"]
        ),
        "and back again": case(
            "line",
            THERE_AND_BACK,
            f"Lock X > End turn > Bob: End turn > {ROUND_TRIP}",
            BACKSTAGE,
            spots=["Coal", "X", "Reed"],
        ),
        "an exchange with an earlier choice": boost(
            '{ select = @theirs }, { exchange_pl = @mine, with = "it" }',
            "",
            {"enemy": [vt("Volt", 10)]},
            pl=[10, 8, 8],
            enemy_pl=[8],
        ),
        "the PL of a VT that has left": case(
            "line",
            'lock = { cost = { send = "this", to = "discard" }, do = { coins = { count = "pl" } } }',
            "Lock X",
            {"own": ["Coal", vt("X", 9, ["Pal"])]},
            coins=10,
        ),
        "the same, turns later": case(
            "line",
            'lock = [{ send = "this", to = "discard" }, { grow = { coins = { count = "level" } } }]',
            f"Lock X > {ROUND_TRIP}",
            {"own": ["Coal", vt("X", 9)]},
            coins=9,
        ),
        "all but one card": boost(
            '{ select = @mine }, { pl = 1, to = { vts = "own", not = { same_card_as = "it" } } }',
            "",
            {"own": ["Coal", "Coal", "Reed"]},
            pl=[8, 9, 9],
        ),
        "clearing PL leaves Allies and Food": boost(
            '{ pl = 2, to = @mine, until = "turn_end" }, { clear_pl = { vts = "any" } }',
            "",
            {"own": [vt("Coal", 8, ["Pal"], food=1, modifier=3)], "enemy": [vt("Volt", modifier=-2)]},
            pl=[10],
            enemy_pl=[8],
        ),
        "cleared PL does not run out again": boost(
            '{ pl = 2, to = @mine, until = "turn_end" }, { clear_pl = @mine }', "End turn", pl=[8, 8, 8]
        ),
    }
)

GUARD = """
name = "Trial"
code = "TR"
boost = [{ number = 1, name = "X", snap = [%s] }]

[[reinforcement]]
number = 2
name = "Guard"
response = { on = "would", kind = "lose_pl", do = { cancel = "effect" } }
"""


@pytest.mark.parametrize(
    "step",
    [
        "{ set_pl = 8, to = @theirs }",
        "{ reset_pl = @theirs }",
        "{ clear_pl = @theirs }",
        "{ exchange_pl = @mine, with = @theirs }",
        "{ exchange_pl = @theirs, with = @mine }",
    ],
)
@pytest.mark.parametrize(
    ("modifier", "answer", "pl"), [(2, "Bob: Play Guard", 10), (2, "Bob: Pass", 8), (-2, "?End turn", 8)]
)
def test_bringing_pl_to_a_number_can_be_answered_only_if_it_is_a_loss(step, modifier, answer, pl):
    position = {"hand": ["X"], "enemy": [vt("Volt", modifier=modifier)], "enemy_hand": ["Guard"]}
    check(pool_with(compiled(GUARD % step)), f"Play X > {answer}", position, {"enemy_pl": [pl]})


@pytest.mark.parametrize(
    ("table", "body", "words"),
    [
        ("line", THERE_AND_BACK, "Swap this VT with that VT."),
        (
            "line",
            'passive = { on = "lose", do = { later = { draw = 1 }, at = "after_combat" } }',
            "When you lose a combat, after this combat, draw 1 card.",
        ),
        (
            "line",
            'passive = { on = "after_combat", do = { later = { draw = 1 }, at = "after_combat" } }',
            "after the next combat, draw 1 card.",
        ),
        (
            "reinforcement",
            'response = { on = "evolve", what = { level = 10 }, do = { draw = 1 } }',
            "When an enemy VT evolves into a PL10 VT, draw",
        ),
        (
            "reinforcement",
            f'response = {{ on = "lock", do = {STAYS_LOCKED} }}',
            "the locked card cannot unlock after the next combat.",
        ),
    ],
)
def test_the_text_says_what_will_happen(table, body, words):
    assert words in set_of(table, body).cards[0].text


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        ('"swap", { swap = @mine, with = "it" }', "several VTs"),
        ('{ select = @mine }, { feed = { vts = "own", not = { vts = "it" } } }', "same_card_as"),
    ],
)
def test_an_unclear_choice_is_refused_with_the_way_to_say_it(steps, problem):
    with pytest.raises(SetProblemsError, match=problem):
        set_of("boost", f"snap = [{steps}]")
