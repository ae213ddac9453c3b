"""Rewrites a set of the effect language's version 1, and a state from before snapshot format 3."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from rules.core.effects.tools import upgrading as tools
from rules.core.engine.cards import Pool
from rules.core.text.wording import signed
from rules.waifur.model.cards import WaifurCard

_TOOL = "waifur.tool."
_TAGS = ("priority", "hidden")


def _programs_of(old: Any, *, on_waifur: bool) -> Any:
    """`delete` used to pass over any waifur that it selected."""
    table = ({"waifur": "this"} if old == "host" else {"card": old}) if isinstance(old, str) else old
    if "programs" in table or (table.get("card") == "this" and not on_waifur):
        return old
    return table | {"not": {"type": "waifur"}}


def _term(old: Any, *, on_waifur: bool) -> Any:
    """A flag that was false was no filter."""
    if isinstance(old, list):
        return [_term(each, on_waifur=on_waifur) for each in old]
    if not isinstance(old, dict):
        return old
    kept = {
        key: _term(value, on_waifur=on_waifur)
        for key, value in old.items()
        if key not in ("damaged", "disabled") or value
    }
    if "delete" in kept:
        kept["delete"] = _programs_of(kept["delete"], on_waifur=on_waifur)
    for key in ("exists", "per"):  # these took a pick, and ignored it
        if isinstance(kept.get(key), dict):
            kept[key].pop("pick", None)
    return {key: value for key, value in kept.items() if (key, value) != ("grant", {})}


def upgrade_set(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _term(value, on_waifur=key == "waifur") for key, value in data.items()}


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


def _use(old: str, pool: Pool[WaifurCard]) -> str:
    """A limited effect's use is kept as the seat, the card's name and the text, which has been reworded."""
    seat, _, limit = old.partition(" ")
    namesakes = (card for card in pool.cards.values() if limit.startswith(f"{card.name}: "))
    limits = {effect.use_limit for card in namesakes for effect in card.effects} - {""}
    return f"{seat} {next(iter(get_close_matches(limit, limits, 1, 0)), limit)}"


def _upgrade_tools(state: dict[str, Any]) -> None:
    stack = state["lanes"][0]
    tools.restart(state, {each["program"] for each in stack["frames"] if each["program"].startswith(_TOOL)})
    for frame in stack["frames"]:
        if frame["program"] == f"{_TOOL}sort_out":
            tools.remember_look(state, frame, frame["seat"], *frame["bound"]["cards"])
            frame["program"] = f"{_TOOL}sort"
        elif frame["program"] == f"{_TOOL}find":
            # The deck has been seen, so the search goes on.
            tools.with_menu(state, frame)
            frame["program"], stack["answers"] = f"{_TOOL}search", [[["Search your deck"]]]


def upgrade_state(state: dict[str, Any], pool: Pool[WaifurCard]) -> None:
    _upgrade_tools(state)
    state["spent"] = [_use(each, pool) for each in state.get("spent", ())]
    state["lasting"] = [_lasting(state, *each) for each in state.pop("modifiers", ())]
    for frame in _frames(
        [*state.get("waiting", ()), *(each for stack in state["lanes"] for each in stack["frames"])]
    ):
        if frame["program"] == "waifur.offer_from_hand":
            ((name, (seat, uid, slot, *it)),) = frame["bound"].items()
            frame.update(bound={}, origin=[-1, "", 0, 0, [name, seat, uid, slot, "", it]])
