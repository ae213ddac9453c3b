"""What has happened lately, and how often something with a limit has been used."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from rules.core.effects import memory
from rules.core.engine.machine import Machine
from rules.core.engine.state import GameEvent, State

DID = "did:"
"""The prefix, in `Pool.watches`, of an event that is looked back on."""

Period = Literal["turn", "round", "match"]


class Span(NamedTuple):
    words: str
    """With {own} for whoever did it, and {other} for their opponent."""
    covers: Callable[[State, GameEvent], bool]


def _latest_turn(state: State, seat: int) -> int:
    return state.turn if state.is_turn_of(seat) else state.last_turn_of(seat)


SPANS = {
    "this_turn": Span("this turn", lambda state, event: event.turn == state.turn_now()),
    "last_turn": Span("last turn", lambda state, event: event.turn == state.last_turn_of(event.seat)),
    "opposing_turn": Span(
        "on {other} last turn", lambda state, event: event.turn == _latest_turn(state, 1 - event.seat)
    ),
    "this_round": Span("this round", lambda state, event: event.round == state.round_number()),
    "last_round": Span("last round", lambda state, event: event.round == state.round_number() - 1),
}


def within(state: State, span: str) -> list[GameEvent]:
    """The events of one of `SPANS`."""
    if span == "this_turn":  # the commonest, and much faster with no call for each event
        now = state.turn_now()
        return [event for event in state.history if event.turn == now]
    covers = SPANS[span].covers
    return [event for event in state.history if covers(state, event)]


def record(match: Machine[Any, Any], event: GameEvent) -> None:
    if DID + event.name in match.pool.watches:
        state = match.state
        state.history += (GameEvent._make((*event[:-2], state.turn_now(), state.round_number())),)


def use_key(state: State, period: Period, what: str) -> str:
    """The key under which `State.spent` counts the uses of something in the present period."""
    if period == "turn":
        return what
    return f"round {state.round_number()}: {what}" if period == "round" else f"match: {what}"


def begin_turn(state: State) -> None:
    """Drops what no card can look back on any more."""
    if state.spent:
        longer = (f"round {state.round_number()}: ", "match: ")
        state.spent = tuple([key for key in state.spent if key.startswith(longer)])
    if state.history and state.history[0].round < (oldest := state.round_number() - 1):
        state.history = tuple([event for event in state.history if event.round >= oldest])
    if state.memories:
        memory.forget_finished(state)
