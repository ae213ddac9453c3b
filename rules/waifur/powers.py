"""A card's effects, compiled: manual ones, triggered ones, and those that stand."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.core.abilities import Program
from rules.core.language import Conditions, all_hold
from rules.waifur.selectors import Amount, Selector, value_of
from rules.waifur.state import NO_SLOT, Battle, Fx, Unit

if TYPE_CHECKING:
    from rules.waifur.verbs.attack import Attack

USES_BY_HAND = 10
"""A turn, for a text-only effect, whose own limits the engine cannot read."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Power:
    program: Program
    text: str
    ration: str
    """Empty, or a name that it shares with the same effect on every card of its card's name (ruling 37)."""
    uses: int
    """How often in a turn, if it is rationed."""

    def is_spent(self, game: Battle, seat: int) -> bool:
        return bool(self.ration) and game.state.spent.count(f"{seat} {self.ration}") >= self.uses

    def spend(self, game: Battle, seat: int) -> None:
        if self.ration:
            game.state.spent += (f"{seat} {self.ration}",)


@dataclass(frozen=True, slots=True, kw_only=True)
class Manual(Power):
    quick: bool
    attack: "Attack | None"
    is_plain_attack: bool
    """Has no condition and no cost."""


class _Standing:
    """An effect that waits for no occasion."""

    __slots__ = ()
    is_global: bool
    in_any_zone: bool

    def works_on(self, card: Unit) -> bool:
        """Whether it works with its card, which is face up, in this place and state."""
        return self.in_any_zone if card.slot == NO_SLOT else card.enabled or self.is_global


@dataclass(frozen=True, slots=True, kw_only=True)
class Untimed(Power, _Standing):
    """A text-only auto or global effect, which its player applies when it is due."""

    is_global: bool
    in_any_zone: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Triggered(Power):
    is_global: bool
    by: str
    zone: str
    asks_first: bool
    """Text in the HAND, where only its owner can tell whether it is due."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Grant(_Standing):
    key: str
    is_global: bool
    in_any_zone: bool
    conditions: Conditions
    amounts: dict[str, Amount]
    to: Selector

    def given(self, fx: Fx, stat: str) -> list[tuple[int, int]]:
        """Uids and amounts."""
        if self.conditions and not all_hold(self.conditions, fx):
            return []
        amount = value_of(self.amounts[stat], fx)
        given = [(unit.uid, amount) for unit in self.to.matches(fx)] if amount else []
        if given:
            fx.game.fired.add(self.key)
        return given
