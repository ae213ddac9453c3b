"""Lays out a deck of any game's cards as a list: in columns, each card after its count."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from PIL import Image

from renderer.drawing.canvas import WIDTH, Size, place, stamp
from renderer.drawing.encoding import encoded
from renderer.drawing.picture import Picture
from renderer.drawing.text import fitted
from renderer.drawing.theme import NIGHT, WHITE
from rules.core.engine.cards import Card
from rules.core.text.wording import counted

C = TypeVar("C", bound=Card)

_GAP = 10
_COUNT_WIDTH = 76
_MOST_IN_THREE_COLUMNS = 36


def deck_picture(cards: Sequence[C], face: Callable[[C, Size, int], Image.Image], height: int) -> Picture:
    """`face` draws one card, as in `hand_picture`. `height` is enough for a card with no rules text."""
    copies = Counter(cards)
    columns = 3 if len(copies) <= _MOST_IN_THREE_COLUMNS else 4
    rows, across, down = ceil(len(copies) / columns), (WIDTH - _GAP) // columns, height + _GAP
    image = Image.new("RGB", (WIDTH, rows * down + _GAP), NIGHT)
    for index, (card, count) in enumerate(copies.items()):
        column, row = divmod(index, rows)
        x, y = column * across + _COUNT_WIDTH, _GAP + row * down
        stamp(image, fitted(f"{count}×", _COUNT_WIDTH - 12, 50, 20), (x - 6, y + height // 2), WHITE, "rm")
        place(image, face(card, (across - _COUNT_WIDTH, height), 1), (x, y))
    entries = ", ".join(f"{card.title} ×{count}" for card, count in copies.items())
    return encoded(image, f"{counted(len(cards), 'card')}: {entries}.")
