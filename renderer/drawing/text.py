"""Makes text fit: tidying, shrinking, wrapping and, as a last resort, cutting short."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageFilter, ImageOps

from renderer.drawing.cache import sprites
from renderer.drawing.canvas import LEGIBLE, Box, Size, stamp
from renderer.drawing.fonts import JOINERS, follows, lettering, right_to_left, uncluttered, width_of
from renderer.drawing.theme import NIGHT, WHITE, Colour

ELLIPSIS = "…"
_LONGEST_NAME = 40
_LONGEST_WORD = 24
"""Anything longer is broken across lines rather than shrunk to fit on one."""
_LEADING = 1.2
_NARROWEST = 0.74


def clipped(text: str, limit: int) -> str:
    """A backslash goes with the Markdown character that it was escaping."""
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\ \n") + ELLIPSIS


def tidy_name(name: str, seat: int) -> str:
    tidy = " ".join(uncluttered(name).split()).strip(JOINERS + " ")
    return clipped(tidy, _LONGEST_NAME) or f"Player {seat + 1}"


@lru_cache(maxsize=2048)
def shortened(text: str, size: int, width: int, bold: bool = True) -> str:
    if width_of(text, size, bold) <= width:
        return text

    def cut(length: int) -> str:
        return text[:length].rstrip() + ELLIPSIS

    return cut(bisect_right(range(1, len(text)), width, key=lambda length: width_of(cut(length), size, bold)))


def fitting_size(text: str, width: int, largest: int, smallest: int, bold: bool = True) -> int:
    sizes = range(largest, smallest, -2)
    return next((size for size in sizes if width_of(text, size, bold) <= width), smallest)


def fitted(text: str, width: int, largest: int, smallest: int, bold: bool = True) -> Image.Image:
    """A mask of one line, as large as fits."""
    size = fitting_size(text, width, largest, smallest, bold)
    return lettering(shortened(text, size, width, bold), size, bold)


@sprites
def narrowed(text: str, width: int, size: int = LEGIBLE, bold: bool = True) -> Image.Image:
    """A mask of one line that keeps its height: it is squeezed to fit, and only then cut short."""
    line = lettering(shortened(text, size, round(width / _NARROWEST), bold), size, bold)
    return line if line.width <= width else line.resize((width, line.height), Image.Resampling.BICUBIC)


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


def _breaks_freely(word: str) -> bool:
    return len(word) > _LONGEST_WORD or any(unicodedata.east_asian_width(each) == "W" for each in word)


def _letters(word: str) -> Iterator[str]:
    """Each with its accents."""
    start = 0
    for end in range(1, len(word) + 1):
        if end == len(word) or not follows(word[end]):
            yield word[start:end]
            start = end


def _wrap(text: str, size: int, width: int, bold: bool, *, break_any_word: bool) -> Iterator[str]:
    space = width_of(" ", size, bold)
    for paragraph in text.splitlines():
        line, used = "", 0
        for word in filter(None, paragraph.split(" ")):
            too_wide = len(word) > 4 * _LONGEST_WORD or width_of(word, size, bold) > width
            broken = too_wide and (break_any_word or _breaks_freely(word))
            for index, piece in enumerate(_letters(word) if broken else (word,)):
                needed, gap = width_of(piece, size, bold), " " if line and not index else ""
                used += needed + space * len(gap)
                if line and used > width:
                    yield line
                    line, used = piece, needed
                else:
                    line += gap + piece
        if line:
            yield line


@lru_cache(maxsize=1024)
def wrapped(text: str, room: Size, largest: int, smallest: int, bold: bool = True) -> Block:
    width, height = room
    for size in (*range(largest, smallest, -2), smallest):
        most = height // round(size * _LEADING)
        # One line too many settles it, however long the text.
        wrapping = _wrap(text, size, width, bold, break_any_word=size == smallest)
        lines = list(islice(wrapping, max(1, most) + 1))
        if len(lines) <= most and all(width_of(line, size, bold) <= width for line in lines):
            return Block(size, tuple(lines), whole=True)
    if len(lines) > max(1, most):
        lines[-2:] = [lines[-2] + ELLIPSIS]
    return Block(smallest, tuple(shortened(line, smallest, width, bold) for line in lines), whole=False)


def given_room(text: str, box: Box, rises: tuple[int, ...], sizes: tuple[int, int, int]) -> tuple[Block, int]:
    """The text, and by how much its box must grow upwards to hold it.

    `sizes` are the largest, the smallest that is worth growing to keep, and the smallest of all.
    """
    largest, comfortable, smallest = sizes
    for rise in rises:
        least = smallest if rise == rises[-1] else comfortable
        if (block := wrapped(text, box.raised(rise).size, largest, least)).whole:
            break
    return block, rise


def write(image: Image.Image, block: Block, box: Box, colour: Colour, *, bold: bool = True) -> None:
    """Left-aligned and vertically centred."""
    for line, y in _rows(block, box):
        stamp(image, lettering(line, block.size, bold), (box.x, y), colour, "lm")


def write_name(image: Image.Image, name: str, box: Box) -> None:
    """The name on a full-size card: on one line while that stays large, and otherwise wrapped."""
    line = wrapped(name, (box.width, 72), 60, 38)
    write(image, line if line.whole else wrapped(name, box.size, 38, 22), box, WHITE)


def write_marked(
    image: Image.Image, block: Block, box: Box, colours: tuple[Colour, Colour], keywords: re.Pattern[str]
) -> None:
    """As `write`, with keywords in bold and the second colour. The block must be wrapped as bold.

    `keywords` has exactly one group, round the whole of it.
    """
    for line, y in _rows(block, box):
        x = box.x
        # Drawn piece by piece, a right-to-left line would come out backwards.
        for index, part in enumerate([line] if right_to_left(line) else keywords.split(line)):
            marked = index % 2 == 1
            stamp(image, lettering(part, block.size, marked), (x, y), colours[marked], "lm")
            x += width_of(part, block.size, marked)


def _rows(block: Block, box: Box) -> list[tuple[str, int]]:
    first = box.middle[1] - block.pitch * (len(block.lines) - 1) // 2
    return [(line, first + row * block.pitch) for row, line in enumerate(block.lines)]
