"""One spot of the board, with or without a VT on it, and the Mascot's place."""

from typing import NamedTuple

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.cache import sprites, tiles
from renderer.drawing.canvas import LEGIBLE, Box, Point, Size, flattened, framed, panel, place, shade, stamp
from renderer.drawing.chips import Chip, brief_width, draw_chips
from renderer.drawing.fonts import lettering
from renderer.drawing.patterns import glow, tinted
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import narrowed, numeral
from renderer.drawing.theme import EDGE, INK, MUTED, NIGHT, PANEL, WHITE, Tones, mix
from renderer.shared.unenforced_badges import badge_of, draw_badge
from renderer.vcard.card_styles import CARD_BACK, CardStyle, style_of
from renderer.vcard.status_chips import mascot_chips, vt_chips
from renderer.vcard.words import kind, number
from rules.vcard.model.view import PieceView, VTView

MASCOT_SIZE = (173, 104)
_EMBER = Tones.of((255, 104, 40))
_FAINT = mix(EDGE, MUTED, 0.4)
_RADIUS = 12
_LONGEST_KIND = len("Platinum PL10")


class Layout(NamedTuple):
    """Where things go in a spot, measured from its corner."""

    size: Size
    name: Box
    name_size: int
    emblem: Point
    emblem_radius: int
    window: Box
    """For uploaded art."""
    level: Box
    pl: Box
    chips: Box


ACTIVE = Layout(
    size=(531, 104),
    name=Box(104, 3, 184, 36),
    name_size=30,
    emblem=(52, 52),
    emblem_radius=38,
    window=Box(0, 0, 110, 104),
    level=Box(290, 7, 146, 28),
    pl=Box(438, 8, 84, 88),
    chips=Box(104, 40, 334, 58),
)
BACKSTAGE = Layout(
    size=(173, 120),
    name=Box(6, 2, 163, 30),
    name_size=LEGIBLE,
    emblem=(21, 45),
    emblem_radius=15,
    window=Box(0, 32, 100, 88),
    level=Box(39, 32, 56, 25),
    pl=Box(104, 26, 66, 36),
    chips=Box(5, 58, 164, 58),
)
# Most VTs have one row of chips or none, and then the art and the PL take the room.
_ROOMY_BACKSTAGE = BACKSTAGE._replace(
    emblem=(26, 60),
    emblem_radius=20,
    level=Box(47, 47, 56, 26),
    pl=Box(105, 28, 62, 62),
    chips=Box(5, 88, 164, 28),
)
_BARE_BACKSTAGE = _ROOMY_BACKSTAGE._replace(
    emblem=(46, 66), emblem_radius=28, level=Box(18, 89, 56, 26), pl=Box(88, 34, 78, 80)
)


def layout_of(spot: int, chips: tuple[Chip, ...]) -> Layout:
    if not spot:
        return ACTIVE
    if not chips:
        return _BARE_BACKSTAGE
    return _ROOMY_BACKSTAGE if brief_width(chips) <= BACKSTAGE.chips.width else BACKSTAGE


def draw_spot(image: Image.Image, at: Point, spot: int, vt: VTView | None, burned: bool) -> None:
    if vt is None:
        size, label = (BACKSTAGE.size, f"Backstage {spot}") if spot else (ACTIVE.size, "Active")
        place(image, _empty(size, label, burned), at)
        return
    chips = vt_chips(vt)
    layout = layout_of(spot, chips)
    box = Box(*at, *layout.size)
    style, name, level = _identity(vt, spot)
    dimmed = vt.locked or (vt.face_down and vt.card is not None)
    unenforced = badge_of(vt.card) if vt.card else None
    portrait = _portrait(layout, style, name, level, unenforced, dimmed=dimmed, burned=burned)
    place(image, portrait, at)
    place(image, numeral(number(vt.pl), layout.pl.size, WHITE), box.part(layout.pl).middle, "mm")
    draw_chips(image, chips, box.part(layout.chips))


