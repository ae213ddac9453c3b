"""Places masks and tiles on a picture."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer.drawing.cache import sprites, tiles
from renderer.drawing.theme import NIGHT, Colour

Point = tuple[int, int]
Size = tuple[int, int]

WIDTH = 1200
"""Of pictures that are opened to be read, such as a card or a deck."""
BOARD_WIDTH = 720
"""Of boards and hands, which are drawn and sent at every press."""
LEGIBLE = 24
"""The smallest type on a board or a hand. It is 10 px high when the picture is shown 300 px wide."""
SUPERSAMPLE = 3
"""Pillow draws jagged edges, so shapes are drawn this much larger and then reduced."""
_HALVES = {"l": 0, "t": 0, "m": 1, "r": 2, "b": 2}


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def corner(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def middle(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    def at(self, x: int, y: int) -> Point:
        """A point measured from the box's corner."""
        return self.x + x, self.y + y

    def part(self, inner: "Box") -> "Box":
        """A box measured from this one's corner."""
        return Box(*self.at(*inner.corner), *inner.size)

    def raised(self, rise: int) -> "Box":
        """Taller, with the same bottom edge."""
        return Box(self.x, self.y - rise, self.width, self.height + rise)

    def inset(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)


def _corner(size: Size, at: Point, anchor: str) -> Point:
    return at[0] - size[0] * _HALVES[anchor[0]] // 2, at[1] - size[1] * _HALVES[anchor[1]] // 2


def stamp(image: Image.Image, mask: Image.Image, at: Point, colour: Colour, anchor: str = "mm") -> None:
    """Paints through a mask. The anchor is left, middle or right, then top, middle or bottom."""
    image.paste(colour, _corner(mask.size, at, anchor), mask)


def place(image: Image.Image, tile: Image.Image, at: Point, anchor: str = "lt") -> None:
    image.paste(tile, _corner(tile.size, at, anchor), tile if tile.mode == "RGBA" else None)


def flattened(tile: Image.Image) -> Image.Image:
    """For a large tile that always lies on the bare board. Copying is far quicker than blending."""
    image = Image.new("RGB", tile.size, NIGHT)
    place(image, tile, (0, 0))
    return image


@sprites
def rounded(size: Size, radius: int, line: int = 0, opacity: int = 255) -> Image.Image:
    """A mask of a rounded rectangle: filled, or only its outline if given a line's width."""
    mask = Image.new("L", (size[0] * SUPERSAMPLE, size[1] * SUPERSAMPLE))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, mask.width - 1, mask.height - 1),
        radius * SUPERSAMPLE,
        fill=None if line else opacity,
        outline=opacity,
        width=line * SUPERSAMPLE,
    )
    return mask.reduce(SUPERSAMPLE)


def cut_out(
    image: Image.Image, shape: Image.Image, rim: Image.Image, colour: Colour, depth: int
) -> Image.Image:
    """Turns the image itself into a tile with a border. No part of `rim` is further in than `depth`.

    Blending costs as much where a mask is empty, so the middle is skipped.
    """
    width, height = image.size
    strips = [(0, 0, width, height)]
    if min(width, height) > 4 * depth:
        strips = [(0, 0, width, depth), (0, height - depth, width, height)]
        strips += [(x, depth, x + depth, height - depth) for x in (0, width - depth)]
    for strip in strips:
        image.paste(colour, strip, rim.crop(strip))
    image.putalpha(shape)
    return image


def framed(image: Image.Image, radius: int, colour: Colour, line: int) -> Image.Image:
    """Gives the image round corners and a border."""
    size = image.size
    return cut_out(image, rounded(size, radius), rounded(size, radius, line), colour, radius // 3 + line + 2)


@tiles
def panel(size: Size, radius: int, fill: Colour, edge: Colour, line: int = 2) -> Image.Image:
    return framed(Image.new("RGB", size, fill), radius, edge, line)


@tiles
def bar(size: Size, radius: int, fill: Colour, edge: Colour) -> Image.Image:
    return flattened(panel(size, radius, fill, edge))


def shade(image: Image.Image, box: Box, colour: Colour, opacity: int) -> None:
    image.paste(colour, box.corner, Image.new("L", box.size, opacity))


def matted(face: Image.Image) -> Image.Image:
    """Pads a card to full width. Discord stretches pictures, so an upright one would overflow the screen."""
    image = Image.new("RGB", (WIDTH, face.height), NIGHT)
    image.paste(face, ((WIDTH - face.width) // 2, 0))
    return image
