"""What a card must be like, and the words for that."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, reduce
from typing import Annotated, Any

from pydantic import Field, model_validator

from rules.core.effects import history
from rules.core.effects.properties import Phrase, Property, Test, so_many
from rules.core.effects.terms import Fx, Named, Parsed, Part, kind_words, one_or_many
from rules.core.effects.vocabulary import (
    EventType,
    Mark,
    Noun,
    Vocabulary,
)
from rules.core.text.voice import Voice
from rules.core.text.wording import listed, one

_SPANS = {"did_this_turn": "this_turn", "did_last_turn": "last_turn", "did_this_round": "this_round"}


class Filter(Part):
    """What a card must be like. Every key that is given must hold."""

    unlike: Annotated[Filter, Parsed("filter")] | None = Field(default=None, alias="not")
    """A filter that it must not match."""
    any_of: Annotated[tuple[Annotated[Filter, Parsed("filter")], ...], Field(max_length=8)] = ()
    """Filters of which it must match at least one."""
    status: Annotated[tuple[Annotated[Mark, Named("status")], ...], Field(max_length=8), one_or_many] = ()
    """A status or counter that it has, or a list of which any will do. "any" is any status."""
    counters: dict[Annotated[Mark, Named("status")], Annotated[int, Field(ge=1, le=99)]] = {}  # noqa: RUF012
    """The fewest that it has of each of these counters."""
    did_this_turn: Annotated[EventType, Named("event")] | None = None
    """An event that has happened to it this turn."""
    did_last_turn: Annotated[EventType, Named("event")] | None = None
    """An event that happened to it on its player's last turn."""
    did_this_round: Annotated[EventType, Named("event")] | None = None
    """An event that has happened to it this round."""
    other: bool = False
    """Not the effect's own card, in play or discarded. In a selector of what its host is, not its host."""

    @classmethod
    def fields_for(cls, vocabulary: Vocabulary) -> dict[str, Any]:
        return {
            key: (annotation | None, Field(default=None, description=each.meaning))
            for each in vocabulary.properties
            for key, annotation in each.fields()
        }

    @model_validator(mode="before")
    @classmethod
    def _is_no_selector(cls, written: Any) -> Any:
        for head in cls.vocabulary.heads if isinstance(written, dict) else ():
            if head in written and head not in cls.model_fields:
                raise ValueError(
                    f"a filter says what a card is like, so it takes no {head}: "
                    'to name a card, say same_card_as = "it" or the like'
                )
        return written

    @cached_property
    def properties(self) -> tuple[tuple[Property, str, Any], ...]:
        """Each filter on one of the game's properties, with its key and its value."""
        given = self.model_fields_set
        return tuple(
            (each, key, getattr(self, key))
            for key, each in self.vocabulary.keyed_properties.items()
            if key in given
        )

    @cached_property
    def _events(self) -> tuple[tuple[EventType, history.Span], ...]:
        return tuple(
            (getattr(self, key), history.SPANS[span]) for key, span in _SPANS.items() if getattr(self, key)
        )

    @cached_property
    def reads_identity(self) -> bool:
        """Whether it matters which card a thing is."""
        inner = (*self.any_of, *filter(None, [self.unlike]))
        return any(each.printed or each.printed_off_board for each, _, _ in self.properties) or any(
            each.reads_identity for each in inner
        )

    @cached_property
    def tests(self) -> tuple[Test, ...]:
        tests = [each.test(key, wanted) for each, key, wanted in self.properties]
        if self.other:
            tests.insert(0, lambda fx, thing: thing.uid != fx.origin.piece or not thing.uid)
        if marks := self.status:
            tests.append(lambda fx, thing: any(amount_on(fx.match, mark, thing) for mark in marks))
        if counters := self.counters.items():
            tests.append(lambda fx, thing: all(amount_on(fx.match, mark, thing) >= n for mark, n in counters))
        tests += [_happened(self.vocabulary, event.name, span) for event, span in self._events]
        if unlike := self.unlike:
            blind = unlike.reads_identity
            tests.append(lambda fx, thing: (thing.shown or not blind) and not unlike.admits(fx, thing))
        if self.any_of:
            tests.append(reduce(_either, [each.admits for each in self.any_of]))
        return tuple(tests)

    @cached_property
    def admits(self) -> Test:
        return reduce(_both, self.tests) if self.tests else lambda fx, thing: True

    @cached_property
    def reads_print_only(self) -> bool:
        """Whether it judges a card that is not in play by nothing but what is printed on it."""
        fixed = all(each.printed and isinstance(wanted, int | tuple) for each, _, wanted in self.properties)
        inner = (*self.any_of, *filter(None, [self.unlike]))
        stateless = not (self.status or self.counters)
        return fixed and stateless and all(each.reads_print_only for each in inner)

    def rules_out(self, fx: Fx, card: Any) -> bool:
        """Whether everyone can tell that a hidden card does not match."""
        return not all(
            card.kind in each.kinds and each.test(key, wanted)(fx, card)
            for each, key, wanted in self.properties
            if not (each.printed or each.printed_off_board)
        )

    def watches(self) -> Iterable[str]:
        return [prefix + event.name for event, _ in self._events for prefix in ("", history.DID)]

    def uses_words(self) -> Iterable[str]:
        return [mark.name for mark in (*self.status, *self.counters)]

    @property
    def _can_find_its_card(self) -> bool:
        """Whether the effect's own card can be told from the rest, though it is not in play."""
        return False

    def narrowed(self, kinds: frozenset[str]) -> frozenset[str]:
        """Those of these kinds of thing that could meet it."""
        for each, _, wanted in self.properties:
            kinds &= each.kinds & self.vocabulary.kinds_having(each, wanted)
        return kinds

    def check_kinds(self, kinds: frozenset[str]) -> None:
        """Refuses a filter that none of these kinds of thing could meet."""
        pieces = self.vocabulary.piece_kinds
        needs = [(key, each.kinds) for each, key, _ in self.properties]
        needs += [(mark.name, mark.kinds) for mark in (*self.status, *self.counters)]
        needs += [(key, pieces) for key in _SPANS if getattr(self, key)]
        needs += [("other", pieces)] * (self.other and not self._can_find_its_card)
        for key, having in needs:
            if not having & kinds:
                raise ValueError(f"{key} is no filter for {kind_words(kinds)}, only for {kind_words(having)}")
        for event, _ in self._events:
            if not (event.piece or event.card):
                raise ValueError(f"{event.name} happens to a player, so ask about it with a did condition")
        for inner in (*self.any_of, *filter(None, [self.unlike])):
            if not inner.tests:
                raise ValueError("a filter in not or any_of must say something")
            inner.check_kinds(kinds)

    def phrases(self, voice: Voice, noun: Noun) -> list[Phrase]:
        phrases = [each.phrase(key, wanted, voice) for each, key, wanted in self.properties]
        if self.status:
            marks = [
                one(each.unit.singular) if _takes_article(each) else each.unit.singular
                for each in self.status
            ]
            phrases.append(Phrase("have", listed(marks, "or")))
        phrases += [Phrase("have", so_many("at_least", n, mark.unit)) for mark, n in self.counters.items()]
        phrases += [_event_phrase(event, span) for event, span in self._events]
        if self.unlike:
            first, *others = self.unlike.phrases(voice, noun) or [Phrase("noun", "")]
            if others or self.unlike.other or first.negated or first.verb in ("noun", "one of"):
                phrases.append(Phrase("are", f"other than {self.unlike.a(voice, noun, nested=True)}"))
            else:
                phrases.append(first._replace(negated=True))
        if self.any_of:
            options = [each.a(voice, noun, nested=each is not self.any_of[-1]) for each in self.any_of]
            phrases.append(Phrase("one of", listed(options, "or")))
        return phrases

    def described(self, voice: Voice, noun: Noun, *, plural: bool = False, whose: str = "") -> str:
        """The noun with its adjectives and all that follows it, and no article."""
        before, head, behind = ["other"] * self.other + [whose] * bool(whose), noun.of(plural), []
        leading = int(self.other)
        for phrase in self.phrases(voice, noun):
            if phrase.verb == "noun":
                head = phrase.opposite if plural else phrase.words
            elif phrase.verb == "one of":
                behind.append(f"that {'are each' if plural else 'is'} {phrase.words}")
            elif phrase.verb == "did":
                behind.append(_agreeing(phrase.attached(), plural))
            elif phrase.leads:
                before.insert(leading, phrase.attached())
                leading += 1
            else:
                (before if phrase.adjective else behind).append(phrase.attached())
        return " ".join([*before, head, *[" and ".join(behind)] * bool(behind)])

    def a(self, voice: Voice, noun: Noun, *, whose: str = "", nested: bool = False) -> str:
        """Any one such card. Inside other words, brackets show where its own stop."""
        phrases = self.phrases(voice, noun)
        if [phrase.verb for phrase in phrases] == ["one of"] and not (whose or self.other or nested):
            return phrases[0].words
        words = article(self.described(voice, noun, whose=whose))
        trailing = [phrase for phrase in phrases if not phrase.adjective and phrase.verb != "noun"]
        return f"({words})" if nested and trailing else words

    def _itself(self, voice: Voice) -> str:
        """What `other` leaves out."""
        return voice.this

    def said(self, voice: Voice, noun: Noun, *, plural: bool = False, negated: bool = False) -> list[str]:
        """What the filters say of a card that has already been named."""
        phrases = self.phrases(voice, noun)
        if self.other:
            phrases.append(Phrase("are", f"other than {self._itself(voice)}"))
        as_nouns: dict[str, Callable[[str], str]] = {"noun": one, "one of": str}
        return [
            _agreeing(
                (Phrase("are", as_nouns[each.verb](each.words)) if each.verb in as_nouns else each)
                ._replace(negated=each.negated != negated)
                .said(plural=plural),
                plural,
            )
            for each in phrases
        ]


