"""The colours that every game shares."""

from colorsys import hls_to_rgb, rgb_to_hls
from random import Random
from typing import NamedTuple

Colour = tuple[int, int, int]

WHITE = (255, 255, 255)
NIGHT = (13, 15, 28)
PANEL = (27, 31, 53)
EDGE = (66, 73, 110)
MUTED = (164, 172, 204)
PAPER = (247, 243, 233)
INK = (27, 27, 42)
GOLD = (255, 205, 84)
GOOD = (139, 236, 160)
BAD = (255, 146, 138)

_YELLOW, _BLUE = 1 / 6, 2 / 3


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def from_hue(hue: float, lightness: float = 0.55, saturation: float = 0.7) -> Colour:
    red, green, blue = (round(255 * part) for part in hls_to_rgb(hue % 1, lightness, saturation))
    return red, green, blue


def cooled(colour: Colour, turn: float) -> Colour:
    """Turned towards blue by a fraction of the colour wheel, which keeps a shadow from going muddy."""
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in colour))
    return from_hue(hue + (turn if _YELLOW < hue < _BLUE else -turn), lightness, saturation)


class Tones(NamedTuple):
    """Shades of one colour. White reads on `deep` and `dark`, and `dark` reads on paper."""

    deep: Colour
    dark: Colour
    main: Colour
    light: Colour

    @classmethod
    def of(cls, main: Colour) -> "Tones":
        shadow = cooled(main, 0.035)
        return cls(mix(shadow, NIGHT, 0.87), mix(shadow, NIGHT, 0.54), main, mix(main, WHITE, 0.68))

    @classmethod
    def invented(cls, name: str, hues: tuple[float, float] = (0, 1)) -> "Tones":
        """For something that has no colour of its own, always the same for the same name."""
        rng = Random(name)
        return cls.of(from_hue(rng.uniform(*hues), rng.uniform(0.52, 0.66), rng.uniform(0.55, 0.9)))
