"""Whether a card may be played or locked now. Each check returns the rule that forbids it, or nothing,
so the options offered and the answer to "why not?" cannot disagree."""

from rules.core.language import any_possible
from rules.core.wording import Voice, counted
from rules.vcard import board, supports
from rules.vcard.cards import BASIC_LEVEL, Trigger, Type, VCard
from rules.vcard.state import VT, Duel, Piece
from rules.vcard.triggers import trial_of

_VOICE = Voice(this="this VT")


def evolvable(game: Duel, seat: int, card: VCard) -> list[VT]:
    turn = game.state.turn
    return [
        vt
        for vt in game.state.sides[seat].spots
        if vt and board.can_evolve(game, vt, card) and vt.evolved_on != turn
    ]


def why_not_play(game: Duel, seat: int, card: VCard) -> str:
    side = game.state.sides[seat]
    if side.frozen and supports.is_frozen(side, card.id):
        return "It came back from your discard pile, and cannot be played until after combat."
    if card.level == BASIC_LEVEL:
        return "Your Active spot and all four Backstage spots are taken." if all(side.spots) else ""
    if card.level:
        return _why_not_evolve(game, seat, card)
    if card.type is Type.MASCOT:
        return "You may play one Mascot a turn." if game.state.tally.mascot else ""
    return _why_not_support(game, seat, card)


def _why_not_evolve(game: Duel, seat: int, card: VCard) -> str:
    state = game.state
    evolved_already = False
    for vt in state.sides[seat].spots:
        if vt and board.can_evolve(game, vt, card):
            if vt.evolved_on != state.turn:
                return ""
            evolved_already = True
    if evolved_already:
        return "Each VT evolves once a turn."
    line = "" if state.house.evolve_any_line else f" of the {card.line_name} line"
    return f"It is played only as an evolution, and you have no PL{card.level - 1}{line} in play."


def _why_not_support(game: Duel, seat: int, card: VCard) -> str:
    if card.type is Type.REINFORCEMENT:
        return "A Reinforcement is played only in response. You will be asked when it fits."
    if not supports.may_support(game, seat):
        return f"You may play {counted(supports.allowance(game.state.sides[seat]), 'Support')} this turn."
    if card.type is Type.ALLY:
        if board.hosts(game, seat, card):
            return ""
        return f"It needs a {card.host_element.title()} VT of yours that is not Submerged.".replace("  ", " ")
    ability = card.abilities[Trigger.SNAP].ability
    if not ability.cost:
        return ""
    # The card itself will have left the hand by the time its cost is paid.
    hand = game.state.sides[seat].hand
    position = hand.index(card.id)
    del hand[position]
    cost = ability.unpayable(trial_of(game, seat, card.id))
    hand.insert(position, card.id)
    return f"You cannot pay its cost: {cost.words(_VOICE)}." if cost else ""


def why_not_lock(game: Duel, piece: Piece) -> str:
    """For a piece that has a Lock ability."""
    if piece.locked:
        return "It is locked, and cards unlock after combat."
    ability = game.cards[piece.card].abilities[Trigger.LOCK].ability
    trial = trial_of(game, piece.seat, piece.card, piece.uid)
    if condition := ability.unmet(trial):
        return f"It works only if {condition.words(_VOICE)}."
    if cost := ability.unpayable(trial):
        return f"You cannot pay its cost: {cost.words(_VOICE)}."
    return "" if any_possible(ability.do, trial) else "Its effect has nothing to work on now."
