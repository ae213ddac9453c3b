"""By-hand steps that move a card out of a hand or a discard pile."""

from rules.core.effects.shorthands import Player
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options
from rules.core.engine.state import with_item
from rules.vcard.by_hand.steps import ask_among
from rules.vcard.effects.conditions import seat_of, side_of
from rules.vcard.mechanics import board, zones
from rules.vcard.model.cards import BASIC_LEVEL, Type, VCard
from rules.vcard.model.names import name_of, spot_name
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import VT, Fx, Piece, Side
from rules.vcard.turn import actions

_HAND, _PLAY, _SHUFFLED, _TOP, _BOTTOM = (
    "Hand",
    "Into play",
    "Shuffle into deck",
    "Top of deck",
    "Bottom of deck",
)
_WORDS = {
    _HAND: "into hand",
    _SHUFFLED: "into the deck, which is shuffled",
    _TOP: "to the top of the deck",
    _BOTTOM: "to the bottom of the deck",
}


def _hosts(fx: Fx, card: VCard) -> list[VT]:
    """The VTs that an Ally or an evolution could go on."""
    if card.type is Type.ALLY:
        return board.hosts(fx.match, fx.seat, card)
    return [vt for vt in side_of(fx).vts if not vt.face_down and board.can_evolve(fx.match.state, vt, card)]


def _has_room(fx: Fx, card: VCard) -> bool:
    if card.level == BASIC_LEVEL:
        return not all(side_of(fx).spots)
    return card.type is Type.MASCOT or bool(_hosts(fx, card))


def _enter_play(fx: Fx, card: VCard) -> str:
    """This is not playing it, so it sets nothing off. Returns where it went."""
    match, side = fx.match, side_of(fx)
    if card.level == BASIC_LEVEL:
        spot = actions.ask_spot(match, fx.seat, card)
        side.spots[spot] = VT(match.new_serial(), fx.seat, card.id, spot=spot)
        return f"into play in {spot_name(spot)}"
    if card.type is Type.MASCOT:
        replaced = side.mascot
        if replaced:
            board.discard_piece(match, replaced)
        side.mascot = Piece(match.new_serial(), fx.seat, card.id)
        return f"into play, replacing {name_of(match, replaced)}" if replaced else "into play"
    hosts = {piece_option(vt): vt for vt in _hosts(fx, card)}
    (pick,) = fx.ask(hosts, f"Put {card.title} on which VT?")
    vt = hosts[pick]
    where = f"onto {name_of(match, vt)}"
    if card.level:
        vt.evolutions, vt.evolved_on = (*vt.evolutions, card.id), match.state.turn
    else:
        board.attach(match, vt, card.id)
    return where


def _put_away(fx: Fx, side: Side, card: str, place: str) -> None:
    if place == _HAND:
        side.hand.append(card)
    elif place == _SHUFFLED:
        zones.shuffle_in(fx.match, side, [card])
    elif place == _TOP:
        zones.put_on_top(side, [card])
    else:
        side.deck.insert(0, card)


def _choose(fx: Fx, cards: list[str], places: list[str], *, own: bool) -> tuple[VCard, str]:
    (pick,) = fx.ask(card_options(cards), "Move which card?", secret=cards is side_of(fx).hand)
    card = fx.match.cards[pick.card]
    return card, ask_among(
        fx, f"Where does {card.title} go?", places + [_PLAY] * (own and _has_room(fx, card))
    )


def from_hand(fx: Fx) -> None:
    match, side = fx.match, side_of(fx)
    card, place = _choose(fx, side.hand, [_SHUFFLED, _TOP, _BOTTOM], own=True)
    moves = f"{PLAYER[fx.seat]} moves"
    if place == _PLAY:
        match.say(f"{moves} {card.title} from hand {_enter_play(fx, card)}.")
        match.mark_irreversible()
    else:
        _put_away(fx, side, card.id, place)
        if place == _TOP:
            side.known_top = with_item(side.known_top, 1 - fx.seat, 0)
        how = f"from hand {_WORDS[place]}."
        match.log_private(fx.seat, f"{moves} {card.title} {how}", f"{moves} a card {how}")
    zones.take_from_hand(match, fx.seat, card.id)


def from_discards(whose: Player, fx: Fx) -> None:
    side = side_of(fx, whose)
    card, place = _choose(fx, side.discard, list(_WORDS), own=whose == "own")
    if place == _PLAY:
        where = _enter_play(fx, card)
    else:
        _put_away(fx, side, card.id, place)
        where = _WORDS[place]
    side.discard.remove(card.id)
    fx.match.say(f"{card.title} goes from {PLAYER[seat_of(fx, whose)]}'s discard pile {where}.")
