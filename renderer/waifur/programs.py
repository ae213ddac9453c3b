"""The programs under a waifur. Their tiles shrink to fit the space."""

from typing import NamedTuple

from PIL import Image

from renderer.drawing.cache import tiles
from renderer.drawing.canvas import Box, Size, place, shade, stamp
from renderer.drawing.chips import Chip, brief_width, draw_chips
from renderer.drawing.fonts import lettering
from renderer.drawing.shapes import path, shape, silhouette
from renderer.drawing.text import fitted
from renderer.drawing.theme import BAD, MUTED, NIGHT, WHITE, Colour, mix
from renderer.shared.illustrations import dimmed_art, illustrated, windowed
from renderer.waifur import glyphs
from renderer.waifur.card_styles import BACK, DISABLED, FRAMES, style_of
from renderer.waifur.plates import stripes
from renderer.waifur.status_chips import program_chips, spare_chips
from renderer.waifur.words import pp_left, program_name
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.view import ProgramView

HEIGHT = 153
_GAP = 3
_SHORTEST_NAME = 110
_DAMAGE_CORNER = shape(path("M0 0 L100 0 0 100"))
_HAZARD = (190, 30, 60)


class Slot(NamedTuple):
    """Where things go in a program's tile, measured from its corner."""

    size: Size
    icon: Box
    name: Box
    """As high as its letters."""
    chips: Box
    """If level with the name, the two share the room."""
    pp: Box


_TALL = Slot((388, 75), Box(11, 8, 30, 30), Box(48, 7, 262, 30), Box(9, 43, 305, 27), Box(318, 0, 70, 75))
_TALL_ART = Box(244, 0, 80, 75)
_ROW = Slot((388, 49), Box(9, 10, 29, 29), Box(43, 11, 276, 27), Box(43, 10, 276, 29), Box(324, 0, 64, 49))
_THIN = Slot((388, 36), Box(10, 6, 24, 24), Box(40, 5, 280, 26), Box(40, 4, 280, 28), Box(324, 0, 64, 36))
_HALF = Slot((192, 49), Box(6, 27, 18, 18), Box(6, 3, 148, 21), Box(28, 25, 126, 21), Box(156, 0, 36, 49))
_THIRD = Slot((127, 49), Box(5, 6, 15, 15), Box(21, 4, 101, 18), Box(5, 25, 94, 20), Box(100, 23, 27, 26))
_SLOTS = ((2, _TALL), (3, _ROW), (4, _THIN), (6, _HALF), (9, _THIRD))
"""Each layout, with how many programs fit in it."""


def draw_programs(image: Image.Image, box: Box, programs: tuple[ProgramView, ...]) -> None:
    most, slot = next((each for each in _SLOTS if len(programs) <= each[0]), _SLOTS[-1])
    width, height = slot.size
    columns = box.width // width
    corners = [box.at(n % columns * (width + _GAP), n // columns * (height + _GAP)) for n in range(most)]
    shown = programs if len(programs) <= most else programs[: most - 1]
    for program, corner in zip(shown, corners, strict=False):
        place(image, _tile(program, slot), corner)
    if rest := len(programs) - len(shown):
        stamp(image, lettering(f"{rest} more", 26), Box(*corners[-1], width, height).middle, WHITE)


@tiles
def _tile(program: ProgramView, slot: Slot) -> Image.Image:
    frame = FRAMES[program.card.type] if program.card else BACK
    if not program.enabled:
        frame = frame._replace(tones=DISABLED, icon=glyphs.POWER)
    tones = frame.tones
    if program.card and program.enabled and illustrated(program.card):
        image = _art(program.card, slot, tones.deep)
    else:
        image = Image.new("RGB", slot.size, mix(tones.deep, tones.dark, 0.4) if program.enabled else NIGHT)
    if program.hostile:
        stamp(image, stripes(slot.size, 120), (0, 0), _HAZARD, "lt")
    stamp(image, silhouette(frame.icon, slot.icon.width), slot.icon.middle, tones.light)
    chips = program_chips(program)
    if slot is _TALL:
        chips += spare_chips(program)
        if program.card and not illustrated(program.card):
            stamp(
                image,
                silhouette(style_of(program.card).emblem, 60),
                (280, 37),
                mix(tones.dark, tones.main, 0.1),
            )
    _draw_label(image, slot, program, chips)
    if program.pp:
        shade(image, slot.pp, tones.dark, 255)
        _draw_pp(image, slot, program)
    return frame.around(image, slot.size[1] // 5, 2)


def _art(card: WaifurCard, slot: Slot, tint: Colour) -> Image.Image:
    return windowed(card, slot.size, _TALL_ART, tint) if slot is _TALL else dimmed_art(card, slot.size, tint)


def _draw_label(image: Image.Image, slot: Slot, program: ProgramView, chips: tuple[Chip, ...]) -> None:
    line, room = slot.name, slot.chips
    if slot is _TALL and program.card and illustrated(program.card):
        line = line._replace(width=_TALL_ART.x - line.x)
    inline = room.y <= line.y
    width = max(_SHORTEST_NAME, line.width - brief_width(chips, room.height) - 6) if inline else line.width
    name = fitted(program_name(program), width, line.height, max(14, line.height - 10))
    stamp(image, name, (line.x, line.middle[1]), WHITE if program.enabled else MUTED, "lm")
    if inline:
        room = room._replace(x=room.x + name.width + 6, width=room.width - name.width - 6)
    draw_chips(image, chips, room, (room.height,))


def _draw_pp(image: Image.Image, slot: Slot, program: ProgramView) -> None:
    box, left = slot.pp, str(pp_left(program))
    colour = mix(BAD, WHITE, 0.25) if program.damage else WHITE
    if slot is _TALL:
        stamp(image, lettering(left, 44), box.at(box.width // 2, 27), colour)
        stamp(image, lettering(f"of {program.pp}" if program.damage else "PP", 20), box.at(34, 59), colour)
    elif slot in (_ROW, _THIN):
        unit = f"/{program.pp}" if program.damage else "PP"
        stamp(image, fitted(left, 30, min(38, box.height - 4), 20), box.at(18, box.height // 2), colour)
        stamp(image, fitted(unit, 28, 22 if program.damage else 18, 14), box.at(45, box.height // 2), colour)
    else:
        stamp(image, fitted(left, box.width - 4, box.width - 3, 16), box.middle, colour)
        if program.damage:
            # There is no room for the full PP, so a red corner shows that it is damaged.
            stamp(image, silhouette(_DAMAGE_CORNER, box.width // 3), box.corner, BAD, "lt")
