"""The programs under a waifur: two lines each for a few, and one line each for more."""

from PIL import Image

from renderer.drawing.cache import tiles
from renderer.drawing.canvas import LEGIBLE, Box, Point, Size, flattened, place, shade, stamp
from renderer.drawing.chips import CHIP_HEIGHT, brief_width, draw_chips
from renderer.drawing.shapes import path, shape, silhouette
from renderer.drawing.text import fitted, narrowed
from renderer.drawing.theme import BAD, MUTED, NIGHT, WHITE, mix
from renderer.shared.illustrations import dimmed_art, illustrated
from renderer.waifur import glyphs
from renderer.waifur.card_styles import BACK, DISABLED, FRAMES
from renderer.waifur.plates import stripes
from renderer.waifur.status_chips import program_chips, spare_chips
from renderer.waifur.words import pp_left, program_name
from rules.waifur.model.view import ProgramView

_WIDTH = 232
_TALL, _THIN = 62, 32
_MOST_TALL = 2
_GAP = 3
_CUT = 8
_PP_WIDTH = 32
_SHORTEST_NAME = 92
_DAMAGE_CORNER = shape(path("M0 0 L100 0 0 100"))
_HAZARD = (190, 30, 60)


def _step(programs: tuple[ProgramView, ...]) -> int:
    return (_TALL if len(programs) <= _MOST_TALL else _THIN) + _GAP


def height(programs: tuple[ProgramView, ...]) -> int:
    return len(programs) * _step(programs)


def boxes(at: Point, programs: tuple[ProgramView, ...]) -> list[Box]:
    step = _step(programs)
    return [Box(at[0], at[1] + _GAP + n * step, _WIDTH, step - _GAP) for n in range(len(programs))]


def draw_programs(image: Image.Image, places: list[Box], programs: tuple[ProgramView, ...]) -> None:
    for program, box in zip(programs, places, strict=True):
        place(image, _tile(program, box.size), box.corner)


@tiles
def _tile(program: ProgramView, size: Size) -> Image.Image:
    frame = FRAMES[program.card.type] if program.card else BACK
    if not program.enabled:
        frame = frame._replace(tones=DISABLED, icon=glyphs.POWER)
    tones = frame.tones
    if program.card and program.enabled and illustrated(program.card):
        image = dimmed_art(program.card, size, tones.deep)
    else:
        image = Image.new("RGB", size, mix(tones.deep, tones.dark, 0.4) if program.enabled else NIGHT)
    if program.hostile:
        stamp(image, stripes(size, 120), (0, 0), _HAZARD, "lt")
    stamp(image, silhouette(frame.icon, 18), (14, 16), tones.light)
    right = size[0] - (_PP_WIDTH if program.pp else 4)
    _draw_label(image, Box(25, 2, right - 26, CHIP_HEIGHT), program)
    if program.pp:
        box = Box(right, 0, _PP_WIDTH, size[1])
        shade(image, box, tones.dark, 255)
        _draw_pp(image, box, program)
    return flattened(frame.around(image, _CUT, 2))


def _draw_label(image: Image.Image, line: Box, program: ProgramView) -> None:
    chips, tall = program_chips(program), image.height == _TALL
    width = line.width if tall else max(_SHORTEST_NAME, line.width - brief_width(chips))
    name = narrowed(program_name(program), width)
    stamp(image, name, (line.x, line.middle[1]), WHITE if program.enabled else MUTED, "lm")
    if tall:
        draw_chips(image, chips + spare_chips(program), Box(5, 30, line.right - 5, CHIP_HEIGHT))
    else:
        draw_chips(image, chips, line._replace(x=line.x + name.width, width=line.width - name.width))


def _draw_pp(image: Image.Image, box: Box, program: ProgramView) -> None:
    """What is left of it. A red corner shows that it is damaged."""
    colour = mix(BAD, WHITE, 0.25) if program.damage else WHITE
    x, tall = box.middle[0] - 1, box.height == _TALL
    stamp(image, fitted(str(pp_left(program)), box.width, 28, LEGIBLE), (x, 17 if tall else 16), colour)
    if tall:
        stamp(image, narrowed("PP", box.width, bold=False), (x, 44), MUTED)
    if program.damage:
        stamp(image, silhouette(_DAMAGE_CORNER, 12), box.corner, BAD, "lt")
