"""VCard's painter."""

from collections.abc import Sequence

from renderer.cache import pictures
from renderer.encoding import encoded
from renderer.hands import hand_picture
from renderer.painter import Picture, Section
from renderer.text import tidy_name
from renderer.vcard import words
from renderer.vcard.board import draw_board
from renderer.vcard.faces import full_face, hand_face
from rules.vcard.cards import VCard
from rules.vcard.view import BoardView


def paint_board(board: BoardView, names: tuple[str, ...]) -> Picture:
    """Draws and encodes the board afresh."""
    tidy = tuple(tidy_name(name, seat) for seat, name in enumerate(names))
    return encoded(draw_board(board, tidy), words.board_alt(board, tidy))


# One press asks for the same board three times: for the public message and for both panels.
_recent_board = pictures(paint_board)


class VCardPainter:
    def board(self, board: BoardView, names: tuple[str, ...]) -> Picture:
        return _recent_board(board, names)

    def board_in_words(self, board: BoardView) -> Sequence[Section]:
        return words.sections(board)

    def hand(self, cards: tuple[VCard, ...]) -> Picture:
        return hand_picture(cards, hand_face)

    def card(self, card: VCard) -> Picture:
        return encoded(full_face(card), words.card_alt(card))
