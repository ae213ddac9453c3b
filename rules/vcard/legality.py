"""Whether a card may be played or locked now. Each check returns the rule that forbids it, or nothing,
so the options offered and the answer to "why not?" cannot disagree."""

from collections.abc import Callable

from rules.core.language import Step, any_possible
from rules.core.wording import Voice, counted, one
from rules.vcard import board, supports
from rules.vcard.cards import BASIC_LEVEL, Trigger, Type, VCard
from rules.vcard.state import VT, Duel, Piece
from rules.vcard.triggers import trial_of

Why = str | Callable[[], str]
"""Words that take work are put off, since listing the options needs only to know that there are some."""

FROZEN = "It came back from your discard pile, and cannot be played until after combat."

_VOICE = Voice(this="this VT")


def worded(why: Why) -> str:
    return why if isinstance(why, str) else why()


def evolvable(game: Duel, seat: int, card: VCard) -> list[VT]:
    return [vt for vt in board.evolving_into(game, seat, card) if vt.evolved_on != game.state.turn]


def why_not_play(game: Duel, seat: int, card: VCard) -> Why:
    side = game.state.sides[seat]
    if side.frozen and supports.is_frozen(side, card.id):
        return FROZEN
    if card.level == BASIC_LEVEL:
        return "Your Active spot and all four Backstage spots are taken." if all(side.spots) else ""
    if card.level:
        return _why_not_evolve(game, seat, card)
    if card.type is Type.MASCOT:
        return "You may play one Mascot a turn." if game.state.tally.mascot else ""
    return _why_not_support(game, seat, card)


def _why_not_evolve(game: Duel, seat: int, card: VCard) -> Why:
    vts = board.evolving_into(game, seat, card)
    for vt in vts:
        if vt.evolved_on != game.state.turn:
            return ""
    if vts:
        return "Each VT evolves once a turn."
    line = "" if game.state.house.evolve_any_line else f" of the {card.line_name} line"
    return lambda: f"It is played only as an evolution, and you have no PL{card.level - 1}{line} in play."


def _why_not_support(game: Duel, seat: int, card: VCard) -> Why:
    if card.type is Type.REINFORCEMENT:
        return "A Reinforcement is played only in response. You will be asked when it fits."
    side = game.state.sides[seat]
    if not supports.may_support(game, seat):
        return lambda: f"You may play only {counted(supports.allowance(side), 'Support')} this turn."
    if card.type is Type.ALLY:
        for vt in side.spots:
            if vt and board.can_host(game, vt, card):
                return ""
        return lambda: (
            f"It needs {one(f'{card.host_element.title()} VT'.strip())} of yours that is not Submerged."
        )
    ability = card.abilities[Trigger.SNAP].ability
    if not ability.cost:
        return ""
    # The card itself will have left the hand by the time its cost is paid.
    position = side.hand.index(card.id)
    del side.hand[position]
    cost = ability.unpayable(trial_of(game, seat, card.id))
    side.hand.insert(position, card.id)
    return _unpaid(cost) if cost else ""


def _unpaid(cost: Step) -> Why:
    return lambda: f"You cannot pay its cost: {cost.words(_VOICE)}."


def why_not_lock(game: Duel, piece: Piece) -> Why:
    """For a piece that has a Lock ability."""
    if piece.locked:
        return "It is locked, and cards unlock after combat."
    ability = game.cards[piece.card].abilities[Trigger.LOCK].ability
    trial = trial_of(game, piece.seat, piece.card, piece.uid)
    if condition := ability.unmet(trial):
        return lambda: f"It works only if {condition.words(_VOICE)}."
    if cost := ability.unpayable(trial):
        return _unpaid(cost)
    return "" if any_possible(ability.do, trial) else "Its effect has nothing to work on now."
