"""A waifur on the board."""

from PIL import Image

from renderer.drawing import icons
from renderer.drawing.cache import tiles
from renderer.drawing.canvas import Box, Point, place, place_solid, shade, stamp
from renderer.drawing.chips import draw_chips
from renderer.drawing.fonts import lettering
from renderer.drawing.patterns import tinted
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import ELLIPSIS, fitted, numeral, wrapped, write
from renderer.drawing.theme import BAD, GOLD, GOOD, INK, MUTED, NIGHT, WHITE, mix
from renderer.shared.illustrations import illustrated, windowed
from renderer.shared.unenforced_badges import badge_of, draw_badge
from renderer.waifur import glyphs
from renderer.waifur.card_styles import DISABLED, CardStyle, style_of
from renderer.waifur.plates import GLASS, STEEL, edged, plate, stripes
from renderer.waifur.status_chips import waifur_chips
from renderer.waifur.words import full_hp, hp_left
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.view import WaifurView

SIZE = (388, 138)
CHIPS = Box(8, 99, 366, 34)
CHIP_HEIGHTS = (34, 30)
_CUT = 16
_CUTS = (_CUT, 0, _CUT, 0)
_CORE, _CORE_RADIUS = (52, 49), 39
_WINDOW = Box(0, 0, 108, CHIPS.y - 2)
_MOST_MASTERY = 5
_MOST_NOTCHES = 40
"""Beyond so many HP, the bar is not notched for each."""
_NAME = Box(104, 4, 140, 42)
_LEVEL = Box(104, 48, 62, 30)
_MASTERY = Box(171, 48, 81, 30)
_HP = Box(255, 4, 82, 72)
_BAR = Box(104, 83, 276, 11)
_DAMAGED_BAR = _BAR._replace(width=196)


def draw_waifur(image: Image.Image, at: Point, waifur: WaifurView) -> None:
    box, card = Box(*at, *SIZE), waifur.card
    if card is None:
        place_solid(image, _face_down(), at, _CUT)
    else:
        place_solid(image, _portrait(card, waifur.mastery, enabled=waifur.enabled), at, _CUT)
        _draw_health(image, box, hp_left(waifur), full_hp(waifur))
    draw_chips(image, waifur_chips(waifur), box.part(CHIPS), CHIP_HEIGHTS, centred=True)


def _draw_health(image: Image.Image, box: Box, left: int, hp: int) -> None:
    colour = GOOD if left * 2 > hp else GOLD if left * 4 > hp else BAD
    figure = box.part(_HP)
    place(image, numeral(str(left), figure.size, WHITE), (figure.right + 1, figure.middle[1]), "rm")
    stamp(image, lettering("HP", 23), box.at(361, 27), colour)
    stamp(image, lettering(f"/{hp}", 24), box.at(360, 55), WHITE)
    bar = box.part(_DAMAGED_BAR if left < hp else _BAR)
    if left < hp:
        stamp(image, fitted(f"{hp - left} dmg", 78, 23, 19), box.at(_BAR.right + 1, 84), BAD, "rm")
    notch = 2 if hp <= _MOST_NOTCHES else 0
    for point in range(hp):
        start, end = (bar.x + bar.width * edge // hp for edge in (point, point + 1))
        fill, top = (colour, bar.y) if point < left else (STEEL, bar.y + bar.height // 2)
        image.paste(fill, (start, top, max(start, end - notch), bar.y + bar.height))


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
    _write_name(image, card.name)
    draw_badge(image, badge_of(card), (20, 80 if enabled else 54), 28)
    place(image, plate(_LEVEL.size, 7, tones.light, tones.light), _LEVEL.corner)
    stamp(image, lettering(f"LV{card.level}", 27), _LEVEL.middle, INK)
    _draw_mastery(image, mastery)
    if not enabled:
        place(image, plate((94, 26), 5, WHITE, WHITE), (_CORE[0], 83), "mm")
        stamp(image, lettering("Disabled", 20), (_CORE[0], 83), INK)
    return edged(image, _CUTS, tones.main, 3)


def _write_name(image: Image.Image, name: str) -> None:
    line = wrapped(name, (_NAME.width, 46), 38, 22)
    write(image, line if line.whole else wrapped(name, _NAME.size, 17, 17), _NAME, WHITE)


def _draw_mastery(image: Image.Image, mastery: tuple[str, ...]) -> None:
    step = min(_MASTERY.height + 1, _MASTERY.width // max(1, min(len(mastery), _MOST_MASTERY)))
    marks = [silhouette(glyphs.mastery(name), step - 2) for name in mastery]
    if len(marks) > _MOST_MASTERY:
        marks[_MOST_MASTERY - 1 :] = [lettering(ELLIPSIS, step)]
    for index, mark in enumerate(marks):
        stamp(image, mark, _MASTERY.at(index * step, _MASTERY.height // 2), WHITE, "lm")


@tiles
def _face_down() -> Image.Image:
    image = Image.new("RGB", SIZE, GLASS)
    stamp(image, stripes(SIZE, 36), (0, 0), STEEL, "lt")
    stamp(image, silhouette(icons.CARD, 60), (88, SIZE[1] // 2 - 4), STEEL)
    stamp(image, lettering("Face down", 36), (130, SIZE[1] // 2 - 4), mix(STEEL, MUTED, 0.6), "lm")
    return edged(image, _CUTS, STEEL, 2)
