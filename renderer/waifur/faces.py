"""Card faces: how one looks in a hand or a list, and a large one to read."""

import re

from PIL import Image

from renderer.drawing.canvas import Box, Point, Size, place, shade, stamp
from renderer.drawing.fonts import lettering, width_of
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import (
    ELLIPSIS,
    Block,
    fitted,
    given_room,
    wrapped,
    write,
    write_marked,
    write_name,
)
from renderer.drawing.theme import GOLD, MUTED, NIGHT, WHITE
from renderer.shared.hands import HandLook
from renderer.shared.illustrations import showcased, windowed
from renderer.shared.unenforced_badges import draw_labelled_badge
from renderer.waifur import glyphs
from renderer.waifur.card_styles import FRAMES, style_of
from renderer.waifur.plates import GLASS, plate
from rules.waifur.model.cards import Type, WaifurCard, number_of

_KEYWORDS = re.compile(r"(\[[A-Z]+\]|\b[A-Z]{3,}[\dA-Z-]*s?|^(?:Manual|Auto|Global)\b)")
_PROSE = (226, 232, 246)

_FULL = (700, 940)
_FULL_ART = Box(0, 108, 700, 300)
_KIND = 62
_RISES = (0, 90, 180)
"""How much of the art a long text may take."""
_FULL_STATS = Box(26, 478, 648, 88)
_FULL_TEXT = Box(46, 586, 608, 256)
_FULL_NOTICE = Box(30, 862, 520, 58)


def _stats(card: WaifurCard) -> list[tuple[str, int]]:
    if card.look_up_only:
        return []
    if card.type is Type.WAIFUR:
        return [("HP", card.hp), ("MB", card.mb)]
    installed = [] if card.type is Type.SKILL else [("MB", card.mb), ("PP", card.pp)]
    return installed + ([("CRIT", card.crit), ("PWR", card.pwr)] if card.crit or card.pwr else [])


def _icons(card: WaifurCard) -> list[tuple[str, str]]:
    """The MASTERY that it gives, or that its EXTRA-COST names, each with its amount."""
    return [*(("", name) for name in card.mastery), *((f"+{n}", name) for name, n in card.extra_cost)]


