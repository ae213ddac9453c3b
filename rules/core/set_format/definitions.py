"""A set's own words: its keywords, statuses, counters and card types."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from rules.core.effects import lasting
from rules.core.effects.abilities import Effect, Program, StandingEffect, Triggered, blocks_of, by_key
from rules.core.effects.amounts import Tally
from rules.core.effects.by_hand import ByHand
from rules.core.effects.durations import NamedMoment
from rules.core.effects.keywords import NUMBER, STEPS, TARGET, Macro
from rules.core.effects.language import Language, as_key
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import (
    CompiledBlock,
    Condition,
    Parsed,
    Part,
    Step,
    all_of,
    as_list,
    one_or_many,
    sentences,
)
from rules.core.effects.vocabulary import PLAYER_KIND, Mark, Moment, Noun
from rules.core.engine.cards import LANGUAGE_VERSION, MARK_KINDS, Definition
from rules.core.set_format.printed import Printed, is_only_printed
from rules.core.text.fields import bounded, printable
from rules.core.text.models import Model, parts
from rules.core.text.voice import IT, Referent, Voice
from rules.core.text.wording import sentence

MOST_DEFINITIONS = 40
"""Of each kind."""
MOST_PASSIVES = 8
_NO_RULES = ("It is played by hand.", "Its cards are for look-up only.")

Word = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z _-]{1,23}$")]
Reminder = Annotated[str, bounded(300), printable("this holds a control or private-use character ({})")]


class _Several(Effect):
    """A keyword's passives, until `spread_out` lists them beside the card's others."""

    effects: tuple[Effect, ...]

    def words(self, voice: Voice) -> str:
        return " ".join(each.words(voice) for each in self.effects)


def spread_out(passives: Iterable[Effect]) -> tuple[Effect, ...]:
    return tuple(
        one for each in passives for one in (each.effects if isinstance(each, _Several) else (each,))
    )


PassiveList = Annotated[
    tuple[Annotated[Effect, Parsed("passive")], ...],
    Field(max_length=MOST_PASSIVES),
    AfterValidator(spread_out),
]
Passives = Annotated[PassiveList, one_or_many]


def title_of(word: str) -> str:
    return word.replace("_", " ").title() if word.islower() else word


class _DoThis(Step):
    """Stands for `$steps` in a keyword's meaning."""

    def words(self, voice: Voice) -> str:
        return "do this effect"


class Defined(Printed):
    reminder: Reminder | None = None
    """Shown with each card that uses it. By default, its printed text."""

    @property
    def by_hand(self) -> bool:
        return is_only_printed(dict.fromkeys(self.model_fields_set))

    def definition(self, word: str, kind: str, meaning: Callable[[], str], **rules: Any) -> Definition:
        unread = self.unread_words() if self.by_hand else ()
        return Definition(
            name=title_of(word),
            kind=kind,
            reminder=self.reminder or self.printed,
            meaning=_NO_RULES[kind == "type"] if self.by_hand else meaning(),
            printed=self.printed,
            by_hand=self.by_hand,
            unread=unread,
            kept=self.keep_by_hand,
            **rules,
        )


class KeywordSpec(Defined):
    """It stands for a condition, steps or a passive, which may use "$n", "$target" and "$steps"."""

    conditions: Any = Field(default=None, alias="if")
    """The condition that it stands for."""
    do: Any = None
    """The steps that it stands for."""
    passive: Any = None
    """The passive that it stands for, or a list of them."""

    @model_validator(mode="after")
    def _means_one_thing(self) -> Self:
        if sum(each is not None for each in (self.conditions, self.do, self.passive)) != 1 - self.by_hand:
            raise ValueError("a keyword needs exactly one of if, do and passive")
        return self


def macro_of(word: str, written: Mapping[str, Any]) -> Macro:
    form = next((key for key in ("if", "do", "passive") if key in written), "do")
    return Macro(title_of(word), form, written.get(form))


def keyword_meaning(macro: Macro, language: Language) -> str:
    """Raises `ValueError` if it means nothing."""
    voice = Voice(host="its host").naming(IT, Referent("the target" if TARGET in macro.takes else "it"))

    def worded(number: int) -> list[str]:
        body = macro.expanded({NUMBER: number, TARGET: "it", STEPS: [_DoThis()]})
        form: Any = {"do": Step, "if": Condition, "passive": "passive"}[macro.form]
        read = tuple(language.expand(macro, partial(language.parse, form, each)) for each in as_list(body))
        if macro.form == "if":
            return f"If {all_of(read, voice)}, do this effect.".split(" ")
        return (
            sentences(read, voice) if macro.form == "do" else " ".join(e.words(voice) for e in read)
        ).split(" ")

    if macro.form != "do" and macro.takes & {STEPS, TARGET}:
        raise ValueError(f"only a keyword with do can use {STEPS} or {TARGET}")
    if macro.form == "passive" and not 1 <= len(as_list(macro.body)) <= MOST_PASSIVES:
        raise ValueError(f"a keyword stands for 1 to {MOST_PASSIVES} passives")
    # The words that change with the number are the number.
    pairs = (
        zip(worded(2), worded(3), strict=False)
        if macro.takes_a_number
        else zip(worded(2), worded(2), strict=True)
    )
    return " ".join(word if word == other else word.replace("2", "N") for word, other in pairs)


