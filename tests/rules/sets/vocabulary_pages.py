"""Writes the card authors' vocabulary pages from the language's own tables and docstrings."""

import inspect
import re
from typing import Literal, get_args, get_origin

from rules.core.effects import abilities, amounts, changes, durations, filters, patterns, selectors
from rules.core.effects.language import SHARED_TERMS
from rules.core.effects.properties import Category, Flag, Number, Relation
from rules.core.effects.terms import Condition, Step
from rules.core.set_format import definitions, printed
from rules.games import GAMES
from rules.sets.schemas import field_meaning
from rules.vcard.set_format import abilities as vcard_abilities
from rules.vcard.set_format import schema as vcard_schema
from rules.waifur.set_format import ability_schema as waifur_abilities
from rules.waifur.set_format import schema as waifur_schema

NOTICE = "<!-- Generated from the code. Run `make docs` to write it again. -->"
SHARED_INTRO = """\
These steps, conditions and keys work in either game. [Writing cards in TOML](effects.md) teaches them.
Each game adds its own: see [VCard](effects-vcard.md) and [PROJECT:WAIFUR](effects-waifur.md)."""
GAME_INTRO = """\
This page lists what is particular to this game. [Writing cards in TOML](effects.md) teaches the language,
and [the vocabulary of both games](effects-shared.md) has the rest. The examples are Duelhall's own, and
unofficial."""
SCHEMAS = {"vcard": vcard_schema, "waifur": waifur_schema}
ABILITIES = {
    "vcard": {
        "a triggered `passive`": vcard_abilities.TriggeredPassive,
        "a standing `passive`": vcard_abilities.StandingPassive,
        "a by-hand `passive`": vcard_abilities.Always,
        "`action`": vcard_abilities.Action,
        "`response`": vcard_abilities.Response,
    },
    "waifur": {
        "`manual`": waifur_abilities.ManualEffect,
        "a trigger": waifur_abilities.TriggeredEffect,
        "a standing effect": waifur_abilities.StandingEffect,
        "a by-hand `auto` or `global`": waifur_abilities.UntimedEffect,
    },
}
COMMON_KEYS = {
    "a duration": durations.Timed,
    "an event": patterns.EventPattern,
    "a change": changes.Change,
    "a count": amounts.Tally,
}
"""Explained once, and only named beside each step that has them."""
KINDS = {"vt": "VT", "ally": "Ally", "mascot": "Mascot", "other": "own type", "card": "card in a zone"}


def code(words, joint=", "):
    return joint.join(f"`{each}`" for each in words if each)


def prose(text):
    """Docstrings quote a value, which a page shows as code."""
    text = re.sub(r'`[^`]*`|"([$a-z]\w*)"', lambda found: f"`{found[1]}`" if found[1] else found[0], text)
    text = " ".join(text.split())
    return text if text.endswith(".") else f"{text}."


def table(heading, columns, rows, intro=""):
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n\n".join(filter(None, (heading, intro, "\n".join(f"| {' | '.join(each)} |" for each in lines))))


def values_of(annotation):
    if get_origin(annotation) is Literal:
        return [each for each in get_args(annotation) if isinstance(each, str)]
    return [value for each in get_args(annotation) for value in values_of(each)]


def with_values(text, annotation):
    values = values_of(annotation)
    return text if all(f"`{each}`" in text for each in values) else f"{text} Values: {code(values)}."


def keys_of(model, *but_for):
    """Each key with its meaning, apart from those that it has as they are in one of `but_for`."""
    inherited = {(name, field_meaning(base, name)) for base in but_for for name in base.model_fields}
    for name, field in model.model_fields.items():
        if (meaning := field_meaning(model, name)) and (name, meaning) not in inherited:
            text = with_values(prose(meaning), field.annotation)
            if isinstance(field.default, str) and field.default and f"`{field.default}`" in text:
                text += f" The default is `{field.default}`."
            yield field.alias or name, text


