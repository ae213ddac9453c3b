"""The events that set a passive off, and that a Reinforcement answers."""

import pytest

from rules.core.set_format.problems import SetProblemsError
from tests.rules.vcard.language.cases import LAST, boost, case, passive, plays, set_of
from tests.rules.vcard.scenario import vt

HAND = ["Sip", "Jab", "Trade", "Snack", "Seek", "Singe", "Yank", "Rot", "Pal", "Volt", "Coal PL9"]
WINNING = {**LAST, "own": [vt("Coal", 10), "Reed"], "hand": []}


def fires(event, script, times=1, by="own", **position):
    written = f'{{ on = {event}, by = "{by}", do = {{ mill = 1 }} }}'
    return passive(
        written,
        script,
        {"hand": HAND, "enemy_filler": 30, **position},
        enemy_deck=30 - times,
    )


test_events = plays(
    {
        "the margin": passive(
            '{ on = "win", do = { pl = "that", to = @all } }', "End turn", WINNING, pl=[10]
        ),
        "a Grow": case(
            "line",
            'passive = { on = "grow", do = { coins = 2 } }',
            "Play Bud > End turn > Bob: End turn",
            {"own": ["X"], "hand": ["Bud"]},
            coins=3,
        ),
        "play": fires('"play", what = "Ally"', "Play Sip > Play Pal > Coal"),
        "evolve": fires('"evolve"', "Evolve Coal PL9"),
        "draw": fires('"draw"', "Play Sip"),
        "discard": fires('"discard"', "Discard 3, draw 2 > Sip + Jab + Pal", 4),
        "search": fires('"search", kind = "own"', "Play Seek > Pal", deck=["Pal"]),
        "another's search": fires('"search", kind = "other"', "Play Seek > Pal", 0, deck=["Pal"]),
        "lose PL": fires('"lose_pl"', "Play Jab", by="enemy"),
        "not one's own": fires('"lose_pl"', "Play Jab", 0),
        "a status": fires('"gain_status"', "Play Rot", by="any"),
        "Food is no status": fires('"gain_status"', "Play Snack", 0),
        "Food": fires('"gain_status", kind = "food"', "Play Snack", 3),
        "a Swap": fires('"swap"', "Play Trade > Coal + Reed"),
        "each VT of a Swap": fires('"swapped"', "Play Trade > Coal + Reed", 2),
        "becoming Active": fires('"become_active", what = { element = "grass" }', "Play Trade > Coal + Reed"),
        "going Backstage": fires('"go_backstage"', "Play Trade > Reed + Wave", 0),
        "a new neighbour": fires('"get_neighbour"', "Play Volt"),
        "coming into play": fires('"enter"', "Play Volt > Play Pal > Coal > Evolve Coal PL9", 2),
        "losing an Ally": fires('"detach"', "Play Yank", by="enemy", enemy=[vt("Volt", 8, ["Pal"])]),
        "a Burn": fires('"burn"', "Play Singe", by="enemy"),
        "win": passive('{ on = "win", do = { pl = 1, to = @all } }', "End turn", WINNING, pl=[9]),
        "lose": passive('{ on = "lose", do = { pl = 1, to = @all } }', "End turn", WINNING, pl=[8]),
        "a VT's win": passive(
            '{ on = "win_fight", by = "own", do = { send = "it", to = "hand" } }',
            "End turn",
            WINNING,
            hand=["Coal", "Coal PL10", "Coal PL9"],
        ),
        "promotion": passive(
            '{ on = "promoted", by = "own", do = { pl = 2, to = "it" } }', "End turn", WINNING, pl=[10]
        ),
        "being replaced": passive(
            '{ on = "replaced", do = { coins = 1 } }', "Play Pup", {"hand": ["Pup"]}, coins=1
        ),
        "Fuel": case(
            "line",
            'lock = { cost = "fuel", do = { coins = 1 } }\n'
            'passive = { on = "fuel", do = { pl = 3, to = "it" } }',
            "Lock X",
            {"own": [vt("X", 8, ["Pal"])]},
            pl=[11],
            coins=1,
        ),
        "one of all the statuses": boost(
            '{ whenever = "lose_status", kind = "decay", do = { coins = 1 }, uses = 1 }, '
            '{ remove = "any", from = @all }',
            "",
            {"own": [vt("Coal", decay=2)]},
            coins=1,
        ),
    }
)


def answers(response, script, position, **expected):
    return case("reinforcement", f"response = {response}", f"End turn > Bob: {script}", position, **expected)


