"""Match results and the pairings of a round."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

P = TypeVar("P", bound=Hashable)
"""A player: an id or a name."""


@dataclass(frozen=True, slots=True)
class Played(Generic[P]):
    """One match, listed once. Its games are counted from `player`'s side."""

    round: int
    player: P
    opponent: P | None
    """None is a bye, which is a 2-0 win whatever the score says."""
    wins: int = 0
    losses: int = 0
    draws: int = 0
    both_lose: bool = False
    """A double no-show: a match loss each."""


class Round(NamedTuple, Generic[P]):
    pairs: tuple[tuple[P, P], ...]
    bye: P | None


def meetings(played: Iterable[Played[P]]) -> Counter[tuple[P, P]]:
    """How often each two have met, whichever is named first."""
    pairs = [(match.player, match.opponent) for match in played if match.opponent is not None]
    return Counter(pairs) + Counter((second, first) for first, second in pairs)
