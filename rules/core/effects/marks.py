"""Giving and removing statuses and counters."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.core.effects import lasting, memory
from rules.core.effects.amounts import Positive, UpTo, chosen, spelt, value_of
from rules.core.effects.changes import named, reached
from rules.core.effects.durations import Timed, moment_words
from rules.core.effects.filters import amount_on
from rules.core.effects.selectors import Recipient
from rules.core.effects.terms import Fx, Named, Parsed, Step
from rules.core.effects.vocabulary import Mark
from rules.core.engine.state import Until
from rules.core.text.voice import THAT, Voice

NamedMark = Annotated[Mark, Named("status")]


def _so_many(mark: Mark, count: int) -> str:
    return f"{count} {mark.unit.of(count != 1)}" if mark.counted else mark.unit.singular


class Give(Timed, Step):
    """Give one of the set's own statuses or counters."""

    written_as = "give"
    example = '{ give = "Charm", to = "host" }'

    give: NamedMark
    """Its name."""
    to: Recipient
    """A selector, or "you", "opponent" or "each_player"."""
    amount: Positive = 1
    """How many counters. A status does not stack."""

    @model_validator(mode="after")
    def _is_the_sets_own(self) -> Self:
        if not self.give.own:
            raise ValueError(
                "give is for a set's own statuses and counters: the game's have steps of their own"
            )
        if self.amount != 1 and not self.give.counted:
            raise ValueError(f"{self.give.name} is a status, which does not stack: make it a counter")
        return self

    def uses_words(self) -> Iterable[str]:
        return (self.give.name,)

    def _candidates(self, fx: Fx) -> list[Any]:
        return [each for each in self.to.matches(fx) if each.kind in self.give.kinds]

    def possible(self, fx: Fx) -> bool:
        return value_of(self.amount, fx) > 0 and bool(self._candidates(fx))

    def _end(self, fx: Fx) -> Until:
        usual = self.give.until
        return self.vocabulary.moments[usual].seen_from(fx) if usual and not self.is_timed else self.end(fx)

    def run(self, fx: Fx) -> None:
        match, mark, vocabulary, until = fx.match, self.give, self.vocabulary, self._end(fx)
        amount = chosen(self.amount, fx)
        things = self.to.choose(fx, self._candidates(fx) if amount else [])
        things = [
            each
            for each in reached(vocabulary, fx, things)
            if mark.amount(match, each) < mark.most and vocabulary.may_be_marked(fx, each, mark)
        ]
        for thing in things:
            had = mark.amount(match, thing)
            added = min(amount, mark.most - had)
            self._add(fx, thing.uid, added, until)
            if mark.counted or not had:
                vocabulary.emit(fx, "gain_status", thing, amount=added, kind=mark.name)
        if things:
            source = match.cards[fx.origin.card].name
            span = "" if until.point == lasting.FOREVER else f" {moment_words(vocabulary, until, source)}"
            verb = "get" if len(things) > 1 else "gets"
            match.say(f"{named(vocabulary, fx, things)} {verb} {_so_many(mark, amount)}{span}.")
            vocabulary.settle(fx)

    def _add(self, fx: Fx, uid: int, amount: int, until: Until) -> None:
        """Those that end together are kept together, so that the list of them stays short."""
        state, key = fx.match.state, lasting.MARK + self.give.name
        if until.point != lasting.SOURCE_LEAVES:
            for each in [e for e in state.lasting if (e.key, e.target, e.until) == (key, uid, until)]:
                lasting.drop(state, each)
                amount = amount + each.amount if self.give.counted else 1
        if amount:
            lasting.add(fx, key, uid, amount, until, self.give.unit.singular)

    def words(self, voice: Voice) -> str:
        mark, number = self.give, spelt(self.amount, voice)
        self.to.must_be(mark.kinds, voice, mark.name)
        gift = number.of(mark.unit) if mark.counted else mark.unit.singular
        to = self.to.words(voice if mark.counted else voice.naming_sides())
        return self.for_so_long(f"{voice.does('give')} {gift} to {to}{number.tail}", voice)


class Remove(Step):
    """Take off a status or counters. Later steps call how many were removed "that"."""

    example = '{ remove = "any", from = "host" }'

    remove: NamedMark
    """Its name, or "any" for every status."""
    holder: Recipient = Field(alias="from")
    """A selector, or "you", "opponent" or "each_player"."""
    amount: Annotated[Any, Parsed("amount or all")] = "all"
    """How many, or "all", for what can be had more than once."""

    @model_validator(mode="after")
    def _can_be_counted(self) -> Self:
        if self.amount != "all" and not self.remove.counted:
            raise ValueError(f"{self.remove.name} does not stack, so it takes no amount")
        return self

    def uses_words(self) -> Iterable[str]:
        return (self.remove.name,)

    def _having(self, fx: Fx, fewest: int = 1) -> list[Any]:
        return [each for each in self.holder.matches(fx) if amount_on(fx.match, self.remove, each) >= fewest]

    def possible(self, fx: Fx) -> bool:
        return bool(self._having(fx))

    def _statuses(self, match: Any, thing: Any) -> dict[str, int]:
        built_in = (each for each in self.vocabulary.marks.values() if each.is_status and each.name != "any")
        held = {each.name: amount for each in built_in if (amount := amount_on(match, each, thing))}
        return held | dict.fromkeys(lasting.own_statuses(match, thing), 1)

    def _price(self, fx: Fx) -> int:
        return 1 if self.amount == "all" or isinstance(self.amount, UpTo) else value_of(self.amount, fx)

    def payable(self, fx: Fx) -> bool:
        return bool(self._having(fx, self._price(fx)))

    def run(self, fx: Fx) -> None:
        match, mark, vocabulary = fx.match, self.remove, self.vocabulary
        is_cost, before = fx.program.endswith("/cost"), fx.copy()
        things = self.holder.choose(fx, self._having(fx, self._price(fx) if is_cost else 1))
        most = max((mark.amount(match, each) for each in things), default=0)
        amount, total = most if self.amount == "all" else chosen(self.amount, before, most), 0
        for thing in reached(vocabulary, fx, things) if amount else ():
            removed = min(amount, mark.amount(match, thing))
            total += removed
            lost = "its statuses" if mark.name == "any" else _so_many(mark, removed)
            match.say(f"{named(vocabulary, fx, [thing])} loses {lost}.")
            kinds = self._statuses(match, thing) if mark.name == "any" else {mark.name: removed}
            mark.remove(match, thing, removed)
            for kind, count in kinds.items():
                vocabulary.emit(fx, "lose_status", thing, amount=count, kind=kind)
        memory.remember_amount(fx, total)
        vocabulary.settle(fx)

    def leaves(self, voice: Voice) -> Voice:
        return super().leaves(voice).naming(THAT)

    def words(self, voice: Voice) -> str:
        mark = self.remove
        self.holder.must_be(mark.kinds, voice, mark.name)
        if self.amount == "all":
            what, tail = (
                f"all {mark.unit.plural}" if mark.counted or mark.name == "any" else mark.unit.plural,
                "",
            )
        else:
            number = spelt(self.amount, voice)
            what, tail = number.of(mark.unit), number.tail
        return f"{voice.does('remove')} {what} from {self.holder.words(voice)}{tail}"


TERMS = (Give, Remove)
