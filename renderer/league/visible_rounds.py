"""Picks the part of a bracket that matters now, as a phone has room for only a few rounds."""

from collections.abc import Sequence
from itertools import groupby

from rules.league.brackets import Bout

Column = list[Bout[int]]

MOST_COLUMNS = 3
_TALLEST_ALONE, _TALLEST_OF_SEVERAL = 8, 4


def windows(bouts: Sequence[Bout[int]]) -> list[list[Column]]:
    """The rounds to show, for each side of the bracket that a player has reached."""
    sides = [list(side) for _, side in groupby(bouts, lambda bout: bout.side)]
    reached = [side for side in sides if any(bout.players != (None, None) for bout in side)]
    tallest = _TALLEST_ALONE if len(reached) == 1 else _TALLEST_OF_SEVERAL
    return [_window(side, tallest) for side in reached]


def _window(side: Sequence[Bout[int]], tallest: int) -> list[Column]:
    columns = [list(column) for _, column in groupby(side, lambda bout: bout.depth)]
    waiting = [bout for bout in side if bout.winner is None and not bout.walkover]
    focus = next((bout for bout in waiting if bout.ready), waiting[0] if waiting else side[-1])
    now = focus.depth - 1
    # Show the previous round if all of it fits, and more of them as the final gets near.
    earliest = max(0, min(now - 1, len(columns) - MOST_COLUMNS))
    start = next((depth for depth in range(earliest, now) if len(columns[depth]) <= tallest), now)
    top = columns[now].index(focus) // tallest * tallest
    window = [columns[start][top : top + tallest]]
    for column in columns[start + 1 : start + MOST_COLUMNS]:
        fed = {bout.feeds for bout in window[-1]}
        window.append([bout for bout in column if bout.slot in fed])
    return window
