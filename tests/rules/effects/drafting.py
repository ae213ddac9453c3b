"""Drafts random parts of the effect language, as a set file would write them.

It reads the language's terms, their fields and the vocabulary's tables, so it needs no change when they grow.
Each part is checked as soon as it is drafted, in the voice of the place where it stands.
"""

from dataclasses import replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.core.effects.amounts import Count
from rules.core.effects.by_hand import ByHand
from rules.core.effects.changes import Change
from rules.core.effects.conditions import Did
from rules.core.effects.filters import Filter
from rules.core.effects.keywords import STEPS, TARGET
from rules.core.effects.players import Players
from rules.core.effects.properties import Category
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Condition, Named, Parsed, Step, after
from rules.core.effects.vocabulary import CARD
from rules.core.text.voice import THAT

TRIES = 8


class RefusedError(ValueError):
    """No draft was valid."""


class _StepGap(Step):
    """Holds a block's place, and learns what its steps could refer to."""

    def words(self, voice):
        self.__dict__.setdefault("voice", voice)
        return voice.does("wait")


class _ConditionGap(Condition):
    def words(self, voice):
        self.__dict__.setdefault("voice", voice)
        return "all is well"


@cache
def fields_of(part):
    return {field.alias or name: field for name, field in part.model_fields.items()}


def written_terms(language, family):
    """By key. Text that is played by hand is not generated."""
    return {key: term for key, term in language.named(family).items() if not issubclass(term, ByHand)}


