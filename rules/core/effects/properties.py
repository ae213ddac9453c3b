"""The facts that a selector can filter by. A game lists its own, and each adds keys to its selectors."""

import operator
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from rules.core.effects.terms import Fx, Parsed, one_or_many
from rules.core.effects.vocabulary import Entry, Mark, Noun
from rules.core.text.voice import Voice
from rules.core.text.wording import listed, third_person

Test = Callable[[Fx, Any], bool]

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "above": operator.gt,
    "below": operator.lt,
    "exactly": operator.eq,
}


class Phrase(NamedTuple):
    """A filter in words, in a form that can describe a noun or be said of one."""

    verb: str
    """"are", "have", "did" or, for a noun that takes the place of "card", "noun"."""
    words: str
    adjective: bool = False
    opposite: str = ""
    """The opposite of an adjective or a relation, the plural of a noun, or what follows "did not"."""
    negated: bool = False
    leads: bool = False
    """An adjective that comes before "enemy"."""

    def attached(self) -> str:
        """As it stands before or after a noun."""
        if self.adjective:
            return (self.opposite or f"non-{self.words}") if self.negated else self.words
        if self.verb == "have":
            return f"{'without' if self.negated else 'with'} {self.words}"
        if self.verb == "did":
            return f"that {self.said(plural=False)}"
        return (self.opposite or f"not {self.words}") if self.negated else self.words

    def said(self, *, plural: bool) -> str:
        if self.verb == "did":
            return f"did not {self.opposite}" if self.negated else self.words
        verb = {"are": "are not", "have": "do not have"}[self.verb] if self.negated else self.verb
        return f"{verb if plural else third_person(verb)} {self.words}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Property(Entry):
    is_number: ClassVar[bool] = False

    kinds: frozenset[str]
    """The kinds of thing that have it. No other matches a filter on it."""
    printed: bool = False
    """It depends on which card a thing is, so a face-down one matches neither it nor its opposite."""
    printed_off_board: bool = False
    """Everyone can tell it of a piece, but in a zone it depends on which card a thing is."""

    def fields(self) -> Iterator[tuple[str, Any]]:
        """Each key with its annotation."""
        raise NotImplementedError

    def test(self, key: str, wanted: Any) -> Test:
        """False for a thing of another kind and, if it is `printed`, for one that is face down."""
        raise NotImplementedError

    def phrase(self, key: str, wanted: Any, voice: Voice) -> Phrase:
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True)
class Flag(Property):
    holds: Test
    words: Phrase

    def fields(self) -> Iterator[tuple[str, Any]]:
        yield self.name, Annotated[bool, Field(strict=True)]

    def test(self, key: str, wanted: bool) -> Test:
        holds, kinds, public = self.holds, self.kinds, not self.printed
        return lambda fx, it: it.kind in kinds and (public or it.shown) and bool(holds(fx, it)) is wanted

    def phrase(self, key: str, wanted: bool, voice: Voice) -> Phrase:
        return self.words._replace(negated=not wanted, leads=self.words.adjective)


