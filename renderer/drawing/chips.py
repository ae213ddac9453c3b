"""Chips are small coloured labels. They shrink and abbreviate to fit the space that they share."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from renderer.drawing.cache import sprites
from renderer.drawing.canvas import Box, Point, Size, place, rounded, stamp
from renderer.drawing.fonts import lettering, width_of
from renderer.drawing.shapes import Shape, silhouette
from renderer.drawing.text import shortened
from renderer.drawing.theme import INK, PAPER, Colour

_GAP = 3


class Chip(NamedTuple):
    label: str
    brief: str
    """Stands in for the label when room is short. Empty if the icons say enough."""
    icons: tuple[Shape, ...] = ()
    fill: Colour = PAPER
    ink: Colour = INK


class _Metrics(NamedTuple):
    padding: int
    icon: int
    font: int

    @classmethod
    def of(cls, height: int) -> "_Metrics":
        return cls(round(height * 0.18), round(height * 0.7), min(round(height * 0.72), height // 2 + 8))


def chip_width(chip: Chip, height: int) -> int:
    padding, icon, font = _Metrics.of(height)
    words = width_of(chip.label, font) + 3 if chip.label else -2
    return 2 * padding + len(chip.icons) * (icon + 2) + words


def brief_width(chips: tuple[Chip, ...], height: int) -> int:
    """The least room that holds them all in one row."""
    return sum(chip_width(chip._replace(label=chip.brief), height) + _GAP + height // 12 for chip in chips)


@sprites
def _drawn(chip: Chip, height: int) -> Image.Image:
    padding, icon, font = _Metrics.of(height)
    image = Image.new("RGB", (chip_width(chip, height), height), chip.fill)
    for index, figure in enumerate(chip.icons):
        stamp(image, silhouette(figure, icon), (padding + index * (icon + 2), height // 2), chip.ink, "lm")
    stamp(image, lettering(chip.label, font), (image.width - padding, height // 2), chip.ink, "rm")
    image.putalpha(rounded(image.size, height // 4))
    return image


def _flow(chips: tuple[Chip, ...], height: int, room: Size) -> list[Point]:
    """Where each goes, in rows from the top left, or nothing unless they all fit."""
    corners, x, y = [], 0, 0
    for chip in chips:
        width = chip_width(chip, height)
        if x + width > room[0]:
            x, y = 0, y + height + _GAP
        if width > room[0] or y + height > room[1]:
            return []
        corners.append((x, y))
        x += width + _GAP + height // 12
    return corners


def _abridged(chips: tuple[Chip, ...], height: int, room: Size) -> tuple[Chip, ...]:
    """As much as fits: earlier chips keep their labels first, and at worst the last are only counted."""
    brief = tuple(chip._replace(label=chip.brief) for chip in chips)
    if not _flow(brief, height, room):
        # One long name must not crowd out all the rest.
        font, most = _Metrics.of(height).font, max(room[0] // 4, 3 * height)
        brief = tuple(chip._replace(label=shortened(chip.label, font, most)) for chip in brief)
    if not _flow(brief, height, room):
        cuts = ((*brief[:-left], Chip(f"{left} more", "")) for left in range(1, len(brief) + 1))
        return next((cut for cut in cuts if _flow(cut, height, room)), ())
    for index, chip in enumerate(chips):
        if _flow(fuller := (*brief[:index], chip, *brief[index + 1 :]), height, room):
            brief = fuller
    return brief


class Arrangement(NamedTuple):
    height: int
    placed: tuple[tuple[Chip, Point], ...]


@lru_cache(maxsize=1024)
def arranged(chips: tuple[Chip, ...], room: Size, heights: tuple[int, ...]) -> Arrangement:
    """`heights` are those that a chip may have, largest first."""
    height = next((height for height in heights if _flow(chips, height, room)), heights[-1])
    shown = chips if _flow(chips, height, room) else _abridged(chips, height, room)
    return Arrangement(height, tuple(zip(shown, _flow(shown, height, room), strict=True)))


def draw_chips(
    image: Image.Image, chips: tuple[Chip, ...], box: Box, heights: tuple[int, ...], *, centred: bool = False
) -> None:
    """Aligned to the bottom of the box, or centred vertically."""
    height, placed = arranged(chips, box.size, heights)
    spare = box.height - height - max((y for _, (_, y) in placed), default=0)
    for chip, (x, y) in placed:
        place(image, _drawn(chip, height), box.at(x, y + (spare // 2 if centred else spare)))