def _draw_icons(image: Image.Image, card: WaifurCard, end: Point, size: int, room: int) -> int:
    """Right-aligned, and smaller if there are many. Returns their left edge."""
    (x, y), icons = end, _icons(card)
    if needed := sum(size + 5 + width_of(amount, size) for amount, _ in icons):
        size = max(size * 3 // 5, min(size, size * room // needed))
    for amount, name in reversed(icons):
        label = lettering(amount, size)
        if x - size - label.width < end[0] - room - size // 2:
            stamp(image, more := lettering(ELLIPSIS, size), (x, y), GOLD, "rm")
            return x - more.width
        stamp(image, silhouette(glyphs.mastery(name), size), (x, y), GOLD, "rm")
        stamp(image, label, (x - size, y), GOLD, "rm")
        x -= size + label.width + 3
    return x


def full_text(card: WaifurCard) -> tuple[Block, int]:
    return given_room(card.text, _FULL_TEXT, _RISES, (40, 24, 16))


def hand_look(card: WaifurCard) -> HandLook:
    style, frame = style_of(card), FRAMES[card.type]

    def art(size: Size, centre: Point, radius: int, window: Box) -> Image.Image:
        if style.illustrated:
            return windowed(card, size, window, style.tones.deep)
        return style._replace(emblem=emblem).art(size, centre, radius)

    emblem = frame.icon if _has_cost(card) else style.emblem
    if card.look_up_only:
        return HandLook(card.type_line, card.name, style.tones, emblem, art)
    if not _has_cost(card):
        return HandLook(f"LV{card.level} · HP {card.hp}", card.title, style.tones, emblem, art)
    return HandLook(
        f"LV{card.level} · cost {card.cost}", f"{card.name} ({card.cost})", style.tones, emblem, art
    )


def _type_name(card: WaifurCard) -> str:
    return card.rules.name if card.rules else card.type


def _has_cost(card: WaifurCard) -> bool:
    return card.type is not Type.WAIFUR and not card.look_up_only


def full_face(card: WaifurCard) -> Image.Image:
    style, frame, (width, height) = style_of(card), FRAMES[card.type], _FULL
    face = Image.new("RGB", _FULL, style.tones.deep)
    text, rise = full_text(card)
    window = _FULL_ART._replace(height=_FULL_ART.height - rise)
    band = Box(0, window.y + window.height, width, _KIND)
    if style.illustrated:
        face.paste(showcased(card, (width, band.y + band.height), window, style.tones.deep))
    else:
        face.paste(style.art((width, band.y + band.height), window.middle, window.height * 9 // 25))
    shade(face, Box(0, 0, width, window.y), NIGHT, 200)
    level = lettering("" if card.look_up_only else f"LV{card.level}", 54)
    stamp(face, level, (width - 36, 60), style.tones.light, "rm")
    write_name(face, card.name, Box(36, 14, width - 92 - level.width, 92))
    draw_labelled_badge(face, card, (24, band.y - 10))
    _draw_kind(face, card, band)
    if card.look_up_only:
        rise += _FULL_STATS.height + 8
    else:
        _draw_stats(face, card, _FULL_STATS._replace(y=_FULL_STATS.y - rise))

    screen = _FULL_TEXT.raised(rise).inset(-20, -10)
    place(face, plate(screen.size, 16, GLASS, style.tones.dark), screen.corner)
    write_marked(face, text, _FULL_TEXT.raised(rise), (_PROSE, style.tones.light), _KEYWORDS)
    write(face, wrapped(card.notice, _FULL_NOTICE.size, 22, 14, bold=False), _FULL_NOTICE, MUTED, bold=False)
    number = number_of(card.id) or card.id
    stamp(face, fitted(number, 100, 26, 14), (width - 36, _FULL_NOTICE.middle[1]), MUTED, "rm")

    image = Image.new("RGB", (width + 20, height + 20), NIGHT)
    place(image, frame.around(face, 36, 7), (10, 10))
    return image


def _draw_kind(face: Image.Image, card: WaifurCard, box: Box) -> None:
    frame, y = FRAMES[card.type], box.middle[1]
    shade(face, box, NIGHT, 200)
    stamp(face, silhouette(frame.icon, 38), (32, y), frame.tones.main, "lm")
    if card.look_up_only:
        stamp(face, fitted(card.type_line, box.width - 112, 34, 20), (80, y), frame.tones.light, "lm")
        return
    room = 165 if _icons(card) else box.width - 112
    name = fitted(_type_name(card).upper(), room, 34, 20) if card.rules else lettering(card.type.upper(), 34)
    stamp(face, name, (80, y), frame.tones.light, "lm")
    if names := ", ".join(name.title() for _, name in _icons(card)):
        right = _draw_icons(face, card, (box.right - 32, y), 38, 190) - 8
        heading = "MASTERY" if card.mastery else "EXTRA-COST"
        stamp(face, fitted(f"{heading}: {names}", min(290, right - 250), 28, 16), (right, y), GOLD, "rm")


def _draw_stats(face: Image.Image, card: WaifurCard, row: Box) -> None:
    stats = [("COST", card.cost), *_stats(card)] if _has_cost(card) else _stats(card)
    tones, step = FRAMES[card.type].tones, (row.width + 8) // len(stats)
    for index, (name, amount) in enumerate(stats):
        box = row.part(Box(index * step, 0, step - 8, row.height))
        place(face, plate(box.size, 12, tones.deep, tones.main), box.corner)
        stamp(face, lettering(str(amount), 48), box.at(box.width // 2, 32), GOLD if name == "COST" else WHITE)
        stamp(face, lettering(name, 23), box.at(box.width // 2, 70), tones.light)
