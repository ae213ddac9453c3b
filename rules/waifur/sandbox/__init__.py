"""Laying out a position of PROJECT:WAIFUR."""

from rules.core.layouts import Layout
from rules.waifur.by_hand.tools import TOOLS
from rules.waifur.mechanics.board import FIT
from rules.waifur.sandbox import placing, props
from rules.waifur.sandbox.tools import TURN_AND_SCORE
from rules.waifur.turn.resolving import RESOLVE_QUEUE

LAYOUT = Layout(
    empty=placing.empty,
    put_in_play=placing.put_in_play,
    put_at_hand=placing.put_at_hand,
    is_host=lambda card: bool(card.hp),
    starts_in_play=placing.starts_in_play,
    copy_board=placing.copy_board,
    props=props.props,
    unprinted={"shield": 0, "tags": (), "mastery": ()},
    keywords=frozenset({props.CANCEL}),
    tools=(TURN_AND_SCORE, *TOOLS),
    after_an_edit=(FIT, RESOLVE_QUEUE),
    piles={
        "deck": "deck_top",
        "deck bottom": "deck_bottom",
        **{name: name for name in ("score", "charge", "cache")},
        "cooldown": "cooldown3",
        **{f"cooldown {n}": f"cooldown{n}" for n in range(1, 5)},
    },
    other_pile_names={"graveyard": "cooldown3", "discard": "cooldown3", "bottom deck": "deck_bottom"},
    example="Vesper 2, Arc Sabre, Bastia, Buckler",
)
