"""Lays out a hand of any game's cards, in as little height as leaves them legible."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from PIL import Image

from renderer.drawing.canvas import WIDTH, Box, Size, panel, place, stamp
from renderer.drawing.encoding import ALT_LIMIT, encoded
from renderer.drawing.fonts import lettering
from renderer.drawing.picture import Picture
from renderer.drawing.text import fitted
from renderer.drawing.theme import GOLD, INK, MUTED, NIGHT
from renderer.shared.alt_text import times
from renderer.shared.unenforced_badges import badge_in_words
from rules.core.engine.cards import Card
from rules.core.text.wording import counted

C = TypeVar("C", bound=Card)

_GAP = 8
_EMPTY_HEIGHT = 90


class Grid(NamedTuple):
    most: int
    """How many faces it is meant for. A game's last grid takes any number."""
    columns: int
    height: int
    zoom: float = 1
    """A few faces are enlarged to fill the width, so that a phone can read them."""

    @property
    def place(self) -> Size:
        return (WIDTH - _GAP) // self.columns - _GAP, round(self.height * self.zoom)

    @property
    def face(self) -> Size:
        return round(self.place[0] / self.zoom), self.height


def grid_for(faces: int, grids: Sequence[Grid]) -> Grid:
    return next((grid for grid in grids if faces <= grid.most), grids[-1])


def hand_picture(
    cards: Sequence[C], face: Callable[[C, Size, int], Image.Image], grids: Sequence[Grid]
) -> Picture:
    """`face` draws one card, given its size and the number of copies held."""
    copies = Counter(cards)
    if not copies:
        image = Image.new("RGB", (WIDTH, _EMPTY_HEIGHT), NIGHT)
        stamp(image, lettering("No cards", 40), (WIDTH // 2, _EMPTY_HEIGHT // 2), MUTED)
        return encoded(image, "No cards.")
    grid = grid_for(len(copies), grids)
    columns, size = grid.columns, grid.place
    across, down = size[0] + _GAP, size[1] + _GAP
    image = Image.new("RGB", (WIDTH, ceil(len(copies) / columns) * down + _GAP), NIGHT)
    left = (WIDTH - min(columns, len(copies)) * across + _GAP) // 2
    for index, (card, count) in enumerate(copies.items()):
        row, column = divmod(index, columns)
        tile = face(card, grid.face, count)
        place(
            image, tile if grid.zoom == 1 else tile.resize(size), (left + column * across, _GAP + row * down)
        )
    return encoded(image, _alt(copies))


def draw_copies(image: Image.Image, badge: Box, copies: int) -> None:
    place(image, panel(badge.size, badge.height // 3, GOLD, NIGHT), badge.corner)
    stamp(image, fitted(f"×{copies}", badge.width - 6, badge.height - 2, 16), badge.middle, INK)


def _alt(copies: Counter[C]) -> str:
    heading = counted(copies.total(), "card")
    titles = {card: card.title + times(count) for card, count in copies.items()}
    entries = (
        f"{title} ({card.type_line}{badge_in_words(card)}): {' '.join(card.text.split())}"
        for card, title in titles.items()
    )
    full = "\n".join((f"{heading}.", *entries))
    return full if len(full) <= ALT_LIMIT else f"{heading}: {', '.join(titles.values())}."
