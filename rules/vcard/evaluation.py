"""How good a VCard position is. It knows the rules, and no card by name."""

from math import tanh

from rules.vcard import board, power
from rules.vcard.cards import BASIC_LEVEL, Trigger, Type
from rules.vcard.state import ACTIVE, TURNS_EACH, VT, Due, Duel, Phase, Piece, Side

POINT = 40.0
BENCH_WEIGHTS = (1.0, 0.6, 0.4, 0.3)
"""The best Backstage VT fights the next combat. Each one after it is less likely to be needed."""


def evaluate(game: Duel, seat: int) -> float:
    state = game.state
    if state.result:
        return {seat: 1000.0, None: 0.0}.get(state.result.winner, -1000.0)
    lead = _fighter(game, seat) - _fighter(game, 1 - seat)
    # A lead is worth more, and a small one is safer, the nearer combat is.
    progress = state.turns_taken / (2 * TURNS_EACH) if state.phase is Phase.TURNS else 0.0
    combat = POINT * (0.4 + 0.4 * progress) * tanh(lead / (6 - 4 * progress)) + 0.5 * lead
    return combat + _assets(game, seat) - _assets(game, 1 - seat)


def _fighter(game: Duel, seat: int) -> float:
    active = game.state.sides[seat].spots[ACTIVE]
    return power.combat_pl(game, active) + _promise(game, active) if active else 3.0


def _promise(game: Duel, vt: VT) -> float:
    """The levels that the VT can still gain from its owner's hand."""
    hand = [game.cards[card] for card in game.state.sides[vt.seat].hand]
    top = game.cards[vt.top]
    levels = {card.level for card in hand if card.line == top.line and card.level > top.level}
    return 0.3 * len(levels) if top.level + 1 in levels else 0.0


def _assets(game: Duel, seat: int) -> float:
    state, side = game.state, game.state.sides[seat]
    bench = sorted((_prospect(game, vt) for vt in side.vts if vt.spot != ACTIVE), reverse=True)
    waiting = sum(d.frame.seat == seat and d.due is not Due.AFTER_COMBAT for d in state.delayed)
    return (
        POINT * side.points
        + sum(weight * worth for weight, worth in zip(BENCH_WEIGHTS, bench, strict=False))
        + _hand(game, side)
        + sum(_piece_worth(game, piece) for piece in board.pieces(side))
        + 0.3 * side.coins
        + 0.2 * min(side.coins, side.coins_kept)
        + 0.9 * waiting
        - 1.5 * (ACTIVE in side.burned)
        - 0.2 * (side.support_cap[0] > side.turns)
        + 0.02 * len(side.deck)
        - (1.5 if len(side.deck) < 4 else 0.0)
    )


def _prospect(game: Duel, vt: VT) -> float:
    return power.pl(game, vt) - 0.9 * vt.food - vt.decay + _promise(game, vt) - 4


def _piece_worth(game: Duel, piece: Piece) -> float:
    if not isinstance(piece, VT):
        return 0.5 + (0.1 if _can_lock(game, piece) else 0.0)
    return 0.3 * (piece.bolstered - piece.submerged) + (0.1 if _can_lock(game, piece) else 0.0)


def _can_lock(game: Duel, piece: Piece) -> bool:
    return not piece.locked and Trigger.LOCK in game.cards[piece.card].abilities


def _hand(game: Duel, side: Side) -> float:
    lines = {
        game.cards[card].line
        for card in (*side.hand, *(vt.card for vt in side.vts))
        if game.cards[card].level == BASIC_LEVEL
    }
    worth = 0.0
    for card in map(game.cards.__getitem__, side.hand):
        if card.level > BASIC_LEVEL:
            worth += 0.7 if card.line in lines else 0.2
        else:
            worth += 0.4 if card.type in (Type.MASCOT, Type.ALLY) else 0.6
    return worth
