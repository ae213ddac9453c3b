"""What a screen is drawn from."""

from collections.abc import Hashable
from dataclasses import dataclass

from bot.records import MatchRecord
from rules.core.engine.events import Line
from rules.core.engine.views import View
from rules.core.game import AnyGame


@dataclass(frozen=True, slots=True)
class MatchSummary:
    """A match at one moment, as one seat or a spectator may see it."""

    game: AnyGame
    record: MatchRecord
    view: View
    sequence: int
    """The number of the seat's next decision."""
    news: tuple[Line, ...]
    now: float
    deadlines: tuple[int | None, ...]
    """Each seat's, as a Unix time."""
    calls_lapse_at: tuple[int, ...]
    """Unix times, by the call's number."""
    final_log: tuple[Line, ...] = ()
    """The whole public log, once the match is over."""
    earlier_board: Hashable = None
    """The public board from before the seat's news, unless the match has been reloaded since."""
