"""Paying for an action and putting it on the QUEUE."""

from collections.abc import Sequence

from rules.core.effects import lasting
from rules.core.effects.by_hand import VOLUNTARY
from rules.core.effects.terms import EffectContext
from rules.core.engine import sightings
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.options import option
from rules.core.engine.questions import Option
from rules.core.engine.state import Frame, Held
from rules.waifur.mechanics import attacking, stats, triggers, zones
from rules.waifur.mechanics.board import FIT, unit_option
from rules.waifur.model.abilities import ManualAbility, UntimedAbility
from rules.waifur.model.cards import Type, WaifurCard
from rules.waifur.model.names import name_of, names_for
from rules.waifur.model.state import (
    AT_HOME,
    HOME,
    NO_SLOT,
    TARGETS,
    Action,
    Fx,
    Installed,
    Item,
    Unit,
    Waifur,
    WaifurMatch,
)
from rules.waifur.turn import legality


def act(match: WaifurMatch, seat: int, pick: Option) -> None:
    if pick.verb == "download":
        _download(match, seat, match.cards[pick.card])
    elif pick.verb == "cancel":
        _cancel(match, match.state.waifur_with(pick.ref), pick.target, match.cards[pick.card])
    elif pick.verb == "apply":
        source = match.state.unit(pick.ref) or Installed(0, seat, NO_SLOT, pick.card)
        apply(match, source, match.cards[pick.card].untimed[pick.target], voluntary=True)
    elif pick.verb == "use_off_field":
        _use_off_field(match, seat, match.cards[pick.card], pick.target)
    elif unit := match.state.unit(pick.ref):
        use(match, unit, legality.manual_named(match, unit, pick.card), pick.target)
    match.state.actions += 1


def apply(match: WaifurMatch, unit: Unit, effect: UntimedAbility, *, voluntary: bool) -> None:
    """Applies a text-only static effect. It was already in force, so it skips the QUEUE."""
    fx = EffectContext(match, unit.seat, match.origin(unit.seat, unit.card, unit.uid), AT_HOME[unit.slot])
    if voluntary:
        fx.bind(VOLUNTARY, ())
    triggers.spend(match, unit.seat, effect)
    match.say(
        f"{PLAYER[unit.seat]} applies {name_of(match, unit)}: {effect.text}",
        LogKind.ACTION,
        entries="by-hand",
        card=unit.card,
    )
    match.then(effect.program.frame(fx), FIT)


def _download(match: WaifurMatch, seat: int, card: WaifurCard) -> None:
    able = (option("downloader", card.id, w.uid) for w in legality.downloaders(match, seat, card))
    (pick,) = match.ask(seat, f"Who downloads {card.name}? She pays from her own CHARGE.", able)
    waifur = match.state.waifur_with(pick.ref)
    payment = zones.ask_charge(match, waifur, stats.cost_for(match, waifur, card), f"for {card.name}")
    match.state.sides[seat].hand.remove(card.id)
    sightings.left_hand(match.state, seat, card.id)
    begin_download(match, waifur, card, payment)


def begin_download(match: WaifurMatch, waifur: Waifur, card: WaifurCard, payment: Sequence[str]) -> None:
    """The card has already left its zone."""
    seat = waifur.seat
    match.mark_revealed(seat)
    zones.discharge(match, waifur, payment)
    match.say(
        f"{PLAYER[seat]}'s {name_of(match, waifur)} downloads {card.name}.",
        LogKind.ACTION,
        entries="download cost",
        card=card.id,
    )
    item = Item(match.new_serial(), Action.DOWNLOAD, seat, card.id, waifur.uid, waifur.slot)
    match.state.queue += (item,)
    lasting.use_up(match, "download_cost", waifur.uid, ~seat, card=Held(card.id, seat, ""))
    lasting.use_up(match, "download_level", waifur.uid, ~seat, card=Held(card.id, seat, ""))
    legality.count_use(match, seat, "downloads")
    triggers.emit(match, "download", waifur)
    if "downloaded" in match.pool.watches:
        triggers.emit(match, "downloaded", item.as_program())


