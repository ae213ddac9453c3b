"""Replaces the cards that a seat cannot see with plausible ones, for the computer's search."""

from collections import Counter
from typing import NamedTuple

from rules.core.engine import chance
from rules.core.engine.cards import Blanks, Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import with_item
from rules.vcard.deck_rules import MOST_ELEMENTS, most_copies
from rules.vcard.model.cards import BASIC_LEVEL, Type, VCard
from rules.vcard.model.state import HAND_SIZE, SPOTS, VT, Ally, Phase, VCardMatch, cards_of


class _Fitting(NamedTuple):
    unevolved: list[str]
    basics: list[str]
    lines: dict[str, list[str]]


@once_each
def _fitting(pool: Pool[VCard], elements: frozenset[str] | None) -> _Fitting:
    fitting = _Fitting([], [], {})
    for card in pool.enforced:
        if elements is not None and card.element not in elements:
            continue
        if card.level:
            fitting.lines.setdefault(card.line, []).append(card.id)
        if card.level <= BASIC_LEVEL:
            fitting.unevolved.append(card.id)
        if card.level == BASIC_LEVEL:
            fitting.basics.append(card.id)
    return fitting if fitting.basics or elements is None else _fitting(pool, None)


def _plausible(match: VCardMatch, seat: int) -> tuple[list[str], list[str]]:
    """The copies that could be left in a seat's hand and deck, and the PL8s that could be in its list.

    It goes by what has been seen and by the deck-building rules, and never by the real list.
    """
    state, side = match.state, match.state.sides[seat]
    seen = Counter([*side.discard, *side.removed, *state.sighted[seat]])
    seen.update(play.card for play in state.plays if play.seat == seat)
    for piece in side.pieces():
        seen.update([piece.printed] if isinstance(piece, Ally) else cards_of(piece))
    cards = [match.cards[card] for card in seen]
    elements, lines = {card.element for card in cards} | {""}, {card.line for card in cards if card.level}
    fitting = _fitting(match.pool, frozenset(elements) if len(elements) > MOST_ELEMENTS else None)
    # A deck runs several copies of what it has shown, and only a few of all the other cards that it could.
    known = {*seen, *(card for line in lines for card in fitting.lines.get(line, ()))}
    copies = [card for card in sorted(known) for _ in range(most_copies(match.cards[card]) - seen[card])]
    others = [card for card in fitting.unevolved if card not in known]
    wanted = max(len(side.hand) + len(side.deck) - len(copies) // 2, len(copies) // 4)
    spares = chance.draw(state, others * 2, min(wanted, 2 * len(others)), others)
    return copies + spares or fitting.unevolved, fitting.basics


def _deal(match: VCardMatch, seat: int, cards: list[str], unseen: int) -> None:
    """A player keeps what they could not play, so a hand leans to Reinforcements and stranded evolutions."""
    state, side = match.state, match.state.sides[seat]
    tops = {(vt.card, len(vt.evolutions) + 1) for vt in side.vts if not vt.face_down}

    def is_kept(card: VCard) -> bool:
        steps = card.level - BASIC_LEVEL
        return card.type is Type.REINFORCEMENT or (steps > 0 and (card.line, steps) not in tops)

    sighted = list(state.sighted[seat][: len(side.hand)])
    count = len(side.hand) - len(sighted)
    dealt = chance.draw(state, cards, count + unseen, cards)
    choice = 2 * count if side.turns else count
    dealt[:choice] = sorted(dealt[:choice], key=lambda card: not is_kept(match.cards[card]))
    side.hand, rest = sighted + dealt[:count], dealt[count:]
    chance.shuffle(state, rest)
    side.deck[:unseen] = rest


def resample_hidden(match: VCardMatch, seat: int, blanks: Blanks | None) -> None:
    state = match.state
    own, other = state.sides[seat], state.sides[1 - seat]
    unseen = len(own.deck) - own.known_top[seat]
    cards = sorted(own.deck[:unseen])
    chance.shuffle(state, cards)
    own.deck[:unseen] = cards

    unseen = len(other.deck) - other.known_top[seat]
    if state.phase is Phase.SETUP:
        _undo_set_up(match, 1 - seat)
    plausible, basics = ([blanks.card], [blanks.piece]) if blanks else _plausible(match, 1 - seat)
    if blanks:
        state.sighted = with_item(state.sighted, 1 - seat, ())
    _deal(match, 1 - seat, plausible, unseen)
    state.lasting = tuple(each for each in state.lasting if not each.card or each.target == ~seat)
    for side in state.sides:
        side.known_top = with_item(side.known_top, 1 - seat, 0)
    for vt in other.vts:
        if vt.face_down:
            (vt.card,) = chance.sample(state, basics)
    if state.phase is Phase.SETUP:
        (other.hand[0],) = chance.sample(state, basics)


def _undo_set_up(match: VCardMatch, seat: int) -> None:
    """How many VTs the opponent has placed is a secret too, so make it the fewest that it could be."""
    side = match.state.sides[seat]
    ready = all(stack.frames[-1].seat != seat for stack in match.state.lanes[1:])
    side.spots = [None for _ in SPOTS]
    if ready:
        side.spots[0] = VT(match.new_serial(), seat, "", face_down=True)
    side.hand = [""] * (HAND_SIZE - len(side.vts))
