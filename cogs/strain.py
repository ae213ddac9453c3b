"""How far behind the bot is, and what it gives up to catch up."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

log = logging.getLogger(__name__)

BEHIND = 24
"""Screens being built at once. Waiting for Discord is not counted, since doing less would not shorten it."""
TO_TAKE_EFFECT = 3
RATE_OVER = 20
EASED = 0.7
"""The share of the moves a second that it took to cause a level, below which that level is lifted."""
TRY_AGAIN_AFTER = 300


class Level(IntEnum):
    CALM = 0
    BUSY = 1
    """Boards are edited less often, and a waiting player's panel only when they have to decide."""
    SWAMPED = 2
    """No pictures, either."""


_BETWEEN_BOARD_EDITS = {Level.CALM: 0, Level.BUSY: 30, Level.SWAMPED: 90}


class Strain:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._building = 0
        self._moves: deque[float] = deque()
        self._causes: list[float] = []
        """The rate of moves that brought on each level above calm."""
        self._changed_at = -float("inf")

    @property
    def level(self) -> Level:
        return Level(len(self._causes))

    @property
    def between_board_edits(self) -> float:
        return _BETWEEN_BOARD_EDITS[self.level]

    def count_move(self) -> None:
        self._moves.append(self._clock())
        self._review()

    @contextmanager
    def building(self) -> Iterator[None]:
        self._building += 1
        try:
            self._review()
            yield
        finally:
            self._building -= 1

    def _review(self) -> None:
        now, before = self._clock(), self.level
        while self._moves and self._moves[0] < now - RATE_OVER:
            self._moves.popleft()
        since, rate = now - self._changed_at, len(self._moves) / RATE_OVER
        if self._building > BEHIND and before < Level.SWAMPED and since >= TO_TAKE_EFFECT:
            self._causes.append(rate)
        elif before and self._building <= BEHIND and self._has_eased(since, rate):
            self._causes.pop()
        if self.level is not before:
            self._changed_at = now
            log.warning("Load is now %s, at %.0f moves a second", self.level.name.lower(), rate)

    def _has_eased(self, since: float, rate: float) -> bool:
        """A burst of something other than moves can cause a level too, so in time each is lifted anyway."""
        return since >= TRY_AGAIN_AFTER or (since >= RATE_OVER and rate <= EASED * self._causes[-1])
