"""A waifur on the board."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.cache import sprites, tiles
from renderer.drawing.canvas import LEGIBLE, Box, Point, flattened, place, shade, stamp
from renderer.drawing.chips import draw_chips
from renderer.drawing.fonts import lettering
from renderer.drawing.patterns import tinted
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import ELLIPSIS, narrowed, numeral
from renderer.drawing.theme import BAD, GOLD, GOOD, INK, MUTED, NIGHT, WHITE, Colour, mix
from renderer.shared.illustrations import illustrated, windowed
from renderer.shared.unenforced_badges import badge_of, draw_badge
from renderer.waifur import glyphs
from renderer.waifur.card_styles import DISABLED, CardStyle, style_of
from renderer.waifur.plates import GLASS, STEEL, edged, plate, stripes
from renderer.waifur.status_chips import waifur_chips
from renderer.waifur.words import full_hp, hp_left
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.view import WaifurView

SIZE = (232, 108)
CHIPS = Box(5, 76, 222, 28)
_CUT = 12
_CUTS = (_CUT, 0, _CUT, 0)
_CORE, _CORE_RADIUS = (25, 32), 20
_WINDOW = Box(0, 0, 54, 64)
_MOST_MASTERY = 3
_MOST_NOTCHES = 40
"""Beyond so many HP, the bar is not notched for each."""
_NAME = Box(50, 3, 122, 30)
_LEVEL = Box(51, 35, 50, 25)
_MASTERY = Box(104, 35, 69, 25)
_HP = Box(168, 4, 60, 40)
_BAR = Box(6, 65, 220, 7)


def draw_waifur(image: Image.Image, at: Point, waifur: WaifurView) -> None:
    box, card = Box(*at, *SIZE), waifur.card
    if card is None:
        place(image, _face_down(), at)
    else:
        place(image, _portrait(card, waifur.mastery, enabled=waifur.enabled), at)
        _draw_health(image, box, hp_left(waifur), full_hp(waifur))
    draw_chips(image, waifur_chips(waifur), box.part(CHIPS))


def _draw_health(image: Image.Image, box: Box, left: int, hp: int) -> None:
    colour = GOOD if left * 2 > hp else GOLD if left * 4 > hp else BAD
    figure = box.part(_HP)
    place(image, numeral(str(left), figure.size, WHITE), (figure.right, figure.middle[1] - 1), "rm")
    stamp(image, lettering(f"/{hp}", LEGIBLE), box.at(_BAR.right + 1, 52), colour, "rm")
    place(image, _health_bar(left, hp, colour), box.part(_BAR).corner)


@sprites
def _health_bar(left: int, hp: int, colour: Colour) -> Image.Image:
    bar, notch = Image.new("RGBA", _BAR.size), 2 if hp <= _MOST_NOTCHES else 0
    for point in range(hp):
        start, end = (bar.width * edge // hp for edge in (point, point + 1))
        fill, top = (colour, 0) if point < left else (STEEL, bar.height // 2)
        bar.paste(fill, (start, top, max(start, end - notch), bar.height))
    return bar


@tiles
def _portrait(card: WaifurCard, mastery: tuple[str, ...], *, enabled: bool) -> Image.Image:
    """The parts of a waifur's tile that seldom change, so that they can be cached."""
    style = style_of(card) if enabled else CardStyle(DISABLED, glyphs.POWER, card.name)
    tones = style.tones
    if illustrated(card):
        image = windowed(card, SIZE, _WINDOW, tones.deep)
        if not enabled:
            image.paste(
                tinted(image.crop((0, 0, *_WINDOW.size)).convert("L").point(lambda grey: grey // 2), DISABLED)
            )
    else:
        image = style.art(SIZE, _CORE, _CORE_RADIUS)
    shade(image, Box(0, CHIPS.y - 2, *SIZE), NIGHT, 170)
    name = narrowed(card.name, _NAME.width, 28)
    stamp(image, name, (_NAME.x, _NAME.middle[1]), WHITE, "lm")
    draw_badge(image, badge_of(card), (15, 50), 24)
    place(image, plate(_LEVEL.size, 5, tones.light, tones.light), _LEVEL.corner)
    stamp(image, lettering(f"LV{card.level}", LEGIBLE), _LEVEL.middle, INK)
    _draw_mastery(image, mastery)
    return flattened(edged(image, _CUTS, tones.main, 2))


def _draw_mastery(image: Image.Image, mastery: tuple[str, ...]) -> None:
    step = _MASTERY.width // _MOST_MASTERY
    marks = [silhouette(glyphs.mastery(name), step - 2) for name in mastery]
    if len(marks) > _MOST_MASTERY:
        marks[_MOST_MASTERY - 1 :] = [lettering(ELLIPSIS, LEGIBLE)]
    for index, mark in enumerate(marks):
        stamp(image, mark, _MASTERY.at(index * step, _MASTERY.height // 2), WHITE, "lm")


@tiles
def _face_down() -> Image.Image:
    image = Image.new("RGB", SIZE, GLASS)
    stamp(image, stripes(SIZE, 36), (0, 0), STEEL, "lt")
    stamp(image, silhouette(icons.CARD, 40), (42, 42), STEEL)
    stamp(image, lettering("Face down", 26), (70, 42), mix(STEEL, MUTED, 0.6), "lm")
    return flattened(edged(image, _CUTS, STEEL, 2))
