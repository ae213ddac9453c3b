"""The chips that show the status of a VT or a side, the most important first."""

from collections import Counter
from collections.abc import Iterator

from renderer.drawing import icons
from renderer.drawing.chips import Chip
from renderer.drawing.theme import BAD, GOLD, GOOD, INK, WHITE
from renderer.shared.alt_text import times
from renderer.shared.unenforced_badges import badge_icons
from renderer.vcard.card_styles import style_of
from rules.core.text.wording import counted, signed
from rules.vcard.model.view import BoardView, PieceView, VTView

_PART_ICONS = {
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
_WAITING_FILL = (196, 204, 240)


def vt_chips(vt: VTView) -> tuple[Chip, ...]:
    states = (
        (_FACE_DOWN, vt.face_down and vt.card is not None),
        (_LOCKED, vt.locked),
        (Chip(f"Decay {vt.decay}", str(vt.decay), (icons.SKULL,), _DECAY_FILL), vt.decay > 0),
        (_SUBMERGED, vt.submerged),
        (_BOLSTERED, vt.bolstered),
    )
    return (
        *(_part(name, amount) for name, amount in vt.parts if name != "base"),
        *(chip for chip, holds in states if holds),
        *_allies(vt.allies),
    )


def _part(name: str, amount: int) -> Chip:
    icon = _PART_ICONS.get(name, icons.SPARK)
    return Chip(f"{signed(amount)} {name}", signed(amount), (icon,), GOOD if amount > 0 else BAD)


def _allies(allies: tuple[PieceView, ...]) -> Iterator[Chip]:
    for ally, count in Counter(allies).items():
        name, tones = ally.card.name, style_of(ally.card).tones
        initials = "".join(filter(str.isupper, name))[:2] or name[:1]
        icon, ink = (icons.PADLOCK, WHITE) if ally.locked else (icons.FIGURE, INK)
        fill = tones.dark if ally.locked else tones.light
        yield Chip(
            name + times(count),
            initials + times(count).strip(),
            (icon, *badge_icons(ally.card)),
            fill,
            ink,
        )


def side_chips(board: BoardView, seat: int) -> tuple[Chip, ...]:
    side, chips = board.sides[seat], []
    for order, (owner, card) in enumerate(board.resolving, 1):
        if owner == seat:
            rank = f" {order}" if len(board.resolving) > 1 else ""
            chips.append(Chip(f"Resolving{rank}: {card.name}", card.name, (style_of(card).emblem,), WHITE))
    if side.mascot:
        chips.append(_mascot(side.mascot))
    if side.coins:
        chips.append(Chip(counted(side.coins, "Coin"), str(side.coins), (icons.COIN,), GOLD))
    for effect, count in Counter(side.delayed).items():
        kind = effect.partition(":")[0]
        chips.append(Chip(effect + times(count), kind + times(count), (icons.HOURGLASS,), _WAITING_FILL))
    return tuple(chips)


def _mascot(mascot: PieceView) -> Chip:
    style, name = style_of(mascot.card), mascot.card.name
    marks = (style.emblem, icons.PADLOCK) if mascot.locked else (style.emblem,)
    return Chip(f"Mascot: {name}", name, (*marks, *badge_icons(mascot.card)), style.tones.dark, WHITE)
