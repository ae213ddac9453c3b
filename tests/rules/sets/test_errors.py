"""What an author is told about a mistake, or about a spelling that has been replaced."""

import tomllib

import pytest
from jsonschema import Draft202012Validator

from rules.core.effects.terms import Condition, Step
from rules.core.set_format.definitions import for_set
from rules.sets import read, schema, upgraded_file
from tests.rules.sets.samples import VCARD, WAIFUR, on_install, problems, support, vt

CHARM = {"status": {"Charm": {}}}
MASCOT = '[[mascot]]\nnumber = 9\nname = "Gull"\nelement = "water"\n'
ALLY = '[[ally]]\nnumber = 9\nname = "Oar"\n'


def test_every_term_has_an_example_that_is_right_in_the_game(game):
    language, whole = for_set(game.language, CHARM, stored=False), schema(game)
    for term in language.terms:
        family = Step if issubclass(term, Step) else Condition
        example = language.bound(term).example
        assert any(key in example for key in term.keys(language.vocabulary)), term
        written = tomllib.loads(f"x = {example}")["x"]
        assert isinstance(language.read(family, written), family)
        Draft202012Validator({"$defs": whole["$defs"], "$ref": f"#/$defs/{family.__name__}"}).validate(
            written
        )


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("snap = [{ explode = 1 }]", "no step is called 'explode'; a step is written as in { draw = 2 }"),
        ('snap = ["draw"]', "draw needs a value, as in { draw = 2 }"),
        ("snap = [{ pl = 1 }]", "snap.to: this is missing; a right example is { pl = 1, to = "),
        ("snap = [{ hand_at_least = 1 }]", "is a condition, and a step goes here"),
        ("snap = { if = { draw = 1 }, do = { draw = 1 } }", "is a step, and a condition goes here"),
        ("snap = [{ feed = 1 }]", '{ vts = "enemy", pick = 1 }'),
        ('passive = { pl = 1, to = "this" }', "or a change that lasts, as in { grant"),
        ('snap = "draw"', "a right example is { do = [{ draw = 1 }] }"),
    ],
)
def test_a_mistake_is_told_once_with_a_right_example(written, told):
    (problem,) = problems(VCARD, "a.toml", vt(written))
    assert problem.startswith("Line 6 (Buoy)")
    assert told in problem


def test_an_unknown_step_is_not_also_called_empty():
    for steps in ('"explode"', "[{ explode = 1 }]", "{ choose = [{ explode = 1 }, { draw = 1 }] }"):
        (problem,) = problems(WAIFUR, "a.toml", on_install(steps))
        assert "no step is called 'explode'" in problem


def feeding(flag):
    return vt(f'snap = [{{ feed = {{ vts = "own", {flag} = true }} }}]')


def only_if(condition):
    return vt(f"snap = {{ if = {condition}, do = {{ draw = 1 }} }}")


@pytest.mark.parametrize(
    ("text", "replacement"),
    [
        (MASCOT + "keeps_coins = 2", 'passive = { grant = { coins_kept = 2 }, to = "you" }'),
        (ALLY + "blocks_advantage = true", 'passive = { cannot = "be_at_disadvantage" }'),
        (feeding("evolved_last_turn"), '{ vts = "own", did_last_turn = "evolve" }'),
        (feeding("moved"), '{ vts = "own", did_this_turn = "move" }'),
        (feeding("other_line"), 'not = { same_line_as = "this" }'),
        (vt('snap = [{ search = { type = "VT", evolves_backstage = true } }]'), 'evolves = { vts = "own"'),
        (vt("snap = [{ retrieve = true, frozen = true }]"), '{ cannot = "play", to = "those"'),
        (only_if('{ beside = "Oar" }') + ALLY, '{ exists = { allies = "attached", name = "Oar" } }'),
        (vt("snap = [{ limit_supports = 1 }]"), "{ limit = { supports = 1 }"),
        (only_if('{ did = "ally" }'), '{ did = "play", what = "Ally" }'),
        (only_if('{ did = "reinforcement" }'), 'what = "Reinforcement", when = "opposing_turn"'),
    ],
)
def test_an_old_spelling_is_shown_its_replacement_and_can_be_upgraded(text, replacement):
    (problem,) = problems(VCARD, "a.toml", text)
    upgraded = upgraded_file(VCARD, text.encode(), "Harbour")

    assert replacement in problem
    assert replacement in upgraded
    assert read(VCARD, "a.toml", upgraded.encode()).card_set.cards


@pytest.mark.parametrize(
    ("definition", "conflicts"),
    [
        ('[status.Charm]\nreminder = "Other words."\nuntil = "turn_end"', False),
        ('[status.Spell]\nuntil = "next_turn_end"', False),
        ('[status.Charm]\nuntil = "next_turn_end"', True),
        ('[counter.charm]\nuntil = "turn_end"', True),
    ],
)
def test_two_sets_cannot_give_a_status_two_meanings(definition, conflicts):
    game = read(WAIFUR, "a.toml", (support() + '[status.Charm]\nuntil = "turn_end"').encode()).game
    text = support(name="Oar", number=951) + definition
    if conflicts:
        (problem,) = problems(game, "b.toml", text)
        assert problem.startswith("Line 9")
        assert "a has a different status called Charm" in problem
    else:
        assert read(game, "b.toml", text.encode()).card_set.cards
