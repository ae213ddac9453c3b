"""Tools that act on cards on the field."""

from rules.core.engine.machine import rule
from rules.core.engine.state import Frame
from rules.core.text.wording import signed
from rules.waifur.by_hand.asking import how_many, on_field, one_of, some_units
from rules.waifur.effects.verbs.marks import damageable, report
from rules.waifur.mechanics import board, stats
from rules.waifur.model.cards import HIDDEN, PRIORITY
from rules.waifur.model.state import Battle, Installed, Modifier, Unit, Waifur

MOST_DAMAGE = 20
_CHANGES = (*range(1, 10), *range(-1, -10, -1))


@rule("waifur.tool.damage")
def damage(game: Battle, frame: Frame) -> None:
    seat, targets = frame.seat, [unit for unit in on_field(game) if damageable(game, unit)]
    units = some_units(game, seat, "Damage which cards? Waifur take CDMG, and programs PDMG.", targets)
    amount = how_many(game, seat, "How much? SHIELD is not taken off.", MOST_DAMAGE)
    for unit in units:
        unit.damage += amount
    for kind, words in ((Waifur, f"{amount} CDMG"), (Installed, f"{amount} PDMG")):
        report(
            game, seat, [unit for unit in units if isinstance(unit, kind)], f"takes {words}", f"take {words}"
        )
    board.settle(game, seat)


def any_damaged(game: Battle, seat: int) -> bool:
    return any(unit.damage for unit in game.state.units())


@rule("waifur.tool.repair")
def repair(game: Battle, frame: Frame) -> None:
    seat = frame.seat
    units = some_units(game, seat, "REPAIR which cards?", (unit for unit in on_field(game) if unit.damage))
    amount = how_many(game, seat, "By how much?", min(MOST_DAMAGE, max(unit.damage for unit in units)))
    for unit in units:
        repaired = min(amount, unit.damage)
        unit.damage -= repaired
        report(game, seat, [unit], f"is repaired by {repaired}", "")


def _bearers(game: Battle, stat: str) -> list[Unit]:
    kind = {"mb": Waifur, "shield": Unit}.get(stat, Installed)
    return [unit for unit in on_field(game) if unit.face_up and isinstance(unit, kind)]


def _change(game: Battle, unit: Unit, stat: str, amount: int) -> int:
    """A tag is had or not, so giving or taking one outweighs whatever came before."""
    if stat not in (PRIORITY, HIDDEN):
        return amount
    weight = stats.tag_weight(game, unit, stat)
    return max(0, 1 - weight) if amount > 0 else min(0, -weight)


@rule("waifur.tool.modify")
def modify(game: Battle, frame: Frame) -> None:
    seat, spans = frame.seat, {(False, 0): "this turn", (True, 0): "from now on"}
    if source := game.state.unit(frame.origin.piece):
        spans[True, source.uid] = "while this card is in play"
    kinds = {
        (stat, span): f"{stat.upper()} {words}"
        for span, words in spans.items()
        for stat in ("crit", "pwr", "shield", "mb", PRIORITY, HIDDEN)
        if _bearers(game, stat)
    }
    stat, span = one_of(game, seat, "Change what, and for how long?", kinds)
    units = some_units(game, seat, f"Change {stat.upper()} on which cards?", _bearers(game, stat))
    how_long = spans[span].replace("this card", game.cards[frame.origin.card].name)
    if stat in (PRIORITY, HIDDEN):
        amount = one_of(game, seat, f"Give [{stat.upper()}], or take it away?", {1: "Give", -1: "Take away"})
        verb, gift = "gain" if amount > 0 else "lose", f"[{stat.upper()}] {how_long}"
    else:
        amount = one_of(game, seat, "By how much?", {change: signed(change) for change in _CHANGES})
        verb, gift = "get", f"{signed(amount)} {stat.upper()} {how_long}"
    game.state.modifiers += tuple(Modifier(u.uid, stat, _change(game, u, stat, amount), *span) for u in units)
    report(game, seat, units, f"{verb}s {gift}", f"{verb} {gift}")


@rule("waifur.tool.switch")
def switch(game: Battle, frame: Frame) -> None:
    prompt = "Pick enabled cards to DISABLE, and disabled ones to ENABLE."
    units = some_units(game, frame.seat, prompt, on_field(game))
    for unit in units:
        unit.enabled = not unit.enabled
    for enabled, word in ((True, "enabled"), (False, "disabled")):
        report(
            game, frame.seat, [unit for unit in units if unit.enabled == enabled], f"is {word}", f"are {word}"
        )


@rule("waifur.tool.delete")
def delete(game: Battle, frame: Frame) -> None:
    units = some_units(game, frame.seat, "DELETE which cards?", on_field(game))
    programs = [unit for unit in units if isinstance(unit, Installed)]
    report(game, frame.seat, programs, "is deleted", "are deleted")
    for unit in units:
        if isinstance(unit, Installed):
            board.delete_program(game, unit)
        else:
            unit.damage = game.cards[unit.card].hp
    board.settle(game)
