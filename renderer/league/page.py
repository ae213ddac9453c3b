"""What the league's pictures share: a heading, a footnote, and alt text that ends where an entry does."""

from collections.abc import Sequence

from PIL import Image

from renderer.drawing.canvas import WIDTH, stamp
from renderer.drawing.encoding import ALT_LIMIT
from renderer.drawing.fonts import uncluttered
from renderer.drawing.text import clipped, fitted
from renderer.drawing.theme import MUTED, NIGHT, WHITE, mix

FADED = mix(MUTED, NIGHT, 0.25)
"""For players who have lost or dropped out."""
MARGIN = 24
INNER = WIDTH - 2 * MARGIN
_TITLE, _SUBTITLE, _FOOTNOTE = 100, 52, 60


def one_line(text: str) -> str:
    return clipped(" ".join(uncluttered(text).split()), 100)


def page(title: str, subtitle: str, height: int, footnote: str) -> tuple[Image.Image, int]:
    """A picture with this much room between its heading and its footnote, and where that room starts."""
    top = _TITLE + _SUBTITLE * bool(subtitle)
    image = Image.new("RGB", (WIDTH, top + height + _FOOTNOTE * bool(footnote) + MARGIN), NIGHT)
    stamp(image, fitted(one_line(title) or "League", INNER, 60, 40), (MARGIN, 54), WHITE, "lm")
    for words, y in ((one_line(subtitle), _TITLE + 16), (footnote, top + height + 40)):
        if words:
            stamp(image, fitted(words, INNER, 38, 30, bold=False), (MARGIN, y), MUTED, "lm")
    return image, top


def alt_text(opening: str, entries: Sequence[str], total: int) -> str:
    """As many of the entries as fit, and how many of the `total` that leaves out."""
    versions = (
        " ".join([opening, *entries[:told], *([f"And {total - told:,} more."] if told < total else [])])
        for told in range(len(entries), -1, -1)
    )
    return next(words for words in versions if len(words) <= ALT_LIMIT)