class MarkSpec(Defined):
    """A status, which a card or a player has or has not, or a counter, of which they can have up to 99."""

    passive: Passives = ()
    """The passives of whatever has it. In them, "this" is that card."""
    until: NamedMoment | None = None
    """When it ends, unless the step that gives it says otherwise."""

    @model_validator(mode="after")
    def _works_by_itself(self, info: ValidationInfo) -> Self:
        voice = replace(info.context.vocabulary.bearer, strict=True) if info.context else Voice()
        for each in self.passive:
            if not isinstance(each, Triggered | StandingEffect) or getattr(each, "cost", None):
                raise ValueError("its passives need an event or a standing change, and have no cost")
            if isinstance(each, Triggered) and (extra := each.model_fields_set - set(Triggered.model_fields)):
                key = type(each).model_fields[min(extra)].alias or min(extra)
                raise ValueError(f"{key} is for a card's own effects, and not for a status or a counter")
            each.words(voice)
        return self

    def words(self, voice: Voice) -> str:
        lines = [effect.words(voice) for effect in self.passive] or ["It does nothing by itself."]
        if isinstance(self, CounterSpec) and "most" in self.model_fields_set:
            lines.append(f"A card or a player can have at most {self.most}.")
        if self.until:
            lines.append(sentence(f"it lasts {self.until.lasting or f'until {self.until.words}'}"))
        return " ".join(lines)


class CounterSpec(MarkSpec):
    """A counter, of which a card or a player can have several. It is no status."""

    most: int = Field(default=99, ge=1, le=99)
    """The most that one card or player can have."""


class TypeSpec(Defined):
    """A card type of the set's own."""

    copies: int = Field(ge=1, le=9)
    """How many of one card of this type a deck may hold."""

    def words(self, name: str) -> str:
        raise NotImplementedError


class PrintedType(Defined):
    """A card type that has only its printed text. Unless that can be read, its cards are for look-up only."""


T = TypeVar("T", bound=TypeSpec)
OwnType = Annotated[
    Annotated[T, Tag("with rules")] | Annotated[PrintedType, Tag("without rules")],
    Discriminator(
        lambda table: "without rules" if isinstance(table, dict) and is_only_printed(table) else "with rules"
    ),
]


class SetHeader(Model):
    language: int = Field(default=LANGUAGE_VERSION, ge=LANGUAGE_VERSION, le=LANGUAGE_VERSION)
    """The version of the effect language. It can be left out."""
    keyword: dict[Word, KeywordSpec] = Field(default={}, max_length=MOST_DEFINITIONS)
    """The set's own keywords, by name."""
    status: dict[Word, MarkSpec] = Field(default={}, max_length=MOST_DEFINITIONS)
    """The set's own statuses, by name."""
    counter: dict[Word, CounterSpec] = Field(default={}, max_length=MOST_DEFINITIONS)
    """The set's own counters, by name."""

    def types(self) -> Mapping[str, TypeSpec | PrintedType]:
        return {}


