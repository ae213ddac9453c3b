"""Marks the pieces that have changed since a player last looked."""

from collections.abc import Hashable, Mapping

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.cache import sprites
from renderer.drawing.canvas import Box, Point, panel, place, rounded, stamp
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


def draw_mark(image: Image.Image, box: Box, corner: Point, rise: int | None) -> None:
    """A ring round the piece, and on it a disc that says which way its figure went."""
    if rise is not None:
        direction, ring = (rise > 0) - (rise < 0), box.inset(-_RING, -_RING)
        stamp(image, rounded(ring.size, _RADIUS, _RING + 2), ring.corner, _LOOKS[direction][1], "lt")
        place(image, _disc(direction), corner, "mm")
