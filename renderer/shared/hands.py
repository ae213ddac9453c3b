"""A hand at a glance. Rules text is left to Discord's own text, which a phone can read."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from PIL import Image

from renderer.drawing.cache import tiles
from renderer.drawing.canvas import (
    BOARD_WIDTH,
    LEGIBLE,
    Box,
    Point,
    Size,
    flattened,
    framed,
    shade,
    stamp,
)
from renderer.drawing.chips import Chip, draw_chips, height_needed
from renderer.drawing.encoding import ALT_LIMIT, HAND, encoded
from renderer.drawing.fonts import lettering
from renderer.drawing.picture import Picture
from renderer.drawing.shapes import Shape
from renderer.drawing.text import clipped, narrowed
from renderer.drawing.theme import GOLD, MUTED, NIGHT, WHITE, Tones, mix
from renderer.shared.alt_text import times
from renderer.shared.unenforced_badges import badge_icons, badge_in_words, badge_of, draw_badge
from rules.core.engine.cards import Card
from rules.core.text.wording import counted

C = TypeVar("C", bound=Card)

MOST_TILES = 9
"""A hand with more different cards is a list of names."""
_GAP = 4
_COLUMNS = 3
_TILE = (234, 62)
_EMBLEM, _EMBLEM_RADIUS = (23, 31), 17
_WORDS = Box(46, 0, 183, 62)
_LIST = Box(_GAP, _GAP, BOARD_WIDTH - 2 * _GAP, 300)
_LONGEST_NAME = 24


class HandLook(NamedTuple):
    """How a game shows a card in a hand."""

    facts: str
    """Goes under its name."""
    brief: str
    """Its name, with what must be known of it where there is no room for the facts."""
    tones: Tones
    emblem: Shape
    art: Callable[[Size, Point, int, Box], Image.Image]
    """Given the size, the emblem's centre and radius, and the window for uploaded art."""


def hand_picture(cards: Sequence[C], look: Callable[[C], HandLook]) -> Picture:
    copies = Counter(cards)
    if not copies:
        image = Image.new("RGB", (BOARD_WIDTH, 48), NIGHT)
        stamp(image, lettering("No cards", LEGIBLE), (BOARD_WIDTH // 2, 24), MUTED)
        return encoded(image, "No cards.", HAND)
    image = _tiled(copies, look) if len(copies) <= MOST_TILES else _listed(copies, look)
    return encoded(image, _alt(copies), HAND)


def _tiled(copies: Counter[C], look: Callable[[C], HandLook]) -> Image.Image:
    across, down = _TILE[0] + _GAP, _TILE[1] + _GAP
    image = Image.new("RGB", (BOARD_WIDTH, ceil(len(copies) / _COLUMNS) * down + _GAP), NIGHT)
    for index, (card, count) in enumerate(copies.items()):
        row, column = divmod(index, _COLUMNS)
        image.paste(_tile(card, count, look), (_GAP + 1 + column * across, _GAP + row * down))
    return image


@tiles
def _tile(card: C, copies: int, look: Callable[[C], HandLook]) -> Image.Image:
    facts, _, tones, _, art = look(card)
    image = art(_TILE, _EMBLEM, _EMBLEM_RADIUS, Box(0, 0, _WORDS.x, _TILE[1]))
    # A pattern behind the words would cost more bytes than they do.
    shade(image, _WORDS._replace(width=_TILE[0]), mix(tones.deep, tones.dark, 0.35), 255)
    count = lettering(times(copies).strip(), LEGIBLE)
    stamp(image, narrowed(card.name, _WORDS.width - 3), _WORDS.at(3, 17), WHITE, "lm")
    line = narrowed(facts, _WORDS.width - 3 - count.width, bold=False)
    stamp(image, line, _WORDS.at(3, 44), tones.light, "lm")
    stamp(image, count, (_WORDS.right - 2, 44), GOLD, "rm")
    draw_badge(image, badge_of(card), (15, 47), 24)
    return flattened(framed(image, 10, tones.main, 2))


def _listed(copies: Counter[C], look: Callable[[C], HandLook]) -> Image.Image:
    def chip(card: C, count: int) -> Chip:
        _, brief, tones, emblem, _ = look(card)
        label = clipped(brief, _LONGEST_NAME) + times(count)
        return Chip(label, label, (emblem, *badge_icons(card)), tones.dark, WHITE)

    chips = tuple(chip(card, count) for card, count in copies.items())
    box = _LIST._replace(height=height_needed(chips, _LIST.size))
    image = Image.new("RGB", (BOARD_WIDTH, box.height + 2 * _GAP), NIGHT)
    draw_chips(image, chips, box)
    return image


def _alt(copies: Counter[C]) -> str:
    heading = counted(copies.total(), "card")
    titles = {card: card.title + times(count) for card, count in copies.items()}
    entries = (
        f"{title} ({card.type_line}{badge_in_words(card)}): {' '.join(card.text.split())}"
        for card, title in titles.items()
    )
    full = "\n".join((f"{heading}.", *entries))
    return full if len(full) <= ALT_LIMIT else f"{heading}: {', '.join(titles.values())}."
