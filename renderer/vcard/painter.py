"""VCard's painter."""

from renderer.shared.painter import Painter
from renderer.vcard import board, faces, words

PAINTER = Painter(
    draw_board=board.draw_board,
    changes=board.changes,
    board_in_words=words.sections,
    outline=words.outline,
    hand_look=faces.hand_look,
    full_face=faces.full_face,
)
