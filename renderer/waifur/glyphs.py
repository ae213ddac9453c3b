"""This game's icons. Each can be recognised without colour."""

from renderer.drawing import icons
from renderer.drawing.shapes import Outline, Shape, circle, path, shape, star


def _bar(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)


CRESCENT = shape(circle(47), circle(38, 70, 38), star(4, 22, 7, 72, 38))
BIRD = shape(path("M2 14 L46 38 56 6 66 40 78 32 99 44 80 50 66 70 22 96 40 66 20 54 30 51 10 36 20 35"))
TOWER = shape(
    path("M14 6 L30 6 30 20 42 20 42 6 58 6 58 20 70 20 70 6 86 6 86 36 74 46 80 96 20 96 26 46 14 36"),
    path("M40 97 L40 70 50 58 60 70 60 97"),
)
SPORE = shape(
    [circle(28, 50, 29), circle(28, 28, 67), circle(28, 72, 67)],
    [circle(19, 50, 19), circle(19, 19, 72), circle(19, 81, 72), circle(7, 50, 54)],
)
NIB = shape(
    [path("M50 1 L84 56 68 78 32 78 16 56"), _bar(28, 84, 72, 98)], [circle(9, 50, 52), _bar(47, 0, 53, 50)]
)
NOTES = shape(
    [circle(17, 22, 80), circle(17, 74, 70), path("M29 80 L29 14 91 2 91 70 81 70 81 26 39 34 39 80")]
)

BLADE = shape(path("M98 2 L92 28 48 66 60 78 51 87 36 73 14 98 2 86 27 64 13 49 22 40 34 52 72 8"))
SCOPE = shape(
    circle(41),
    circle(29),
    [_bar(44, 0, 56, 32), _bar(44, 68, 56, 100), _bar(0, 44, 32, 56), _bar(68, 44, 100, 56), circle(8)],
)
AEGIS = shape(*icons.SHIELD.layers[0], [_bar(43, 24, 57, 76), _bar(26, 38, 74, 52)])
BUG = shape(
    [
        path("M28 36 L72 36 C84 116 16 116 28 36"),
        path("M32 30 C32 0 68 0 68 30"),
        _bar(2, 53, 98, 63),
        path("M6 26 L14 19 50 56 86 19 94 26 60 62 94 88 86 96 50 66 14 96 6 88 40 62"),
    ]
)
VAULT = shape(_bar(7, 7, 93, 93), circle(31), star(4, 27, 12, turn=1 / 8))
CLOCK = shape(circle(48), circle(36), path("M44 22 L56 22 56 47 74 60 67 69 44 54"))

WEAPON = shape(star(8, 52, 27))
SUPPORT = shape([_bar(35, 6, 65, 94), _bar(6, 35, 94, 65)])
CACHE = shape([path(f"M18 {y} L98 {y} 82 {y + 22} 2 {y + 22}") for y in (8, 39, 70)])
POWER = shape(circle(44, 50, 54), [circle(30, 50, 54), _bar(33, 0, 67, 50)], _bar(42, 0, 58, 56))
BARRED = shape(circle(48), circle(34), path("M16 26 L26 16 84 74 74 84"))
LINK = shape(
    [circle(29, 29, 50), circle(29, 71, 50)], [circle(17, 29, 50), circle(17, 71, 50)], _bar(28, 44, 72, 56)
)
WARNING = shape(path("M50 2 L100 94 0 94"), [_bar(44, 32, 56, 66), circle(7, 50, 79)])
FLAG = shape(path("M12 2 L25 2 25 8 94 8 74 34 94 60 25 60 25 98 12 98"))
CLOSED_EYE = shape(
    path("M0 50 C26 4 74 4 100 50 C74 96 26 96 0 50"), circle(21), path("M6 84 L84 6 94 16 16 94")
)
SIGNAL = shape(
    path("M50 96 L0 32 C28 4 72 4 100 32"),
    [
        path("M8 48 C34 22 66 22 92 48 L84 59 C62 38 38 38 16 59"),
        path("M24 72 C42 56 58 56 76 72 L70 78 C56 66 44 66 30 78"),
    ],
)
U_TURN = shape(path("M2 36 L38 4 38 26 C116 16 116 100 30 94 L30 76 C88 80 88 40 38 46 L38 68"))

_MASTERY = {"blade": BLADE, "scope": SCOPE, "aegis": AEGIS, "bug": BUG, "vault": VAULT, "clock": CLOCK}


def mastery(name: str) -> Shape:
    return _MASTERY.get(name.lower()) or icons.invented(name.lower())
