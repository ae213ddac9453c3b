"""A line about a player, such as whose turn it is or who has won."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.canvas import Box, stamp
from renderer.drawing.fonts import lettering, width_of
from renderer.drawing.shapes import Shape, silhouette
from renderer.drawing.text import fitting_size, shortened
from renderer.drawing.theme import Colour

TOWARDS = (icons.DOWN, icons.UP)
"""Points at a seat's half of the board."""


def draw_headline(image: Image.Image, box: Box, icon: Shape, name: str, ending: str, colour: Colour) -> None:
    """The name is set apart from its ending, so that it alone is cut short or runs right to left."""
    y, size = box.middle[1], box.height
    left = box.x + size + 8
    stamp(image, silhouette(icon, size), (box.x, y), colour, "lm")
    room = box.right - left
    if width_of(name + ending, size - 8) > room:
        # A tag in brackets, such as the computer's level, is on the player's bar and can be spared here.
        name = name.partition(" (")[0] or name
    size = fitting_size(name + ending, room, size, size - 8)
    subject = lettering(shortened(name, size, room - width_of(ending, size)), size)
    stamp(image, subject, (left, y), colour, "lm")
    stamp(image, lettering(ending, size), (left + subject.width - 1, y), colour, "lm")
