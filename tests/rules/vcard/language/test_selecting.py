"""Selectors, amounts and conditions."""

import pytest

from rules.core.set_format.problems import SetProblemsError
from tests.rules.vcard.language.cases import ROUND_TRIP, boost, case, plays, set_of
from tests.rules.vcard.scenario import vt

MIXED = {
    "own": [vt("Coal", 9, ["Pal"]), vt("Reed", decay=1), vt("Wave", locked=True, modifier=-1)],
    "mascot": "Cub",
    "burned": (2,),
}
"""Their PL is 12, 8 and 5."""


def gains(filters, *gained):
    pl = [before + more for before, more in zip((12, 8, 5), gained, strict=True)]
    return boost(f'{{ pl = 1, to = {{ vts = "own", {filters} }} }}', "", MIXED, pl=pl)


def comes_to(amount, coins):
    return boost(
        f"{{ coins = {amount} }}", "", {**MIXED, "discard": ["Pal", "Sip", "Jab", "Pup", "Coal"]}, coins=coins
    )


def holds(condition, truth, before="", **position):
    body = f"snap = [{{ if = {condition}, then = {{ coins = 1 }}, else = {{ coins = 2 }} }}]"
    return case("boost", body, f"{before} > Play X", position, coins=1 if truth else 2)


test_selectors = plays(
    {
        "element": gains('element = ["fire", "water"]', 1, 0, 1),
        "level": gains("level = 9", 1, 0, 0),
        "name": case(
            "line", 'snap = [{ pl = 1, to = { vts = "own", name = "X" } }]', "Play X", pl=[8, 8, 8, 9]
        ),
        "stat": gains("pl_at_most = 8", 0, 1, 1),
        "status": gains('status = "any"', 0, 1, 0),
        "locked": gains("locked = false", 1, 1, 0),
        "not": gains('not = { spot = "active" }', 0, 1, 1),
        "any of": gains("any_of = [{ burned = true }, { evolved = true }]", 1, 0, 1),
        "highest": gains('highest = "pl"', 1, 0, 0),
        "lowest": gains('lowest = "pl"', 0, 0, 1),
        "last in the row": gains('highest = "position"', 0, 0, 1),
        "neighbours": gains("neighbours = 0", 1, 0, 0),
        "raised": gains("raised = true", 1, 0, 0),
        "lowered": gains("lowered = true", 0, 0, 1),
        "partner": gains('partner_of = { mascots = "own" }', 1, 0, 0),
        "what it hosts": gains('hosts = { allies = "own" }', 1, 0, 0),
        "opposite": gains('opposite = { vts = "enemy", element = "water" }', 0, 1, 0),
        "a pick offers only matches": boost(
            '{ pl = 1, to = { vts = "any", element = "water", pick = 1 } }',
            "?Wave|Enemy Wave > Enemy Wave",
            enemy_pl=[8, 9],
        ),
        "up to": boost('{ pl = 1, to = { vts = "own", up_to = 2 } }', "Wave", pl=[8, 8, 9]),
        "another": case(
            "line", 'snap = [{ pl = 1, to = { vts = "own", other = true } }]', "Play X", pl=[9, 9, 9, 8]
        ),
        "an earlier pick": boost(
            '{ select = { vts = "own", pick = 1 } }, { pl = 2, to = { vts = "own", next_to = "it" } }',
            "Reed",
            pl=[8, 8, 10],
        ),
    }
)

test_amounts = plays(
    {
        "a count": comes_to('{ count = { in = "discard", type = "Support" } }', 3),
        "a stat": comes_to('{ count = "pl", of = @mine }', 12),
        "for every": comes_to('{ count = "discard", every = 2 }', 2),
        "a cap": comes_to('{ count = "discard", times = 2, most = 7 }', 7),
        "a difference": comes_to('{ count = "pl", of = @mine, beyond = { count = "pl", of = @theirs } }', 4),
        "different values": comes_to('{ count = { vts = "any" }, different = "element" }', 4),
        "the player's choice": boost("{ draw = { up_to = 2 } }", "?2|1|None > 1", held=1),
        "an earlier result": boost(
            '{ pay = { up_to = 5 } }, { pl = "that", to = @mine }', "2", {"coins": 3}, pl=[10, 8, 8], coins=1
        ),
        "statuses and Burns removed": boost(
            '{ cleanse = "all", of = "own" }, { coins = "that" }',
            "",
            MIXED,
            coins=2,
            burned=(),
            decay=[0, 0, 0],
        ),
    }
)

test_conditions = plays(
    {
        "points": holds(
            '{ count = "points", below = { count = "points", of = "opponent" } }', True, enemy_points=1
        ),
        "level points": holds('{ count = "points", below = { count = "points", of = "opponent" } }', False),
        "a zone's size": holds('{ hand_at_least = 2, of = "opponent" }', True, enemy_hand=["Sip", "Sip"]),
        "existence": holds('{ exists = { mascots = "enemy" } }', False),
        "not": holds('{ not = { exists = { mascots = "enemy" } } }', True),
        "or": holds('{ any_of = [{ tide = "high" }, "went_first"] }', True),
        "and": holds('[{ tide = "high" }, "went_first"]', False),
        "this turn": holds('{ did = "play", what = "Mascot" }', True, "Play Pup", hand=["Pup"]),
        "not this turn": holds(
            '{ did = "play", what = "Mascot" }', False, f"Play Pup > {ROUND_TRIP}", hand=["Pup"]
        ),
        "last turn": holds(
            '{ did = "play", what = "Mascot", when = "last_turn" }',
            True,
            f"Play Pup > {ROUND_TRIP}",
            hand=["Pup"],
        ),
        "this round": holds(
            '{ did = "swap", when = "this_round" }',
            True,
            f"Play Trade > Coal + Reed > {ROUND_TRIP} > {ROUND_TRIP}",
            hand=["Trade"],
        ),
        "what happened to a VT": holds(
            '{ exists = { vts = "enemy", did_this_turn = "lose_pl" } }', True, "Play Jab", hand=["Jab"]
        ),
        "play only if": case(
            "boost",
            'play_if = { count = "turn", exactly = 2 }\nsnap = [{ coins = 1 }]',
            f"!Play X > {ROUND_TRIP} > Play X",
            coins=1,
        ),
        "play only if, on a VT": case(
            "line",
            "play_if = { coins_at_least = 2 }",
            "!Play X > Play Kit > Play X",
            {"hand": ["Kit"]},
            spots=["Coal", "Reed", "Wave", "X"],
        ),
    }
)


def test_a_hidden_card_must_be_shown_to_be_evolved():
    with pytest.raises(SetProblemsError, match="hidden cards"):
        set_of("boost", 'snap = [{ draw = { count = { in = "hand", evolved = true } } }]')
