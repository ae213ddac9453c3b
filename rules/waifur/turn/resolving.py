"""Working the QUEUE off, newest action first."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.effects.abilities import resolve_together
from rules.core.engine.events import PLAYER, Beat
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame
from rules.waifur.mechanics import board, triggers, zones
from rules.waifur.model.names import describe, name_for
from rules.waifur.model.state import ACTIONS_A_TURN, MISSES, Action, Battle, Installed, Item, Waifur
from rules.waifur.turn import installing, responses


@rule("waifur.queue")
def work_off(game: Battle, frame: Frame) -> None:
    """Resolve every action that is newer than the serial `frame.at`.

    A depth would not do, since a CANCEL can take a download out from lower down.
    """
    state = game.state
    if state.waiting:
        _queue_triggers(game)
        game.then(frame)
    elif state.queue and (top := state.queue[-1]).uid > frame.at:
        if pausing := responses.has_a_say(game, 1 - top.seat):
            game.then(_window(1 - top.seat, top.uid))
        # What waits beneath the opponent's question must not depend on this player's HAND.
        if state.habits[top.seat].pick_details and (pausing or responses.has_a_say(game, top.seat)):
            game.then(_window(top.seat, top.uid))
        game.then(_resolve(top.seat, top.uid), frame)


WORK_OFF = work_off()


def one_by_one(game: Battle, steps: Iterable[Frame]) -> None:
    """Run each step only once the triggers and actions that came of the one before have resolved."""
    newer = work_off(at=game.state.serial)
    game.then(board.FIT)
    for step in steps:
        game.then(newer, step)


def _queue_triggers(game: Battle) -> None:
    """The turn player's join first. Each player's go in under one another, so the first picked is on top."""
    state = game.state
    if offers := [each for each in state.waiting if each.program == triggers.OFFER]:
        # What is revealed from a HAND joins the QUEUE together with the rest.
        state.waiting = tuple(each for each in state.waiting if each.program != triggers.OFFER)
        game.then(*offers)
        return
    due, state.waiting = state.waiting, ()
    depths = [len(state.queue)] * 2
    depths[1 - state.player] += sum(each.seat == state.player for each in due)
    frames = [_trigger(each.seat, depths[each.seat], each.origin, held=(each,)) for each in due]
    if len(frames) == 1:
        game.then(*frames)
    else:
        resolve_together(game, frames, state.player, routine=True)


@rule("waifur.trigger")
def _trigger(game: Battle, frame: Frame) -> None:
    state, origin = game.state, frame.origin
    # A chain of triggers that never ends is cut off with the turn (ruling 35).
    state.actions += 1
    if state.actions <= 2 * ACTIONS_A_TURN:
        item = Item(
            game.new_serial(), Action.TRIGGER, frame.seat, origin.card, origin.piece, frame=frame.held[0]
        )
        state.queue = (*state.queue[: frame.at], item, *state.queue[frame.at :])


def _is_on_top(game: Battle, uid: int) -> bool:
    """If it is not, someone has responded, and the windows start again with their action."""
    state = game.state
    return bool(state.queue) and state.queue[-1].uid == uid and not state.waiting


@rule("waifur.window")
def _window(game: Battle, frame: Frame) -> None:
    if _is_on_top(game, frame.at):
        top = game.state.queue[-1]
        # Applying an effect by hand puts nothing on the QUEUE, and must not cost the chance to respond.
        if responses.offer(game, frame.seat, f"{PLAYER[top.seat]}'s {describe(game, top)}"):
            game.then(frame)


@rule("waifur.resolve")
def _resolve(game: Battle, frame: Frame) -> None:
    if not _is_on_top(game, frame.at):
        return
    state, item = game.state, game.state.queue[-1]
    if item.action is Action.DOWNLOAD:
        _finish_download(game, item)
        return
    state.queue = state.queue[:-1]
    if item.frame:
        if item.action is Action.TRIGGER:
            game.say(f"{PLAYER[item.seat]}'s {game.cards[item.card].name} triggers.", Beat.ACTION)
        game.then(replace(item.frame, bound={**item.frame.bound, MISSES: ()}) if item.misses else item.frame)
    elif download := state.item(item.cancels):
        cancel_download(game, download)
        if canceller := state.unit(item.unit):
            triggers.happens(game, "cancel", canceller)
    game.then(board.FIT)


def cancel_download(game: Battle, download: Item) -> None:
    cancelled = _fail(game, download, "is cancelled")
    triggers.happens_off_field(game, "cancelled", cancelled)
    triggers.happens_off_field(game, "delete", cancelled)


def _fail(game: Battle, download: Item, fate: str) -> Installed:
    state = game.state
    state.queue = tuple([item for item in state.queue if item is not download])
    game.say(f"{game.cards[download.card].name} {fate}.")
    zones.cool(state.sides[download.seat], [download.card], face_up=True)
    return download.as_program()


def _finish_download(game: Battle, item: Item) -> None:
    state, card, waifur = game.state, game.cards[item.card], game.state.unit(item.unit)
    if not isinstance(waifur, Waifur):
        _fail(game, item, "fails, as its waifur was deleted")
        game.then(board.FIT)
    elif (placing := installing.ask_placing(game, waifur, card)) is None:
        _fail(game, item, "fails, as there is no room for it")
        game.then(board.FIT)
    else:
        state.queue = state.queue[:-1]
        if placing.host is not waifur:
            game.say(f"{card.name} installs on {name_for(game, placing.host, item.seat)}.")
        one_by_one(game, installing.install(game, item.seat, card, placing))
