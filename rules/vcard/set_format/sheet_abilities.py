"""A spreadsheet row's timing and text, as abilities that are done by hand."""

import re
from typing import Any

from rules.core.text.wording import did_you_mean
from rules.vcard.model.cards import Trigger
from rules.vcard.set_format import sheet_timings

_TIMINGS = ("Snap", "Echo", "Lock", "Passive", "After combat", "Win", "Move", "Chain", "Grow", "Aftershock")
_ANSWERS = ("Mascot", "Support", "Lock", "Any")
_SLOTS = (Trigger.SNAP, Trigger.ECHO, Trigger.LOCK)


class UnknownTimingError(ValueError):
    def __init__(self, written: str, known: tuple[str, ...]) -> None:
        hint = did_you_mean(written.capitalize(), known) or f"; it can be {', '.join(known)}"
        super().__init__(f"no timing is called {written[:40]!r}{hint}")


def _steps(text: str, timing: str = "") -> list[dict[str, Any]]:
    steps: list[dict[str, Any]] = [{"by_hand": text}]
    delay = sheet_timings.delay_of(text) or sheet_timings.delay_of(timing)
    return [{delay: steps}] if delay else steps


def of_boost(text: str, timing: str) -> dict[str, Any]:
    return {"snap": _steps(text, timing)}


def of_reinforcement(text: str, timing: str) -> dict[str, Any]:
    unspecific = re.fullmatch(r"(response|reaction|reactive|reinforcement|snap)?", timing, re.IGNORECASE)
    on = sheet_timings.response_timing(text) if unspecific else sheet_timings.answered(timing)
    if not (on or unspecific or re.search(r"\b(any|anything|or|mascot|support)\b", timing, re.IGNORECASE)):
        raise UnknownTimingError(timing, _ANSWERS)
    return {"response": {"on": on.value if on else "any", "do": _steps(text)}}


def of_vt(text: str, timing: str) -> dict[str, Any]:
    """A VT's Chain is a Snap with a condition, unless its text waits for Chains."""
    if not _is_chain(timing) or sheet_timings.passive_timing(text) is Trigger.CHAIN:
        return of_piece(text, timing)
    abilities = of_piece(text, "Snap")
    if "snap" in abilities:
        abilities["snap"] = {"if": "chain", "do": abilities["snap"]}
    return abilities


def of_unattached(text: str, timing: str) -> dict[str, Any]:
    """Only a VT moves, and the cards on it, so such text is left for its player to apply."""
    abilities = of_piece(text, timing)
    if abilities.get("passive", {}).get("on") == Trigger.MOVE:
        abilities["passive"]["on"] = Trigger.ALWAYS.value
    return abilities


def _is_chain(timing: str) -> bool:
    return bool(re.fullmatch(r"\W*(snap\W+)?chain\W*", timing, re.IGNORECASE))


def of_piece(text: str, timing: str) -> dict[str, Any]:
    """Text with no timing is a passive, which its player can apply whenever it matters."""
    stated = Trigger.CHAIN if _is_chain(timing) else sheet_timings.piece_timing(timing)
    if timing and not stated:
        raise UnknownTimingError(timing, _TIMINGS)
    by_slot: dict[str, list[tuple[Trigger, str]]] = {}
    for at, words in enumerate(sheet_timings.abilities_in(text)):
        when = sheet_timings.piece_timing(words) or Trigger.ALWAYS
        if stated and not at and _overrules(stated, words):
            when = stated
        if when is Trigger.ALWAYS:
            when = sheet_timings.passive_timing(words)
        by_slot.setdefault(when.value if when in _SLOTS else "passive", []).append((when, words))
    abilities: dict[str, Any] = {}
    for slot, found in by_slot.items():
        whens, joined = {when for when, _ in found}, "\n".join(words for _, words in found)
        steps = _steps(joined, "" if abilities else timing) if len(found) == 1 else [{"by_hand": joined}]
        on = found[0][0] if len(whens) == 1 else Trigger.ALWAYS
        abilities[slot] = {"on": on.value, "do": steps} if slot == "passive" else steps
    return abilities


def _overrules(stated: Trigger, words: str) -> bool:
    """The column gives way to text that names its own timing, or that says which kind of passive it is."""
    if re.match(r"\W*(snap|echo|lock)\s*[^\w\s]", words, re.IGNORECASE):
        return False
    return stated is not Trigger.ALWAYS or sheet_timings.piece_timing(words) in _SLOTS


def of_card(table: str, text: str, timing: str) -> dict[str, Any]:
    """A timing that is unknown is passed over."""
    read = READERS.get(table, of_piece)
    try:
        return read(text, timing)
    except UnknownTimingError:
        return read(text, "")


READERS = {
    "line": of_vt,
    "mascot": of_unattached,
    "other": of_unattached,
    "boost": of_boost,
    "reinforcement": of_reinforcement,
}
