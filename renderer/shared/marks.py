"""Marks the pieces that have changed since a player last looked."""

from collections.abc import Hashable, Mapping

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.cache import sprites
from renderer.drawing.canvas import Box, Point, panel, place, stamp
from renderer.drawing.shapes import silhouette
from renderer.drawing.theme import BAD, GOOD, INK, NIGHT, WHITE

Marks = Mapping[Hashable, int]
"""By a game's own key for each changed piece: how far its main figure rose, which may be 0."""

_LOOKS = {1: (icons.UP, GOOD), -1: (icons.DOWN, BAD), 0: (icons.SPARK, WHITE)}
_RING = 3
_RADIUS = 14
_DISC = 28


@sprites
def _disc(direction: int) -> Image.Image:
    icon, colour = _LOOKS[direction]
    disc = panel((_DISC, _DISC), _DISC // 2, colour, NIGHT).copy()
    stamp(disc, silhouette(icon, 18), (_DISC // 2, _DISC // 2), INK)
    return disc


def draw_ring(image: Image.Image, box: Box, rise: int | None) -> None:
    """Call it before the piece is drawn, which leaves only a rim of it showing."""
    if rise is not None:
        ring = box.inset(-_RING, -_RING)
        colour = _LOOKS[(rise > 0) - (rise < 0)][1]
        place(image, panel(ring.size, _RADIUS, colour, colour), ring.corner)


def draw_mark(image: Image.Image, corner: Point, rise: int | None) -> None:
    if rise is not None:
        place(image, _disc((rise > 0) - (rise < 0)), corner, "mm")
