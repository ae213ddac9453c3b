"""A VT's PL, and what makes it up."""

from rules.vcard.model.cards import BASIC_LEVEL
from rules.vcard.model.state import ACTIVE, VT, Ally, VCardMatch

BURN_PENALTY = 2

Parts = tuple[tuple[str, int], ...]


def allies_of(match: VCardMatch, vt: VT) -> list[Ally]:
    return [ally for ally in match.state.sides[vt.seat].allies if ally.host == vt.uid]


def _from_mascot(match: VCardMatch, vt: VT) -> int:
    mascot = match.state.sides[vt.seat].mascot
    if mascot is None or vt.spot != ACTIVE or vt.face_down:
        return 0
    card, top = match.cards[mascot.card], match.cards[vt.top]
    if card.element != top.element:
        return 0
    return 2 if card.partner in top.known_as else 1


def _from_allies(match: VCardMatch, vt: VT) -> int:
    total = 0
    for ally in match.state.sides[vt.seat].allies:
        if ally.host == vt.uid:
            total += match.cards[ally.card].host_pl
    return total


def _from_burn(match: VCardMatch, vt: VT) -> int:
    return -BURN_PENALTY if vt.spot in match.state.sides[vt.seat].burned else 0


def pl(match: VCardMatch, vt: VT) -> int:
    """Outside combat, so without advantage (ruling 25)."""
    side, total = match.state.sides[vt.seat], BASIC_LEVEL + len(vt.evolutions) + vt.modifier + vt.food
    # A search asks this a million times, and most terms are usually nil.
    if side.allies:
        total += _from_allies(match, vt)
    if side.burned:
        total += _from_burn(match, vt)
    return total + _from_mascot(match, vt) if vt.spot == ACTIVE else total


def outmatches(match: VCardMatch, vt: VT) -> VT | None:
    """The enemy Active, if this is the Active VT and is strong against it."""
    enemy = match.state.sides[1 - vt.seat].spots[ACTIVE]
    if vt.spot != ACTIVE or not enemy or vt.face_down or enemy.face_down:
        return None
    return enemy if match.cards[enemy.top].element in match.cards[vt.top].strong_against else None


def shields_of(match: VCardMatch, vt: VT) -> list[Ally]:
    return [ally for ally in allies_of(match, vt) if match.cards[ally.card].blocks_advantage]


def advantage(match: VCardMatch, vt: VT) -> int:
    enemy = outmatches(match, vt)
    return 1 if enemy and not shields_of(match, enemy) else 0


def combat_parts(match: VCardMatch, vt: VT) -> Parts:
    """The terms that count if combat came now, without those that are 0."""
    terms = (
        ("base", BASIC_LEVEL + len(vt.evolutions)),
        ("effects", vt.modifier),
        ("Allies", _from_allies(match, vt)),
        ("Food", vt.food),
        ("Burn", _from_burn(match, vt)),
        ("Mascot", _from_mascot(match, vt)),
        ("advantage", advantage(match, vt)),
    )
    return tuple([term for term in terms if term[1]])


def combat_pl(match: VCardMatch, vt: VT) -> int:
    return pl(match, vt) + advantage(match, vt)
