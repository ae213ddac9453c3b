"""Exact odds of drawing cards, and what a game tells a deck test about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import perm
from typing import Generic, NamedTuple

from rules.core.engine.cards import C
from rules.core.engine.event_log import S


class Need(NamedTuple):
    """At least one of some cards, among the first that are drawn."""

    copies: frozenset[int]
    """Their places in the deck list."""
    within: int

    @classmethod
    def of(cls, cards: Sequence[C], fits: Callable[[C], object], within: int) -> "Need":
        return cls(frozenset(at for at, card in enumerate(cards) if fits(card)), within)


def _none_met(size: int, needs: Iterable[Need]) -> Fraction:
    """The earliest draws must miss the most cards, so each later one may be any of theirs too."""
    chance, drawn, left = Fraction(1), 0, sorted(needs, key=lambda need: need.within)
    for at, need in enumerate(left):
        avoided = len(frozenset[int]().union(*(each.copies for each in left[at:])))
        draws = min(need.within, size) - drawn
        chance *= Fraction(perm(max(0, size - avoided - drawn), draws), perm(size - drawn, draws))
        drawn += draws
    return chance


def all_met(size: int, *needs: Need) -> Fraction:
    """The chance that a shuffled deck meets every need, by inclusion and exclusion."""
    subsets = (some for count in range(len(needs) + 1) for some in combinations(needs, count))
    return sum(((-1) ** len(some) * _none_met(size, some) for some in subsets), Fraction(0))


Odds = list[tuple[str, Fraction]]


@dataclass(frozen=True, kw_only=True)
class DeckOdds(Generic[S, C]):
    """Its functions take a legal deck's cards, one a copy."""

    deal: str
    """How an opening hand comes about."""
    opening_note: str
    assumes: str
    """What the odds of a line count, and what they leave out."""
    cases: tuple[str, ...]
    """The ways to start and to draw that have different odds."""
    turns: range
    usual_turn: int
    curves: Callable[[Sequence[C]], Mapping[str, Mapping[str, int]]]
    """For each heading, the number of cards at each step."""
    opening: Callable[[Sequence[C], int], Odds]
    """Given the index of a case."""
    lines: Callable[[Sequence[C], int, int], Odds]
    """Given the index of a case, and the turn of the player's by which a line's top card is in play."""
    hand_and_deck: Callable[[S, int], tuple[Sequence[str], Sequence[str]]]
    """A seat's. The deck's top card is the last."""
    playing_verbs: frozenset[str]
    """Those of the options that play a card from the hand."""
