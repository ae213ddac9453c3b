"""Short ways to write the commonest moves of cards. Each is replaced by what it means as its set loads."""

from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from rules.core.effects.amounts import Positive, UpTo
from rules.core.effects.filters import Kind
from rules.core.effects.moving import NamedPlace
from rules.core.effects.terms import Step

Player = Literal["own", "opponent"]


def picked(amount: Any, key: str = "pick") -> dict[str, Any]:
    """The keys of a selector that picks so many."""
    return {"up_to": amount.up_to} if isinstance(amount, UpTo) else {key: amount}


def _like(only: Any) -> dict[str, Any]:
    return only.given if only else {}


class Discard(Step):
    """The player discards cards of their choice from hand."""

    example = "{ discard = 1 }"

    discard: Positive
    """How many."""
    only: Kind | None = None
    """The only kind of card that will do: a type, or a filter."""
    random: bool = False
    """They are picked at random."""

    @model_validator(mode="after")
    def _is_chosen_or_random(self) -> Self:
        if self.random and isinstance(self.discard, UpTo):
            raise ValueError("cards that are discarded at random are not chosen, so give a number, not up_to")
        return self

    def means(self) -> Any:
        cards = {
            "in": "hand",
            **_like(self.only),
            **picked(self.discard, "random" if self.random else "pick"),
        }
        return {"send": cards, "to": self.vocabulary.discard_place}


class Mill(Step):
    """Discard from the top of a deck."""

    example = '{ mill = 2, deck = "own" }'

    mill: Positive
    """How many cards."""
    deck: Player = "opponent"
    """Whose deck."""

    def means(self) -> Any:
        return {
            "send": {"in": "deck", "of": self.deck, "top": self.mill},
            "to": self.vocabulary.discard_place,
        }


class Search(Step):
    """Find cards in the player's deck, reveal them and take them. Then shuffle."""

    example = '{ search = "support" }'

    search: Kind
    """A type, a filter, or a list of filters of which any will do."""
    amount: Positive = 1
    """How many."""
    to: NamedPlace | None = None
    """Where they go, if not to the hand."""

    def means(self) -> Any:
        return {"send": {"in": "deck", **self.search.given, **picked(self.amount)}, "to": self.to or "hand"}


class Retrieve(Step):
    """Take one of the player's discarded cards back into hand."""

    example = '"retrieve"'

    retrieve: Literal[True]
    """Written as just its name."""
    only: Kind | None = None
    """The only kind of card that will do: a type, or a filter."""

    def means(self) -> Any:
        return {"send": {"in": self.vocabulary.discards.name, **_like(self.only), "pick": 1}, "to": "hand"}


class ShuffleAway(Step):
    """The player shuffles cards of their choice from hand into their deck, unseen."""

    example = "{ shuffle_away = 1 }"

    shuffle_away: Positive
    """How many."""

    def means(self) -> Any:
        return {"send": {"in": "hand", **picked(self.shuffle_away)}, "to": "deck"}


class Look(Step):
    """Look at the top of a deck in private. With `pick`, one card goes there and the others to `rest`."""

    example = '{ look = 3, pick = "hand", rest = "bottom" }'

    look: int = Field(ge=1, le=9)
    """How many cards."""
    deck: Player = "own"
    """Whose deck."""
    pick: Literal["hand", "discard"] | None = None
    """Where the one card that the player picks goes."""
    rest: Literal["bottom", "hand", "shuffle"] = "shuffle"
    """Where the others go, after a pick."""

    @model_validator(mode="after")
    def _has_others(self, info: ValidationInfo) -> Self:
        if info.context and info.context.strict and "rest" in self.model_fields_set and not self.pick:
            raise ValueError("rest is for the cards that are left after a pick, so it needs pick")
        return self

    def means(self) -> Any:
        look = {"look_at": {"in": "deck", "of": self.deck, "top": self.look}}
        if self.pick is None:
            return look
        places = {
            "discard": self.vocabulary.discard_place,
            "bottom": "deck_bottom",
            "shuffle": "deck",
            "hand": "hand",
        }
        one = {"send": {**self.vocabulary.bare["seen"], "pick": 1}, "to": places[self.pick]}
        return [look, one, {"send": "seen", "to": places[self.rest]}]


class Reveal(Step):
    """Show both players the top of a deck. The player puts it all on top or on the bottom, in any order."""

    example = "{ reveal = 2 }"

    reveal: int = Field(ge=1, le=9)
    """How many cards."""
    deck: Player = "opponent"
    """Whose deck."""

    def means(self) -> Any:
        return [{"show": {"in": "deck", "of": self.deck, "top": self.reveal}}, {"reorder": "either"}]


TERMS = (Discard, Mill, Search, Retrieve, ShuffleAway, Look, Reveal)