def article(noun: str) -> str:
    return f"an{noun}" if noun.startswith("other ") else one(noun)


def _takes_article(mark: Mark) -> bool:
    return mark.unit.singular != mark.unit.plural


def _agreeing(words: str, plural: bool) -> str:
    return words if plural else words.replace("were ", "was ", 1)


def _event_phrase(event: EventType, span: history.Span) -> Phrase:
    if event.card:
        did = f"were {event.did.split()[0]}"
        return Phrase("did", f"{did} {span.words}", opposite=f"get {did[5:]} {span.words}")
    does, did = (each.format(event.kinds.get("", "")).rstrip() for each in (event.does, event.did))
    does = f"get {does.removeprefix('are ')}" if does.startswith("are ") else does
    return Phrase("did", f"{did} {span.words}", opposite=f"{does} {span.words}")


def _both(first: Test, second: Test) -> Test:
    return lambda fx, thing: first(fx, thing) and second(fx, thing)


def _either(first: Test, second: Test) -> Test:
    return lambda fx, thing: first(fx, thing) or second(fx, thing)


def _happened(vocabulary: Vocabulary, name: str, span: history.Span) -> Test:
    def test(fx: Fx, thing: Any) -> bool:
        state = fx.match.state
        return any(
            e.name == name and vocabulary.is_about(e, thing) and span.covers(state, e) for e in state.history
        )

    return test


def amount_on(match: Any, mark: Mark, thing: Any) -> int:
    return mark.amount(match, thing) if thing.kind in mark.kinds else 0


Kind = Annotated[Filter, Parsed("filter")]
