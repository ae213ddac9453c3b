"""Lays out a hand of any game's cards, in as little height as leaves them legible."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from PIL import Image

from renderer.canvas import WIDTH, Size, place, stamp
from renderer.encoding import ALT_LIMIT, encoded
from renderer.fonts import lettering
from renderer.painter import Picture
from renderer.theme import MUTED, NIGHT
from rules.core.cards import Card
from rules.core.wording import counted

C = TypeVar("C", bound=Card)

_GAP = 8
_GRIDS = ((4, 4, 270), (8, 4, 202), (12, 4, 170), (20, 5, 140))
"""For up to so many faces: the columns, and a face's height."""
_CROWDED = (5, 70)
_EMPTY_HEIGHT = 90


def grid(faces: int) -> tuple[int, Size]:
    """The number of columns, and the size of a face."""
    columns, height = next(((columns, height) for most, columns, height in _GRIDS if faces <= most), _CROWDED)
    return columns, ((WIDTH - _GAP) // columns - _GAP, height)


def hand_picture(cards: Sequence[C], face: Callable[[C, Size, int], Image.Image]) -> Picture:
    """`face` makes a tile of the given size for a card that is held so many times."""
    copies = Counter(cards)
    if not copies:
        image = Image.new("RGB", (WIDTH, _EMPTY_HEIGHT), NIGHT)
        stamp(image, lettering("No cards", 40), (WIDTH // 2, _EMPTY_HEIGHT // 2), MUTED)
        return encoded(image, "No cards.")
    columns, size = grid(len(copies))
    across, down = size[0] + _GAP, size[1] + _GAP
    image = Image.new("RGB", (WIDTH, ceil(len(copies) / columns) * down + _GAP), NIGHT)
    left = (WIDTH - min(columns, len(copies)) * across + _GAP) // 2
    for index, (card, count) in enumerate(copies.items()):
        row, column = divmod(index, columns)
        place(image, face(card, size, count), (left + column * across, _GAP + row * down))
    return encoded(image, _alt(copies))


def _alt(copies: Counter[C]) -> str:
    heading = counted(copies.total(), "card")
    titles = {card: card.title + (f" ×{count}" if count > 1 else "") for card, count in copies.items()}
    entries = (f"{title} ({card.type_line}): {' '.join(card.text.split())}" for card, title in titles.items())
    full = "\n".join((f"{heading}.", *entries))
    return full if len(full) <= ALT_LIMIT else f"{heading}: {', '.join(titles.values())}."
