"""The whole board. The Actives face each other across the middle, and each side mirrors the other."""

from collections.abc import Hashable

from PIL import Image

from renderer.drawing.canvas import BOARD_WIDTH, Box, stamp
from renderer.drawing.chips import CHIP_HEIGHT, draw_chips, height_needed
from renderer.drawing.fonts import lettering
from renderer.drawing.theme import MUTED, NIGHT
from renderer.shared.marks import Marks, draw_mark
from renderer.vcard.bars import draw_player, draw_status
from renderer.vcard.spots import ACTIVE, BACKSTAGE, MASCOT_SIZE, draw_mascot, draw_spot
from renderer.vcard.status_chips import side_chips
from rules.core.engine.state import SEATS
from rules.vcard.model.view import BoardView

# The top half, measured from the far edge.
_PLAYER = Box(5, 4, 710, 36)
_SPOTS = (Box(5, 172, *ACTIVE.size), *(Box(5 + 179 * index, 46, *BACKSTAGE.size) for index in range(4)))
_MASCOT = Box(542, 172, *MASCOT_SIZE)
_HALF = 282

_EXTRAS = (710, 2 * CHIP_HEIGHT + 2)
"""The most room for what else a side has. It is next to the middle, and only there if it is needed."""
_STATUS_HEIGHT = 62
_FOOTER = 14
_NOTICE = "Duelhall · Unofficial fan project"


def changes(before: BoardView, board: BoardView) -> Marks:
    marks: dict[Hashable, int] = {}
    for seat in SEATS if "setup" not in (before.phase, board.phase) else ():
        old, new = before.sides[seat], board.sides[seat]
        for spot, (was, vt) in enumerate(zip(old.spots, new.spots, strict=True)):
            if was != vt or (spot in old.burned) != (spot in new.burned):
                same = was and vt and was.card and vt.card and was.card.line == vt.card.line
                marks[seat, spot] = vt.pl - was.pl if same and vt and was else 0
        if old.mascot != new.mascot:
            marks[seat, "mascot"] = 0
    return marks


def draw_board(board: BoardView, names: tuple[str, ...], bottom: int, marks: Marks) -> Image.Image:
    extras = [side_chips(board, seat) for seat in SEATS]
    rows = [height_needed(chips, _EXTRAS) + 5 if chips else 0 for chips in extras]
    height = 2 * _HALF + sum(rows) + _STATUS_HEIGHT
    image = Image.new("RGB", (BOARD_WIDTH, height + _FOOTER), NIGHT)
    stamp(image, lettering(_NOTICE, 13), (BOARD_WIDTH - 16, height + _FOOTER // 2 - 2), MUTED, "rm")
    for seat in SEATS:
        flipped_in = height if seat == bottom else 0
        _draw_side(image, board, seat, names[seat], flipped_in, marks)
        draw_chips(image, extras[seat], _seated(Box(5, _HALF, _EXTRAS[0], rows[seat] - 5), flipped_in))
    draw_status(image, Box(5, _HALF + rows[1 - bottom], 710, _STATUS_HEIGHT), board, names, bottom)
    return image


def _seated(box: Box, flipped_in: int) -> Box:
    """`flipped_in` is the table's height for the bottom side, and 0 for the top."""
    return box._replace(y=flipped_in - box.y - box.height) if flipped_in else box


def _draw_side(
    image: Image.Image, board: BoardView, seat: int, name: str, flipped_in: int, marks: Marks
) -> None:
    side = board.sides[seat]
    draw_player(image, _seated(_PLAYER, flipped_in), side, name, lit=seat in (board.player, board.winner))
    places: dict[int | str, Box] = {spot: _seated(box, flipped_in) for spot, box in enumerate(_SPOTS)}
    places["mascot"] = _seated(_MASCOT, flipped_in)
    for spot, vt in enumerate(side.spots):
        draw_spot(image, places[spot].corner, spot, vt, spot in side.burned)
    draw_mascot(image, places["mascot"].corner, side.mascot)
    for key, box in places.items():
        draw_mark(image, box, box.at(box.width - 10, 7), marks.get((seat, key)))
