"""The edits that no card makes: the turn and the points."""

from functools import partial

from rules.core.effects import history
from rules.core.effects.tools.steps import ManualContext, ManualStep
from rules.core.effects.vocabulary import TURN_END
from rules.core.engine.events import PLAYER
from rules.core.text.wording import counted
from rules.vcard.by_hand.kit import KIT
from rules.vcard.mechanics import statuses
from rules.vcard.model.state import POINTS_TO_WIN, TURNS_EACH, Tally
from rules.vcard.sandbox.placing import set_turn

_LAST = "The last before combat"


def _turn(enemy: int, fx: ManualContext) -> None:
    match, seat = fx.match, fx.seat ^ enemy
    picked = fx.among("which turn of the round?", [*(f"Turn {n + 1}" for n in range(TURNS_EACH)), _LAST])
    number, first = (TURNS_EACH, 1 - seat) if picked == _LAST else (int(picked[-1]), match.state.first)
    statuses.expire(match, TURN_END)
    match.begin_turn(seat)
    history.begin_turn(match.state)
    match.state.tally = Tally()
    set_turn(match.state, seat, number, first)
    match.say(f"It is {PLAYER[seat]}'s turn {number}.", entries="round")


def _points(enemy: int, fx: ManualContext) -> None:
    seat, points = fx.seat ^ enemy, fx.how_many("how many points?", POINTS_TO_WIN - 1, fewest=0)
    fx.match.state.sides[seat].points = points
    fx.match.say(f"{PLAYER[seat]} has {counted(points, 'point')}.", entries="winning", about=(~seat,))


TURN_AND_POINTS = KIT.tool(
    "turn_and_points",
    "Turn or points",
    "",
    ManualStep("Your turn", partial(_turn, 0)),
    ManualStep("Their turn", partial(_turn, 1)),
    ManualStep("Your points", partial(_points, 0)),
    ManualStep("Their points", partial(_points, 1)),
)
