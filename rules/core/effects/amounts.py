"""Wherever a number goes, an amount can: a count of cards, a stat, or what an earlier step came to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from rules.core.effects import memory
from rules.core.effects.properties import Category, Number
from rules.core.effects.terms import Fx, Named, Parsed, Part
from rules.core.effects.vocabulary import PLAYER_KIND, Noun, Quantity
from rules.core.engine.questions import Choice, Option
from rules.core.text.voice import THAT, Voice

LARGEST = 99

Amount = Annotated[Any, Parsed("amount")]
"""An `int` from 0 up, or a `Count`."""
Positive = Annotated[Any, Parsed("positive amount")]
"""The same from 1 up, for how much a step does. It may be the player's choice."""
Signed = Annotated[Any, Parsed("signed amount")]


class Tally(Part):
    """Something that has a number."""

    count: Annotated[Any, Parsed("countable")] = None
    """A selector, a `did` table, "that", or the name of a quantity, a stat or a counter."""
    per: Annotated[Any, Parsed("countable")] = None
    """The same as `count`, for where it reads better."""
    of: Annotated[Any, Parsed("holder")] = None
    """Whose: "you", "opponent" or "each_player" for a quantity, and a selector for a stat. They add up."""
    different: Annotated[Category, Named("category")] | None = None
    """Counts how many different values of this the selector's cards have."""

    @property
    def counted(self) -> Any:
        return self.per if self.count is None else self.count

    @model_validator(mode="after")
    def _counts_one_thing(self) -> Self:
        counted = self.counted
        if self.count is not None and self.per is not None:
            raise ValueError("an amount takes count or per, not both")
        if self.of is not None:
            kinds = {PLAYER_KIND} if isinstance(counted, Quantity) else set()
            if isinstance(counted, Number):
                kinds = set(counted.kinds)
            if not kinds & self.of.kinds or (isinstance(counted, Quantity) and counted.shared):
                raise ValueError("of names something that has no such number")
        if self.different and not (hasattr(counted, "kinds") and isinstance(counted, Part)):
            raise ValueError("different goes with the count of a selector")
        return self

    @cached_property
    def holder(self) -> Any:
        if self.of is not None:
            return self.of
        return self.vocabulary.bare_target(self.counted.of if isinstance(self.counted, Number) else "you")

    @cached_property
    def named_pieces(self) -> Callable[[Fx], Sequence[int]] | None:
        """The uids of the pieces whose number it is, if it names them and so may outlast them."""
        scope = getattr(self.holder, "scope", None) if isinstance(self.counted, Number) else None
        return scope.uids if scope and not self.holder.tests else None

    @cached_property
    def tally(self) -> Callable[[Fx], int]:
        present, uids = self._present(), self.named_pieces
        if uids is None:
            return present
        return lambda fx: present(fx) + memory.kept_number(fx.match.state, uids(fx), self.counted.name)

    def _present(self) -> Callable[[Fx], int]:
        counted = self.counted
        if counted == THAT:
            return memory.that_amount
        if isinstance(counted, Quantity):
            quantity, players = counted.value, self.holder.matches
            return lambda fx: sum([quantity(fx.match, each.seat) for each in players(fx)])
        if isinstance(counted, Number):
            value, kinds, printed, things = counted.value, counted.kinds, counted.printed, self.holder.matches
            return lambda fx: sum(
                [value(fx.match, t) for t in things(fx) if t.kind in kinds and (t.shown or not printed)]
            )
        if category := self.different:
            return lambda fx: len(
                {
                    value
                    for each in counted.matches(fx)
                    if each.shown and each.kind in category.kinds
                    for value in category.values(fx.match, each)
                }
            )
        return lambda fx: len(counted.matches(fx))

    def watches(self) -> Iterable[str]:
        return [THAT] if self.counted == THAT else []

    def uses_words(self) -> Iterable[str]:
        return [self.counted.name] if isinstance(self.counted, Number) else []

    def each(self, voice: Voice, *, plural: bool = False) -> str:
        """What follows "for each", or nothing if it is not a number of things."""
        counted = self.counted
        if counted == THAT or (isinstance(counted, Quantity) and counted.shared):
            return ""
        if isinstance(counted, Quantity):
            whose, unit = self.holder.whose, counted.unit.of(plural)
            if counted.zone:
                owner = {"own": voice.your, "enemy": f"{voice.your} opponent's", "any": "each player's"}
                return f"{unit} in {owner[whose]} {counted.zone}"
            return f"{unit} {self.holder.words(voice)} {'have' if whose == 'own' else 'has'}"
        if isinstance(counted, Number):
            self._refuse_secrets(self.holder, voice, reads=counted.printed)
            if voice.kinds:
                self.holder.must_be(counted.kinds, voice, counted.name)
            if not counted.countable:
                return ""
            if PLAYER_KIND in self.holder.kinds:
                verb = "have" if self.holder.plural(voice) else "has"
                return f"{counted.unit.of(plural)} {self.holder.words(voice)} {verb}"
            return f"{counted.unit.of(plural)} on {self.holder.all_of(voice)}"
        if not hasattr(counted, "kinds"):
            return f"time{'s' * plural} {counted.words(voice)}"
        self._refuse_secrets(counted, voice, reads=self.different is not None)
        if self.different and self.different.unit:
            return f"different {self.different.unit.of(plural)} among {counted.all_of(voice)}"
        if counted.whose == "your":
            return f"of {voice.your} {counted.things(voice, plural=True)}"
        return str(counted.things(voice, plural=plural))

    @staticmethod
    def _refuse_secrets(selector: Any, voice: Voice, *, reads: bool) -> None:
        if PLAYER_KIND not in selector.kinds:
            refuse_secrets(selector, voice, reads=reads)

    def tally_words(self, voice: Voice) -> str:
        """The number as a noun phrase."""
        counted = self.counted
        if counted == THAT:
            return voice.referent(THAT).words
        if isinstance(counted, Quantity) and counted.shared:
            return counted.shared
        if things := self.each(voice, plural=True):
            return f"the number {things}" if things.startswith("of ") else f"the number of {things}"
        holder, label = self.holder, counted.unit.singular
        if holder.definite and not holder.plural(voice):
            words = holder.words(voice)
            return f"the {label} of {words}"
        return f"the total {label} of {holder.all_of(voice)}"