@dataclass(frozen=True, eq=False, kw_only=True)
class Category(Property):
    """A filter on it gives one value, or a list of which any will do."""

    annotation: Any
    values: Callable[[Any, Any], Collection[Any]]
    """By match and thing."""
    matched: Callable[[Any, Any], Collection[Any]] | None = None
    """The values that a filter matches, if a thing counts as more than it has."""
    words: Callable[[Any], str]
    template: str = ""
    """Words after the noun, with {} for the values. Without it, they are adjectives."""
    verb: str = "are"
    plural: Callable[[Any], str] | None = None
    """For values that are nouns."""
    single: Any = None
    """A value that only one of a player's pieces can have."""
    unit: Noun | None = None
    """For counting how many different values there are."""

    def fields(self) -> Iterator[tuple[str, Any]]:
        many = Annotated[tuple[self.annotation, ...], Field(min_length=1, max_length=8)]  # type: ignore[name-defined]
        yield self.name, Annotated[many, one_or_many]

    def test(self, key: str, wanted: tuple[Any, ...]) -> Test:
        values, kinds, public = self.matched or self.values, self.kinds, not self.printed
        misses = frozenset(wanted).isdisjoint
        return lambda fx, it: it.kind in kinds and (public or it.shown) and not misses(values(fx.match, it))

    def phrase(self, key: str, wanted: tuple[Any, ...], voice: Voice) -> Phrase:
        words = listed([self.words(each) for each in wanted], "or")
        if self.plural:
            return Phrase("noun", words, opposite=listed([self.plural(each) for each in wanted], "or"))
        if self.template:
            return Phrase(self.verb, self.template.format(words))
        return Phrase("are", words, adjective=True, opposite=f"non-{words}".replace(" or ", ", non-"))


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Property):
    is_number = True

    value: Callable[[Any, Any], int]
    """By match and thing."""
    unit: Noun
    countable: bool = False
    """It counts things, and so takes "fewer" and "for each"."""
    rank: bool = False
    """It is worded as in "of LEVEL 2 or lower"."""
    adjective: str = ""
    """For an exact value, as in "PL{}"."""
    of: str = "this"
    """The selector that an amount means if it names none."""

    def fields(self) -> Iterator[tuple[str, Any]]:
        for comparison in COMPARISONS:
            key = self.name if comparison == "exactly" else f"{self.name}_{comparison}"
            yield key, Annotated[Any, Parsed("amount")]

    def test(self, key: str, wanted: Any) -> Test:
        compare, value = COMPARISONS[self._comparison(key)], self.value
        kinds, public, fixed = self.kinds, not self.printed, isinstance(wanted, int)
        return lambda fx, it: (
            it.kind in kinds
            and (public or it.shown)
            and compare(value(fx.match, it), wanted if fixed else wanted.value(fx))
        )

    def _comparison(self, key: str) -> str:
        return key.removeprefix(self.name).removeprefix("_") or "exactly"

    def phrase(self, key: str, wanted: Any, voice: Voice) -> Phrase:
        comparison = self._comparison(key)
        if not isinstance(wanted, int):
            what = f"a number of {self.unit.plural}" if self.countable else self.unit.singular
            return Phrase("have", f"{what} {RELATIVE[comparison]} {wanted.closed_phrase(voice)}")
        if self.adjective and comparison == "exactly":
            return Phrase("are", self.adjective.format(wanted), adjective=True)
        if self.rank:
            bound = _RANKED[comparison].format(wanted)
            return Phrase("are", f"of {self.unit.singular} {bound}")
        return Phrase("have", so_many(comparison, wanted, self.unit, countable=self.countable))


RELATIVE = {
    "at_least": "no less than",
    "at_most": "no greater than",
    "above": "greater than",
    "below": "less than",
    "exactly": "equal to",
}
_RANKED = {
    "at_least": "{} or higher",
    "at_most": "{} or lower",
    "above": "above {}",
    "below": "below {}",
    "exactly": "{}",
}


def as_number(mark: Mark) -> Number:
    return Number(
        mark.name,
        mark.meaning,
        kinds=mark.kinds,
        value=mark.amount,
        unit=mark.unit,
        countable=True,
        of="this_card",
    )


def so_many(comparison: str, count: int, unit: Noun, *, countable: bool = True) -> str:
    fewer = "fewer" if countable else "less"
    if count == 0 and comparison in ("exactly", "at_most"):
        return f"no {unit.plural}"
    if comparison in ("at_least", "at_most"):
        return f"{count} or {'more' if comparison == 'at_least' else fewer} {unit.plural}"
    bound = {"above": "more than", "below": f"{fewer} than", "exactly": "exactly"}[comparison]
    return f"{bound} {count} {unit.of(count != 1)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Relation(Property):
    """A filter on it gives another selector, and is met if the thing is related to any that matches."""

    related: Callable[[Any, Any, Any], bool]
    """By match, thing and the other thing."""
    others: frozenset[str]
    """The kinds that the other can be."""
    template: str
    opposite: str = ""
    """Its template after a noun, if that is not "not" and `template`."""
    verb: str = "are"

    def fields(self) -> Iterator[tuple[str, Any]]:
        yield self.name, Annotated[Any, Parsed("group")]

    def test(self, key: str, wanted: Any) -> Test:
        related, kinds, others, public = self.related, self.kinds, self.others, not self.printed

        def test(fx: Fx, thing: Any) -> bool:
            for other in wanted.matches(fx) if thing.kind in kinds and (public or thing.shown) else ():
                if other.kind in others and (public or other.shown) and related(fx.match, thing, other):
                    return True
            return False

        return test

    def phrase(self, key: str, wanted: Any, voice: Voice) -> Phrase:
        if not wanted.kinds_in(voice) & self.others:
            voice.refuse(f"{self.name} needs a selector of {listed(sorted(self.others), 'or')}")
        other = wanted.any_one(voice, nested=True)
        return Phrase(self.verb, self.template.format(other), opposite=self.opposite.format(other))


def same_card(pieces: frozenset[str]) -> Relation:
    return Relation(
        "same_card_as",
        "The very card that it is, and not a copy. Inside `not`, it leaves a card out.",
        kinds=pieces,
        others=pieces,
        related=lambda _, thing, other: thing.uid == other.uid,
        template="the same card as {}",
        opposite="other than {}",
    )
