"""An ATTACK, from its place on the QUEUE to its last HIT."""

from dataclasses import replace

from rules.core.effects import lasting
from rules.core.engine.machine import rule
from rules.core.engine.questions import Option
from rules.core.engine.state import Frame, GameEvent
from rules.core.text.voice import IT
from rules.waifur.mechanics import board, damage, reasons, stats, triggers, zones
from rules.waifur.model.names import name_of
from rules.waifur.model.state import (
    ATTACK_END,
    TARGETS,
    USUAL_COOLDOWN,
    Action,
    Item,
    Unit,
    Waifur,
    WaifurMatch,
)

_STYLES = ("melee", "ranged")


def announce(match: WaifurMatch, attacker: Unit, targets: tuple[int, ...], style: str) -> None:
    triggers.emit(match, "attack", attacker, it=targets, kind=style)
    for target in filter(None, map(match.state.unit, targets)):
        triggers.emit(match, "attacked", target, it=(attacker.uid,), kind=style)


def declare(match: WaifurMatch, attacker: Unit, frame: Frame, style: str) -> None:
    """For an ATTACK that an effect makes as it resolves."""
    uid, seat = match.new_serial(), attacker.seat
    match.state.queue += (
        Item(uid, Action.EFFECT, seat, attacker.card, attacker.uid, frame=frame, attack=style),
    )
    announce(match, attacker, frame.bound[TARGETS], style)


def _next_target(match: WaifurMatch, seat: int, targets: list[Unit]) -> Unit:
    if len(targets) == 1:
        return targets[0]
    # A higher LEVEL takes more SCORE with her, so hitting her first is never worse.
    ordered = {board.unit_option(t): t for t in sorted(targets, key=lambda t: -match.cards[t.card].level)}
    (pick,) = match.ask(seat, "Whom does the next HIT land on?", ordered, has_default=True)
    return ordered[pick]


def _settle(match: WaifurMatch, attacker: Unit, struck: list[Unit]) -> None:
    """A program that only goes with its waifur was not deleted by the ATTACK."""
    watched = "deletes" in match.pool.watches or "destroyed" in match.pool.watches
    worn = [each for each in struck if watched and each.damage >= stats.toughness(match, each)]
    if (zone := zones.zone_for(match, "deletes_to", attacker)) != USUAL_COOLDOWN:
        board.delete_spent_programs(match, struck, zone)
    board.settle(match)
    for unit in worn:
        if match.state.unit(unit.uid) is None:
            triggers.emit_off_field(match, "destroyed", unit, it=(attacker.uid,))
            if unit.seat != attacker.seat:
                kind = "waifur" if isinstance(unit, Waifur) else "program"
                triggers.emit(match, "deletes", attacker, kind=kind)


@rule("waifur.hit")
def hit(match: WaifurMatch, frame: Frame) -> None:
    state, attacker = match.state, match.state.unit(frame.at)
    targets = [target for uid in frame.bound[TARGETS] if (target := state.unit(uid))]
    if attacker is None or not targets:
        return
    target = _next_target(match, frame.seat, targets)
    style = next((each for each in _STYLES if each in frame.bound), "")
    cdmg, pdmg = damage.of_a_hit(match, attacker, target, style)
    exposed = stats.exposed_programs(match, attacker, target) if pdmg else []
    programs = {Option("pdmg", "", program.uid, pdmg): program for program in exposed}
    doomed = target.damage + damage.as_taken(match, target, cdmg) >= stats.toughness(match, target)
    prompt = f"Which program on {name_of(match, target)} takes the {pdmg} PDMG?"
    picks = match.ask(frame.seat, prompt, programs, has_default=doomed) if programs else ()
    cause, source = stats.dry_run_context(match, attacker), f"attack {style}"
    picked = [programs[each] for each in picks]
    why = (
        *reasons.of_cdmg(match, attacker, target, style),
        *reasons.of_pdmg(match, attacker, picked, exposed),
    )
    cdmg = damage.deal(match, target, cdmg, cause, source)
    struck = [(each, damage.deal(match, each, pdmg, cause, source)) for each in picked]
    hurt = "".join(f", and {name_of(match, each)} takes {dealt} PDMG" for each, dealt in struck)
    match.say(
        f"{name_of(match, target)} takes {cdmg} CDMG{hurt}.",
        entries="hit shield pdmg-target",
        card=attacker.card,
        about=(target.uid, *[each.uid for each, _ in struck]),
        reasons=why,
    )
    triggers.emit(match, "hit", attacker, it=(target.uid,), amount=cdmg, kind=style)
    triggers.emit(match, "was_hit", target, it=(attacker.uid,), amount=cdmg, kind=style)
    for program, dealt in struck:
        if dealt:
            triggers.emit(match, "hit_program", attacker, it=(program.uid,), amount=dealt, kind=style)
            triggers.emit(match, "program_was_hit", program, it=(attacker.uid,), amount=dealt, kind=style)
    _settle(match, attacker, [target, *(program for program, _ in struck)])
    for on_hit in frame.held:
        origin = on_hit.origin._replace(
            serial=match.new_serial(), event=GameEvent("hit", frame.seat, amount=cdmg)
        )
        match.then(replace(on_hit, origin=origin, bound={**on_hit.bound, IT: (target.uid,)}))
    targets.remove(target)
    if targets:
        match.then(replace(frame, bound={**frame.bound, TARGETS: tuple(each.uid for each in targets)}))


_USED_BY_AN_ATTACK = ("crit", "pwr", "hits", "ignore:shield", "ignore:priority", "ignore:hidden")


@rule("waifur.tire")
def disable_attacker(match: WaifurMatch, frame: Frame) -> None:
    state = match.state
    if attacker := state.unit(frame.at):
        if state.lasting or lasting.USED_UP in match.pool.watches:
            for key in _USED_BY_AN_ATTACK:
                lasting.use_up(match, key, attacker.uid, state.waifur[attacker.slot].uid, ~attacker.seat)
        # Its own auto effects must still work, and they resolve once it has been disabled.
        triggers.emit(match, "after_attack", attacker)
        if not lasting.forbidder(match, "be_disabled_by_attacking", attacker.uid):
            attacker.enabled = False
    end_changes(match, frame.at)


def end_changes(match: WaifurMatch, attacker: int | None) -> None:
    """Ends what lasts for this program's ATTACK, or with None for any."""
    state = match.state
    if state.lasting:
        state.lasting = tuple(
            each
            for each in state.lasting
            if each.until.point != ATTACK_END
            or (attacker is not None and each.until.after not in (attacker, 0))
        )
