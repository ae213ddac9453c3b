"""Tools for the QUEUE, the team, and the rarer common actions."""

from collections.abc import Callable
from functools import partial

from rules.core.engine import chance
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.questions import PASS
from rules.core.engine.state import Frame
from rules.waifur.by_hand.asking import on_field, one_of, some_units, whose
from rules.waifur.effects.verbs.cards import TAKE_NOTHING
from rules.waifur.effects.verbs.in_play import report
from rules.waifur.mechanics import zones
from rules.waifur.model.names import describe, name_for, names_for
from rules.waifur.model.state import Action, Installed, WaifurMatch
from rules.waifur.turn import resolving, updating


def anything_queued(match: WaifurMatch, seat: int) -> bool:
    return bool(match.state.queue)


@rule("waifur.tool.stop")
def stop(match: WaifurMatch, frame: Frame) -> None:
    state, seat, labels = match.state, frame.seat, dict[tuple[int, bool], str]()
    for at, item in reversed(list(enumerate(state.queue))):
        words = f"{whose(item.seat, seat).lower()} {describe(match, item)}"
        if item.attack and not item.misses:
            labels[at, True] = f"Make it miss: {words}"
        labels[at, False] = f"CANCEL: {words}"
    at, misses = one_of(match, seat, "Stop which action?", labels)
    item = state.queue[at]
    if item.action is Action.DOWNLOAD:
        resolving.cancel_download(match, item)
        return
    state.queue = (*state.queue[:at], *[item._replace(misses=True)] * misses, *state.queue[at + 1 :])
    if misses:
        match.say(f"{PLAYER[item.seat]}'s {match.cards[item.card].name} will miss.")
    else:
        match.say(f"Taken off the QUEUE: {PLAYER[item.seat]}'s {describe(match, item)}.")


@rule("waifur.tool.update")
def update(match: WaifurMatch, frame: Frame) -> None:
    seat = frame.seat
    options = [*updating.summons(match, seat), *updating.upgrades(match, seat), PASS]
    hidden = bool(match.state.sides[seat].hand)
    (pick,) = match.ask(seat, "SUMMON or UPGRADE whom?", options, secret=hidden, labeller=TAKE_NOTHING)
    if pick == PASS:
        match.say(f"{PLAYER[seat]} summons and upgrades nobody.")
    else:
        updating.carry_out(match, seat, pick)
        match.mark_irreversible()


def _escalate(match: WaifurMatch, seat: int) -> None:
    match.say(f"{PLAYER[seat]} performs ESCALATION.")
    zones.escalate(match, seat)


def _advance(match: WaifurMatch, seat: int) -> None:
    match.say(f"{PLAYER[seat]}'s COOLDOWN advances.")
    zones.advance_cooldown(match, seat)


def _shuffle(match: WaifurMatch, seat: int) -> None:
    chance.shuffle(match.state, match.state.sides[seat].deck)
    match.say(f"{PLAYER[seat]} shuffles their deck.")


def _flip(match: WaifurMatch, seat: int) -> None:
    prompt = "Turn which programs over? One turned face down comes back up on your next turn."
    units = some_units(match, seat, prompt, match.state.programs)
    up, down = [unit for unit in units if not unit.face_up], [unit for unit in units if unit.face_up]
    report(match, seat, down, "is turned face down", "are turned face down")
    for program in units:
        assert isinstance(program, Installed)
        program.face_up, program.flipped_by = not program.face_up, seat if program.face_up else -1
    report(match, seat, up, "is turned face up", "are turned face up")
    if up:
        match.mark_irreversible()


def _link(match: WaifurMatch, program: Installed) -> None:
    others = [unit for unit in on_field(match) if unit is not program]
    units = some_units(match, program.seat, "LINK to which cards?", others)
    program.links += tuple(unit.uid for unit in units if unit.uid not in program.links)
    match.say(f"{name_for(match, program, program.seat)} links to {names_for(match, units, program.seat)}.")


def _roll(match: WaifurMatch, seat: int) -> None:
    match.mark_irreversible()
    match.say(f"{PLAYER[seat]} rolls a {chance.sample(match.state, range(1, 7))[0]}.")


def _win(match: WaifurMatch, seat: int, name: str) -> None:
    match.finish(seat, f"{PLAYER[seat]} wins by the effect of {name}.")


@rule("waifur.tool.more")
def more(match: WaifurMatch, frame: Frame) -> None:
    seat, source = frame.seat, match.state.unit(frame.origin.piece)
    actions: dict[Callable[[], None], str] = {}
    for action, label in ((_escalate, "ESCALATION"), (_advance, "COOLDOWN"), (_shuffle, "Shuffle")):
        actions |= {partial(action, match, seat): label, partial(action, match, 1 - seat): f"Enemy {label}"}
    if match.state.programs:
        actions[partial(_flip, match, seat)] = "Turn programs over"
    if isinstance(source, Installed) and source.seat == seat:
        actions[partial(_link, match, source)] = "LINK"
    actions[partial(_roll, match, seat)] = "Roll a die"
    actions[partial(_win, match, seat, match.cards[frame.origin.card].name)] = "Win the game"
    one_of(match, seat, "Do what?", actions)()
