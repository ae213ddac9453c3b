"""Chips are small coloured labels. They shrink and abbreviate to fit the space that they share."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from renderer.drawing.cache import sprites
from renderer.drawing.canvas import LEGIBLE, Box, Point, Size, place, rounded, stamp
from renderer.drawing.fonts import lettering, width_of
from renderer.drawing.shapes import Shape, silhouette
from renderer.drawing.text import ELLIPSIS, shortened
from renderer.drawing.theme import INK, PAPER, Colour

CHIP_HEIGHT = 28
"""The least that holds legible type."""
_GAP = 2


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
        return cls(height // 7, round(height * 0.7), max(LEGIBLE, height // 2 + 8))


def chip_width(chip: Chip, height: int) -> int:
    padding, icon, font = _Metrics.of(height)
    words = width_of(chip.label, font) + 3 if chip.label else -2
    return 2 * padding + len(chip.icons) * (icon + 2) + words


def brief_width(chips: tuple[Chip, ...], height: int = CHIP_HEIGHT) -> int:
    """The least room that holds them all in one row."""
    return sum(chip_width(chip._replace(label=chip.brief), height) + _GAP for chip in chips)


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
        x += width + _GAP
    return corners


def _abridged(chips: tuple[Chip, ...], height: int, room: Size) -> tuple[Chip, ...]:
    """As much as fits: earlier chips keep their labels first, and at worst the last are only counted."""
    brief = tuple(chip._replace(label=chip.brief) for chip in chips)
    if not _flow(brief, height, room):
        # One long name must not crowd out all the rest.
        font, most = _Metrics.of(height).font, max(room[0] // 4, 3 * height)
        brief = tuple(chip._replace(label=shortened(chip.label, font, most)) for chip in brief)
    if not _flow(brief, height, room):
        cuts = ((*brief[:-left], Chip(f"{ELLIPSIS}{left}", "")) for left in range(1, len(brief) + 1))
        return next((cut for cut in cuts if _flow(cut, height, room)), ())
    for index, chip in enumerate(chips):
        if _flow(fuller := (*brief[:index], chip, *brief[index + 1 :]), height, room):
            brief = fuller
    return brief


@lru_cache(maxsize=4096)
def arranged(
    chips: tuple[Chip, ...], room: Size, height: int = CHIP_HEIGHT
) -> tuple[tuple[Chip, Point], ...]:
    shown = chips if _flow(chips, height, room) else _abridged(chips, height, room)
    return tuple(zip(shown, _flow(shown, height, room), strict=True))


def height_needed(chips: tuple[Chip, ...], room: Size, height: int = CHIP_HEIGHT) -> int:
    return max((y + height for _, (_, y) in arranged(chips, room, height)), default=0)


def draw_chips(
    image: Image.Image, chips: tuple[Chip, ...], box: Box, height: int = CHIP_HEIGHT, *, centred: bool = False
) -> None:
    """Aligned to the bottom of the box, or centred vertically."""
    spare = box.height - height_needed(chips, box.size, height)
    for chip, (x, y) in arranged(chips, box.size, height):
        place(image, _drawn(chip, height), box.at(x, y + (spare // 2 if centred else spare)))
