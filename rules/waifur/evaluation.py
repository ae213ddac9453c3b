"""How good a PROJECT:WAIFUR position is. It knows the rules, and no card by name."""

from rules.waifur import stats
from rules.waifur.charging import DECK_WORTH_DRAWING, appeal
from rules.waifur.state import Battle, Installed, Phase, Waifur

SCORE = 2.5
DAMAGE = 0.6
COOLING = (0.35, 0.3, 0.25, 0.2)
"""A card in each COOLDOWN zone. One in the HAND is worth 0.6."""


def evaluate(game: Battle, seat: int) -> float:
    state = game.state
    if state.result:
        return {seat: 1000.0, None: 0.0}.get(state.result.winner, -1000.0)
    totals = [_resources(game, 0), _resources(game, 1)]
    # What a waifur carries is lost with her, so it is worth less the nearer she is to deletion.
    safety = [1 - 0.5 * (w.damage / game.cards[w.card].hp) ** 2 if w.face_up else 0.0 for w in state.waifur]
    for waifur in state.waifur:
        if waifur.face_up:
            totals[waifur.seat] += _waifur(game, waifur) * safety[waifur.slot] - DAMAGE * waifur.damage
    crit = stats.bonuses(game, "crit")
    for program in state.programs:
        totals[program.seat] += _program(game, program, crit.get(program.uid, 0)) * safety[program.slot]
    return totals[seat] - totals[1 - seat]


def _resources(game: Battle, seat: int) -> float:
    side = game.state.sides[seat]
    shortage = max(0, DECK_WORTH_DRAWING + 2 - len(side.deck))
    return (
        SCORE * len(side.score)
        + sum([0.6 + 0.02 * game.cards[card].level for card in side.hand])
        + sum([worth * len(zone) for worth, zone in zip(COOLING, side.cooldown, strict=True)])
        - 0.1 * shortage**2
    )


def _waifur(game: Battle, waifur: Waifur) -> float:
    state, card = game.state, game.cards[waifur.card]
    # Her last CHARGE buys an extra draw, which is the one thing that it should be spent on.
    drawing = state.phase is Phase.DRAW and state.player == waifur.seat
    saved = (
        0.9
        if waifur.charge and not drawing and len(state.sides[waifur.seat].deck) > DECK_WORTH_DRAWING
        else 0
    )
    crossed = any(game.cards[covered].name != card.name for covered in waifur.under)
    return (
        10 + DAMAGE * card.hp + 1.5 * card.level - 2 * crossed
        + 0.5 * len(waifur.charge) + saved
        + 0.7 * len(waifur.cache) + 0.1 * len(waifur.cache) ** 2
    )  # fmt: skip


def _program(game: Battle, program: Installed, extra_crit: int) -> float:
    card = game.cards[program.card]
    if not card.pp:
        return 0.0
    worth = appeal(card) * (1 - 0.5 * program.damage / card.pp) * (1.0 if program.face_up else 0.5)
    attacks = sum(manual.attack.hits for manual in card.manual if manual.attack)
    if attacks and program.enabled and program.face_up and program.seat == game.state.player:
        worth += 0.5 * DAMAGE * (card.crit + extra_crit) * attacks
    return worth + 0.4 * extra_crit
