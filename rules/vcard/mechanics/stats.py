"""A VT's PL, and what makes it up."""

from rules.vcard.model.cards import BASIC_LEVEL
from rules.vcard.model.state import ACTIVE, VT, Ally, Duel

BURN_PENALTY = 2

Parts = tuple[tuple[str, int], ...]


def allies_of(game: Duel, vt: VT) -> list[Ally]:
    return [ally for ally in game.state.sides[vt.seat].allies if ally.host == vt.uid]


def _from_mascot(game: Duel, vt: VT) -> int:
    mascot = game.state.sides[vt.seat].mascot
    if mascot is None or vt.spot != ACTIVE or vt.face_down:
        return 0
    card, top = game.cards[mascot.card], game.cards[vt.top]
    if card.element != top.element:
        return 0
    return 2 if card.partner in top.known_as else 1


def _from_allies(game: Duel, vt: VT) -> int:
    total = 0
    for ally in game.state.sides[vt.seat].allies:
        if ally.host == vt.uid:
            total += game.cards[ally.card].host_pl
    return total


def _from_burn(game: Duel, vt: VT) -> int:
    return -BURN_PENALTY if vt.spot in game.state.sides[vt.seat].burned else 0


def pl(game: Duel, vt: VT) -> int:
    """Outside combat, so without advantage (ruling 25)."""
    side, total = game.state.sides[vt.seat], BASIC_LEVEL + len(vt.evolutions) + vt.modifier + vt.food
    # A search asks this a million times, and most terms are usually nil.
    if side.allies:
        total += _from_allies(game, vt)
    if side.burned:
        total += _from_burn(game, vt)
    return total + _from_mascot(game, vt) if vt.spot == ACTIVE else total


def outmatches(game: Duel, vt: VT) -> VT | None:
    """The enemy Active, if this is the Active VT and is strong against it."""
    enemy = game.state.sides[1 - vt.seat].spots[ACTIVE]
    if vt.spot != ACTIVE or not enemy or vt.face_down or enemy.face_down:
        return None
    return enemy if game.cards[enemy.top].element in game.cards[vt.top].strong_against else None


def shields_of(game: Duel, vt: VT) -> list[Ally]:
    return [ally for ally in allies_of(game, vt) if game.cards[ally.card].blocks_advantage]


def advantage(game: Duel, vt: VT) -> int:
    enemy = outmatches(game, vt)
    return 1 if enemy and not shields_of(game, enemy) else 0


def combat_parts(game: Duel, vt: VT) -> Parts:
    """The terms that count if combat came now, without those that are 0."""
    terms = (
        ("base", BASIC_LEVEL + len(vt.evolutions)),
        ("effects", vt.modifier),
        ("Allies", _from_allies(game, vt)),
        ("Food", vt.food),
        ("Burn", _from_burn(game, vt)),
        ("Mascot", _from_mascot(game, vt)),
        ("advantage", advantage(game, vt)),
    )
    return tuple([term for term in terms if term[1]])


def combat_pl(game: Duel, vt: VT) -> int:
    return pl(game, vt) + advantage(game, vt)
