"""Turns a finished image into what Discord is sent."""

from io import BytesIO

from PIL import Image

from renderer.painter import Picture
from renderer.text import clipped

ALT_LIMIT = 1024
_QUALITY = 83


def encoded(image: Image.Image, alt: str) -> Picture:
    """As JPEG, which is several times quicker to write than PNG or WebP."""
    data = BytesIO()
    image.save(data, "JPEG", quality=_QUALITY)
    return Picture(data.getvalue(), "jpg", clipped(alt, ALT_LIMIT))
