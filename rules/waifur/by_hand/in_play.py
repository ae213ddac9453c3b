"""By-hand steps that act on several cards on the field at once."""

from collections.abc import Callable
from typing import Any

from rules.core.effects.tools.steps import ManualContext, ManualStep, in_play
from rules.waifur.effects.verbs.in_play import damageable
from rules.waifur.mechanics.board import unit_option
from rules.waifur.model.state import Installed, Unit

MOST_DAMAGE = 20
_MOST_UNITS = 25


def _on_some(
    label: str,
    prompt: str,
    fits: Callable[[ManualContext, Any], bool],
    run: Callable[[ManualContext, list[Unit]], None],
) -> ManualStep:
    def pick_and_run(fx: ManualContext) -> None:
        units = {unit_option(unit): unit for unit in in_play(fx) if fits(fx, unit)}
        run(fx, [units[pick] for pick in fx.ask(units, prompt, count=_MOST_UNITS, fewest=1)])

    return ManualStep(label, pick_and_run, lambda fx: any(fits(fx, unit) for unit in in_play(fx)))


def _damage(fx: ManualContext, units: list[Unit]) -> None:
    amount = fx.how_many("how much? SHIELD is not taken off.", MOST_DAMAGE)
    # Programs come first, since a waifur who is deleted takes hers with her.
    for kind in ("pdmg", "cdmg"):
        fx.do({kind: amount, "to": fx.aim_at(units)})


def _repair(fx: ManualContext, units: list[Unit]) -> None:
    amount = fx.how_many("by how much?", min(MOST_DAMAGE, max(unit.damage for unit in units)))
    fx.do({"repair": amount, "on": fx.aim_at(units)})


def _either(state: str, when_on: str, when_off: str) -> Callable[[ManualContext, list[Unit]], None]:
    """Each card gets whichever step changes it."""

    def run(fx: ManualContext, units: list[Unit]) -> None:
        on, off = ([unit for unit in units if getattr(unit, state) == wanted] for wanted in (True, False))
        fx.do({when_on: fx.aim_at(on)})
        fx.do({when_off: fx.aim_at(off)})

    return run


def _each(key: str) -> Callable[[ManualContext, list[Unit]], None]:
    return lambda fx, units: fx.do({key: fx.aim_at(units)})


def _can_be_linked_to(fx: ManualContext, unit: Unit) -> bool:
    source = fx.match.state.unit(fx.origin.piece)
    return isinstance(source, Installed) and unit is not source and unit.uid not in source.links


DAMAGE = _on_some(
    "Deal damage",
    "damage which cards? Waifur take CDMG, and programs PDMG.",
    lambda fx, unit: damageable(fx.match, unit),
    _damage,
)
REPAIR = _on_some("REPAIR", "REPAIR which cards?", lambda fx, unit: bool(unit.damage), _repair)
SWITCH = _on_some(
    "ENABLE or DISABLE",
    "pick enabled cards to DISABLE, and disabled ones to ENABLE.",
    lambda fx, unit: True,
    _either("enabled", "disable", "enable"),
)
DELETE = _on_some("DELETE", "DELETE which cards?", lambda fx, unit: True, _each("delete"))
FLIP = _on_some(
    "Turn programs over",
    "turn which programs over? One turned face down comes back up on your next turn.",
    lambda fx, unit: isinstance(unit, Installed),
    _either("face_up", "flip", "flip_up"),
)
LINK = _on_some("LINK", "LINK to which cards?", _can_be_linked_to, _each("link"))
