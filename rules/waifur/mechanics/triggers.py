"""The events that auto and global effects can trigger on, and the dispatch of each to its listeners."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal, NamedTuple

from rules.core.effects.language import EffectContext, any_possible
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import in_turn_order, rule
from rules.core.engine.questions import PASS, Choice, Option, Tone
from rules.core.engine.state import Bindings, Frame, Origin
from rules.waifur.model.abilities import CompiledAbility, TriggeredAbility
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.state import (
    AT_HOME,
    CENTRE,
    HOME,
    IT,
    NO_SLOT,
    TEAM,
    Action,
    Installed,
    Unit,
    WaifurMatch,
)


class EventType(NamedTuple):
    subject: Literal["program", "waifur", "player"]
    words: str
    it: str = ""
    """What "it" is to an effect that this sets off."""


EVENT_TYPES = {
    "install": EventType("program", "is installed", "that program"),
    "delete": EventType("program", "is deleted"),
    "cancelled": EventType("program", "is cancelled"),
    "return": EventType("program", "returns face up by ESCALATION"),
    "attack": EventType("program", "attacks", "the target"),
    "hit": EventType("program", "HITs", "the waifur hit"),
    "summon": EventType("waifur", "is summoned", "her"),
    "upgrade": EventType("waifur", "is upgraded", "her"),
    "download": EventType("waifur", "downloads a program", "her"),
    "cancel": EventType("waifur", "CANCELs a download", "her"),
    "attacked": EventType("waifur", "is attacked", "the attacker"),
    "waifur_deleted": EventType("waifur", "is deleted"),
    "turn_start": EventType("player", "start"),
    "turn_end": EventType("player", "end"),
}


class GameEvent(NamedTuple):
    name: str
    seat: int
    uid: int = 0
    slot: int = NO_SLOT
    it: tuple[int, ...] = ()


def emit(match: WaifurMatch, name: str, subject: Unit, it: tuple[int, ...] = ()) -> None:
    if name in _listeners(match.pool):
        dispatch(match, GameEvent(name, subject.seat, subject.uid, subject.slot, it or (subject.uid,)))


def returns(match: WaifurMatch, seat: int, card: str) -> None:
    """A program comes back face up by ESCALATION. The event belongs to no waifur."""
    program = stand_in(seat, card, match.new_serial())
    event = GameEvent("return", seat, program.uid)
    _fire_global(match, program, event)
    dispatch(match, event)


def emit_off_field(match: WaifurMatch, name: str, card: Unit, *companions: Unit) -> None:
    """An event about a card that has left the field. Only global effects work on it and its companions."""
    event = GameEvent(name, card.seat, card.uid, card.slot)
    for source in (card, *companions):
        _fire_global(match, source, event)
    dispatch(match, event, already_fired=[source for source in (card, *companions) if source.face_up])


def _fire_global(match: WaifurMatch, source: Unit, event: GameEvent) -> None:
    for effect in match.cards[source.card].triggers.get(event.name, ()) if source.face_up else ():
        if effect.is_global and effect.zone in ("any", "field") and _concerns(effect, source, event):
            _fire(match, effect, source, event)


def dispatch(match: WaifurMatch, event: GameEvent, already_fired: Sequence[Unit] = ()) -> None:
    """`already_fired` are cards that triggered as they left the field, and must not again from COOLDOWN."""
    state, name = match.state, event.name
    listeners = _listeners(match.pool).get(name)
    if listeners is None:
        return
    on_field = listeners["field"]
    for unit in state.units():
        if unit.card in on_field and unit.face_up:
            for effect in on_field[unit.card]:
                if (unit.enabled or effect.is_global) and _concerns(effect, unit, event):
                    _fire(match, effect, unit, event)
    for item in state.queue:
        if item.card in on_field and item.action is Action.DOWNLOAD:
            # A virus has no host until it is installed.
            slot = NO_SLOT if match.cards[item.card].infects else item.slot
            _fire_global(match, replace(item.as_program(), slot=slot), event)
    _fire_in_cooldown(match, listeners["any"], event, already_fired)
    if listeners["hand"]:
        # A preview would reveal whether a card in a HAND triggers, so the action is committed here.
        match.mark_irreversible()
    if listeners["hand"] or listeners["cooldown"]:
        for effect, card in _off_field(match, listeners):
            if not effect.asks_first and _concerns(effect, card, event):
                _fire(match, effect, card, event)
        _offer_later(match, event, listeners["hand"])


def _fire_in_cooldown(
    match: WaifurMatch,
    listeners: dict[str, list[TriggeredAbility]],
    event: GameEvent,
    already_fired: Sequence[Unit],
) -> None:
    """For effects that work in any zone. Their cards have no waifur there (ruling 56)."""
    if not listeners:
        return
    for seat, side in enumerate(match.state.sides):
        cooling = Counter(card for card, face_up in chain(*side.cooldown) if face_up and card in listeners)
        for card in (cooling - Counter(unit.card for unit in already_fired if unit.seat == seat)).elements():
            source = Installed(0, seat, NO_SLOT, card)
            for effect in listeners[card]:
                if _concerns(effect, source, event):
                    _fire(match, effect, source, event)


def _offer_later(match: WaifurMatch, event: GameEvent, candidates: Collection[str]) -> None:
    """Queue a prompt for each player who, on public facts, might hold one of these cards."""
    state, facts = match.state, (event.seat, event.uid, event.slot, *event.it)
    for seat in in_turn_order(state.player):
        holding = state.sides[seat].hand and not state.habits[seat].pass_ahead
        if holding and any(_asking(match, seat, card, event) for card in candidates):
            state.waiting += (_offer(seat, bound={event.name: facts}),)


def _asking(match: WaifurMatch, seat: int, card: str, event: GameEvent) -> list[TriggeredAbility]:
    """The effects that the card's owner would be asked about, if it were in their HAND."""
    source = stand_in(seat, card)
    trial = EffectContext(match, seat, Origin(seat, card), {HOME: (source.slot,), IT: event.it})
    return [
        effect
        for effect in match.cards[card].triggers.get(event.name, ())
        if effect.asks_first
        and _concerns(effect, source, event)
        and not (is_spent(match, seat, effect) or effect.program.ability.unmet(trial))
    ]


