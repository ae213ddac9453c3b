"""Badges for the cards that the engine does not fully enforce."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import Box, Point, panel, place, stamp
from renderer.drawing.chips import Chip, chip_width, draw_chips
from renderer.drawing.shapes import Shape, silhouette
from renderer.drawing.theme import INK, NIGHT, WHITE
from rules.core.engine.cards import Card

BY_HAND = Chip("By hand", "", (icons.HAND,), WHITE)
LOOK_UP_ONLY = Chip("Look-up only", "", (icons.LENS,), WHITE)


def badge_of(card: Card) -> Chip | None:
    if card.is_placeholder:
        return None
    return LOOK_UP_ONLY if card.look_up_only else BY_HAND if card.by_hand else None


def badge_icons(card: Card) -> tuple[Shape, ...]:
    unenforced = badge_of(card)
    return unenforced.icons if unenforced else ()


def badge_in_words(card: Card) -> str:
    """To follow the card's name or type."""
    unenforced = badge_of(card)
    return f", {unenforced.label.lower()}" if unenforced else ""


def draw_badge(image: Image.Image, unenforced: Chip | None, middle: Point, size: int) -> None:
    """Its icon alone, on a disc."""
    if unenforced:
        place(image, panel((size, size), size // 2, WHITE, NIGHT), middle, "mm")
        stamp(image, silhouette(unenforced.icons[0], size * 2 // 3), middle, INK)


def draw_labelled_badge(image: Image.Image, card: Card, bottom_left: Point) -> None:
    if unenforced := badge_of(card):
        x, y = bottom_left
        place(image, panel((chip_width(unenforced, 46) + 6, 52), 14, NIGHT, NIGHT), (x, y), "lb")
        draw_chips(image, (unenforced,), Box(x + 3, y - 49, image.width, 46), 46)
