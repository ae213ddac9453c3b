"""Turns a finished image into what Discord is sent."""

import os
from io import BytesIO
from typing import Any, BinaryIO, NamedTuple

from PIL import Image

from renderer.drawing.picture import Picture
from renderer.drawing.text import clipped

ALT_LIMIT = 1024

Settings = dict[str, Any]


def _tables(coarseness: float, *, optimize: bool = True) -> Settings:
    """Flatter than JPEG's usual tables, which are meant for photographs and blur small type."""

    def table(first: int, base: int, slope: int) -> list[int]:
        steps = (first, *(base + slope * sum(divmod(at, 8)) for at in range(1, 64)))
        return [min(255, round(step * coarseness)) for step in steps]

    return {"qtables": [table(12, 30, 6), table(10, 26, 10)], "optimize": optimize}


class Budget(NamedTuple):
    tries: tuple[Settings, ...]
    """Only the most crowded pictures need any but the first."""
    most_bytes: int


FULL = Budget(tuple({"quality": quality} for quality in (83, 68, 50)), 300_000)
# Optimising nearly doubles the time to save a tenth, so a board's first try does without.
# A press sends three boards and two hands at most, and must stay within 230 KB with their text.
BOARD = Budget((_tables(1.2, optimize=False), *map(_tables, (1.3, 1.7, 2.3, 3.2, 5))), 58_500)
HAND = Budget(tuple(map(_tables, (0.95, 1.3, 1.9, 2.8, 4))), 18_000)


def _scratch_file() -> BinaryIO:
    """Pillow frees the GIL while it encodes only if it writes to a real file. Linux has those in memory."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("picture"), "w+b")
    return BytesIO()


def encoded(image: Image.Image, alt: str, budget: Budget = FULL) -> Picture:
    """As JPEG, which is several times quicker to write than PNG or WebP."""
    for settings in budget.tries:
        with _scratch_file() as file:
            image.save(file, "JPEG", **settings)
            file.seek(0)
            data = file.read()
        if len(data) < budget.most_bytes:
            break
    return Picture(data, "jpg", clipped(alt, ALT_LIMIT), image.height / image.width)
