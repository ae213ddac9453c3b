"""A spreadsheet card's printed text and timing, as the effects of a set file."""

import re
from dataclasses import dataclass
from typing import Any

from rules.core.effects.by_hand import LONGEST_TEXT
from rules.core.text.wording import did_you_mean

_SPELLINGS = {
    "install": ("install", "installed", "installation", "downloaded", "play", "played"),
    "delete": ("delete", "deleted", "deletion", "destroyed"),
    "cancelled": ("cancelled", "canceled"),
    "return": ("return", "returns", "returned", "escalation"),
    "attack": ("attack", "attacks", "attacking"),
    "hit": ("hit", "hits"),
    "summon": ("summon", "summoned"),
    "upgrade": ("upgrade", "upgraded"),
    "download": ("download", "downloads"),
    "cancel": ("cancel", "cancels"),
    "attacked": ("attacked",),
    "waifur_deleted": ("waifur deleted",),
    "turn_start": ("turn start", "start turn"),
    "turn_end": ("turn end", "end turn"),
}
_EVENTS = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings}
_FLAGS = {
    **{word: word for word in ("manual", "quick", "unique", "auto", "global", "ally", "enemy", "hand")},
    **dict.fromkeys(("standing", "passive", "static", "continuous", "always", "automatic"), "auto"),
    **dict.fromkeys(("active", "activated", "action"), "manual"),
    **dict.fromkeys(("reaction", "response", "instant"), "quick"),
    **dict.fromkeys(("opponent", "opponents"), "enemy"),
    "cooldown": "cooldown",
    "field": "field",
    "once": "unique",
}
_FILLER = ("on", "when", "at", "the", "of", "is", "this", "your", "an", "a", "from", "in", "program", "card")
_LEAVING = ("delete", "cancelled", "return")

