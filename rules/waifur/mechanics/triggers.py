"""What auto and global effects can wait for, and the finding of those that do."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal, NamedTuple

from rules.core.effects.language import Effect, any_possible
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import PLAYER, Beat
from rules.core.engine.machine import in_turn_order, rule
from rules.core.engine.questions import PASS, Choice, Option, Tone
from rules.core.engine.state import Bindings, Frame, Origin
from rules.waifur.model.abilities import Power, Triggered
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.state import AT_HOME, CENTRE, HOME, IT, NO_SLOT, TEAM, Action, Battle, Installed, Unit


class Occasion(NamedTuple):
    subject: Literal["program", "waifur", "player"]
    words: str
    it: str = ""
    """What "it" is to an effect that this sets off."""


OCCASIONS = {
    "install": Occasion("program", "is installed", "that program"),
    "delete": Occasion("program", "is deleted"),
    "cancelled": Occasion("program", "is cancelled"),
    "return": Occasion("program", "returns face up by ESCALATION"),
    "attack": Occasion("program", "attacks", "the target"),
    "hit": Occasion("program", "HITs", "the waifur hit"),
    "summon": Occasion("waifur", "is summoned", "her"),
    "upgrade": Occasion("waifur", "is upgraded", "her"),
    "download": Occasion("waifur", "downloads a program", "her"),
    "cancel": Occasion("waifur", "CANCELs a download", "her"),
    "attacked": Occasion("waifur", "is attacked", "the attacker"),
    "waifur_deleted": Occasion("waifur", "is deleted"),
    "turn_start": Occasion("player", "start"),
    "turn_end": Occasion("player", "end"),
}


class Happening(NamedTuple):
    name: str
    seat: int
    uid: int = 0
    slot: int = NO_SLOT
    it: tuple[int, ...] = ()


def happens(game: Battle, name: str, subject: Unit, it: tuple[int, ...] = ()) -> None:
    if name in _listeners(game.pool):
        notice(game, Happening(name, subject.seat, subject.uid, subject.slot, it or (subject.uid,)))


def returns(game: Battle, seat: int, card: str) -> None:
    """A program comes back face up by ESCALATION. That happens on no waifur."""
    program = stand_in(seat, card, game.new_serial())
    happening = Happening("return", seat, program.uid)
    _hear_globally(game, program, happening)
    notice(game, happening)


def happens_off_field(game: Battle, name: str, card: Unit, *companions: Unit) -> None:
    """To a card that is no longer on the field. Of it, and of what left with it, only global effects work."""
    happening = Happening(name, card.seat, card.uid, card.slot)
    for source in (card, *companions):
        _hear_globally(game, source, happening)
    notice(game, happening, heard=[source for source in (card, *companions) if source.face_up])


def _hear_globally(game: Battle, source: Unit, happening: Happening) -> None:
    for power in game.cards[source.card].triggers.get(happening.name, ()) if source.face_up else ():
        if power.is_global and power.zone in ("any", "field") and _concerns(power, source, happening):
            _set_off(game, power, source, happening)


def notice(game: Battle, happening: Happening, heard: Sequence[Unit] = ()) -> None:
    """`heard` are cards that heard of it as they left the field, and must not again from COOLDOWN."""
    state, name = game.state, happening.name
    listeners = _listeners(game.pool).get(name)
    if listeners is None:
        return
    on_field = listeners["field"]
    for unit in state.units():
        if unit.card in on_field and unit.face_up:
            for power in on_field[unit.card]:
                if (unit.enabled or power.is_global) and _concerns(power, unit, happening):
                    _set_off(game, power, unit, happening)
    for item in state.queue:
        if item.card in on_field and item.action is Action.DOWNLOAD:
            # A virus has no host until it is installed.
            slot = NO_SLOT if game.cards[item.card].infects else item.slot
            _hear_globally(game, replace(item.as_program(), slot=slot), happening)
    _hear_in_cooldown(game, listeners["any"], happening, heard)
    if listeners["hand"]:
        # That no card in a hand answered is news too, so it must not be had from a draft.
        game.seal()
    if listeners["hand"] or listeners["cooldown"]:
        for power, card in _off_field(game, listeners):
            if not power.asks_first and _concerns(power, card, happening):
                _set_off(game, power, card, happening)
        _offer_later(game, happening, listeners["hand"])


def _hear_in_cooldown(
    game: Battle, listeners: dict[str, list[Triggered]], happening: Happening, heard: Sequence[Unit]
) -> None:
    """For effects that work in any zone. Their cards have no waifur there (ruling 56)."""
    if not listeners:
        return
    for seat, side in enumerate(game.state.sides):
        cooling = Counter(card for card, face_up in chain(*side.cooldown) if face_up and card in listeners)
        for card in (cooling - Counter(unit.card for unit in heard if unit.seat == seat)).elements():
            source = Installed(0, seat, NO_SLOT, card)
            for power in listeners[card]:
                if _concerns(power, source, happening):
                    _set_off(game, power, source, happening)


def _offer_later(game: Battle, happening: Happening, candidates: Collection[str]) -> None:
    """To each player who might hold one of these cards, for all that the other can see."""
    state, facts = game.state, (happening.seat, happening.uid, happening.slot, *happening.it)
    for seat in in_turn_order(state.player):
        holding = state.sides[seat].hand and not state.habits[seat].pass_ahead
        if holding and any(_asking(game, seat, card, happening) for card in candidates):
            state.waiting += (_offer(seat, bound={happening.name: facts}),)


def _asking(game: Battle, seat: int, card: str, happening: Happening) -> list[Triggered]:
    """The effects that the card's owner would be asked about, if it were in their HAND."""
    source = stand_in(seat, card)
    trial = Effect(game, seat, Origin(seat, card), {HOME: (source.slot,), IT: happening.it})
    return [
        power
        for power in game.cards[card].triggers.get(happening.name, ())
        if power.asks_first
        and _concerns(power, source, happening)
        and not (is_spent(game, seat, power) or power.program.ability.unmet(trial))
    ]


