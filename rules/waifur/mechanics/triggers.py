"""Sets off the auto and global effects that an event triggers."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

from rules.core.effects import history, lasting
from rules.core.effects.terms import EffectContext, any_possible, context_of
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import in_turn_order, rule
from rules.core.engine.questions import PASS, Choice, Option, Tone
from rules.core.engine.state import Bindings, Frame, GameEvent, Held, Memory, Origin
from rules.core.text.voice import IT
from rules.waifur.model.abilities import CompiledAbility, TriggeredAbility
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.events import ARRIVALS, EVENTS, PROGRAMS, WAIFUR
from rules.waifur.model.state import (
    AT_HOME,
    CENTRE,
    HOME,
    NO_SLOT,
    TEAM,
    Action,
    Fx,
    Installed,
    Unit,
    WaifurMatch,
)

FROM_HAND = "from hand"
"""Bound for an effect whose card was revealed from the HAND."""


def _about(name: str, unit: Unit, it: tuple[int, ...], amount: int, kind: str, cause: int) -> GameEvent:
    return GameEvent(
        name, unit.seat, unit.uid, unit.slot, unit.card if unit.face_up else "", it, amount, kind, cause
    )


def emit(
    match: WaifurMatch,
    name: str,
    subject: Unit,
    it: tuple[int, ...] = (),
    *,
    amount: int = 0,
    kind: str = "",
    cause: int = -1,
) -> None:
    if name in match.pool.watches:
        dispatch(match, _about(name, subject, it or (subject.uid,), amount, kind, cause))


def emit_for(match: WaifurMatch, name: str, seat: int, *, amount: int = 0, cause: int = -1) -> None:
    """An event that happens to a player."""
    if name in match.pool.watches:
        dispatch(match, GameEvent(name, seat, amount=amount, cause=cause))


def offer_arrivals(match: WaifurMatch, name: str, seat: int, cards: Sequence[str]) -> None:
    """These cards have just reached the HAND unseen. Its owner is asked whatever they are."""
    if name in match.pool.watches and (listeners := _listeners(match.pool).get(name)):
        event = GameEvent(name, seat, match.new_serial())
        held = tuple(Held(card, seat, "hand", shown=False) for card in cards)
        match.state.memories += (Memory(event.uid, name, held, known_to=(seat,)),)
        match.mark_irreversible()
        _offer_later(match, event, listeners["hand"])


def reach_point(match: WaifurMatch, point: str) -> None:
    """Sets off what was delayed until this point in the turn, and what triggers on it."""
    state = match.state
    if state.lasting:
        state.waiting += tuple(lasting.resumed(match, each.frame) for each in lasting.take_due(state, point))
    emit_for(match, point, state.player)


def returns(match: WaifurMatch, seat: int, card: str) -> None:
    """A program comes back face up by ESCALATION. The event belongs to no waifur."""
    program = stand_in(seat, card, match.new_serial())
    event = GameEvent("return", seat, program.uid, card=card)
    _fire_global(match, program, event)
    dispatch(match, event)


def discharged(match: WaifurMatch, waifur: Unit, card: str, zone: int) -> None:
    program = Installed(match.new_serial(), waifur.seat, waifur.slot, card)
    # The amount says where its card lies.
    _fire_global(match, program, _about("discharged", program, (), zone, "", -1))


def emit_off_field(
    match: WaifurMatch,
    name: str,
    card: Unit,
    *companions: Unit,
    it: tuple[int, ...] = (),
    amount: int = 0,
    kind: str = "",
    cause: int = -1,
) -> None:
    """An event about a card that has left the field. Only global effects work on it and its companions."""
    event = _about(name, card, it, amount, kind, cause)
    for source in (card, *companions):
        _fire_global(match, source, event)
    dispatch(match, event, already_fired=[source for source in (card, *companions) if source.face_up])


def _fire_global(match: WaifurMatch, source: Unit, event: GameEvent) -> None:
    for effect in match.cards[source.card].triggers.get(event.name, ()) if source.face_up else ():
        if effect.is_global and effect.zone in ("any", "field") and _concerns(match, effect, source, event):
            _fire(match, effect, source, event)


def dispatch(match: WaifurMatch, event: GameEvent, already_fired: Sequence[Unit] = ()) -> None:
    """`already_fired` are cards that triggered as they left the field, and must not again from COOLDOWN."""
    state, name = match.state, event.name
    history.record(match, event)
    if state.lasting:
        state.waiting += tuple(lasting.triggered_by(match, event))
    listeners = _listeners(match.pool).get(name)
    if listeners is None:
        return
    if listeners["field"]:
        _fire_on_field(match, listeners["field"], event)
    if listeners["any"]:
        _fire_in_cooldown(match, listeners["any"], event, already_fired)
    if listeners["hand"]:
        # A preview would reveal whether a card in a HAND triggers, so the action is committed here.
        match.mark_irreversible()
    if listeners["hand"] or listeners["cooldown"]:
        for effect, card in _off_field(match, listeners):
            if not effect.asks_first and _concerns(match, effect, card, event):
                _fire(match, effect, card, event)
        _offer_later(match, event, listeners["hand"])


def _fire_on_field(match: WaifurMatch, on_field: dict[str, list[TriggeredAbility]], event: GameEvent) -> None:
    state = match.state
    for unit in state.units():
        if unit.card in on_field and unit.face_up:
            for effect in on_field[unit.card]:
                if (unit.enabled or effect.is_global) and _concerns(match, effect, unit, event):
                    _fire(match, effect, unit, event)
    for item in state.queue:
        if item.card in on_field and item.action is Action.DOWNLOAD:
            # A virus has no host until it is installed.
            slot = NO_SLOT if match.cards[item.card].infects else item.slot
            _fire_global(match, replace(item.as_program(), slot=slot), event)


def _fire_in_cooldown(
    match: WaifurMatch,
    listeners: dict[str, list[TriggeredAbility]],
    event: GameEvent,
    already_fired: Sequence[Unit],
) -> None:
    """For effects that work in any zone. Their cards have no waifur there (ruling 56)."""
    for seat, side in enumerate(match.state.sides):
        cooling = [card for card, face_up in chain(*side.cooldown) if face_up and card in listeners]
        fired = (unit.card for unit in already_fired if unit.seat == seat)
        for card in (Counter(cooling) - Counter(fired)).elements() if cooling else ():
            source = Installed(0, seat, NO_SLOT, card)
            for effect in listeners[card]:
                if _concerns(match, effect, source, event):
                    _fire(match, effect, source, event)


def _offer_later(match: WaifurMatch, event: GameEvent, candidates: Collection[str]) -> None:
    """Queue a prompt for each player who, on public facts, might hold one of these cards."""
    state = match.state
    for seat in in_turn_order(state.player):
        holding = state.sides[seat].hand and not state.habits[seat].pass_ahead
        if holding and any(_asking(match, seat, card, event) for card in candidates):
            state.waiting += (_offer(seat, origin=Origin(event=event)),)


def _asking(match: WaifurMatch, seat: int, card: str, event: GameEvent) -> list[TriggeredAbility]:
    """The effects that the card's owner would be asked about, if it were in their HAND."""
    source = stand_in(seat, card)
    trial = EffectContext(match, seat, Origin(seat, card, event=event), {HOME: (source.slot,), IT: event.it})
    return [
        effect
        for effect in match.cards[card].triggers.get(event.name, ())
        if effect.asks_first
        and _concerns(match, effect, source, event)
        and not (is_spent(match, seat, effect) or effect.program.ability.unmet(trial))
    ]