def unwrapped(annotation, marks=()):
    """The bare type, and all that it is annotated with."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        more = [
            one for each in inner[1:] for one in (each.metadata if isinstance(each, FieldInfo) else [each])
        ]
        return unwrapped(inner[0], (*marks, *more))
    if origin in (Union, UnionType) and len(others := [each for each in inner if each is not NoneType]) == 1:
        return unwrapped(others[0], marks)
    return annotation, marks


def _bound(marks, name, default):
    return next((found for each in marks if (found := getattr(each, name, None)) is not None), default)


def _family(annotation):
    """Step or Condition, for a list of either."""
    if get_origin(annotation) is tuple:
        form = _bound(unwrapped(get_args(annotation)[0])[1], "form", None)
        return form if form in (Step, Condition) else None
    return None


def _with_gaps_as(written, fill):
    if isinstance(written, _StepGap | _ConditionGap):
        return fill(written)
    if isinstance(written, dict):
        return {key: _with_gaps_as(each, fill) for key, each in written.items()}
    return [_with_gaps_as(each, fill) for each in written] if isinstance(written, list) else written


class Drafter:
    """`words` has the free text that a key may take. `room` is roughly how many more parts may be added."""

    def __init__(self, language, rng, words):
        self.language, self.vocabulary, self.rng, self.words = language, language.vocabulary, rng, words
        self.room = 0
        self._depth = 0

    def chance(self, odds):
        return self.rng.random() < odds

    def any_of(self, options):
        if not (options := list(options)):
            raise RefusedError("nothing to choose from")
        return self.rng.choice(options)

    def few(self, odds):
        """Usually 0, and always once the room is used up."""
        count = 0
        while count < min(self.room, 3) and self.chance(odds):
            count += 1
        return count

    def retried(self, draft, tries=TRIES):
        room, reason = self.room, None
        for _ in range(tries):
            try:
                return draft()
            except ValueError as error:
                self.room, reason = room, error
        raise RefusedError("no valid draft") from reason

    def table(self, part, voice, check, *, keys=(), given=None, leave_out=()):
        """Its required fields and `keys`, and a few more. Blocks are drafted once the rest is valid."""
        fields, table = fields_of(self.language.bound(part)), dict(given or {})
        for key, field in fields.items():
            if (key in keys or field.is_required()) and key not in table:
                table[key] = self.field(key, field, voice, table)
        optional = [key for key in fields if key not in table and key not in leave_out]
        self.rng.shuffle(optional)
        valid, wanted = _passes(check, table), self.few(0.45)
        for key in optional[:TRIES]:
            if valid and not wanted:
                break
            room = self.room
            try:
                larger = table | {key: self.field(key, fields[key], voice, table)}
                check(larger)
            except ValueError:
                self.room = room
            else:
                table, wanted, valid = larger, wanted - valid, True
        if not valid:
            raise RefusedError(part.__name__)
        for key in table:
            table[key] = _with_gaps_as(table[key], lambda gap: self._filled(gap, voice))
        check(table)
        return table

    def _filled(self, gap, voice):
        voice = replace(gap.__dict__.get("voice", voice), strict=True)
        if isinstance(gap, _StepGap):
            return self.block(voice)
        conditions = [self.term(Condition, voice) for _ in range(1 + self.few(0.12))]
        return conditions[0] if len(conditions) == 1 else conditions

    def block(self, voice):
        steps = []
        for _ in range(1 + self.few(0.3 if self._depth else 0.45)):
            steps.append(self.term(Step, voice))
            voice = after((self.language.read(Step, steps[-1]),), voice)
        return steps

    def term(self, family, voice, key=None):
        """`key` asks for one term."""
        self.room -= 1
        self._depth += 1
        try:
            return self.retried(lambda: self._term(family, voice, key or self._key(family, voice)))
        finally:
            self._depth -= 1

    def _key(self, family, voice):
        form = "do" if family is Step else "if"
        own = [key for key, macro in self.language.keywords.items() if macro.form == form]
        if own and family is not Change and self.chance(0.12):
            return self.any_of(own)
        terms = written_terms(self.language, family)
        kinds = list(dict.fromkeys(terms.values()))
        # These have far more forms than the rest, so each gets more turns.
        kinds += [each for each in kinds if _is_wide(each)] * 3
        if self.room < 0:
            kinds = [each for each in kinds if not _needs_a_block(each)]
        term = self.any_of(kinds)
        return self.any_of(key for key, each in terms.items() if each is term)

    def _term(self, family, voice, key):
        def check(table):
            term = self.language.read(family, table)
            term.standing_words(voice) if family is Change else term.words(voice)

        if macro := self.language.keywords.get(key):
            check(table := self.keyword(key, macro, voice))
            return table
        term = self.language.named(family)[key]
        table = self.retried(lambda: self.table(term, voice, check, keys=(key,)), 4)
        return key if family is not Change and table.keys() == {key} and table[key] is True else table

    def keyword(self, key, macro, voice):
        table = {key: self.rng.randint(1, 3) if macro.takes_a_number else True}
        if TARGET in macro.takes:
            table["to"] = self.form("pieces", voice)
        if STEPS in macro.takes:
            table["do"] = self.block(voice)
        return table

    def field(self, key, field, voice, table):
        return self.value(key, field.annotation, tuple(field.metadata), voice, table)

    def value(self, key, annotation, marks, voice, table):
        annotation, marks = unwrapped(annotation, marks)
        origin, inner = get_origin(annotation), get_args(annotation)
        for mark in marks:
            if isinstance(mark, Parsed):
                return self.form(mark.form, voice)
            if isinstance(mark, Named):
                return self.any_of(self.language.entries(mark.noun))
        if family := _family(annotation):
            return _StepGap() if family is Step else _ConditionGap()
        if origin in (Union, UnionType):
            one = self.any_of(each for each in inner if each is not NoneType)
            return self.value(key, one, marks, voice, table)
        if origin is Literal:
            return self.any_of(inner)
        if origin in (tuple, dict):
            fewest = max(_bound(marks, "min_length", 1), 2 if key == "any_of" else 1)
            count = min(fewest + self.few(0.2), _bound(marks, "max_length", 9))
            items = [self.value(key, inner[0], (), voice, table) for _ in range(count)]
            if origin is dict:
                return {each: self.value(key, inner[1], (), voice, table) for each in items}
            items = [each for at, each in enumerate(items) if fewest > 1 or each not in items[:at]]
            return items[0] if len(items) == 1 else items
        if annotation is bool:
            return self.chance(0.7) or not _bound(marks, "strict", False)
        if annotation is int:
            lowest = _bound(marks, "ge", 1)
            number = min(max(lowest, 1) + self.rng.choice((0, 0, 1, 1, 2, 3)), _bound(marks, "le", 99))
            return -number if lowest < 0 and self.chance(0.3) else number
        if annotation is str:
            return self.any_of(self._texts(key, table))
        raise NotImplementedError(f"the generator cannot write {key}: {annotation}")

    def _texts(self, key, table):
        vocabulary = self.vocabulary
        if key == "by":
            return vocabulary.subjects
        if key != "kind":
            return self.words(key)
        names = [each for each in table.values() if isinstance(each, str)]
        events = [vocabulary.events[name] for name in names if name in vocabulary.events]
        return [
            *(kind for event in events for kind in event.kinds if kind),
            *(mark for event in events if event.of_marks for mark in self.language.entries("status")),
            *(kind for name in names if name in vocabulary.harms for kind in vocabulary.harms[name].sorts),
        ]

    def form(self, form, voice):
        if not isinstance(form, str):
            return self.term(form, voice)

        def draft():
            written = self._form(form, voice)
            read = self.language.read(form, written)
            if isinstance(read, Selector):
                read.words(voice)
            elif isinstance(read, Count):
                read.phrase(voice)
            return written

        if self._depth > 12:
            raise RefusedError("too deep")
        self._depth += 1
        try:
            return self.retried(draft, 2 * TRIES if self._depth < 4 else 3)
        finally:
            self._depth -= 1

    def _form(self, form, voice):
        """A form that a game adds is taken for a selector, or else one of the words that such forms take."""
        if "amount" in form:
            return self._amount(form, voice)
        if form == "filter":
            return self._filters(voice, None, 1 + self.few(0.15))
        if form == "countable":
            return self._countable(voice)
        if form == "owner" and self.chance(0.6):
            return self.any_of(("own", "enemy", "any"))
        if form in ("recipient", "holder", "target") and self.chance(0.4):
            return self.any_of(Players.names)
        if " or " in form and self.chance(0.4):
            return self.any_of((True, "own", "enemy"))
        return self._selector(voice, picks=form not in ("group", "holder", "owner"), cards=form == "selector")

    def _amount(self, form, voice):
        if " or " in form and self.chance(0.25):
            return form.rpartition(" ")[2]
        if self.room > 0 and self.chance(0.2):
            self.room -= 1
            if THAT in voice.referents and self.chance(0.4):
                return THAT

            def check(table):
                self.language.read(form, table).phrase(voice)

            return self.table(Count, voice, check, keys=(self.any_of(("count", "per")),))
        if form in ("positive amount", "amount or all") and self.chance(0.08):
            return {"up_to": self.rng.randint(2, 3)}
        number = self.rng.choice((1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 0, 8, 9))
        return -number if form == "signed amount" and self.chance(0.4) else number

    def _countable(self, voice):
        match self.rng.randrange(8):
            case 0 | 1:
                return self.any_of(self.vocabulary.quantities)
            case 2 | 3:
                return self.any_of(self.language.entries("number"))
            case 4:
                return self.table(Did, voice, lambda table: self.language.read(Condition, table).words(voice))
            case 5 if THAT in voice.referents:
                return THAT
        return self._selector(voice, picks=False, cards=self.chance(0.5))

    def _selector(self, voice, *, picks, cards):
        vocabulary, rng = self.vocabulary, self.rng
        results = [name for name in voice.referents if name in vocabulary.bare]
        if results and self.chance(0.4):
            name = self.any_of(results)
            if self.chance(0.6):
                return name
            table = dict(vocabulary.bare[name])
        elif self.chance(0.15):
            return self.any_of(vocabulary.bare)
        elif self.chance(0.65 if cards else 0.05):
            zone = self.any_of(vocabulary.zones.values())
            table = {"in": zone.name}
            if self.chance(0.5):
                table["of"] = self.form("group", voice) if zone.pile_of else self.form("owner", voice)
            if zone.ordered and self.chance(0.5):
                return table | {rng.choice(("top", "top", "bottom")): self.form("amount", voice)}
        else:
            # The first heads with filters on them are what most cards mean.
            head = self.any_of(vocabulary.heads.values())
            open_ = [name for name, scope in head.scopes.items() if not scope.refers]
            table = {head.name: self.any_of(open_ if open_ and self.chance(0.7) else head.scopes)}
        read = self.language.read("selector", table)
        table |= self._filters(voice, read.kinds, self.few(0.35))
        if self.chance(0.07):
            numbers = self.language.entries("number")
            having = [name for name, number in numbers.items() if number.kinds & read.kinds]
            table[rng.choice(("highest", "lowest"))] = self.any_of(having)
        if picks and self.chance(0.15 if read.definite and read.kinds != {CARD} else 0.6):
            key = rng.choice(("pick", "pick", "pick", "up_to", "random"))
            fields = fields_of(self.language.bound(Selector))
            table[key] = (
                1 if key == "pick" and self.chance(0.6) else self.field(key, fields[key], voice, table)
            )
        return table

    def _filters(self, voice, kinds, count):
        """Each property is as likely as any other, however many keys it has."""
        fields, keyed = fields_of(self.language.bound(Filter)), self.vocabulary.keyed_properties
        fitting = [each for each in self.vocabulary.properties if kinds is None or each.kinds & kinds]
        fitting += [each for each in fitting if isinstance(each, Category)]
        groups = [_keys_of(each) for each in fitting]
        groups += [[key] for key in fields if key not in keyed]
        table = {}
        for _ in range(count):
            self.room -= 0.5
            key = self.any_of(self.any_of(groups))
            table[key] = self.field(key, fields[key], voice, table)
        return table


def _passes(check, table):
    try:
        check(table)
    except ValueError:
        return False
    return True


@cache
def _keys_of(property_):
    return [key for key, _ in property_.fields()]


@cache
def _needs_a_block(term):
    first = fields_of(term).get(term.key())
    needed = [field for field in term.model_fields.values() if field.is_required() or field is first]
    return any("Parsed(form=<class" in repr(field.annotation) for field in needed)


@cache
def _is_wide(term):
    """Its key takes any card, or any entry of one of the vocabulary's tables."""
    first = repr(fields_of(term).get(term.key()))
    return any(mark in first for mark in ("Named(", "'selector'", "'countable'", "'group'"))
