"""The board's bars: one for each player, and the status between the sides."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import LEGIBLE, Box, bar, panel, place, stamp
from renderer.drawing.fonts import lettering
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import narrowed
from renderer.drawing.theme import EDGE, GOLD, INK, MUTED, NIGHT, PANEL, WHITE
from renderer.shared.alt_text import NO_WINNER
from renderer.shared.headlines import TOWARDS, draw_counts, draw_headline
from renderer.vcard.words import POINTS, TURNS, combat_lead, tide
from rules.vcard.model.view import BoardView, SideView

_TIDE = (128, 204, 255)
_LIT = (62, 48, 124)
_RADIUS = 10


def draw_player(image: Image.Image, box: Box, side: SideView, name: str, *, lit: bool) -> None:
    fill, edge = (_LIT, GOLD) if lit else (PANEL, EDGE)
    place(image, bar(box.size, _RADIUS, fill, edge), box.corner)
    y = box.middle[1]
    stamp(image, narrowed(name, 250, 26), (box.x + 10, y), WHITE, "lm")
    for point in range(POINTS):
        star, colour = (icons.STAR, GOLD) if point < side.points else (icons.HOLLOW_STAR, MUTED)
        stamp(image, silhouette(star, 28), (box.x + 280 + 29 * point, y - 1), colour)
    counts = (("Hand", side.hand), ("Deck", side.deck), ("Discard", side.discard))
    draw_counts(image, (box.right - 10, y), counts)


def draw_status(image: Image.Image, box: Box, board: BoardView, names: tuple[str, ...], bottom: int) -> None:
    if board.phase == "over":
        _draw_result(image, box, board, names)
        return
    place(image, bar(box.size, _RADIUS, NIGHT, EDGE), box.corner)
    if board.phase == "setup":
        stamp(image, lettering("Setting up: place your VTs face down", 28), box.middle, GOLD)
        return
    headline = Box(box.x + 10, box.y + 6, 290, LEGIBLE)
    if board.player is None:
        draw_headline(image, headline, icons.SPARK, "Combat", "", GOLD)
    else:
        draw_headline(image, headline, TOWARDS[board.player != bottom], names[board.player], "’s turn", GOLD)
    clock = narrowed(f"Round {board.round} · Turn {board.turn}/{TURNS}", 250)
    stamp(image, clock, (box.right - 10, box.y + 18), WHITE, "rm")
    words = lettering(tide(board), LEGIBLE)
    stamp(image, words, (box.right - 10, box.y + 44), _TIDE, "rm")
    stamp(image, silhouette(icons.WAVES, 22), (box.right - 16 - words.width, box.y + 44), _TIDE, "rm")
    leader, how = combat_lead(board)
    line = Box(box.x + 10, box.y + 32, 540, LEGIBLE)
    if leader is None:
        draw_headline(image, line, icons.BURST, how, "", WHITE)
    else:
        draw_headline(image, line, icons.BURST, names[leader], f" {how}", WHITE)


def _draw_result(image: Image.Image, box: Box, board: BoardView, names: tuple[str, ...]) -> None:
    place(image, panel(box.size, _RADIUS, GOLD, WHITE, 3), box.corner)
    if board.winner is None:
        stamp(image, lettering(NO_WINNER, 34), box.middle, INK)
        return
    score = f"{board.sides[board.winner].points}–{board.sides[1 - board.winner].points}"
    headline = Box(box.x + 16, box.middle[1] - 19, box.width - 130, 38)
    draw_headline(image, headline, icons.CROWN, names[board.winner], " wins!", INK)
    stamp(image, lettering(score, 40), (box.right - 20, box.middle[1]), INK, "rm")
