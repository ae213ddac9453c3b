"""The edits that no card makes: the turn and SCORE."""

from functools import partial

from rules.core.effects import history
from rules.core.effects.tools.steps import ManualContext, ManualStep
from rules.core.effects.vocabulary import TURN_END
from rules.core.engine.events import PLAYER
from rules.core.layouts import BLANKS
from rules.waifur.by_hand.kit import KIT
from rules.waifur.mechanics import board
from rules.waifur.model.state import SCORE_CARDS
from rules.waifur.sandbox.placing import PHASES, set_turn
from rules.waifur.turn import flow

_START = "Its start"


def _turn(enemy: int, fx: ManualContext) -> None:
    match, seat = fx.match, fx.seat ^ enemy
    phases = {f"{phase.upper()}-PHASE": phase for phase in reversed(PHASES)}
    picked = fx.among("from which point in the turn?", [_START, *phases])
    board.expire(match, TURN_END)
    if picked == _START:
        match.state.lanes[0].frames[:] = [flow.turn(seat)]
        return
    match.begin_turn(seat)
    history.begin_turn(match.state)
    set_turn(match.state, seat, phases[picked])
    match.say(f"It is {PLAYER[seat]}'s {picked}.", entries="turn")


def _score(enemy: int, fx: ManualContext) -> None:
    seat, count = fx.seat ^ enemy, fx.how_many("how many cards in SCORE?", SCORE_CARDS, fewest=0)
    side = fx.match.state.sides[seat]
    side.score = [*side.score, *[BLANKS.card] * count][:count]
    fx.match.say(f"{PLAYER[seat]} has {count} in SCORE.", entries="score", about=(~seat,))


TURN_AND_SCORE = KIT.tool(
    "turn_and_score",
    "Turn or SCORE",
    "",
    ManualStep("Your turn", partial(_turn, 0)),
    ManualStep("Their turn", partial(_turn, 1)),
    ManualStep("Your SCORE", partial(_score, 0)),
    ManualStep("Their SCORE", partial(_score, 1)),
)
