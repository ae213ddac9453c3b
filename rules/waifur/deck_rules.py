"""What makes a PROJECT:WAIFUR deck legal."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from rules.core.engine.cards import Deck, DeckProblem, Pool
from rules.core.engine.derived import once_each
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.state import TEAM

DECK_SIZE = 53


def playset(card: WaifurCard) -> int:
    return (card.rules and card.rules.copies) or (1 if card.level == 3 else 4)


def is_starter(card: WaifurCard) -> bool:
    return bool(card.hp) and card.level == 1


def deck_rule_problems(copies: Mapping[WaifurCard, int], size: int) -> list[DeckProblem]:
    problems = []
    if size != DECK_SIZE:
        problems.append(f"A deck has exactly {DECK_SIZE} cards with its starters, and this has {size}.")
    if (starters := sum(copies[card] for card in copies if is_starter(card))) < TEAM:
        problems.append(f"A deck needs {TEAM} LEVEL1 waifur, and this has {starters}.")
    return [DeckProblem(problem) for problem in problems] + [
        DeckProblem(f"The playset of {card.title} is {playset(card)}, and this has {copies[card]}.", card.id)
        for card in copies
        if copies[card] > playset(card)
    ]


def deck_warnings(cards: Sequence[WaifurCard]) -> list[str]:
    """A CROSS-UPGRADE can start from any name, so a waifur lacks only a LEVEL that nobody in the deck has."""
    levels = {card.level for card in cards if card.hp}
    return [
        f"{card.title} cannot be played: the deck has no LEVEL{card.level - 1} waifur to UPGRADE from."
        for card in dict.fromkeys(cards)
        if card.hp and card.level > 1 and card.level - 1 not in levels
    ]


def deck_kind(cards: Sequence[WaifurCard]) -> tuple[str, ...]:
    """Its characters. Of more than a team, those with the most waifur cards and then the most programs."""
    waifur = Counter(card.character for card in cards if card.hp)
    packs = Counter(card.character for card in cards)
    return tuple(sorted(sorted(waifur, key=lambda name: (-waifur[name], -packs[name], name))[:TEAM]))


class Candidates(NamedTuple):
    """A pool's fully enforced cards."""

    starters: list[str]
    others: list[str]
    copies: list[tuple[str, list[str], list[str]]]
    """For each of the others: its character, and the copies that her deck must and may hold."""


@once_each
def candidates_of(pool: Pool[WaifurCard]) -> Candidates:
    others = [card for card in pool.enforced if not is_starter(card)]
    return Candidates(
        [card.id for card in pool.enforced if is_starter(card)],
        [card.id for card in others],
        [(c.character, [c.id] * bool(c.hp), [c.id] * (playset(c) - bool(c.hp))) for c in others],
    )


def _filled(pool: Pool[WaifurCard], wanted: Iterable[str]) -> tuple[str, ...]:
    """The first of these that a deck has room for, and then whatever else is enforced."""
    candidates, deck = candidates_of(pool), list[str]()
    spares = (
        card
        for card in chain(candidates.others, candidates.starters)
        for _ in range(playset(pool.cards[card]))
    )
    for card in chain(wanted, spares):
        if deck.count(card) < playset(pool.cards[card]):
            deck.append(card)
        if len(deck) == DECK_SIZE:
            break
    return tuple(deck)


def random_deck(pool: Pool[WaifurCard], rng: Random) -> Deck:
    """Three characters with their upgrades, and now and then a card of another's."""
    starters, _, copies = candidates_of(pool)
    cards = rng.sample(starters if len(starters) >= TEAM else starters * TEAM, TEAM)
    characters, rest = {pool.cards[card].character for card in cards}, list[str]()
    for character, certain, possible in copies:
        if character in characters:
            cards += certain
        if character in characters or rng.random() < 0.1:
            rest += possible
    del cards[DECK_SIZE // 2 :]
    cards += rng.sample(rest, min(len(rest), DECK_SIZE - len(cards)))
    return Deck("Random", tuple(cards) if len(cards) == DECK_SIZE else _filled(pool, cards))


def deck_around(pool: Pool[WaifurCard], cards: Sequence[WaifurCard], rng: Random) -> Deck:
    """Its team is the cards' own characters where they have any, with upgrades to reach every LEVEL."""
    wanted = [card for card in cards if not card.look_up_only]
    waifur = [card for card in (*wanted, *pool.cards.values()) if card.hp]
    starter_of = {card.character: card for card in reversed(waifur) if is_starter(card)}
    own = [card if is_starter(card) else starter_of.get(card.character) for card in wanted]
    filler = random_deck(pool, rng).cards
    team = [*dict.fromkeys(card.id for card in own if card), *filler][:TEAM]
    by_level = {(card.name, card.level): card.id for card in reversed(waifur)}
    steps = [(pool.cards[card].name, level) for card in team for level in (2, 2, 3)]
    upgrades = [by_level[step] for step in steps if step in by_level]
    ids = [card.id for card in wanted]
    more = [card.id for card in wanted if not is_starter(card)] * 3
    rest = [card for card in ids if card not in team]
    return Deck("Trial", _filled(pool, chain(team, rest[:1], upgrades, rest[1:], more, filler[TEAM:])))
