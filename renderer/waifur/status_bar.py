"""The strip between the sides: whose turn it is, the phase and the QUEUE."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import LEGIBLE, Box, place, stamp
from renderer.drawing.fonts import lettering
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import narrowed
from renderer.drawing.theme import GOLD, INK, NIGHT, WHITE, mix
from renderer.shared.alt_text import NO_WINNER
from renderer.shared.headlines import TOWARDS, draw_headline
from renderer.waifur.plates import CYAN, GLASS, SEAT_COLOURS, plate
from renderer.waifur.words import turn
from rules.core.engine.events import with_names
from rules.waifur.model.view import BoardView

_MOST_QUEUED = 3
_CUT = 10
_LINE = 40
_ENTRY = 36


def status_height(board: BoardView) -> int:
    return 56 if board.player is None else _LINE + _ENTRY * min(len(board.queue), _MOST_QUEUED)


def draw_status(image: Image.Image, box: Box, board: BoardView, names: tuple[str, ...], bottom: int) -> None:
    if board.phase == "over":
        _draw_result(image, box, board.winner, names)
    elif board.player is None:
        place(image, plate(box.size, _CUT, NIGHT, CYAN), box.corner)
        stamp(image, lettering("Setting up: choose your three waifur", 30), box.middle, CYAN)
    else:
        colour, y = SEAT_COLOURS[board.player], box.y + _LINE // 2
        headline = Box(box.x + 4, y - 13, 330, 26)
        draw_headline(
            image, headline, TOWARDS[board.player != bottom], names[board.player], "’s turn", colour
        )
        phase = lettering(board.phase.upper(), 26)
        step = plate((phase.width + 28, 34), _CUT, colour, colour)
        place(image, step, (box.right, y), "rm")
        stamp(image, phase, (box.right - 14, y), NIGHT, "rm")
        stamp(image, lettering(turn(board), LEGIBLE), (box.right - step.width - 12, y), WHITE, "rm")
        _draw_queue(image, box, board, names, bottom)


def _draw_result(image: Image.Image, box: Box, winner: int | None, names: tuple[str, ...]) -> None:
    place(image, plate(box.size, _CUT, GOLD, WHITE, 3), box.corner)
    if winner is None:
        stamp(image, lettering(NO_WINNER, 34), box.middle, INK)
    else:
        draw_headline(image, box.inset(18, 9), icons.CROWN, names[winner], " wins!", INK)


def _draw_queue(image: Image.Image, box: Box, board: BoardView, names: tuple[str, ...], bottom: int) -> None:
    for index, (seat, action) in enumerate(board.queue[:_MOST_QUEUED]):
        row = Box(box.x, box.y + _LINE + 3 + index * _ENTRY, box.width, _ENTRY - 3)
        colour, y = SEAT_COLOURS[seat], row.middle[1]
        place(image, plate(row.size, 8, mix(GLASS, colour, 0.16), colour if index else GOLD), row.corner)
        rest = len(board.queue) - _MOST_QUEUED if index == _MOST_QUEUED - 1 else 0
        more = lettering(f"+{rest} more" if rest else "", LEGIBLE)
        stamp(image, lettering(f"QUEUE {index + 1}", LEGIBLE), (row.x + 10, y), GOLD, "lm")
        stamp(image, silhouette(TOWARDS[seat != bottom], 20), (row.x + 132, y), colour)
        words = narrowed(with_names(action, names), row.width - 160 - more.width)
        stamp(image, words, (row.x + 148, y), WHITE, "lm")
        stamp(image, more, (row.right - 10, y), GOLD, "rm")
