"""Reads what a set file says into the parts of the effect language. It is the validation context."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cache, cached_property
from typing import Any, Self, TypeVar, cast

from pydantic import ValidationError, ValidationInfo, create_model

from rules.core.effects import changes, conditions, control, looking, marks, moving, shorthands, timing
from rules.core.effects.amounts import LARGEST, Count, UpTo
from rules.core.effects.changes import Change
from rules.core.effects.filters import Filter
from rules.core.effects.keywords import STEPS, TARGET, KeywordCondition, KeywordStep, Macro
from rules.core.effects.players import Players
from rules.core.effects.properties import Category, as_number
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Condition, Part, Step, Term, as_list
from rules.core.effects.vocabulary import CARD, Entry, Mark, Vocabulary
from rules.core.text.voice import THAT
from rules.core.text.wording import did_you_mean, listed, listed_briefly, one, shortened, shown

P = TypeVar("P", bound=Part)

DEEPEST = 16
"""How deeply steps may be nested."""
DEEPEST_DESCRIPTION = 8
"""How deeply conditions, selectors and amounts may be."""
MOST_PARTS = 2_000
"""In one step, with its keywords expanded."""

SHARED_TERMS: tuple[type[Term], ...] = tuple(
    term
    for module in (control, conditions, moving, looking, shorthands, changes, marks, timing)
    for term in module.TERMS
)


def as_key(name: str) -> str:
    """Equal for the ways to write one of a set's own words."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def language_in(info: ValidationInfo) -> Language:
    return cast(Language, info.context)


@cache
def _bound(part: type[Part], vocabulary: Vocabulary) -> type[Part]:
    fields = part.fields_for(vocabulary)
    bound = create_model(
        part.__name__, __base__=part, __module__=part.__module__, __doc__=part.__doc__, **fields
    )
    bound.vocabulary, bound.example = vocabulary, part.example_for(vocabulary)
    return bound


