"""PROJECT:WAIFUR's painter."""

from renderer.shared.game_painter import GamePainter
from renderer.waifur import board, faces, words

PAINTER = GamePainter(
    draw_board=board.draw_board,
    sections=words.sections,
    outline=words.outline,
    hand_face=faces.hand_face,
    hand_grids=faces.HAND_GRIDS,
    full_face=faces.full_face,
)
