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
from rules.waifur.effects.verbs.marks import report
from rules.waifur.mechanics import zones
from rules.waifur.model.names import describe, name_for, names_for
from rules.waifur.model.state import Action, Battle, Installed
from rules.waifur.turn import resolving, updating


def anything_queued(game: Battle, seat: int) -> bool:
    return bool(game.state.queue)


@rule("waifur.tool.stop")
def stop(game: Battle, frame: Frame) -> None:
    state, seat, labels = game.state, frame.seat, dict[tuple[int, bool], str]()
    for at, item in reversed(list(enumerate(state.queue))):
        words = f"{whose(item.seat, seat).lower()} {describe(game, item)}"
        if item.attack and not item.misses:
            labels[at, True] = f"Make it miss: {words}"
        labels[at, False] = f"CANCEL: {words}"
    at, misses = one_of(game, seat, "Stop which action?", labels)
    item = state.queue[at]
    if item.action is Action.DOWNLOAD:
        resolving.cancel_download(game, item)
        return
    state.queue = (*state.queue[:at], *[item._replace(misses=True)] * misses, *state.queue[at + 1 :])
    if misses:
        game.say(f"{PLAYER[item.seat]}'s {game.cards[item.card].name} will miss.")
    else:
        game.say(f"Taken off the QUEUE: {PLAYER[item.seat]}'s {describe(game, item)}.")


@rule("waifur.tool.update")
def update(game: Battle, frame: Frame) -> None:
    seat = frame.seat
    options = [*updating.summons(game, seat), *updating.upgrades(game, seat), PASS]
    hidden = bool(game.state.sides[seat].hand)
    (pick,) = game.ask(seat, "SUMMON or UPGRADE whom?", options, secret=hidden, labeller=TAKE_NOTHING)
    if pick == PASS:
        game.say(f"{PLAYER[seat]} summons and upgrades nobody.")
    else:
        updating.carry_out(game, seat, pick)
        game.seal()


def _escalate(game: Battle, seat: int) -> None:
    game.say(f"{PLAYER[seat]} performs ESCALATION.")
    zones.escalate(game, seat)


def _advance(game: Battle, seat: int) -> None:
    game.say(f"{PLAYER[seat]}'s COOLDOWN advances.")
    zones.advance_cooldown(game, seat)


def _shuffle(game: Battle, seat: int) -> None:
    chance.shuffle(game.state, game.state.sides[seat].deck)
    game.say(f"{PLAYER[seat]} shuffles their deck.")


def _flip(game: Battle, seat: int) -> None:
    prompt = "Turn which programs over? One turned face down comes back up on your next turn."
    units = some_units(game, seat, prompt, game.state.programs)
    up, down = [unit for unit in units if not unit.face_up], [unit for unit in units if unit.face_up]
    report(game, seat, down, "is turned face down", "are turned face down")
    for program in units:
        assert isinstance(program, Installed)
        program.face_up, program.flipped_by = not program.face_up, seat if program.face_up else -1
    report(game, seat, up, "is turned face up", "are turned face up")
    if up:
        game.seal()


def _link(game: Battle, program: Installed) -> None:
    others = [unit for unit in on_field(game) if unit is not program]
    units = some_units(game, program.seat, "LINK to which cards?", others)
    program.links += tuple(unit.uid for unit in units if unit.uid not in program.links)
    game.say(f"{name_for(game, program, program.seat)} links to {names_for(game, units, program.seat)}.")


def _roll(game: Battle, seat: int) -> None:
    game.seal()
    game.say(f"{PLAYER[seat]} rolls a {chance.sample(game.state, range(1, 7))[0]}.")


def _win(game: Battle, seat: int, name: str) -> None:
    game.finish(seat, f"{PLAYER[seat]} wins by the effect of {name}.")


@rule("waifur.tool.more")
def more(game: Battle, frame: Frame) -> None:
    seat, source = frame.seat, game.state.unit(frame.origin.piece)
    deeds: dict[Callable[[], None], str] = {}
    for deed, label in ((_escalate, "ESCALATION"), (_advance, "COOLDOWN"), (_shuffle, "Shuffle")):
        deeds |= {partial(deed, game, seat): label, partial(deed, game, 1 - seat): f"Enemy {label}"}
    if game.state.programs:
        deeds[partial(_flip, game, seat)] = "Turn programs over"
    if isinstance(source, Installed) and source.seat == seat:
        deeds[partial(_link, game, source)] = "LINK"
    deeds[partial(_roll, game, seat)] = "Roll a die"
    deeds[partial(_win, game, seat, game.cards[frame.origin.card].name)] = "Win the game"
    one_of(game, seat, "Do what?", deeds)()
