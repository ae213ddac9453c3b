"""Pictures of a league's standings and of its bracket."""

from renderer.league.bracket import bracket_picture
from renderer.league.table import TableRow, table_picture

__all__ = ["TableRow", "bracket_picture", "table_picture"]
