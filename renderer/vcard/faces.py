"""Card faces: how one looks in a hand or a list, and a large one to read."""

import re

from PIL import Image

from renderer.drawing.canvas import Box, framed, panel, place, shade, stamp
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import Block, fitted, given_room, wrapped, write, write_marked, write_name
from renderer.drawing.theme import INK, MUTED, NIGHT, PAPER, WHITE, mix
from renderer.shared.hands import HandLook
from renderer.shared.unenforced_badges import draw_labelled_badge
from renderer.vcard.card_styles import CardStyle, style_of
from renderer.vcard.words import kind, rank
from rules.vcard.model.cards import VCard

_KEYWORDS = re.compile(
    r"(\b(?:Snap|Lock|Echo|Passive)(?=\s—|:)"
    r"|\b(?:Jolt|Circuit|Chain|Grow|Aftershock|Positive|Negative|(?:Low|High)\sTide):"
    r"|\bFuel\b|\bAsh\s\d+:?|[+−]\d+\sPL)"
)
_BAD_BREAKS = re.compile(r" (?=—|PL\b|Tide)|(?<=Ash) ")

_FULL = (700, 940)
_FULL_ART = Box(0, 112, 700, 384)
_TYPE_LINE = 64
_RISES = (0, 120, 240)
"""How much of the art a long text may take."""
_FULL_TEXT = Box(48, 572, 604, 258)
_FULL_NOTICE = Box(32, 850, 520, 68)


def _rules(card: VCard) -> str:
    return _BAD_BREAKS.sub("\N{NO-BREAK SPACE}", card.text)


def full_text(card: VCard) -> tuple[Block, int]:
    return given_room(_rules(card), _FULL_TEXT, _RISES, (46, 26, 16))


def _write_rules(image: Image.Image, block: Block, box: Box, style: CardStyle) -> None:
    write_marked(image, block, box, (INK, style.tones.dark), _KEYWORDS)


def hand_look(card: VCard) -> HandLook:
    style = style_of(card)
    return HandLook(kind(card), card.title, style.tones, style.emblem, style.art)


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
