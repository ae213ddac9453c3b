"""Rewrites the by-hand frames of a state from before snapshot format 3, whose tools asked other questions."""

from collections.abc import Container
from typing import Any

from rules.core.engine.state import SEATS
from rules.core.text.voice import SEEN

Json = dict[str, Any]


def restart(state: Json, programs: Container[str]) -> None:
    """A tool changes nothing until its last answer, so one of these can start again."""
    stack = state["lanes"][0]
    if stack["frames"] and stack["frames"][-1]["program"] in programs:
        stack["answers"], state["plans"] = [], [[], []]


def with_menu(state: Json, frame: Json) -> None:
    """Gives the frame the origin and the bindings of the menu that it came from."""
    frames = state["lanes"][0]["frames"]
    menu = [each for each in frames[: frames.index(frame)] if each["program"] == "by_hand.menu"][-1]
    frame.update(origin=menu["origin"], bound=menu["bound"])


def remember_look(
    state: Json, frame: Json, owner: int, above: int, left: int, *, shown: bool = False
) -> None:
    """The cards that are still to be sorted lie under those that have been put back on top."""
    deck = state["sides"][owner]["deck"][::-1]
    cards = [[card, owner, "deck", 0, shown] for card in deck[above : above + left]]
    with_menu(state, frame)
    known_to = list(SEATS) if shown else [frame["seat"]]
    state.setdefault("memories", []).append([frame["origin"][3], SEEN, cards, 0, known_to])
