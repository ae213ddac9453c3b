"""A match from the deal to the last combat: set-up, rounds and turns."""

from collections.abc import Sequence

from rules.core.effects import history, lasting
from rules.core.effects.vocabulary import TURN_END, TURN_START
from rules.core.engine import chance
from rules.core.engine.cards import Deck
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.questions import PASS, Kind, Option
from rules.core.engine.state import SEATS, Frame
from rules.core.text.wording import counted, listed
from rules.vcard.mechanics import statuses, triggers, zones
from rules.vcard.model.cards import BASIC_LEVEL
from rules.vcard.model.names import name_of
from rules.vcard.model.state import (
    ACTIVE,
    HAND_SIZE,
    TURNS_EACH,
    VT,
    HouseRules,
    Phase,
    Side,
    Tally,
    VCardMatch,
    VCardState,
)
from rules.vcard.turn import actions, combat, passives


def new_state(seed: str, decks: Sequence[Deck], house: HouseRules) -> VCardState:
    return VCardState(seed, sides=[Side(list(deck.cards)) for deck in decks], house=house)


def _basics(match: VCardMatch, cards: list[str]) -> list[str]:
    return sorted({card for card in cards if match.cards[card].level == BASIC_LEVEL})


@rule("vcard.deal")
def deal(match: VCardMatch, frame: Frame) -> None:
    state = match.state
    state.first = chance.first_player(state)
    state.player = state.first
    match.say(f"{PLAYER[state.first]} will go first.", LogKind.ACTION, entries="first-player")
    for seat, side in enumerate(state.sides):
        zones.shuffle_deck(match, side)
        while not _basics(match, side.deck[-HAND_SIZE:]):
            shown = match.titles(side.deck[-HAND_SIZE:])
            match.say(
                f"{PLAYER[seat]} has no PL8, so reveals and redraws: {shown}.",
                LogKind.ACTION,
                entries="mulligan",
            )
            zones.shuffle_deck(match, side)
        side.hand = [zones.take_top(side) for _ in range(HAND_SIZE)]
    match.side_by_side(_set_up(seat) for seat in SEATS)
    match.then(_show_set_up(), _round())


@rule("vcard.set_up")
def _set_up(match: VCardMatch, frame: Frame) -> None:
    seat, side = frame.seat, match.state.sides[frame.seat]
    options = [Option("place", card) for card in _basics(match, side.hand)]
    if side.spots[ACTIVE] is None:
        prompt = "Choose your Active VT. It stays face down until your first turn."
    elif options and not all(side.spots):
        prompt = "Place more VTs Backstage, or keep them in hand to play later."
        options.append(PASS)
    else:
        prompt, options = "You have placed all the VTs that you can.", [PASS]
    # Nobody sees a set-up until it is whole, so only its last question has to be asked whatever the hand.
    (pick,) = match.ask(seat, prompt, options, kind=Kind.SETUP, secret=PASS in options)
    if pick != PASS:
        spot = actions.ask_spot(match, seat, match.cards[pick.card], Kind.SETUP)
        side.hand.remove(pick.card)
        side.spots[spot] = VT(match.new_serial(), seat, pick.card, spot=spot, face_down=True)
        match.then(frame)


@rule("vcard.show_set_up")
def _show_set_up(match: VCardMatch, frame: Frame) -> None:
    match.mark_irreversible()
    for seat, side in enumerate(match.state.sides):
        names = listed([match.cards[vt.card].name for vt in side.vts])
        public = f"{PLAYER[seat]} sets {counted(len(side.vts), 'VT')} face down."
        match.log_private(
            seat,
            f"{PLAYER[seat]} sets {names} face down.",
            public,
            LogKind.ACTION,
            entries="set-up face-down",
        )


@rule("vcard.round")
def _round(match: VCardMatch, frame: Frame) -> None:
    state = match.state
    state.round += 1
    state.turns_taken, state.phase = 0, Phase.TURNS
    match.then(turn(state.first))


@rule("vcard.turn")
def turn(match: VCardMatch, frame: Frame) -> None:
    state, seat, side = match.state, frame.seat, match.state.sides[frame.seat]
    if state.turns_taken:
        statuses.expire(match, TURN_END)
    match.begin_turn(seat)
    history.begin_turn(state)
    state.tally = Tally()
    state.turns_taken += 1
    side.turns += 1
    match.say(
        f"Round {state.round}, turn {state.turn_of_six}: {PLAYER[seat]}",
        LogKind.HEADING,
        entries="round turn",
    )
    statuses.expire(match, TURN_START)
    if side.turns == 1:
        _turn_up(match, seat)
    if state.turns_taken == 1:
        for each in (seat, 1 - seat):
            triggers.emit_for(match, "round_start", each)
    triggers.release(match, TURN_START)
    triggers.emit_for(match, TURN_START, seat)
    match.then(*_STEPS_OF_A_TURN[seat])


def _turn_up(match: VCardMatch, seat: int) -> None:
    vts = match.state.sides[seat].vts
    for vt in vts:
        vt.face_down = False
    match.mark_revealed(seat)
    match.say(
        f"{PLAYER[seat]} turns up {listed([name_of(match, vt) for vt in vts])}.",
        LogKind.ACTION,
        entries="first-turn opening-order",
    )
    # The Active counts as the first card played, so nothing played later this turn has Jolt (ruling 7).
    match.state.tally.cards = 1
    for vt in vts:
        match.then(*triggers.on_play(match, vt, jolt=vt.spot == ACTIVE, opening=True))


@rule("vcard.draw")
def _draw(match: VCardMatch, frame: Frame) -> None:
    zones.draw(match, frame.seat, lasting.allowance(match, "draws", ~frame.seat, 1), entries="turn")


@rule("vcard.end_turn")
def end_turn(match: VCardMatch, frame: Frame) -> None:
    state, seat = match.state, frame.seat
    match.mark_irreversible()
    state.sides[seat].last_turn = state.turn
    triggers.release(match, TURN_END)
    triggers.emit_for(match, TURN_END, seat)
    if state.turns_taken < 2 * TURNS_EACH:
        match.then(turn(1 - seat))
    else:
        passives.before_combat(match)
        match.then(combat.begin(), combat.fight(), _round())


_STEPS_OF_A_TURN = [(_draw(seat), actions.act(seat), end_turn(seat)) for seat in SEATS]
