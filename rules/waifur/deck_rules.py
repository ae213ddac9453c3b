"""What makes a PROJECT:WAIFUR deck legal."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from rules.core.cards import Breach, Deck, Pool
from rules.waifur.cards import WaifurCard
from rules.waifur.state import TEAM

DECK_SIZE = 53


def playset(card: WaifurCard) -> int:
    return 1 if card.level == 3 else 4


def is_starter(card: WaifurCard) -> bool:
    return bool(card.hp) and card.level == 1


def deck_breaches(pool: Pool[WaifurCard], deck: Sequence[str]) -> list[Breach]:
    counts = Counter(deck)
    cards = [pool.cards[card] for card in counts if card in pool.cards]
    problems = [f"There is no card {card}." for card in counts if card not in pool.cards]
    if len(deck) != DECK_SIZE:
        problems.append(f"A deck has exactly {DECK_SIZE} cards with its starters, and this has {len(deck)}.")
    if (starters := sum(counts[card.id] for card in cards if is_starter(card))) < TEAM:
        problems.append(f"A deck needs {TEAM} LEVEL1 waifur, and this has {starters}.")
    return [Breach(problem) for problem in problems] + [
        Breach(f"The playset of {card.title} is {playset(card)}, and this has {counts[card.id]}.", card.id)
        for card in cards
        if counts[card.id] > playset(card)
    ]


@lru_cache(maxsize=8)
def _stock(pool: Pool[WaifurCard]) -> tuple[list[WaifurCard], list[tuple[WaifurCard, list[str], list[str]]]]:
    """The starters, and for every other card the copies that its character's deck must and may hold."""
    others = [
        (card, [card.id] * bool(card.hp), [card.id] * (playset(card) - bool(card.hp)))
        for card in pool.cards.values()
        if not is_starter(card)
    ]
    return [card for card in pool.cards.values() if is_starter(card)], others


def random_deck(pool: Pool[WaifurCard], rng: Random) -> Deck:
    """Three characters with their upgrades, and now and then a card of another's."""
    starters, others = _stock(pool)
    team = rng.sample(starters, TEAM)
    characters, cards, rest = {card.character for card in team}, [card.id for card in team], list[str]()
    for card, certain, possible in others:
        if card.character in characters:
            cards += certain
        if card.character in characters or rng.random() < 0.1:
            rest += possible
    return Deck("Random", (*cards, *rng.sample(rest, DECK_SIZE - len(cards))))
