"""A match from set-up to its last turn, phase by phase."""

from collections.abc import Iterator, Sequence
from functools import cache

from rules.core.effects import history, lasting
from rules.core.effects.vocabulary import TURN_END, TURN_START
from rules.core.engine import chance
from rules.core.engine.cards import Deck
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.options import card_options, option
from rules.core.engine.questions import PASS, Answer, Kind, Option, passing
from rules.core.engine.state import SEATS, Frame
from rules.waifur.mechanics import attacking, board, stats, triggers, zones
from rules.waifur.model.events import PHASES
from rules.waifur.model.names import name_of
from rules.waifur.model.state import (
    ACTIONS_A_TURN,
    OPENING_HAND,
    SCORE_CARDS,
    TEAM,
    TIMEOUT_TURNS,
    HouseRules,
    Phase,
    Side,
    Waifur,
    WaifurMatch,
    WaifurState,
)
from rules.waifur.turn import actions, charging, legality, responses, updating
from rules.waifur.turn.resolving import RESOLVE_QUEUE

_TURN = Kind.TURN  # looking a member up is slow before Python 3.12
_ENABLING = ("be_enabled", "enable_at_turn_start")
_SETTLE = (board.FIT, RESOLVE_QUEUE)


def new_state(seed: str, decks: Sequence[Deck], house: HouseRules) -> WaifurState:
    slots = range(len(SEATS) * TEAM)
    return WaifurState(
        seed,
        serial=len(slots),
        sides=[Side(list(deck.cards)) for deck in decks],
        house=house,
        waifur=[Waifur(slot + 1, slot // TEAM, slot, "", face_up=False) for slot in slots],
    )


@rule("waifur.set_up")
def set_up(match: WaifurMatch, frame: Frame) -> None:
    match.side_by_side(_choose_starters(seat) for seat in SEATS)
    match.then(_deal())


@rule("waifur.choose_starters")
def _choose_starters(match: WaifurMatch, frame: Frame) -> None:
    seat, deck = frame.seat, match.state.sides[frame.seat].deck
    starters = sorted(card for card in deck if match.cards[card].hp and match.cards[card].level == 1)
    (leader,) = match.ask(
        seat,
        "Choose your LEADER. She starts face up, and the other two wait to be summoned.",
        (Option("leader", card) for card in dict.fromkeys(starters)),
        kind=Kind.SETUP,
        secret=True,
    )
    starters.remove(leader.card)
    left, right = match.ask(
        seat, "Choose her two team-mates.", card_options(starters, 2), count=2, kind=Kind.SETUP
    )
    for waifur, pick in zip(match.state.team(seat), (left, leader, right), strict=True):
        deck.remove(pick.card)
        waifur.card = pick.card


@rule("waifur.deal")
def _deal(match: WaifurMatch, frame: Frame) -> None:
    state = match.state
    match.mark_irreversible()
    for seat, side in enumerate(state.sides):
        chance.shuffle(state, side.deck)
        side.score = zones.take_from_deck(match, seat, SCORE_CARDS)
        side.hand = zones.take_from_deck(match, seat, OPENING_HAND)
        left, leader, right = state.team(seat)
        # In the order of picking, the one who is summoned first would hint at the other.
        mates = [left.card, right.card]
        chance.shuffle(state, mates)
        left.card, right.card = mates
        leader.face_up = True
        match.say(
            f"{PLAYER[seat]} leads with {name_of(match, leader)}.", LogKind.ACTION, entries="set-up leader"
        )
    first = chance.first_player(state)
    match.say(
        f"{PLAYER[first]} goes first, and skips the COOLDOWN, DRAW and UPDATE phases.",
        LogKind.ACTION,
        entries="first-player first-turn",
    )
    match.then(turn(first))


@rule("waifur.turn")
def turn(match: WaifurMatch, frame: Frame) -> None:
    state, seat = match.state, frame.seat
    match.begin_turn(seat)
    history.begin_turn(state)
    state.phase, state.actions = Phase.START, 0
    state.sides[seat].turns += 1
    match.say(f"Turn {state.sides[seat].turns}: {PLAYER[seat]}", LogKind.HEADING, entries="turn turn-start")
    board.expire(match, TURN_START)
    for unit in state.units():
        if not unit.enabled and not any(lasting.forbidder(match, each, unit.uid) for each in _ENABLING):
            unit.enabled = True
    for program in state.programs:
        if program.flipped_by == seat:
            program.face_up, program.flipped_by = True, -1
            match.mark_revealed(program.seat)
    triggers.reach_point(match, TURN_START)
    marked = not match.pool.watches.isdisjoint(_MARKED_FOR) or stats.depend_on_zones(match.pool)
    match.then(*_SETTLE, *_phases(seat, first=state.turn == 1, marked=marked))


_PHASE_POINTS = tuple(f"{phase}_phase" for phase in PHASES)
_MARKED_FOR = (*_PHASE_POINTS, *(f"skip:{phase}" for phase in PHASES))


_SKIPPED = "skipped"


def _enters(match: WaifurMatch, phase: Phase) -> bool:
    """False if it was skipped as it began."""
    match.state.phase = phase
    return not match.state.spent or f"{_SKIPPED} {phase.value}" not in match.state.spent


@rule("waifur.begin_phase")
def _begin_phase(match: WaifurMatch, frame: Frame) -> None:
    match.state.phase = Phase(PHASES[frame.at])
    board.expire(match, _PHASE_POINTS[frame.at])
    if PHASES[frame.at] in lasting.traits(match, "skip", ~frame.seat, ()):
        match.say(
            f"{PLAYER[frame.seat]} skips the {PHASES[frame.at].upper()}-PHASE.",
            LogKind.ACTION,
            entries="card-beats-rule",
        )
        match.state.spent += (f"{_SKIPPED} {PHASES[frame.at]}",)
        return
    triggers.reach_point(match, _PHASE_POINTS[frame.at])
    match.then(*_SETTLE)


@rule("waifur.cooldown_phase")
def _cooldown_phase(match: WaifurMatch, frame: Frame) -> None:
    if _enters(match, Phase.COOLDOWN):
        zones.advance_cooldown(match, frame.seat)
    if match.state.waiting:
        match.then(RESOLVE_QUEUE)


@rule("waifur.draw_phase")
def _draw_phase(match: WaifurMatch, frame: Frame) -> None:
    if _enters(match, Phase.DRAW):
        zones.draw(match, frame.seat, lasting.allowance(match, "draws", ~frame.seat, 1), entries="draw")
        _refit(match)


def _refit(match: WaifurMatch) -> None:
    if match.state.waiting or stats.depend_on_zones(match.pool):
        match.then(*_SETTLE)


_NO_MORE_DRAWS, _SKIP = passing("No more draws"), passing("Skip")


def _draws(able: list[Waifur], deck: list[str]) -> Iterator[Option]:
    if 1 < len(able) <= len(deck):
        yield option("draw_with_all", "", len(able))
    for waifur in able:
        yield option("draw", "", waifur.uid)
    yield PASS


@rule("waifur.extra_draws")
def _extra_draws(match: WaifurMatch, frame: Frame) -> None:
    state, seat, deck = match.state, frame.seat, match.state.sides[frame.seat].deck
    able = [w for w in state.team(seat) if w.charge and w.face_up and w.drew_on != state.turn]
    if not (able and deck and _enters(match, Phase.DRAW)) or lasting.forbidder(match, "draw", ~seat):
        return
    (pick,) = match.recall(_TURN) or match.ask(
        seat,
        "DRAW-PHASE. Each waifur may DISCHARGE 1 card to draw again.",
        _draws(able, deck),
        kind=_TURN,
        labeller=_NO_MORE_DRAWS,
    )
    if pick == PASS:
        return
    drawing = [state.waifur_with(pick.ref)] if pick.verb == "draw" else able
    payments = [(waifur, zones.ask_charge(match, waifur, 1, "to draw")) for waifur in drawing]
    for waifur, payment in payments:
        zones.discharge(match, waifur, payment)
        waifur.drew_on = state.turn
    zones.draw(match, seat, len(drawing), entries="extra-draws")
    _refit(match)
    if len(drawing) < len(able):
        match.then(frame)


def _ask_update(match: WaifurMatch, seat: int, done: int) -> Answer:
    if done >= lasting.allowance(match, "updates", ~seat, 1):
        return (PASS,)
    options = [*updating.summons(match, seat), *updating.upgrades(match, seat)]
    # With nothing to do it needs no press: a Skip stays private until the CHARGE-PHASE is done too.
    # But an effect at the start of that phase would show that there was nothing to wait for.
    if not options and "charge_phase" not in match.pool.watches:
        return (PASS,)
    prompt = "UPDATE-PHASE. SUMMON or UPGRADE one waifur, for free."
    return match.ask(seat, prompt, [*options, PASS], kind=_TURN, secret=True, labeller=_SKIP)


@rule("waifur.update_phase")
def update_phase(match: WaifurMatch, frame: Frame) -> None:
    seat = frame.seat
    if not _enters(match, Phase.UPDATE):
        return
    (pick,) = match.recall(_TURN) or _ask_update(match, seat, frame.at)
    if pick != PASS:
        updating.carry_out(match, seat, pick)
        match.state.updated_on = match.state.turn
        match.then(*_SETTLE)
        if "updates" in match.pool.watches:
            match.then(update_phase(seat, frame.at + 1))


@rule("waifur.charge_phase")
def charge_phase(match: WaifurMatch, frame: Frame) -> None:
    if _enters(match, Phase.CHARGE):
        # MB can depend on how many cards are in the HAND or in CHARGE.
        match.then(charging.charge(frame.seat), *_SETTLE)


def _actions(match: WaifurMatch, seat: int) -> Iterator[Option]:
    yield from legality.download_options(match, seat)
    for unit in legality.usable_units(match, seat):
        if unit.enabled:
            for manual in match.cards[unit.card].manual:
                yield from legality.uses_of(match, unit, manual)
        if match.cards[unit.card].untimed:
            yield from legality.applications(match, unit)
    yield from legality.off_field_uses(match, seat)
    if legality.with_global_text(match.pool):
        yield from legality.uninstalled_applications(match, seat)
    yield PASS


@rule("waifur.action_phase")
def action_phase(match: WaifurMatch, frame: Frame) -> None:
    state, seat = match.state, frame.seat
    state.phase = Phase.ACTION
    if state.actions >= ACTIONS_A_TURN:
        match.say(f"A turn ends after {ACTIONS_A_TURN} actions.", LogKind.ACTION, entries="loops")
        return
    (pick,) = match.recall(_TURN) or match.ask(
        seat,
        "ACTION-PHASE. Download programs, attack and use effects, in any order.",
        _actions(match, seat),
        kind=_TURN,
        secret=bool(state.sides[seat].hand),
    )
    if pick != PASS:
        actions.act(match, seat, pick)
        match.then(RESOLVE_QUEUE, frame)


@rule("waifur.end_phase")
def end_phase(match: WaifurMatch, frame: Frame) -> None:
    state, seat = match.state, frame.seat
    state.phase = Phase.END
    match.mark_irreversible()
    if responses.offer(match, 1 - seat, f"{PLAYER[seat]} is ending their turn"):
        match.then(RESOLVE_QUEUE, frame)
    else:
        triggers.reach_point(match, TURN_END)
        match.then(RESOLVE_QUEUE, _hand_over(seat))


@rule("waifur.hand_over")
def _hand_over(match: WaifurMatch, frame: Frame) -> None:
    state = match.state
    attacking.end_changes(match, None)
    board.expire(match, TURN_END)
    if state.result:
        return
    if not state.house.timeout or min(side.turns for side in state.sides) < TIMEOUT_TURNS:
        match.then(turn(1 - frame.seat))
        return
    first, second = ((len(state.sides[s].score), -sum(w.damage for w in state.active(s))) for s in SEATS)
    if first == second:
        match.finish(None, "TIMEOUT, with SCORE and CDMG level: the match is a draw.", entries="timeout")
    else:
        winner, ground = int(second > first), "less CDMG" if first[0] == second[0] else "more SCORE"
        match.finish(winner, f"TIMEOUT: {PLAYER[winner]} wins with {ground}.", entries="timeout")


@cache
def _phases(seat: int, *, first: bool, marked: bool) -> tuple[Frame, ...]:
    """Few sets care when a phase begins, and the frames that mark it take time."""
    phases = (
        (_cooldown_phase,),
        (_draw_phase, _extra_draws),
        (update_phase,),
        (charge_phase,),
        (action_phase,),
    )
    frames: list[Frame] = []
    for at, rules in list(enumerate(phases))[PHASES.index("charge") if first else 0 :]:
        frames += [_begin_phase(seat, at)] * marked + [each(seat) for each in rules]
    return (*frames, end_phase(seat))
