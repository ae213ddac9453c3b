"""Makes text fit: tidying, shrinking, wrapping and, as a last resort, cutting short."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageFilter, ImageOps

from renderer.cache import sprites
from renderer.canvas import Box, Size, stamp
from renderer.fonts import JOINERS, lettering, width_of
from renderer.theme import NIGHT, Colour

ELLIPSIS = "…"
_LONGEST_NAME = 40
_MOST_MARKS = 2
_LEADING = 1.2
_CLUTTER = re.compile("[\u0334-\u0338\ufe00-\ufe0f\U000e0100-\U000e01ef\u115f\u1160\u2800\u3164\uffa0]")
"""Strokes through letters, variation selectors, and the blanks that Unicode counts as letters or symbols."""


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + ELLIPSIS


def tidy_name(name: str, seat: int) -> str:
    """A player's name on one line, without control characters or towers of accents."""
    kept, marks = [], 0
    for character in _CLUTTER.sub("", unicodedata.normalize("NFC", name)):
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Co", "Cs") and not (character.isspace() or character in JOINERS):
            continue
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= _MOST_MARKS:
            kept.append(character)
    tidy = " ".join("".join(kept).split()).strip(JOINERS + " ")
    return clipped(tidy, _LONGEST_NAME) or f"Player {seat + 1}"


@lru_cache(maxsize=2048)
def shortened(text: str, size: int, width: int, bold: bool = True) -> str:
    if width_of(text, size, bold) <= width:
        return text
    cuts = (text[:length].rstrip() + ELLIPSIS for length in range(len(text) - 1, 0, -1))
    return next((cut for cut in cuts if width_of(cut, size, bold) <= width), ELLIPSIS)


def fitting_size(text: str, width: int, largest: int, smallest: int, bold: bool = True) -> int:
    sizes = range(largest, smallest, -2)
    return next((size for size in sizes if width_of(text, size, bold) <= width), smallest)


def fitted(text: str, width: int, largest: int, smallest: int, bold: bool = True) -> Image.Image:
    """A mask of one line, as large as fits."""
    size = fitting_size(text, width, largest, smallest, bold)
    return lettering(shortened(text, size, width, bold), size, bold)


@sprites
def numeral(text: str, room: Size, colour: Colour) -> Image.Image:
    """A tile of a number as large as fits, with a dark halo that keeps it legible on any art."""
    reach = room[1] // 10
    line = fitted(text, *room, smallest=room[1] // 3)
    digits = ImageOps.expand(line.crop(line.getbbox()), reach)
    halo = digits.filter(ImageFilter.GaussianBlur(reach / 2.6)).point(lambda value: min(215, value * 3))
    tile = Image.new("RGBA", digits.size, NIGHT)
    tile.putalpha(halo)
    stamp(tile, digits, (0, 0), colour, "lt")
    return tile


class Block(NamedTuple):
    """Wrapped text."""

    size: int
    lines: tuple[str, ...]
    whole: bool
    """False if some had to be cut."""

    @property
    def pitch(self) -> int:
        return round(self.size * _LEADING)


def _wrap(text: str, size: int, width: int, bold: bool) -> list[str]:
    lines: list[str] = []
    space = width_of(" ", size, bold)
    for paragraph in text.splitlines():
        used = width
        for word in filter(None, paragraph.split(" ")):
            needed = width_of(word, size, bold)
            used += space + needed
            if used <= width:
                lines[-1] += " " + word
            else:
                lines.append(word)
                used = needed
    return lines


@lru_cache(maxsize=1024)
def wrapped(text: str, room: Size, largest: int, smallest: int, bold: bool = True) -> Block:
    width, height = room
    for size in (*range(largest, smallest, -2), smallest):
        block = Block(size, tuple(_wrap(text, size, width, bold)), whole=True)
        if len(block.lines) * block.pitch <= height and all(
            width_of(line, size, bold) <= width for line in block.lines
        ):
            return block
    lines = list(block.lines[: max(1, height // block.pitch)])
    if len(lines) < len(block.lines):
        lines[-1] += ELLIPSIS
    return Block(smallest, tuple(shortened(line, smallest, width, bold) for line in lines), whole=False)


def write(image: Image.Image, block: Block, box: Box, colour: Colour, *, bold: bool = True) -> None:
    """Ranged left, and in the middle from top to bottom."""
    for line, y in _rows(block, box):
        stamp(image, lettering(line, block.size, bold), (box.x, y), colour, "lm")


def write_marked(
    image: Image.Image, block: Block, box: Box, colours: tuple[Colour, Colour], keywords: re.Pattern[str]
) -> None:
    """As `write`, with keywords in bold and the second colour. The block must be wrapped as bold.

    `keywords` has exactly one group, round the whole of it.
    """
    for line, y in _rows(block, box):
        x = box.x
        for index, part in enumerate(keywords.split(line)):
            marked = index % 2 == 1
            stamp(image, lettering(part, block.size, marked), (x, y), colours[marked], "lm")
            x += width_of(part, block.size, marked)


def _rows(block: Block, box: Box) -> list[tuple[str, int]]:
    first = box.middle[1] - block.pitch * (len(block.lines) - 1) // 2
    return [(line, first + row * block.pitch) for row, line in enumerate(block.lines)]
