"""What the rest of Duelhall needs from a game's renderer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from PIL.Image import Image

from renderer.drawing.cache import hands, pictures
from renderer.drawing.canvas import Size, matted
from renderer.drawing.encoding import encoded
from renderer.drawing.picture import Picture
from renderer.drawing.text import tidy_name
from renderer.shared.alt_text import LASTING, Section, board_alt, card_alt
from renderer.shared.decks import Thumbnail, deck_picture
from renderer.shared.hands import Grid, hand_picture
from rules.core.engine.cards import Card


class Board(Protocol):
    @property
    def lasting(self) -> Sequence[str]:
        """Sentences, which are too long for a picture and go in the text under it."""


B = TypeVar("B", bound=Board)
C = TypeVar("C", bound=Card)


def _tidy(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(tidy_name(name, seat) for seat, name in enumerate(names))


@dataclass(frozen=True, eq=False, kw_only=True)
class Painter(Generic[B, C]):
    """Safe to call from any thread. `B` is the game's board view, and `C` its card."""

    draw_board: Callable[[B, tuple[str, ...]], Image]
    board_in_words: Callable[[B], Sequence[Section]]
    """All that the picture shows, for players who do without it."""
    outline: Callable[[B], Sequence[Section]]
    """A shorter version, for when that is too long for alt text."""
    hand_face: Callable[[C, Size, int], Image]
    hand_grids: Sequence[Grid]
    full_face: Callable[[C], Image]
    thumbnail: Callable[[C, Size], Thumbnail]

    def fresh_board(self, board: B, names: tuple[str, ...]) -> Picture:
        lasting = (
            [Section(LASTING, tuple(each.removesuffix(".") for each in board.lasting))]
            if board.lasting
            else []
        )
        full, outline = self.board_in_words(board), self.outline(board)
        alt = board_alt(([*full, *lasting], full, [*outline, *lasting], outline), _tidy(names))
        return encoded(self.board_image(board, names), alt)

    def lasting_in_words(self, board: B) -> Sequence[str]:
        return board.lasting

    def board_image(self, board: B, names: tuple[str, ...]) -> Image:
        """Neither encoded nor cached."""
        return self.draw_board(board, _tidy(names))

    # One press asks for the same board three times: for the public message and for both panels.
    @pictures
    def board(self, board: B, names: tuple[str, ...]) -> Picture:
        return self.fresh_board(board, names)

    @hands
    def hand(self, cards: tuple[C, ...]) -> Picture:
        return hand_picture(cards, self.hand_face, self.hand_grids)

    def deck(self, cards: tuple[C, ...]) -> Picture:
        return deck_picture(cards, self.thumbnail)

    def card(self, card: C) -> Picture:
        return encoded(matted(self.full_face(card)), card_alt(card))
