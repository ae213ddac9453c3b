"""Rewrites a set of the effect language's version 1, and a state from before snapshot format 3."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.core.text.wording import signed

_TAGS = ("priority", "hidden")


def _term(old: Any) -> Any:
    """A flag that was false was no filter."""
    if isinstance(old, list):
        return [_term(each) for each in old]
    if not isinstance(old, dict):
        return old
    kept = {key: _term(value) for key, value in old.items() if key not in ("damaged", "disabled") or value}
    return {key: value for key, value in kept.items() if (key, value) != ("grant", {})}


def upgrade_set(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _term(value) for key, value in data.items()}


def _frames(frames: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for frame in frames:
        yield frame
        yield from _frames(frame.get("held", []))


def _lasting(
    state: Mapping[str, Any], uid: int, stat: str, amount: int, stays: bool = False, source: int = 0
) -> list[Any]:
    cards = {unit["uid"]: unit for unit in (*state["waifur"], *state["programs"])}
    until = "source_leaves" if source else "forever" if stays else "turn_end"
    origin = [cards[source]["seat"], cards[source]["card"], source] if source in cards else [-1, "", source]
    if stat in _TAGS:
        key, words = f"tag:{stat}", f"{'have' if amount >= 0 else 'lose'} [{stat.upper()}]"
    else:
        key, words = stat, f"have {signed(amount)} {stat.upper()}"
    return [key, uid, amount, [until], {"program": "", "origin": origin}, words]


def upgrade_state(state: dict[str, Any]) -> None:
    state["lasting"] = [_lasting(state, *each) for each in state.pop("modifiers", ())]
    for frame in _frames(
        [*state.get("waiting", ()), *(each for stack in state["lanes"] for each in stack["frames"])]
    ):
        if frame["program"] == "waifur.offer_from_hand":
            ((name, (seat, uid, slot, *it)),) = frame["bound"].items()
            frame.update(bound={}, origin=[-1, "", 0, 0, [name, seat, uid, slot, "", it]])
