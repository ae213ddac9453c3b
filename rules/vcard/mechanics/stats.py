"""A VT's PL, and what makes it up."""

from collections.abc import Sequence

from rules.core.effects import lasting
from rules.vcard.model.cards import BASIC_LEVEL
from rules.vcard.model.state import ACTIVE, VT, Ally, VCardMatch

BURN_PENALTY = 2

Parts = tuple[tuple[str, int], ...]


def allies_of(match: VCardMatch, vt: VT) -> list[Ally]:
    return [ally for ally in match.state.sides[vt.seat].allies if ally.host == vt.uid]


def elements_of(match: VCardMatch, vt: VT) -> Sequence[str]:
    return lasting.traits(match, "counts_as", vt.uid, (match.cards[vt.top].element,))


def strong_against(match: VCardMatch, vt: VT) -> Sequence[str]:
    return lasting.traits(match, "strong_against", vt.uid, match.cards[vt.top].strong_against)


def _from_mascot(match: VCardMatch, vt: VT) -> int:
    mascot = match.state.sides[vt.seat].mascot
    if mascot is None or vt.spot != ACTIVE or vt.face_down:
        return 0
    card, top = match.cards[mascot.card], match.cards[vt.top]
    if card.element != top.element and card.element not in elements_of(match, vt):
        return 0
    if lasting.forbidder(match, "get_mascot_bonus", vt.uid):
        return 0
    return 2 if card.partner in top.known_as else 1


def _from_allies(match: VCardMatch, vt: VT) -> int:
    total = 0
    for ally in match.state.sides[vt.seat].allies:
        if ally.host == vt.uid:
            total += match.cards[ally.card].host_pl
    return total


def _from_burn(match: VCardMatch, vt: VT) -> int:
    burns = vt.spot in match.state.sides[vt.seat].burned and not lasting.is_ignored(match, "burn", vt.uid)
    return -BURN_PENALTY if burns else 0


def _from_lasting(match: VCardMatch, vt: VT) -> int:
    return lasting.bonuses(match, "pl").get(vt.uid, 0)


def pl(match: VCardMatch, vt: VT) -> int:
    """Outside combat, so without advantage (ruling 25)."""
    side, total = match.state.sides[vt.seat], BASIC_LEVEL + len(vt.evolutions) + vt.modifier + vt.food
    # A search asks this a million times, and most terms are usually nil.
    if side.allies:
        total += _from_allies(match, vt)
    if match.state.lasting or "pl" in match.pool.standing_keys:
        total += _from_lasting(match, vt)
    if side.burned:
        total += _from_burn(match, vt)
    return total + _from_mascot(match, vt) if vt.spot == ACTIVE else total


def advantage(match: VCardMatch, vt: VT) -> int:
    """What the Active VT gets for being strong against the enemy Active."""
    enemy = match.state.sides[1 - vt.seat].spots[ACTIVE]
    if vt.spot != ACTIVE or not enemy or vt.face_down or enemy.face_down:
        return 0
    if set(elements_of(match, enemy)).isdisjoint(strong_against(match, vt)):
        return 0
    if lasting.forbidder(match, "be_at_disadvantage", enemy.uid) or lasting.forbidder(
        match, "have_advantage", vt.uid
    ):
        return 0
    return lasting.allowance(match, "advantage", vt.uid, 1)


def combat_parts(match: VCardMatch, vt: VT) -> Parts:
    """The terms that count if combat came now, without those that are 0."""
    terms = (
        ("base", BASIC_LEVEL + len(vt.evolutions)),
        ("effects", vt.modifier),
        ("lasting effects", _from_lasting(match, vt)),
        ("Allies", _from_allies(match, vt)),
        ("Food", vt.food),
        ("Burn", _from_burn(match, vt)),
        ("Mascot", _from_mascot(match, vt)),
        ("advantage", advantage(match, vt)),
    )
    return tuple([term for term in terms if term[1]])


def combat_pl(match: VCardMatch, vt: VT) -> int:
    return pl(match, vt) + advantage(match, vt)
