"""Laying out a position of VCard."""

from rules.core.layouts import Layout
from rules.vcard.by_hand.tools import TOOLS
from rules.vcard.sandbox import placing, props
from rules.vcard.sandbox.tools import TURN_AND_POINTS

LAYOUT = Layout(
    empty=placing.empty,
    put_in_play=placing.put_in_play,
    put_at_hand=placing.put_at_hand,
    with_lower_levels=placing.stack_of,
    copy_board=placing.copy_board,
    props=props.props,
    unprinted={"host_pl": 0, "partner": "", "strong_against": ()},
    keywords=frozenset(props.STATUSES),
    tools=(TURN_AND_POINTS, *(tool for tool in TOOLS if tool.label not in ("Later", "Cancel or copy"))),
    piles={"deck": "deck_top", "deck bottom": "deck_bottom", "discard": "discard", "removed": "removed"},
    example="Shylily 9, Battle Cry, Meat, Pup",
)
