"""The chance of winning each combat that is to come, and from those the match."""

from math import log, sqrt
from typing import NamedTuple

from rules.core.forecasts import Forecast, in_order, logistic, stored_weights
from rules.vcard.ai.evaluation import at_combat, levels_in_hand, statuses, turns_left
from rules.vcard.ai.rates import VALUATION, turns_to_combat
from rules.vcard.ai.traits import traits
from rules.vcard.mechanics import stats
from rules.vcard.model.cards import BASIC_LEVEL, Type, VCard
from rules.vcard.model.state import (
    ACTIVE,
    HAND_SIZE,
    POINTS_TO_WIN,
    VT,
    Phase,
    Side,
    VCardMatch,
    VCardState,
)

NO_VT = 6.5
"""The PL that a player with no VT left can count on finding."""
UNPLAYED = 7.6
"""A PL8 in hand."""
LIKELY = 0.8
"""The share that counts of PL that is only in prospect."""
LOW_DECK = 15
MOST_TURNS_AHEAD = 2


class Features(NamedTuple):
    """Each is the seat's figure less its opponent's, unless it is about one player."""

    lead: float
    """In this combat. It and the next seven shrink with the turns that are left before it."""
    reach: float
    """The PL that the seat's hand and unused Locks could still add."""
    digging: float
    """The cards that they could still draw."""
    their_reach: float
    their_locks: float
    turns: float
    fighter_growth: float
    """The seat's Active VT has its next level in the deck."""
    doubt: float
    unanswered_lead: float
    """The seat leads, and its opponent has no turn left."""
    unanswered_deficit: float
    bias: float
    best_reserve: float
    """The PL of the VTs that would fight next."""
    second_reserve: float
    third_reserve: float
    vts: float
    growth: float
    engine_pl: float
    """What the cards that outlast this combat do each round."""
    engine_cards: float
    burned: float
    coins: float
    low_deck: float
    lasting: float
    unused_locks: float
    hand_pl: float
    hand_cards: float
    responses: float
    mascots: float
    spare_vts: float
    waiting_evolutions: float
    """Their line is at hand, and a lower level is not."""
    hand: float
    over_limit: float
    their_hand: float


class _Board(NamedTuple):
    fighter: float
    reserves: list[float]
    """Best first."""
    locks: tuple[float, float]
    """The PL and the cards of those that are unused."""
    shared: tuple[float, ...]
    """The figures from `vts` to `lasting`, without `growth`."""


def _mascot_bonus(mascot: VCard | None, card: VCard) -> int:
    if mascot is None or mascot.element != card.element:
        return 0
    return 2 if mascot.partner in card.known_as else 1


def _board(match: VCardMatch, side: Side, fights: tuple[VCardMatch, VCardMatch], hand: list[VCard]) -> _Board:
    """`hand` is empty for the opponent."""
    cards, active = match.cards, side.spots[ACTIVE]
    mascot = cards[side.mascot.card] if side.mascot else None
    levels = {(card.line, card.level) for card in hand if card.level > BASIC_LEVEL}
    reserves = []
    for vt in side.spots[1:]:
        if vt:
            top = cards[vt.top]
            level = (
                stats.pl(fights[1], vt) - vt.food - vt.decay + stats.BURN_PENALTY * (vt.spot in side.burned)
            )
            reserves.append(level + LIKELY * (_mascot_bonus(mascot, top) + levels_in_hand(top, levels)))
            if levels:
                levels -= {(top.line, level) for level in range(top.level + 1, BASIC_LEVEL + 3)}
    count = len(reserves)
    reserves += [
        UNPLAYED + LIKELY * (_mascot_bonus(mascot, card) + 0.7 * levels_in_hand(card, levels))
        for card in hand
        if card.level == BASIC_LEVEL
    ]
    reserves.sort(reverse=True)
    if active:
        fighter: float = stats.combat_pl(fights[0], active)
    else:
        fighter = reserves.pop(0) - 0.5 if reserves else NO_VT - 2
    lock_pl = lock_cards = engine_pl = engine_cards = 0.0
    leaving = active.uid if active else -1
    for piece in (*side.spots, *side.allies, side.mascot, *side.others):
        if piece:
            own = traits(cards[piece.card])
            if not piece.locked:
                lock_pl, lock_cards = lock_pl + own.lock.pl, lock_cards + own.lock.cards
            if leaving not in (piece.uid, getattr(piece, "host", 0)):
                engine_pl, engine_cards = engine_pl + own.each_round.pl, engine_cards + own.each_round.cards
    low_deck = max(0.0, 1 - len(side.deck) / LOW_DECK)
    shared = count, engine_pl, engine_cards, ACTIVE in side.burned, min(side.coins, 9), low_deck
    reserves = [max(NO_VT, each) for each in (*reserves, 0, 0, 0)]
    return _Board(fighter, reserves, (lock_pl, lock_cards), (*shared, statuses(match, side)))


