"""A match from the deal to the last combat: set-up, rounds and turns."""

from collections.abc import Sequence

from rules.core.engine import chance
from rules.core.engine.cards import Deck
from rules.core.engine.events import PLAYER, Beat
from rules.core.engine.machine import rule
from rules.core.engine.questions import PASS, Kind, Option
from rules.core.engine.state import SEATS, Frame
from rules.core.text.wording import counted, listed
from rules.vcard.mechanics import triggers, zones
from rules.vcard.model.cards import BASIC_LEVEL
from rules.vcard.model.names import name_of
from rules.vcard.model.state import (
    ACTIVE,
    HAND_SIZE,
    TURNS_EACH,
    VT,
    Due,
    Duel,
    HouseRules,
    Phase,
    Side,
    Tally,
    VCardState,
)
from rules.vcard.turn import actions, combat, passives


def new_state(seed: str, decks: Sequence[Deck], house: HouseRules) -> VCardState:
    return VCardState(seed, sides=[Side(list(deck.cards)) for deck in decks], house=house)


def _basics(game: Duel, cards: list[str]) -> list[str]:
    return sorted({card for card in cards if game.cards[card].level == BASIC_LEVEL})


@rule("vcard.deal")
def deal(game: Duel, frame: Frame) -> None:
    state = game.state
    state.first = chance.first_player(state)
    state.player = state.first
    game.say(f"{PLAYER[state.first]} will go first.", Beat.ACTION)
    for seat, side in enumerate(state.sides):
        zones.shuffle_deck(game, side)
        while not _basics(game, side.deck[-HAND_SIZE:]):
            shown = game.titles(side.deck[-HAND_SIZE:])
            game.say(f"{PLAYER[seat]} has no PL8, so reveals and redraws: {shown}.", Beat.ACTION)
            zones.shuffle_deck(game, side)
        side.hand = [zones.take_top(side) for _ in range(HAND_SIZE)]
    game.side_by_side(_set_up(seat) for seat in SEATS)
    game.then(_show_set_up(), _round())


@rule("vcard.set_up")
def _set_up(game: Duel, frame: Frame) -> None:
    seat, side = frame.seat, game.state.sides[frame.seat]
    options = [Option("place", card) for card in _basics(game, side.hand)]
    if side.spots[ACTIVE] is None:
        prompt = "Choose your Active VT. It stays face down until your first turn."
    elif options and not all(side.spots):
        prompt = "Place more VTs Backstage, or keep them in hand to play later."
        options.append(PASS)
    else:
        prompt, options = "You have placed all the VTs that you can.", [PASS]
    # Nobody sees a set-up until it is whole, so only its last question has to be asked whatever the hand.
    (pick,) = game.ask(seat, prompt, options, kind=Kind.SETUP, secret=PASS in options)
    if pick != PASS:
        spot = actions.ask_spot(game, seat, game.cards[pick.card], Kind.SETUP)
        side.hand.remove(pick.card)
        side.spots[spot] = VT(game.new_serial(), seat, pick.card, spot=spot, face_down=True)
        game.then(frame)


@rule("vcard.show_set_up")
def _show_set_up(game: Duel, frame: Frame) -> None:
    game.seal()
    for seat, side in enumerate(game.state.sides):
        names = listed([game.cards[vt.card].name for vt in side.vts])
        public = f"{PLAYER[seat]} sets {counted(len(side.vts), 'VT')} face down."
        game.confide(seat, f"{PLAYER[seat]} sets {names} face down.", public, Beat.ACTION)


@rule("vcard.round")
def _round(game: Duel, frame: Frame) -> None:
    state = game.state
    state.round += 1
    state.turns_taken, state.phase = 0, Phase.TURNS
    game.then(turn(state.first))


@rule("vcard.turn")
def turn(game: Duel, frame: Frame) -> None:
    state, seat, side = game.state, frame.seat, game.state.sides[frame.seat]
    game.begin_turn(seat)
    state.player, state.tally = seat, Tally()
    state.turns_taken += 1
    side.turns += 1
    game.say(f"Round {state.round}, turn {state.turn_of_six}: {PLAYER[seat]}", Beat.HEADING)
    if side.turns == 1:
        _turn_up(game, seat)
    triggers.release(game, Due.GROW, side.turns, seat=seat)
    game.then(*_STEPS_OF_A_TURN[seat])


def _turn_up(game: Duel, seat: int) -> None:
    vts = game.state.sides[seat].vts
    for vt in vts:
        vt.face_down = False
    game.reveal(seat)
    game.say(f"{PLAYER[seat]} turns up {listed([name_of(game, vt) for vt in vts])}.", Beat.ACTION)
    # The Active counts as the first card played, so nothing played later this turn has Jolt (ruling 7).
    game.state.tally.cards = 1
    for vt in vts:
        game.then(*triggers.on_play(game, vt, jolt=vt.spot == ACTIVE, opening=True))


@rule("vcard.draw")
def _draw(game: Duel, frame: Frame) -> None:
    zones.draw(game, frame.seat, 1)


@rule("vcard.end_turn")
def end_turn(game: Duel, frame: Frame) -> None:
    state, seat = game.state, frame.seat
    game.seal()
    state.sides[seat].last_turn = state.turn
    triggers.release(game, Due.AFTERSHOCK, state.sides[seat].turns, seat=seat)
    if state.turns_taken < 2 * TURNS_EACH:
        game.then(turn(1 - seat))
    else:
        passives.before_combat(game)
        game.then(combat.fight(), _round())


_STEPS_OF_A_TURN = [(_draw(seat), actions.act(seat), end_turn(seat)) for seat in SEATS]