SAVE = '{ on = "would", kind = "discard", do = [{ cancel = "effect" }, { move_ally = "that_card" }] }'
ALLIED = {"own": [vt("Coal", 8, ["Pal", "Chum"]), "Reed"], "enemy_hand": ["Yank", "Jab"]}
test_responses = plays(
    {
        "redirecting": answers(
            '{ on = "would", do = { redirect = { vts = "own", pick = 1 } } }',
            "Play Jab > Play X",
            ALLIED,
            pl=[9, 6],
        ),
        "cancelling a Lock": case(
            "reinforcement",
            'response = { on = "would_lock", do = { cancel = "effect" } }',
            "Lock Hum > Bob: Play X > !Lock Hum",
            {"mascot": "Hum", "enemy_hand": ["X"]},
            coins=0,
        ),
        "letting a Lock through": case(
            "reinforcement",
            'response = { on = "would_lock", do = { cancel = "effect" } }',
            "Lock Hum > Bob: Pass",
            {"mascot": "Hum", "enemy_hand": ["X"]},
            coins=1,
        ),
        "cancelling only a Snap": answers(
            '{ on = "enemy_mascot", do = { cancel = "snap" } }',
            "Play Kit > Play X",
            {"enemy_hand": ["Kit"]},
            enemy_mascot="Kit",
            enemy_coins=0,
        ),
        "cancelling a VT": answers(
            '{ on = "play", what = "VT", do = "cancel" }',
            "Play Coal > Play X",
            {"enemy_hand": ["Coal"]},
            enemy_discard=["Coal"],
        ),
        "cancelling an evolution": answers(
            '{ on = "play", do = "cancel" }',
            "Evolve Volt PL9 > Play X",
            {"enemy_hand": ["Volt PL9"]},
            enemy_discard=["Volt PL9"],
            enemy_spots=["Volt", "Wave"],
        ),
        "before an effect": answers(
            SAVE,
            "Play Yank > Bob: Enemy Pal",
            ALLIED,
            prompt="Ann's Pal is about to be discarded by an opposing effect. Respond?",
        ),
        "stopping it": answers(
            SAVE, "Play Yank > Bob: Enemy Pal > Play X", ALLIED, allies=[["Chum"], ["Pal"]]
        ),
        "letting it happen": answers(
            SAVE, "Play Yank > Bob: Enemy Pal > Pass", ALLIED, allies=[["Chum"], []], enemy_asked="turn"
        ),
        "another kind of effect": answers(SAVE, "Play Jab", ALLIED, pl=[7, 8], enemy_asked="turn"),
        "protecting in time": answers(
            '{ on = "would", kind = "lose_pl", do = { bolster = "it" } }',
            "Play Jab > Play X",
            ALLIED,
            pl=[9, 8],
            bolstered=[False, False],
        ),
        "a passive that cancels": passive(
            '{ on = "would", by = "own", once_per = "turn", do = { cancel = "effect" } }',
            "End turn > Bob: Play Jab > Bob: Play Jab",
            {"enemy_hand": ["Jab", "Jab"]},
            pl=[6, 8, 8],
        ),
    }
)


@pytest.mark.parametrize(
    ("table", "body", "told"),
    [
        ("boost", 'snap = [{ cancel = "effect" }]', "would"),
        ("boost", 'snap = [{ cancel = "snap" }]', "being played"),
        ("ally", 'play_if = { exists = "this" }', "before the card is in play"),
    ],
)
def test_a_part_that_has_nothing_to_refer_to_is_refused(table, body, told):
    with pytest.raises(SetProblemsError) as raised:
        set_of(table, body)
    assert told in str(raised.value.problems)


test_out_of_play = plays(
    {
        "discarded itself": case(
            "line",
            'passive = { on = "discard", itself = true, do = { put_into_play = "this_card" } }',
            "Discard 3, draw 2",
            {"hand": ["X", "Sip", "Jab"], "own": ["Coal"]},
            spots=["Coal", "X"],
        ),
        "not another card": case(
            "line",
            'passive = { on = "discard", itself = true, do = { coins = 1 } }',
            "Discard 3, draw 2",
            {"hand": ["Pal", "Sip", "Jab"], "own": ["X"], "discard": ["X"]},
            coins=0,
        ),
        "a trigger in the discard pile": case(
            "mascot",
            'passive = { on = "evolve", by = "own", in = "discard", do = { coins = 1 } }',
            "Evolve Coal PL9",
            {"hand": ["Coal PL9"], "discard": ["X", "X"], "mascot": "X"},
            coins=2,
        ),
        "a change from the discard pile": case(
            "boost",
            'snap = [{ coins = 1 }]\npassive = { in = "discard", grant = { pl = 1 }, to = @mine }',
            "Play X",
            pl=[9, 8, 8],
        ),
        "an Action in hand": case(
            "line", 'action = { in = "hand", do = { coins = 1 } }', "Use X", coins=1, discard=["X"]
        ),
        "an Action in the discard pile": case(
            "ally",
            'action = { in = "discard", do = { send = "this_card", to = "hand" } }',
            "Use X",
            {"discard": ["X"]},
            hand=["X"],
        ),
    }
)


SHRUG = """
[[reinforcement]]
number = 2
name = "Shrug"
response = { on = "would", kind = "lose_pl", do = { cancel = "WHAT" } }
"""
SWEEP = '{ coins = 1 }, { if = { turn = "own" }, then = { pl = -1, to = { vts = "enemy" } } }, { coins = 2 }'
HOMEWARD = 'passive = { on = "leave_after_combat", do = { send = "this_card", to = "hand" } }'
ESCORTED = {**LAST, "own": [vt("Coal", 10, ["X"]), "Reed"]}
test_stopping_and_leaving = plays(
    {
        "an effect is cancelled for one card": boost(
            SWEEP,
            "Bob: Play Shrug",
            {"enemy_hand": ["Shrug"]},
            SHRUG.replace("WHAT", "effect"),
            enemy_pl=[8, 7],
            coins=3,
        ),
        "the rest of an ability is cancelled": boost(
            SWEEP,
            "Bob: Play Shrug",
            {"enemy_hand": ["Shrug"]},
            SHRUG.replace("WHAT", "ability"),
            enemy_pl=[8, 8],
            coins=1,
            discard=["X"],
        ),
        "a winner leaves": case("ally", HOMEWARD, "End turn", ESCORTED, hand=["X"], spots=["Reed"]),
        "a loser leaves": case(
            "ally", HOMEWARD, "End turn", {**ESCORTED, "enemy": [vt("Volt", modifier=5), "Wave"]}, hand=["X"]
        ),
        "a fighter that stays does not": case(
            "ally",
            HOMEWARD.replace("= {", '= [{ cannot = "leave_after_combat" }, {', 1) + "]",
            "End turn",
            ESCORTED,
            allies=[["X"], []],
        ),
    }
)
