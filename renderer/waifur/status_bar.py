"""The strip between the sides: whose turn it is, and the phases or the QUEUE."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import Box, place, place_solid, stamp
from renderer.drawing.fonts import lettering
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import fitted, wrapped, write
from renderer.drawing.theme import GOLD, INK, MUTED, NIGHT, WHITE, Colour, mix
from renderer.shared.alt_text import NO_WINNER
from renderer.shared.headlines import TOWARDS, draw_headline
from renderer.waifur.plates import CYAN, GLASS, SEAT_COLOURS, STEEL, plate
from renderer.waifur.words import turn
from rules.core.engine.events import with_names
from rules.waifur.model.view import BoardView

PHASES = ("start", "cooldown", "draw", "update", "charge", "action", "end")
_MOST_QUEUED = 5
_CUT = 14
_TURN_WIDTH = 300
_COUNT_WIDTH = 54
_GAP = 4


def draw_status(image: Image.Image, box: Box, board: BoardView, names: tuple[str, ...]) -> None:
    if board.phase == "over":
        _draw_result(image, box, board.winner, names)
    elif board.player is None:
        place_solid(image, plate(box.size, _CUT, NIGHT, CYAN), box.corner, _CUT)
        stamp(image, lettering("Setting up: choose your three waifur", 42), box.middle, CYAN)
    else:
        colour = SEAT_COLOURS[board.player]
        headline = Box(box.x + 2, box.y + 7, _TURN_WIDTH - 10, 32)
        draw_headline(image, headline, TOWARDS[board.player], names[board.player], "’s turn", colour)
        moment = f"{turn(board)} · {board.phase.upper()}" if board.queue else turn(board)
        stamp(image, fitted(moment, _TURN_WIDTH - 12, 30, 20), box.at(2, 60), WHITE, "lm")
        rest = Box(box.x + _TURN_WIDTH, box.y, box.width - _TURN_WIDTH, box.height)
        if board.queue:
            _draw_queue(image, rest, board.queue, names)
        else:
            _draw_phases(image, rest, board.phase, colour)


def _draw_result(image: Image.Image, box: Box, winner: int | None, names: tuple[str, ...]) -> None:
    place_solid(image, plate(box.size, _CUT, GOLD, WHITE, 3), box.corner, _CUT)
    if winner is None:
        stamp(image, lettering(NO_WINNER, 48), box.middle, INK)
    else:
        draw_headline(image, box.inset(28, 13), icons.CROWN, names[winner], " wins!", INK)


def _draw_phases(image: Image.Image, box: Box, now: str, colour: Colour) -> None:
    labels = [lettering(phase.upper(), 34 if phase == now else 21) for phase in PHASES]
    padding = (box.width + _GAP - sum(label.width for label in labels)) // len(labels)
    x, y = box.x, box.middle[1]
    for phase, label in zip(PHASES, labels, strict=True):
        height, fill, edge, ink = (60, colour, colour, NIGHT) if phase == now else (42, GLASS, STEEL, MUTED)
        step = plate((label.width + padding - _GAP, height), 10, fill, edge)
        place(image, step, (x, y), "lm")
        stamp(image, label, (x + step.width // 2, y), ink)
        x += step.width + _GAP


def _draw_queue(
    image: Image.Image, box: Box, queue: tuple[tuple[int, str], ...], names: tuple[str, ...]
) -> None:
    shown, title = queue[:_MOST_QUEUED], lettering("QUEUE", 22).transpose(Image.Transpose.ROTATE_90)
    stamp(image, title, (box.x - 4, box.middle[1]), GOLD, "lm")
    left, right = box.x + title.width - 4, box.right
    if rest := len(queue) - len(shown):
        right -= _COUNT_WIDTH
        stamp(image, fitted(f"+{rest}", _COUNT_WIDTH, 32, 20), (box.right, box.middle[1]), GOLD, "rm")
    step = (right - left + _GAP) // len(shown)
    for index, (seat, action) in enumerate(shown):
        cell = Box(left + index * step, box.y, step - _GAP, box.height)
        _draw_action(image, cell, index + 1, seat, with_names(action, names))


def _draw_action(image: Image.Image, box: Box, order: int, seat: int, action: str) -> None:
    colour = SEAT_COLOURS[seat]
    edge, line = (GOLD, 3) if order == 1 else (colour, 2)
    place(image, plate(box.size, 10, mix(GLASS, colour, 0.16), edge, line), box.corner)
    stamp(image, lettering(str(order), 30), box.at(20, 25), GOLD)
    stamp(image, silhouette(TOWARDS[seat], 22), box.at(20, 57), colour)
    room = Box(box.x + 37, box.y + 4, box.width - 45, box.height - 8)
    single = wrapped(action, (room.width, room.height // 2 + 4), 32, 24)
    write(image, single if single.whole else wrapped(action, room.size, 28, 15), room, WHITE)
