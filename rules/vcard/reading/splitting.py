"""Splits a card's text into its abilities, and finds the timing of each."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.core.reading.tokens import first_sentence, words_of

_SLOTS = "snap|echo|lock|passive|action"
_HEADING = re.compile(
    rf"\s*(?:\[({_SLOTS})\]\s*[:–—-]?|\**({_SLOTS})\**\s*(?:[:–—]|-(?!\d))\**)\s*", re.IGNORECASE
)
_BEFORE_A_HEADING = re.compile(
    rf"(?:(?<=[.!)])|\n|(?<=\dPL) |(?<=\d PL) )(?=\s*[\[*]*(?:{_SLOTS})\**\s*(?:[]:–—]|-(?!\d)))",
    re.IGNORECASE,
)
_EVOLUTION = re.compile(r"Evolves from [^\n]*?\.\s*Draw (?:1|2|a|one|two) cards?\.?\s*", re.IGNORECASE)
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
        (heading[1] or heading[2]).lower() if heading else "",
    )
    said = _SAME_AS.get(said, said)
    if said.removeprefix("passive ") in _EVENTS and not heading:
        return Part("passive", text, body, event=_EVENTS[said.removeprefix("passive ")], timing=timing)
    slots = [word for word in said.split() if word in _SLOTS.split("|")]
    leads = [word for word in said.split() if word in _LEADS]
    unclear = len(slots) > 1 or (len(slots) + len(leads) < len(said.split()) and said != table)
    lead = "".join(f"{word.title()}: " for word in leads if word not in words_of(body)[:5])
    usual = "snap" if table == "boost" or (leads and leads != ["fuel"]) else ""
    return Part(slot or next(iter(slots), usual), text, body, lead, "?" * (unclear and not heading), timing)


def parts_of(text: str, timing: str, table: str, is_a_fact: Callable[[str], bool]) -> Iterator[Part]:
    if table == "line" and (reminder := _EVOLUTION.match(text)):
        text = text[reminder.end() :]
    for piece in filter(None, map(str.strip, _BEFORE_A_HEADING.split(text))):
        while piece and is_a_fact(first := first_sentence(piece)) and "instead" not in words_of(piece):
            yield Part("fact", first, first)
            piece = piece[len(first) :].strip()  # noqa: PLW2901
        if piece:
            yield _timed(piece, timing, table)
            timing = ""
