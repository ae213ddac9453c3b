"""The results and rosters of events played on paper, read from spreadsheets."""

from rules.league.paper.files import MOST_BYTES, EventFileError
from rules.league.paper.names import Names
from rules.league.paper.rosters import read_roster
from rules.league.paper.scores import read_results

__all__ = ["MOST_BYTES", "EventFileError", "Names", "read_results", "read_roster"]