def _cancel(match: WaifurMatch, waifur: Waifur, download: int, card: WaifurCard) -> None:
    seat, cost = waifur.seat, legality.cancel_cost(match, waifur, card)
    zones.discharge(match, waifur, zones.ask_charge(match, waifur, cost, f"to CANCEL {card.name}"))
    lasting.use_up(match, "cancel_cost", waifur.uid, ~seat, card=Held(card.id, seat, ""))
    lasting.use_up(match, "cancel_level", waifur.uid, ~seat, card=Held(card.id, seat, ""))
    waifur.cancelled_on = match.state.turn
    if "cancels" in match.pool.watches:
        match.state.spent += (f"cancelled {waifur.uid}",)
    match.say(
        f"{PLAYER[seat]}'s {name_of(match, waifur)} pays to CANCEL {card.name}.",
        LogKind.ACTION,
        entries="cancel cancel-cost",
    )
    match.state.queue += (
        Item(match.new_serial(), Action.CANCEL, seat, card.id, waifur.uid, cancels=download),
    )
    if item := match.state.item(download):
        triggers.emit(match, "pay_cancel", waifur, it=(item.unit,), amount=cost)


def use(match: WaifurMatch, unit: Unit, manual: ManualAbility, target: int) -> None:
    """Targets are fixed and costs paid on declaring (ruling 31)."""
    seat, attack = unit.seat, manual.attack
    targets = (target,) if target else _ask_targets(match, unit, attack.targets) if attack else ()
    fx = EffectContext(
        match, seat, match.origin(seat, unit.card, unit.uid), {HOME: (unit.slot,), TARGETS: targets}
    )
    triggers.spend(match, seat, manual)
    manual.program.spend(fx)
    if attack:
        legality.count_use(match, seat, "attacks")
        names = names_for(match, map(match.state.waifur_with, targets), seat)
        match.say(
            f"{PLAYER[seat]}'s {name_of(match, unit)} attacks {names}.",
            LogKind.ACTION,
            entries="attack attack-disables",
            card=unit.card,
        )
    elif match.cards[unit.card].type is not Type.SKILL:
        match.say(
            f"{PLAYER[seat]} uses {name_of(match, unit)}.", LogKind.ACTION, entries="manual", card=unit.card
        )
    if not attack:
        triggers.emit(match, "use", unit)
    _pay_and_declare(fx, manual)


def _use_off_field(match: WaifurMatch, seat: int, card: WaifurCard, at: int) -> None:
    manual = card.off_field[at]
    fx = legality.off_field_context(match, seat, card.id, manual)
    fx.origin = match.origin(seat, card.id, 0)
    fx.bind(TARGETS, ())
    triggers.spend(match, seat, manual)
    manual.program.spend(fx)
    if manual.zone == "hand":
        match.mark_revealed(seat)
    where = "their HAND" if manual.zone == "hand" else "COOLDOWN"
    match.say(
        f"{PLAYER[seat]} uses {card.name} from {where}.", LogKind.ACTION, entries="manual", card=card.id
    )
    _pay_and_declare(fx, manual)


def _pay_and_declare(fx: Fx, manual: ManualAbility) -> None:
    match, seat = fx.match, fx.seat
    effect, style = manual.program.frame(fx), manual.attack.style if manual.attack else ""
    if manual.program.ability.cost:
        manual.program.pay(fx)
        match.then(_declare_once_paid(seat, bound={style: ()}, held=(effect,)))
    else:
        _declare(match, effect, style)


def _ask_targets(match: WaifurMatch, attacker: Unit, count: int) -> tuple[int, ...]:
    seat, enemies = attacker.seat, map(unit_option, legality.attackable(match, attacker))
    return tuple(
        [pick.ref for pick in match.ask(seat, f"Attack which {count} waifur?", enemies, count=count)]
    )


@rule("waifur.declare")
def _declare_once_paid(match: WaifurMatch, frame: Frame) -> None:
    (style,) = frame.bound
    _declare(match, frame.held[0], style)


def _declare(match: WaifurMatch, effect: Frame, style: str) -> None:
    state, origin, targets = match.state, effect.origin, effect.bound[TARGETS]
    state.queue += (
        Item(
            match.new_serial(),
            Action.EFFECT,
            effect.seat,
            origin.card,
            origin.piece,
            frame=effect,
            attack=style,
        ),
    )
    if style and (attacker := state.unit(origin.piece)):
        attacking.announce(match, attacker, targets, style)
