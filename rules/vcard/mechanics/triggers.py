"""Triggers abilities, at once or after a delay."""

from dataclasses import replace
from functools import lru_cache

from rules.core.effects.abilities import resolve_together
from rules.core.effects.by_hand import VOLUNTARY
from rules.core.effects.language import EffectContext, any_possible
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.state import Bindings, Frame, Origin
from rules.core.text.wording import Voice
from rules.vcard.model.cards import Trigger, VCard
from rules.vcard.model.state import VT, Delayed, Due, Fx, Piece, VCardMatch

IT = "it"
"""The binding for the pieces that an effect last chose, or that set it off."""
JOLT = "jolt"
ON_PLAY = (Trigger.SNAP, Trigger.ECHO)

_TRIGGERS = tuple(Trigger)
_cached_origin = lru_cache(maxsize=4096)(Origin)


def effect_of(match: VCardMatch, piece: Piece, card: str, bound: Bindings | None = None) -> Fx:
    return EffectContext(match, piece.seat, match.origin(piece.seat, card, piece.uid), bound or {})


def dry_run_context(match: VCardMatch, seat: int, card: str, uid: int = 0) -> Fx:
    """For checking what an ability would do. Unlike `effect_of`, it does not change the state."""
    return EffectContext(match, seat, _cached_origin(seat, card, uid), {})


def holders(match: VCardMatch, piece: Piece, trigger: Trigger) -> list[str]:
    """The piece's cards that have such an ability. An evolution's are added to its PL8's."""
    if isinstance(piece, VT):
        if piece.face_down:
            return []
        if piece.evolutions:
            return [
                card for card in (piece.card, *piece.evolutions) if trigger in match.cards[card].abilities
            ]
    return [piece.card] if trigger in match.cards[piece.card].abilities else []


def lock_of(match: VCardMatch, piece: Piece) -> VCard:
    """The card whose Lock ability counts: a VT locks once, so its highest that has one."""
    if type(piece) is VT:
        for card in piece.evolutions[::-1]:
            if match.cards[card].lock:
                return match.cards[card]
    return match.cards[piece.card]


def start(fx: Fx, trigger: Trigger, announce: str = "") -> None:
    """Run an ability if its condition holds and its cost can be paid."""
    match = fx.match
    card = match.cards[fx.origin.card]
    program = card.abilities[trigger]
    if unmet := program.ability.unmet(fx):
        if trigger in ON_PLAY and not announce:
            match.say(f"{card.name} does nothing ({unmet.keyword() or 'its condition'} is not met).")
        return
    if cost := program.ability.unpayable(fx):
        match.say(f"{card.name} does nothing (its player cannot {cost.words(Voice(your='their'))}).")
        return
    if announce and any_possible(program.ability.do, fx):
        match.say(announce, LogKind.ACTION)
    program.pay(fx)
    match.then(program.frame(fx))
    for condition in program.ability.conditions:
        condition.on_met(fx)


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


def fire(match: VCardMatch, piece: Piece, trigger: Trigger, it: int = 0) -> None:
    """Queue a passive or an Echo. Its condition is checked when its turn comes."""
    for card in holders(match, piece, trigger):
        match.then(_triggered(piece.seat, piece.uid, Origin(piece.seat, card), {trigger: (), IT: (it,)}))


def trigger_in(frame: Frame) -> Trigger:
    return next(filter(frame.bound.__contains__, _TRIGGERS))


@rule("vcard.played")
def _played(match: VCardMatch, frame: Frame) -> None:
    if piece := match.state.piece(frame.at):
        start(effect_of(match, piece, frame.origin.card, frame.bound), trigger_in(frame))


@rule("vcard.triggered")
def _triggered(match: VCardMatch, frame: Frame) -> None:
    if piece := match.state.piece(frame.at):
        trigger = trigger_in(frame)
        timing = trigger.title() if trigger in ON_PLAY else "Passive"
        announce = f"{timing} of {PLAYER[piece.seat]}'s {match.cards[frame.origin.card].name}:"
        start(effect_of(match, piece, frame.origin.card, frame.bound), trigger, announce)


def delay(match: VCardMatch, due: Due, key: int, frame: Frame) -> None:
    match.state.delayed += (Delayed(due, key, frame),)


def release(match: VCardMatch, due: Due, key: int | None = None, seat: int | None = None) -> None:
    """Resolve the delayed effects that were waiting for this: all of its kind, unless narrowed."""
    state = match.state
    if not state.delayed:
        return
    ready = [
        d for d in state.delayed if d.due is due and key in (None, d.key) and seat in (None, d.frame.seat)
    ]
    if ready:
        state.delayed = tuple(delayed for delayed in state.delayed if delayed not in ready)
        frames = [
            _released(d.frame.seat, origin=d.frame.origin, bound={due: ()}, held=(d.frame,)) for d in ready
        ]
        resolve_together(match, frames, state.player)


_DELAY_NAMES = {
    Due.GROW: "Grow",
    Due.AFTERSHOCK: "Aftershock",
    Due.FOOD_GONE: "Food",
    Due.AFTER_COMBAT: "Passive",
    Due.COMBAT_OVER: "Delayed effect",
}


@rule("vcard.released")
def _released(match: VCardMatch, frame: Frame) -> None:
    (due,) = frame.bound
    card = match.cards[frame.origin.card]
    match.say(f"{_DELAY_NAMES[Due(due)]} of {PLAYER[frame.seat]}'s {card.name}:", LogKind.ACTION)
    # A delayed effect is an effect of its own, as far as Bolster and the empty deck go.
    origin = frame.origin._replace(serial=match.new_serial())
    bound = {name: values for name, values in frame.held[0].bound.items() if name != VOLUNTARY}
    match.then(replace(frame.held[0], origin=origin, bound=bound))
