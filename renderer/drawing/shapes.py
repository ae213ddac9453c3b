"""Flat shapes, described on a square of 100 and drawn smoothly at any size."""

import re
from dataclasses import dataclass
from math import cos, sin, tau

from PIL import Image, ImageDraw

from renderer.drawing.cache import sprites
from renderer.drawing.canvas import SUPERSAMPLE

Outline = tuple[tuple[float, float], ...]

_CURVE_STEPS = 16


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """Outlines that are filled and cut away by turns: solid, holes, solid again and so on."""

    layers: tuple[tuple[Outline, ...], ...]


def shape(*layers: Outline | list[Outline]) -> Shape:
    return Shape(tuple(tuple(layer) if isinstance(layer, list) else (layer,) for layer in layers))


def path(commands: str) -> Outline:
    """An outline in SVG's notation, of which M, L and C are understood."""
    points: list[complex] = []
    for command, arguments in re.findall(r"([MLC])([^MLC]+)", commands):
        numbers = [float(number) for number in arguments.split()]
        given = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        points += _curve(points[-1], *given) if command == "C" else given
    return tuple((point.real, point.imag) for point in points)


def _curve(start: complex, first: complex, second: complex, end: complex) -> list[complex]:
    steps = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    return [
        (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end for t in steps
    ]


def star(points: int, outer: float, inner: float, x: float = 50, y: float = 50, turn: float = 0) -> Outline:
    corners = ((tau * (step / points / 2 + turn), inner if step % 2 else outer) for step in range(points * 2))
    return tuple((x + radius * sin(angle), y - radius * cos(angle)) for angle, radius in corners)


def circle(radius: float, x: float = 50, y: float = 50) -> Outline:
    return star(36, radius, radius, x, y)


@sprites
def silhouette(figure: Shape, size: int) -> Image.Image:
    mask = Image.new("L", (size * SUPERSAMPLE,) * 2)
    draw, scale = ImageDraw.Draw(mask), mask.width / 100
    for depth, layer in enumerate(figure.layers):
        for outline in layer:
            draw.polygon([(x * scale, y * scale) for x, y in outline], 0 if depth % 2 else 255)
    return mask.reduce(SUPERSAMPLE)
