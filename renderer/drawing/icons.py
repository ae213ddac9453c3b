"""Icons that any game may use. Each can be recognised without colour."""

from functools import lru_cache
from math import cos, sin, tau
from random import Random

from renderer.drawing.shapes import Outline, Shape, circle, path, shape, star

FLAME = shape(
    path(
        "M48 2 C56 22 74 30 72 48 C77 45 80 40 81 34 C98 62 84 98 50 98 C16 98 4 66 24 38"
        "C25 45 28 49 32 51 C28 32 46 22 48 2"
    ),
    path("M51 54 C56 66 66 70 66 79 C66 94 36 94 36 79 C36 69 48 66 51 54"),
)
DROP = shape(
    path("M50 2 C60 24 84 42 84 65 C84 85 68 98 50 98 C32 98 16 85 16 65 C16 42 40 24 50 2"),
    path("M27 62 C26 77 36 87 50 88 L50 80 C41 79 35 72 35 62"),
)
LEAF = shape(
    [path("M92 6 C98 58 74 94 28 82 C-4 42 36 10 92 6"), path("M6 92 L26 68 33 75 13 98")],
    path("M26 76 C38 56 54 40 74 26 C58 44 45 60 33 81"),
)
BOLT = shape(path("M64 1 L16 57 44 57 34 99 85 39 55 39"))
GEM = shape(
    [
        path("M24 12 L42 12 30 37 3 37"),
        path("M58 12 L76 12 97 37 70 37"),
        path("M50 12 L63 37 37 37"),
        path("M4 43 L30 43 42 88"),
        path("M70 43 L96 43 58 88"),
        path("M36 43 L64 43 50 96"),
    ]
)
SHIELD = shape(path("M50 3 C62 12 76 15 90 15 C92 56 80 82 50 98 C20 82 8 56 10 15 C24 15 38 12 50 3"))
PADLOCK = shape(
    path("M24 46 L24 30 C24 -6 76 -6 76 30 L76 46"),
    path("M37 46 L37 30 C37 11 63 11 63 30 L63 46"),
    path("M18 42 L82 42 88 48 88 90 82 96 18 96 12 90 12 48"),
    [circle(9, 50, 63), path("M46 64 L54 64 55 84 45 84")],
)
SKULL = shape(
    [path("M50 4 C98 4 102 62 76 72 L74 95 26 95 24 72 C-2 62 2 4 50 4")],
    [
        circle(12, 32, 48),
        circle(12, 68, 48),
        path("M39 80 L45 80 45 96 39 96"),
        path("M55 80 L61 80 61 96 55 96"),
    ],
)
WAVES = shape(
    [
        path(f"M2 {y} C34 {y - 32} 66 {y + 26} 98 {y - 6} L98 {y + 11} C66 {y + 43} 34 {y - 15} 2 {y + 17}")
        for y in (16, 45, 74)
    ]
)
APPLE = shape(
    [
        path("M50 32 C92 8 106 62 76 90 C66 100 58 94 50 93 C42 94 34 100 24 90 C-6 62 8 8 50 32"),
        path("M48 26 C48 10 58 2 72 2 C72 16 62 25 48 26"),
    ]
)
PAW = shape(
    [
        path("M50 46 C66 46 70 62 80 72 C90 98 62 92 50 89 C38 92 10 98 20 72 C30 62 34 46 50 46"),
        *(circle(12.5, x, y) for x, y in ((13, 46), (35, 21), (65, 21), (87, 46))),
    ]
)
FIGURE = shape([circle(22, 50, 26), path("M10 96 C8 40 92 40 90 96")])
CHEVRONS = shape(
    [path(f"M50 {y} L90 {y + 34} 90 {y + 56} 50 {y + 22} 10 {y + 56} 10 {y + 34}") for y in (2, 42)]
)
HOURGLASS = shape(
    path("M16 4 L84 4 C84 34 66 42 58 50 C66 58 84 66 84 96 L16 96 C16 66 34 58 42 50 C34 42 16 34 16 4")
)
COIN = shape(circle(47), circle(37), star(4, 30, 13))
CROWN = shape([path("M3 22 L29 46 50 8 71 46 97 22 86 74 14 74"), path("M14 81 L86 81 86 93 14 93")])
CARD = shape(path("M20 4 L80 4 86 10 86 90 80 96 20 96 14 90 14 10"), star(2, 30, 20))
STAR = shape(star(5, 52, 24, y=54))
HOLLOW_STAR = shape(star(5, 52, 24, y=54), star(5, 37, 17, y=54))
SPARK = shape(star(4, 50, 17))
BURST = shape(star(12, 50, 39))
UP = shape(path("M50 14 L96 84 4 84"))
DOWN = shape(path("M50 86 L96 16 4 16"))
HAND = shape(
    [
        path("M28 50 L88 50 88 68 C88 104 44 106 30 84 L6 56 C2 46 14 42 20 50 L28 60"),
        *(
            path(f"M{x} 56 L{x} {top + 7} C{x} {top - 2} {x + 12} {top - 2} {x + 12} {top + 7} L{x + 12} 56")
            for x, top in ((28, 9), (44, 1), (60, 7), (76, 21))
        ),
    ]
)
LENS = shape([circle(38, 40, 40), path("M58 72 L72 58 99 85 85 99")], circle(25, 40, 40))
_WING = path("M47 62 C36 46 14 50 1 34 C0 52 6 60 16 64 L8 67 C14 77 22 79 29 79 L24 85 C32 91 40 88 47 97")
HALO = shape(
    [path("M22 18 C22 -2 78 -2 78 18 C78 38 22 38 22 18"), _WING, tuple((100 - x, y) for x, y in _WING)],
    path("M33 18 C33 9 67 9 67 18 C67 27 33 27 33 18"),
)


def _spun(arm: Outline, arms: int) -> list[Outline]:
    turns = [complex(cos(tau * step / arms), sin(tau * step / arms)) for step in range(arms)]
    spun = ([complex(x - 50, y - 50) * turn for x, y in arm] for turn in turns)
    return [tuple((50 + point.real, 50 + point.imag) for point in each) for each in spun]


VORTEX = shape(_spun(path("M42 54 C22 34 40 2 74 5 C50 14 46 32 60 46"), 5), circle(8))

_ARMS = (
    path("M34 46 L50 0 66 46"),
    path("M50 50 C18 20 40 1 50 1 C60 1 82 20 50 50"),
    path("M41 50 L41 3 59 3 59 50"),
    path("M45 50 L45 26 33 26 50 0 67 26 55 26 55 50"),
    path("M46 50 L35 5 50 14 65 5 54 50"),
    path("M46 50 L46 28 37 15 50 0 63 15 54 28 54 50"),
    path("M50 50 L30 9 50 1 70 9"),
    path("M46 50 L46 24 C28 16 40 1 50 1 C60 1 72 16 54 24 L54 50"),
)
"""Each is symmetrical, since four hooked arms would make a swastika."""
_HEARTS = (circle(15), star(2, 19, 19), star(3, 21, 10), star(4, 21, 8), star(2, 18, 18, turn=1 / 8))


@lru_cache(maxsize=256)
def invented(name: str) -> Shape:
    """An emblem for something that has none of its own, always the same for the same name."""
    rng = Random(name)
    body = [*_spun(rng.choice(_ARMS), rng.randint(3, 7)), circle(rng.uniform(23, 30))]
    return shape(body, rng.choice(_HEARTS), circle(rng.choice((0, 5))))
