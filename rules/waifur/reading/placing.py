"""Decides whether an effect is manual, auto or global, and adds what its card's columns say."""

from typing import Any

from rules.core.reading.drafts import AT, SELF, BySide, Draft, Side, merged, tables, without
from rules.core.reading.events import EVENT
from rules.core.reading.steps import COST
from rules.waifur.reading.attacks import UNSTYLED
from rules.waifur.reading.splitting import Part

KIND = "table"
"""The key, in a read effect, of the table that it goes in."""

_LEAVING = ("delete", "cancelled", "return", "downloaded", "destroyed")
_ANSWERS = {
    "downloaded": "download",
    "download": "download",
    "use": "effect",
    "attack": "any",
    "attacked": "any",
}


def _copied(draft: Any) -> Any:
    if type(draft) is dict:
        return {key: _copied(each) for key, each in draft.items()}
    return [_copied(each) for each in draft] if type(draft) is list else draft


def _with_its_event(effect: Draft, part: Part, kind: str) -> Draft | None:
    event, whose = part.event
    if event and not whose:
        event = (
            {"delete": "waifur_deleted"}.get(event, event)
            if kind == "waifur"
            else {"download": "install"}.get(event, event)
        )
    if effect.get("@short") and kind == "waifur" and effect[EVENT] == "delete":
        effect |= {EVENT: "waifur_deleted", "on": "waifur_deleted"}
    if not event:
        return effect
    if EVENT in effect or "do" not in effect:
        return effect if effect.get(EVENT) == event else None
    return {**effect, EVENT: event, "on": event, "by": whose or "this", AT: -1}


def _as_an_answer(effect: Draft) -> Draft | None:
    """A manual effect with a "when" is used in answer to that."""
    event, by = effect[EVENT], effect.get("by")
    is_theirs = by == "enemy" or (isinstance(by, BySide) and by.side is Side.OPPONENT)
    if (
        event not in _ANSWERS
        or (event == "attacked") == is_theirs
        or (effect.get("what") and event in ("attacked", "download"))
    ):
        return None
    tests: list[Draft] = [{"incoming": effect.get("kind") or _ANSWERS[event], "what": effect.get("what")}]
    if event == "attacked" and not isinstance(by, BySide):
        tests.append({"exists": {"waifur": "this" if by == "this" else by, "defending": True}})
    return without(effect, EVENT, AT, "on", "by", "what", "kind") | {
        "if": [*tests, *(effect.get("if") or ())],
        "quick": True,
    }


def _zone_from_conditions(effect: Draft) -> None:
    for table in [effect, *(effect.get("do") or ())[:1]]:
        zones = [each["@from"] for each in table.get("if") or () if "@from" in each]
        if zones and not table.get("else"):
            table["if"] = [each for each in table["if"] if "@from" not in each] or None
            effect["in"] = zones[0]
            if table is not effect and not table["if"]:
                effect["do"][:1] = table["then"]


def _table(effect: Draft, said: str, kind: str) -> str:
    """Empty if it cannot be told."""
    if "do" in effect and EVENT not in effect:
        first = effect["do"][0]
        is_used = (
            kind == "skill"
            or effect.keys() & {"unique", "quick"}
            or effect.get("once_per")
            or any(COST in each or "attack" in each for each in tables(first))
        )
        return "manual" if said == "manual" or (not said and is_used) else ""
    to = effect.get("to")
    of_its_download = (
        isinstance(to, dict)
        and to.get(SELF) == "card"
        and (
            effect.get("cannot") in ("be_cancelled", "be_downloaded")
            or effect.get("grant", {}).keys() & {"cost", "cost_to_cancel"}
        )
    )
    leaves = effect.get("by") == "this" and (
        effect[EVENT] == "waifur_deleted" or (effect[EVENT] in _LEAVING and kind != "waifur")
    )
    if leaves or effect.get("in") in ("hand", "cooldown") or (of_its_download and not said):
        return "global"
    return "" if said == "manual" else said or ("" if kind == "skill" and EVENT not in effect else "auto")


def placed(
    part: Part, kind: str, attack: tuple[tuple[str, Any], ...], found: list[Draft]
) -> list[Draft] | None:
    """`kind` is the card's type, and `attack` what its columns say of its attack."""
    if part.kind == "fact":
        return found
    effects = []
    for at, written in enumerate(_copied(found)):
        said = part.kind if at == 0 or part.kind != "manual" else ""
        effect = _with_its_event(written, part, kind) if at == 0 else written
        if (
            effect
            and EVENT in effect
            and (said == "manual" or (kind == "skill" and not said and effect.get("by") != "this"))
        ):
            effect = _as_an_answer(effect) or (effect if not said else None)
        effect = effect and merged(
            {key: each for key, each in effect.items() if each is not None},
            dict(part.fields) if at == 0 else None,
        )
        if effect is None:
            return None
        _zone_from_conditions(effect)
        if any("@from" in each for each in tables(effect)) or not (table := _table(effect, said, kind)):
            return None
        if kind == "skill" and not dict(part.fields).get("quick"):
            effect.pop("quick", None)
        for step in (
            each for each in tables(effect) if "attack" in each and not each.get("with") and table == "manual"
        ):
            step |= {key: each for key, each in attack if not step.get(key) and not step.get("on")}
            step["attack"] = dict(attack).get("attack", "printed") if UNSTYLED in step else step["attack"]
        effects.append({**effect, KIND: table})
    return effects