def _identity(vt: VTView, spot: int) -> tuple[CardStyle, str, str]:
    """Its style, name and level. Only an Active has room to spell out its element."""
    if vt.card is None:
        return CARD_BACK, "Face down", ""
    is_roomy = not spot and len(kind(vt.card)) <= _LONGEST_KIND
    return style_of(vt.card), vt.card.name, kind(vt.card) if is_roomy else f"PL{vt.card.level}"


@sprites
def _embers(size: Size) -> Image.Image:
    return glow(size, (size[0] // 2, size[1] * 9 // 8), size[0] * 0.6, 255, 0)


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
    image = style.art(layout.size, layout.emblem, layout.emblem_radius, layout.window)
    if dimmed:
        shade(image, Box(0, 0, *layout.size), PANEL, 90)
    if burned:
        stamp(image, _embers(layout.size), (0, 0), _EMBER.main, "lt")
    if layout is not ACTIVE:
        shade(image, Box(0, 0, image.width, layout.window.y), style.tones.deep, 235)
    badge = LEGIBLE if unenforced else 0
    room = layout.name._replace(width=layout.name.width - badge)
    stamp(image, narrowed(name, room.width, layout.name_size), (room.x, room.middle[1]), WHITE, "lm")
    draw_badge(image, unenforced, (room.right + badge // 2, room.middle[1]), badge)
    if level:
        pill = layout.level
        place(image, panel(pill.size, pill.height // 2, style.tones.light, style.tones.light), pill.corner)
        stamp(image, narrowed(level, pill.width - 8), pill.middle, INK)
    if style.illustrated and layout is not ACTIVE:
        # The art has taken the place of the emblem, which is all that shows the element here.
        place(image, panel((26, 26), 13, style.tones.light, style.tones.deep), (5, 33))
        stamp(image, silhouette(style.emblem, 18), (18, 46), INK)
    return flattened(framed(image, _RADIUS, style.frame, 4 if layout is ACTIVE else 2))


def draw_mascot(image: Image.Image, at: Point, mascot: PieceView | None) -> None:
    tile = _mascot(mascot) if mascot else _empty(MASCOT_SIZE, "No Mascot", burned=False)
    place(image, tile, at)


@tiles
def _mascot(mascot: PieceView) -> Image.Image:
    style, (width, height), chips = style_of(mascot.card), MASCOT_SIZE, mascot_chips(mascot)
    image = style.art(MASCOT_SIZE, (24, 22), 15, Box(0, 0, 48, 44))
    if mascot.locked:
        shade(image, Box(0, 0, width, height), PANEL, 90)
    stamp(image, lettering("Mascot", LEGIBLE, bold=False), (48, 22), style.tones.light, "lm")
    stamp(image, narrowed(mascot.card.name, width - 14, 26), (7, 55 if chips else 68), WHITE, "lm")
    draw_chips(image, chips, Box(5, height - 33, width - 10, 28))
    return flattened(framed(image, _RADIUS, style.frame, 2))


@tiles
def _empty(size: Size, label: str, burned: bool) -> Image.Image:
    x, y = size[0] // 2, size[1] // 2
    if burned:
        image = tinted(glow(size, (x, size[1]), size[1], 130, 0), _EMBER)
        stamp(image, lettering(label, LEGIBLE, bold=False), (x, y - 18), _EMBER.light)
        stamp(image, silhouette(icons.FLAME, 26), (x - 54, y + 16), _EMBER.light)
        stamp(image, lettering("Burn −2", 26), (x + 14, y + 18), WHITE)
    else:
        image = Image.new("RGB", size, mix(NIGHT, PANEL, 0.45))
        stamp(image, lettering(label, LEGIBLE, bold=False), (x, y), _FAINT)
    return flattened(framed(image, _RADIUS, _EMBER.main if burned else mix(PANEL, EDGE, 0.6), 2))
