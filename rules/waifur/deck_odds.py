"""A PROJECT:WAIFUR deck's curve and odds. SCORE is dealt unseen, so it changes no chance of a draw."""

from collections import Counter
from collections.abc import Container, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.core.odds import DeckOdds, Need, Odds, all_met
from rules.waifur.model.cards import Type, WaifurCard
from rules.waifur.model.state import OPENING_HAND, TEAM, TIMEOUT_TURNS, WaifurState

_LEVELS = (1, 2, 3)
_HIGH_COST = 4


class _Case(NamedTuple):
    name: str
    is_first: bool
    extra_draws: int

    def seen_by(self, turn: int) -> int:
        """Nobody has CHARGE for an extra draw on their first turn."""
        return OPENING_HAND + turn - self.is_first + self.extra_draws * (turn - 1)

    @property
    def first_update(self) -> int:
        return 1 + self.is_first


_CASES = [
    _Case(f"Going {'first' if is_first else 'second'}, {words}", is_first, extra)
    for extra, words in enumerate(("no extra draws", "1 extra draw a turn"))
    for is_first in (True, False)
]


def _curves(cards: Sequence[WaifurCard]) -> dict[str, dict[str, int]]:
    costs = Counter(min(card.cost, _HIGH_COST) for card in cards if not card.hp)
    levels = Counter(card.level for card in cards if not card.hp)
    return {
        "Programs by COST": {
            f"{cost}{'+' * (cost == _HIGH_COST)}": costs[cost]
            for cost in range(min([1, *costs]), _HIGH_COST + 1)
        },
        "Programs by LEVEL": {f"LV{level}": levels[level] for level in _LEVELS},
    }


def _starters(cards: Sequence[WaifurCard]) -> list[WaifurCard]:
    return list(dict.fromkeys(card for card in cards if card.hp and card.level == 1))


def _can_pay(leader: WaifurCard, hand: int, card: WaifurCard) -> bool:
    """By charging the rest of the hand."""
    cost = card.cost + sum(amount for icon, amount in card.extra_cost if icon not in leader.mastery)
    fits = card.infects or card.mb <= leader.mb
    return not card.hp and card.level <= leader.level and cost < hand and fits


def _first_turn(cards: Sequence[WaifurCard], what: str, wanted: Container[Type], hand: int) -> Odds:
    """One row, unless it depends on the LEADER."""

    def chance(leader: WaifurCard) -> Fraction:
        need = Need.of(cards, lambda card: card.type in wanted and _can_pay(leader, hand, card), hand)
        return all_met(len(cards) - TEAM, need)

    chances = {leader.name: chance(leader) for leader in _starters(cards)}
    if len(alike := set(chances.values())) == 1:
        return [(f"Turn-1 {what}", alike.pop())]
    return [(f"Turn-1 {what}, {name}", each) for name, each in chances.items()]


def _opening(cards: Sequence[WaifurCard], case: int) -> Odds:
    draws = _CASES[case]
    upgrade = Need.of(cards, lambda card: card.hp and card.level == 2, draws.seen_by(draws.first_update))
    return [
        *_first_turn(cards, "program", set(Type), draws.seen_by(1)),
        *_first_turn(cards, "weapon", {Type.WEAPON}, draws.seen_by(1)),
        (f"Any LV2 waifur by turn {draws.first_update}", all_met(len(cards) - TEAM, upgrade)),
    ]


def _line(cards: Sequence[WaifurCard], top: WaifurCard, draws: _Case, turn: int) -> Fraction:
    def need(level: int) -> Need:
        by_turn = turn - (top.level - level)
        within = draws.seen_by(by_turn) if by_turn >= draws.first_update else 0
        return Need.of(cards, lambda card: card.hp and (card.name, card.level) == (top.name, level), within)

    return all_met(len(cards) - TEAM, *map(need, range(2, top.level + 1)))


def _lines(cards: Sequence[WaifurCard], case: int, turn: int) -> Odds:
    names = {card.name for card in _starters(cards)}
    upgrades = {(card.name, card.level): card for card in cards if card.hp and card.level > 1}
    return [
        (top.title, _line(cards, top, _CASES[case], turn)) for top in upgrades.values() if top.name in names
    ]


DECK_ODDS = DeckOdds[WaifurState, WaifurCard](
    deal=f"{OPENING_HAND} cards, with no mulligan.",
    opening_note="A turn-1 card is one that your LEADER can pay for.",
    assumes="With her as LEADER, one UPGRADE a turn and no CROSS-UPGRADE.",
    cases=tuple(case.name for case in _CASES),
    turns=range(1, TIMEOUT_TURNS + 1),
    usual_turn=5,
    curves=_curves,
    opening=_opening,
    lines=_lines,
    hand_and_deck=lambda state, seat: (state.sides[seat].hand, state.sides[seat].deck),
    playing_verbs=frozenset({"download", "upgrade", "cross", "use_off_field"}),
)
