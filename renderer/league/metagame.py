"""A league's metagame: tables of deck kinds and of cards, each row with a bar for its share of the decks."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from renderer.drawing.canvas import rounded, stamp
from renderer.drawing.encoding import encoded
from renderer.drawing.fonts import width_of
from renderer.drawing.picture import Picture
from renderer.drawing.text import clipped, narrowed
from renderer.drawing.theme import EDGE, GOLD, MUTED, PANEL, WHITE
from renderer.league.page import INNER, MARGIN, alt_text, one_line, page

_SIZE, _HEADING_SIZE = 46, 42
_HEADINGS, _ROW, _GAP, _BETWEEN_TABLES = 64, 66, 6, 16
_COLUMN, _PADDING = 164, 16
_FIGURE = _COLUMN - 34
_SQUEEZE = 0.75


class MetagameRow(NamedTuple):
    name: tuple[str, ...]
    """In parts, such as a deck's two elements."""
    decks: int
    figures: tuple[str, ...]
    """One for each heading after the first."""
    words: str
    """The row, for the alt text."""


class MetagameTable(NamedTuple):
    headings: tuple[str, ...]
    rows: Sequence[MetagameRow]
    most_decks: int
    """What a full bar stands for."""


def _name(parts: Sequence[str], width: int) -> Image.Image:
    """The longest parts are cut short first, so that the last part still tells two kinds apart."""
    parts = [one_line(part) for part in parts]
    for most in range(max(map(len, parts)), 1, -1):
        text = " / ".join(clipped(part, most) for part in parts)
        if width_of(text, _SIZE, bold=True) * _SQUEEZE <= width:
            return narrowed(text, width, _SIZE)
    return narrowed(" / ".join(parts), width, _SIZE)


def _draw_table(image: Image.Image, table: MetagameTable, y: int) -> int:
    """Returns where it ends."""
    left, (first, *others) = MARGIN + _PADDING, table.headings
    width = INNER - _COLUMN * len(others) - 2 * _PADDING
    right_edges = range(left + width + _COLUMN, MARGIN + INNER, _COLUMN)
    stamp(image, narrowed(first, width, _HEADING_SIZE), (left, y + _HEADINGS // 2), GOLD, "lm")
    for heading, x in zip(others, right_edges, strict=True):
        stamp(image, narrowed(heading, _FIGURE, _HEADING_SIZE), (x, y + _HEADINGS // 2), MUTED, "rm")
    y += _HEADINGS
    for row in table.rows:
        length = max(2 * _PADDING, (width + 2 * _PADDING) * row.decks // table.most_decks)
        stamp(image, rounded((INNER, _ROW), 12), (MARGIN, y), PANEL, "lt")
        stamp(image, rounded((length, _ROW), 12), (MARGIN, y), EDGE, "lt")
        stamp(image, _name(row.name, width), (left, y + _ROW // 2), WHITE, "lm")
        for figure, x in zip(row.figures, right_edges, strict=True):
            stamp(image, narrowed(figure, _FIGURE, _SIZE), (x, y + _ROW // 2), WHITE, "rm")
        y += _ROW + _GAP
    return y


def metagame_picture(title: str, subtitle: str, tables: Sequence[MetagameTable]) -> Picture:
    height = sum(_HEADINGS + len(table.rows) * (_ROW + _GAP) + _BETWEEN_TABLES for table in tables)
    image, y = page(title, subtitle, height - _BETWEEN_TABLES, "")
    for table in tables:
        y = _draw_table(image, table, y) + _BETWEEN_TABLES
    entries = [f"{row.words}." for table in tables for row in table.rows]
    return encoded(image, alt_text(f"{one_line(title)}, {one_line(subtitle)}.", entries, len(entries)))
