"""Pauses a step between choosing an opponent's cards and acting on them, so that cards can answer it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.core.effects.amounts import value_of
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import StepPostponed, steps_of
from rules.core.effects.vocabulary import WOULD
from rules.core.engine.state import GameEvent
from rules.core.text.voice import IT
from rules.vcard.mechanics import triggers
from rules.vcard.model.state import Fx, Piece

KINDS = {
    "": "affected",
    "discard": "discarded",
    "hand": "returned to hand",
    "deck": "put into the deck",
    "removed": "removed from the game",
    "lose_pl": "made to lose PL",
    "status": "given a status",
    "lock": "locked",
    "move": "moved",
}
_SETTING_PL = ("set_pl", "reset_pl", "clear_pl", "exchange_pl")
"""Whether one of these lowers PL depends on the VT."""
_BY_STEP = {
    **dict.fromkeys(("decay", "submerge"), "status"),
    **dict.fromkeys(("move", "swap", "move_ally"), "move"),
    "lock": "lock",
    **dict.fromkeys(("feed", "bolster", "unlock", "devolve", "remove", "cannot", "prevent", "ignore"), ""),
    **dict.fromkeys(_SETTING_PL, ""),
}


def _kind_of(step: Any, fx: Fx) -> str | None:
    """None for a step that does nothing to the cards that it chooses."""
    match step.key():
        case "send":
            return str(step.to.zone.name)
        case "pl":
            return "lose_pl" if value_of(step.pl, fx) < 0 else ""
        case "grant":
            return "lose_pl" if "pl" in step.amounts() and (step.amount_of("pl", fx) or 0) < 0 else ""
        case "give":
            return "status" if step.give.is_status else ""
    return _BY_STEP.get(step.key())


def _lowered(step: Any, fx: Fx, pieces: list[Piece]) -> list[int]:
    changes = step.differences(fx, pieces) if step.key() in _SETTING_PL else ()
    return [vt.uid for vt, difference in changes if difference < 0]


def cancel(fx: Fx) -> None:
    if event := fx.origin.event:
        fx.match.state.spent += (triggers.cancel_key(event.slot, event.uid),)
        fx.match.say("That effect is cancelled.")


def cancel_ability(fx: Fx) -> None:
    """Its steps are dropped when it resumes, after any other answers."""
    if event := fx.origin.event:
        fx.match.state.spent += (triggers.cancel_key(event.slot, event.uid), _whole(event.slot))
        fx.match.say("The rest of that ability is cancelled.")


def _whole(serial: int) -> str:
    """In `State.spent` once the whole ability is cancelled."""
    return f"cancelled {serial}"


def _drop_the_rest(fx: Fx) -> None:
    programs, frames = fx.match.pool.programs, fx.match.state.lanes[0].frames
    frames[:] = [each for each in frames if each.origin != fx.origin or each.program not in programs]


def _redirection(serial: int, uid: int) -> str:
    """Followed by the new uid, in `State.spent`."""
    return f"redirected {serial} {uid} "


def redirect(fx: Fx, to: Piece) -> None:
    if event := fx.origin.event:
        fx.match.state.spent += (f"{_redirection(event.slot, event.uid)}{to.uid}",)


def _settled(fx: Fx, serial: int, uid: int, among: list[Piece] | None) -> Piece | None:
    """What has come of one choice, now that it has been answered."""
    state, prefix = fx.match.state, _redirection(serial, uid)
    if triggers.cancel_key(serial, uid) in state.spent:
        return None
    if others := [key.removeprefix(prefix) for key in state.spent if key.startswith(prefix)]:
        return state.piece(int(others[-1]))
    piece = state.piece(uid)
    return piece if among is None or piece in among else None


def announce(
    fx: Fx, selector: Selector, among: list[Piece] | None, choose: Callable[[], list[Piece]]
) -> list[Piece]:
    """The step's frame is queued again with its choice bound, and then keeps to that choice."""
    match = fx.match
    step = steps_of(match.pool, fx.program)[fx.at] if fx.program in match.pool.programs else None
    if step is None or (kind := _kind_of(step, fx)) is None:
        return choose()
    here = f"{fx.program} {fx.at}"
    key = f"{here} {next((name for name, value in step if value is selector), '')}"
    # Choosing changes "it", and the step must run again with the one that it began with.
    fx.bind(here, fx.bound.get(here, fx.bound.get(IT, ())))
    if key in fx.bound:
        serial, *uids = fx.bound[key]
        if _whole(serial) in match.state.spent:
            _drop_the_rest(fx)
            raise StepPostponed
        pieces = list({each.uid: each for uid in uids if (each := _settled(fx, serial, uid, among))}.values())
        fx.bind(IT, [piece.uid for piece in pieces])
        return pieces
    before = fx.copy()
    pieces = choose()
    theirs = [piece for piece in pieces if piece.seat != fx.origin.seat]
    serial = match.new_serial() if theirs else 0
    fx.bind(key, (serial, *(piece.uid for piece in pieces)))
    if not theirs:
        return pieces
    lowered = _lowered(step, before, pieces)
    for piece in theirs:
        card, how = piece.top if piece.shown else "", "lose_pl" if piece.uid in lowered else kind
        event = GameEvent(WOULD, piece.seat, piece.uid, serial, card, (piece.uid,), 0, how, fx.origin.seat)
        triggers.dispatch(match, event)
    match.then(replace(fx.here(), bound={**fx.bound, IT: fx.bound[here]}))
    raise StepPostponed
