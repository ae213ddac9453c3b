"""What makes a VCard deck legal."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from rules.core.cards import Breach, Deck, Pool
from rules.core.wording import listed
from rules.vcard.cards import BASIC_LEVEL, Type, VCard

DECK_SIZE = 50
MOST_ELEMENTS = 2


def most_copies(card: VCard) -> int:
    return 2 if card.type is Type.MASCOT else 3


def deck_breaches(pool: Pool[VCard], deck: Sequence[str]) -> list[Breach]:
    counts = Counter(deck)
    cards = [pool.cards[card] for card in counts if card in pool.cards]
    problems = [f"There is no card {card}." for card in counts if card not in pool.cards]
    if len(deck) != DECK_SIZE:
        problems.append(f"A deck has exactly {DECK_SIZE} cards, and this has {len(deck)}.")
    elements = sorted({card.element for card in cards if card.element})
    if len(elements) > MOST_ELEMENTS:
        names = listed([element.title() for element in elements])
        problems.append(f"A deck has at most {MOST_ELEMENTS} elements, and this has {names}.")
    if not any(card.level == BASIC_LEVEL for card in cards):
        problems.append("A deck needs at least one PL8 VT.")
    return [Breach(problem) for problem in problems] + [
        Breach(f"A deck has at most {most} copies of {card.title}, and this has {counts[card.id]}.", card.id)
        for card in cards
        if counts[card.id] > (most := most_copies(card))
    ]


class _Stock(NamedTuple):
    lines: list[list[str]]
    """The ids of each line's cards, by level."""
    others: list[str]
    """Mascots or Supports, each as often as a deck may hold it."""


@lru_cache(maxsize=8)
def _stock_by_element(pool: Pool[VCard]) -> dict[str, _Stock]:
    stocks: defaultdict[str, _Stock] = defaultdict(lambda: _Stock([], []))
    for card in pool.cards.values():
        if card.level == BASIC_LEVEL:
            line = [other.id for other in pool.cards.values() if other.level and other.line == card.id]
            stocks[card.element].lines.append(line)
        elif not card.level:
            stocks[card.element].others.extend([card.id] * most_copies(card))
    return stocks


def random_deck(pool: Pool[VCard], rng: Random) -> Deck:
    """Whole lines, so that evolutions get played, and then any Mascots and Supports that fit."""
    stocks = _stock_by_element(pool)
    elements = rng.sample(sorted(filter(None, stocks)), MOST_ELEMENTS)
    lines = [line for element in elements for line in stocks[element].lines]
    cards: list[str] = []
    for basic, *evolutions in rng.sample(lines, rng.randint(3, 5)):
        cards += [basic] * 3
        for evolution in evolutions:
            cards += [evolution] * rng.randint(1, 3)
    others = [card for element in (*elements, "") for card in stocks[element].others]
    return Deck("Random", (*cards, *rng.sample(others, DECK_SIZE - len(cards))))
