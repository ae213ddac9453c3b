"""Table-driven scenarios: a card's effects in TOML, a position, the presses, and what must follow.

Ann has Ada and Bob has Bea, unless the position says otherwise. The other cards are those of `plain`.
"""

import tomllib

import pytest

from rules.core.engine.cards import Pool
from rules.waifur.game import WAIFUR
from tests.rules.waifur import plain
from tests.rules.waifur import scenario as harness
from tests.rules.waifur.scenario import waifur

AN_ENEMY = '{ waifur = "enemy", pick = 1 }'


def ada(*programs, **marks):
    return waifur("Ada", programs=programs, **marks)


def bea(*programs, **marks):
    return waifur("Bea", programs=programs, **marks)


def cyd(*programs, **marks):
    return waifur("Cyd", programs=programs, **marks)


def written(effects, kind=plain.support, name="Kit", **fields):
    """A card with these TOML keys. It is a support called Kit, unless it says otherwise."""
    return kind(name, **fields) | tomllib.loads(effects)


def does(steps, **fields):
    """Kit, with one UNIQUE manual effect."""
    return written(f"manual = [{{ unique = true, do = [{steps}] }}]", **fields)


def set_of(cards, words=""):
    return {
        "name": "Later set",
        "waifur": [card for card in cards if "hp" in card],
        "program": [card for card in cards if "hp" not in card],
        **tomllib.loads(words),
    }


def offered(*labels, to="Ann"):
    """Among the presses: the player has exactly these choices."""

    def check(game):
        player = game if to == "Ann" else game.enemy
        left = [each for each in player.choices if not any(_is(player, label, each) for label in labels)]
        assert not left
        assert all(map(player.can, labels)), player.choices

    return check


def _is(player, label, text):
    return text == label or player.abbreviates(label, text)


def cannot(label, who="Ann"):
    def check(game):
        assert not (game if who == "Ann" else game.enemy).can(label)

    return check


def now(**expected):
    """Among the presses: these facts hold."""

    def check(game):
        facts = _facts(game)
        assert {key: facts[key] for key in expected} == expected, game.log

    return check


def next_turn(game):
    game.next_turn()


def bobs_turn(game):
    game.enemy.next_turn()


def _facts(game):
    team = [each for side in game.board.sides for each in side.waifur if each.card]
    programs = [program for each in team for program in each.programs if program.card]
    facts = {
        "damage": {each.card.name: each.damage for each in (*team, *programs) if each.damage},
        "disabled": sorted(each.card.name for each in (*team, *programs) if not each.enabled),
        "programs": {w.card.name: [p.card and p.card.name for p in w.programs] for w in team if w.programs},
        "attacks": {each.card.name: each.attack for each in programs if each.attack},
        "winner": game.board.winner,
        **{
            name: {each.card.name: getattr(each, name) for each in team if getattr(each, name)}
            for name in ("charge", "cache", "shield", "mb")
        },
    }
    for prefix, player in (("", game), ("enemy_", game.enemy)):
        facts |= {prefix + name: getattr(player.side, name) for name in ("deck", "score", "cooldown")}
        facts |= {f"{prefix}hand": [title.removesuffix(" LV1") for title in player.hand]}
        facts |= {f"{prefix}team": player.team}
    return facts


def run(game, presses):
    """A press is a label, or a tuple of them. Bob's start with "Bob: "."""
    for press in presses:
        if callable(press):
            press(game)
        elif isinstance(press, str) and press.startswith("Bob: "):
            game.enemy.act(press.removeprefix("Bob: "))
        else:
            game.act(press)


def start(cards, words="", *, own=None, enemy=("Bea",), **position):
    """Without `own`, the cards that can be are installed on Ada."""
    cards = cards if isinstance(cards, list) else [cards]
    pool = Pool([plain.PLAIN, WAIFUR.compile_set(set_of(cards, words))])
    own = own or [ada(*(card["name"] for card in cards if card.get("pp")))]
    return harness.scenario(own=own, enemy=enemy, pool=pool, **position)


def case(name, cards, position, *presses, **expected):
    return pytest.param((cards, position, (*presses, now(**expected))), id=name)


def cases(*table):
    """Makes the test that plays each case."""

    @pytest.mark.parametrize("scenario", table)
    def test(scenario):
        cards, position, presses = scenario
        run(start(cards, **position), presses)

    return test
