"""The published schemas, and the guide to the effect language."""

import json
import re
import tomllib

import pytest
from jsonschema import Draft202012Validator

from rules.core.effects.terms import Condition, Step
from rules.sets import BadSetError, read, schema, template_csv
from tests.rules.sets.generated_docs import DOCS, GUIDE, current
from tests.rules.sets.guide_examples import compiled_examples
from tests.rules.sets.samples import WAIFUR, on_install, support, vt

ALLY = '[[ally]]\nnumber = 9\nname = "Oar"\n'
REINFORCEMENT = '[[reinforcement]]\nnumber = 9\nname = "Oar"\n'
# Cards on which a term's example can stand, where $ is. It must be sound on one of them.
HOSTS = {
    "vcard": {
        Step: [
            vt("snap = [$]"),
            vt("snap = [{ look = 2 }, $]"),
            REINFORCEMENT + 'response = { on = "enemy_support", do = $ }',
            REINFORCEMENT + 'response = { on = "would", do = $ }',
        ],
        Condition: [ALLY + "snap = { if = $, do = { draw = 1 } }"],
    },
    "waifur": {
        Step: [
            support(f"manual = [{{ unique = true, do = [{before}$] }}]") for before in ("", "{ look = 2 }, ")
        ],
        Condition: [support('auto = [{ on = "upgrade", if = $, do = { draw = 1 } }]')],
    },
}


def published(game):
    return json.loads((DOCS / "schemas" / f"{game.key}.json").read_text(encoding="utf-8"))


def test_the_generated_docs_are_current():
    stale = [path.name for path, text in current().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run: make docs"


def test_the_published_schema_is_a_valid_one(game):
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


def test_every_example_in_the_guide_loads_and_fits_the_schema(game):
    examples = [each for of, each in compiled_examples(GUIDE.read_text(encoding="utf-8")) if of is game]
    assert len(examples) > 10
    validator = Draft202012Validator(published(game))
    for card_set in examples:
        validator.validate(json.loads(card_set.source))


def test_every_terms_example_works_on_a_card(game):
    for term in game.language.terms:
        hosts, example = (
            HOSTS[game.key][Step if issubclass(term, Step) else Condition],
            game.language.bound(term).example,
        )
        card_set = first_sound(game, [f"{host.replace('$', example)}\n[status.Charm]" for host in hosts])
        assert card_set.cards[0].text


def first_sound(game, texts):
    try:
        return read(game, "a.toml", texts[0].encode()).card_set
    except BadSetError:
        if len(texts) == 1:
            raise
        return first_sound(game, texts[1:])


def words_of(part):
    if isinstance(part, dict):
        yield from part.get("properties", ())
        yield from (value for value in part.get("enum", ()) if isinstance(value, str))
        part = list(part.values())
    for each in part if isinstance(part, list) else ():
        yield from words_of(each)


def test_every_key_and_named_value_is_on_a_vocabulary_page(game):
    text = "".join(
        GUIDE.with_name(f"effects-{key}.md").read_text(encoding="utf-8") for key in ("shared", game.key)
    )
    words = {
        re.sub(r"(?<=.)_(at_least|at_most|above|below)$|^remove_", "", word)
        for word in words_of(schema(game))
    }
    assert {word for word in words if f"`{word}`" not in text} == set()