class Language:
    """A game's terms and, in a copy made by `for_set`, one set's own words."""

    def __init__(self, vocabulary: Vocabulary, terms: Iterable[type[Term]]) -> None:
        self.vocabulary = vocabulary
        self.terms = (*SHARED_TERMS, *terms)
        self.forms: dict[str, Callable[[Language, Any], Any]] = dict(_FORMS)
        """The ways to write a field, besides a family of terms. A game adds "passive"."""
        self.marks: Mapping[str, Mark] = {}
        self.keywords: Mapping[str, Macro] = {}
        self.types: Mapping[str, str] = {}
        """The names of the set's own card types, by their keys."""
        self.type_tables: Mapping[str, Mapping[str, Any]] = {}
        """What the set says of each, as it was written."""
        self.names: Any = None
        """What a game checks the names of cards and the like against."""
        self.strict = True
        """False for a stored set, which must open whatever was allowed when it was added."""
        self._families: dict[type[Term], dict[str, type[Term]]] = {}
        self._open: list[Any] = []
        self._parts = 0
        vocabulary.language = self

    def extended(self, terms: Iterable[type[Term]], **forms: Callable[[Language, Any], Any]) -> Self:
        extended = self.vocabulary.language = self.copy()
        extended.terms, extended.forms, extended._families = (*self.terms, *terms), self.forms | forms, {}
        return extended

    def copy(self) -> Self:
        copied = copy(self)
        copied._open = []
        return copied

    def bound(self, part: type[P]) -> type[P]:
        """The game's own subclass."""
        return cast(type[P], _bound(part, self.vocabulary))

    def named(self, family: type[Term]) -> Mapping[str, type[Term]]:
        if family not in self._families:
            terms = (term for term in self.terms if issubclass(term, family))
            self._families[family] = {key: term for term in terms for key in term.keys(self.vocabulary)}
        return self._families[family]

    def read(self, form: type[Part] | str, written: Any) -> Any:
        """For code that builds a part outside any set."""
        return self.copy().parse(form, written)

    def build(self, part: type[P], table: Any) -> P:
        return self.bound(part).model_validate(table, context=self)

    def parse(self, form: type[Part] | str, written: Any) -> Any:
        self._parts = self._parts + 1 if self._open else 0
        if self._parts > MOST_PARTS:
            raise ValueError(f"with its keywords written out, this has more than {MOST_PARTS:,} parts")
        if form is Step and self._open.count(Step) >= DEEPEST:
            raise ValueError(f"effects are nested more than {DEEPEST} deep, which is the limit")
        if len(self._open) - self._open.count(Step) > DEEPEST_DESCRIPTION:
            raise ValueError(f"selectors and conditions are nested more than {DEEPEST_DESCRIPTION} deep")
        self._open.append(form)
        try:
            if isinstance(form, str):
                return self.forms[form](self, written)
            return written if isinstance(written, form) else self._term(cast(type[Term], form), written)
        finally:
            self._open.pop()

    def _term(self, family: type[Term], written: Any) -> Term:
        known, noun = self.named(family), family.__name__.lower()
        table = {written: True} if isinstance(written, str) else written
        if not isinstance(table, dict) or not table:
            raise ValueError(f"a {noun} is a name or a table, as in {self._example_of(family)}")
        if family is not Change and (found := self.keyword_in(table, "do" if family is Step else "if")):
            return self._keyword(*found)
        terms = [self.bound(known[key]) for key in table if key in known]
        if not terms:
            unknown = next((key for key in table if key not in _COMMON_KEYS), next(iter(table)))
            own = [
                key
                for key, macro in self.keywords.items()
                if macro.form == ("do" if family is Step else "if")
            ]
            raise ValueError(self._why_unknown(family, unknown, [*known, *own]))
        # One term's key may be another's field.
        fitting = next((term for term in terms if table.keys() <= _keys_of(term)), terms[0])
        try:
            term = fitting.model_validate(table, context=self)
        except ValidationError:
            if isinstance(written, str):
                raise ValueError(f"{written} needs a value, as in {fitting.example}") from None
            raise
        meaning = term.means()
        if meaning is None:
            return term
        return self._term(family, {"steps": meaning} if isinstance(meaning, list) else meaning)

    def _example_of(self, family: type[Term]) -> str:
        if family is Change:
            return '{ grant = { draws = 1 }, to = "you" }'
        return self.bound(self.named(family)["draw" if family is Step else "count"]).example

    def _why_unknown(self, family: type[Term], key: str, known: list[str]) -> str:
        noun, example = family.__name__.lower(), self._example_of(family)
        if family is Change and (key in _COMMON_KEYS or key in self.named(Step)):
            return f"this needs an event in on, with its steps in do, or a change that lasts, as in {example}"
        other = Condition if family is Step else Step
        if key in self.named(other):
            return f"{key} is a {other.__name__.lower()}, and a {noun} goes here, as in {example}"
        hint = did_you_mean(key, known) or f"; a {noun} is written as in {example}"
        return f"no {noun} is called {shortened(key)!r}{hint}"

    def keyword_in(self, table: Mapping[str, Any], form: str) -> tuple[Macro, dict[str, Any]] | None:
        for key in table if self.keywords else ():
            if (macro := self.keywords.get(as_key(key))) and macro.form == form:
                if macro in self._open:
                    raise ValueError(f"{macro.name} is defined by way of itself")
                return macro, macro.arguments(key, table)
        return None

    def expand(self, macro: Macro, build: Callable[[], Any]) -> Any:
        self._open.append(macro)
        try:
            return build()
        finally:
            self._open.pop()

    def _keyword(self, macro: Macro, arguments: dict[str, Any]) -> Term:
        shown = {"name": macro.name, "label": macro.label(arguments)}
        if STEPS in arguments:
            shown["inner"] = arguments[STEPS] = [self.parse(Step, each) for each in as_list(arguments[STEPS])]  # type: ignore[assignment]
        if TARGET in arguments:
            shown["target"] = arguments[TARGET]
        part, key = (KeywordStep, "steps") if macro.form == "do" else (KeywordCondition, "conditions")
        term: Term = self.expand(macro, lambda: self.build(part, {key: macro.expanded(arguments), **shown}))
        return term

    @cached_property
    def _tables(self) -> dict[str, Mapping[str, Entry]]:
        words = self.vocabulary
        return {
            "event": words.events,
            "zone": words.zones,
            "place": words.places,
            "moment": words.moments,
            "stat": words.stats,
            "action": words.actions,
            "harm": words.harms,
            "obstacle": words.ignorable,
            "category": {
                each.name: each for each in words.properties if isinstance(each, Category) and each.unit
            },
        }

    def entries(self, noun: str) -> Mapping[str, Entry]:
        marks = {**self.vocabulary.marks, **self.marks}
        if noun == "number":
            counted = {key: as_number(mark) for key, mark in marks.items() if mark.counted}
            return {**counted, **self.vocabulary.numbers}
        return marks if noun == "status" else self._tables[noun]

    def entry(self, noun: str, written: Any) -> Entry:
        if isinstance(written, Entry):
            return written
        known = self.entries(noun)
        if not isinstance(written, str):
            raise ValueError(f"must be the name of {one(noun)}: {listed_briefly(list(known))}")
        if (found := known.get(as_key(written))) is None:
            hint = (
                did_you_mean(written, known)
                or f"; there {'are' if len(known) > 1 else 'is'} {listed(list(known))}"
            )
            raise ValueError(f"no {noun} is called {shortened(written)!r}{hint}")
        return found


