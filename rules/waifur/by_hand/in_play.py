"""Tools that act on cards on the field."""

from rules.core.effects import lasting
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame, Lasting, Until
from rules.core.text.wording import signed
from rules.waifur.by_hand.asking import how_many, on_field, one_of, some_units
from rules.waifur.effects.verbs.in_play import damageable, report
from rules.waifur.mechanics import board
from rules.waifur.model.cards import HIDDEN, PRIORITY
from rules.waifur.model.state import Installed, Unit, Waifur, WaifurMatch

MOST_DAMAGE = 20
_CHANGES = (*range(1, 10), *range(-1, -10, -1))


@rule("waifur.tool.damage")
def damage(match: WaifurMatch, frame: Frame) -> None:
    seat, targets = frame.seat, [unit for unit in on_field(match) if damageable(match, unit)]
    units = some_units(match, seat, "Damage which cards? Waifur take CDMG, and programs PDMG.", targets)
    amount = how_many(match, seat, "How much? SHIELD is not taken off.", MOST_DAMAGE)
    for unit in units:
        unit.damage += amount
    for kind, words in ((Waifur, f"{amount} CDMG"), (Installed, f"{amount} PDMG")):
        report(
            match, seat, [unit for unit in units if isinstance(unit, kind)], f"takes {words}", f"take {words}"
        )
    board.settle(match, seat)


def any_damaged(match: WaifurMatch, seat: int) -> bool:
    return any(unit.damage for unit in match.state.units())


@rule("waifur.tool.repair")
def repair(match: WaifurMatch, frame: Frame) -> None:
    seat = frame.seat
    units = some_units(match, seat, "REPAIR which cards?", (unit for unit in on_field(match) if unit.damage))
    amount = how_many(match, seat, "By how much?", min(MOST_DAMAGE, max(unit.damage for unit in units)))
    for unit in units:
        repaired = min(amount, unit.damage)
        unit.damage -= repaired
        report(match, seat, [unit], f"is repaired by {repaired}", "")


def _units_with(match: WaifurMatch, stat: str) -> list[Unit]:
    kind = {"mb": Waifur, "shield": Unit}.get(stat, Installed)
    return [unit for unit in on_field(match) if unit.face_up and isinstance(unit, kind)]


def _change(match: WaifurMatch, unit: Unit, stat: str, amount: int) -> int:
    """A tag is on or off, so giving or removing one must cancel out all earlier changes."""
    if stat not in (PRIORITY, HIDDEN):
        return amount
    weight = (stat in match.cards[unit.card].tags) + lasting.bonuses(match, f"tag:{stat}").get(unit.uid, 0)
    return max(0, 1 - weight) if amount > 0 else min(0, -weight)


@rule("waifur.tool.modify")
def modify(match: WaifurMatch, frame: Frame) -> None:
    seat, spans = frame.seat, {(False, 0): "this turn", (True, 0): "from now on"}
    if source := match.state.unit(frame.origin.piece):
        spans[True, source.uid] = "while this card is in play"
    kinds = {
        (stat, span): f"{stat.upper()} {words}"
        for span, words in spans.items()
        for stat in ("crit", "pwr", "shield", "mb", PRIORITY, HIDDEN)
        if _units_with(match, stat)
    }
    stat, span = one_of(match, seat, "Change what, and for how long?", kinds)
    units = some_units(match, seat, f"Change {stat.upper()} on which cards?", _units_with(match, stat))
    how_long = spans[span].replace("this card", match.cards[frame.origin.card].name)
    if stat in (PRIORITY, HIDDEN):
        amount = one_of(match, seat, f"Give [{stat.upper()}], or take it away?", {1: "Give", -1: "Take away"})
        verb, gift = "gain" if amount > 0 else "lose", f"[{stat.upper()}] {how_long}"
    else:
        amount = one_of(match, seat, "By how much?", {change: signed(change) for change in _CHANGES})
        verb, gift = "get", f"{signed(amount)} {stat.upper()} {how_long}"
    key, made_by = f"tag:{stat}" if stat in (PRIORITY, HIDDEN) else stat, Frame("", seat, origin=frame.origin)
    until = Until(lasting.SOURCE_LEAVES if span[1] else lasting.FOREVER if span[0] else "turn_end")
    words = f"{verb} {gift.removesuffix(how_long).strip()}"
    match.state.lasting += tuple(
        Lasting(key, u.uid, _change(match, u, stat, amount), until, made_by, words) for u in units
    )
    report(match, seat, units, f"{verb}s {gift}", f"{verb} {gift}")


@rule("waifur.tool.switch")
def switch(match: WaifurMatch, frame: Frame) -> None:
    prompt = "Pick enabled cards to DISABLE, and disabled ones to ENABLE."
    units = some_units(match, frame.seat, prompt, on_field(match))
    for unit in units:
        unit.enabled = not unit.enabled
    for enabled, word in ((True, "enabled"), (False, "disabled")):
        report(
            match,
            frame.seat,
            [unit for unit in units if unit.enabled == enabled],
            f"is {word}",
            f"are {word}",
        )


@rule("waifur.tool.delete")
def delete(match: WaifurMatch, frame: Frame) -> None:
    units = some_units(match, frame.seat, "DELETE which cards?", on_field(match))
    programs = [unit for unit in units if isinstance(unit, Installed)]
    report(match, frame.seat, programs, "is deleted", "are deleted")
    for unit in units:
        if isinstance(unit, Installed):
            board.delete_program(match, unit)
    board.settle(match, deleted=[unit for unit in units if isinstance(unit, Waifur)])