_KINDS = ("manual", "auto", "global")
_MARKER = re.compile(
    r"(\\{1,3})\s*(?:(?:manual|auto|global)\b:?)?\s*"
    r"|\[?(manual|auto|global)(?:\]|\s*[:—–-])\s*",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\(([^()]*)\)\s*:")
_OPENING = re.compile(
    r"\[(on [^\[\]]*)\]|(on [^:.,]*):|(at the (?:start|end) of your turn)[,:]", re.IGNORECASE
)
_ATTACK = re.compile(r"<ATTACK\W*(MELEE|RANGED)?>(?:\s*/\s*(MELEE|RANGED))?", re.IGNORECASE)
_MERE_MENTION = re.compile(
    r"(?:\([^)]*|(?<!make )(?<!perform )(?<!declare )"
    r"\b(?:an|any|each|every|next|that|this|the|ally|enemy|target|her|its|your|\w+['’][st]"
    r"|(?:can)?not|after|against|by|during|from|per|with)\s+)$",
    re.IGNORECASE,
)
"""What comes before an ATTACK that a line speaks of, in a condition or as a noun, and does not make."""
_JOINTS = " .,;:"


class TimingError(ValueError):
    pass


@dataclass(slots=True)
class Line:
    """One printed ability."""

    text: str
    flags: set[str]
    event: str = ""

    @property
    def attack_style(self) -> str | None:
        """Of the ATTACK that a manual effect makes: None if there is none, and empty if unsaid."""
        attack = self.attack if self.flags & {"manual", "quick"} and not self.event else None
        return attack and (attack[1] or attack[2] or "").lower()

    @property
    def attack(self) -> re.Match[str] | None:
        found = _ATTACK.finditer(self.text[:LONGEST_TEXT])
        return next((each for each in found if not _MERE_MENTION.search(self.text, 0, each.start())), None)

    def _around(self, found: re.Match[str], attack: dict[str, Any]) -> dict[str, Any]:
        """What precedes the attack is a cost, so that it is done and reviewed before the attack lands."""
        before, after = self.text[: found.start()].rstrip(_JOINTS), self.text[found.end() :].lstrip(_JOINTS)
        steps = [attack | {"attack": self.attack_style or attack["attack"]}]
        flags, rest = _read(before)
        if rest or flags - {"unique", "quick"}:
            return {"cost": [{"by_hand": before}], "do": steps + [{"by_hand": after}] * bool(after)}
        return {"do": steps + [{"by_hand": self.text}] * bool(after)}

    def effect(self, kind: str, attack: dict[str, Any] | None) -> tuple[str, dict[str, Any]]:
        """Its table and its entry, on a card of this type. An attack that it makes is enforced."""
        flags, steps = self.flags, [{"by_hand": self.text}]
        notes: dict[str, Any] = {"unique": True} if "unique" in flags else {}
        if not self.event and flags & {"manual", "quick"}:
            body = self._around(found, attack) if attack and (found := self.attack) else {"do": steps}
            return "manual", notes | ({"quick": True} if "quick" in flags else {}) | body
        is_global = "global" in flags
        if self.event:
            by = next((word for word in ("enemy", "ally") if word in flags), "")
            zone = next((word for word in ("hand", "cooldown", "field") if word in flags), "")
            on = self._event_for(kind, by)
            notes = {key: value for key, value in (("on", on), ("by", by), ("in", zone)) if value} | notes
            leaves = on == "waifur_deleted" or (on in _LEAVING and kind != "waifur")
            is_global |= zone in ("hand", "cooldown") or (leaves and not by)
        elif "field" in flags:
            notes["in"] = "field"
        return "global" if is_global else "auto", notes | {"do": steps}

    def _event_for(self, kind: str, by: str) -> str:
        """With nobody else named, "on download" and "when deleted" are about the card itself."""
        own = {"delete": "waifur_deleted"} if kind == "waifur" else {"download": "install"}
        return self.event if by else own.get(self.event, self.event)


def _read(timing: str) -> tuple[set[str], str]:
    """Its flags, and the remaining words, which may name an event."""
    plain = re.sub(r"once (per|a) turn", "once", timing.lower().replace("'", "").replace("’", ""))
    words = [word for word in re.findall(r"[^\W_]+", plain) if word not in _FILLER]
    rest = " ".join(word for word in words if word not in _FLAGS)
    return {_FLAGS[word] for word in words if word in _FLAGS}, rest


def _event(words: str) -> str:
    return _EVENTS.get(words) or _EVENTS.get(words.removeprefix("waifur "), "")


def _printed(text: str) -> list[Line]:
    """A line each, except that where lines have markers, one without carries on from the last."""
    lines: list[Line] = []
    for written in filter(None, map(str.strip, text.splitlines())):
        if marker := _MARKER.match(written):
            kind = _KINDS[len(marker[1]) - 1] if marker[1] else marker[2].lower()
            lines.append(Line(written[marker.end() :], {kind}))
        elif lines and lines[-1].flags:
            lines[-1].text = f"{lines[-1].text} {written}".lstrip()
        else:
            lines.append(Line(written, set()))
    return [line for line in lines if line.text]


def _infer(line: Line, kind: str) -> None:
    """Only a condition that is fully understood gives an event. Any other is left to the player."""
    condition = _CONDITION.match(line.text) or _OPENING.match(line.text)
    flags, rest = _read(next(filter(None, condition.groups()), "") if condition else "")
    if not line.flags & {*_KINDS, "quick"} and not line.event:
        attacks = kind != "waifur" and line.attack and not _event(rest)
        line.flags.add("manual" if kind == "skill" or attacks else "auto")
    line.flags |= flags & {"unique"}
    if "manual" in line.flags:
        line.flags |= {"quick"} if "quick" in flags or ("enemy" in flags and "turn" in rest) else set()
    elif not line.event and not flags - {"unique"}:
        line.event = _event(rest)


def stated(timing: str) -> tuple[set[str], str]:
    """The flags and the event of one timing. Raises `TimingError`."""
    flags, rest = _read(timing)
    event = _event(rest)
    if rest and not event:
        guess = did_you_mean(rest, (*_FLAGS, *_EVENTS)) or "; try manual, quick, on download or standing"
        raise TimingError(f"no timing is called {timing.strip()[:40]!r}{guess}")
    if flags & {"hand", "cooldown"} and not event:
        raise TimingError("an effect from the HAND or COOLDOWN needs an event, such as on turn start")
    return flags, event


def abilities(text: str, timing: str, kind: str) -> list[Line]:
    """Raises `TimingError`."""
    lines, timings = _printed(text), [each for each in re.split(r"[;\n]", timing) if each.strip()]
    if lines and len(timings) not in (0, 1, len(lines)):
        raise TimingError(f"give one timing, or one for each of the text's abilities, which are {len(lines)}")
    for line, written in zip(lines, timings * len(lines), strict=False):
        flags, line.event = stated(written)
        line.flags |= flags
    for line in lines:
        _infer(line, kind)
    return lines
