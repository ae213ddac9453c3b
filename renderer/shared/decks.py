"""Lays out a deck of any game's cards as a list in two columns, with names that can be read on a phone."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from PIL import Image, ImageDraw

from renderer.drawing.canvas import WIDTH, Box, stamp
from renderer.drawing.encoding import encoded
from renderer.drawing.fonts import uncluttered
from renderer.drawing.picture import Picture
from renderer.drawing.text import Block, fitted, wrapped, write
from renderer.drawing.theme import NIGHT, WHITE
from renderer.shared.hands import HandLook
from rules.core.engine.cards import Card
from rules.core.text.wording import counted

C = TypeVar("C", bound=Card)

NAME_SIZES = WIDTH * 23 // 600, WIDTH // 30
"""The largest and the smallest, which is 10 px when the picture is 300 px wide."""
_MOST_LINES = 4
_MARGIN = 8
_COLUMN = (WIDTH - _MARGIN) // 2
_COUNT_WIDTH = 68
_PADDINGS = (30, 20, 10, 0)
"""Round each name. A long list gives it up, since Discord shrinks a picture that is taller than wide."""


class _Row(NamedTuple):
    name: Block
    height: int


def _name(title: str, width: int, largest: int) -> Block:
    title = " ".join(uncluttered(title).split())
    smallest = NAME_SIZES[1]
    line = wrapped(title, (width, largest * 3 // 2), largest, smallest)
    return line if line.whole else wrapped(title, (width, _MOST_LINES * line.pitch), smallest, smallest)


def _columns(rows: Sequence[_Row]) -> tuple[int, int]:
    """How many rows go on the left, and the height of the taller column."""
    ends = [0, *accumulate(row.height for row in rows)]
    left = min(reversed(range(len(ends))), key=lambda at: max(ends[at], ends[-1] - ends[at]))
    return left, max(ends[left], ends[-1] - ends[left])


def _layout(titles: Sequence[str]) -> tuple[list[_Row], int]:
    """The rows, and the width of the art in each."""
    for padding in _PADDINGS:
        art_width = 32 + 2 * padding if padding else 16
        largest = NAME_SIZES[0 if padding else 1]
        names = [_name(title, _COLUMN - _COUNT_WIDTH - art_width - 3 * _MARGIN, largest) for title in titles]
        rows = [_Row(name, len(name.lines[1:]) * name.pitch + 44 + padding) for name in names]
        if _columns(rows)[1] + _MARGIN <= WIDTH:
            break
    return rows, art_width


def deck_picture(cards: Sequence[C], look: Callable[[C], HandLook]) -> Picture:
    copies = Counter(cards)
    rows, art_width = _layout([card.title for card in copies])
    left, height = _columns(rows)
    image, x, y = Image.new("RGB", (WIDTH, height + _MARGIN), NIGHT), 0, _MARGIN
    for index, ((card, count), row) in enumerate(zip(copies.items(), rows, strict=True)):
        if index == left:
            x, y = _COLUMN, _MARGIN
        plate = Box(x + _COUNT_WIDTH + _MARGIN, y, _COLUMN - _COUNT_WIDTH - _MARGIN, row.height - 4)
        window, card_look = Box(0, 0, art_width, plate.height), look(card)
        art = card_look.art(window.size, window.middle, min(window.size) * 2 // 5, window)
        ImageDraw.Draw(image).rounded_rectangle(
            (plate.x, y, plate.right - 1, y + plate.height - 1),
            10,
            card_look.tones.dark,
            corners=(False, True, True, False),
        )
        image.paste(art, plate.corner)
        number = fitted(f"{count}×", _COUNT_WIDTH - 4, NAME_SIZES[0], 20)
        stamp(image, number, (plate.x - 6, plate.middle[1]), WHITE, "rm")
        write(image, row.name, plate._replace(x=plate.x + art_width + _MARGIN), WHITE)
        y += row.height
    entries = ", ".join(f"{card.title} ×{count}" for card, count in copies.items())
    return encoded(image, f"{counted(len(cards), 'card')}: {entries}.")
