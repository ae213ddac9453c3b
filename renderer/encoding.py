"""Turns a finished image into what Discord is sent."""

from io import BytesIO

from PIL import Image

from renderer.painter import Picture
from renderer.text import clipped

ALT_LIMIT = 1024
_QUALITIES = (83, 68, 50)
"""Only the most crowded pictures need any but the first."""
_MOST_BYTES = 300_000


def encoded(image: Image.Image, alt: str) -> Picture:
    """As JPEG, which is several times quicker to write than PNG or WebP."""
    for quality in _QUALITIES:
        data = BytesIO()
        image.save(data, "JPEG", quality=quality)
        if data.tell() < _MOST_BYTES:
            break
    return Picture(data.getvalue(), "jpg", clipped(alt, ALT_LIMIT))
