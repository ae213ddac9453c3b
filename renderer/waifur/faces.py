"""Card faces: small ones for a hand, and a large one to read."""

import re

from PIL import Image

from renderer.cache import tiles
from renderer.canvas import Box, Point, Size, place, shade, stamp
from renderer.fonts import lettering, width_of
from renderer.hands import Grid, draw_copies
from renderer.shapes import silhouette
from renderer.text import Block, fitted, fitting_size, wrapped, write, write_marked
from renderer.theme import GOLD, MUTED, NIGHT, WHITE, mix
from renderer.waifur import glyphs
from renderer.waifur.looks import FRAMES, look_of
from renderer.waifur.plates import GLASS, plate
from rules.waifur.cards import Type, WaifurCard

HAND_GRIDS = (Grid(4, 4, 250), Grid(8, 4, 202), Grid(12, 4, 136), Grid(20, 5, 118), Grid(45, 6, 78))

_KEYWORDS = re.compile(r"(\[[A-Z]+\]|\b[A-Z]{3,}[\dA-Z-]*s?|^(?:Manual|Auto|Global)\b)")
_PLAIN_KINDS = re.compile(r"^(?:Manual|Auto|Global) — ", re.MULTILINE)
_FIGURES = re.compile(r"(\d+)")
_PROSE = (226, 232, 246)

_HEADER = 54
_STATS = 23
_SMALLEST_TEXT = 15

_FULL = (700, 940)
_FULL_ART = (700, 470)
_FULL_STATS = Box(26, 478, 648, 88)
_FULL_TEXT = Box(46, 586, 608, 256)
_FULL_NOTICE = Box(30, 862, 520, 58)


def _stats(card: WaifurCard) -> list[tuple[str, int]]:
    if card.type is Type.WAIFUR:
        return [("HP", card.hp), ("MB", card.mb)]
    installed = [] if card.type is Type.SKILL else [("MB", card.mb), ("PP", card.pp)]
    return installed + ([("CRIT", card.crit), ("PWR", card.pwr)] if card.crit or card.pwr else [])


def _icons(card: WaifurCard) -> list[tuple[str, str]]:
    """The MASTERY that it gives, or that its EXTRA-COST names, each with its amount."""
    return [*(("", name) for name in card.mastery), *((f"+{n}", name) for name, n in card.extra_cost)]


def _draw_icons(image: Image.Image, card: WaifurCard, end: Point, size: int) -> int:
    """Ranged right. Returns where they begin."""
    x, y = end
    for amount, name in reversed(_icons(card)):
        stamp(image, silhouette(glyphs.mastery(name), size), (x, y), GOLD, "rm")
        label = lettering(amount, size)
        stamp(image, label, (x - size, y), GOLD, "rm")
        x -= size + label.width + 3
    return x


def _text_box(card: WaifurCard, size: Size) -> Box:
    top = _HEADER + (_STATS if _stats(card) else 0)
    return Box(9, top, size[0] - 17, size[1] - top - 5)


def hand_text(card: WaifurCard, size: Size) -> Block:
    """Where room is short, the kinds of effect and the line breaks go before any other word does."""
    room = _text_box(card, size).size
    block = wrapped(card.text, (room[0], room[1] - 8), 24, 18)
    if block.whole:
        return block
    return wrapped(_PLAIN_KINDS.sub("", card.text).replace("\n", " "), room, 21, _SMALLEST_TEXT)


def full_text(card: WaifurCard) -> Block:
    return wrapped(card.text, _FULL_TEXT.size, 40, 20)


@tiles
def hand_face(card: WaifurCard, size: Size, copies: int) -> Image.Image:
    frame, image = FRAMES[card.type], Image.new("RGB", size, GLASS)
    image.paste(_header(card, size[0], copies))
    if stats := _stats(card):
        shade(image, Box(0, _HEADER, size[0], _STATS), mix(frame.tones.deep, frame.tones.dark, 0.6), 255)
        line = Box(9, _HEADER, size[0] - 26, _STATS)
        figures = "  ".join(f"{name} {amount}" for name, amount in stats)
        block = Block(fitting_size(figures, line.width, 20, 12), (figures,), whole=True)
        write_marked(image, block, line, (frame.tones.light, WHITE), _FIGURES)
    box = _text_box(card, size)
    if box.height > _SMALLEST_TEXT:
        write_marked(image, hand_text(card, size), box, (_PROSE, frame.tones.light), _KEYWORDS)
    return frame.around(image, 11, 3)


