"""Panels with cut corners, which are the background of everything in this game's pictures."""

from PIL import Image, ImageDraw

from renderer.drawing.cache import sprites, tiles
from renderer.drawing.canvas import SUPERSAMPLE, Size, cut_out
from renderer.drawing.theme import Colour

CYAN = (64, 232, 244)
PINK = (255, 84, 168)
GLASS = (14, 22, 40)
STEEL = (58, 78, 112)
SEAT_COLOURS = (CYAN, PINK)

Cuts = tuple[int, int, int, int]
"""How much is cut from each corner, clockwise from the top left."""


@sprites
def chamfered(size: Size, cuts: Cuts, line: int = 0) -> Image.Image:
    """A mask of a plate: filled, or only its outline if given a line's width."""
    mask = Image.new("L", (size[0] * SUPERSAMPLE, size[1] * SUPERSAMPLE))
    for inset, fill in ((0, 255), (line * SUPERSAMPLE, 0))[: 2 if line else 1]:
        near, right, bottom = inset, mask.width - 1 - inset, mask.height - 1 - inset
        a, b, c, d = (max(0, cut * SUPERSAMPLE - inset * 0.6) for cut in cuts)
        upper = ((near, near + a), (near + a, near), (right - b, near), (right, near + b))
        lower = ((right, bottom - c), (right - c, bottom), (near + d, bottom), (near, bottom - d))
        ImageDraw.Draw(mask).polygon((*upper, *lower), fill)
    return mask.reduce(SUPERSAMPLE)


def edged(image: Image.Image, cuts: Cuts, colour: Colour, line: int) -> Image.Image:
    """Turns the image itself into a plate."""
    size = image.size
    return cut_out(
        image, chamfered(size, cuts), chamfered(size, cuts, line), colour, max(cuts) // 2 + line + 2
    )


@tiles
def plate(size: Size, cut: int, fill: Colour, edge: Colour, line: int = 2) -> Image.Image:
    return edged(Image.new("RGB", size, fill), (cut, 0, cut, 0), edge, line)


@sprites
def stripes(size: Size, opacity: int) -> Image.Image:
    mask, (width, height) = Image.new("L", size), size
    for x in range(-height, width, 28):
        corners = ((x, height), (x + height, 0), (x + height + 13, 0), (x + 13, height))
        ImageDraw.Draw(mask).polygon(corners, opacity)
    return mask
