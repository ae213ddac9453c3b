"""A VT's PL, and what makes it up."""

from rules.vcard.state import ACTIVE, VT, Ally, Duel, Phase

BURN_PENALTY = 2

Parts = tuple[tuple[str, int], ...]


def allies_of(game: Duel, vt: VT) -> list[Ally]:
    return [ally for ally in game.state.sides[vt.seat].allies if ally.host == vt.uid]


def mascot_bonus(game: Duel, vt: VT) -> int:
    mascot = game.state.sides[vt.seat].mascot
    if mascot is None or vt.spot != ACTIVE or vt.face_down:
        return 0
    card, top = game.cards[mascot.card], game.cards[vt.top]
    if card.element != top.element:
        return 0
    return 2 if card.line == top.line else 1


def parts(game: Duel, vt: VT) -> Parts:
    """The terms of its PL outside combat, which leaves out advantage (ruling 25). Some may be 0."""
    return (
        ("base", game.cards[vt.top].level),
        ("effects", vt.modifier),
        ("Allies", sum([game.cards[ally.card].host_pl for ally in allies_of(game, vt)])),
        ("Food", vt.food),
        ("Burn", -BURN_PENALTY if vt.spot in game.state.sides[vt.seat].burned else 0),
        ("Mascot", mascot_bonus(game, vt)),
    )


def pl(game: Duel, vt: VT) -> int:
    return sum([amount for _, amount in parts(game, vt)])


def outmatches(game: Duel, vt: VT) -> VT | None:
    """The enemy Active, if this is the Active VT and is strong against it."""
    enemy = game.state.sides[1 - vt.seat].spots[ACTIVE]
    if vt.spot != ACTIVE or not enemy or vt.face_down or enemy.face_down or game.state.phase is Phase.SETUP:
        return None
    return enemy if game.cards[vt.top].strong_against == game.cards[enemy.top].element else None


def shields_of(game: Duel, vt: VT) -> list[Ally]:
    return [ally for ally in allies_of(game, vt) if game.cards[ally.card].blocks_advantage]


def advantage(game: Duel, vt: VT) -> int:
    enemy = outmatches(game, vt)
    return 1 if enemy and not shields_of(game, enemy) else 0


def combat_parts(game: Duel, vt: VT) -> Parts:
    """The terms that count if combat came now, without those that are 0."""
    terms = (*parts(game, vt), ("advantage", advantage(game, vt)))
    return tuple((name, amount) for name, amount in terms if amount)


def combat_pl(game: Duel, vt: VT) -> int:
    return pl(game, vt) + advantage(game, vt)
