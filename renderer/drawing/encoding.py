"""Turns a finished image into what Discord is sent."""

import os
from io import BytesIO
from typing import BinaryIO

from PIL import Image

from renderer.drawing.picture import Picture
from renderer.drawing.text import clipped

ALT_LIMIT = 1024
_QUALITIES = (83, 68, 50)
"""Only the most crowded pictures need any but the first."""
_MOST_BYTES = 300_000


def _scratch_file() -> BinaryIO:
    """Pillow frees the GIL while it encodes only if it writes to a real file. Linux has those in memory."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("picture"), "w+b")
    return BytesIO()


def encoded(image: Image.Image, alt: str) -> Picture:
    """As JPEG, which is several times quicker to write than PNG or WebP."""
    for quality in _QUALITIES:
        with _scratch_file() as file:
            image.save(file, "JPEG", quality=quality)
            file.seek(0)
            data = file.read()
        if len(data) < _MOST_BYTES:
            break
    return Picture(data, "jpg", clipped(alt, ALT_LIMIT))
