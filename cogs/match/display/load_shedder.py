"""How far behind the bot is, and what it gives up to catch up."""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from bot.runtime.retries import retry_wait

log = logging.getLogger(__name__)

BEHIND, FAR_BEHIND = 8, 80
"""Screens being built at once. Waiting for Discord is not counted, since doing less would not shorten it."""
TO_TAKE_EFFECT = 2
SHORTEST_STAY, LONGEST_STAY = 10, 320
"""Seconds at a level before the one below is tried. A try that soon fails doubles the stay."""
SOON = 60


class Level(IntEnum):
    NORMAL = 0
    BUSY = 1
    """Boards are edited less often, and a waiting player's panel only when they have to decide."""
    OVERLOADED = 2
    """No pictures, either."""


_BETWEEN_BOARD_EDITS = {Level.NORMAL: 0, Level.BUSY: 30, Level.OVERLOADED: 90}


class LoadShedder:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._building = 0
        self._relapses = 0
        self._raised_at = self._lowered_at = -math.inf
        self.level = Level.NORMAL

    @property
    def between_board_edits(self) -> float:
        return _BETWEEN_BOARD_EDITS[self.level]

    @contextmanager
    def building(self) -> Iterator[None]:
        self._building += 1
        try:
            self._review(self._clock())
            yield
        finally:
            self._building -= 1

    def _review(self, now: float) -> None:
        if self._building <= BEHIND:
            stay = retry_wait(self._relapses, SHORTEST_STAY, LONGEST_STAY)
            if self.level and now - max(self._raised_at, self._lowered_at) >= stay:
                self._lowered_at = now
                self._move(-1)
        elif self._must_give_up_more() and now - self._raised_at >= TO_TAKE_EFFECT:
            self._relapses = self._relapses + 1 if now - self._lowered_at < SOON else 0
            self._raised_at = now
            self._move(1)

    def _must_give_up_more(self) -> bool:
        """Fewer edits come early, since they are little loss. Pictures go only as a last resort."""
        return self.level is Level.NORMAL or (self.level is Level.BUSY and self._building > FAR_BEHIND)

    def _move(self, step: int) -> None:
        self.level = Level(self.level + step)
        log.warning("The load is now %s", self.level.name.lower())
