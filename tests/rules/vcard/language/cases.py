"""One invented card, X, played in a position among plain cards.

A script is the labels that are pressed, split by ">". "Bob:" in front says that Bob is asked, "+" joins
labels that are pressed together, "?" asserts all the choices, and "!" that a label is not among them.
"""

import tomllib
from functools import cache

import pytest

from rules.core.engine.cards import Pool
from rules.vcard.game import VCARD
from rules.vcard.set_format.compiler import compile_set
from tests.rules.vcard.scenario import FILLER, scenario

SHORT = {
    "@mine": '{ vts = "own", spot = "active" }',
    "@theirs": '{ vts = "enemy", spot = "active" }',
    "@all": '{ vts = "own" }',
}
PLAIN = """
name = "Plain"
code = "PN"
line = [
  { number = 1, name = "Coal", element = "fire" },
  { number = 4, name = "Reed", element = "grass" },
  { number = 7, name = "Wave", element = "water" },
  { number = 10, name = "Volt", element = "electric" },
]
mascot = [
  { number = 20, name = "Pup", element = "platinum" },
  { number = 21, name = "Kit", element = "platinum", snap = [{ coins = 2 }] },
  { number = 23, name = "Hum", element = "platinum", lock = [{ coins = 1 }] },
  { number = 24, name = "Bud", element = "platinum", snap = [{ grow = { coins = 1 } }] },
  { number = 22, name = "Cub", element = "fire", partner = "Coal" },
]
ally = [{ number = 30, name = "Pal", pl = 1 }, { number = 31, name = "Chum" }]
boost = [
  { number = 40, name = "Jab", snap = [{ pl = -2, to = @theirs }] },
  { number = 41, name = "Yank", snap = [{ send = { allies = "enemy", pick = 1 }, to = "discard" }] },
  { number = 42, name = "Rot", snap = [{ decay = 1, to = @theirs }] },
  { number = 43, name = "Sip", snap = [{ draw = 1 }] },
  { number = 44, name = "Trade", snap = ["swap"] },
  { number = 45, name = "Snack", snap = [{ feed = @all }] },
  { number = 46, name = "Seek", snap = [{ search = "Ally" }] },
  { number = 47, name = "Singe", snap = [{ burn_spot_of = @theirs }] },
  { number = 48, name = "Wake", snap = [{ unlock = { cards = "own" } }] },
]
"""
_NEEDS = {"line": 'element = "fire"', "mascot": 'element = "platinum"'}


def compiled(text):
    for short, selector in SHORT.items():
        text = text.replace(short, selector)
    return compile_set(tomllib.loads(text))


@cache
def _plain():
    return compiled(PLAIN)


def pool_with(card_set):
    return Pool([*VCARD.pool.sets, _plain(), card_set])


def set_of(table, body, words=""):
    entry = f'[[{table}]]\nnumber = 1\nname = "X"\n{_NEEDS.get(table, "")}\n{body}'
    return compiled(f'name = "Trial"\ncode = "TR"\n{entry}\n{words}')


def follow(game, script):
    for written in filter(None, map(str.strip, script.split(">"))):
        player = game.enemy if written.startswith("Bob:") else game
        step = written.removeprefix("Bob:").strip()
        if step.startswith("?"):
            assert sorted(each.split(" (")[0] for each in player.choices) == sorted(step[1:].split("|"))
        elif step.startswith("!"):
            assert not player.can(step[1:])
        else:
            player.pick(*step.split(" + "))


def _seen(player, fact):
    vts = [each for each in player.side.spots if each]
    match fact:
        case "pl" | "decay" | "locked" | "bolstered" | "submerged":
            return [getattr(each, fact) for each in vts]
        case "allies":
            return [[ally.card.name for ally in each.allies] for each in vts]
        case "hand":
            return [each for each in player.hand if each != FILLER]
        case "held":
            return player.side.hand
        case "coins" | "points" | "burned" | "deck":
            return getattr(player.side, fact)
    return getattr(player, fact)


def check(pool, script, position, expected):
    game = scenario(pool=pool, **{"own": ["Coal", "Reed", "Wave"], "enemy": ["Volt", "Wave"], **position})
    follow(game, script)
    seen = {
        fact: _seen(game.enemy if fact.startswith("enemy_") else game, fact.removeprefix("enemy_"))
        for fact in expected
    }
    assert seen == expected, game.log


def case(table, body, script, position=None, words="", **expected):
    """X is in Ann's hand, unless the position has it. `expected` is what the players see at the end."""
    position = dict(position or {})
    if "'X'" not in repr(position):
        position["hand"] = ["X", *position.get("hand", ())]
    return table, body, words, script, position, expected


def boost(steps, script="", position=None, words="", **expected):
    return case("boost", f"snap = [{steps}]", f"Play X > {script}", position, words, **expected)


def passive(written, script="", position=None, words="", **expected):
    """X is Ann's Mascot."""
    return case(
        "mascot", f"passive = {written}", script, {"mascot": "X", **(position or {})}, words, **expected
    )


def plays(cases):
    """A test of each case, by its name."""

    @pytest.mark.parametrize("name", cases)
    def test(name):
        table, body, words, script, position, expected = cases[name]
        assert expected or "?" in script or "!" in script
        check(pool_with(set_of(table, body, words)), script, position, expected)

    return test


LAST = {"turn": 6, "second": True}
"""Combat follows this turn."""
ROUND_TRIP = "End turn > Bob: End turn"
