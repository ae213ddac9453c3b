"""Art from a seed: circuit traces that run out from a hexagonal core."""

from cmath import rect
from math import hypot, tau
from random import Random

from PIL import Image, ImageChops, ImageDraw

from renderer.drawing.cache import sprites
from renderer.drawing.canvas import Point, Size
from renderer.drawing.patterns import glow
from renderer.drawing.shapes import star

_SCALE = 2
_TRACES = 30
_EIGHTH = tau / 8


def _traces(draw: ImageDraw.ImageDraw, rng: Random, centre: complex, radius: int) -> None:
    line = max(2, radius // 26)
    for trace in range(_TRACES):
        angle = tau * trace / _TRACES
        heading, points = round(angle / _EIGHTH), [centre + rect(radius, angle)]
        for bend in (0, rng.choice((-1, 1)), 0):
            stride = rng.uniform(0.25, 0.9) * (2.6 if (heading + bend) % 4 == 0 else 1)
            points.append(points[-1] + rect(radius * stride, (heading + bend) * _EIGHTH))
        corners, light = [(point.real, point.imag) for point in points], rng.randint(20, 52)
        draw.line(corners, light, line)
        draw.circle(corners[-1], line * 2.4, 0, light + 16, line)


def _dial(draw: ImageDraw.ImageDraw, rng: Random, centre: complex, radius: int) -> None:
    for reach, thickness in ((1.16, 0.1), (1.3, 0.04)):
        far, arcs, turn = radius * reach, rng.randint(3, 9), rng.uniform(0, 360)
        bounds = (centre.real - far, centre.imag - far, centre.real + far, centre.imag + far)
        for arc in range(arcs):
            start = turn + 360 * arc / arcs
            draw.arc(bounds, start, start + 260 / arcs, 84, max(2, round(radius * thickness)))


@sprites
def circuit(seed: str, size: Size, centre: Point, radius: int) -> Image.Image:
    """A grey image to tint. The core is dark, and left empty for an emblem."""
    lines = Image.new("L", (size[0] * _SCALE, size[1] * _SCALE))
    draw, rng, middle = ImageDraw.Draw(lines), Random(seed), complex(*centre) * _SCALE
    _traces(draw, rng, middle, radius * _SCALE)
    _dial(draw, rng, middle, radius * _SCALE)
    light = ImageChops.add(glow(size, centre, hypot(*size), 56, 6), glow(size, centre, radius * 3, 130, 0))
    grey = ImageChops.add(light.resize(lines.size, Image.Resampling.NEAREST), lines)
    for share, value in ((1, 235), (0.92, 10)):
        far = radius * _SCALE * share
        ImageDraw.Draw(grey).polygon(star(3, far, far, middle.real, middle.imag), value)
    return grey.reduce(_SCALE)
