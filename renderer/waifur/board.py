"""The whole board. Each side is a row of three waifur, with their programs under them."""

from PIL import Image, ImageDraw

from renderer.drawing.cache import tiles
from renderer.drawing.canvas import WIDTH, Box, stamp
from renderer.drawing.chips import draw_chips
from renderer.drawing.fonts import lettering
from renderer.drawing.patterns import glow
from renderer.drawing.theme import MUTED, mix
from renderer.shared.badges import badge_chips
from renderer.waifur import portraits, programs
from renderer.waifur.bars import draw_player
from renderer.waifur.plates import SEAT_COLOURS, STEEL, chamfered
from renderer.waifur.status_bar import draw_status
from rules.waifur.model.view import BoardView

_HEIGHT = 820
_VOID = (6, 9, 20)
_MESH = 26
_NOTICE = "Unofficial cards · Duelhall is a fan project"

# By seat.
_PLAYERS = (Box(8, 751, 1184, 52), Box(8, 5, 1184, 52))
_TEAMS = (451, 62)

_COLUMNS = (8, 406, 804)
_STATUS = Box(8, 364, 1184, 80)
_BADGE_ROW = 56
_BADGE_HEIGHTS = (52, 44, 36)


def draw_board(board: BoardView, names: tuple[str, ...]) -> Image.Image:
    image = _table().copy()
    for seat, (side, name) in enumerate(zip(board.sides, names, strict=True)):
        draw_player(image, _PLAYERS[seat], side, seat, name, lit=seat in (board.player, board.winner))
        for x, waifur in zip(_COLUMNS, side.waifur, strict=False):
            portraits.draw_waifur(image, (x, _TEAMS[seat]), waifur)
            programs.draw_programs(image, _program_area(x, seat), waifur.programs)
    draw_status(image, _STATUS, board, names)
    return _with_players_badges(image, board) if any(side.badges for side in board.sides) else image


def _with_players_badges(table: Image.Image, board: BoardView) -> Image.Image:
    """A player's strip is full, so what lasts on them gets a row of its own beyond it."""
    below, above = (_BADGE_ROW * bool(side.badges) for side in board.sides)
    image, end = Image.new("RGB", (WIDTH, above + _HEIGHT + below), _VOID), _PLAYERS[0].y + _PLAYERS[0].height
    image.paste(table.crop((0, 0, WIDTH, end)), (0, above))
    image.paste(table.crop((0, end, WIDTH, _HEIGHT)), (0, above + end + below))
    for side, y in zip(board.sides, (above + end + 4, 4), strict=True):
        if side.badges:
            draw_chips(image, badge_chips(side.badges), Box(8, y, 1184, _BADGE_ROW - 4), _BADGE_HEIGHTS)
    return image


def _program_area(x: int, seat: int) -> Box:
    width, height = portraits.SIZE
    return Box(x, _TEAMS[seat] + height + 4, width, programs.HEIGHT)


@tiles
def _table() -> Image.Image:
    size = (WIDTH, _HEIGHT)
    image = Image.new("RGB", size, _VOID)
    for seat, colour in enumerate(SEAT_COLOURS):
        stamp(image, glow(size, _PLAYERS[seat].middle, 700, 60, 0), (0, 0), colour, "lt")
        for x in _COLUMNS:
            area = _program_area(x, seat)
            stamp(image, _mesh(area), area.corner, mix(STEEL, colour, 0.3), "lt")
    stamp(image, lettering(_NOTICE, 15), (WIDTH - 24, _HEIGHT - 9), MUTED, "rm")
    return image


def _mesh(area: Box) -> Image.Image:
    mask = chamfered(area.size, (0, 0, 16, 0), 1).point(lambda value: value // 3)
    draw = ImageDraw.Draw(mask)
    for x in range(_MESH, area.width, _MESH):
        draw.line((x, 0, x, area.height), 26)
    for y in range(_MESH, area.height, _MESH):
        draw.line((0, y, area.width, y), 26)
    return mask
