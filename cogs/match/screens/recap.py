"""The turn of a player that is not a person, which arrives all at once and so is told as a list."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from renderer.shared.alt_text import times
from rules.core.engine.events import PLAYER, Line, LogKind

RECAP_ROWS = 28
"""Enough for all of a long turn, since half of one would lack its heading."""
BULLET = "• "
_ANNOUNCED = re.compile(r"(.+?) triggers\. (?=\1 )")
"""Idle where the next sentence is about the same card."""


def recapped(lines: Sequence[Line], seat: int) -> list[Line]:
    """Under the heading of the seat's turn, each action is a bullet that does not name the seat again."""
    who, result = PLAYER[seat], list[Line]()
    its_turn = False
    for passage, copies in groupby(_with_first_heading(list(_passages(lines)), who)):
        kind, count = passage[0].kind, len(list(copies))
        if kind is LogKind.HEADING:
            its_turn = who in passage[0].text
        if its_turn and kind in (LogKind.ACTION, LogKind.EFFECT):
            words = _in_brief([line.text for line in passage], who)
            result.append(Line(LogKind.ACTION, f"{BULLET}{words}{times(count)}"))
        else:
            result += passage * count
    return result


def _passages(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each action with its effects. A heading and a score stand alone."""
    passage: list[Line] = []
    for line in lines:
        if passage and (
            line.kind is not LogKind.EFFECT or passage[0].kind in (LogKind.HEADING, LogKind.SCORE)
        ):
            yield passage
            passage = []
        passage.append(line)
    if passage:
        yield passage


def _with_first_heading(passages: list[list[Line]], who: str) -> list[list[Line]]:
    """After the reader has responded to something, the news resumes in the middle of the turn."""
    openers = [passage[0] for passage in passages]
    end = next((at for at, line in enumerate(openers) if line.kind is LogKind.HEADING), len(openers))
    if any(who in line.text for line in openers[end : end + 1]):
        return passages
    for at, pair in enumerate(pairwise(openers[:end])):
        if all(kind is LogKind.ACTION and text.startswith(who) for kind, text in pair):
            return [*passages[:at], [Line(LogKind.HEADING, who)], *passages[at:]]
    return passages


def _in_brief(sentences: Sequence[str], who: str) -> str:
    """Deeds in a row share a sentence, as in "Evolves Tob into PL9 and draws 1 card"."""
    parts: list[str] = []
    for deeds, run in groupby(sentences, lambda sentence: sentence.startswith(f"{who} ")):
        if not deeds:
            parts += [sentence.removeprefix(f"{who}'s ") for sentence in run]
            continue
        *first, last = (sentence.removeprefix(f"{who} ").removesuffix(".") for sentence in run)
        told = f"{', '.join(first)} and {last}." if first else f"{last}."
        parts.append(told if parts and parts[-1].endswith(":") else told[0].upper() + told[1:])
    words = " ".join(parts).replace(f"{who}'s", "its")
    return words[announced.end() :] if (announced := _ANNOUNCED.match(words)) else words
