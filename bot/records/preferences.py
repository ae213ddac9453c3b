"""A player's own settings, which apply on every server."""

from typing import NamedTuple


class Preferences(NamedTuple):
    always_ask: bool = True
    pick_details: bool = False
    text_only: bool = False
    remind_by_dm: bool = False
    time_zone: str = ""
    """The one in which they last offered times for a match."""
