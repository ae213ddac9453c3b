"""The results and rosters of events played on paper, read from spreadsheets."""

from rules.league.paper.files import MOST_BYTES, EventFileError
from rules.league.paper.names import Names, export_names
from rules.league.paper.rosters import Roster
from rules.league.paper.scores import read_results

__all__ = ["MOST_BYTES", "EventFileError", "Names", "Roster", "export_names", "read_results"]
