"""Which pieces or cards an effect means: where to look, what to filter by, and how many to take."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.core.effects import lasting, memory
from rules.core.effects.amounts import Amount, spelt, value_of
from rules.core.effects.filters import Filter, article
from rules.core.effects.players import owner_words, seats
from rules.core.effects.properties import Category, Number, Test
from rules.core.effects.terms import Fx, Named, Parsed, Target, kind_words
from rules.core.effects.vocabulary import (
    CARD,
    CARDS,
    WOULD,
    Head,
    Noun,
    Scope,
    Vocabulary,
    Zone,
)
from rules.core.engine import chance
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import Held, held_card
from rules.core.text.voice import IT, SEEN, SUBJECT, THOSE, Referent, Voice
from rules.core.text.wording import listed

MOST_PICKED = 25


def pieces_bound(name: str) -> Callable[[Fx], list[Any]]:
    return lambda fx: [piece for uid in fx.bound.get(name, ()) if (piece := fx.match.state.piece(uid))]


def uids_of_it(fx: Fx) -> Sequence[int]:
    return fx.bound.get(IT, ())


def uid_of_source(fx: Fx) -> Sequence[int]:
    return (fx.origin.piece,)


def _remembered(name: str) -> Callable[[Fx], list[Any]]:
    return lambda fx: list(found.cards) if (found := memory.recall(fx, name)) else []


def subject_of(fx: Fx, event: Any, discards: Zone) -> list[Any]:
    """The piece that an event is about or, once that has left play, its card."""
    if event is None:
        return []
    if piece := fx.match.state.piece(event.uid):
        return [piece]
    piles = (pile for pile in discards.public if event.card in discards.get(fx.match.state, event.seat, pile))
    return [Held(event.card, event.seat, discards.name, next(piles, discards.public[0]))] * bool(event.card)


def result_scopes(pieces: frozenset[str], discards: Zone) -> dict[str, Scope]:
    """The scopes for the results of earlier steps, which every game adds to one of its heads."""
    return {
        SUBJECT: Scope(
            reach=lambda fx: subject_of(fx, fx.origin.event, discards),
            refers=lambda voice: voice.referent(SUBJECT),
            result=SUBJECT,
            kinds=pieces | {CARD},
        ),
        **{
            name: Scope(
                reach=_remembered(name),
                refers=lambda voice, name=name: voice.referent(name),  # type: ignore[misc]
                result=name,
                kinds=frozenset({CARD}),
            )
            for name in (THOSE, SEEN)
        },
    }


class Selector(Filter, Target):
    """One key says where to look, and the filters narrow that down. Unless it picks, it means every match."""

    zone: Annotated[Zone, Named("zone")] | None = Field(default=None, alias="in")
    """Cards that are not in play, and the zone that they lie in."""
    of: Annotated[Any, Parsed("owner")] = None
    """Whose zone: "own", "enemy" or "any". For a zone that is under a piece, a selector."""
    top: Amount | None = None
    """Only so many from the top of the zone."""
    bottom: Amount | None = None
    """Only so many from the bottom of the zone."""
    highest: Annotated[Number, Named("number")] | None = None
    """Only those of the matches that have the most of this."""
    lowest: Annotated[Number, Named("number")] | None = None
    """Only those of the matches that have the least of this."""
    pick: Amount | None = None
    """The player picks this many of the matches."""
    up_to: Annotated[Any, Parsed("amount or any")] = None
    """The player picks at most this many of the matches, or "any" number."""
    random: Amount | None = None
    """This many of the matches are picked at random."""

    @classmethod
    def fields_for(cls, vocabulary: Vocabulary) -> dict[str, Any]:
        heads = {
            name: (Literal[tuple(head.scopes)] | None, Field(default=None, description=head.meaning))
            for name, head in vocabulary.heads.items()
        }
        return heads | super().fields_for(vocabulary)

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        heads, given = [*self.vocabulary.heads, "in"], self.given
        if sum(key in given for key in heads) != 1:
            raise ValueError(f"a selector needs exactly one of {listed(heads)}")
        for keys in (("pick", "up_to", "random"), ("top", "bottom"), ("highest", "lowest")):
            if len(both := [key for key in keys if key in given]) > 1:
                raise ValueError(f"a selector takes {both[0]} or {both[1]}, not both")
        for key in ("pick", "up_to", "random", "top", "bottom"):
            most = MOST_PICKED if key in ("pick", "up_to") else 99
            if isinstance(count := given.get(key), int) and not 1 <= count <= most:
                raise ValueError(f"{key} must be from 1 to {most}, not {count}")
        self._check_zone()
        if self.extreme and not self.extreme.kinds & self.kinds:
            raise ValueError(f"{kind_words(self.kinds)} has no {self.extreme.name}")
        self.check_kinds(self.kinds)
        return self

    def _check_zone(self) -> None:
        given, zone = self.given, self.zone
        if zone is None and (stray := given.keys() & {"of", "top", "bottom"}):
            raise ValueError(f"{min(stray)} goes with in, as it is about a zone")
        if zone and self.of is not None and isinstance(self.of, str) == bool(zone.pile_of):
            raise ValueError(
                f"for {zone.name}, of is {'a selector' if zone.pile_of else 'own, enemy or any'}"
            )
        if zone and self.end is not None:
            if not zone.ordered:
                raise ValueError(f"{zone.name} has no top or bottom")
            if not zone.public and (self.tests or self.picks or self.extreme):
                raise ValueError('these cards are face down: look at them first, and then select from "seen"')
        if zone and self.picks and not zone.public and self.of == "any":
            raise ValueError("pick from one player's hidden cards at a time")
        if zone and zone.pile_of and self.of is not None and self.of.picks:
            raise ValueError('pick the piece in an earlier step, and then say of = "it"')

    @cached_property
    def head(self) -> Head | None:
        return next((head for name, head in self.vocabulary.heads.items() if getattr(self, name)), None)

    @cached_property
    def scope(self) -> Scope | None:
        return self.head.scopes[getattr(self, self.head.name)] if self.head else None

    @cached_property
    def kinds(self) -> frozenset[str]:
        return self.scope.kinds or self.head.kinds if self.head and self.scope else frozenset({CARD})

    @cached_property
    def count(self) -> Any:
        """How many are picked, or None for all."""
        count = next((each for each in (self.pick, self.up_to, self.random) if each is not None), None)
        return MOST_PICKED if count == "any" else count

    @cached_property
    def picks(self) -> bool:
        return self.count is not None

    @cached_property
    def end(self) -> Any:
        return self.bottom if self.top is None else self.top

    @cached_property
    def extreme(self) -> Number | None:
        return self.highest or self.lowest

    @cached_property
    def result(self) -> str:
        return self.scope.result if self.scope else ""

    @cached_property
    def searches(self) -> bool:
        """Whether it goes through a zone that not even its owner sees."""
        chooses = self.tests or self.extreme or (self.picks and self.random is None)
        return bool(self.zone and not self.zone.owner_sees and self.end is None and chooses)

    @cached_property
    def takes_any_card(self) -> bool:
        """Whether every card of its zone will do, so that they can be counted without being listed."""
        mixed = self.zone is None or self.zone.public not in ((), self.zone.piles)
        return not (mixed or self.tests or self.extreme) and self.end is None

    @cached_property
    def holder(self) -> Selector:
        """The pieces that its zone is under."""
        return self.of or self.vocabulary.host

    def owner(self, voice: Voice) -> str:
        """Whose its cards are sure to be: "own", for those of a zone also "enemy", or nothing."""
        if referent := self.referent(voice):
            return referent.whose
        if self.zone:
            return "" if self.zone.pile_of or self.of == "any" else self.of or "own"
        return "own" if self.whose in ("your", "ally") else ""

    def kinds_in(self, voice: Voice) -> frozenset[str]:
        if not voice.kinds:
            return self.kinds
        referent = self.scope.refers(voice) if self.scope and self.scope.refers else None
        kinds = self.kinds & referent.kinds if referent and referent.kinds else self.kinds
        return self.narrowed(kinds & self.extreme.kinds if self.extreme else kinds)

    def is_bare(self, name: str) -> bool:
        return self.given == self.vocabulary.bare[name]

    def watches(self) -> Iterable[str]:
        return [*super().watches(), *[self.result] * bool(self.result)]

    def piles(self, fx: Fx) -> list[tuple[int, int]]:
        """The seat and the number of each pile that it looks in."""
        zone = self.zone
        assert zone is not None
        if zone.pile_of:
            holders = [each for each in self.holder.matches(fx) if each.kind in self.vocabulary.host.kinds]
            return [(each.seat, zone.pile_of(each)) for each in holders]
        if self.of is None and len(zone.piles) == 1:
            return [(fx.seat, zone.piles[0])]
        return [(seat, pile) for seat in seats(fx, self.of or "own") for pile in zone.piles]

    def _in_zone(self, fx: Fx) -> list[Held]:
        zone, state, end = self.zone, fx.match.state, self.end
        assert zone is not None
        name, found = zone.name, []
        for seat, pile in self.piles(fx):
            cards, shown = zone.get(state, seat, pile), pile in zone.public
            if end is not None:
                cards = (cards if self.top is None else cards[::-1])[: max(0, value_of(end, fx))]
            if cards:
                found += [held_card(card, seat, name, pile, shown) for card in cards]
        return found

    @property
    def _can_find_its_card(self) -> bool:
        return bool(self.zone and self.zone.public)

    def _others_in_zone(self, fx: Fx) -> list[Held]:
        """Without one copy of the effect's own card, once that has left play."""
        found = self._in_zone(fx)
        for own in () if fx.match.state.piece(fx.origin.piece) else self.vocabulary.locate_source(fx):
            copy = next((e for e in found if (e.top, e.seat, e.pile) == (own.top, own.seat, own.pile)), None)
            if copy and own.zone == self.vocabulary.discards.name:
                found.remove(copy)
        return found

    @property
    def _leaves_out_host(self) -> bool:
        return self.other and self.kinds == self.vocabulary.host.kinds

    def _itself(self, voice: Voice) -> str:
        return (self._leaves_out_host and voice.host) or voice.this

    @cached_property
    def reach(self) -> Callable[[Fx], list[Any]]:
        reach = self.scope.reach if self.scope else self._others_in_zone if self.other else self._in_zone
        if not self._leaves_out_host:
            return reach
        host = self.vocabulary.host
        return lambda fx: [each for each in reach(fx) if all(each is not own for own in host.matches(fx))]

    @cached_property
    def matches(self) -> Callable[[Fx], list[Any]]:
        """Put together once from the parts that it needs, since options are listed with it."""
        reach, admits, narrowed = self.reach, self.admits, self._narrowed

        def filtered(fx: Fx) -> list[Any]:
            found = []
            for thing in reach(fx):
                if admits(fx, thing):
                    found.append(thing)  # noqa: PERF401 - a comprehension costs a call
            return found

        fitting = filtered if self.tests else reach
        if self.extreme:
            return lambda fx: narrowed(fx, fitting(fx))
        if self.pick is None and self.up_to is None:
            return fitting
        return lambda fx: _choosable(fx, fitting(fx))

    def _narrowed(self, fx: Fx, found: list[Any]) -> list[Any]:
        if number := self.extreme:
            able = [
                each for each in found if each.kind in number.kinds and (each.shown or not number.printed)
            ]
            values = [number.value(fx.match, each) for each in able]
            best = (max if self.highest else min)(values, default=0)
            found = [each for each, value in zip(able, values, strict=True) if value == best]
        return _choosable(fx, found) if self.picks and self.random is None else found

    def still_there(self, fx: Fx) -> list[Any]:
        """All that it reaches, but for remembered cards that have moved on since."""
        found = self.reach(fx)
        if not self.result:
            return found
        zones, state, used = self.vocabulary.zones, fx.match.state, Counter[Any]()
        return [
            each
            for each in found
            if each.uid
            or used.update([each])
            or zones[each.zone].get(state, each.seat, each.pile).count(each.top) >= used[each]
        ]

    def truly_matching(self, fx: Fx, found: list[Any]) -> list[Any]:
        """As `matches`, but with hidden cards judged by what they are. Never let a pause depend on it."""
        if not (self.tests or self.extreme):
            return found
        if self.zone and not self.extreme:
            return self._cards_matching(fx, found)
        as_if_shown = {each: each._replace(shown=True) for each in found if not each.uid}
        fitting = [each for each in found if self.admits(fx, each if each.uid else as_if_shown[each])]
        best = self._narrowed(fx, [each if each.uid else as_if_shown[each] for each in fitting])
        return [each for each in fitting if (each if each.uid else as_if_shown[each]) in best]

    def _cards_matching(self, fx: Fx, cards: list[Held]) -> list[Held]:
        """Copies of a card are judged together."""
        admits = self.admits
        if not self.reads_print_only:
            fitting = {each for each in set(cards) if admits(fx, held_card(*each[:4]))}
            return [*filter(fitting.__contains__, cards)]
        verdicts, found = _verdicts(fx.match.pool, admits), []
        for each in cards:
            if each.top not in verdicts:
                verdicts[each.top] = admits(fx, held_card(*each[:4]))
            if verdicts[each.top]:
                found.append(each)
        return found

    def at_random(self, fx: Fx, found: list[Any]) -> list[Any]:
        """It rolls, so it must come after a step's last question."""
        shuffled = sorted(found, key=lambda each: (each.uid, each.top, each.seat))
        chance.shuffle(fx.match.state, shuffled)
        fx.match.mark_irreversible()
        return shuffled[: max(0, value_of(self.count, fx))]

    def choose(self, fx: Fx, among: list[Any] | None = None, prompt: str = "") -> list[Any]:
        """For pieces. Those that are chosen become "it"."""
        if WOULD in fx.match.pool.watches:
            return self.vocabulary.announce(fx, self, among, lambda: self.take_pick(fx, among, prompt))
        return self.take_pick(fx, among, prompt)

    def take_pick(self, fx: Fx, among: list[Any] | None, prompt: str = "") -> list[Any]:
        """As `choose`, but no card can answer it."""
        vocabulary = self.vocabulary
        found = [each for each in self.matches(fx) if each.uid] if among is None else among
        if self.random is not None:
            found = self._drawn_once(fx, found)
        elif self.count is not None:
            fewest = None if self.up_to is None else 0
            found = ask_pieces(vocabulary, fx, found, value_of(self.count, fx), prompt, fewest)
        elif not vocabulary.every_step_sets_it:
            return found
        fx.bind(IT, [piece.uid for piece in found])
        return found

    def _drawn_once(self, fx: Fx, found: list[Any]) -> list[Any]:
        """The step may ask more and so run again, when the same pieces must come up."""
        options = {self.vocabulary.option(piece): piece for piece in found}
        drawn = fx.match.once(lambda: tuple(map(self.vocabulary.option, self.at_random(fx, found))))
        return [options[each] for each in drawn]

    @property
    def noun(self) -> Noun:
        return self.head.noun if self.head else CARDS

    @property
    def whose(self) -> str:
        return self.scope.whose if self.scope else ""

    @cached_property
    def definite(self) -> bool:
        """It names particular cards, so that no article or count fits."""
        if self.scope is None or self.head is None:
            return False
        single = self.head.single or any(
            isinstance(each, Category) and wanted == (each.single,) for each, _, wanted in self.properties
        )
        return self.scope.refers is not None or (single and self.whose != "any" and not self.picks)

    def referent(self, voice: Voice) -> Referent | None:
        scope = self.scope
        if scope is None or scope.refers is None:
            return None
        referent = scope.refers(voice)
        if referent.plural or not (self.picks or self.extreme):
            return referent
        if scope.several:
            return referent._replace(words=scope.several, plural=True)
        voice.refuse("this is one card, so there is nothing to choose among. If it is optional, use may")
        return referent

    def plural(self, voice: Voice) -> bool:
        if self.picks or self.end is not None:
            return bool((self.end if self.count is None else self.count) != 1)
        referent = self.referent(voice)
        return bool(referent and referent.plural and not (self.tests or self.extreme))

    def secret(self, voice: Voice) -> bool:
        """Whether some of its cards may be hidden from somebody."""
        referent = self.referent(voice)
        return bool(referent and referent.secret) or bool(self.zone and not self.zone.public)

    def zone_words(self, voice: Voice) -> str:
        zone = self.zone
        assert zone is not None
        if not zone.pile_of:
            return f"{owner_words(voice, self.of or 'own')} {zone.words}"
        self.holder.must_be(self.vocabulary.host.kinds, voice, zone.name)
        holder = self.holder.words(voice)
        simple = self.holder.definite and not (self.holder.tests or self.holder.extreme) and holder != "it"
        return f"{holder}'s {zone.words}" if simple else f"the {zone.words} of {holder}"

    def _end_words(self, voice: Voice) -> str:
        count, end = spelt(self.end, voice), "bottom" if self.top is None else "top"
        cards = "card" if self.end == 1 and not count.tail else count.of(CARDS)
        return f"the {end} {cards} of {self.zone_words(voice)}{count.tail}"

    def things(self, voice: Voice, *, plural: bool = False, where: str = "in", related: bool = False) -> str:
        """Its noun and all that describes it, with no article and no "your"."""
        scope, referent = self.scope, self.referent(voice)
        self.must_be(self.kinds, voice, "this filter")
        if self.head and self.head.one_type and "type" in self.given:
            voice.refuse(f"{self.head.name} are all of one type, so leave type out")
        whose = "" if self.whose in ("your", "any") else self.whose
        other = "other " if scope and scope.other and not self.other else ""
        words = other + self.described(voice, self.noun, plural=plural, whose=whose)
        if referent:
            is_one = voice.kinds and not (referent.plural or self.result or (scope and scope.several))
            if is_one or (self.head and getattr(self, self.head.name) == "this"):
                voice.refuse("this is one card, so there is nothing to count. To ask about it, use exists")
            words += f" among {(scope and scope.several) or referent.words}"
        elif self.end is not None:
            words += f" among {self._end_words(voice)}"
        elif self.zone:
            words += f" {where} {self.zone_words(voice)}"
        elif scope and scope.where:
            words += f" {scope.where(voice)}"
        is_placed = related or bool(self.model_fields_set & {"on", "attached_to", "linked_to"})
        if scope and self.whose == "any" and (voice.names_sides or scope.names_sides) and not is_placed:
            words += " on either side"
        if number := self.extreme:
            most = ("most", "fewest") if number.countable else ("highest", "lowest")
            words += f" with the {most[self.highest is None]} {number.unit.plural}"
        return words

    def all_of(self, voice: Voice) -> str:
        """All the matches together, as for a count."""
        if self._is_plain_reference or self.definite:
            return self.words(voice)
        return f"{voice.your} " * (self.whose == "your") + self.things(voice, plural=True)

    def any_one(self, voice: Voice, *, nested: bool = False) -> str:
        referent = self.referent(voice)
        if (self.definite and not (referent and referent.plural)) or self._is_plain_reference:
            words = self.words(voice)
            return f"any of {words}" if self.plural(voice) else words
        if self.whose == "your":
            words = f"any of {voice.your} {self.things(voice, plural=True)}"
        else:
            words = f"any {self.things(voice, related=True)}"
        trailing = [
            each for each in self.phrases(voice, self.noun) if not each.adjective and each.verb != "noun"
        ]
        return f"({words})" if nested and (trailing or self.extreme) else words

    @property
    def _is_plain_reference(self) -> bool:
        named = self.end is not None or bool(self.scope and self.scope.refers)
        return named and not (self.tests or self.picks or self.extreme)

    def words(self, voice: Voice) -> str:
        referent = self.referent(voice)
        if self._is_plain_reference:
            return referent.words if referent else self._end_words(voice)
        if referent and not (referent.plural or self.picks or self.extreme):
            self.must_be(self.kinds, voice, "this filter")
            return f"{referent.words} (if it {' and '.join(self.said(voice, self.noun))})"
        if self.definite and not referent:
            return f"{voice.your if self.whose == 'your' else 'the'} {self.things(voice)}"
        if self.picks:
            return self._picked_words(voice, referent)
        if self.whose == "your":
            return f"each of {voice.your} {self.things(voice, plural=True)}"
        return f"each {self.things(voice)}"

    def _picked_words(self, voice: Voice, referent: Referent | None) -> str:
        count = spelt(self.count, voice, inline=True)
        number, single = "one" if self.count == 1 else count.number, self.count == 1
        if self.up_to == "any":
            number = "any number"
        elif self.up_to is not None:
            number = f"up to {number}"
        things = self.things(voice, plural=not single, where="from")
        if referent and not (self.tests or self.extreme):
            words = f"{number} of {referent.words}"
        elif self.whose == "your":
            words = f"{number} of {voice.your} {self.things(voice, plural=True)}"
        elif self.up_to is not None:
            words = f"{number}{' of' * (self.up_to == 'any')} {things}"
        elif single and self.zone and self.end is None and not self.extreme:
            words = f"{self.a(voice, CARDS)} from {self.zone_words(voice)}"
        elif self.whose == "any" and self.random is None:
            words = f"any {things}" if single else f"any {number} {things}"
        else:
            words = article(things) if single else f"{number} {things}"
        looks = (
            self.random is None and self.zone and not self.zone.public and self.of in ("enemy", "opponent")
        )
        return (
            words
            + (" at random" if self.random is not None else " of your choice" * bool(looks))
            + count.tail
        )

    def leaves(self, voice: Voice) -> Voice:
        if self.kinds == {CARD} or not (self.picks or self.vocabulary.every_step_sets_it):
            return voice
        return self.chosen(voice)

    def chosen(self, voice: Voice) -> Voice:
        """The voice in which its cards are "it"."""
        if (referent := self.referent(voice)) and not self.picks:
            return voice.naming(IT, referent)
        several = self.plural(voice) or not (self.picks or self.definite)
        which = "the chosen" if self.noun == CARDS else "those" if several else "that"
        return voice.naming(
            IT,
            Referent(
                f"{which} {self.noun.of(several)}",
                several,
                whose=self.owner(voice),
                kinds=self.kinds_in(voice),
            ),
        )