OFFER = "waifur.offer_from_hand"


@rule(OFFER)
def _offer(game: Battle, frame: Frame) -> None:
    """The frame holds no card but those already revealed, so it says nothing of the HAND."""
    seat, hand, cards = frame.seat, game.state.sides[frame.seat].hand, game.cards
    ((name, (whose, uid, slot, *it)),) = frame.bound.items()
    happening, shown = Happening(name, whose, uid, slot, tuple(it)), [each.origin.card for each in frame.held]
    choices = {
        Option("reveal", card): Choice(f"Reveal {cards[card].name}", cards[card].text, tone=Tone.ABILITY)
        for card in sorted(hand)
        if hand.count(card) > shown.count(card) and _asking(game, seat, card, happening)
    }
    prompt = "Reveal a card from your HAND, for its effect?"
    (pick,) = game.ask(seat, prompt, [*choices, PASS], secret=True, labeller=choices.get)
    if pick != PASS:
        for power in _asking(game, seat, pick.card, happening):
            _set_off(game, power, stand_in(seat, pick.card), happening)
        game.then(replace(frame, held=(*frame.held, Frame("", origin=Origin(seat, pick.card)))))


_ByZone = dict[str, dict[str, list[Triggered]]]


@once_each
def _listeners(pool: Pool[WaifurCard]) -> dict[str, _ByZone]:
    """The effects that wait for each occasion, by the zone that they work from and then by card."""
    found: dict[str, _ByZone] = {}
    for card in pool.cards.values():
        for name, powers in card.triggers.items():
            by_zone = found.setdefault(name, {"any": {}, "field": {}, "hand": {}, "cooldown": {}})
            for power in powers:
                for zone in ("any", "field") if power.zone == "any" else (power.zone,):
                    by_zone[zone].setdefault(card.id, []).append(power)
    return found


def any_works_from_hand(pool: Pool[WaifurCard]) -> bool:
    return any(by_zone["hand"] for by_zone in _listeners(pool).values())


def _off_field(game: Battle, listeners: _ByZone) -> list[tuple[Triggered, Unit]]:
    in_hand, cooling = listeners["hand"], listeners["cooldown"]
    found: list[tuple[Triggered, Unit]] = []
    for seat, side in enumerate(game.state.sides):
        for card in sorted(filter(in_hand.__contains__, side.hand)) if in_hand else ():
            found += [(power, stand_in(seat, card)) for power in in_hand[card]]
        for card, face_up in chain(*side.cooldown) if cooling else ():
            if face_up and card in cooling:
                found += [(power, stand_in(seat, card)) for power in cooling[card]]
    return found


def is_spent(game: Battle, seat: int, power: Power) -> bool:
    return bool(power.ration) and game.state.spent.count(f"{seat} {power.ration}") >= power.uses


def spend(game: Battle, seat: int, power: Power) -> None:
    if power.ration:
        game.state.spent += (f"{seat} {power.ration}",)


def stand_in(seat: int, card: str, uid: int = 0) -> Installed:
    """For an effect written for the HAND or COOLDOWN, whose own waifur is the one in the centre."""
    return Installed(uid, seat, seat * TEAM + CENTRE, card)


def _concerns(power: Triggered, source: Unit, happening: Happening) -> bool:
    match power.by:
        case "ally":
            return happening.seat == source.seat
        case "enemy":
            return happening.seat != source.seat
    subject = OCCASIONS[happening.name].subject
    if subject == "player":
        return happening.seat == source.seat
    itself = subject == "program" and isinstance(source, Installed)
    same_waifur = happening.slot == source.slot != NO_SLOT
    same = happening.uid == source.uid if itself and power.by != "own" else same_waifur
    return same if power.by != "another_ally" else happening.seat == source.seat and not same


def _set_off(game: Battle, power: Triggered, source: Unit, happening: Happening) -> None:
    bound: Bindings = {**AT_HOME[source.slot], IT: happening.it}
    fx = Effect(game, source.seat, game.origin(source.seat, source.card, source.uid), bound)
    if is_spent(game, source.seat, power) or power.program.ability.unmet(fx):
        return
    if source.slot == NO_SLOT and not any_possible(power.program.ability.do, fx):
        return
    if power.zone == "hand":
        game.reveal(source.seat)
        game.say(
            f"{PLAYER[source.seat]} reveals {game.cards[source.card].name} from their HAND.", Beat.ACTION
        )
    spend(game, source.seat, power)
    game.state.waiting += (power.program.frame(fx),)
