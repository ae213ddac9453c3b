"""Paying for an action and putting it on the QUEUE."""

from rules.core.effects.by_hand import VOLUNTARY
from rules.core.effects.language import Effect
from rules.core.engine.events import PLAYER, Beat
from rules.core.engine.machine import rule
from rules.core.engine.options import option
from rules.core.engine.questions import Option
from rules.core.engine.state import Frame
from rules.waifur.mechanics import stats, triggers, zones
from rules.waifur.mechanics.board import FIT, unit_option
from rules.waifur.model.abilities import Manual, Untimed
from rules.waifur.model.cards import Type, WaifurCard
from rules.waifur.model.names import name_of, names_for
from rules.waifur.model.state import (
    AT_HOME,
    HOME,
    NO_SLOT,
    TARGETS,
    Action,
    Battle,
    Installed,
    Item,
    Unit,
    Waifur,
)
from rules.waifur.turn import legality


def act(game: Battle, seat: int, pick: Option) -> None:
    if pick.verb == "download":
        _download(game, seat, game.cards[pick.card])
    elif pick.verb == "cancel":
        _cancel(game, game.state.waifur_with(pick.ref), pick.target, game.cards[pick.card])
    elif pick.verb == "apply":
        source = game.state.unit(pick.ref) or Installed(0, seat, NO_SLOT, pick.card)
        apply(game, source, game.cards[pick.card].untimed[pick.target], voluntary=True)
    elif unit := game.state.unit(pick.ref):
        use(game, unit, legality.manual_named(game, unit, pick.card), pick.target)
    game.state.actions += 1


def apply(game: Battle, unit: Unit, power: Untimed, *, voluntary: bool) -> None:
    """It stands for something that was already so, and therefore skips the QUEUE."""
    fx = Effect(game, unit.seat, game.origin(unit.seat, unit.card, unit.uid), AT_HOME[unit.slot])
    if voluntary:
        fx.bind(VOLUNTARY, ())
    triggers.spend(game, unit.seat, power)
    game.say(f"{PLAYER[unit.seat]} applies {name_of(game, unit)}: {power.text}", Beat.ACTION)
    game.then(power.program.frame(fx), FIT)


def _download(game: Battle, seat: int, card: WaifurCard) -> None:
    able = (option("downloader", card.id, w.uid) for w in legality.downloaders(game, seat, card))
    (pick,) = game.ask(seat, f"Who downloads {card.name}? She pays from her own CHARGE.", able)
    waifur = game.state.waifur_with(pick.ref)
    payment = zones.ask_charge(game, waifur, stats.cost_for(game, waifur, card), f"for {card.name}")
    game.state.sides[seat].hand.remove(card.id)
    game.reveal(seat)
    zones.discharge(game, waifur, payment)
    game.say(f"{PLAYER[seat]}'s {name_of(game, waifur)} downloads {card.name}.", Beat.ACTION)
    game.state.queue += (Item(game.new_serial(), Action.DOWNLOAD, seat, card.id, waifur.uid, waifur.slot),)
    triggers.happens(game, "download", waifur)


def _cancel(game: Battle, waifur: Waifur, download: int, card: WaifurCard) -> None:
    seat, cost = waifur.seat, legality.cancel_cost(game, waifur, card)
    zones.discharge(game, waifur, zones.ask_charge(game, waifur, cost, f"to CANCEL {card.name}"))
    waifur.cancelled_on = game.state.turn
    game.say(f"{PLAYER[seat]}'s {name_of(game, waifur)} pays to CANCEL {card.name}.", Beat.ACTION)
    game.state.queue += (Item(game.new_serial(), Action.CANCEL, seat, card.id, waifur.uid, cancels=download),)


def use(game: Battle, unit: Unit, manual: Manual, target: int) -> None:
    """Targets are fixed and costs paid on declaring (ruling 31)."""
    seat, attack = unit.seat, manual.attack
    targets = (target,) if target else _ask_targets(game, seat, attack.targets) if attack else ()
    fx = Effect(game, seat, game.origin(seat, unit.card, unit.uid), {HOME: (unit.slot,), TARGETS: targets})
    triggers.spend(game, seat, manual)
    if attack:
        names = names_for(game, map(game.state.waifur_with, targets), seat)
        game.say(f"{PLAYER[seat]}'s {name_of(game, unit)} attacks {names}.", Beat.ACTION)
    elif game.cards[unit.card].type is not Type.SKILL:
        game.say(f"{PLAYER[seat]} uses {name_of(game, unit)}.", Beat.ACTION)
    effect, style = manual.program.frame(fx), attack.style if attack else ""
    if manual.program.ability.cost:
        manual.program.pay(fx)
        game.then(_declare_once_paid(seat, bound={style: ()}, held=(effect,)))
    else:
        _declare(game, effect, style)


def _ask_targets(game: Battle, seat: int, count: int) -> tuple[int, ...]:
    enemies = map(unit_option, game.state.active(1 - seat))
    return tuple([pick.ref for pick in game.ask(seat, f"Attack which {count} waifur?", enemies, count=count)])


@rule("waifur.declare")
def _declare_once_paid(game: Battle, frame: Frame) -> None:
    (style,) = frame.bound
    _declare(game, frame.held[0], style)


def _declare(game: Battle, effect: Frame, style: str) -> None:
    state, origin, targets = game.state, effect.origin, effect.bound[TARGETS]
    state.queue += (
        Item(
            game.new_serial(),
            Action.EFFECT,
            effect.seat,
            origin.card,
            origin.piece,
            frame=effect,
            attack=style,
        ),
    )
    if style and (attacker := state.unit(origin.piece)):
        triggers.happens(game, "attack", attacker, it=targets)
        for target in filter(None, map(state.unit, targets)):
            triggers.happens(game, "attacked", target, it=(attacker.uid,))
