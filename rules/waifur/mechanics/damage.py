"""Damage, from an ATTACK or from an effect, and what lessens it."""

from rules.core.effects import lasting
from rules.waifur.mechanics import stats, triggers
from rules.waifur.model.state import Fx, Unit, Waifur, WaifurMatch


def _kind(unit: Unit) -> str:
    return "cdmg" if isinstance(unit, Waifur) else "pdmg"


def as_taken(match: WaifurMatch, unit: Unit, amount: int) -> int:
    return amount and lasting.allowance(match, f"{_kind(unit)}_taken", unit.uid, amount)


def of_a_hit(match: WaifurMatch, attacker: Unit, target: Unit, style: str) -> tuple[int, int]:
    """Its CDMG and its PDMG."""
    shield = 0 if stats.ignores(match, attacker, "shield") else stats.shield(match, target, style)
    return max(0, stats.crit(match, attacker) - shield), stats.pwr(match, attacker)


def deal(match: WaifurMatch, unit: Unit, amount: int, cause: Fx, source: str = "effect") -> int:
    """Returns what it takes. `source` is "effect", or "attack" and the attack's style."""
    kind = _kind(unit)
    if source == "effect" and lasting.may_apply(match, key := f"{kind}_dealt"):
        more, origin = lasting.bonuses(match, key), cause.origin
        amount = max(0, amount + more.get(origin.piece, 0) + more.get(~origin.seat, 0))
    dealt = lasting.unprevented(match, ("damage", kind), unit, as_taken(match, unit, amount), cause, source)
    if dealt:
        unit.damage += dealt
        triggers.emit(
            match, kind, unit, amount=dealt, kind=source.split(maxsplit=1)[0], cause=cause.origin.seat
        )
    return dealt
