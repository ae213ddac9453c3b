"""A card's compiled effects: manual and triggered."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.core.effects.abilities import Program
from rules.core.effects.patterns import EventPattern

USES_BY_HAND = 10
"""Uses a turn for a text-only effect, whose own limits the engine cannot read."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CompiledAbility:
    program: Program
    text: str
    use_limit: str
    """Key of the per-turn use limit, shared by all cards with this name (ruling 37). Empty means no limit."""
    uses: int
    """Uses allowed in a turn, if it has a `use_limit`."""


class AttackSpec(NamedTuple):
    style: str
    targets: int
    hits: int
    step: Any


@dataclass(frozen=True, slots=True, kw_only=True)
class ManualAbility(CompiledAbility):
    quick: bool
    attack: AttackSpec | None
    is_plain_attack: bool
    """Has no condition and no cost."""
    zone: str


@dataclass(frozen=True, slots=True, kw_only=True)
class UntimedAbility(CompiledAbility):
    """A text-only auto or global effect, which its player applies when it is due."""

    is_global: bool
    in_any_zone: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class TriggeredAbility(CompiledAbility):
    is_global: bool
    by: str
    details: EventPattern | None
    """Set if the event has to be more than just whose `by` says."""
    zone: str
    asks_first: bool
    """It is in the HAND, and works only if its owner chooses to reveal it."""
    optional: bool
    """Its player is asked as it resolves, and only then pays its cost and spends its use."""
    at_once: bool
