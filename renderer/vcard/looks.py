"""The colour, emblem and pattern of each card."""

from random import Random
from typing import NamedTuple

from PIL import Image

from renderer import icons
from renderer.canvas import Point, Size, stamp
from renderer.patterns import art
from renderer.shapes import Shape, silhouette
from renderer.theme import GOLD, WHITE, Colour, Tones, from_hue
from rules.vcard.cards import Type, VCard

_ELEMENTS = {
    "fire": (Tones.of((250, 92, 48)), icons.FLAME),
    "water": (Tones.of((44, 146, 255)), icons.DROP),
    "grass": (Tones.of((76, 196, 80)), icons.LEAF),
    "electric": (Tones.of((255, 204, 28)), icons.BOLT),
    "platinum": (Tones.of((172, 182, 208)), icons.GEM),
}
_SUPPORTS = {
    Type.ALLY: (Tones.of((36, 196, 164)), icons.FIGURE),
    Type.BOOST: (Tones.of((226, 184, 138)), icons.CHEVRONS),
    Type.REINFORCEMENT: (Tones.of((170, 104, 250)), icons.SHIELD),
}
_EVOLVED_FRAMES = {9: WHITE, 10: GOLD}


class Look(NamedTuple):
    tones: Tones
    emblem: Shape
    seed: str
    """Shared by a VT's evolutions and its Mascot, so that they are seen to belong together."""
    frame: Colour

    def art(self, size: Size, centre: Point, radius: int) -> Image.Image:
        image = art(self.seed, self.tones, size, centre, radius)
        stamp(image, silhouette(self.emblem, round(radius * 1.05)), centre, self.tones.light)
        return image


_BACK_TONES = Tones.of((112, 98, 196))
CARD_BACK = Look(_BACK_TONES, icons.SPARK, "back", _BACK_TONES.main)


def look_of(card: VCard) -> Look:
    tones, emblem = _SUPPORTS.get(card.type) or _ELEMENTS.get(card.element) or _invented(card.element)
    return Look(tones, emblem, card.line or card.id, _EVOLVED_FRAMES.get(card.level, tones.main))


def _invented(element: str) -> tuple[Tones, Shape]:
    # Between violet and rose, the stretch of the wheel that the known elements leave free.
    return Tones.of(from_hue(Random(element).uniform(0.7, 0.96), lightness=0.6)), icons.invented(element)
