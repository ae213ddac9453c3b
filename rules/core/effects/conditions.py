"""The conditions that every game shares. All of them read public facts only."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.core.effects import history
from rules.core.effects.amounts import Amount, Tally, noun_phrase, refuse_secrets, value_of
from rules.core.effects.filters import article
from rules.core.effects.patterns import EventPattern, NamedEvent, Side
from rules.core.effects.players import owner_words
from rules.core.effects.properties import COMPARISONS, RELATIVE, Number, so_many
from rules.core.effects.selectors import Group, Selector
from rules.core.effects.terms import Condition, Conditions, Fx, Parsed, all_hold, all_of
from rules.core.effects.vocabulary import EventType, Noun, Quantity, Vocabulary
from rules.core.engine.state import GameEvent
from rules.core.text.voice import Voice
from rules.core.text.wording import listed

_BOUNDS = {
    "at_least": "{} or more",
    "at_most": "{} or less",
    "above": "more than {}",
    "below": "less than {}",
    "exactly": "exactly {}",
}


class Exists(Condition):
    """Some card matches the selector."""

    example = '{ exists = "host" }'

    exists: Group
    """What to look for."""

    def holds(self, fx: Fx) -> bool:
        return bool(self.exists.matches(fx))

    def _is_about_one(self, voice: Voice) -> bool:
        referent = self.exists.referent(voice)
        return bool(referent and not referent.plural and not self.exists.extreme)

    def words(self, voice: Voice) -> str:
        it = self.exists
        refuse_secrets(it, voice)
        if (referent := it.referent(voice)) and self._is_about_one(voice):
            there = "is there" if it.kinds == {"card"} else "is in play"
            return f"{referent.words} {' and '.join(it.said(voice, it.noun)) or there}"
        return f"{'you have' if it.whose == 'your' else 'there is'} {article(it.things(voice))}"

    def denial(self, voice: Voice) -> str:
        it = self.exists
        refuse_secrets(it, voice)
        if (referent := it.referent(voice)) and self._is_about_one(voice):
            return (
                "" if it.kinds == {"card"} or it.said(voice, it.noun) else f"{referent.words} is not in play"
            )
        return f"{'you have' if it.whose == 'your' else 'there is'} no {it.things(voice)}"


class Compare(Tally, Condition):
    """Compares a number with an amount."""

    written_as = "count"
    example = '{ count = "hand", of = "opponent", at_least = 5 }'

    at_least: Amount | None = None
    """The number is this or more."""
    at_most: Amount | None = None
    """The number is this or less."""
    above: Amount | None = None
    """The number is more than this."""
    below: Amount | None = None
    """The number is less than this."""
    exactly: Amount | None = None
    """The number is this."""

    @model_validator(mode="after")
    def _compares_once(self) -> Self:
        if len(self.model_fields_set & COMPARISONS.keys()) != 1:
            raise ValueError(f"a comparison needs exactly one of {listed(list(COMPARISONS))}")
        return self

    @cached_property
    def comparison(self) -> str:
        return next(key for key in COMPARISONS if key in self.model_fields_set)

    def holds(self, fx: Fx) -> bool:
        comparison = self.comparison
        return COMPARISONS[comparison](self.tally(fx), value_of(getattr(self, comparison), fx))

    def words(self, voice: Voice) -> str:
        comparison, counted = self.comparison, self.counted
        bound = getattr(self, comparison)
        if not isinstance(bound, int):
            return f"{self.tally_words(voice)} is {RELATIVE[comparison]} {noun_phrase(bound, voice)}"
        if isinstance(counted, Quantity) and not counted.shared and self.holder.whose != "any":
            things = so_many(comparison, bound, counted.unit)
            if counted.zone:
                return f"{owner_words(voice, self.holder.whose)} {counted.zone} has {things}"
            return f"{'you have' if self.holder.whose == 'own' else 'your opponent has'} {things}"
        if isinstance(counted, Selector) and not self.different:
            refuse_secrets(counted, voice)
            things = so_many(
                comparison, bound, Noun(counted.things(voice), counted.things(voice, plural=True))
            )
            single = bound == 1 and comparison not in ("at_least", "at_most")
            return (
                f"{'you have' if counted.whose == 'your' else 'there is' if single else 'there are'} {things}"
            )
        if (
            isinstance(counted, Number)
            and getattr(self.holder, "definite", False)
            and not self.holder.plural(voice)
        ):
            self.tally_words(voice)
            things = so_many(comparison, bound, counted.unit, countable=counted.countable)
            if not counted.rank:
                return f"{self.holder.words(voice)} has {things}"
        return f"{self.tally_words(voice)} is {_BOUNDS[comparison].format(bound)}"


class Threshold(Condition):
    """Short for a comparison, as `{ hand_at_least = 4 }` is for `{ count = "hand", at_least = 4 }`."""

    written_as = "hand_at_least"
    example = '{ hand_at_least = 4, of = "opponent" }'

    of: Annotated[Any, Parsed("holder")] = None
    """Whose, if not the player's or this card's."""

    @classmethod
    def keys(cls, vocabulary: Vocabulary) -> tuple[str, ...]:
        counted = [
            *vocabulary.quantities,
            *(name for name, each in vocabulary.numbers.items() if each.countable),
        ]
        return tuple(f"{name}_at_{end}" for name in counted for end in ("least", "most"))

    @classmethod
    def fields_for(cls, vocabulary: Vocabulary) -> dict[str, Any]:
        return {
            key: (Amount | None, Field(None, description=f"The count of {name} is at {end} this."))
            for key in cls.keys(vocabulary)
            for name, _, end in [key.rpartition("_at_")]
        }

    def means(self) -> Any:
        given = self.given
        of = {"of": given.pop("of")} if "of" in given else {}
        bounds = [(key.rpartition("_at_"), bound) for key, bound in given.items()]
        each = [{"count": name, f"at_{end}": bound, **of} for (name, _, end), bound in bounds]
        return each[0] if len(each) == 1 else {"all_of": each}


class Not(Condition):
    """The opposite of a condition."""

    example = "{ not = { hand_at_least = 4 } }"

    opposite: Conditions = Field(alias="not", min_length=1)
    """One condition, or a list of which not all may hold."""

    def holds(self, fx: Fx) -> bool:
        return not all_hold(self.opposite, fx)

    def words(self, voice: Voice) -> str:
        first, *others = self.opposite
        if not others and (denial := first.denial(voice)):
            return denial
        inner = all_of(self.opposite, voice)
        return f"it is not true that {f'({inner})' if others or first.open_ended else inner}"


class AnyOf(Condition):
    """At least one of these holds."""

    example = '{ any_of = [{ hand_at_most = 2 }, { turn = "enemy" }] }'

    any_of: tuple[Conditions, ...] = Field(min_length=2, max_length=8)
    """Each is a condition, or a list that must all hold."""

    @property
    def open_ended(self) -> bool:
        return True

    def holds(self, fx: Fx) -> bool:
        return any(all_hold(each, fx) for each in self.any_of)

    def words(self, voice: Voice) -> str:
        return " or ".join(
            f"({all_of(each, voice)})" if len(each) != 1 or each[0].open_ended else all_of(each, voice)
            for each in self.any_of
        )


class AllOf(Condition):
    """Every one of these holds. A list of conditions says the same."""

    example = '{ all_of = [{ hand_at_most = 2 }, { turn = "enemy" }] }'

    every: Conditions = Field(alias="all_of", min_length=1)
    """The conditions."""

    @property
    def open_ended(self) -> bool:
        return len(self.every) > 1 or self.every[0].open_ended

    def holds(self, fx: Fx) -> bool:
        return all_hold(self.every, fx)

    def words(self, voice: Voice) -> str:
        return all_of(self.every, voice)


class Did(EventPattern, Condition):
    """An event has happened lately. As what is counted, it is how many times."""

    written_as = "did"
    example = '{ did = "draw", by = "enemy", when = "last_turn" }'

    did: NamedEvent
    """The event."""
    when: Literal["this_turn", "last_turn", "opposing_turn", "this_round", "last_round"] = "this_turn"
    """"last_turn" is that of whoever did it, and "opposing_turn" the other player's latest."""

    @property
    def event(self) -> EventType:
        return self.did

    @model_validator(mode="after")
    def _is_something_done(self) -> Self:
        if self.did.point:
            raise ValueError(f"{self.did.name} is a point in the turn, and not something that anyone does")
        return self

    def watches(self) -> Iterable[str]:
        return self.did.name, history.DID + self.did.name

    def matches(self, fx: Fx) -> list[GameEvent]:
        state, name = fx.match.state, self.did.name
        return [e for e in history.within(state, self.when) if e.name == name and self.admits(fx, e)]

    def holds(self, fx: Fx) -> bool:
        return bool(self.matches(fx))

    def words(self, voice: Voice, *, negated: bool = False) -> str:
        other = {"enemy": "your", "any": "the other player's"}.get(self.whose, "your opponent's")
        span = history.SPANS[self.when].words.format(other=other)
        return f"{self.happening(voice, past=True, negated=negated)} {span}"

    def denial(self, voice: Voice) -> str:
        # "A VT did not move" would be true of any other VT.
        return "" if self.did.piece or self.whose == "any" else self.words(voice, negated=True)


class Turn(Condition):
    """It is a player's turn."""

    example = '{ turn = "enemy" }'

    turn: Side
    """Whose."""

    def holds(self, fx: Fx) -> bool:
        return bool(fx.match.state.is_turn_of(fx.seat ^ (self.turn == "enemy")))

    def words(self, voice: Voice) -> str:
        return f"it is {owner_words(voice, self.turn)} turn"


TERMS = (Exists, Compare, Threshold, Not, AnyOf, AllOf, Did, Turn)
