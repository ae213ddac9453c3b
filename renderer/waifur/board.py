"""The whole board. Each side is a row of three waifur, with their programs under them."""

from collections.abc import Hashable
from dataclasses import replace

from PIL import Image

from renderer.drawing.canvas import BOARD_WIDTH, Box, stamp
from renderer.drawing.chips import CHIP_HEIGHT, draw_chips
from renderer.drawing.fonts import lettering
from renderer.drawing.theme import MUTED, NIGHT
from renderer.shared.badges import badge_chips
from renderer.shared.marks import Marks, draw_mark
from renderer.waifur import portraits, programs
from renderer.waifur.bars import draw_player
from renderer.waifur.status_bar import draw_status, status_height
from renderer.waifur.words import hp_left, pp_left
from rules.core.engine.state import SEATS
from rules.waifur.model.view import BoardView, SideView, WaifurView

_NOTICE = "Unofficial cards · Duelhall is a fan project"
_COLUMNS = (5, 244, 483)
_BAR = (710, 36)
_GAP = 6
_FOOTER = 14


def changes(before: BoardView, board: BoardView) -> Marks:
    marks: dict[Hashable, int] = {}
    for seat in SEATS:
        teams = zip(before.sides[seat].waifur, board.sides[seat].waifur, strict=False)
        for place, (was, waifur) in enumerate(teams):
            if _alone(was) != _alone(waifur):
                marks[seat, place] = hp_left(waifur) - hp_left(was) if was.card else 0
            if len(waifur.programs) < len(was.programs):
                marks.setdefault((seat, place), 0)
            old = list(was.programs)
            for at, program in enumerate(waifur.programs):
                if program in old:
                    old.remove(program)
                else:
                    earlier = next((each for each in old if each.card == program.card), program)
                    marks[seat, place, at] = pp_left(program) - pp_left(earlier)
    return marks


def _alone(waifur: WaifurView) -> WaifurView:
    """Without what changes every turn, or is marked on a program."""
    return replace(waifur, programs=(), mb_used=0, charge=0, has_cancelled=False)


def draw_board(board: BoardView, names: tuple[str, ...], bottom: int, marks: Marks) -> Image.Image:
    top, middle = 1 - bottom, status_height(board)
    heights = [_team_height(side) + _bar_height(side) for side in board.sides]
    image = Image.new("RGB", (BOARD_WIDTH, 4 + sum(heights) + middle + _GAP + _FOOTER), NIGHT)
    _draw_bar(image, 4, board, top, names[top])
    _draw_team(image, 4 + _bar_height(board.sides[top]), board.sides[top], top, marks)
    y = 4 + heights[top]
    draw_status(image, Box(5, y, _BAR[0], middle), board, names, bottom)
    y += middle + _GAP
    _draw_team(image, y, board.sides[bottom], bottom, marks)
    _draw_bar(image, y + _team_height(board.sides[bottom]), board, bottom, names[bottom])
    stamp(image, lettering(_NOTICE, 13), (BOARD_WIDTH - 16, image.height - 10), MUTED, "rm")
    return image


def _bar_height(side: SideView) -> int:
    return _BAR[1] + _GAP + (CHIP_HEIGHT + 3) * bool(side.badges)


def _team_height(side: SideView) -> int:
    return portraits.SIZE[1] + max((programs.height(each.programs) for each in side.waifur), default=0) + _GAP


def _draw_bar(image: Image.Image, y: int, board: BoardView, seat: int, name: str) -> None:
    side = board.sides[seat]
    draw_player(image, Box(5, y, *_BAR), side, seat, name, lit=seat in (board.player, board.winner))
    draw_chips(image, badge_chips(side.badges), Box(5, y + _BAR[1] + 3, _BAR[0], CHIP_HEIGHT))


def _draw_team(image: Image.Image, y: int, side: SideView, seat: int, marks: Marks) -> None:
    for place, (x, waifur) in enumerate(zip(_COLUMNS, side.waifur, strict=False)):
        own = Box(x, y, *portraits.SIZE)
        under = programs.boxes((x, y + own.height), waifur.programs)
        marked = [(box, marks.get((seat, place, at))) for at, box in enumerate(under)]
        marked.append((own, marks.get((seat, place))))
        portraits.draw_waifur(image, own.corner, waifur)
        programs.draw_programs(image, under, waifur.programs)
        for box, rise in marked:
            draw_mark(image, box, box.at(10, 10), rise)
