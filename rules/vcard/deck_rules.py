"""What makes a VCard deck legal."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from rules.core.cards import Deck, Pool
from rules.core.wording import listed
from rules.vcard.cards import BASIC_LEVEL, Type, VCard

DECK_SIZE = 50
MOST_ELEMENTS = 2


def most_copies(card: VCard) -> int:
    return 2 if card.type is Type.MASCOT else 3


def deck_problems(pool: Pool[VCard], deck: Sequence[str]) -> list[str]:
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
    problems += [
        f"A deck has at most {most_copies(card)} copies of {card.title}, and this has {counts[card.id]}."
        for card in cards
        if counts[card.id] > most_copies(card)
    ]
    return problems


@lru_cache(maxsize=8)
def _by_element(pool: Pool[VCard]) -> dict[str, list[VCard]]:
    groups: dict[str, list[VCard]] = {}
    for card in pool.cards.values():
        groups.setdefault(card.element, []).append(card)
    return groups


def random_deck(pool: Pool[VCard], rng: Random) -> Deck:
    """Whole lines, so that evolutions get played, and then any Mascots and Supports that fit."""
    groups = _by_element(pool)
    elements = rng.sample(sorted(filter(None, groups)), MOST_ELEMENTS)
    legal = [card for element in (*elements, "") for card in groups[element]]
    lines = rng.sample([card.id for card in legal if card.level == BASIC_LEVEL], rng.randint(3, 5))
    cards = [
        card.id
        for card in legal
        if card.level and card.line in lines
        for _ in range(3 if card.level == BASIC_LEVEL else rng.randint(1, 3))
    ]
    others = [card.id for card in legal if not card.level for _ in range(most_copies(card))]
    return Deck("Random", (*cards, *rng.sample(others, DECK_SIZE - len(cards))))
