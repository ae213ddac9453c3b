"""The chips that show the status of a VT or a side, the most important first."""

from collections import Counter
from collections.abc import Iterator

from renderer.drawing import icons
from renderer.drawing.chips import Chip
from renderer.drawing.theme import BAD, GOLD, GOOD, INK, WHITE
from renderer.shared.alt_text import times
from renderer.shared.badges import LASTING_FILL, badge_chips, with_badges
from renderer.shared.unenforced_badges import badge_icons, badge_of
from renderer.vcard.card_styles import style_of
from rules.core.text.wording import counted, signed
from rules.vcard.model.view import BoardView, PieceView, VTView

_PART_ICONS = {
    "lasting effects": icons.HOURGLASS,
    "Allies": icons.FIGURE,
    "Food": icons.APPLE,
    "Burn": icons.FLAME,
    "Mascot": icons.PAW,
    "advantage": icons.CHEVRONS,
}
_SLATE = (88, 96, 138)
_LOCKED = Chip("Locked", "", (icons.PADLOCK,), _SLATE, WHITE)
_FACE_DOWN = Chip("Face down", "", (icons.CARD,), _SLATE, WHITE)
_SUBMERGED = Chip("Submerged", "", (icons.WAVES,), (150, 214, 255))
_BOLSTERED = Chip("Bolstered", "", (icons.SHIELD,))
_DECAY_FILL = (218, 178, 255)


def vt_chips(vt: VTView) -> tuple[Chip, ...]:
    states = (
        (_FACE_DOWN, vt.face_down and vt.card is not None),
        (_LOCKED, vt.locked),
        (Chip(f"Decay {vt.decay}", str(vt.decay), (icons.SKULL,), _DECAY_FILL), vt.decay > 0),
        (_SUBMERGED, vt.submerged),
        (_BOLSTERED, vt.bolstered),
    )
    return (
        *(chip for chip, holds in states if holds),
        *badge_chips(vt.badges),
        *_attached((*vt.allies, *vt.others)),
        *(_part(name, amount) for name, amount in vt.parts if name != "base"),
    )


def mascot_chips(mascot: PieceView) -> tuple[Chip, ...]:
    unenforced = badge_of(mascot.card)
    return (*[_LOCKED] * mascot.locked, *badge_chips(mascot.badges), *([unenforced] if unenforced else []))


def _part(name: str, amount: int) -> Chip:
    icon = _PART_ICONS.get(name, icons.SPARK)
    label = f"{signed(amount)} {name.replace('lasting effects', 'lasting')}"
    return Chip(label, signed(amount), (icon,), GOOD if amount > 0 else BAD)


def _attached(pieces: tuple[PieceView, ...]) -> Iterator[Chip]:
    for ally, count in Counter(pieces).items():
        name, tones = ally.card.name, style_of(ally.card).tones
        initials = "".join(filter(str.isupper, name))[:2] or name[:1]
        emblem = style_of(ally.card).emblem if ally.card.rules else icons.FIGURE
        icon, ink = (icons.PADLOCK, WHITE) if ally.locked else (emblem, INK)
        fill = tones.dark if ally.locked else tones.light
        chip = Chip(
            name + times(count),
            initials + times(count).strip(),
            (icon, *badge_icons(ally.card)),
            fill,
            ink,
        )
        yield with_badges(chip, ally.badges)


def side_chips(board: BoardView, seat: int) -> tuple[Chip, ...]:
    side, chips = board.sides[seat], []
    for order, (owner, card) in enumerate(board.resolving, 1):
        if owner == seat:
            rank = f" {order}" if len(board.resolving) > 1 else ""
            chips.append(Chip(f"Resolving{rank}: {card.name}", card.name, (style_of(card).emblem,), WHITE))
    chips += [_on_side(other.card.type_line, other) for other in side.others]
    chips += badge_chips(side.badges)
    if side.coins:
        chips.append(Chip(counted(side.coins, "Coin"), str(side.coins), (icons.COIN,), GOLD))
    for effect, count in Counter(side.delayed).items():
        kind = effect.partition(":")[0]
        chips.append(Chip(effect + times(count), kind + times(count), (icons.HOURGLASS,), LASTING_FILL))
    if side.removed:
        chips.append(Chip(f"{side.removed} removed", str(side.removed), (icons.CARD,), _SLATE, WHITE))
    return tuple(chips)


def _on_side(kind: str, piece: PieceView) -> Chip:
    style, name = style_of(piece.card), piece.card.name
    marks = (style.emblem, icons.PADLOCK) if piece.locked else (style.emblem,)
    chip = Chip(f"{kind}: {name}", name, (*marks, *badge_icons(piece.card)), style.tones.dark, WHITE)
    return with_badges(chip, piece.badges)
