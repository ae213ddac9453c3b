"""Pictures of a league's standings, bracket and metagame."""

from renderer.league.bracket import bracket_picture
from renderer.league.metagame import MetagameRow, MetagameTable, metagame_picture
from renderer.league.table import TableRow, table_picture

__all__ = ["MetagameRow", "MetagameTable", "TableRow", "bracket_picture", "metagame_picture", "table_picture"]
