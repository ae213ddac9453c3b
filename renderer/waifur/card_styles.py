"""The colour, emblem and pattern of each character, and the frame of each type of card."""

from typing import NamedTuple

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import Point, Size, stamp
from renderer.drawing.patterns import tinted
from renderer.drawing.shapes import Shape, silhouette
from renderer.drawing.theme import Tones
from renderer.shared.illustrations import illustrated
from renderer.waifur import glyphs
from renderer.waifur.circuits import circuit
from renderer.waifur.plates import Cuts, edged
from rules.waifur.model.cards import Type, WaifurCard

DISABLED = Tones.of((112, 126, 156))
_CHARACTERS = {
    "Vesper": (Tones.of((255, 62, 116)), glyphs.CRESCENT),
    "Halcyon": (Tones.of((36, 190, 255)), glyphs.BIRD),
    "Bastia": (Tones.of((255, 176, 40)), glyphs.TOWER),
    "Miasma": (Tones.of((128, 226, 52)), glyphs.SPORE),
    "Quill": (Tones.of((36, 216, 184)), glyphs.NIB),
    "Rondo": (Tones.of((182, 104, 255)), glyphs.NOTES),
}


class CardStyle(NamedTuple):
    tones: Tones
    emblem: Shape
    seed: str
    illustrated: WaifurCard | None = None
    """The card, if it has art of its own."""

    def backdrop(self, size: Size, centre: Point, radius: int) -> Image.Image:
        return tinted(circuit(self.seed, size, centre, radius), self.tones)

    def art(self, size: Size, centre: Point, radius: int) -> Image.Image:
        image = self.backdrop(size, centre, radius)
        stamp(image, silhouette(self.emblem, round(radius * 1.1)), centre, self.tones.light)
        return image


def style_of(card: WaifurCard) -> CardStyle:
    name = card.character or card.name
    tones, emblem = _CHARACTERS.get(name) or (Tones.invented(name.lower()), icons.invented(name.lower()))
    return CardStyle(tones, emblem, card.name, card if illustrated(card) else None)


class Frame(NamedTuple):
    tones: Tones
    icon: Shape
    corners: Cuts
    """Which corners are cut, so that the outline shows the card's type too."""

    def around(self, image: Image.Image, cut: int, line: int) -> Image.Image:
        a, b, c, d = (cut * corner for corner in self.corners)
        return edged(image, (a, b, c, d), self.tones.main, line)


FRAMES = {
    Type.WAIFUR: Frame(Tones.of((226, 234, 255)), icons.FIGURE, (1, 0, 1, 0)),
    Type.WEAPON: Frame(Tones.of((255, 122, 72)), glyphs.WEAPON, (0, 1, 1, 0)),
    Type.SUPPORT: Frame(Tones.of((72, 164, 255)), glyphs.SUPPORT, (0, 0, 0, 0)),
    Type.SKILL: Frame(Tones.of((250, 220, 80)), icons.CHEVRONS, (1, 1, 0, 0)),
    Type.VIRUS: Frame(Tones.of((150, 232, 64)), icons.SKULL, (1, 1, 1, 1)),
    Type.OTHER: Frame(Tones.of((150, 166, 196)), icons.LENS, (0, 0, 1, 1)),
}
BACK = Frame(DISABLED, icons.CARD, (0, 0, 0, 0))
