"""Cards entering and leaving the field, and the losses that follow."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.effects import lasting, memory
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.options import option
from rules.core.engine.questions import Option
from rules.core.engine.state import SEATS, Frame, Held, Memory
from rules.core.text.voice import THOSE
from rules.waifur.mechanics import stats, triggers, zones
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.events import LEFT_BEHIND
from rules.waifur.model.names import name_for, name_of, names_for
from rules.waifur.model.state import HOME, USUAL_COOLDOWN, Fx, Installed, Unit, Waifur, WaifurMatch


def unit_option(unit: Unit) -> Option:
    return option("unit", "", unit.uid)


def is_stopped(match: WaifurMatch, action: str, unit: Unit, cause: Fx | None, words: str) -> bool:
    """Whether a card forbids it, which the log then says."""
    if source := lasting.forbidder(match, action, unit.uid, cause=cause):
        match.say_stopped(source, f"{PLAYER[unit.seat]}'s {name_of(match, unit)} from {words}")
    return bool(source)


def expire(match: WaifurMatch, point: str) -> None:
    if match.state.lasting and lasting.expire(match, point, {}):
        settle(match)


def summon(match: WaifurMatch, waifur: Waifur) -> None:
    waifur.face_up = True
    match.mark_revealed(waifur.seat)
    match.say(
        f"{PLAYER[waifur.seat]} summons {name_of(match, waifur)}.",
        LogKind.ACTION,
        entries="summon",
        card=waifur.card,
    )
    triggers.emit(match, "summon", waifur)


def upgrade(match: WaifurMatch, waifur: Waifur, card: WaifurCard, kind: str = "") -> None:
    """The card has already left its zone."""
    into = f"LEVEL{card.level}" if card.name == match.cards[waifur.card].name else card.title
    match.say(
        f"{PLAYER[waifur.seat]} upgrades {name_of(match, waifur)} to {into}.",
        LogKind.ACTION,
        entries="cross-upgrade" if kind == "cross" else "upgrade",
        card=card.id,
    )
    match.mark_revealed(waifur.seat)
    waifur.under += (waifur.card,)
    waifur.card = card.id
    triggers.emit(match, "upgrade", waifur, kind=kind)
    settle(match)


def swap(match: WaifurMatch, first: Waifur, second: Waifur) -> None:
    """Whatever is under way names a waifur by her slot, and must go on meaning her."""
    state, slots = match.state, {first.slot: second.slot, second.slot: first.slot}

    def moved(frame: Frame) -> Frame:
        home = {HOME: tuple(slots.get(s, s) for s in frame.bound[HOME])} if HOME in frame.bound else {}
        return replace(frame, bound={**frame.bound, **home}, held=tuple(map(moved, frame.held)))

    def under(card: Held) -> Held:
        return (
            card._replace(pile=slots.get(card.pile, card.pile)) if card.zone in ("charge", "cache") else card
        )

    for unit in state.units():
        unit.slot = slots.get(unit.slot, unit.slot)
    state.waifur.sort(key=lambda each: each.slot)
    for lane in state.lanes:
        lane.frames[:] = map(moved, lane.frames)
    state.waiting = tuple(map(moved, state.waiting))
    state.lasting = tuple(each._replace(frame=moved(each.frame)) for each in state.lasting)
    state.history = tuple(each._replace(slot=slots.get(each.slot, each.slot)) for each in state.history)
    state.memories = tuple(each._replace(cards=tuple(map(under, each.cards))) for each in state.memories)
    state.queue = tuple(
        item._replace(slot=slots.get(item.slot, item.slot), frame=item.frame and moved(item.frame))
        for item in state.queue
    )


def delete_program(
    match: WaifurMatch, program: Installed, zone: int = USUAL_COOLDOWN, cause: int = -1, kind: str = ""
) -> None:
    if zone == USUAL_COOLDOWN and (zone := zones.zone_for(match, "deleted_to", program)) != USUAL_COOLDOWN:
        match.say(f"{name_of(match, program)} goes to COOLDOWN{zone}.", entries="card-beats-rule")
    memory.keep_numbers(match, program)
    match.state.programs.remove(program)
    zones.cool(match.state.sides[program.seat], [program.card], face_up=program.face_up, zone=zone)
    # The amount says where its card lies.
    triggers.emit_off_field(match, "delete", program, amount=zone, kind=kind, cause=cause)


def _delete_waifur(match: WaifurMatch, waifur: Waifur, kind: str) -> None:
    state, seat, side = match.state, waifur.seat, match.state.sides[waifur.seat]
    memory.keep_numbers(match, waifur)
    due = lasting.allowance(match, "score_lost", waifur.uid, match.cards[waifur.card].level + 1)
    taken = [side.score.pop() for _ in range(min(due, len(side.score)))]
    match.mark_irreversible()
    if taken:
        zones.gain(match, seat, "takes", taken, f" from SCORE, leaving {len(side.score)}", "deletion-score")
        triggers.emit_for(match, "score", seat, amount=len(taken))
        triggers.offer_arrivals(match, "taken_from_score", seat, taken)
    programs = state.installed_on(waifur.slot)
    for program in programs:
        delete_program(match, program, kind="waifur")
    starter, *upgrades = (*waifur.under, waifur.card)
    zones.cool(side, (*waifur.charge, *waifur.cache), face_up=False)
    zones.cool(side, upgrades, face_up=True)
    state.waifur[waifur.slot] = Waifur(match.new_serial(), seat, waifur.slot, starter, face_up=False)
    triggers.emit_off_field(match, "waifur_deleted", waifur, *programs, kind=kind)
    for name, pile in LEFT_BEHIND.items():
        if name in match.pool.watches and (cards := getattr(waifur, pile)):
            before = state.serial
            triggers.emit_off_field(match, name, waifur, *programs, amount=len(cards))
            # Each effect that was set off has taken a serial.
            held = tuple(
                Held(card, seat, "cooldown", zones.cooling_pile(USUAL_COOLDOWN, face_up=False), False)
                for card in cards
            )
            state.memories += tuple(
                Memory(serial, THOSE, held, known_to=(seat,))
                for serial in range(before + 1, state.serial + 1)
            )


def _is_worn_out(match: WaifurMatch, unit: Unit) -> bool:
    """Something may prevent its deletion, and leave it with 1 HP or PP."""
    most = stats.toughness(match, unit)
    if unit.damage < most:
        return False
    if most and not lasting.unprevented(match, ("deletion",), unit, 1, None, "damage"):
        unit.damage = most - 1
        return False
    return True


def _spent_programs(match: WaifurMatch) -> list[Installed]:
    state, varies = match.state, lasting.may_apply(match, "pp")
    return [
        program
        for program in state.programs
        if ((program.damage or (varies and match.cards[program.card].pp)) and _is_worn_out(match, program))
        or (program.links and not any(map(state.unit, program.links)))
    ]


def delete_spent_programs(
    match: WaifurMatch, struck: Sequence[Unit] = (), zone: int = USUAL_COOLDOWN
) -> None:
    """Those that an ATTACK has just `struck` go to its `zone`."""
    while spent := _spent_programs(match):
        names = names_for(match, spent, match.state.player)
        worn = [each for each in spent if each.damage and each.damage >= stats.toughness(match, each)]
        entries = "link delete" if not worn and all(each.links for each in spent) else "pp delete"
        match.say(f"{names} {'is' if len(spent) == 1 else 'are'} deleted.", entries=entries)
        for program in spent:
            to = zone if program in struck else USUAL_COOLDOWN
            delete_program(match, program, to, kind="pdmg" if program in worn else "")


def settle(match: WaifurMatch, actor: int | None = None, deleted: Sequence[Waifur] = ()) -> None:
    """Delete all that damage or a broken LINK calls for, and end the match if someone has lost.

    Waifur go one at a time, in the order that is best for `actor`, whose effect it was (ruling 53).
    """
    state = match.state
    if state.result:
        return
    delete_spent_programs(match)
    varies = lasting.may_apply(match, "hp")
    fallen = [
        w
        for w in state.waifur
        if w.face_up and (w.damage or varies) and w not in deleted and _is_worn_out(match, w)
    ]
    fallen += deleted
    if not fallen:
        return
    # A higher LEVEL takes more SCORE with her, and leaves less for the next.
    fallen.sort(key=lambda w: match.cards[w.card].level * (1 if w.seat == actor else -1))
    losses = {}
    for waifur in fallen:
        if not state.sides[waifur.seat].score:
            losses[waifur.seat] = "loses a waifur with no SCORE left"
        match.say(
            f"{PLAYER[waifur.seat]}'s {name_of(match, waifur)} is deleted.",
            LogKind.SCORE,
            entries="deletion",
            about=(~waifur.seat,),
        )
        _delete_waifur(match, waifur, "effect" if waifur in deleted else "cdmg")
    delete_spent_programs(match)
    losses = {seat: "has no active waifur" for seat in SEATS if not state.active(seat)} | losses
    if len(losses) == len(SEATS):
        match.finish(None, "Both players lose at once, so the match is a draw.", entries="both-lose")
    elif losses:
        ((seat, why),) = losses.items()
        match.finish(1 - seat, f"{PLAYER[seat]} {why}, and {PLAYER[1 - seat]} wins.", entries="winning")
    elif varies:
        settle(match, actor)  # what has just left may have been giving HP


@rule("waifur.fit")
def _fit_programs(match: WaifurMatch, frame: Frame) -> None:
    """The owner of a waifur whose MB is short deletes her programs until they fit (ruling 15)."""
    if lasting.may_apply(match, "hp") or lasting.may_apply(match, "pp"):
        settle(match)
    if match.state.result or not match.state.programs or min(room := stats.free_room(match)) >= 0:
        return
    waifur = match.state.waifur[room.index(min(room))]
    programs = {unit_option(p): p for p in match.state.installed_on(waifur.slot) if stats.size(match, p)}
    (pick,) = match.ask(waifur.seat, f"{name_of(match, waifur)} is short of MB. Delete a program.", programs)
    match.say(
        f"{name_for(match, programs[pick], waifur.seat)} is deleted to make room.", entries="mb-shrinks"
    )
    delete_program(match, programs[pick])
    settle(match)
    match.then(frame)


FIT = _fit_programs()
