"""A card's art, small, for a deck's list."""

from renderer.drawing.canvas import Box, Size
from renderer.shared.decks import Thumbnail
from renderer.vcard.card_styles import style_of
from rules.vcard.model.cards import VCard


def thumbnail(card: VCard, size: Size) -> Thumbnail:
    style, box = style_of(card), Box(0, 0, *size)
    return Thumbnail(style.art(size, box.middle, min(size) * 2 // 5, box), style.tones)