OFFER = "waifur.offer_from_hand"


@rule(OFFER)
def _offer(match: WaifurMatch, frame: Frame) -> None:
    """The frame holds no card but those already revealed, so it says nothing of the HAND."""
    seat, hand, cards = frame.seat, match.state.sides[frame.seat].hand, match.cards
    event, shown = frame.origin.event, [each.origin.card for each in frame.held]
    assert event is not None
    if event.name in ARRIVALS:
        arrived = (each.cards for each in match.state.memories if each[:2] == (event.uid, event.name))
        hand = list((Counter(hand) & Counter(each.top for each in next(arrived, ()))).elements())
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


def concerns(by: str, source: Unit, event: GameEvent) -> bool:
    """Whether the event is of those that `by` means to this card."""
    if by in ("ally", "enemy", "any"):
        return by == "any" or (event.seat == source.seat) == (by == "ally")
    piece = EVENTS[event.name].piece
    if piece is None:
        return event.seat == source.seat
    itself = piece is not WAIFUR and (piece is not PROGRAMS or isinstance(source, Installed))
    same_waifur = event.slot == source.slot != NO_SLOT
    same = event.uid == source.uid if itself and by != "own" else same_waifur
    return same if by != "another_ally" else event.seat == source.seat and not same


def _concerns(match: WaifurMatch, effect: TriggeredAbility, source: Unit, event: GameEvent) -> bool:
    if effect.details:
        return effect.details.admits(lasting.context_for(match, source.card, source), event)
    return concerns(effect.by, source, event)


