"""A VT's PL, and what makes it up."""

from collections.abc import Sequence

from rules.core.effects import lasting
from rules.vcard.model.cards import BASIC_LEVEL
from rules.vcard.model.state import ACTIVE, VT, Ally, VCardMatch

BURN_PENALTY = 2
_FORBIDDING = ("cannot:gain_pl", "cannot:lose_pl")

Parts = tuple[tuple[str, int], ...]


def allies_of(match: VCardMatch, vt: VT) -> list[Ally]:
    return [ally for ally in match.state.sides[vt.seat].allies if ally.host == vt.uid]


def elements_of(match: VCardMatch, vt: VT) -> Sequence[str]:
    printed = (match.cards[vt.evolutions[-1] if vt.evolutions else vt.card].element,)
    return lasting.traits(match, "counts_as", vt.uid, printed)


def strong_against(match: VCardMatch, vt: VT) -> Sequence[str]:
    return lasting.traits(match, "strong_against", vt.uid, match.cards[vt.top].strong_against)


def _from_mascot(match: VCardMatch, vt: VT) -> int:
    mascot = match.state.sides[vt.seat].mascot
    if mascot is None or vt.spot != ACTIVE or vt.face_down:
        return 0
    card, top = match.cards[mascot.card], match.cards[vt.top]
    if card.element not in elements_of(match, vt):
        return 0
    if lasting.forbidder(match, "get_mascot_bonus", vt.uid):
        return 0
    return lasting.allowance(match, "mascot_bonus", vt.uid, 2 if card.partner in top.known_as else 1)


def _from_allies(match: VCardMatch, vt: VT) -> int:
    total = 0
    for ally in match.state.sides[vt.seat].allies:
        if ally.host == vt.uid:
            total += match.cards[ally.card].host_pl
    return total


def _from_burn(match: VCardMatch, vt: VT) -> int:
    burns = vt.spot in match.state.sides[vt.seat].burned and not lasting.is_ignored(match, "burn", vt.uid)
    return -lasting.allowance(match, "burn_penalty", vt.uid, BURN_PENALTY) if burns else 0


def _from_food(match: VCardMatch, vt: VT) -> int:
    return vt.food and vt.food * lasting.allowance(match, "food_bonus", vt.uid, 1)


def _only_in_combat(match: VCardMatch, vt: VT) -> int:
    applies = vt.spot == ACTIVE and lasting.may_apply(match, "combat_pl")
    return lasting.bonuses(match, "combat_pl").get(vt.uid, 0) if applies else 0


def _from_lasting(match: VCardMatch, vt: VT) -> int:
    total = lasting.bonuses(match, "pl").get(vt.uid, 0)
    if match.pool.watches.isdisjoint(_FORBIDDING):
        return total
    # What a step gave was checked as it was given, but a passive gives its PL afresh all the time.
    for each in lasting.in_force(match, "pl", vt.uid):
        action = "gain_pl" if each.amount > 0 else "lose_pl"
        if not each.lasting and lasting.forbidder(match, action, vt.uid, cause=each.fx):
            total -= each.amount
    return total


def pl(match: VCardMatch, vt: VT) -> int:
    """Outside combat, so without advantage (ruling 25)."""
    side, total = match.state.sides[vt.seat], BASIC_LEVEL + len(vt.evolutions) + vt.modifier
    # A search asks this a million times, and most terms are usually nil.
    if vt.food:
        total += _from_food(match, vt)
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
        ("lasting effects", _from_lasting(match, vt) + _only_in_combat(match, vt)),
        ("Allies", _from_allies(match, vt)),
        ("Food", _from_food(match, vt)),
        ("Burn", _from_burn(match, vt)),
        ("Mascot", _from_mascot(match, vt)),
        ("advantage", advantage(match, vt)),
    )
    return tuple([term for term in terms if term[1]])


def combat_pl(match: VCardMatch, vt: VT) -> int:
    return pl(match, vt) + advantage(match, vt) + _only_in_combat(match, vt)
