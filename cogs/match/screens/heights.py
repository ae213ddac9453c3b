"""Roughly how tall the parts of a message are on a phone, in pixels.

The figures are from the demo at 390x844. `tests/benchmarks/phone.py` measures the real thing.
"""

import re
from collections.abc import Iterable
from math import ceil

from discord import ui

from cogs.ui.layout import Screen
from renderer.drawing.picture import Picture

CHAT = 624
SMALL_ROW = 38
"""Characters in a row of small text."""
SMALL_ROW_HEIGHT = 19
BUTTON_ROW = 42
MENU = 50

_WIDTH = 265
_PADDING = 17
_ROW, _ROW_HEIGHT = 31, 22
_UNSEEN = re.compile(r"\*\*|__|\\|\u200b|^-?#+ ")


def of_text(lines: Iterable[str]) -> int:
    height = 0
    for line in "\n".join(filter(None, lines)).splitlines():
        letters, row = (SMALL_ROW, SMALL_ROW_HEIGHT) if line.startswith("-# ") else (_ROW, _ROW_HEIGHT)
        height += ceil(len(_UNSEEN.sub("", line)) / letters) * row
    return height


def of_buttons(labels: Iterable[str]) -> int:
    rows, spare = 0, 0.0
    for label in labels:
        width = 24 + 7.1 * len(label)
        if width > spare:
            rows, spare = rows + 1, _WIDTH
        spare -= width + 8
    return rows * BUTTON_ROW


def of_picture(picture: Picture) -> int:
    return round(_WIDTH * picture.shape) + 8


def of_screen(screen: Screen) -> int:
    """Without its pictures."""
    height = _PADDING
    for part in screen.parts:
        if isinstance(part, ui.TextDisplay):
            height += of_text([part.content])
        elif isinstance(part, ui.Section):
            height += 2 * _ROW_HEIGHT + BUTTON_ROW
        elif isinstance(part, ui.ActionRow):
            labels = [each.label or "" for each in part.children if isinstance(each, ui.Button)]
            height += of_buttons(labels) if labels else MENU
    return height
