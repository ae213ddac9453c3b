"""One spot of the board, with or without a VT on it."""

from typing import NamedTuple

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.cache import sprites, tiles
from renderer.drawing.canvas import Box, Point, Size, framed, panel, place, place_solid, shade, stamp
from renderer.drawing.chips import Chip, draw_chips
from renderer.drawing.fonts import lettering
from renderer.drawing.patterns import glow, tinted
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import fitted, numeral, wrapped, write
from renderer.drawing.theme import EDGE, INK, MUTED, NIGHT, PANEL, WHITE, Tones, mix
from renderer.shared.unenforced_badges import badge_of, draw_badge
from renderer.vcard.card_styles import CARD_BACK, CardStyle, style_of
from renderer.vcard.status_chips import vt_chips
from renderer.vcard.words import kind, number
from rules.vcard.model.view import VTView

_EMBER = Tones.of((255, 104, 40))
_RADIUS = 16


class Layout(NamedTuple):
    """Where things go in a spot, measured from its corner."""

    size: Size
    border: int
    name: Box
    name_size: int
    emblem: Point
    emblem_radius: int
    level: Box
    level_over_art: int
    art_bottom: int
    pl: Box
    chips: Box
    chip_heights: tuple[int, ...]


ACTIVE = Layout(
    size=(350, 352),
    border=5,
    name=Box(16, 6, 318, 60),
    name_size=46,
    emblem=(90, 136),
    emblem_radius=58,
    level=Box(14, 186, 152, 34),
    level_over_art=190,
    art_bottom=250,
    pl=Box(170, 70, 170, 152),
    chips=Box(12, 226, 326, 114),
    chip_heights=(46, 36, 30, 26),
)
BACKSTAGE = Layout(
    size=(196, 212),
    border=3,
    name=Box(41, 3, 146, 46),
    name_size=31,
    emblem=(46, 80),
    emblem_radius=29,
    level=Box(15, 100, 62, 24),
    level_over_art=104,
    art_bottom=136,
    pl=Box(86, 46, 100, 82),
    chips=Box(7, 125, 182, 81),
    chip_heights=(37, 33, 29, 25),
)


# Most VTs have one chip or none, and then the art takes the room.
_ROOMY_ACTIVE = ACTIVE._replace(
    emblem=(94, 160),
    emblem_radius=66,
    level=Box(14, 228, 160, 36),
    level_over_art=254,
    art_bottom=352,
    pl=Box(178, 92, 160, 170),
)
_ROOMY_BACKSTAGE = BACKSTAGE._replace(
    emblem=(50, 98),
    emblem_radius=35,
    level=Box(14, 128, 72, 28),
    level_over_art=139,
    art_bottom=212,
    pl=Box(90, 60, 98, 104),
)


def draw_spot(image: Image.Image, at: Point, spot: int, vt: VTView | None, burned: bool) -> None:
    layout, roomy = (BACKSTAGE, _ROOMY_BACKSTAGE) if spot else (ACTIVE, _ROOMY_ACTIVE)
    if vt is None:
        place_solid(image, _empty(layout.size, spot, burned), at, _RADIUS)
        return
    box, chips = Box(*at, *layout.size), vt_chips(vt)
    if len(chips) <= 1:
        layout = roomy
    style, name, level = _identity(vt, spot)
    dimmed = vt.locked or (vt.face_down and vt.card is not None)
    unenforced = badge_of(vt.card) if vt.card else None
    portrait = _portrait(layout, style, name, level, unenforced, dimmed=dimmed, burned=burned)
    place_solid(image, portrait, at, _RADIUS)
    if spot:
        place(image, panel((28, 32), 8, mix(PANEL, EDGE, 0.7), EDGE), box.at(8, 10))
        stamp(image, lettering(str(spot), 26), box.at(22, 26), WHITE)
    place(image, numeral(number(vt.pl), layout.pl.size, WHITE), box.part(layout.pl).middle, "mm")
    draw_chips(image, chips, box.part(layout.chips), layout.chip_heights)


def _identity(vt: VTView, spot: int) -> tuple[CardStyle, str, str]:
    """Its style, name and level. Only an Active has room to spell out its element."""
    if vt.card is None:
        return CARD_BACK, "Face down", ""
    return style_of(vt.card), vt.card.name, f"PL{vt.card.level}" if spot else kind(vt.card)


@sprites
def _embers(size: Size) -> Image.Image:
    return glow(size, (size[0] // 2, size[1] * 9 // 8), size[1] * 0.9, 255, 0)


@tiles
def _portrait(
    layout: Layout,
    style: CardStyle,
    name: str,
    level: str,
    unenforced: Chip | None,
    *,
    dimmed: bool,
    burned: bool,
) -> Image.Image:
    """The parts of a VT's spot that seldom change, so that they can be cached."""
    top = layout.name.y + layout.name.height
    window = Box(0, top, layout.pl.x + layout.pl.width // 10, layout.art_bottom - top)
    image = style.art(layout.size, layout.emblem, layout.emblem_radius, window)
    if dimmed:
        shade(image, Box(0, 0, *layout.size), PANEL, 90)
    if burned:
        stamp(image, _embers(layout.size), (0, 0), _EMBER.main, "lt")
    shade(image, Box(0, 0, image.width, top), style.tones.deep, 235)
    badge = layout.name_size - 5 if unenforced else 0
    room = layout.name._replace(width=layout.name.width - badge)
    write(image, wrapped(name, room.size, layout.name_size, 19), room, WHITE)
    draw_badge(image, unenforced, (room.right + badge // 2 + 2, room.middle[1]), badge)
    if level:
        _draw_level(image, layout, style, level)
    return framed(image, _RADIUS, style.frame, layout.border)


def _draw_level(image: Image.Image, layout: Layout, style: CardStyle, level: str) -> None:
    pill, emblem = layout.level, 0
    if style.illustrated:
        # Out of the way of the art, and with the emblem that the art has replaced.
        emblem = pill.height * 3 // 4
        left = layout.chips.x
        pill = Box(left, layout.level_over_art, min(pill.width + emblem, layout.pl.x - left), pill.height)
    tones = style.tones
    edge = tones.deep if emblem else tones.light
    place(image, panel(pill.size, pill.height // 2, tones.light, edge), pill.corner)
    if emblem:
        stamp(image, silhouette(style.emblem, emblem), pill.at(6, pill.height // 2), INK, "lm")
    label = fitted(level, pill.width - 12 - emblem, pill.height * 4 // 5 + 1, 16)
    stamp(image, label, (pill.middle[0] + emblem // 2, pill.middle[1]), INK)


@tiles
def _empty(size: Size, spot: int, burned: bool) -> Image.Image:
    x, y = size[0] // 2, size[1] // 2
    if burned:
        image = tinted(glow(size, (x, size[1]), size[1], 130, 0), _EMBER)
        stamp(image, silhouette(icons.FLAME, 34), (x - 66, y + 54), _EMBER.light)
        stamp(image, lettering("Burn −2", 32), (x + 20, y + 56), WHITE)
    else:
        image = Image.new("RGB", size, mix(NIGHT, PANEL, 0.45))
        stamp(image, lettering("Backstage" if spot else "spot", 25), (x, y + 52), mix(EDGE, MUTED, 0.4))
    label = lettering(str(spot), 76) if spot else lettering("Active", 60)
    stamp(image, label, (x, y - 16), _EMBER.light if burned else mix(EDGE, MUTED, 0.2))
    return framed(image, _RADIUS, _EMBER.main if burned else mix(PANEL, EDGE, 0.6), 2)
