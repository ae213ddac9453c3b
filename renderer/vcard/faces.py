"""Card faces: small ones for a hand, and a large one to read."""

import re

from PIL import Image

from renderer.drawing.cache import tiles
from renderer.drawing.canvas import Box, Size, framed, panel, place, shade, stamp
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import Block, fitted, given_room, wrapped, write, write_marked, write_name
from renderer.drawing.theme import INK, MUTED, NIGHT, PAPER, WHITE, mix
from renderer.shared.hands import Grid, draw_copies
from renderer.shared.unenforced_badges import badge_of, draw_badge, draw_labelled_badge
from renderer.vcard.card_styles import CardStyle, style_of
from renderer.vcard.words import kind, rank
from rules.vcard.model.cards import Type, VCard

_KEYWORDS = re.compile(
    r"(\b(?:Snap|Lock|Echo|Passive)(?=\s—|:)"
    r"|\b(?:Jolt|Circuit|Chain|Grow|Aftershock|Positive|Negative|(?:Low|High)\sTide):"
    r"|\bFuel\b|\bAsh\s\d+:?|[+−]\d+\sPL)"
)
_BAD_BREAKS = re.compile(r" (?=—|PL\b|Tide)|(?<=Ash) ")

HAND_GRIDS = (Grid(4, 4, 270), Grid(8, 4, 202), Grid(12, 4, 170), Grid(20, 5, 140), Grid(45, 5, 70))

_HEADER = 70
_TALL_HEADER = 96
_TALL = 250
"""A face this high has room for more art."""
_PARTNER = 26

_FULL = (700, 940)
_FULL_ART = Box(0, 112, 700, 384)
_TYPE_LINE = 64
_RISES = (0, 120, 240)
"""How much of the art a long text may take."""
_FULL_TEXT = Box(48, 572, 604, 258)
_FULL_NOTICE = Box(32, 850, 520, 68)


def _partner(card: VCard) -> str:
    return f"Partner: {card.line_name}" if card.type is Type.MASCOT and card.line_name else ""


def _rules(card: VCard) -> str:
    return _BAD_BREAKS.sub("\N{NO-BREAK SPACE}", card.text)


def _header_height(size: Size) -> int:
    return _TALL_HEADER if size[1] >= _TALL else _HEADER


def _text_box(card: VCard, size: Size) -> Box:
    top = _header_height(size) + (_PARTNER if _partner(card) else 0)
    return Box(11, top + 2, size[0] - 22, size[1] - top - 8)


def hand_text(card: VCard, size: Size) -> Block:
    return wrapped(_rules(card), _text_box(card, size).size, 27, 14)


def full_text(card: VCard) -> tuple[Block, int]:
    return given_room(_rules(card), _FULL_TEXT, _RISES, (46, 26, 16))


def _write_rules(image: Image.Image, block: Block, box: Box, style: CardStyle) -> None:
    write_marked(image, block, box, (INK, style.tones.dark), _KEYWORDS)


@tiles
def hand_face(card: VCard, size: Size, copies: int) -> Image.Image:
    style, header = style_of(card), _header_height(size)
    image = Image.new("RGB", size, PAPER)
    image.paste(_header(card, style, (size[0], header), copies))
    if size[1] > header:
        if partner := _partner(card):
            shade(image, Box(0, header, size[0], _PARTNER), style.tones.light, 255)
            stamp(image, fitted(partner, size[0] - 22, 21, 15), (11, header + _PARTNER // 2), INK, "lm")
        _write_rules(image, hand_text(card, size), _text_box(card, size), style)
    return framed(image, 14, style.frame, 3)


def _header(card: VCard, style: CardStyle, size: Size, copies: int) -> Image.Image:
    width, height = size
    radius = min(height * 3 // 8, width // 8)
    left = radius * 2 + 18
    image = style.art(size, (radius + 8, height // 2), radius, Box(0, 0, left, height))
    draw_badge(image, badge_of(card), (17, height - 14), 26)
    margin = 3 + (height - _HEADER) // 3
    name = Box(left, margin, width - left - 8, height - 2 * margin - 25)
    kind_y = height - margin - 14
    write(image, wrapped(card.name, name.size, 32, 16), name, WHITE)
    room = name.width
    if copies > 1:
        badge = Box(width - 54, kind_y - 15, 48, 30)
        draw_copies(image, badge, copies)
        room -= badge.width
    stamp(image, fitted(kind(card), room, 23, 15), (left, kind_y), style.tones.light, "lm")
    return image


def _draw_type_line(face: Image.Image, card: VCard, style: CardStyle, band: Box) -> None:
    """With the emblem, if art has taken its place."""
    emblem = 48 if style.illustrated else 0
    x, y = band.middle[0] + emblem // 2, band.y + 30
    line = fitted(kind(card) if card.look_up_only else card.type_line, band.width - 64 - emblem, 34, 20)
    stamp(face, line, (x, y), style.tones.light)
    if emblem:
        stamp(face, silhouette(style.emblem, 38), (x - line.width // 2 - 10, y), style.tones.light, "rm")


def full_face(card: VCard) -> Image.Image:
    style, (width, _) = style_of(card), _FULL
    face = Image.new("RGB", _FULL, style.tones.deep)
    text, rise = full_text(card)
    window = _FULL_ART._replace(height=_FULL_ART.height - rise)
    band = Box(0, window.y + window.height, width, _TYPE_LINE)
    face.paste(style.showcase((width, band.y + band.height), window))
    shade(face, Box(0, 0, width, window.y), style.tones.deep, 225)
    corner = fitted(rank(card), 170, 60, 40) if card.level else fitted(rank(card), 240, 30, 22)
    stamp(face, corner, (width - 32, 60), style.tones.light, "rm")
    write_name(face, card.name, Box(32, 14, width - 84 - corner.width, 92))
    draw_labelled_badge(face, card, (24, band.y - 10))

    shade(face, band, style.tones.deep, 225)
    _draw_type_line(face, card, style, band)
    paper = _FULL_TEXT.raised(rise).inset(-22, -12)
    place(face, panel(paper.size, 18, PAPER, style.tones.light), paper.corner)
    _write_rules(face, text, _FULL_TEXT.raised(rise), style)

    small_print = mix(MUTED, WHITE, 0.4)
    notice = wrapped(card.notice, _FULL_NOTICE.size, 22, 14, bold=False)
    write(face, notice, _FULL_NOTICE, small_print, bold=False)
    stamp(face, fitted(card.id, 110, 28, 14), (width - 32, _FULL_NOTICE.middle[1]), small_print, "rm")

    image = Image.new("RGB", (width + 20, face.height + 20), NIGHT)
    place(image, framed(face, 32, style.frame, 8), (10, 10))
    return image
