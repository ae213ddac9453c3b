"""Each player's strip: name, SCORE, the COOLDOWN track, hand and deck."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.cache import tiles
from renderer.drawing.canvas import LEGIBLE, Box, Size, flattened, place, stamp
from renderer.drawing.fonts import lettering
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import narrowed
from renderer.drawing.theme import GOLD, MUTED, NIGHT, WHITE, Colour, mix
from renderer.shared.headlines import draw_counts
from renderer.waifur.plates import GLASS, SEAT_COLOURS, STEEL, plate
from rules.waifur.model.view import SideView

_CUT = 10
_SCORE, _COOLDOWN = 290, 350
"""Where each label ends and its figures begin."""
_ZONE = (33, 28)
_ZONES = 4


def draw_player(image: Image.Image, box: Box, side: SideView, seat: int, name: str, *, lit: bool) -> None:
    y = box.middle[1]
    place(image, _strip(box.size, SEAT_COLOURS[seat], lit=lit), box.corner)
    stamp(image, narrowed(name, 194, 26), (box.x + 10, y), WHITE, "lm")
    stamp(image, lettering(str(side.score), 28), (box.x + _SCORE + 3, y), GOLD, "lm")
    for zone, count in enumerate(side.cooldown):
        stamp(image, lettering(str(count), LEGIBLE), (box.x + _zone_x(zone), y), WHITE if count else STEEL)
    draw_counts(image, (box.right - 10, y), (("Hand", side.hand), ("Deck", side.deck)))


def _zone_x(zone: int) -> int:
    return _COOLDOWN + 20 + zone * (_ZONE[0] + 2)


@tiles
def _strip(size: Size, colour: Colour, *, lit: bool) -> Image.Image:
    fill, edge = (mix(GLASS, colour, 0.2), colour) if lit else (GLASS, mix(GLASS, colour, 0.4))
    image, y = flattened(plate(size, _CUT, fill, edge)), size[1] // 2
    stamp(image, lettering("SCORE", LEGIBLE, bold=False), (_SCORE, y), MUTED, "rm")
    stamp(image, silhouette(icons.HOURGLASS, 22), (_COOLDOWN, y), MUTED, "rm")
    for zone in range(_ZONES):
        place(image, plate(_ZONE, 0, NIGHT, STEEL, 1), (_zone_x(zone), y), "mm")
    return image