def _header(card: WaifurCard, width: int, copies: int) -> Image.Image:
    look, size, core, radius = look_of(card), (width, _HEADER), (28, 28), 23
    if card.type is Type.WAIFUR:
        image = look.art(size, core, radius)
    else:
        image = look.backdrop(size, core, radius)
        stamp(image, fitted(str(card.cost), 32, 30, 20), core, GOLD)
    left, right = 57, width - 9
    room = _draw_icons(image, card, (right, 42), 20) - left - 3
    kind = f"LV{card.level} {card.type}"
    if width_of(kind, _SMALLEST_TEXT) > room:
        kind = f"LV{card.level}"
        stamp(image, silhouette(FRAMES[card.type].icon, 18), (left + 52, 42), look.tones.light)
    stamp(image, fitted(kind, room, 20, _SMALLEST_TEXT), (left, 42), look.tones.light, "lm")
    if copies > 1:
        badge = Box(right - 38, 5, 38, 25)
        draw_copies(image, badge, copies)
        right = badge.x - 2
    stamp(image, fitted(card.name, right - left, 27, 15), (left, 18), WHITE, "lm")
    return image


def full_face(card: WaifurCard) -> Image.Image:
    look, frame, (width, height) = look_of(card), FRAMES[card.type], _FULL
    face = Image.new("RGB", _FULL, look.tones.deep)
    face.paste(look.art(_FULL_ART, (width // 2, 258), 108))
    shade(face, Box(0, 0, width, 108), NIGHT, 200)
    level = lettering(f"LV{card.level}", 54)
    stamp(face, level, (width - 36, 60), look.tones.light, "rm")
    stamp(face, fitted(card.name, width - 92 - level.width, 60, 26), (36, 60), WHITE, "lm")
    _draw_kind(face, card, Box(0, 408, width, 62))
    _draw_stats(face, card)

    screen = _FULL_TEXT.inset(-20, -10)
    place(face, plate(screen.size, 16, GLASS, look.tones.dark), screen.corner)
    write_marked(face, full_text(card), _FULL_TEXT, (_PROSE, look.tones.light), _KEYWORDS)
    write(face, wrapped(card.notice, _FULL_NOTICE.size, 22, 14, bold=False), _FULL_NOTICE, MUTED, bold=False)
    number = card.id.partition("-")[0]
    stamp(face, fitted(number, 100, 26, 14), (width - 36, _FULL_NOTICE.middle[1]), MUTED, "rm")

    image = Image.new("RGB", (width + 20, height + 20), NIGHT)
    place(image, frame.around(face, 36, 7), (10, 10))
    return image


def _draw_kind(face: Image.Image, card: WaifurCard, box: Box) -> None:
    frame, y = FRAMES[card.type], box.middle[1]
    shade(face, box, NIGHT, 200)
    stamp(face, silhouette(frame.icon, 38), (32, y), frame.tones.main, "lm")
    stamp(face, lettering(card.type.upper(), 34), (80, y), frame.tones.light, "lm")
    if names := ", ".join(name.title() for _, name in _icons(card)):
        label = fitted(f"{'MASTERY' if card.mastery else 'EXTRA-COST'}: {names}", 290, 28, 16)
        stamp(face, label, (_draw_icons(face, card, (box.right - 32, y), 38) - 8, y), GOLD, "rm")


def _draw_stats(face: Image.Image, card: WaifurCard) -> None:
    stats = _stats(card) if card.type is Type.WAIFUR else [("COST", card.cost), *_stats(card)]
    tones, step = FRAMES[card.type].tones, (_FULL_STATS.width + 8) // len(stats)
    for index, (name, amount) in enumerate(stats):
        box = _FULL_STATS.part(Box(index * step, 0, step - 8, _FULL_STATS.height))
        place(face, plate(box.size, 12, tones.deep, tones.main), box.corner)
        stamp(face, lettering(str(amount), 48), box.at(box.width // 2, 32), GOLD if name == "COST" else WHITE)
        stamp(face, lettering(name, 23), box.at(box.width // 2, 70), tones.light)
