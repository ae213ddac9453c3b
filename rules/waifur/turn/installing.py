"""INSTALL: finding a program its host, and what it may do as it arrives."""

from typing import NamedTuple

from rules.core.engine.machine import rule
from rules.core.engine.options import option
from rules.core.engine.questions import PASS
from rules.core.engine.state import Frame
from rules.waifur.mechanics import board, stats, triggers
from rules.waifur.model.cards import Type, WaifurCard
from rules.waifur.model.names import name_for
from rules.waifur.model.state import Installed, Phase, Waifur, WaifurMatch
from rules.waifur.turn import actions, legality


class Placing(NamedTuple):
    host: Waifur
    leaving: list[Installed]
    """The programs that make way, under the house rule."""


def ask_placing(match: WaifurMatch, waifur: Waifur, card: WaifurCard) -> Placing | None:
    """None if there is no room."""
    state, room = match.state, stats.free_room(match)
    hosts = [option("host", card.id, host.uid) for host in legality.hosts(match, waifur, card, room)]
    if not hosts:
        return None
    (pick,) = match.ask(waifur.seat, f"Install {card.name} on whom?", hosts)
    host, leaving = state.waifur_with(pick.ref), list[Installed]()
    short = card.mb - room[host.slot]
    while card.mb and short > 0:
        others = [p for p in state.installed_on(host.slot) if p not in leaving and stats.size(match, p)]
        programs = {board.unit_option(program): program for program in others}
        (pick,) = match.ask(waifur.seat, f"Delete a program to make room for {card.name}.", programs)
        leaving.append(programs[pick])
        short -= stats.size(match, programs[pick])
    return Placing(host, leaving)


def _replaced_by(match: WaifurMatch, seat: int, card: WaifurCard, host: Waifur) -> list[Installed]:
    """The programs that one of a set's own types takes the place of."""
    alike = [each for each in match.state.programs if match.cards[each.card].rules == card.rules]
    return {
        "same_waifur": [each for each in alike if each.slot == host.slot],
        "own": [each for each in alike if each.seat == seat],
        "any": alike,
    }.get(card.rules.replaced_by if card.rules else "", [])


def install(match: WaifurMatch, seat: int, card: WaifurCard, placing: Placing, uid: int = 0) -> list[Frame]:
    """Returns the steps that follow, each of which waits until all that came before it has resolved."""
    state = match.state
    for old in placing.leaving:
        match.say(f"{name_for(match, old, seat)} is deleted to make room.", entries="mb-full")
        board.delete_program(match, old)
    replaced = _replaced_by(match, seat, card, placing.host) if card.rules else []
    for old in replaced:
        match.say(f"{name_for(match, old, seat)} is replaced.", card=card.id)
        board.delete_program(match, old)
    program = Installed(uid or match.new_serial(), seat, placing.host.slot, card.id)
    state.programs.append(program)
    triggers.emit(match, "install", program)
    if placing.leaving or replaced:
        board.settle(match)
    is_skill = card.type is Type.SKILL
    # In its player's own ACTION-PHASE a program can simply be used next, so there is nothing to ask.
    if not is_skill and seat == state.player and state.phase is Phase.ACTION and not state.queue:
        return []
    uses = [_use_on_install(seat, program.uid, bound={manual.program.name: ()}) for manual in card.manual]
    if not is_skill:
        return uses
    applied = [_apply_skill(seat, program.uid)] if card.untimed else []
    return [*uses, *applied, _spend_skill(seat, program.uid)]


@rule("waifur.use_on_install")
def _use_on_install(match: WaifurMatch, frame: Frame) -> None:
    program, (name,) = match.state.unit(frame.at), frame.bound
    if program is None or not program.face_up:
        return
    card, manual = match.cards[program.card], legality.manual_named(match, program, name)
    if legality.uses_of(match, program, manual, publicly=True):
        uses = legality.uses_of(match, program, manual)
        # By downloading a SKILL the player agreed to its free effects, except a draw that would lose.
        ability, trial = manual.program.ability, stats.dry_run_context(match, program)
        harmful = any(step.possible(trial) and not step.worth_offering(trial) for step in ability.do)
        agreed = card.type is Type.SKILL and not (ability.cost or harmful)
        optional = not agreed or match.state.habits[frame.seat].pick_details
        options, priced = [*uses, PASS] if optional else uses, bool(ability.cost)
        (pick,) = match.ask(frame.seat, f"{card.name}: {manual.text}", options, secret=priced)
        if pick != PASS:
            actions.use(match, program, manual, pick.target)


@rule("waifur.apply_skill")
def _apply_skill(match: WaifurMatch, frame: Frame) -> None:
    """A SKILL is gone before its player could apply anything from the usual menus."""
    if (skill := match.state.unit(frame.at)) and skill.face_up:
        for each in list(legality.applications(match, skill)):
            actions.apply(match, skill, match.cards[skill.card].untimed[each.target], voluntary=False)


@rule("waifur.spend_skill")
def _spend_skill(match: WaifurMatch, frame: Frame) -> None:
    if isinstance(skill := match.state.unit(frame.at), Installed):
        board.delete_program(match, skill)
        board.settle(match)
        match.then(board.FIT)
