"""Abstract art from a seed: a glow, a motif and a rosette. The same seed always gives the same art."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, hypot, sin, tau
from random import Random

from PIL import Image, ImageChops, ImageDraw

from renderer.drawing.cache import sprites
from renderer.drawing.canvas import Point, Size
from renderer.drawing.shapes import circle, shape, silhouette, star
from renderer.drawing.theme import Tones, cooled, mix

_DISC = shape(circle(50))
_SCALE = 2
"""Less supersampling than shapes get, as these edges are faint."""

Motif = Callable[[ImageDraw.ImageDraw, Random, Point, float, float], None]
"""Draws a background around a centre, given the rosette's radius and the distance to cover."""


def _polar(centre: Point, radius: float, turn: float) -> tuple[float, float]:
    return centre[0] + radius * sin(tau * turn), centre[1] - radius * cos(tau * turn)


def _rays(draw: ImageDraw.ImageDraw, rng: Random, centre: Point, radius: float, reach: float) -> None:
    count, twist = rng.randint(9, 16), rng.choice((0, 0.03, -0.03))
    distances = [reach * step / 24 for step in range(25)]
    for ray in range(count):
        out, back = (
            [_polar(centre, far, (ray + edge) / count + twist * far / radius) for far in distances]
            for edge in (0, 0.45)
        )
        draw.polygon(out + back[::-1], rng.randint(18, 36))


def _ripples(draw: ImageDraw.ImageDraw, rng: Random, centre: Point, radius: float, reach: float) -> None:
    points, dent, step = rng.randint(3, 9), rng.uniform(0.74, 0.95), radius * rng.uniform(0.25, 0.4)
    for ring in range(int(1.4 * reach / step), 0, -1):
        draw.polygon(star(points, ring * step, ring * step * dent, *centre), 28 * (ring % 2))


def _swell(draw: ImageDraw.ImageDraw, rng: Random, centre: Point, radius: float, reach: float) -> None:
    step, length, slope = (
        radius * rng.uniform(0.3, 0.45),
        radius * rng.uniform(0.2, 0.4),
        rng.uniform(-0.5, 0.5),
    )
    xs = [reach * index / 80 for index in range(-80, 81)]
    for row in range(-int(reach / step), int(reach / step)):
        crest = [
            (centre[0] + x, centre[1] + row * step + slope * x + step / 3 * sin(x / length + row)) for x in xs
        ]
        draw.polygon([*crest, (crest[-1][0], 2 * reach), (crest[0][0], 2 * reach)], 15 * (row % 3))


def _shards(draw: ImageDraw.ImageDraw, rng: Random, centre: Point, radius: float, reach: float) -> None:
    for _ in range(46):
        turn, near = rng.random(), rng.uniform(radius * 0.6, reach * 0.6)
        corners = ((near, 0), (near * 1.4, 0.03), (near * 2.2, 0), (near * 1.4, -0.03))
        draw.polygon([_polar(centre, far, turn + aside) for far, aside in corners], rng.randint(12, 42))


def _bloom(draw: ImageDraw.ImageDraw, rng: Random, centre: Point, radius: float, reach: float) -> None:
    spacing, stride = radius * rng.uniform(0.17, 0.24), rng.choice((0.382, 0.276, 0.4198))
    for dot in range(int((reach / spacing) ** 2)):
        draw.circle(_polar(centre, spacing * dot**0.5, dot * stride), spacing * 0.56, rng.randint(14, 38))


_MOTIFS: tuple[Motif, ...] = (_rays, _ripples, _swell, _shards, _bloom)


def _rosette(draw: ImageDraw.ImageDraw, rng: Random, centre: Point, radius: float) -> None:
    points, line = rng.randint(5, 12), max(2, round(radius / 36))
    for layer, size in enumerate((1.3, 1.14)):
        outline = star(points, radius * size, radius * rng.uniform(0.78, 0.95), *centre, layer / points / 2)
        draw.polygon(outline, 34 + 26 * layer)
        draw.line((*outline, outline[0]), 100, line)
    for point in range(points):
        draw.circle(_polar(centre, radius * 1.34, (point + 0.5) / points), line * 1.6, 110)


def glow(size: Size, centre: Point, reach: float, inner: int, outer: int) -> Image.Image:
    """A grey image that fades from `inner` at the centre to `outer` at `reach` from it."""
    scale = 128 / reach
    mapping = (scale, 0, 128 - centre[0] * scale, 0, scale, 128 - centre[1] * scale)
    distance = Image.radial_gradient("L").transform(
        size, Image.Transform.AFFINE, mapping, Image.Resampling.BILINEAR, fillcolor=255
    )
    # Pillow's gradient reaches 255 in its corners, and so 181 at its edges.
    return distance.point(
        [round(outer + (inner - outer) * max(0, 1 - far / 178) ** 1.5) for far in range(256)]
    )


@sprites
def _pattern(seed: str, size: Size, centre: Point, radius: int) -> Image.Image:
    lines = Image.new("L", (size[0] * _SCALE, size[1] * _SCALE))
    draw, middle = ImageDraw.Draw(lines), (centre[0] * _SCALE, centre[1] * _SCALE)
    reach = hypot(max(centre[0], size[0] - centre[0]), max(centre[1], size[1] - centre[1]))
    # Separate generators keep a rosette the same at every size, however much the motif draws.
    rng = Random(seed)
    rng.choice(_MOTIFS)(draw, rng, middle, radius * _SCALE, reach * _SCALE)
    _rosette(draw, Random(f"{seed}/rosette"), middle, radius * _SCALE)
    light = ImageChops.add(glow(size, centre, reach * 1.3, 70, 14), glow(size, centre, radius * 2.8, 150, 0))
    grey = ImageChops.add(light, lines.reduce(_SCALE))
    for diameter, value in ((1.62, 255), (1.5, 14)):
        disc = silhouette(_DISC, 2 * round(radius * diameter / 2))
        grey.paste(value, (centre[0] - disc.width // 2, centre[1] - disc.width // 2), disc)
    return grey


@lru_cache(maxsize=512)
def _palette(tones: Tones, drift: float) -> bytes:
    stops = (tones.deep, cooled(tones.dark, drift), tones.main, tones.light, tones.light)
    steps = (divmod(grey, 85) for grey in range(256))
    return bytes(part for stop, past in steps for part in mix(stops[stop], stops[stop + 1], past / 85))


def tinted(grey: Image.Image, tones: Tones, drift: float = 0) -> Image.Image:
    """Maps black to the deepest tone and white to the lightest. `drift` cools the shadows."""
    image = grey.copy()
    image.putpalette(_palette(tones, drift))
    return image.convert("RGB")


def art(seed: str, tones: Tones, size: Size, centre: Point, radius: int) -> Image.Image:
    """A new image to draw on. The rosette's centre is a dark disc, left empty for an emblem."""
    return tinted(_pattern(seed, size, centre, radius), tones, Random(seed).uniform(-0.015, 0.05))