def key_table(heading, models, *but_for, intro=""):
    """A key that several of the models have with one meaning gets one row."""
    owners = {}
    for label, model in models.items():
        for row in keys_of(model, *but_for):
            owners.setdefault(row, []).append(label)
    if len(models) == 1:
        return table(heading, ["key", "meaning"], [(code([key]), text) for key, text in owners], intro)
    rows = [(code([key]), ", ".join(labels), text) for (key, text), labels in owners.items()]
    return table(heading, ["key", "in", "meaning"], rows, intro)


def term_row(term, example):
    bases = [base for base in COMMON_KEYS.values() if issubclass(term, base)]
    common = dict.fromkeys(key for base in bases for key, _ in keys_of(base) if key != term.key())
    keys = dict(keys_of(term, *bases))
    own = keys.pop(term.key(), "")
    # A note of a few words, such as "How many", says no more than the example does.
    own = f"`{term.key()}`: {own}" * (len(own.split()) > 3 and own != "Written as just its name.")
    lines = [
        prose(inspect.getdoc(term)),
        own,
        *(f"`{key}`: {text}" for key, text in keys.items()),
        f"[Common keys](effects-shared.md#common-keys): {code(common)}." * bool(common),
    ]
    return code([term.key()]), "<br>".join(filter(None, lines)), code([example])


def is_shared(term):
    examples = {game.language.bound(term).example for game in GAMES.values()} if term in SHARED_TERMS else ()
    return len(examples) == 1


def term_tables(language, *, shared):
    terms = [term for term in language.terms if is_shared(term) == shared]
    for family in (Step, Condition):
        noun = family.__name__.lower()
        rows = [term_row(term, language.bound(term).example) for term in terms if issubclass(term, family)]
        yield table(
            f"## {noun.title()}s",
            [noun, "meaning", "example"],
            sorted(rows, key=lambda row: row[0].strip("`")),
        )


def shared_page():
    own_words = {
        "`keyword`": definitions.KeywordSpec,
        "`status`": definitions.MarkSpec,
        "`counter`": definitions.CounterSpec,
        "`type`": definitions.TypeSpec,
    }
    texts = {
        "a card": printed.PrintedCard,
        "a definition": printed.Printed,
        "`unread`": printed.UnreadSpec,
    }
    return [
        "# The vocabulary of both games",
        SHARED_INTRO,
        key_table("## Abilities", {"any ability": abilities.Ability, "a trigger": abilities.Triggered}),
        *term_tables(GAMES["vcard"].language, shared=True),
        key_table("## Common keys", COMMON_KEYS),
        key_table("## Selectors", {"": selectors.Selector}, filters.Filter),
        key_table("## Filters", {"": filters.Filter}),
        key_table("## Amounts", {"a count": amounts.Count, "a choice": amounts.UpTo}, amounts.Tally),
        key_table("## A set's own words", {"the set": definitions.SetHeader, **own_words}, printed.Printed),
        key_table("## Printed text", texts),
    ]


def entries(heading, noun, listed, intro="", **more):
    """Neighbours that have all but their names in common share a row."""
    rows = {}
    for each in listed:
        rows.setdefault((prose(each.meaning), *(cell(each) for cell in more.values())), []).append(each.name)
    columns = [noun, "meaning", *(name.replace("_", " ") for name in more)]
    return table(heading, columns, [(code(names), *cells) for cells, names in rows.items()], intro)


def event_keys(event):
    kinds = f"`kind` ({code(event.kinds)})" if code(event.kinds) else "`kind`" * event.of_marks
    return ", ".join(
        filter(None, ("`what`" * bool(event.piece or event.card), kinds, "`cause`" * event.caused))
    )


def event_results(event):
    return ", ".join(filter(None, (event.it and f"`it` ({event.it})", "`that`" * event.amount)))


