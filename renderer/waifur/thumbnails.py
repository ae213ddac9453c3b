"""A card's art, small, for a deck's list."""

from renderer.drawing.canvas import Box, Size
from renderer.shared.decks import Thumbnail
from renderer.shared.illustrations import windowed
from renderer.waifur.card_styles import style_of
from rules.waifur.model.cards import WaifurCard


def thumbnail(card: WaifurCard, size: Size) -> Thumbnail:
    style, box = style_of(card), Box(0, 0, *size)
    if style.illustrated:
        return Thumbnail(windowed(card, size, box, style.tones.deep), style.tones)
    return Thumbnail(style.art(size, box.middle, min(size) * 2 // 5), style.tones)
