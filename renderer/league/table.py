"""The top of a league's standings."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from renderer.drawing.canvas import Box, rounded, shade, stamp
from renderer.drawing.encoding import encoded
from renderer.drawing.picture import Picture
from renderer.drawing.text import fitted, tidy_name
from renderer.drawing.theme import GOLD, MUTED, PANEL, WHITE
from renderer.league.page import FADED, INNER, MARGIN, alt_text, one_line, page
from rules.core.text.wording import counted

_MOST_ROWS = 16
_ROW, _HEADINGS, _CUT = 62, 52, 44


class TableRow(NamedTuple):
    rank: int
    name: str
    points: int
    record: str
    omw: float
    gw: float
    ogw: float
    out: bool = False


class _Column(NamedTuple):
    heading: str
    x: int
    width: int
    size: int
    bold: bool = False
    anchor: str = "rm"


_COLUMNS = (
    _Column("#", 88, 58, 38, bold=True),
    _Column("Player", 110, 400, 42, bold=True, anchor="lm"),
    _Column("Pts", 600, 76, 42, bold=True),
    _Column("Record", 770, 150, 38),
    _Column("OMW", 904, 116, 36),
    _Column("GW", 1032, 116, 36),
    _Column("OGW", 1160, 116, 36),
)
_OUT_WIDTH = 70


def _draw_row(image: Image.Image, row: TableRow, y: int, *, through: bool) -> None:
    tiebreakers = (f"{share * 100:.1f}" for share in (row.omw, row.gw, row.ogw))
    cells = (str(row.rank), row.name, str(row.points), row.record or "–", *tiebreakers)
    colours = (GOLD if through else MUTED, WHITE, WHITE, WHITE, MUTED, MUTED, MUTED)
    for column, words, colour in zip(_COLUMNS, cells, colours, strict=True):
        tagged = row.out and column.heading == "Player"
        mask = fitted(words, column.width - _OUT_WIDTH * tagged, column.size, 32, column.bold)
        stamp(image, mask, (column.x, y), FADED if row.out else colour, column.anchor)
        if tagged:
            tag = fitted("out", _OUT_WIDTH, 32, 32, bold=False)
            stamp(image, tag, (column.x + mask.width + 14, y + 2), FADED, "lm")


def _draw_cut(image: Image.Image, cut: int, y: int) -> None:
    label = fitted(f"Top {cut}", 200, 32, 32)
    stamp(image, label, (MARGIN + INNER, y), GOLD, "rm")
    shade(image, Box(MARGIN, y - 2, INNER - label.width - 16, 4), GOLD, 255)


def table_picture(title: str, subtitle: str, rows: Sequence[TableRow], cut: int = 0) -> Picture:
    """The line is drawn under the first `cut` players who are still in."""
    shown = [row._replace(name=tidy_name(row.name, row.rank - 1)) for row in rows[:_MOST_ROWS]]
    through = [number for number, row in enumerate(rows) if not row.out][:cut]
    line_under = through[-1] if through and through[-1] < min(len(shown), len(rows) - 1) else None
    footnote = f"and {len(rows) - len(shown):,} more" if len(rows) > len(shown) else ""
    height = _HEADINGS + len(shown) * _ROW + _CUT * (line_under is not None)
    image, y = page(title, subtitle, height, footnote if rows else "Nobody has joined yet")
    for column in _COLUMNS:
        heading = fitted(column.heading, column.width, 32, 28)
        stamp(image, heading, (column.x, y + _HEADINGS // 2), MUTED, column.anchor)
    y += _HEADINGS
    for number, row in enumerate(shown):
        if number % 2 == 0:
            stamp(image, rounded((INNER, _ROW), 12), (MARGIN, y), PANEL, "lt")
        _draw_row(image, row, y + _ROW // 2, through=number in through)
        y += _ROW
        if number == line_under:
            _draw_cut(image, cut, y + _CUT // 2)
            y += _CUT
    opening = ", ".join(filter(None, map(one_line, (title, subtitle)))) + "."
    entries = [
        f"{row.rank}. {row.name}, {counted(row.points, 'point')}, {row.record}{', out' * row.out}."
        for row in shown
    ]
    return encoded(image, alt_text(opening + f" The top {cut} go through." * bool(cut), entries, len(rows)))
