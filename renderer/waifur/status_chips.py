"""The chips that show the status of a waifur or a program, the most important first."""

from renderer.drawing import icons
from renderer.drawing.chips import Chip
from renderer.drawing.theme import BAD, GOLD, MUTED, NIGHT, WHITE, Tones
from renderer.shared.badges import badge_chips
from renderer.shared.unenforced_badges import BY_HAND
from renderer.waifur import glyphs
from renderer.waifur.plates import STEEL
from rules.waifur.model.cards import HIDDEN, PRIORITY, REMOTE, REVERSAL
from rules.waifur.model.view import ProgramView, WaifurView

_TAG_ICONS = {
    PRIORITY: glyphs.FLAG,
    HIDDEN: glyphs.CLOSED_EYE,
    REMOTE: glyphs.SIGNAL,
    REVERSAL: glyphs.U_TURN,
}
_CACHE_FILL = (190, 178, 255)
_SHIELD_FILL = (140, 220, 255)


def waifur_chips(waifur: WaifurView) -> tuple[Chip, ...]:
    memory = f"{waifur.mb_used}/{waifur.mb}"
    counts = (
        ("Charge", waifur.charge, icons.BOLT, GOLD),
        ("Shield", waifur.shield, icons.SHIELD, _SHIELD_FILL),
        ("Cache", waifur.cache, glyphs.CACHE, _CACHE_FILL),
    )
    return (
        *([Chip("Disabled", "", (glyphs.POWER,), WHITE)] if waifur.card and not waifur.enabled else []),
        *([Chip(f"{memory} MB", memory, (), STEEL, WHITE)] if waifur.card or waifur.mb_used else []),
        *badge_chips(waifur.badges),
        *(Chip(f"{count} {name}", str(count), (icon,), fill) for name, count, icon, fill in counts if count),
        *([Chip("Cancel used", "", (glyphs.BARRED,), BAD)] if waifur.has_cancelled else []),
    )


def program_chips(program: ProgramView) -> tuple[Chip, ...]:
    chips = list(badge_chips([badge for badge in program.badges if badge.is_mark]))
    if program.attack:
        crit, pwr = program.attack
        chips.append(Chip(f"CRIT {crit} PWR {pwr}", f"{crit}/{pwr}", (), WHITE, NIGHT))
    chips += badge_chips([badge for badge in program.badges if not badge.is_mark])
    if program.hostile:
        chips.append(Chip("Hostile", "", (glyphs.WARNING,), BAD))
    if program.card and program.card.by_hand:
        chips.append(BY_HAND)
    if program.links:
        chips.append(Chip(", ".join(program.links), "", (glyphs.LINK,), _CACHE_FILL))
    return (*chips, *map(_tag, program.tags))


def spare_chips(program: ProgramView) -> tuple[Chip, ...]:
    """Chips for a large tile only, since its icon and its waifur's total give the same facts."""
    memory = f"{program.mb} MB"
    return (
        *([] if program.enabled else [Chip("Disabled", "Off", (), MUTED)]),
        *([Chip(memory, memory, (), STEEL, WHITE)] if program.mb else []),
    )


def _tag(tag: str) -> Chip:
    if tag in _TAG_ICONS:
        return Chip(tag.title(), "", (_TAG_ICONS[tag],), STEEL, WHITE)
    return Chip(tag.title(), "", (icons.invented(tag),), Tones.invented(tag).dark, WHITE)
