"""Splits a card's text into its effects, and finds what is said of each one's timing."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.core.reading.tokens import first_sentence
from rules.waifur.set_format import sheet_timings

_KINDS = ("manual", "auto", "global")
_WORDED = (
    r"(?:\[(?P<boxed>manual|auto|global)\]"
    r"|(?P<word>manual|auto|global)\s*(?:\((?P<notes>[^()]*)\))?\s*[:—–-])"
)
_MARKER = re.compile(
    rf"\s*(?:(?P<slashes>\\{{1,3}})\s*(?:(?:manual|auto|global)\b(?! (?:card.)?effect):?)?|{_WORDED})\s*",
    re.IGNORECASE,
)
_BEFORE_A_MARKER = re.compile(
    r"(?<=[.\]])\s+(?=\\|\[?(?:manual|auto|global)\s*[]:—–(-])"
    r"|(?<=[^\s\\])\s+(?=\\{1,3}(?![\\\s]*(?:manual|auto|global)\s+[a-z]))",
    re.IGNORECASE,
)
_BOXED = re.compile(r"(?:\d{1,2}[x×])?\[[^][]{1,30}\]")
_NOTES = {
    "unique": ("unique", True),
    "quick": ("quick", True),
    "optional": ("optional", True),
    "skips the queue": ("at_once", True),
    "face up in any zone": ("in", "any"),
    "on the field": ("in", "field"),
    "from your hand": ("in", "hand"),
    "face up in cooldown": ("in", "cooldown"),
}
_FLAGS = {
    "unique": ("unique", True),
    "quick": ("quick", True),
    **{zone: ("in", zone) for zone in ("hand", "cooldown", "field")},
}


class Part(NamedTuple):
    text: str
    """As it was typed."""
    body: str
    """Without its marker."""
    kind: str = ""
    """"manual", "auto", "global", "fact" for a line such as its tags, or nothing if it is not said."""
    fields: tuple[tuple[str, object], ...] = ()
    """What its heading or the Timing column adds to it."""
    event: tuple[str, str] = ("", "")
    """What the Timing column says sets it off, and whose."""
    timing: str = ""


def _lines(text: str) -> list[str]:
    """Where lines have markers, one without carries on from the last."""
    lines: list[str] = []
    for line in filter(
        None, (each.strip() for row in text.splitlines() for each in _BEFORE_A_MARKER.split(row))
    ):
        if lines and _MARKER.match(lines[-1]) and not _MARKER.match(line):
            lines[-1] += f"\n{line}" if lines[-1][-1] in ".!" else f" {line}"
        else:
            lines.append(line)
    return lines


def _part(line: str, timing: str) -> Part:
    marker = _MARKER.match(line)
    kind, fields, body = "", [], line
    if marker:
        notes = [
            " ".join(each.lower().split()) for each in (marker["notes"] or "").split(",") if each.strip()
        ]
        kind = (
            _KINDS[len(marker["slashes"]) - 1]
            if marker["slashes"]
            else (marker["boxed"] or marker["word"]).lower()
        )
        fields = [_NOTES[each] for each in notes if each in _NOTES]
        others = ", ".join(each for each in notes if each not in _NOTES)
        body = f"({others}): " * bool(others) + line[marker.end() :]
    flags, event = sheet_timings.stated(timing)
    stated = next((each for each in _KINDS if each in flags), "manual" if "quick" in flags else "")
    fields += [_FLAGS[each] for each in sorted(flags) if each in _FLAGS]
    whose = next((each for each in ("enemy", "ally") if each in flags), "")
    return Part(line, body, kind or stated, tuple(fields), (event, whose), timing)


def parts_of(text: str, timing: str, is_a_fact: Callable[[str], bool]) -> Iterator[Part]:
    """Raises `TimingError`."""
    effects = []
    for line in _lines(text):
        marker = found[0] if (found := _MARKER.match(line)) else ""
        rest = line[len(marker) :]
        while rest and is_a_fact(first := first_sentence(rest)):
            yield Part(first, first, "fact")
            rest = rest[len(first) :].strip()
        words = _BOXED.findall(rest) if not _BOXED.sub("", rest).strip(" ,.") else [rest]
        yield from (Part(each, each, "fact") for each in words if each != rest and is_a_fact(each))
        effects += [marker + each for each in words if each == rest or not is_a_fact(each)]
    timings = [each for each in re.split(r"[;\n]", timing) if each.strip()] or [""]
    if effects and len(timings) not in (1, len(effects)):
        raise sheet_timings.TimingError("give one timing, or one for each of the text's effects")
    yield from map(_part, effects, timings * len(effects))
