"""A set's own keywords, statuses, counters and card types."""

import pytest

from rules.vcard.deck_rules import deck_rule_problems
from tests.rules.vcard.language.cases import LAST, ROUND_TRIP, boost, case, plays, set_of
from tests.rules.vcard.scenario import vt

WORDS = """
[keyword.rally]
reminder = "Raise a VT."
do = { pl = "$n", to = "$target" }
[keyword.flush]
if = { coins_at_least = "$n" }
[keyword.sturdy]
passive = { cannot = "lose_pl" }
[status.dazed]
passive = { grant = { pl = -1 } }
until = "enemy_turn_end"
[counter.charge]
[counter.crown]
most = 1
passive = [{ grant = { pl = 1 } }, { on = "evolve", do = { coins = 3 } }]
"""
DAZE = '{ give = "dazed", to = @theirs }'
CROWN = '{ give = "crown", to = @mine }'
CHARGED = """snap = [{ give = "charge", amount = 2, to = @mine }, { give = "charge", to = @all }]
lock = { cost = { remove = "charge", amount = 3, from = { vts = "own", pick = 1 } }, do = { coins = 1 } }"""

test_words = plays(
    {
        "a keyword for steps": boost(
            '{ rally = 2, to = { vts = "own", pick = 1 } }', "Reed", None, WORDS, pl=[8, 10, 8]
        ),
        "a keyword for a condition": boost(
            "{ if = { flush = 2 }, then = { draw = 1 } }, { if = { flush = 3 }, then = { draw = 5 } }",
            "",
            {"coins": 2},
            WORDS,
            held=1,
        ),
        "a keyword for a passive": case(
            "line",
            'passive = "sturdy"',
            "End turn > Bob: Play Jab",
            {"own": ["X"], "enemy_hand": ["Jab"]},
            WORDS,
            pl=[8],
        ),
        "a status does not stack": boost(f"{DAZE}, {DAZE}", "", None, WORDS, enemy_pl=[7, 8]),
        "a status ends": boost(DAZE, ROUND_TRIP, None, WORDS, enemy_pl=[8, 8]),
        "a status keeps another off": boost(DAZE, "Play Rot", {"hand": ["Rot"]}, WORDS, enemy_decay=[0, 0]),
        "and is kept off by one": boost(
            DAZE, "", {"enemy": [vt("Volt", submerged=True)]}, WORDS, enemy_pl=[8]
        ),
        "a status can be cleansed": boost(f'{DAZE}, "cleanse"', "", None, WORDS, enemy_pl=[8, 8]),
        "a counter is no status": boost(
            f'{CROWN}, {{ cleanse = "all" }}', "", {"own": [vt("Coal", decay=1)]}, WORDS, pl=[9], decay=[0]
        ),
        "a counter's most": boost(
            f'{CROWN}, {CROWN}, {{ coins = {{ count = "crown", of = @mine }} }}', "", None, WORDS, coins=1
        ),
        "a counter gives an ability": boost(CROWN, "Evolve Coal PL9", {"hand": ["Coal PL9"]}, WORDS, coins=3),
        "a cost comes from who can pay it": case("mascot", CHARGED, "Play X > Lock X", None, WORDS, coins=1),
    }
)


def own_type(sits, replaced_by="same_type", counts_as="support", more=""):
    return f"""[[other]]
number = 2
name = "Y"
type = "Realm"
[type.Realm]
sits = "{sits}"
replaced_by = "{replaced_by}"
counts_as = "{counts_as}"
copies = 2
{more}"""


def realm(body, script, position, words, **expected):
    return case("other", f'type = "Realm"\n{body}', script, position, words, **expected)


WORLD, GEAR = own_type("table"), own_type("vt", "nothing", more="most = 1")
HEAT = 'passive = { grant = { pl = 1 }, to = { vts = "any", element = "water" } }'
WORN = 'passive = { grant = { pl = 2 } }\nlock = [{ move_ally = "this_card" }]'
CANCEL = '\n[[reinforcement]]\nnumber = 3\nname = "Z"\nresponse = { on = "enemy_support", do = "cancel" }'

test_card_types = plays(
    {
        "it affects both sides": realm(
            HEAT, "Play X", None, WORLD, pl=[8, 8, 9], enemy_pl=[8, 9], discard=[]
        ),
        "it outlasts combat": realm(
            HEAT, "Play X > End turn", {**LAST, "own": [vt("Coal", 10), "Wave"]}, WORLD, pl=[9]
        ),
        "either player replaces it": realm(
            HEAT, "Play X > End turn > Bob: Play Y", {"enemy_hand": ["Y"]}, WORLD, pl=[8, 8, 8], discard=["X"]
        ),
        "each side has its own": realm(
            HEAT, "Play X > End turn > Bob: Play Y", {"enemy_hand": ["Y"]}, own_type("side"), pl=[8, 8, 9]
        ),
        "it hears that it is replaced": realm(
            'passive = { on = "replaced", do = { coins = 1 } }',
            "Play X > Play Y",
            {"hand": ["Y"]},
            WORLD,
            coins=1,
        ),
        "it counts as a Support": realm("", "Play X > Play Sip > !Play Y", {"hand": ["Sip", "Y"]}, WORLD),
        "it counts as a Mascot": realm(
            "", "Play X > !Play Pup", {"hand": ["Pup"]}, own_type("side", counts_as="mascot")
        ),
        "it can be cancelled": realm(
            HEAT, "Play X > Bob: Play Z", {"enemy_hand": ["Z"]}, WORLD + CANCEL, pl=[8, 8, 8], discard=["X"]
        ),
        "it can be searched for": realm(
            'snap = [{ search = "Realm" }]', "Play X > Y", {"deck": ["Y"]}, WORLD, hand=["Y"]
        ),
        "it can be discarded": realm(
            'lock = [{ send = { cards = "any", type = "Realm" }, to = "discard" }]',
            "Play X > Lock X",
            None,
            WORLD,
            discard=["X"],
        ),
        "its place can be full": realm(
            "", "Play X > !Play Y", {"hand": ["Y"]}, own_type("side", "nothing", more="most = 1")
        ),
        "one to a VT": realm(
            WORN, "Play X > Coal > Play Y > ?Reed|Wave", {"hand": ["Y"]}, GEAR, pl=[10, 8, 8]
        ),
        "it moves to a VT with room": realm(
            WORN, "Play X > Coal > Play Y > Reed > Lock X", {"hand": ["Y"]}, GEAR, pl=[8, 8, 10]
        ),
        "it is no Ally": realm(
            WORN, "Play X > Coal > End turn > Bob: Play Yank", {"enemy_hand": ["Yank"]}, GEAR, pl=[10, 8, 8]
        ),
        "it goes with its VT": realm(
            WORN, "Play X > Coal > End turn > Reed", LAST, GEAR, discard=["Coal", "X"]
        ),
        "it has a filter": realm('attach_to = { spot = "backstage" }', "Play X > ?Reed|Wave", None, GEAR),
    }
)


@pytest.mark.parametrize(("copies", "refused"), [(2, False), (3, True)])
def test_a_deck_holds_as_many_as_the_type_says(copies, refused):
    card = set_of("other", 'type = "Realm"', WORLD).cards[0]
    assert any(each.card == card.id for each in deck_rule_problems({card: copies}, 50)) == refused


def test_a_card_shows_the_keyword_and_carries_its_reminder():
    (card,) = set_of("boost", "snap = [{ rally = 2, to = @mine }]", WORDS).cards
    assert card.text == "Rally 2 your Active VT."
    assert [each.reminder for each in card.definitions] == ["Raise a VT."]
