"""A graph of two players' chances through a match."""

from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from renderer.drawing.canvas import BOARD_WIDTH, LEGIBLE, SUPERSAMPLE, Box, Point, rounded, stamp
from renderer.drawing.encoding import encoded
from renderer.drawing.picture import Picture
from renderer.drawing.text import fitted, tidy_name
from renderer.drawing.theme import BAD, EDGE, GOLD, GOOD, INK, MUTED, NIGHT, WHITE, mix

_HEIGHT, _MARK = 330, 38
_PLOT = Box(84, 52, BOARD_WIDTH - 84 - 26, _HEIGHT - 2 * 52)
_MOST_TOLD = 12


def _point(chances: Sequence[float], turn: int) -> Point:
    return round(_PLOT.width * turn / (len(chances) - 1)), round(_PLOT.height * (1 - chances[turn]))


def _plot(chances: Sequence[float]) -> Image.Image:
    """Each player has the part of the height that is their chance."""
    width, height = size = _PLOT.width * SUPERSAMPLE, _PLOT.height * SUPERSAMPLE
    line = [
        (x * SUPERSAMPLE, y * SUPERSAMPLE) for x, y in (_point(chances, at) for at in range(len(chances)))
    ]
    image = Image.new("RGB", size, mix(NIGHT, BAD, 0.22))
    pen = ImageDraw.Draw(image)
    pen.polygon([(0, height), *line, (width, height)], mix(NIGHT, GOOD, 0.3))
    for left, right in list(pairwise(range(0, width + 1, 10 * SUPERSAMPLE)))[::2]:
        pen.line([(left, height // 2), (right, height // 2)], mix(EDGE, WHITE, 0.4), 2 * SUPERSAMPLE)
    pen.line(line, WHITE, 4 * SUPERSAMPLE, joint="curve")
    return image.reduce(SUPERSAMPLE)


def _alt(chances: Sequence[float], name: str) -> str:
    step = -(-len(chances) // _MOST_TOLD)
    told = ", ".join(f"{chance:.0%}" for chance in (*chances[:-1:step], chances[-1]))
    return f"{name}'s chance of winning, from the start of the match to its end: {told}."


def chance_graph(chances: Sequence[float], names: tuple[str, str], marked: Sequence[int]) -> Picture:
    """The chances are the first player's, one for each turn. The `marked` turns are numbered from 1."""
    own, other = (tidy_name(name, seat) for seat, name in enumerate(names))
    image = Image.new("RGB", (BOARD_WIDTH, _HEIGHT), NIGHT)
    image.paste(_plot(chances), _PLOT.corner)
    bottom = _PLOT.y + _PLOT.height
    for words, y in (("100%", _PLOT.y + 10), ("50%", _PLOT.middle[1]), ("0%", bottom - 10)):
        stamp(image, fitted(words, 72, LEGIBLE, LEGIBLE, bold=False), (_PLOT.x - 10, y), MUTED, "rm")
    for name, y, colour in ((own, 26, GOOD), (other, bottom + 26, BAD)):
        stamp(image, fitted(f"{name} wins", 440, 28, LEGIBLE), (_PLOT.x, y), colour, "lm")
    stamp(
        image,
        fitted("start to end", 160, LEGIBLE, LEGIBLE, bold=False),
        (_PLOT.right, bottom + 26),
        MUTED,
        "rm",
    )
    taken: list[Point] = []
    for number, turn in enumerate(marked, 1):
        x, y = _PLOT.at(*_point(chances, min(turn, len(chances) - 1)))
        y, step = (
            max(_PLOT.y + _MARK // 2, min(bottom - _MARK // 2, y)),
            _MARK if y < _PLOT.middle[1] else -_MARK,
        )
        for _ in taken:
            y += step * any(abs(x - left) < _MARK and abs(y - top) < _MARK for left, top in taken)
        taken.append((x, y))
        stamp(image, rounded((_MARK, _MARK), _MARK // 2), (x, y), GOLD)
        stamp(image, fitted(str(number), _MARK, 28, 28), (x, y), INK)
    return encoded(image, _alt(chances, own))
