"""Laying out a position of VCard."""

from dataclasses import replace

from rules.core.layouts import Layout
from rules.vcard.by_hand.tools import TOOLS
from rules.vcard.sandbox import placing, props
from rules.vcard.sandbox.tools import TURN_AND_POINTS

LAYOUT = Layout(
    empty=placing.empty,
    put_in_play=placing.put_in_play,
    put_at_hand=placing.put_at_hand,
    is_host=lambda card: bool(card.level),
    starts_in_play=placing.starts_in_play,
    with_lower_levels=placing.stack_of,
    as_placeholder=lambda card: replace(card, element="", type_line="VT") if card.level else card,
    copy_board=placing.copy_board,
    props=props.props,
    unprinted={"host_pl": 0, "partner": "", "strong_against": ()},
    keywords=frozenset(props.STATUSES),
    tools=(TURN_AND_POINTS, *(tool for tool in TOOLS if tool.label not in ("Later", "Cancel or copy"))),
    piles={"deck": "deck_top", "deck bottom": "deck_bottom", "discard": "discard", "removed": "removed"},
    other_pile_names={"graveyard": "discard", "trash": "discard", "bottom deck": "deck_bottom"},
    example="Shylily 9, Battle Cry, Meat, Pup",
)