def tables(data: Mapping[str, Any], kind: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Read leniently, so that a fault in a definition causes no errors in the cards that use it."""
    written = data.get(kind)
    for word, table in list(written.items())[:MOST_DEFINITIONS] if isinstance(written, dict) else ():
        yield word, table if isinstance(table, dict) else {}


def _mark(word: str, kind: str, written: Mapping[str, Any], language: Language) -> Mark:
    name, counted, until = title_of(word), kind == "counter", written.get("until")
    return Mark(
        name,
        kind,
        unit=Noun(f"{name} counter", f"{name} counters") if counted else Noun(name, name),
        kinds=language.vocabulary.piece_kinds | {PLAYER_KIND},
        amount=partial(lasting.own_mark_amount if counted else lasting.own_status_amount, name),
        remove=partial(lasting.remove_own_mark if counted else lasting.remove_own_status, name),
        counted=counted,
        most=most if counted and type(most := written.get("most")) is int else 99,
        is_status=not counted,
        own=True,
        until=as_key(until) if isinstance(until, str) else "",
    )


def _taken(language: Language, kind: str) -> set[str]:
    vocabulary = language.vocabulary
    if kind == "keyword":
        return {
            *language.named(Step),
            *language.named(Condition),
            "to",
            "do",
            "on",
            "of",
            "by",
            "then",
            "else",
        }
    if kind == "type":
        return set(vocabulary.type_names)
    return {*vocabulary.marks, *vocabulary.numbers, *vocabulary.quantities, *vocabulary.bare, "that"}


def for_set(language: Language, data: Mapping[str, Any], *, stored: bool) -> Language:
    """A copy of the game's language that knows the set's own words."""
    own = language.copy()
    own.strict = not stored

    def free(kind: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
        return (
            (word, table) for word, table in tables(data, kind) if as_key(word) not in _taken(language, kind)
        )

    own.keywords = {as_key(word): macro_of(word, table) for word, table in free("keyword")}
    own.marks = {
        as_key(word): _mark(word, kind, table, own) for kind in MARK_KINDS for word, table in free(kind)
    }
    own.types = {as_key(word): title_of(word) for word, _ in free("type")}
    own.type_tables = {as_key(word): table for word, table in free("type")}
    return own


def problems(
    data: Mapping[str, Any], language: Language
) -> Iterator[tuple[tuple[str, ...], str | ValidationError]]:
    """Those that no single definition's fields show."""
    seen: set[tuple[str, str]] = set()
    for kind in ("keyword", *MARK_KINDS, "type"):
        for word, _ in tables(data, kind):
            key = ("status" if kind in MARK_KINDS else kind, as_key(word))
            if key[1] in _taken(language, kind):
                yield (kind, word), f"the game already uses the word {word!r}, so choose another"
            elif key in seen:
                yield (kind, word), f"{word!r} is defined twice"
            elif kind == "keyword" and (macro := language.keywords[key[1]]).body is not None:
                try:
                    keyword_meaning(macro, language)
                except ValidationError as error:
                    yield (kind, word, macro.form), error
                except ValueError as error:
                    yield (kind, word, macro.form), str(error)
            seen.add(key)


def _mark_definition(word: str, kind: str, spec: MarkSpec, voice: Voice) -> Definition:
    name, triggers, standing = title_of(word), dict[str, tuple[Program, ...]](), []
    for at, effect in enumerate(spec.passive):
        program = f"{kind} {name}/{at}"
        if isinstance(effect, StandingEffect):
            standing.append(effect.compiled(program, ""))
        elif isinstance(effect, Triggered):
            triggers[effect.on.name] = (*triggers.get(effect.on.name, ()), Program(program, effect, ""))
    return spec.definition(
        word, kind, partial(spec.words, voice), standing=by_key(standing), triggers=triggers
    )


class OwnWords:
    """A valid set's definitions, compiled."""

    def __init__(self, header: SetHeader, language: Language) -> None:
        self._header = header
        bearer = language.vocabulary.bearer
        keywords = [
            spec.definition(
                word, "keyword", partial(keyword_meaning, language.keywords[as_key(word)], language)
            )
            for word, spec in header.keyword.items()
        ]
        marks = [
            replace(_mark_definition(word, kind, spec, bearer), mark=language.marks[as_key(word)])
            for kind in MARK_KINDS
            for word, spec in getattr(header, kind).items()
        ]
        types = [
            spec.definition(
                word, "type", partial(spec.words, title_of(word)) if isinstance(spec, TypeSpec) else str
            )
            for word, spec in header.types().items()
        ]
        self.definitions = (*keywords, *marks, *types)

    def used_in(self, written: object, *also: str) -> tuple[Definition, ...]:
        if not self.definitions:
            return ()
        names = {
            *also,
            *(word for part in parts(written) if isinstance(part, Part) for word in part.uses_words()),
        }
        by_hand = "\n".join(part.by_hand for part in parts(written) if isinstance(part, ByHand))
        return tuple(
            each
            for each in self.definitions
            if each.name in names
            or (by_hand and re.search(rf"(?<!\w){re.escape(each.name)}s?(?!\w)", by_hand, re.IGNORECASE))
        )

    def watches(self, entries: Iterable[Model]) -> frozenset[str]:
        found: set[str] = set()
        for part in parts((self._header, *entries)):
            found.update(part.watches() if isinstance(part, Part) else ())
            found.update(each.point for each in part.__dict__.values() if isinstance(each, Moment))
        return frozenset(found)

    def kept_numbers(self, entries: Iterable[Model]) -> tuple[Any, ...]:
        within = list(parts((self._header, *entries)))
        counted = [part.counted for part in within if isinstance(part, Tally) and part.named_pieces]
        needed = [part.scope.keeps for part in within if isinstance(part, Selector) and part.scope]
        return tuple(dict.fromkeys(filter(None, (*counted, *needed))))

    def blocks(self) -> Iterator[tuple[str, CompiledBlock]]:
        for each in self.definitions:
            yield from blocks_of(each.standing)
            for programs in each.triggers.values():
                yield from (block for program in programs for block in program.blocks())


def passive_keyword(language: Language, written: Any) -> Effect | None:
    """The passive that a keyword of the set's stands for, if that is what was written."""
    table = {written: True} if isinstance(written, str) else written
    if not (isinstance(table, dict) and (found := language.keyword_in(table, "passive"))):
        return None
    macro, arguments = found
    bodies = as_list(macro.expanded(arguments))
    effects = spread_out(
        [language.expand(macro, partial(language.parse, "passive", each)) for each in bodies]
    )
    for at, effect in enumerate(effects):
        effect._keyword, effect._has_own_line = macro.label(arguments), at == 0
    return effects[0] if len(effects) == 1 else _Several.model_construct(effects=effects)
