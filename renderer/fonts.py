"""Sets a line of any text, finding a font for each character."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from math import ceil
from pathlib import Path
from threading import Lock

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from renderer.cache import sprites

_NOTO = Path(str(files("manimgx_fonts")))
_SANS = _NOTO / "NotoSans[wght].ttf"
_EMOJI = _NOTO / "NotoEmoji[wght].ttf"
_CJK = Path(str(files("noto_cjk_sans_jp_regular"))) / "NotoSansCJKjp-Regular.otf"
_FONTS = (_SANS, _EMOJI, *sorted(_NOTO.glob("NotoSans[A-Z]*.ttf")), _CJK)
"""In the order tried. A font is opened only when all those before it lack a character."""

JOINERS = "\u200c\u200d"
_UNKNOWN = "\ufffd"
_MOST_MARKS = 2
_CLUTTER = re.compile("[\u0334-\u0338\ufe00-\ufe0f\U000e0100-\U000e01ef\u115f\u1160\u2800\u3164\uffa0]")
"""Strokes through letters, variation selectors, and the blanks that Unicode counts as letters or symbols."""
_BOLD, _REGULAR = 700, 480
_LINE_HEIGHT = 1.4
_BASELINE = 1.06
"""Puts the middle of a capital at the middle of the line."""

_freetype = Lock()
"""A FreeType face may be used by only one thread at a time."""


@cache
def _coverage(font: Path) -> frozenset[int]:
    with TTFont(font, lazy=True) as tables:
        # Numbering the glyphs saves reading their names, which takes 0.3 s for the CJK font.
        tables.setGlyphOrder([str(glyph) for glyph in range(tables["maxp"].numGlyphs)])
        return frozenset(tables.getBestCmap())


@lru_cache(maxsize=4096)
def font_for(character: str) -> Path | None:
    return next((font for font in _FONTS if ord(character) in _coverage(font)), None)


@lru_cache(maxsize=64)
def _face(font: Path, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(font, size)
    if font != _CJK:
        face.set_variation_by_axes([_BOLD if bold else _REGULAR])
    return face


def uncluttered(text: str) -> str:
    """On one line, without control characters or towers of accents."""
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


def _runs(text: str) -> list[tuple[Path, str]]:
    """Stretches of one font each, from left to right."""
    runs: list[tuple[Path, str]] = []
    for character in "".join(map(_drawable, uncluttered(text))):
        font = font_for(character) or _SANS
        if runs:
            last, run = runs[-1]
            # Marks must be shaped with their letters, and right-to-left words ordered together.
            clings = follows(character) or (character == " " and right_to_left(run))
            if font == last or (clings and ord(character) in _coverage(last)):
                runs[-1] = (last, run + character)
                continue
        runs.append((font, character))
    if not right_to_left(text):
        return runs
    return [(font, run if right_to_left(run) else _spaces_swapped(run)) for font, run in reversed(runs)]


def _spaces_swapped(run: str) -> str:
    """In a right-to-left line, the space that follows a number or a Latin word lies to its left."""
    return run[len(run.rstrip()) :] + run.strip() + run[: len(run.rstrip()) - len(run.strip())]


@lru_cache(maxsize=8192)
def width_of(text: str, size: int, bold: bool = True) -> int:
    runs = _runs(text)
    with _freetype:
        return ceil(sum(_face(font, size, bold).getlength(run) for font, run in runs))


@sprites
def lettering(text: str, size: int, bold: bool = True) -> Image.Image:
    """A mask of one line. Its height depends on the size alone, and whatever sticks out is cut off."""
    mask = Image.new("L", (width_of(text, size, bold) + 2, round(size * _LINE_HEIGHT)))
    draw, x, runs = ImageDraw.Draw(mask), 1.0, _runs(text)
    with _freetype:
        for font, run in runs:
            face = _face(font, size, bold)
            thickening = size / 60 if bold and font == _CJK else 0
            draw.text((x, round(size * _BASELINE)), run, 255, face, "ls", stroke_width=thickening)
            x += face.getlength(run)
    return mask
