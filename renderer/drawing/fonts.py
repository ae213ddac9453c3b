"""Renders a line of text, choosing a font for each character."""

import json
import re
import unicodedata
from functools import lru_cache
from importlib.resources import files
from math import ceil
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from renderer.drawing.cache import sprites

_FOLDER = files("renderer") / "drawing" / "font_files"
_COVERAGE: dict[str, str] = json.loads((_FOLDER / "coverage.json").read_bytes())
"""The characters that each font file has, in the order that the fonts are tried."""
_SANS, _LIGHTER_SANS, _EMOJI = "NotoSans-Bold.ttf", "NotoSans-Medium.ttf", "NotoColorEmoji.ttf"
_EMOJI_SIZE = 109
"""Emoji are bitmaps of this one size."""

JOINERS = "\u200c\u200d"
_UNKNOWN = "\ufffd"
_MOST_MARKS = 2
_CLUTTER = re.compile(
    "[\u0334-\u0338\u20e3\ufe00-\ufe0f\U000e0100-\U000e01ef\U0001f3fb-\U0001f3ff\u115f\u1160\u2800\u3164\uffa0]"
)
"""Strokes through letters, keycaps, variation selectors, skin tones, and blanks that count as characters."""
_LINE_HEIGHT = 1.4
_BASELINE = 1.06
"""Puts the middle of a capital at the middle of the line."""

_freetype = Lock()
"""A FreeType face may be used by only one thread at a time."""


@lru_cache(maxsize=4096)
def font_for(character: str) -> str | None:
    return next((font for font, characters in _COVERAGE.items() if character in characters), None)


@lru_cache(maxsize=64)
def _face(font: str, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    """Only Latin, Greek and Cyrillic come in two weights."""
    return ImageFont.truetype(str(_FOLDER / (_LIGHTER_SANS if font == _SANS and not bold else font)), size)


def uncluttered(text: str) -> str:
    """On one line, without control characters or long stacks of accents."""
    if text.isascii() and text.isprintable():
        return text
    kept, marks = [], 0
    for character in _CLUTTER.sub("", unicodedata.normalize("NFC", text)):
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Co", "Cs", "Zl", "Zp") and character not in JOINERS:
            kept.append(" " if character.isspace() else "")
            continue
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= _MOST_MARKS:
            kept.append(character)
    return "".join(kept)


def _drawable(character: str) -> str:
    """The character, or failing that its plain form, as for the mathematical letters of fancy names."""
    if font_for(character):
        return character
    return "".join(each if font_for(each) else _UNKNOWN for each in unicodedata.normalize("NFKC", character))


def follows(character: str) -> bool:
    """Whether it belongs with the character before it."""
    return character in JOINERS or unicodedata.category(character).startswith("M")


def right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(character) for character in text)
    return next((each != "L" for each in directions if each in ("L", "R", "AL")), False)


def _runs(text: str) -> list[tuple[str, str]]:
    """Stretches of one font each, from left to right."""
    runs: list[tuple[str, str]] = []
    for character in "".join(map(_drawable, uncluttered(text))):
        font = font_for(character) or _SANS
        if runs:
            last, run = runs[-1]
            # Marks must be shaped with their letters, and right-to-left words ordered together.
            clings = follows(character) or (character == " " and right_to_left(run))
            if font == last or (clings and character in _COVERAGE[last]):
                runs[-1] = (last, run + character)
                continue
        runs.append((font, character))
    if not right_to_left(text):
        return runs
    return [(font, run if right_to_left(run) else _spaces_swapped(run)) for font, run in reversed(runs)]


def _spaces_swapped(run: str) -> str:
    """In a right-to-left line, the space that follows a number or a Latin word lies to its left."""
    return run[len(run.rstrip()) :] + run.strip() + run[: len(run.rstrip()) - len(run.strip())]


def _length(font: str, run: str, size: int, bold: bool) -> float:
    if font == _EMOJI:
        return _face(font, _EMOJI_SIZE, bold).getlength(run) * size / _EMOJI_SIZE
    return _face(font, size, bold).getlength(run)


def _emoji(run: str, size: int) -> Image.Image:
    """A mask of emoji, as high as a line."""
    face, scale = _face(_EMOJI, _EMOJI_SIZE, True), size / _EMOJI_SIZE
    large = Image.new("RGBA", (ceil(face.getlength(run)), round(_EMOJI_SIZE * _LINE_HEIGHT)))
    ImageDraw.Draw(large).text((0, large.height / 2), run, font=face, anchor="lm", embedded_color=True)
    return large.getchannel("A").resize((max(1, round(large.width * scale)), round(size * _LINE_HEIGHT)))


@lru_cache(maxsize=8192)
def width_of(text: str, size: int, bold: bool = True) -> int:
    runs = _runs(text)
    with _freetype:
        return ceil(sum(_length(font, run, size, bold) for font, run in runs))


@sprites
def lettering(text: str, size: int, bold: bool = True) -> Image.Image:
    """A mask of one line. Its height depends on the size alone, and whatever sticks out is cut off."""
    mask = Image.new("L", (width_of(text, size, bold) + 2, round(size * _LINE_HEIGHT)))
    draw, x, runs = ImageDraw.Draw(mask), 1.0, _runs(text)
    with _freetype:
        for font, run in runs:
            if font == _EMOJI:
                draw.bitmap((round(x), 0), _emoji(run, size), 255)
            else:
                face, thickening = _face(font, size, bold), size / 60 if bold and "Regular" in font else 0
                draw.text((x, round(size * _BASELINE)), run, 255, face, "ls", stroke_width=thickening)
            x += _length(font, run, size, bold)
    return mask
