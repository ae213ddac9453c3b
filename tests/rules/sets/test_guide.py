"""The published schemas, and the guide to the effect language."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rules.core.effects.terms import Condition, Step
from rules.sets import BadSetError, read, schema, template_csv
from tests.rules.sets.samples import WAIFUR, on_install, support, vt

DOCS = Path(__file__).parents[3] / "docs"
SHARED = (DOCS / "card-authors" / "effects.md").read_text(encoding="utf-8")
REINFORCEMENT = '[[reinforcement]]\nnumber = 9\nname = "Oar"\n'
ALLY = '[[ally]]\nnumber = 9\nname = "Oar"\n'

# Cards on which an example can stand, where $ is. It must be sound on one of them.
HOSTS = {
    "vcard": {
        "ability": [vt("$"), vt() + REINFORCEMENT + "$"],
        Step: [vt("snap = [$]"), vt() + REINFORCEMENT + 'response = { on = "enemy_support", do = $ }'],
        Condition: [vt() + ALLY + "snap = { if = $, do = { draw = 1 } }"],
    },
    "waifur": {
        "ability": [support("$")],
        Step: [support("manual = [{ unique = true, do = $ }]")],
        Condition: [support("manual = [{ unique = true, if = $, do = { draw = 1 } }]")],
    },
}


def published(game):
    return json.loads((DOCS / "schemas" / f"{game.key}.json").read_text(encoding="utf-8"))


def guide(game):
    return (DOCS / "card-authors" / f"effects-{game.key}.md").read_text(encoding="utf-8")


def whole_sets(text):
    return re.findall(r"```toml\n(.*?)```", text, re.DOTALL)


def test_the_published_schema_is_current(game):
    assert published(game) == schema(game), f"run: duelhall set schema --game {game.key}"
    Draft202012Validator.check_schema(published(game))


def test_the_built_in_sets_and_the_template_fit_the_schema(game):
    for card_set in read(game, "a.csv", template_csv(game).encode()).game.pool.sets:
        Draft202012Validator(published(game)).validate(json.loads(card_set.source))


@pytest.mark.parametrize("slip", [("cdmg", "cmdg"), ("pick", "pik"), ("host", "hots"), ("summon", "draw")])
def test_a_slip_does_not_fit_the_schema(slip):
    steps = '{ may = [{ cdmg = 1, to = { waifur = "enemy", pick = 1 } }, { enable = "host" }, "summon"] }'
    fits = Draft202012Validator(published(WAIFUR)).is_valid
    assert fits(tomllib.loads(f'name = "A"\n{on_install(steps)}'))
    assert not fits(tomllib.loads(f'name = "A"\n{on_install(steps.replace(*slip))}'))


def test_every_example_loads_and_fits_the_schema(game):
    examples = re.findall(r"\| `([^`]* = [^`]*)` \|$", SHARED + guide(game), re.MULTILINE)
    assert len(examples) > len(game.language.terms)
    choices = [[text] for text in whole_sets(guide(game) + SHARED * (game is WAIFUR))]
    for example in examples:
        key = example.split()[1]
        kind = next((each for each in (Step, Condition) if key in game.language.named(each)), "ability")
        choices.append([host.replace("$", example) for host in HOSTS[game.key][kind]])
    validator = Draft202012Validator(published(game))
    for texts in choices:
        validator.validate(json.loads(first_sound(game, texts).source))


def first_sound(game, texts):
    try:
        return read(game, "a.toml", texts[0].encode()).card_set
    except BadSetError:
        if len(texts) == 1:
            raise
        return first_sound(game, texts[1:])


def test_every_term_has_a_row_with_its_fields_and_an_example(game):
    rows = (SHARED + guide(game)).splitlines()
    for term in game.language.terms:
        keys = [field.alias or name for name, field in term.model_fields.items()]
        own = [row for row in rows if row.startswith(f"| `{keys[0]}` |") and f"`{{ {keys[0]} = " in row]
        assert any(all(f"`{key}`" in row for key in keys) for row in own), keys


def words_of(part):
    if isinstance(part, dict):
        yield from part.get("properties", ())
        yield from (value for value in part.get("enum", ()) if isinstance(value, str))
        part = list(part.values())
    for each in part if isinstance(part, list) else ():
        yield from words_of(each)


def test_every_key_and_named_value_is_in_the_guide(game):
    text = SHARED + guide(game)
    assert {word for word in words_of(schema(game)) if f"`{word}`" not in text} == set()
