"""What the rest of Duelhall needs from a game's renderer."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from PIL.Image import Image

from renderer.drawing.cache import hands, pictures
from renderer.drawing.canvas import matted
from renderer.drawing.encoding import BOARD, encoded
from renderer.drawing.picture import Picture
from renderer.drawing.text import tidy_name
from renderer.shared.alt_text import LASTING, Section, board_alt, card_alt, from_the_top
from renderer.shared.decks import deck_picture
from renderer.shared.hands import HandLook, hand_picture
from renderer.shared.marks import Marks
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

    draw_board: Callable[[B, tuple[str, ...], int, Marks], Image]
    """Given the names, and the seat whose side is at the bottom."""
    changes: Callable[[B, B], Marks]
    """From an earlier board to a later one."""
    board_in_words: Callable[[B], Sequence[Section]]
    """All that the picture shows, for players who do without it: the state of play, and each seat's side."""
    outline: Callable[[B], Sequence[Section]]
    """A shorter version, for when that is too long for alt text."""
    hand_look: Callable[[C], HandLook]
    full_face: Callable[[C], Image]

    def fresh_board(
        self, board: B, names: tuple[str, ...], seat: int = 0, marks: Marks | None = None
    ) -> Picture:
        lasting = (
            [Section(LASTING, tuple(each.removesuffix(".") for each in board.lasting))]
            if board.lasting
            else []
        )
        full, outline = (
            from_the_top(self.board_in_words(board), seat),
            from_the_top(self.outline(board), seat),
        )
        alt = board_alt(([*full, *lasting], full, [*outline, *lasting], outline), _tidy(names))
        return encoded(self.draw_board(board, _tidy(names), seat, marks or {}), alt, BOARD)

    def lasting_in_words(self, board: B) -> Sequence[str]:
        return board.lasting

    def board_image(self, board: B, names: tuple[str, ...], seat: int = 0) -> Image:
        """Neither encoded nor cached."""
        return self.draw_board(board, _tidy(names), seat, {})

    def board(self, board: B, names: tuple[str, ...], seat: int = 0, before: B | None = None) -> Picture:
        """With `seat` at the bottom, and a mark on each piece that differs from `before`."""
        marks = {} if before is None else self.changes(before, board)
        return self._board(board, names, seat, frozenset(marks.items()))

    @pictures
    def _board(
        self, board: B, names: tuple[str, ...], seat: int, marks: frozenset[tuple[Hashable, int]]
    ) -> Picture:
        return self.fresh_board(board, names, seat, dict(marks))

    @hands
    def hand(self, cards: tuple[C, ...]) -> Picture:
        return hand_picture(cards, self.hand_look)

    def deck(self, cards: tuple[C, ...]) -> Picture:
        return deck_picture(cards, self.hand_look)

    def card(self, card: C) -> Picture:
        return encoded(matted(self.full_face(card)), card_alt(card))
