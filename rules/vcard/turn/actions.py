"""What a player does on their turn."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.effects.control import May
from rules.core.effects.language import block_name
from rules.core.engine.events import PLAYER, Beat
from rules.core.engine.machine import rule
from rules.core.engine.options import card_options, hand_is_secret, option
from rules.core.engine.questions import PASS, Kind, Option
from rules.core.engine.state import Frame
from rules.vcard.mechanics import board, triggers, zones
from rules.vcard.model.cards import BASIC_LEVEL, Trigger, Type, VCard
from rules.vcard.model.names import name_of, spot_name
from rules.vcard.model.options import distinct, piece_option
from rules.vcard.model.state import ACTIONS_A_TURN, ACTIVE, BACKSTAGE, VT, Duel, Piece
from rules.vcard.model.traits import traits_of
from rules.vcard.turn import legality, passives, responses

CYCLE = Option("cycle")
CYCLE_DISCARDS = 3
CYCLE_DRAWS = 2

_TURN = Kind.TURN  # looking a member up is slow before Python 3.12


def lockers(game: Duel, seat: int) -> list[Piece]:
    """The pieces with a Lock ability, locked or not."""
    side, cards = game.state.sides[seat], game.cards
    allies = distinct(side.allies) if len(side.allies) > 1 else side.allies
    pieces = (*side.spots, *allies, side.mascot)
    if traits_of(game.pool).evolutions_lock:
        return [piece for piece in pieces if piece and triggers.lock_of(game, piece).lock]
    return [piece for piece in pieces if piece and cards[piece.card].lock]


def _options(game: Duel, seat: int) -> Iterator[Option]:
    for card in legality.playable(game, seat):
        yield option("play", card)
    for piece in lockers(game, seat):
        if not (piece.locked or legality.why_not_lock(game, piece)):
            yield option("lock", "", piece.uid)
    if traits_of(game.pool).text_passives:
        yield from passives.usable(game, seat)
    if game.state.tally.actions == 0 and len(game.state.sides[seat].hand) >= CYCLE_DISCARDS:
        yield CYCLE
    yield PASS


@rule("vcard.act")
def act(game: Duel, frame: Frame) -> None:
    state, seat = game.state, frame.seat
    if state.tally.actions >= ACTIONS_A_TURN:
        game.say(f"A turn ends after {ACTIONS_A_TURN} actions.", Beat.ACTION)
        return
    (pick,) = game.recall(_TURN) or game.ask(
        seat, "Your turn.", _options(game, seat), kind=_TURN, secret=bool(state.sides[seat].hand)
    )
    if pick == PASS:
        return
    if pick == CYCLE:
        _cycle(game, seat)
        return
    if pick.verb == "passive":
        passives.apply(game, seat, pick)
        game.then(frame)
        return
    if pick.verb == "play":
        _play(game, seat, game.cards[pick.card])
    else:
        piece = state.piece(pick.ref)
        assert piece is not None
        _lock(game, piece)
    state.tally.actions += 1
    game.then(frame)


def _cycle(game: Duel, seat: int) -> None:
    hand = game.state.sides[seat].hand
    picks = game.ask(
        seat,
        f"Discard {CYCLE_DISCARDS} cards to draw {CYCLE_DRAWS}. This ends your turn.",
        card_options(hand, CYCLE_DISCARDS),
        count=CYCLE_DISCARDS,
        secret=hand_is_secret(hand, CYCLE_DISCARDS),
    )
    game.say(f"{PLAYER[seat]} trades {CYCLE_DISCARDS} cards for {CYCLE_DRAWS}.", Beat.ACTION)
    zones.discard(game, seat, [pick.card for pick in picks])
    zones.draw(game, seat, CYCLE_DRAWS)


def _play(game: Duel, seat: int, card: VCard) -> None:
    state = game.state
    jolt = state.tally.cards == 0
    if card.level == BASIC_LEVEL:
        _place(game, seat, card, jolt)
    elif card.level:
        _evolve(game, seat, card, jolt)
    elif card.type is Type.MASCOT:
        _play_mascot(game, seat, card, jolt)
    else:
        host = responses.ask_host(game, seat, card) if card.type is Type.ALLY else None
        state.sides[seat].hand.remove(card.id)
        where = f" on {name_of(game, host)}" if host else ""
        game.say(f"{PLAYER[seat]} plays {card.name}{where}.", Beat.ACTION)
        responses.play(game, seat, card, jolt=jolt, host=host)
    game.reveal(seat)
    state.tally.cards += 1


def ask_spot(game: Duel, seat: int, card: VCard, kind: Kind = Kind.CHOICE) -> int:
    """The spot is routine, and the first that is not Burned will do, unless the card minds its neighbours."""
    side = game.state.sides[seat]
    if side.spots[ACTIVE] is None:
        return ACTIVE
    empty = sorted((spot for spot in BACKSTAGE if side.spots[spot] is None), key=side.burned.__contains__)
    (pick,) = game.ask(
        seat,
        f"Place {card.name} in which spot?",
        (option("spot", card.id, spot) for spot in empty),
        kind=kind,
        routine=not card.minds_neighbours,
    )
    return pick.ref


def _place(game: Duel, seat: int, card: VCard, jolt: bool) -> None:
    side = game.state.sides[seat]
    spot = ask_spot(game, seat, card)
    side.hand.remove(card.id)
    vt = side.spots[spot] = VT(game.new_serial(), seat, card.id, spot=spot)
    game.say(f"{PLAYER[seat]} plays {card.name} to {spot_name(spot)}.", Beat.ACTION)
    game.then(*triggers.on_play(game, vt, jolt=jolt))


def _evolve(game: Duel, seat: int, card: VCard, jolt: bool) -> None:
    options = map(piece_option, legality.evolvable(game, seat, card))
    (pick,) = game.ask(seat, f"Evolve which VT into {card.title}?", options)
    vt = game.state.vt(pick.ref)
    assert vt is not None
    into = f"PL{card.level}" if card.name == name_of(game, vt) else card.title
    game.say(f"{PLAYER[seat]} evolves {name_of(game, vt)} into {into}.", Beat.ACTION)
    game.state.sides[seat].hand.remove(card.id)
    vt.evolutions += (card.id,)
    vt.evolved_on = game.state.turn
    zones.draw(game, seat, card.level - BASIC_LEVEL)
    if card.abilities:
        game.then(*triggers.on_play(game, vt, jolt=jolt, card=card.id))


def _play_mascot(game: Duel, seat: int, card: VCard, jolt: bool) -> None:
    side = game.state.sides[seat]
    replacing = f", replacing {name_of(game, side.mascot)}" if side.mascot else ""
    game.say(f"{PLAYER[seat]} plays the Mascot {card.name}{replacing}.", Beat.ACTION)
    if side.mascot:
        board.discard_piece(game, side.mascot)
    side.hand.remove(card.id)
    side.mascot = Piece(game.new_serial(), seat, card.id)
    game.state.tally.mascot = True
    game.then(responses.window(1 - seat, Trigger.ENEMY_MASCOT, side.mascot.uid, card.id))
    game.then(*triggers.on_play(game, side.mascot, jolt=jolt))


def _lock(game: Duel, piece: Piece) -> None:
    card, concerned = triggers.lock_of(game, piece), game.state.vt(piece.uid)
    program, fx = card.abilities[Trigger.LOCK], triggers.effect_of(game, piece, card.id)
    piece.locked = True
    game.say(f"{PLAYER[piece.seat]} locks {name_of(game, piece)}.", Beat.ACTION)
    program.pay(fx)
    effect = program.frame(fx)
    first, *others = program.ability.do
    if isinstance(first, May) and not others:
        # Locking was the player's yes.
        effect = replace(effect, program=block_name(program.name, 0, "may"))
    game.then(effect)
    if concerned:
        shown = piece.top if isinstance(piece, VT) else piece.card
        game.then(responses.window(1 - piece.seat, Trigger.ENEMY_LOCK, concerned.uid, shown))
