"""A line about a player, such as whose turn it is or who has won."""

from collections.abc import Sequence

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import LEGIBLE, Box, Point, stamp
from renderer.drawing.fonts import lettering, width_of
from renderer.drawing.shapes import Shape, silhouette
from renderer.drawing.text import fitting_size, shortened
from renderer.drawing.theme import MUTED, WHITE, Colour

TOWARDS = (icons.DOWN, icons.UP)
"""Points at the bottom half of the board, and at the top."""


def draw_headline(image: Image.Image, box: Box, icon: Shape, name: str, ending: str, colour: Colour) -> None:
    """The name is set apart from its ending, so that it alone is cut short or runs right to left."""
    y, size = box.middle[1], box.height
    left = box.x + size + 6
    stamp(image, silhouette(icon, size), (box.x, y), colour, "lm")
    room = box.right - left
    if width_of(name + ending, LEGIBLE) > room:
        # A tag in brackets, such as the computer's level, is on the player's bar and can be spared here.
        name = name.partition(" (")[0] or name
    size = fitting_size(name + ending, room, size, LEGIBLE)
    subject = lettering(shortened(name, size, room - width_of(ending, size)), size)
    stamp(image, subject, (left, y), colour, "lm")
    stamp(image, lettering(ending, size), (left + subject.width - 1, y), colour, "lm")


def draw_counts(image: Image.Image, end: Point, counts: Sequence[tuple[str, int]]) -> None:
    """Such as "Hand 4  Deck 36", ending at a point."""
    x, y = end
    for label, count in reversed(counts):
        figure, word = lettering(str(count), LEGIBLE), lettering(label, LEGIBLE, bold=False)
        stamp(image, figure, (x, y), WHITE, "rm")
        stamp(image, word, (x - figure.width - 2, y), MUTED, "rm")
        x -= figure.width + word.width + 10