@once_each
def _verdicts(pool: Pool[Any], test: Test) -> dict[str, bool]:
    """By card: whether what is printed on it passes the test. It is filled in as cards come up."""
    return {}


def _choosable(fx: Fx, found: list[Any]) -> list[Any]:
    match = fx.match
    if not (found and lasting.may_apply(match, "cannot:be_chosen")):
        return found
    return [it for it in found if not it.uid or not lasting.forbidder(match, "be_chosen", it.uid, cause=fx)]


def ask_pieces(
    vocabulary: Vocabulary, fx: Fx, pieces: list[Any], count: int, prompt: str = "", fewest: int | None = None
) -> list[Any]:
    if count < 1:
        return []
    offered = vocabulary.distinct(fx.match, pieces) if count == 1 else pieces
    uids = [pick.ref for pick in fx.ask(map(vocabulary.option, offered), prompt, count=count, fewest=fewest)]
    return [piece for piece in pieces if piece.uid in uids]


Pieces = Annotated[Selector, Parsed("pieces")]
"""A selector of cards in play."""
AnyCards = Annotated[Selector, Parsed("selector")]
Group = Annotated[Selector, Parsed("group")]
"""A selector that only describes, and so cannot pick."""
Recipient = Annotated[Target, Parsed("recipient")]
"""Pieces or players."""
