"""VCard's painter."""

from renderer.shared.painter import Painter
from renderer.vcard import board, faces, thumbnails, words

PAINTER = Painter(
    draw_board=board.draw_board,
    board_in_words=words.sections,
    outline=words.outline,
    hand_face=faces.hand_face,
    hand_grids=faces.HAND_GRIDS,
    full_face=faces.full_face,
    thumbnail=thumbnails.thumbnail,
)
