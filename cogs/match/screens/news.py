"""What has just happened, in the few rows that a message can spare."""

from collections.abc import Sequence
from math import ceil

from cogs.ui.text import HEADING_MARK, SCORE_MARK, clipped

ROW = 72
"""About how many characters Discord's desktop client fits across a message."""
_MORE = "…"


def digest(lines: Sequence[str], rows: int) -> list[str]:
    """As much as fits. The last score stays with what led to it, and may take a row or two more."""
    score = max((index for index, line in enumerate(lines) if line.startswith(SCORE_MARK)), default=None)
    if score is None or _height(lines) <= rows:
        return _squeezed(lines, rows)
    start = score - 1 if score and not lines[score - 1].startswith(HEADING_MARK) else score
    kept = list(lines[start : score + 1])
    kept += _squeezed(lines[score + 1 :], rows - 1)
    before = lines[: start - 1] if start and lines[start - 1].startswith(HEADING_MARK) else lines[:start]
    spare = rows - _height(kept)
    return [*_squeezed(before, spare), *kept] if spare > 0 else kept


def _squeezed(lines: Sequence[str], rows: int) -> list[str]:
    """A line each if there is room, or else run together, and as a last resort without the oldest."""
    if _height(lines) <= rows:
        return list(lines)
    for start in range(len(lines)):
        rest = lines[start:]
        if start and not rest[0].startswith(HEADING_MARK):
            rest = [_MORE, *rest]
        if _height(joined := _run_together(rest)) <= rows:
            return joined
    return [clipped(lines[-1], rows * ROW)]


def _run_together(lines: Sequence[str]) -> list[str]:
    joined: list[str] = []
    for line in lines:
        if joined and not any(each.startswith(HEADING_MARK) for each in (joined[-1], line)):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _height(lines: Sequence[str]) -> int:
    return sum(ceil(len(line.replace("**", "")) / ROW) for line in lines)
