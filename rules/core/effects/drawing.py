"""What can stop or limit a draw, in any game."""

from typing import Any

from rules.core.effects import lasting
from rules.core.effects.players import PLAYERS
from rules.core.effects.terms import Fx
from rules.core.effects.vocabulary import CARDS, PLAYER_KIND, Action, Stat
from rules.core.engine.events import NOTHING, PLAYER
from rules.core.engine.machine import Machine
from rules.core.text.wording import counted

_PLAYER = frozenset({PLAYER_KIND})
_LIMIT = "limit:cards_drawn"
_KEYS = frozenset({"cannot:draw", "cannot:draw_by_effect", "prevent:draws", _LIMIT})

ACTIONS = (
    Action("draw", "Draw any card", kinds=_PLAYER, words="draw cards"),
    Action("draw_by_effect", "Draw by a card's effect", kinds=_PLAYER, words="draw cards with effects"),
    Action("search", "Search a deck", kinds=_PLAYER, words="search"),
)
HARM = Action("draws", "Cards drawn", kinds=_PLAYER, words="draws", onto="for", caused=True, amount=True)
STATS = (
    Stat(
        "draws",
        "The cards drawn as a turn begins",
        kinds=_PLAYER,
        unit=CARDS,
        does="draw {} at the start of each turn",
    ),
    Stat(
        "cards_drawn",
        "All the cards drawn in a turn",
        kinds=_PLAYER,
        unit=CARDS,
        does="may draw {} each turn",
        changes=("limit",),
    ),
)


def allowed(match: Machine[Any, Any], seat: int, count: int, cause: Fx | None) -> int:
    """How many of these cards are drawn."""
    state = match.state
    if not count or (not state.lasting and match.pool.watches.isdisjoint(_KEYS)):
        return count
    source = lasting.forbidder(match, "draw", ~seat) or (
        lasting.forbidder(match, "draw_by_effect", ~seat) if cause else NOTHING
    )
    if source:
        match.say_stopped(source, f"{PLAYER[seat]} from drawing")
        return 0
    count = lasting.unprevented(match, ("draws",), PLAYERS[seat], count, cause)
    if _LIMIT in match.pool.watches or lasting.may_apply(match, _LIMIT):
        drawn = f"drew {seat}"
        left = max(0, lasting.allowance(match, "cards_drawn", ~seat, 999) - state.spent.count(drawn))
        if left < count:
            match.say(
                f"{PLAYER[seat]} may draw only {counted(left, 'more card')} this turn.",
                entries="card-beats-rule",
            )
        count = min(count, left)
        state.spent += (drawn,) * count
    return count