def rule_keys(action):
    keys = [
        "`by`" * action.caused,
        "`what`" * bool(action.card or action.caused),
        "`amount`" * action.amount,
        f"`kind` ({code(action.sorts)})" * bool(action.sorts),
    ]
    return ", ".join(filter(None, keys))


def game_page(game):
    words, schema = game.language.vocabulary, SCHEMAS[game.key]

    def kinds(entry):
        whole = entry.kinds >= words.piece_kinds
        named = [
            KINDS.get(kind, kind) for kind in sorted(entry.kinds - (words.piece_kinds if whole else set()))
        ]
        return ", ".join(["any card in play"] * whole + named)

    def properties(heading, kind, intro):
        listed = [each for each in words.properties if isinstance(each, kind)]
        return entries(f"### {heading}", "filter", listed, intro, applies_to=kinds)

    def stat_steps(stat):
        return code([*stat.changes, "what" * bool(stat.card), "uses" * stat.used])

    def trait_keys(trait):
        values = code(values_of(trait.annotation))
        return " ".join(filter(None, (values, f"`remove_{trait.name}` takes it away." * bool(trait.loses))))

    cards = {f"`{name}`": model for name, model in schema.TABLES.items()}
    if game.key == "vcard":
        cards["`pl9`, `pl10`"] = schema.Evolution
    return [
        f"# The vocabulary of {game.name}",
        GAME_INTRO,
        key_table("## The set", {"the set": schema.SetFile}, definitions.SetHeader),
        key_table("## Cards", cards, printed.PrintedCard),
        key_table("## A set's own card types", {"": schema.CardType}, definitions.TypeSpec),
        key_table("## Abilities", ABILITIES[game.key], abilities.Triggered),
        *term_tables(game.language, shared=False),
        entries(
            "## Selectors",
            "key",
            words.heads.values(),
            f"These words can stand for a whole selector: {code(words.bare)}.",
        ),
        properties("Yes or no", Flag, "Each is `true` or `false`."),
        properties("Categories", Category, "Each takes a value, or a list of which any will do."),
        properties(
            "Numbers",
            Number,
            "Each takes an exact amount, or ends in `_at_least`, `_at_most`, `_above` or `_below`.\n"
            "Each also works in `count`, `highest` and `lowest`.",
        ),
        properties("Relations", Relation, "Each takes another selector."),
        entries("## Zones", "`in`", words.zones.values()),
        entries("## Places", "`to`", words.places.values(), "Where `send` can put a card."),
        entries("## Quantities", "`count`", words.quantities.values()),
        entries("## Statuses", "name", words.marks.values(), "For `status`, `remove` and an event's `kind`."),
        entries(
            "## Events",
            "event",
            words.events.values(),
            "For `on`, `whenever`, `did` and the `did_` filters.",
            narrowed_by=event_keys,
            gives=event_results,
        ),
        table(
            "", ["`by`", "whose event"], [(code([by]), prose(text)) for by, text in words.subjects.items()]
        ),
        entries(
            "## Moments",
            "moment",
            words.moments.values(),
            used_in=lambda moment: code(["until", "at" * moment.waits]),
        ),
        entries("## Stats", "stat", words.stats.values(), applies_to=kinds, used_with=stat_steps),
        entries(
            "## Traits",
            "key",
            words.traits.values(),
            "Each is written beside `grant`, or in its place.",
            applies_to=kinds,
            values=trait_keys,
        ),
        "## Rule changes",
        entries("", "`cannot`", words.actions.values(), applies_to=kinds, narrowed_by=rule_keys),
        entries("", "`prevent`", words.harms.values(), applies_to=kinds, narrowed_by=rule_keys),
        entries("", "`ignore`", words.ignorable.values(), applies_to=kinds),
    ]


def pages():
    """By file name."""
    parts = {"shared": shared_page(), **{key: game_page(game) for key, game in GAMES.items()}}
    return {f"effects-{key}.md": "\n\n".join([NOTICE, *each]) + "\n" for key, each in parts.items()}
