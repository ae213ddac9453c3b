"""Sets off abilities: as a card is played, on an event, or after a delay."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rules.core.effects import history, lasting
from rules.core.effects.abilities import Triggered, resolve_together
from rules.core.effects.by_hand import VOLUNTARY
from rules.core.effects.terms import EffectContext, any_possible
from rules.core.effects.vocabulary import TURN_END, TURN_START
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import in_turn_order, rule
from rules.core.engine.state import Bindings, Frame, GameEvent, Lasting, Origin, Until
from rules.core.text.voice import IT
from rules.vcard.model.cards import Trigger, VCard
from rules.vcard.model.state import VT, Fx, Piece, VCardMatch, cards_of
from rules.vcard.model.traits import traits_of

JOLT = "jolt"
ON_PLAY = (Trigger.SNAP, Trigger.ECHO)
AFTER_COMBAT, COMBAT, FOOD_GONE = "after_combat", "combat", "food_gone"
"""Points that an effect can wait for."""
WINDOW = "vcard.window"

_cached_origin = lru_cache(maxsize=4096)(Origin)


def effect_of(match: VCardMatch, piece: Piece, card: str, bound: Bindings | None = None) -> Fx:
    return EffectContext(match, piece.seat, match.origin(piece.seat, card, piece.uid), bound or {})


def dry_run_context(match: VCardMatch, seat: int, card: str, uid: int = 0) -> Fx:
    """For checking what an ability would do. Unlike `effect_of`, it does not change the state."""
    return EffectContext(match, seat, _cached_origin(seat, card, uid), {})


def holders(match: VCardMatch, piece: Piece, key: str) -> list[str]:
    """The piece's cards that have such an ability."""
    return [card for card in cards_of(piece) if key in match.cards[card].abilities]


def lock_of(match: VCardMatch, piece: Piece) -> VCard:
    """The card whose Lock ability counts: a VT locks once, so its highest that has one."""
    if type(piece) is VT:
        for card in piece.evolutions[::-1]:
            if match.cards[card].lock:
                return match.cards[card]
    return match.cards[piece.card]


def start(fx: Fx, trigger: str, announce: str = "") -> None:
    """Run an ability if its condition holds and its cost can be paid."""
    match = fx.match
    card = match.cards[fx.origin.card]
    program = card.abilities[trigger]
    if program.is_spent(fx):
        return
    if lasting.is_silenced(match, fx.origin.piece):
        match.say(f"{card.name} cannot use its abilities.", card=card.id)
        return
    if trigger in ON_PLAY and (source := lasting.forbidder(match, f"use_{trigger}", fx.origin.piece)):
        match.say_stopped(source, f"the {trigger.title()} of {card.name}")
        return
    if unmet := program.ability.unmet(fx):
        if trigger in ON_PLAY and not announce:
            match.say(
                f"{card.name} does nothing ({unmet.keyword() or 'its condition'} is not met).", card=card.id
            )
        return
    if cost := program.ability.unpayable(fx):
        if not program.ability.unpayable(fx, publicly=True):
            match.mark_revealed(fx.seat)
        price = cost.words(replace(card.voice, your="their").paying())
        match.say(f"{card.name} does nothing (its player cannot {price}).", card=card.id)
        return
    if announce and any_possible(program.ability.do, fx):
        match.say(announce, LogKind.ACTION, card=card.id)
    program.spend(fx)
    program.pay(fx)
    match.then(program.frame(fx))
    for condition in program.ability.conditions:
        condition.on_met(fx)


def cancel_key(serial: int, uid: int) -> str:
    """In `State.spent` once an effect that was announced, with this serial as its `slot`, is cancelled."""
    return f"cancelled {serial} {uid}"


def snap_key(uid: int, card: str) -> str:
    """In `State.spent` once the Snap of this play has been cancelled."""
    return f"snap {uid} {card}"


