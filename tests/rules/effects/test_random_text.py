"""Random abilities use the whole language, and their text says what they do."""

import re
from collections import defaultdict
from copy import deepcopy
from random import Random

import pytest

from rules.core.effects.amounts import Count, UpTo
from rules.core.effects.filters import Filter
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Condition, Part, Step
from rules.core.effects.vocabulary import Entry
from rules.core.set_format import definitions
from rules.core.set_format.problems import SetProblemsError
from rules.core.text.models import parts
from rules.games import GAMES
from tests.rules.effects.drafting import fields_of, written_terms
from tests.rules.effects.generator import entries, header_of, places, random_set
from tests.rules.effects.meaning import meaning
from tests.rules.effects.random_games import set_of

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

SEEDS = range(8)

UNSOUND = {
    "a doubled word": r"\b(?!that\b)([a-z]+) \1\b",
    "an empty slot": r"  | [,.;:)”]|[(“] |\(\)|,,|[,;:]\.|\.\."
    r"|\b(a|an|the|of|to|each|and|or|if|then)[,.;:)]|[{}$\0]",
    "a Python value": r"\b(None|True(?! Form)|False)\b|\w_\w",
    "the wrong article": r"\b[Aa] (?!one)\[?[aeiouAEIOU]|\b[Aa]n \[?[^aeiouAEIOU\[\d]",
    "a plural for one": r"(?<![\d+−])(?<!level )(?<!LEVEL )"
    r"\b1 (more |fewer )?(cards|VTs|Coins|points|times|programs)\b",
    "a singular for several": r"(?<![\w+−])[2-9] (more |fewer )?(card|VT|Coin|point|time|program)\b",
    "wrong agreement": r"(^|, |\. |— |then |[Ww]hen |[Ii]f )"
    r"([Yy]ou (has|is|was|does|gets)|[Yy]our opponent (have|are|do|get))\b",
    "a choice among one": r"\b(one|\d) of (it|this|that|its|the triggering card)\b",
}


def faults_in(text):
    faults = [f"{fault}: {found[0]!r}" for fault, each in UNSOUND.items() if (found := re.search(each, text))]
    balanced = all(text.count(opening) == text.count(closing) for opening, closing in ("()", "“”", "[]"))
    return faults + ["a bracket left open"] * (not balanced)


def texts_of(card_set):
    return [card.text for card in card_set.cards if card.ability_keys] + [
        each.meaning for each in card_set.definitions
    ]


def test_a_seed_gives_the_same_set(game):
    first, again, other = (random_set(game, Random(seed), 5) for seed in (1, 1, 2))
    assert first == again != other


def test_every_ability_is_worded_soundly_and_the_same_once_stored(game):
    for seed in SEEDS:
        card_set = game.compile_set(set_of(game, seed))
        texts = texts_of(card_set)
        assert len(texts) >= 16
        assert {text: faults for text in texts if (faults := faults_in(text))} == {}
        assert texts_of(game.open_set(card_set.source)) == texts


def _variants(written, values, rng):
    """Changes it in place: each key left out, and then given a value that the key has on another card."""
    for table, key in list(places(written)):
        before = dict(table)
        del table[key]
        yield
        table.clear()
        table.update(before | {key: rng.choice(values[key])})
        yield
        table.update(before)


def _model(game, data, table):
    language = definitions.for_set(game.language, data, stored=False)
    return game.set_model.model_validate({"name": data["name"], table: data[table]}, context=language)


def misleading_texts(game, data, rng):
    """Yields each ability that has another's text and not its meaning, and None for each that is fine."""
    values, header = defaultdict(list), header_of(data)
    for table, key in places([entry[slot] for _, entry, slot in entries(deepcopy(data))]):
        values[key].append(table[key])
    for table, entry, slot in entries(deepcopy(data)):
        alone, original = header | {table: [entry]}, deepcopy(entry)

        def meant(entry, table=table):
            model = _model(game, header | {table: [entry]}, table)
            return meaning(next((each for each in parts(model) if isinstance(each, Part)), None))

        text = game.compile_set(alone).cards[0].text
        for _ in _variants(entry[slot], values, rng):
            try:
                same = entry != original and game.compile_set(alone).cards[0].text == text
            except SetProblemsError:
                continue
            misleads = same and meant(entry) != meant(original)
            yield (text, original[slot], deepcopy(entry[slot])) if misleads else None


def test_whatever_changes_an_abilitys_meaning_changes_its_text(game):
    compared = [
        each for seed in SEEDS[:8:2] for each in misleading_texts(game, set_of(game, seed), Random(seed))
    ]
    assert len(compared) > 200
    assert [each for each in compared if each] == []


def _all_there_is(language):
    """As `_used_in` names them."""
    vocabulary = language.vocabulary
    terms = {term for family in (Step, Condition) for term in written_terms(language, family).values()}
    wanted = {
        (term.__name__, key) for term in (*terms, Count, UpTo) for key in fields_of(language.bound(term))
    }
    wanted |= {("filter", key) for key in fields_of(Selector)}
    wanted |= {("property", each.name) for each in vocabulary.properties}
    wanted |= {(head.name, scope) for head in vocabulary.heads.values() for scope in head.scopes}
    wanted |= {("by", each) for each in vocabulary.subjects}
    tables = "events zones places moments stats actions harms ignorable quantities marks"
    return wanted | {
        (type(each).__name__, each.name)
        for name in tables.split()
        for each in getattr(vocabulary, name).values()
    }


def _used_in(part):
    name = "filter" if isinstance(part, Filter) else type(part).__name__
    for key, value in part.given.items():
        yield name, key
        if isinstance(value, str):
            yield key, value
        for each in value if isinstance(value, tuple | dict) else [value]:
            if isinstance(each, Entry):
                yield type(each).__name__, each.name
    if isinstance(part, Filter):
        yield from (("property", each.name) for each, _, _ in part.properties)


def test_a_few_sets_use_most_terms_fields_and_words_of_the_language(game, monkeypatch):
    wanted, used, validate = _all_there_is(game.language), set(), Part.model_validate.__func__

    def noting(cls, *given, **how):
        """Shorthands are gone by the time that a set has compiled."""
        model = validate(cls, *given, **how)
        used.update(word for each in parts(model) for word in _used_in(each))
        return model

    sets = [set_of(game, seed) for seed in SEEDS]
    monkeypatch.setattr(Part, "model_validate", classmethod(noting))
    for data in sets:
        game.compile_set(data)
    assert len(used & wanted) > 0.6 * len(wanted)
