"""The colour, emblem and pattern of each card."""

from typing import NamedTuple

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import Box, Point, Size, stamp
from renderer.drawing.patterns import art
from renderer.drawing.shapes import Shape, silhouette
from renderer.drawing.theme import GOLD, WHITE, Colour, Tones
from renderer.shared.illustrations import illustrated, showcased, windowed
from rules.vcard.model.cards import Type, VCard

_ELEMENTS = {
    "fire": (Tones.of((250, 92, 48)), icons.FLAME),
    "water": (Tones.of((44, 146, 255)), icons.DROP),
    "grass": (Tones.of((76, 196, 80)), icons.LEAF),
    "electric": (Tones.of((255, 204, 28)), icons.BOLT),
    "platinum": (Tones.of((172, 182, 208)), icons.GEM),
    "divine": (Tones((30, 26, 54), (92, 74, 122), (255, 228, 164), (255, 247, 222)), icons.HALO),
    "chaos": (Tones.of((232, 44, 140)), icons.VORTEX),
}
_TYPES = {
    Type.ALLY: (Tones.of((36, 196, 164)), icons.FIGURE),
    Type.BOOST: (Tones.of((226, 184, 138)), icons.CHEVRONS),
    Type.REINFORCEMENT: (Tones.of((170, 104, 250)), icons.SHIELD),
    Type.OTHER: (Tones.of((128, 160, 176)), icons.LENS),
}
_EVOLVED_FRAMES = {9: WHITE, 10: GOLD}
_FREE_HUES = (0.64, 0.88)
"""From indigo to magenta, which the known elements leave free."""


class CardStyle(NamedTuple):
    tones: Tones
    emblem: Shape
    seed: str
    """Shared by a VT's evolutions and its Mascot, so that they are seen to belong together."""
    frame: Colour
    illustrated: VCard | None = None
    """The card, if it has art of its own."""

    def art(self, size: Size, centre: Point, radius: int, window: Box) -> Image.Image:
        """The card's own art in the window, or else a pattern round its emblem."""
        if self.illustrated:
            return windowed(self.illustrated, size, window, self.tones.deep)
        return self._pattern(size, centre, radius)

    def showcase(self, size: Size, window: Box) -> Image.Image:
        if self.illustrated:
            return showcased(self.illustrated, size, window, self.tones.deep)
        return self._pattern(size, window.middle, window.height * 17 // 48)

    def _pattern(self, size: Size, centre: Point, radius: int) -> Image.Image:
        image = art(self.seed, self.tones, size, centre, radius)
        stamp(image, silhouette(self.emblem, round(radius * 1.05)), centre, self.tones.light)
        return image


_BACK_TONES = Tones.of((112, 98, 196))
CARD_BACK = CardStyle(_BACK_TONES, icons.SPARK, "back", _BACK_TONES.main)


def style_of(card: VCard) -> CardStyle:
    tones, emblem = _element(card.element) if card.element or card.level else _TYPES[card.type]
    if card.rules:
        own_tones, emblem = _element(card.type_line)
        tones = tones if card.element else own_tones
    frame = _EVOLVED_FRAMES.get(card.level, tones.main)
    return CardStyle(tones, emblem, card.line or card.id, frame, card if illustrated(card) else None)


def _element(name: str) -> tuple[Tones, Shape]:
    name = name.lower()
    return _ELEMENTS.get(name) or (Tones.invented(name, _FREE_HUES), icons.invented(name))
