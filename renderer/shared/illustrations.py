"""Draws a card's uploaded art, darkened wherever text goes over it."""

from io import BytesIO

from PIL import Image, ImageChops, ImageFilter, ImageOps

from renderer.drawing.cache import sprites
from renderer.drawing.canvas import Box, Size, shade
from renderer.drawing.theme import Colour
from rules.core.engine.cards import Card

_FOCUS = (0.5, 0.22)
"""The point that a crop keeps in view. Portraits usually have the face near the top."""
_TINT_OPACITY = 214
"""Enough for pale words to read over pure white."""
_BLUR_SCALE = 8
_MOST_CROP = 1.45
"""How much wider than the art's own aspect ratio the window may be."""


@sprites
def art_of(card: Card) -> bytes:
    """Empty if there is none. Cached undecoded, since one deck's decoded art would fill the cache."""
    return card.art() if card.art else b""


def illustrated(card: Card) -> bool:
    return card.art is not None and bool(art_of(card))


def _opened(card: Card) -> Image.Image:
    # Art that is removed while a face is being drawn leaves that face plain.
    data = art_of(card)
    return Image.open(BytesIO(data)).convert("RGB") if data else Image.new("RGB", (1, 1))


def _cropped(art: Image.Image, size: Size) -> Image.Image:
    return ImageOps.fit(art, size, Image.Resampling.BICUBIC, centering=_FOCUS)


def dimmed_art(card: Card, size: Size, tint: Colour) -> Image.Image:
    """For a strip that has words all over it."""
    image = _cropped(_opened(card), size)
    shade(image, Box(0, 0, *size), tint, _TINT_OPACITY)
    return image


def windowed(card: Card, size: Size, window: Box, tint: Colour) -> Image.Image:
    """Clear in the window, and fading to a dark blur beside it."""
    return _windowed(_opened(card), size, window, tint, fade_down=window.y + window.height < size[1])


def showcased(card: Card, size: Size, window: Box, tint: Colour) -> Image.Image:
    """As `windowed`, but narrows the window rather than crop most of an upright picture away."""
    art = _opened(card)
    width = max(window.height, round(window.height * _MOST_CROP * art.width / art.height))
    spare = window.width - width
    return _windowed(art, size, window.inset(spare // 2, 0) if spare > window.width / 4 else window, tint)


def _windowed(
    art: Image.Image, size: Size, window: Box, tint: Colour, *, fade_down: bool = False
) -> Image.Image:
    small = _cropped(art, (size[0] // _BLUR_SCALE, size[1] // _BLUR_SCALE))
    image = small.filter(ImageFilter.GaussianBlur(2)).resize(size, Image.Resampling.BILINEAR)
    shade(image, Box(0, 0, *size), tint, _TINT_OPACITY)
    fading = _fading(window.size, left=window.x > 0, right=window.right < size[0], down=fade_down)
    image.paste(_cropped(art, window.size), window.corner, fading)
    return image


def _ramp(length: int, start: bool, end: bool) -> bytes:
    """Opaque, but for a sixth at either end that fades."""
    distances = (min(at if start else length, length - 1 - at if end else length) for at in range(length))
    return bytes(min(255, 255 * 6 * distance // length) for distance in distances)


@sprites
def _fading(size: Size, *, left: bool, right: bool, down: bool) -> Image.Image:
    width, height = size
    across = Image.frombytes("L", (width, 1), _ramp(width, left, right))
    downwards = Image.frombytes("L", (1, height), _ramp(height, False, down))
    return ImageChops.multiply(across.resize(size), downwards.resize(size))
