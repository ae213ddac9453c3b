"""A VCard deck's curve and odds. A hand with no PL8 is redrawn, so every chance is given that it has one."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from rules.core.odds import DeckOdds, Need, Odds, all_met
from rules.vcard.model.cards import ACTION, BASIC_LEVEL, Type, VCard
from rules.vcard.model.state import HAND_SIZE, TURNS_EACH, Phase, VCardState

_LEVELS = range(BASIC_LEVEL, BASIC_LEVEL + 3)


def _curves(cards: Sequence[VCard]) -> dict[str, dict[str, int]]:
    levels = Counter(card.level for card in cards)
    return {"VTs by PL": {f"PL{level}": levels[level] for level in _LEVELS}}


def _a_basic(cards: Sequence[VCard]) -> Need:
    return Need.of(cards, lambda card: card.level == BASIC_LEVEL, HAND_SIZE)


def _after_redraws(cards: Sequence[VCard], *needs: Need) -> Fraction:
    return all_met(len(cards), _a_basic(cards), *needs) / all_met(len(cards), _a_basic(cards))


def _hands_with_no_pair(cards: Sequence[VCard]) -> int:
    """Counts the hands that hold no PL8 with its PL9, by their size, adding one line at a time."""
    copies = Counter((card.line, card.level) for card in cards)
    pairs = [
        (count, copies[line, level + 1]) for (line, level), count in copies.items() if level == BASIC_LEVEL
    ]
    sizes = range(HAND_SIZE + 1)
    hands = [comb(len(cards) - sum(map(sum, pairs)), size) for size in sizes]
    for low, high in pairs:
        ways = [comb(low, size) + comb(high, size) if size else 1 for size in sizes]
        hands = [sum(hands[size - taken] * ways[taken] for taken in range(size + 1)) for size in sizes]
    return hands[HAND_SIZE]


def _opening(cards: Sequence[VCard], _case: int) -> Odds:
    basics, hands = len(_a_basic(cards).copies), comb(len(cards), HAND_SIZE)
    kept = hands - comb(len(cards) - basics, HAND_SIZE)
    alone = basics * comb(len(cards) - basics, HAND_SIZE - 1)
    mascot = Need.of(cards, lambda card: card.type is Type.MASCOT, HAND_SIZE)
    return [
        ("Playable with no redraw", Fraction(kept, hands)),
        ("Two or more PL8s", Fraction(kept - alone, kept)),
        ("A PL8 with its PL9", Fraction(hands - _hands_with_no_pair(cards), kept)),
        ("A Mascot", _after_redraws(cards, mascot)),
    ]


def _line(cards: Sequence[VCard], top: VCard, turn: int) -> Fraction:
    """A VT evolves once a turn, and may do so on the turn that it is played."""

    def need(level: int) -> Need:
        by_turn = turn - (top.level - max(level, BASIC_LEVEL + 1))
        within = HAND_SIZE + by_turn if by_turn > 0 else 0
        return Need.of(cards, lambda card: (card.line, card.level) == (top.line, level), within)

    return _after_redraws(cards, *map(need, range(BASIC_LEVEL, top.level + 1)))


def _lines(cards: Sequence[VCard], _case: int, turn: int) -> Odds:
    tops = {
        card.line: card for card in sorted(cards, key=lambda card: card.level) if card.level > BASIC_LEVEL
    }
    return [(top.title, _line(cards, top, turn)) for top in tops.values()]


def _hand_and_deck(state: VCardState, seat: int) -> tuple[list[str], list[str]]:
    """A hand's only PL8 is placed without a question, and is still part of the opening hand."""
    side = state.sides[seat]
    placed = [vt.card for vt in side.vts] if state.phase is Phase.SETUP else []
    return [*side.hand, *placed], side.deck


DECK_ODDS = DeckOdds[VCardState, VCard](
    deal=f"{HAND_SIZE} cards, redrawn until they hold a PL8.",
    opening_note="The last three are for the hand that you keep.",
    assumes="After any redraws, with one draw and one evolution a turn, and a free spot. "
    f"The first combat follows turn {TURNS_EACH}.",
    cases=("Going first or second",),
    turns=range(1, 3 * TURNS_EACH + 1),
    usual_turn=TURNS_EACH,
    curves=_curves,
    opening=_opening,
    lines=_lines,
    hand_and_deck=_hand_and_deck,
    playing_verbs=frozenset({"play", "respond", ACTION}),
)