def on_play(
    match: VCardMatch, piece: Piece, *, jolt: bool, opening: bool = False, card: str = ""
) -> list[Frame]:
    """Opening abilities fire several at a time, with no play of their own, so each is announced."""
    maker, bound = _triggered if opening else _played, {JOLT: ()} if jolt else {}
    card = card or piece.card
    abilities = match.cards[card].abilities
    return [
        maker(piece.seat, piece.uid, Origin(piece.seat, card), {**bound, trigger: ()})
        for trigger in ON_PLAY
        if trigger in abilities
    ]


def echo(match: VCardMatch, piece: Piece) -> None:
    for card in holders(match, piece, Trigger.ECHO):
        match.then(_triggered(piece.seat, piece.uid, Origin(piece.seat, card), {Trigger.ECHO: ()}))


@once_each
def _listeners(pool: Pool[VCard]) -> dict[str, dict[str, list[tuple[str, Triggered]]]]:
    """The passives that each event can set off, by card, each with its key."""
    found: dict[str, dict[str, list[tuple[str, Triggered]]]] = {}
    for card in pool.cards.values():
        for key, program in card.abilities.items():
            if isinstance(passive := program.ability, Triggered):
                found.setdefault(passive.on.name, {}).setdefault(card.id, []).append((key, passive))
    return found


def emit(
    match: VCardMatch, name: str, piece: Piece, *, amount: int = 0, kind: str = "", cause: int = -1
) -> None:
    """An event that happens to a card in play."""
    if name in match.pool.watches:
        card = piece.top if piece.shown else ""
        event = GameEvent(name, piece.seat, piece.uid, -1, card, (piece.uid,), amount, kind, cause)
        dispatch(match, event, departed=piece if name in ("leave", "replaced", "become_fuel") else None)


def emit_for(
    match: VCardMatch,
    name: str,
    seat: int,
    *,
    card: str = "",
    amount: int = 0,
    kind: str = "",
    cause: int = -1,
) -> None:
    """An event that happens to a player."""
    if name in match.pool.watches:
        dispatch(match, GameEvent(name, seat, 0, -1, card, (), amount, kind, cause))


def dispatch(match: VCardMatch, event: GameEvent, departed: Piece | None = None) -> None:
    """Queues the passives that it sets off. Their conditions are checked when their turn comes."""
    state, name, traits = match.state, event.name, traits_of(match.pool)
    history.record(match, event)
    if listeners := _listeners(match.pool).get(name):
        pieces = state.sides[event.seat].pieces() + state.sides[1 - event.seat].pieces()
        for piece in (departed, *pieces) if departed else pieces:
            for card in cards_of(piece) if traits.evolutions_listen or piece.card in listeners else ():
                for key, passive in listeners.get(card, ()):
                    trial = dry_run_context(match, piece.seat, card, piece.uid)
                    if (
                        _place_of(passive) == "play"
                        and passive.admits(trial, event)
                        and lasting.may_trigger(state, f"{piece.seat} {card}/{key}")
                    ):
                        origin = Origin(piece.seat, card, piece.uid, event=event)
                        at = 0 if piece is departed else piece.uid
                        match.then(_triggered(piece.seat, at, origin, {key: (), IT: event.it}))
        if traits.heard_from_discards:
            _dispatch_to_discards(match, event, listeners)
    for frame in lasting.triggered_by(match, event) if state.lasting else ():
        match.then(_released(frame.seat, origin=frame.origin, bound={"effect": ()}, held=(frame,)))
    if name in traits.answered and name not in ("play", "lock"):
        match.then(*(window(seat, event) for seat in in_turn_order(1 - event.seat)))


def _place_of(passive: Triggered) -> str:
    return "itself" if getattr(passive, "itself", False) else getattr(passive, "zone", "play")


def _dispatch_to_discards(
    match: VCardMatch, event: GameEvent, listeners: dict[str, list[tuple[str, Triggered]]]
) -> None:
    for seat in in_turn_order(event.seat):
        places = [(event.card, "itself")] * (seat == event.seat)
        for card, place in places + [(card, "discard") for card in match.state.sides[seat].discard]:
            for key, passive in listeners.get(card, ()):
                if (
                    _place_of(passive) == place
                    and passive.admits(dry_run_context(match, seat, card), event)
                    and lasting.may_trigger(match.state, f"{seat} {card}/{key}")
                ):
                    match.then(_triggered(seat, 0, Origin(seat, card, event=event), {key: (), IT: event.it}))