def _can_grow(match: VCardMatch, vt: VT | None, deck: set[tuple[str, int]]) -> bool:
    return vt is not None and (vt.card, BASIC_LEVEL + len(vt.evolutions) + 1) in deck


def features(match: VCardMatch, seat: int) -> Features:
    state, cards = match.state, match.cards
    side, other = state.sides[seat], state.sides[1 - seat]
    hand = [cards[card] for card in side.hand]
    fights = at_combat(match, this_round=True), at_combat(match, this_round=False)
    own, their = _board(match, side, fights, hand), _board(match, other, fights, [])
    turns, their_turns = turns_left(state, seat), turns_left(state, 1 - seat)
    near = 1 / sqrt(0.25 + turns + their_turns)

    lines, active = {vt.card for vt in side.spots if vt}, side.spots[ACTIVE]
    hand_pl = hand_cards = 0.0
    responses = mascots = basics = waiting = 0
    for card in hand:
        if card.level > BASIC_LEVEL:
            waiting += card.line in lines or card.line in side.hand
            continue
        played = traits(card).played
        hand_pl, hand_cards = hand_pl + played.pl, hand_cards + played.cards
        basics += card.level == BASIC_LEVEL
        mascots += card.type is Type.MASCOT
        responses += card.type is Type.REINFORCEMENT
    levels = {(card.line, card.level) for card in hand if card.level > BASIC_LEVEL} if waiting else set()
    evolving = min(turns, levels_in_hand(cards[active.top], levels)) if active else 0
    deck = {(card.line, card.level) for card in map(cards.__getitem__, set(side.deck)) if card.line in lines}

    runs_out = (len(other.deck) < their_turns) - (len(side.deck) < turns)
    depth = min(own.shared[0], their.shared[0], 3)
    tie = sum(own.reserves[: int(depth)]) - sum(their.reserves[: int(depth)])
    lead = own.fighter - their.fighter + runs_out + 0.2 * max(-1.5, min(1.5, tie - 0.5))
    vts, engine_pl, engine_cards, burned, coins, low_deck, lasting = (
        mine - theirs for mine, theirs in zip(own.shared, their.shared, strict=True)
    )
    mine, theirs = near * (turns > 0), near * (their_turns > 0)
    return Features(
        near * lead,
        mine * (min(hand_pl, 3 * turns) + evolving + own.locks[0]),
        mine * (min(hand_cards, 3 * turns) + own.locks[1]),
        theirs * sqrt(len(other.hand)),
        theirs * (their.locks[0] + 0.5 * their.locks[1]),
        near * (turns - their_turns),
        near * sqrt(turns) * _can_grow(match, active, deck),
        theirs,
        not their_turns and lead > 0,
        not turns and lead < 0,
        1.0,
        own.reserves[0] - their.reserves[0],
        own.reserves[1] - their.reserves[1],
        own.reserves[2] - their.reserves[2],
        vts,
        sum([_can_grow(match, vt, deck) for vt in side.spots[1:]]),
        engine_pl,
        engine_cards,
        burned,
        coins,
        low_deck,
        lasting + VALUATION.lead(match, seat),
        (turns > 0) * sum(own.locks) - (their_turns > 0) * sum(their.locks),
        hand_pl,
        hand_cards,
        responses,
        mascots,
        basics,
        waiting,
        len(hand),
        max(0, len(hand) - HAND_SIZE - turns),
        min(len(other.hand), HAND_SIZE + their_turns),
    )


def _of_the_match(state: VCardState, seat: int, combats: list[float]) -> float:
    """The seat must win its points before it loses the rest. Combats are taken to be independent."""
    wanted, spare = (POINTS_TO_WIN - state.sides[each].points for each in (seat, 1 - seat))
    tallies = [1.0]
    """The chance of each number of combats won, if all were fought."""
    for ahead in range(wanted + spare - 1):
        win = logistic(max(-12, min(12, combats[min(ahead, len(combats) - 1)])))
        tallies = [
            same * (1 - win) + fewer * win for same, fewer in zip((*tallies, 0), (0, *tallies), strict=True)
        ]
    return log(sum(tallies[wanted:]) / sum(tallies[:wanted]))


def _turns_ahead(state: VCardState) -> int:
    """On to the combat if that is near, and otherwise through the opponent's reply."""
    left = turns_to_combat(state) - 1
    return left if state.phase is Phase.TURNS and left <= MOST_TURNS_AHEAD else 1


FORECAST = Forecast(
    features=features,
    weights=in_order(stored_weights("rules.vcard.ai"), Features._fields),
    combine=_of_the_match,
    turns_ahead=_turns_ahead,
)
