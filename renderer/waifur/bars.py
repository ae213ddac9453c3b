"""Each player's strip: name, SCORE, the COOLDOWN track, hand and deck."""

from PIL import Image

from renderer.cache import tiles
from renderer.canvas import Box, Size, place, place_solid, stamp
from renderer.fonts import lettering
from renderer.text import fitted
from renderer.theme import GOLD, MUTED, NIGHT, WHITE, Colour, mix
from renderer.waifur.plates import GLASS, SEAT_COLOURS, STEEL, chamfered, plate
from rules.waifur.view import SideView

SCORE_CARDS = 5
_CUT = 14
_SCORE, _COOLDOWN, _HAND, _DECK = 384, 678, 986, 1116
"""Where each label ends and its figures begin."""
_ZONE = (52, 40)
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
            image, Box(box.x + _COOLDOWN + 6 + zone * _ZONE_STEP, y - 20, *_ZONE), zone + 1, count, colour
        )
    for x, count in ((_HAND, side.hand), (_DECK, side.deck)):
        stamp(image, lettering(str(count), 38), (box.x + x + 5, y), WHITE, "lm")


def _draw_zone(image: Image.Image, box: Box, zone: int, count: int, colour: Colour) -> None:
    place(image, plate(box.size, 0, NIGHT, colour if count else STEEL, 1), box.corner)
    place(
        image, plate((16, box.height), 0, colour if count else STEEL, colour if count else STEEL), box.corner
    )
    stamp(image, lettering(str(zone), 19), box.at(8, box.height // 2), NIGHT if count else MUTED)
    if count:
        stamp(image, fitted(str(count), 33, 32, 20), box.at(34, box.height // 2), WHITE)


@tiles
def _strip(size: Size, colour: Colour, *, lit: bool) -> Image.Image:
    fill, edge = (mix(GLASS, colour, 0.2), colour) if lit else (GLASS, mix(GLASS, colour, 0.4))
    image = plate(size, _CUT, fill, edge, 3 if lit else 2).copy()
    for label, x in (("SCORE", _SCORE), ("COOLDOWN", _COOLDOWN), ("HAND", _HAND), ("DECK", _DECK)):
        stamp(image, lettering(label, 21), (x, size[1] // 2), mix(MUTED, WHITE, 0.3), "rm")
    return image
