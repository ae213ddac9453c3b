"""Each player's strip: name, SCORE, the COOLDOWN track, hand and deck."""

from PIL import Image

from renderer.drawing.cache import tiles
from renderer.drawing.canvas import Box, Size, place, place_solid, shade, stamp
from renderer.drawing.fonts import lettering
from renderer.drawing.text import fitted
from renderer.drawing.theme import GOLD, MUTED, NIGHT, WHITE, Colour, mix
from renderer.waifur.plates import GLASS, SEAT_COLOURS, STEEL, chamfered, plate
from rules.waifur.model.view import SideView

SCORE_CARDS = 5
_CUT = 14
_SCORE, _COOLDOWN, _HAND, _DECK = 384, 678, 986, 1116
"""Where each label ends and its figures begin."""
_ZONE = (50, 42)
_ZONE_STEP = 55


def draw_player(image: Image.Image, box: Box, side: SideView, seat: int, name: str, *, lit: bool) -> None:
    colour, y = SEAT_COLOURS[seat], box.middle[1]
    place_solid(image, _strip(box.size, colour, lit=lit), box.corner, _CUT)
    stamp(image, fitted(name, 280, 38, 24), (box.x + 18, y), WHITE, "lm")
    stamp(image, lettering(str(side.score), 40), (box.x + _SCORE + 16, y), GOLD)
    for card in range(SCORE_CARDS):
        held = card < side.score
        pip = chamfered((19, 30), (6, 0, 6, 0), 0 if held else 2)
        stamp(image, pip, (box.x + _SCORE + 44 + 23 * card, y), GOLD if held else STEEL)
    for zone, count in enumerate(side.cooldown):
        _draw_zone(
            image, Box(box.x + _COOLDOWN + 6 + zone * _ZONE_STEP, y - 21, *_ZONE), zone + 1, count, colour
        )
    for x, count in ((_HAND, side.hand), (_DECK, side.deck)):
        stamp(image, lettering(str(count), 38), (box.x + x + 5, y), WHITE, "lm")


def _draw_zone(image: Image.Image, box: Box, zone: int, count: int, colour: Colour) -> None:
    """The zone's number is shown as dots, since a second digit would run into the count."""
    place(image, plate(box.size, 0, NIGHT, STEEL, 1), box.corner)
    x = box.width // 2
    stamp(image, lettering(str(count), 31), box.at(x, 16), WHITE if count else STEEL)
    for pip in range(zone):
        shade(image, Box(*box.at(x + 1 - 5 * zone + 10 * pip, 32), 7, 6), colour, 255 if count else 110)


@tiles
def _strip(size: Size, colour: Colour, *, lit: bool) -> Image.Image:
    fill, edge = (mix(GLASS, colour, 0.2), colour) if lit else (GLASS, mix(GLASS, colour, 0.4))
    image = plate(size, _CUT, fill, edge, 3 if lit else 2).copy()
    for label, x in (("SCORE", _SCORE), ("COOLDOWN", _COOLDOWN), ("HAND", _HAND), ("DECK", _DECK)):
        stamp(image, lettering(label, 21), (x, size[1] // 2), mix(MUTED, WHITE, 0.3), "rm")
    return image
