"""Makes up what a seat cannot know, for a computer player to think with."""

from rules.core import chance
from rules.core.state import with_item
from rules.vcard import board
from rules.vcard.cards import BASIC_LEVEL, VCard
from rules.vcard.deck_rules import MOST_ELEMENTS
from rules.vcard.state import HAND_SIZE, SPOTS, VT, Duel, Phase, Side


def _plausible(game: Duel, side: Side) -> list[VCard]:
    """Cards that could be in a deck, going by what has been seen of it and never by its real list."""
    seen = [piece.card for piece in board.pieces(side) if not (isinstance(piece, VT) and piece.face_down)]
    cards = [game.cards[card] for card in (*seen, *side.discard)]
    elements, lines = {card.element for card in cards} | {""}, {card.line for card in cards if card.level}
    return [
        card
        for card in game.cards.values()
        if (card.element in elements or len(elements) <= MOST_ELEMENTS)
        and (card.level <= BASIC_LEVEL or card.line in lines)
    ]


def redeal(game: Duel, seat: int) -> None:
    state = game.state
    own, other = state.sides[seat], state.sides[1 - seat]
    unseen = len(own.deck) - own.known_top[seat]
    cards = sorted(own.deck[:unseen])
    chance.shuffle(state, cards)
    own.deck[:unseen] = cards

    plausible = _plausible(game, other)
    basics = [card.id for card in plausible if card.level == BASIC_LEVEL]
    unseen = len(other.deck) - other.known_top[seat]
    other.deck[:unseen] = [card.id for card in chance.sample(state, plausible, unseen)]
    other.frozen = ()
    for side in state.sides:
        side.known_top = with_item(side.known_top, 1 - seat, 0)
    if state.phase is Phase.SETUP:
        _redeal_set_up(game, 1 - seat, basics)
    for vt in other.vts:
        if vt.face_down:
            (vt.card,) = chance.sample(state, basics)
    other.hand = [card.id for card in chance.sample(state, plausible, len(other.hand))]
    if state.phase is Phase.SETUP:
        (other.hand[0],) = chance.sample(state, basics)


def _redeal_set_up(game: Duel, seat: int, basics: list[str]) -> None:
    """How many VTs the opponent has placed is a secret too, so make it the fewest that it could be."""
    side = game.state.sides[seat]
    ready = all(lane.frames[-1].seat != seat for lane in game.state.lanes[1:])
    side.spots = [None for _ in SPOTS]
    if ready:
        side.spots[0] = VT(game.new_serial(), seat, basics[0], face_down=True)
    side.hand = [basics[0]] * (HAND_SIZE - len(side.vts))
