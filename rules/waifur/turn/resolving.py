"""Resolves the QUEUE, newest action first."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.effects import lasting
from rules.core.effects.abilities import resolve_together
from rules.core.effects.players import PLAYERS
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame, Thing
from rules.waifur.mechanics import board, triggers, zones
from rules.waifur.model.names import describe, name_for
from rules.waifur.model.state import (
    ACTIONS_A_TURN,
    MISSES,
    USUAL_COOLDOWN,
    Action,
    Fx,
    Installed,
    Item,
    Waifur,
    WaifurMatch,
)
from rules.waifur.turn import installing, legality, responses


@rule("waifur.queue")
def resolve_queue(match: WaifurMatch, frame: Frame) -> None:
    """Resolve every action that is newer than the serial `frame.at`.

    A depth would not do, since a CANCEL can take a download out from lower down.
    """
    state = match.state
    if state.waiting:
        _queue_triggers(match)
        match.then(frame)
    elif state.queue and (top := state.queue[-1]).uid > frame.at:
        if pausing := responses.gets_window(match, 1 - top.seat):
            match.then(_window(1 - top.seat, top.uid))
        # What waits beneath the opponent's question must not depend on this player's HAND.
        if state.habits[top.seat].pick_details and (pausing or responses.gets_window(match, top.seat)):
            match.then(_window(top.seat, top.uid))
        match.then(_resolve(top.seat, top.uid), frame)


RESOLVE_QUEUE = resolve_queue()


def one_by_one(match: WaifurMatch, steps: Iterable[Frame]) -> None:
    """Run each step only once the triggers and actions that came of the one before have resolved."""
    newer = resolve_queue(at=match.state.serial)
    match.then(board.FIT)
    for step in steps:
        match.then(newer, step)


def _queue_triggers(match: WaifurMatch) -> None:
    """The turn player's join first. Each player's go in under one another, so the first picked is on top."""
    state = match.state
    if offers := [each for each in state.waiting if each.program == triggers.OFFER]:
        # What is revealed from a HAND joins the QUEUE together with the rest.
        state.waiting = tuple(each for each in state.waiting if each.program != triggers.OFFER)
        match.then(*offers)
        return
    due, state.waiting = state.waiting, ()
    depths = [len(state.queue)] * 2
    depths[1 - state.player] += sum(each.seat == state.player for each in due)
    frames = [_trigger(each.seat, depths[each.seat], each.origin, held=(each,)) for each in due]
    if len(frames) == 1:
        match.then(*frames)
    else:
        resolve_together(match, frames, state.player, has_default=True)


@rule("waifur.trigger")
def _trigger(match: WaifurMatch, frame: Frame) -> None:
    state, origin = match.state, frame.origin
    # A chain of triggers that never ends is cut off with the turn (ruling 35).
    state.actions += 1
    if state.actions <= 2 * ACTIONS_A_TURN:
        item = Item(
            match.new_serial(), Action.TRIGGER, frame.seat, origin.card, origin.piece, frame=frame.held[0]
        )
        state.queue = (*state.queue[: frame.at], item, *state.queue[frame.at :])


def _is_on_top(match: WaifurMatch, uid: int) -> bool:
    """If it is not, someone has responded, and the windows start again with their action."""
    state = match.state
    return bool(state.queue) and state.queue[-1].uid == uid and not state.waiting


@rule("waifur.window")
def _window(match: WaifurMatch, frame: Frame) -> None:
    if _is_on_top(match, frame.at):
        top = match.state.queue[-1]
        # Applying an effect by hand puts nothing on the QUEUE, and must not cost the chance to respond.
        if responses.offer(match, frame.seat, f"{PLAYER[top.seat]}'s {describe(match, top)}"):
            match.then(frame)


@rule("waifur.resolve")
def _resolve(match: WaifurMatch, frame: Frame) -> None:
    if not _is_on_top(match, frame.at):
        return
    state, item = match.state, match.state.queue[-1]
    if item.action is Action.DOWNLOAD:
        _finish_download(match, item)
        return
    state.queue = state.queue[:-1]
    if item.frame:
        if item.action is Action.TRIGGER:
            match.say(
                f"{PLAYER[item.seat]}'s {match.cards[item.card].name} triggers.",
                LogKind.ACTION,
                entries="auto queue",
                card=item.card,
            )
        match.then(replace(item.frame, bound={**item.frame.bound, MISSES: ()}) if item.misses else item.frame)
    elif download := state.item(item.cancels):
        cancelled = cancel_unless_prevented(match, download, None)
        if cancelled and (canceller := state.unit(item.unit)):
            triggers.emit(match, "cancel", canceller)
    match.then(board.FIT)


def cancel_unless_prevented(
    match: WaifurMatch, download: Item, cause: Fx | None, zone: int = USUAL_COOLDOWN
) -> bool:
    waifur, player = match.state.unit(download.unit), PLAYERS[download.seat]
    spared: list[Thing] = [waifur, player] if waifur else [player]
    if not legality.can_be_cancelled(match, download):
        match.say(
            f"{match.cards[download.card].name} cannot be cancelled.",
            entries="card-beats-rule",
            card=download.card,
        )
    elif all(lasting.unprevented(match, ("cancels",), each, 1, cause) for each in spared):
        cancel_download(match, download, zone)
        return True
    return False


def cancel_download(match: WaifurMatch, download: Item, zone: int) -> None:
    where = "" if zone == USUAL_COOLDOWN else f", and goes to COOLDOWN{zone}"
    cancelled = _fail(match, download, f"is cancelled{where}", "cancel cancel-no-refund", zone)
    triggers.emit_off_field(match, "cancelled", cancelled)
    triggers.emit_off_field(match, "delete", cancelled, amount=zone, kind="cancel")


def _fail(
    match: WaifurMatch, download: Item, fate: str, entries: str, zone: int = USUAL_COOLDOWN
) -> Installed:
    state = match.state
    state.queue = tuple([item for item in state.queue if item is not download])
    match.say(f"{match.cards[download.card].name} {fate}.", entries=entries)
    zones.cool(state.sides[download.seat], [download.card], face_up=True, zone=zone)
    return download.as_program()


def _finish_download(match: WaifurMatch, item: Item) -> None:
    state, card, waifur = match.state, match.cards[item.card], match.state.unit(item.unit)
    if not isinstance(waifur, Waifur):
        _fail(match, item, "fails, as its waifur was deleted", "fizzling")
        match.then(board.FIT)
    elif (placing := installing.ask_placing(match, waifur, card)) is None:
        _fail(match, item, "fails, as there is no room for it", "mb-full")
        match.then(board.FIT)
    else:
        state.queue = state.queue[:-1]
        if placing.host is not waifur:
            match.say(
                f"{card.name} installs on {name_for(match, placing.host, item.seat)}.",
                entries="virus" if card.infects else "remote",
                card=card.id,
            )
        one_by_one(match, installing.install(match, item.seat, card, placing))