def _fire(match: WaifurMatch, effect: TriggeredAbility, source: Unit, event: GameEvent) -> None:
    bound: Bindings = {**AT_HOME[source.slot], IT: event.it}
    origin, program = Origin(source.seat, source.card, source.uid, match.new_serial(), event), effect.program
    fx = EffectContext(match, source.seat, origin, bound)
    if is_spent(match, source.seat, effect) or program.is_spent(fx) or program.ability.unmet(fx):
        return
    if lasting.is_silenced(match, source.uid) or (
        source.slot == NO_SLOT and not any_possible(program.ability.do, fx)
    ):
        return
    if effect.zone == "hand":
        fx.bind(FROM_HAND, ())
        match.mark_revealed(source.seat)
        match.say(
            f"{PLAYER[source.seat]} reveals {match.cards[source.card].name} from their HAND.",
            LogKind.ACTION,
            entries="global-reveals",
            card=source.card,
        )
    if not effect.optional:
        spend(match, source.seat, effect)
        program.spend(fx)
        frame = program.frame(fx)
    elif program.ability.unpayable(fx, publicly=True):
        return
    else:
        frame = _ask_to_use(
            source.seat, 0, origin, held=(Frame(program.name, source.seat, 0, origin, fx.bound),)
        )
    if not effect.at_once:
        match.state.waiting += (frame,)
    elif lasting.may_trigger(match.state, f"at once {source.seat} {program.name}"):
        match.then(frame)


_YES = Option("yes")


@rule("waifur.optional_trigger")
def _ask_to_use(match: WaifurMatch, frame: Frame) -> None:
    """Whether the player is asked goes by public facts, and what they may answer by their HAND too."""
    (held,), card = frame.held, match.cards[frame.origin.card]
    effect = next(each for each in card.effects if each.program.name == held.program)
    fx: Fx = context_of(match, held)
    program, ability = effect.program, effect.program.ability
    if is_spent(match, fx.seat, effect) or program.is_spent(fx) or ability.unpayable(fx, publicly=True):
        return
    if not (ability.cost or any_possible(ability.do, fx)):
        return
    options = (PASS,) if ability.unpayable(fx) else (_YES, PASS)
    labeller = {_YES: Choice("Yes", effect.text)}.get
    prompt = f"Use {card.name}? {effect.text}"
    if match.ask(fx.seat, prompt, options, secret=bool(ability.cost), labeller=labeller) == (_YES,):
        spend(match, fx.seat, effect)
        program.spend(fx)
        program.pay(fx)
        match.then(program.frame(fx))
