"""How good a VCard position is. It knows the rules, and no card by name."""

from math import tanh
from operator import mul

from rules.core.effects import lasting
from rules.core.effects.abilities import Triggered
from rules.core.effects.vocabulary import TURN_START
from rules.core.engine.machine import Machine
from rules.core.engine.questions import Option
from rules.core.engine.state import Until, shallow_copy
from rules.vcard.ai.rates import VALUATION, turns_to_combat
from rules.vcard.mechanics import stats
from rules.vcard.mechanics.triggers import AFTER_COMBAT
from rules.vcard.model.cards import BASIC_LEVEL, Type, VCard
from rules.vcard.model.state import ACTIVE, HAND_SIZE, TURNS_EACH, Phase, Side, VCardMatch, VCardState

POINT = 40.0
BENCH_WEIGHTS = (1.0, 0.6, 0.4, 0.3)
"""The best Backstage VT fights the next combat. Each one after it is less likely to be needed."""
NO_FIGHTER = 3.0

_LASTING = (Type.MASCOT, Type.ALLY, Type.OTHER)
"""They are worth more on the board than in hand."""


def evaluate(match: VCardMatch, seat: int) -> float:
    state = match.state
    if state.result:
        return {seat: 1000.0, None: 0.0}.get(state.result.winner, -1000.0)
    combats = at_combat(match, this_round=True), at_combat(match, this_round=False)
    (own_fighter, own_assets), (fighter, assets) = (_side_value(match, s, *combats) for s in (seat, 1 - seat))
    lead = own_fighter - fighter
    # A lead is worth more, and a small one is safer, the nearer combat is.
    progress = state.turns_taken / (2 * TURNS_EACH) if state.phase is Phase.TURNS else 0.0
    combat = POINT * (0.4 + 0.4 * progress) * tanh(lead / (6 - 4 * progress)) + 0.5 * lead
    return combat + own_assets - assets + VALUATION.lead(match, seat)


def _lasts_through(state: VCardState, until: Until, *, this_round: bool) -> bool:
    """Whether it is still in force at this round's combat, or else at the next round's."""
    if until.point in (lasting.FOREVER, lasting.SOURCE_LEAVES):
        return True
    if not this_round or state.phase is not Phase.TURNS or until.during:
        return False
    if until.seat < 0:
        return until.point == AFTER_COMBAT
    return VALUATION.span(state, until).stop + (until.point == TURN_START) > turns_to_combat(state)


def at_combat(match: VCardMatch, *, this_round: bool) -> VCardMatch:
    """A read-only copy, without the changes that will have ended by then."""
    state = match.state
    if not state.lasting:
        return match
    kept = [
        each
        for each in state.lasting
        if each.key == lasting.LATER or _lasts_through(state, each.until, this_round=this_round)
    ]
    if len(kept) == len(state.lasting):
        return match
    then = shallow_copy(state)
    then.lasting = tuple(kept)
    return Machine(match.pool, then)


def _side_value(
    match: VCardMatch, seat: int, fight: VCardMatch, next_fight: VCardMatch
) -> tuple[float, float]:
    """The strength of a side's fighter, and the worth of all else that it has."""
    state, side = match.state, match.state.sides[seat]
    hand = [match.cards[card] for card in side.hand]
    evolutions = {(card.line, card.level) for card in hand if card.level > BASIC_LEVEL}
    fighter, bench = NO_FIGHTER, []
    for vt in side.vts:
        bonus = 0.3 * levels_in_hand(match.cards[vt.top], evolutions) if evolutions else 0.0
        if vt.spot == ACTIVE:
            fighter = stats.combat_pl(fight, vt) + bonus
        else:
            bench.append(stats.pl(next_fight, vt) - 0.9 * vt.food - vt.decay + bonus - 4)
    own = [each for each in state.lasting if each.target == ~seat]
    return fighter, (
        POINT * side.points
        + sum(map(mul, BENCH_WEIGHTS, sorted(bench, reverse=True)))
        + _hand(side, hand, turns_left(state, seat))
        + _pieces(match, side)
        + 0.3 * side.coins
        + 0.2 * min(side.coins, sum([each.amount for each in own if each.key == "coins_kept"]))
        - 1.5 * (ACTIVE in side.burned)
        + 0.02 * len(side.deck)
        - (1.5 if len(side.deck) < 4 else 0.0)
    )


def turns_left(state: VCardState, seat: int) -> int:
    """Those that have yet to begin before the next combat."""
    if state.phase is not Phase.TURNS:
        return TURNS_EACH
    return (turns_to_combat(state) - (state.player == seat)) // 2


def is_wasteful(match: VCardMatch, seat: int, option: Option) -> bool:
    """A Jolt card can wait to be the first of the next turn, if there is one before combat."""
    state = match.state
    is_late = option.verb == "play" and state.tally.cards > 0 and "Jolt" in match.cards[option.card].keywords
    return is_late and turns_left(state, seat) > 0 and state.sides[seat].spots[ACTIVE] is not None


def levels_in_hand(top: VCard, evolutions: set[tuple[str, int]]) -> int:
    """The levels that a VT can still gain from these lines and levels."""
    gain = 0
    while (top.line, top.level + gain + 1) in evolutions:
        gain += 1
    return gain


def statuses(match: VCardMatch, side: Side) -> float:
    """The worth of Bolster and Submerge, and of what cards of a set's own types may do."""
    worth = sum([0.3 * (vt.bolstered - vt.submerged) for vt in side.spots if vt])
    for other in side.others:
        abilities = [program.ability for program in match.cards[other.card].abilities.values()]
        fx = lasting.context_for(match, other.card, other)
        worth += sum([VALUATION.promise(each.do, fx) for each in abilities if isinstance(each, Triggered)])
    return worth


def _pieces(match: VCardMatch, side: Side) -> float:
    worth = statuses(match, side) + 0.5 * (len(side.allies) + len(side.others) + bool(side.mascot))
    for piece in (*side.spots, *side.allies, side.mascot, *side.others):
        if piece and not piece.locked and match.cards[piece.card].lock:
            worth += 0.1
    return worth


def _hand(side: Side, hand: list[VCard], turns: int) -> float:
    """Only the cards that can be played before combat, or kept through it, are worth anything."""
    lines = [vt.card for vt in side.spots if vt] + side.hand
    worths = []
    for card in hand:
        if card.level > BASIC_LEVEL:
            worths.append(0.7 if card.line in lines else 0.2)
        else:
            worths.append(0.4 if card.type in _LASTING else 0.6)
    if len(worths) > HAND_SIZE + turns:
        return sum(sorted(worths)[-HAND_SIZE - turns :]) - 0.1 * (len(worths) - HAND_SIZE - turns)
    return sum(worths)
