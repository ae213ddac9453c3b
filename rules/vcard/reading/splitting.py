"""Splits a card's text into its abilities, and finds the timing of each."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.core.reading.tokens import first_sentence, words_of

_SLOTS = "snap|echo|lock|passive|action"
_OPENS_A_STEP = (
    r"[+−–-]\s?\d|(?:if|draw|discard|give|feed|decay|burn|bolster|submerge|undertow|swap|search|look|coin|spe"
    r"n"
    r"d"
    r"|"
    r"p"
    r"a"
    r"y"
    r"|fuel|unlock|return|remove|move|gain|you|plus|minus|circuit|jolt|ash|grow|aftershock|(?:low|high)"
    r" tide)\b"
)
_AFTER_A_SLOT = (
    rf"\**\s*(?:[]:–—]|-(?!\d)|,|(?<!lock)(?=\s+(?!effect|abilit)[\w+−–-])|(?=\s+(?:{_OPENS_A_STEP})))"
)
"""With no colon, "lock" may be a verb, so what follows has to show that it is not."""
_HEADING = re.compile(
    rf"\s*[\[*]*({_SLOTS})\b{_AFTER_A_SLOT}\**\s*(?:(?<=\])\s*(?:[:–—]|-(?!\d)))?\s*", re.IGNORECASE
)
_BEFORE_A_HEADING = re.compile(
    rf"(?:(?<=[.!)])|\n|(?<=\dPL)[ ,]|(?<= PL)[ ,])(?=\s*[\[*]*(?:{_SLOTS})\b{_AFTER_A_SLOT})", re.IGNORECASE
)
_LOCK_THIS = re.compile(
    r"\s*(?:you may )?lock(?: this(?: card| mascot| ally|( vt))?)?(?: to |: ?)", re.IGNORECASE
)
_EVOLUTION = re.compile(r"Evolves from [^\n]*?\.\s*Draw (?:1|2|a|one|two) cards?\.?\s*", re.IGNORECASE)
_PL_AND_A_COMMA = re.compile(r"[+−–-] ?\d ?PL(?=,(?! (?:and|but|or|if|while|only)\b))", re.IGNORECASE)
_LEADS = ("jolt", "circuit", "chain", "grow", "aftershock", "fuel")
_EVENTS = {
    "after combat": "after_combat",
    "win": "win",
    "on win": "win",
    "move": "move",
    "on move": "move",
    "on chain": "chain",
}
_SAME_AS = {
    **dict.fromkeys(("always", "static", "continuous", "ongoing"), "passive"),
    **dict.fromkeys(("on play", "when played"), "snap"),
}
_ANSWERS = {"mascot": "enemy_mascot", "support": "enemy_support", "lock": "enemy_lock", "any": "any"}
_SAYS_NOTHING = ("", "response", "reaction", "reactive", "reinforcement", "snap", "boost")


class Part(NamedTuple):
    slot: str
    """The key of its ability, "fact" for a line such as an Ally's PL, or nothing if it has no timing."""
    text: str
    """As it was typed."""
    body: str = ""
    """Without its heading."""
    lead: str = ""
    """A keyword from the Timing column, to read in front of it."""
    event: str = ""
    """What the Timing column says sets it off, or "?" if that cannot be told."""
    timing: str = ""
    """The Timing column, if it is about this part."""


def _timed(text: str, timing: str, table: str) -> Part:
    said = " ".join(word for word in words_of(timing.replace("_", " ")) if word.isalpha())
    if table == "reinforcement":
        answers = _ANSWERS.get(said.removeprefix("enemy "), "" if said in _SAYS_NOTHING else "?")
        return Part("response", text, text, event=answers, timing=timing)
    heading = _HEADING.match(text)
    body, slot = (
        text[heading.end() if heading else 0 :],
        heading[1].lower() if heading else "",
    )
    said = _SAME_AS.get(said, said)
    locking = _LOCK_THIS.match(text) if not heading and said in ("", "lock") and table != "boost" else None
    if locking and (table == "line" or not locking[1]):
        return Part("lock", text, text[locking.end() :], timing=timing)
    if said.removeprefix("passive ") in _EVENTS and not heading:
        return Part("passive", text, body, event=_EVENTS[said.removeprefix("passive ")], timing=timing)
    slots = [word for word in said.split() if word in _SLOTS.split("|")]
    leads = [word for word in said.split() if word in _LEADS]
    unclear = len(slots) > 1 or (len(slots) + len(leads) < len(said.split()) and said != table)
    lead = "".join(f"{word.title()}: " for word in leads if word not in words_of(body)[:5])
    usual = "snap" if table == "boost" or (leads and leads != ["fuel"]) else ""
    return Part(slot or next(iter(slots), usual), text, body, lead, "?" * (unclear and not heading), timing)


def _opening(text: str) -> str:
    """Its first sentence, or an Ally's PL and no more if a comma follows."""
    bonus = _PL_AND_A_COMMA.match(text)
    return bonus[0] if bonus else first_sentence(text)


def parts_of(text: str, timing: str, table: str, is_a_fact: Callable[[str], bool]) -> Iterator[Part]:
    if table == "line" and (reminder := _EVOLUTION.match(text)):
        text = text[reminder.end() :]
    for piece in filter(None, map(str.strip, _BEFORE_A_HEADING.split(text))):
        while piece and is_a_fact(first := _opening(piece)) and "instead" not in words_of(piece):
            yield Part("fact", first, first)
            piece = piece[len(first) :].removeprefix(",").strip()  # noqa: PLW2901
        if piece:
            yield _timed(piece, timing, table)
            timing = ""
