"""What the rest of Duelhall needs from a game's renderer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from PIL.Image import Image

from renderer.drawing.picture import Picture


@dataclass(frozen=True, slots=True)
class Section:
    """Part of a board in words. Plain text, in which the players are `rules.core.engine.events.PLAYER`."""

    heading: str
    lines: tuple[str, ...]


class Painter(Protocol):
    """Safe to call from any thread. `board` is a view's, and the cards are the same game's."""

    def board(self, board: Any, names: tuple[str, ...]) -> Picture: ...

    def board_image(self, board: Any, names: tuple[str, ...]) -> Image:
        """Neither encoded nor cached."""

    def board_in_words(self, board: Any) -> Sequence[Section]:
        """All that the picture shows, for players who do without it."""

    def hand(self, cards: tuple[Any, ...]) -> Picture:
        """Faces side by side, for one card or for dozens. Copies share a face, with a count."""

    def deck(self, cards: tuple[Any, ...]) -> Picture:
        """A list in the order given, with each card's count."""

    def card(self, card: Any) -> Picture: ...
