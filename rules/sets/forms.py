"""What each of a language's forms accepts. A form is a function, so this is learnt by calling it."""

from typing import Any, NamedTuple

from rules.core.effects.amounts import LARGEST
from rules.core.effects.language import Language
from rules.core.effects.players import Players
from rules.core.effects.terms import Part
from rules.core.set_format.definitions import for_set
from rules.core.text.voice import THAT

_TABLES: tuple[dict[str, Any], ...] = ({}, {"up_to": 1}, {"did": "draw"}, {"on": "draw"}, {"do": []})
"""One with each key by which a form tells its tables apart."""
_SHORT: dict[str, Any] = {"string": "some name", "array": [{}, {}]}
_OWN_WORDS = {
    "counter": {"own counter": {}},
    "keyword": {"own keyword": {"passive": {"on": "turn_start", "do": {"draw": 1}}}},
}


class Form(NamedTuple):
    values: list[Any]
    numbers: list[int]
    tables: list[type[Part]]
    fields: list[tuple[str, type[Part], str]]
    """Each JSON type that is short for a table with one key, with that table and key."""
    takes_counters: bool
    takes_keywords: bool


class _BuiltError(Exception):
    """Stops a form as it begins to build a part."""


def accepts(language: Language, form: type[Part] | str, written: Any) -> bool:
    try:
        language.read(form, written)
    except ValueError:
        return False
    return True


def form_of(language: Language, form: str) -> Form:
    words, own = language.vocabulary, for_set(language, _OWN_WORDS, stored=False)
    names = (*words.bare, *Players.names, *words.quantities, *language.entries("number"), THAT, "any", "all")
    short = {kind: _built(language, form, written) for kind, written in _SHORT.items()}
    fields = [
        (kind, built[0], key)
        for kind, built in short.items()
        if built and isinstance(built[1], dict)
        for key, value in built[1].items()
        if value == _SHORT[kind]
    ]
    return Form(
        values=[each for each in dict.fromkeys((*names, True)) if accepts(language, form, each)],
        numbers=[each for each in range(-LARGEST, LARGEST + 1) if accepts(language, form, each)],
        tables=list(dict.fromkeys(built[0] for each in _TABLES if (built := _built(language, form, each)))),
        fields=fields,
        takes_counters=accepts(own, form, "own counter"),
        takes_keywords=accepts(own, form, "own keyword"),
    )


def _built(language: Language, form: str, written: Any) -> tuple[type[Part], Any] | None:
    """The part that the form would build from this, and the table that it would build it from."""

    def stop(part: type[Part], table: Any) -> Any:
        raise _BuiltError(part, table)

    watched = language.copy()
    vars(watched)["build"] = stop
    try:
        watched.parse(form, written)
    except _BuiltError as built:
        return built.args[0], built.args[1]
    except ValueError:
        pass
    return None