_COMMON_KEYS = ("to", "on", "of", "from", "do", "then", "else", "until", "during", "by", "what")


@cache
def _keys_of(term: type[Term]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in term.model_fields.items())


def _filter(language: Language, written: Any) -> Filter:
    if isinstance(written, Filter):
        return written
    if isinstance(written, list):
        written = written[0] if len(written) == 1 else {"any_of": written}
    return language.build(Filter, {"type": written} if isinstance(written, str) else written)


def _selector(language: Language, written: Any) -> Selector:
    if isinstance(written, Selector):
        return written
    bare = language.vocabulary.bare
    if not (isinstance(written, dict) or (isinstance(written, str) and written in bare)):
        head = next(name for name, each in language.vocabulary.heads.items() if "enemy" in each.scopes)
        hint = (
            did_you_mean(str(written), bare) or f'; a table is written as in {{ {head} = "enemy", pick = 1 }}'
        )
        raise ValueError(f"a selector is a table, or one of {', '.join(bare)}{hint}")
    return language.build(Selector, bare[written] if isinstance(written, str) else written)


def _pieces(language: Language, written: Any) -> Selector:
    selector = _selector(language, written)
    if selector.kinds == {CARD}:
        raise ValueError("this is for cards in play, and not for those in a zone")
    return selector


def _group(language: Language, written: Any) -> Selector:
    selector = _selector(language, written)
    if not selector.picks:
        return selector
    raise ValueError('nothing is picked here: pick in an earlier step, with select, and then say "it"')


def _or_players(form: Callable[[Language, Any], Selector]) -> Callable[[Language, Any], Any]:
    def parse(language: Language, written: Any) -> Any:
        if isinstance(written, str) and written in Players.names:
            return language.build(Players, {"whose": Players.names[written]})
        return written if isinstance(written, Players) else form(language, written)

    return parse


def _recipient(language: Language, written: Any) -> Selector:
    selector = _selector(language, written)
    return selector if selector.result else _pieces(language, selector)


def _owner(language: Language, written: Any) -> Any:
    if written in ("own", "enemy", "opponent", "any"):
        return "enemy" if written == "opponent" else written
    return _selector(language, written)


def _countable(language: Language, written: Any) -> Any:
    if isinstance(written, Entry | Part) or written == THAT:
        return written
    if isinstance(written, dict):
        return language.build(conditions.Did, written) if "did" in written else _group(language, written)
    known = {**language.entries("number"), **language.vocabulary.quantities}
    if isinstance(written, str) and as_key(written) in known:
        return known[as_key(written)]
    if isinstance(written, str) and written in language.vocabulary.bare:
        return _selector(language, written)
    hint = did_you_mean(str(written), known) or f"; count a selector, or {listed(list(known), 'or')}"
    raise ValueError(f"there is no number called {shortened(str(written))!r}{hint}")


def _amount(lowest: int, *, chosen: bool = False, word: str = "") -> Callable[[Language, Any], Any]:
    def parse(language: Language, written: Any) -> Any:
        if (word and written == word) or isinstance(written, Count) or (chosen and isinstance(written, UpTo)):
            return written
        if isinstance(written, dict) and "up_to" in written and chosen:
            return language.build(UpTo, written)
        if isinstance(written, dict) or written == THAT:
            count = language.build(Count, {"count": THAT} if written == THAT else written)
            if count.times < 0 <= lowest:
                raise ValueError("this cannot be below zero, so neither can times")
            return count
        if type(written) is not int:
            raise ValueError(
                f'must be a whole number, or an amount such as {{ count = "hand" }}, not {shown(written)}'
            )
        if not lowest <= written <= LARGEST:
            raise ValueError(f"must be from {lowest} to {LARGEST}, not {written}")
        return written

    return parse


_FORMS: dict[str, Callable[[Language, Any], Any]] = {
    "filter": _filter,
    "selector": _selector,
    "pieces": _pieces,
    "group": _group,
    "recipient": _or_players(_recipient),
    "holder": _or_players(_group),
    "target": _or_players(_selector),
    "owner": _owner,
    "countable": _countable,
    "amount": _amount(0),
    "positive amount": _amount(1, chosen=True),
    "signed amount": _amount(-LARGEST),
    "amount or any": _amount(1, word="any"),
    "amount or all": _amount(1, chosen=True, word="all"),
}