def refuse_secrets(selector: Any, voice: Voice, *, reads: bool = False) -> None:
    """A condition or an amount is public, so it cannot depend on what hidden cards are."""
    if (reads or selector.reads_identity or selector.extreme) and selector.secret(voice):
        voice.refuse('this would tell what hidden cards are: reveal them first with show, and select "those"')


class Count(Tally):
    """An amount that is worked out when it is needed. Its parts apply in the order that they are listed."""

    beyond: Amount | None = None
    """Only what is over this counts."""
    short_of: Amount | None = None
    """What counts is how far the number is below this."""
    every: int = Field(default=1, ge=1, le=50)
    """How many make one. What is left over is dropped."""
    times: int = Field(default=1, ge=-LARGEST, le=LARGEST)
    """What each is worth. Below zero, the amount is a loss."""
    plus: int = Field(default=0, ge=0, le=LARGEST)
    """Added to its size."""
    most: int = Field(default=LARGEST, ge=1, le=LARGEST)
    """The largest that its size can be."""

    @model_validator(mode="after")
    def _is_an_amount(self) -> Self:
        if self.counted is None:
            raise ValueError("an amount needs count or per")
        if self.times == 0 or (self.beyond is not None and self.short_of is not None):
            raise ValueError(
                "times must not be 0" if self.times == 0 else "give beyond or short_of, not both"
            )
        return self

    def value(self, fx: Fx) -> int:
        number = self.tally(fx)
        if self.beyond is not None:
            number -= value_of(self.beyond, fx)
        elif self.short_of is not None:
            number = value_of(self.short_of, fx) - number
        size = min(self.most, max(0, number) // self.every * abs(self.times) + self.plus)
        return size if self.times > 0 else -size

    def phrase(self, voice: Voice) -> str:
        """Its size as a noun phrase."""
        words = self.tally_words(voice)
        if self.beyond is not None:
            words = f"{words} minus {noun_phrase(self.beyond, voice)}"
        elif self.short_of is not None:
            words = f"{noun_phrase(self.short_of, voice)} minus {words}"
        steps = (
            f"divided by {self.every}" * (self.every > 1),
            f"times {abs(self.times)}" * (abs(self.times) > 1),
            f"plus {self.plus}" * bool(self.plus),
            f"at most {self.most}" * (self.most < LARGEST),
        )
        return ", ".join([words, *filter(None, steps)])

    def closed_phrase(self, voice: Voice) -> str:
        """For where more words follow. Brackets show where a sum stops."""
        plain = not self.model_fields_set & {"beyond", "short_of", "every", "times", "plus", "most"}
        return self.phrase(voice) if plain else f"({self.phrase(voice)})"


def noun_phrase(amount: Any, voice: Voice) -> str:
    return str(amount if isinstance(amount, int) else amount.closed_phrase(voice))


class UpTo(Part):
    """An amount that the player chooses."""

    up_to: Amount
    """The most that they may choose. They may choose none."""

    def value(self, fx: Fx) -> int:
        return value_of(self.up_to, fx)


def value_of(amount: Any, fx: Fx) -> int:
    """Of an amount that the player chooses, the most that it could be."""
    return amount if type(amount) is int else int(amount.value(fx))


def chosen(amount: Any, fx: Fx, most: int = LARGEST) -> int:
    """As `value_of`, but it asks if the amount is the player's choice, offering no more than `most`."""
    if type(amount) is int:
        return amount
    if not isinstance(amount, UpTo):
        return int(amount.value(fx))
    options = (Option("amount", ref=n) for n in range(min(amount.value(fx), most, 24), -1, -1))
    (pick,) = fx.ask(options, labeller=lambda option: Choice(str(option.ref or "None")))
    return pick.ref


class Spelt(NamedTuple):
    """An amount in words: a number for the middle of a clause, and what must follow the clause."""

    number: str
    tail: str = ""
    negative: bool = False

    def of(self, noun: Noun) -> str:
        return f"{self.number} {noun.of(self.number not in ('1', 'up to 1'))}".rstrip()

    @property
    def signed(self) -> str:
        return ("−" if self.negative else "+") + self.number


def spelt(amount: Any, voice: Voice, *, inline: bool = False) -> Spelt:
    """`inline` is for a number that cannot be said "for each" of something."""
    if isinstance(amount, int):
        return Spelt(str(abs(amount)), negative=amount < 0)
    if isinstance(amount, UpTo):
        inner = spelt(amount.up_to, voice, inline=True)
        return inner._replace(number=f"up to {inner.number}")
    simple = not (inline or amount.plus) and amount.beyond is None and amount.short_of is None
    if simple and (things := amount.each(voice, plural=amount.every > 1)):
        limit = f" (at most {amount.most})" * (amount.most < LARGEST)
        each = f"every {amount.every}" if amount.every > 1 else "each"
        return Spelt(str(abs(amount.times)), f" for {each} {things}{limit}", amount.times < 0)
    return Spelt("X", f" (X is {amount.phrase(voice)})", amount.times < 0)
