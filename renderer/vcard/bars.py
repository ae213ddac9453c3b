"""The board's bars: one for each player, the status, and the comparison of the two Active VTs."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import Box, panel, place, rounded, stamp
from renderer.drawing.fonts import lettering
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import fitted
from renderer.drawing.theme import EDGE, GOLD, INK, MUTED, NIGHT, PANEL, WHITE
from renderer.shared.alt_text import NO_WINNER
from renderer.shared.headlines import TOWARDS, draw_headline
from renderer.vcard.words import POINTS, TURNS, tide
from rules.vcard.model.view import BoardView, SideView

_TIDE = (128, 204, 255)
_LIT = (62, 48, 124)
_RADIUS = 14


def draw_player(image: Image.Image, box: Box, side: SideView, name: str, *, lit: bool) -> None:
    fill, edge, line = (_LIT, GOLD, 3) if lit else (PANEL, EDGE, 2)
    place(image, panel(box.size, _RADIUS, fill, edge, line), box.corner)
    y = box.middle[1]
    stamp(image, fitted(name, 350, 40, 26), (box.x + 16, y), WHITE, "lm")
    for point in range(POINTS):
        star, colour = (icons.STAR, GOLD) if point < side.points else (icons.HOLLOW_STAR, MUTED)
        stamp(image, silhouette(star, 44), (box.x + 404 + 47 * point, y - 1), colour)
    counts = (("Hand", side.hand, 236), ("Deck", side.deck, 150), ("Discard", side.discard, 56))
    for label, count, inset in counts:
        stamp(image, lettering(str(count), 33), (box.right - inset, y - 10), WHITE)
        stamp(image, lettering(label, 20), (box.right - inset, y + 17), MUTED)


def draw_status(image: Image.Image, box: Box, board: BoardView, names: tuple[str, ...]) -> None:
    if board.phase == "over":
        _draw_result(image, box, board, names)
        return
    place(image, panel(box.size, _RADIUS, NIGHT, EDGE), box.corner)
    if board.phase == "setup":
        stamp(image, lettering("Setting up: place your VTs face down", 36), box.middle, GOLD)
        return
    headline = Box(box.x + 16, box.middle[1] - 18, 366, 36)
    if board.player is None:
        draw_headline(image, headline, icons.SPARK, "Combat", "", GOLD)
    else:
        draw_headline(image, headline, TOWARDS[board.player], names[board.player], "’s turn", GOLD)
    _draw_clock(image, Box(box.x + 396, box.y, 276, box.height), board)
    stamp(image, silhouette(icons.WAVES, 26), box.at(box.width - 92, 22), _TIDE)
    stamp(image, silhouette(TOWARDS[board.high_tide], 24), box.at(box.width - 58, 22), _TIDE)
    stamp(image, lettering(tide(board), 26), box.at(box.width - 74, 50), _TIDE)


def _draw_clock(image: Image.Image, box: Box, board: BoardView) -> None:
    label = fitted(f"Round {board.round} · Turn {board.turn}/{TURNS}", box.width, 29, 21)
    stamp(image, label, box.at(box.width // 2, 25), WHITE)
    step = box.width // TURNS
    for turn in range(TURNS):
        pip = rounded((step - 6, 13), 6, line=0 if turn < board.turn else 2)
        stamp(image, pip, box.at(3 + turn * step, 54), GOLD if turn < board.turn else EDGE, "lm")


def _draw_result(image: Image.Image, box: Box, board: BoardView, names: tuple[str, ...]) -> None:
    place(image, panel(box.size, _RADIUS, GOLD, WHITE, 3), box.corner)
    if board.winner is None:
        stamp(image, lettering(NO_WINNER, 40), box.middle, INK)
        return
    score = f"{board.sides[board.winner].points}–{board.sides[1 - board.winner].points}"
    headline = Box(box.x + 20, box.middle[1] - 24, box.width - 170, 48)
    draw_headline(image, headline, icons.CROWN, names[board.winner], " wins!", INK)
    stamp(image, lettering(score, 50), (box.right - 24, box.middle[1]), INK, "rm")


def draw_versus(image: Image.Image, box: Box, board: BoardView) -> None:
    x, y = box.middle
    stamp(image, silhouette(icons.BURST, 68), (x, y), GOLD)
    stamp(image, lettering("VS", 29), (x, y), INK)
    stamp(image, lettering("Actives", 27), (box.x + 66, y), MUTED)
    bottom, top = (side.spots[0] for side in board.sides)
    if not (bottom and top):
        return
    if lead := top.pl - bottom.pl:
        stamp(image, silhouette(TOWARDS[lead > 0], 26), (x + 62, y), GOLD)
        stamp(image, fitted(f"by {abs(lead)}", 92, 32, 22), (x + 82, y), GOLD, "lm")
    else:
        stamp(image, lettering("Tied", 30), (box.right - 66, y), WHITE)
