"""The whole board. The Actives face each other on the left, and each side mirrors the other."""

from PIL import Image, ImageChops

from renderer.drawing.cache import tiles
from renderer.drawing.canvas import WIDTH, Box, stamp
from renderer.drawing.chips import brief_width, draw_chips
from renderer.drawing.fonts import lettering
from renderer.drawing.patterns import glow, tinted
from renderer.drawing.theme import EDGE, MUTED, NIGHT, Tones, mix
from renderer.vcard.bars import draw_player, draw_status, draw_versus
from renderer.vcard.spots import ACTIVE, BACKSTAGE, draw_spot
from renderer.vcard.status_chips import side_chips
from rules.vcard.model.view import BoardView

_HEIGHT = 780
_TABLE = 764
"""The height of the part that is mirrored, above the footer."""

# Seat 1's half.
_SPOTS = (Box(10, 6, *ACTIVE.size), *(Box(376 + 206 * index, 74, *BACKSTAGE.size) for index in range(4)))
_PLAYER = Box(376, 6, 814, 62)
_EXTRAS = Box(376, 290, 814, 53)
_EXTRA_HEIGHTS = (44, 36, 30, 25)

_STATUS = Box(376, 347, 814, 70)
_VERSUS = Box(10, 358, 350, 48)
_TABLE_TONES = Tones(NIGHT, (36, 36, 76), (74, 58, 136), (150, 120, 220))


def draw_board(board: BoardView, names: tuple[str, ...]) -> Image.Image:
    image = _table().copy()
    for seat, name in enumerate(names):
        _draw_side(image, board, seat, name)
    draw_status(image, _STATUS, board, names)
    draw_versus(image, _VERSUS, board)
    return image


def _seated(box: Box, seat: int) -> Box:
    return box if seat else box._replace(y=_TABLE - box.y - box.height)


def _draw_side(image: Image.Image, board: BoardView, seat: int, name: str) -> None:
    side = board.sides[seat]
    draw_player(image, _seated(_PLAYER, seat), side, name, lit=seat in (board.player, board.winner))
    for spot, (box, vt) in enumerate(zip(_SPOTS, side.spots, strict=True)):
        draw_spot(image, _seated(box, seat).corner, spot, vt, spot in side.burned)
    extras = _seated(_EXTRAS, seat)
    if chips := side_chips(board, seat):
        # Fewer words at a size that a phone can read are better than all of them at one that it cannot.
        legible = _EXTRA_HEIGHTS[:2]
        heights = legible if brief_width(chips, legible[-1]) <= extras.width else _EXTRA_HEIGHTS
        draw_chips(image, chips, extras, heights, centred=True)
    else:
        stamp(
            image, lettering("No Mascot", 25), extras.at(12, extras.height // 2), mix(EDGE, MUTED, 0.4), "lm"
        )


@tiles
def _table() -> Image.Image:
    size = (WIDTH, _HEIGHT)
    light = ImageChops.add(glow(size, _VERSUS.middle, 520, 150, 0), glow(size, _STATUS.middle, 640, 110, 0))
    image = tinted(light, _TABLE_TONES)
    stamp(image, lettering("Duelhall · Unofficial fan project", 16), (WIDTH - 16, _HEIGHT - 11), MUTED, "rm")
    return image