OFFER = "waifur.offer_from_hand"


@rule(OFFER)
def _offer(match: WaifurMatch, frame: Frame) -> None:
    """The frame holds no card but those already revealed, so it says nothing of the HAND."""
    seat, hand, cards = frame.seat, match.state.sides[frame.seat].hand, match.cards
    ((name, (whose, uid, slot, *it)),) = frame.bound.items()
    event, shown = GameEvent(name, whose, uid, slot, tuple(it)), [each.origin.card for each in frame.held]
    choices = {
        Option("reveal", card): Choice(f"Reveal {cards[card].name}", cards[card].text, tone=Tone.ABILITY)
        for card in sorted(hand)
        if hand.count(card) > shown.count(card) and _asking(match, seat, card, event)
    }
    prompt = "Reveal a card from your HAND, for its effect?"
    (pick,) = match.ask(seat, prompt, [*choices, PASS], secret=True, labeller=choices.get)
    if pick != PASS:
        for effect in _asking(match, seat, pick.card, event):
            _fire(match, effect, stand_in(seat, pick.card), event)
        match.then(replace(frame, held=(*frame.held, Frame("", origin=Origin(seat, pick.card)))))


_ByZone = dict[str, dict[str, list[TriggeredAbility]]]


@once_each
def _listeners(pool: Pool[WaifurCard]) -> dict[str, _ByZone]:
    """The effects that trigger on each event, by the zone that they work from and then by card."""
    found: dict[str, _ByZone] = {}
    for card in pool.cards.values():
        for name, effects in card.triggers.items():
            by_zone = found.setdefault(name, {"any": {}, "field": {}, "hand": {}, "cooldown": {}})
            for effect in effects:
                for zone in ("any", "field") if effect.zone == "any" else (effect.zone,):
                    by_zone[zone].setdefault(card.id, []).append(effect)
    return found


def any_works_from_hand(pool: Pool[WaifurCard]) -> bool:
    return any(by_zone["hand"] for by_zone in _listeners(pool).values())


def _off_field(match: WaifurMatch, listeners: _ByZone) -> list[tuple[TriggeredAbility, Unit]]:
    in_hand, cooling = listeners["hand"], listeners["cooldown"]
    found: list[tuple[TriggeredAbility, Unit]] = []
    for seat, side in enumerate(match.state.sides):
        for card in sorted(filter(in_hand.__contains__, side.hand)) if in_hand else ():
            found += [(effect, stand_in(seat, card)) for effect in in_hand[card]]
        for card, face_up in chain(*side.cooldown) if cooling else ():
            if face_up and card in cooling:
                found += [(effect, stand_in(seat, card)) for effect in cooling[card]]
    return found


def is_spent(match: WaifurMatch, seat: int, effect: CompiledAbility) -> bool:
    return bool(effect.use_limit) and match.state.spent.count(f"{seat} {effect.use_limit}") >= effect.uses


def spend(match: WaifurMatch, seat: int, effect: CompiledAbility) -> None:
    if effect.use_limit:
        match.state.spent += (f"{seat} {effect.use_limit}",)


def stand_in(seat: int, card: str, uid: int = 0) -> Installed:
    """A placeholder unit for a card in the HAND or COOLDOWN. Its own waifur is the one in the centre."""
    return Installed(uid, seat, seat * TEAM + CENTRE, card)


def _concerns(effect: TriggeredAbility, source: Unit, event: GameEvent) -> bool:
    match effect.by:
        case "ally":
            return event.seat == source.seat
        case "enemy":
            return event.seat != source.seat
    subject = EVENT_TYPES[event.name].subject
    if subject == "player":
        return event.seat == source.seat
    itself = subject == "program" and isinstance(source, Installed)
    same_waifur = event.slot == source.slot != NO_SLOT
    same = event.uid == source.uid if itself and effect.by != "own" else same_waifur
    return same if effect.by != "another_ally" else event.seat == source.seat and not same


def _fire(match: WaifurMatch, effect: TriggeredAbility, source: Unit, event: GameEvent) -> None:
    bound: Bindings = {**AT_HOME[source.slot], IT: event.it}
    fx = EffectContext(match, source.seat, match.origin(source.seat, source.card, source.uid), bound)
    if is_spent(match, source.seat, effect) or effect.program.ability.unmet(fx):
        return
    if source.slot == NO_SLOT and not any_possible(effect.program.ability.do, fx):
        return
    if effect.zone == "hand":
        match.mark_revealed(source.seat)
        match.say(
            f"{PLAYER[source.seat]} reveals {match.cards[source.card].name} from their HAND.", LogKind.ACTION
        )
    spend(match, source.seat, effect)
    match.state.waiting += (effect.program.frame(fx),)