def window(seat: int, event: GameEvent) -> Frame:
    """A chance for `seat` to answer the event with a Reinforcement."""
    return Frame(WINDOW, seat, origin=Origin(event.seat, event.card, event=event))


def _key_in(match: VCardMatch, frame: Frame) -> str:
    return next(filter(match.cards[frame.origin.card].abilities.__contains__, frame.bound))


@rule("vcard.played")
def _played(match: VCardMatch, frame: Frame) -> None:
    key, card = _key_in(match, frame), frame.origin.card
    cancelled = match.state.spent and key == Trigger.SNAP and snap_key(frame.at, card) in match.state.spent
    if not cancelled and (piece := match.state.piece(frame.at)) and card in cards_of(piece):
        start(effect_of(match, piece, card, frame.bound), key)


@rule("vcard.triggered")
def _triggered(match: VCardMatch, frame: Frame) -> None:
    """`frame.at` is the piece, or 0 if its card is not in play."""
    if not frame.at or match.state.piece(frame.at):
        key, seat, origin = _key_in(match, frame), frame.seat, frame.origin
        timing = key.title() if key in ON_PLAY else "Passive"
        origin = Origin(seat, origin.card, frame.at or origin.piece, match.new_serial(), origin.event)
        announce = f"{timing} of {PLAYER[seat]}'s {match.cards[origin.card].name}:"
        start(EffectContext(match, seat, origin, frame.bound), key, announce)


def delay(match: VCardMatch, until: Until, frame: Frame, words: str, target: int | None = None) -> None:
    waiting = Lasting(lasting.LATER, ~frame.seat if target is None else target, 0, until, frame, words)
    match.state.lasting += (waiting,)


def _delay_name(each: Lasting) -> str:
    if each.until.seat == each.frame.seat:
        return {TURN_START: "grow", TURN_END: "aftershock"}[each.until.point]
    return FOOD_GONE if each.until.point == FOOD_GONE else "combat_over"


def release(
    match: VCardMatch,
    point: str,
    target: int | None = None,
    seat: int | None = None,
    but_for: Sequence[int] = (),
) -> None:
    """Resolve the delayed effects that were waiting for this point: all of them, unless narrowed."""
    state = match.state
    if not state.lasting:
        return
    due = lasting.take_due(state, point, target=target, seat=seat)
    if but_for:
        state.lasting += tuple(each for each in due if each.target in but_for)
        due = [each for each in due if each.target not in but_for]
    if due:
        resolve_delayed(match, due)


def resolve_delayed(match: VCardMatch, due: Sequence[Lasting]) -> None:
    frames = [
        _released(
            each.frame.seat, origin=each.frame.origin, bound={_delay_name(each): ()}, held=(each.frame,)
        )
        for each in due
    ]
    resolve_together(match, frames, match.state.player)


_DELAY_NAMES = {"grow": "Grow", "aftershock": "Aftershock", FOOD_GONE: "Food", "effect": "Effect"}
_DELAY_ENTRIES = {
    "grow": "grow delayed-effects",
    "aftershock": "aftershock delayed-effects",
    FOOD_GONE: "feed",
}


@rule("vcard.released")
def _released(match: VCardMatch, frame: Frame) -> None:
    (name,), card = frame.bound, match.cards[frame.origin.card]
    match.say(
        f"{_DELAY_NAMES.get(name, 'Delayed effect')} of {PLAYER[frame.seat]}'s {card.name}:",
        LogKind.ACTION,
        entries=_DELAY_ENTRIES.get(name, ""),
    )
    waited = frame.held[0]
    bound = {key: values for key, values in waited.bound.items() if key != VOLUNTARY}
    match.then(lasting.resumed(match, replace(waited, bound=bound)))
    if name in ("grow", "aftershock"):
        emit_for(match, name, frame.seat)
