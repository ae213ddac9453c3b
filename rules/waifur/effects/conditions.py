"""The conditions of PROJECT:WAIFUR's effect language. All of them read public facts only."""

from typing import Literal

from pydantic import Field

from rules.core.effects.language import Condition
from rules.core.text.wording import Voice, one
from rules.waifur.effects.selectors import Selector, own_waifur, own_waifur_words
from rules.waifur.model.state import SCORE_CARDS, Fx, Item


def incoming_attack(fx: Fx, style: str = "any") -> Item | None:
    """The newest enemy attack on the QUEUE that is still going to hit."""
    for item in reversed(fx.match.state.queue):
        if item.attack and item.seat != fx.seat and not item.misses and style in ("any", item.attack):
            return item
    return None


class Exists(Condition):
    """Some card matches the selector."""

    exists: Selector
    """The cards to look for."""

    def holds(self, fx: Fx) -> bool:
        return bool(self.exists.matches(fx))

    def words(self, voice: Voice) -> str:
        it = self.exists
        if it.definite:
            state = "damaged" if it.damaged else "disabled" if it.disabled else "on the field"
            return f"{it.words(voice)} is {state}"
        another = (it.waifur or it.programs or "").startswith("another")
        return f"there is {f'another {it.noun(voice)}' if another else one(it.noun(voice))}"


class CacheAtLeast(Condition):
    """This waifur's CACHE holds at least this many cards."""

    cache_at_least: int = Field(ge=1, le=50)
    """How many cards."""

    def holds(self, fx: Fx) -> bool:
        return len(own_waifur(fx).cache) >= self.cache_at_least

    def words(self, voice: Voice) -> str:
        return f"{own_waifur_words(voice)} has {self.cache_at_least} or more CACHE"


class HandAtLeast(Condition):
    """The player's HAND holds at least this many cards."""

    hand_at_least: int = Field(ge=1, le=50)
    """How many cards."""

    def holds(self, fx: Fx) -> bool:
        return len(fx.match.state.sides[fx.seat].hand) >= self.hand_at_least

    def words(self, voice: Voice) -> str:
        return f"{voice.your} HAND has {self.hand_at_least} or more cards"


class ScoreAtMost(Condition):
    """The player has at most this much SCORE."""

    score_at_most: int = Field(ge=0, le=SCORE_CARDS)
    """How many cards."""

    def holds(self, fx: Fx) -> bool:
        return len(fx.match.state.sides[fx.seat].score) <= self.score_at_most

    def words(self, voice: Voice) -> str:
        return f"{voice.your} SCORE is {self.score_at_most} or less"


class Incoming(Condition):
    """An enemy attack is on the QUEUE."""

    incoming: Literal["any", "melee", "ranged"]
    """The kind of attack."""

    def holds(self, fx: Fx) -> bool:
        return incoming_attack(fx, self.incoming) is not None

    def words(self, voice: Voice) -> str:
        return (
            f"an enemy {'' if self.incoming == 'any' else f'{self.incoming.upper()} '}ATTACK is on the QUEUE"
        )


TERMS = (Exists, CacheAtLeast, HandAtLeast, ScoreAtMost, Incoming)
