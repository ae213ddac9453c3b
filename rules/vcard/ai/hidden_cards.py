"""Replaces the cards that a seat cannot see with plausible ones, for the computer's search."""

from typing import NamedTuple

from rules.core.engine import chance
from rules.core.engine.cards import Blanks, Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import with_item
from rules.vcard.deck_rules import MOST_ELEMENTS
from rules.vcard.model.cards import BASIC_LEVEL, VCard
from rules.vcard.model.state import HAND_SIZE, SPOTS, VT, Phase, Side, VCardMatch


class _Fitting(NamedTuple):
    unevolved: list[str]
    basics: list[str]
    evolutions: dict[str, list[str]]
    """By line."""


@once_each
def _fitting(pool: Pool[VCard], elements: frozenset[str] | None) -> _Fitting:
    fitting = _Fitting([], [], {})
    for card in pool.enforced:
        if elements is not None and card.element not in elements:
            continue
        if card.level > BASIC_LEVEL:
            fitting.evolutions.setdefault(card.line, []).append(card.id)
        else:
            fitting.unevolved.append(card.id)
        if card.level == BASIC_LEVEL:
            fitting.basics.append(card.id)
    return fitting if fitting.basics or elements is None else _fitting(pool, None)


def _plausible(match: VCardMatch, side: Side) -> tuple[list[str], list[str]]:
    """Cards that could be in a deck, and the PL8s among them, by what has been seen and never by its list."""
    seen = [piece.card for piece in side.pieces() if not (isinstance(piece, VT) and piece.face_down)]
    cards = [match.cards[card] for card in (*seen, *side.discard)]
    elements, lines = {card.element for card in cards} | {""}, {card.line for card in cards if card.level}
    fitting = _fitting(match.pool, frozenset(elements) if len(elements) > MOST_ELEMENTS else None)
    evolutions = [card for line in sorted(lines) for card in fitting.evolutions.get(line, ())]
    return fitting.unevolved + evolutions, fitting.basics


def resample_hidden(match: VCardMatch, seat: int, blanks: Blanks | None) -> None:
    state = match.state
    own, other = state.sides[seat], state.sides[1 - seat]
    unseen = len(own.deck) - own.known_top[seat]
    cards = sorted(own.deck[:unseen])
    chance.shuffle(state, cards)
    own.deck[:unseen] = cards

    plausible, basics = ([blanks.card], [blanks.piece]) if blanks else _plausible(match, other)
    unseen = len(other.deck) - other.known_top[seat]
    other.deck[:unseen] = chance.sample(state, plausible, unseen)
    state.lasting = tuple(each for each in state.lasting if not each.card or each.target == ~seat)
    for side in state.sides:
        side.known_top = with_item(side.known_top, 1 - seat, 0)
    if state.phase is Phase.SETUP:
        _resample_set_up(match, 1 - seat, basics)
    for vt in other.vts:
        if vt.face_down:
            (vt.card,) = chance.sample(state, basics)
    other.hand = chance.sample(state, plausible, len(other.hand))
    if state.phase is Phase.SETUP:
        (other.hand[0],) = chance.sample(state, basics)


def _resample_set_up(match: VCardMatch, seat: int, basics: list[str]) -> None:
    """How many VTs the opponent has placed is a secret too, so make it the fewest that it could be."""
    side = match.state.sides[seat]
    ready = all(stack.frames[-1].seat != seat for stack in match.state.lanes[1:])
    side.spots = [None for _ in SPOTS]
    if ready:
        side.spots[0] = VT(match.new_serial(), seat, basics[0], face_down=True)
    side.hand = [basics[0]] * (HAND_SIZE - len(side.vts))
