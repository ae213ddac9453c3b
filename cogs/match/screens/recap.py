"""Shorter tellings of the log: a few rows for a panel, and a list for a turn that arrives all at once."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import ceil

from renderer.shared.alt_text import times
from rules.core.engine.events import PLAYER, Line, LogKind, passages_of, with_names
from rules.runner.undoing import is_notice

RECAP_ROWS = 28
"""Enough for all of a long turn, since half of one would lack its heading."""
_MOST_TRIES = 12
_GAP = Line(LogKind.ACTION, "…")
_WORKINGS = re.compile(r"(?<=\d) \([^()]*\)")
"""How a total was made up, which the log keeps."""
BULLET = "• "
_ANNOUNCED = re.compile(r"(.+?) triggers\. (?=\1 )")
"""Idle where the next sentence is about the same card."""


def recapped(lines: Sequence[Line], seat: int) -> list[Line]:
    """Under the heading of the seat's turn, each action is a bullet that does not name the seat again."""
    who, result = PLAYER[seat], list[Line]()
    its_turn = False
    for passage, copies in groupby(_with_first_heading(list(passages_of(lines)), who)):
        kind, count = passage[0].kind, len(list(copies))
        if kind is LogKind.HEADING:
            its_turn = who in passage[0].text
        if its_turn and kind in (LogKind.ACTION, LogKind.EFFECT):
            words = _in_brief([line.text for line in passage], who)
            result.append(Line(LogKind.ACTION, f"{BULLET}{words}{times(count)}"))
        else:
            result += passage * count
    return result


def without_workings(text: str) -> str:
    return _WORKINGS.sub("", text)


def in_a_few_rows(lines: Sequence[Line], names: Sequence[str], rows: int, width: int) -> list[Line]:
    """What goes first is the oldest actions' effects, which the board shows, and then the oldest actions.

    The last score stays, with what led to it.
    """
    passages = [each for each in passages_of(lines) if each[0].kind is not LogKind.HEADING]
    score = max((at for at, each in enumerate(passages) if each[0].kind is LogKind.SCORE), default=-1)
    kept = {at for at in (score - 1, score) if score >= 0} | {len(passages) - 1}
    steps = [(0, bare) for bare in range(len(passages))] + [(n, len(passages)) for n in range(len(passages))]
    told: list[Line] = []
    for dropped, bare in steps[:: 1 + len(passages) // _MOST_TRIES] + steps[-1:]:
        shown = [at for at in range(len(passages)) if at >= dropped or at in kept]
        told = _run_on(
            [
                [_GAP] * (at > 0 and at - 1 not in shown) + (_outline if at < bare else list)(passages[at])
                for at in shown
            ]
        )
        if sum(ceil(len(with_names(line.text, names)) / width) for line in told) <= rows:
            break
    return told


def _outline(passage: list[Line]) -> list[Line]:
    """A line such as "Echo of Tob:" means nothing without the next."""
    if is_notice(passage[0].text):
        return passage
    kept = passage[: 2 if passage[0].text.endswith(":") else 1]
    return [line._replace(text=without_workings(line.text)) for line in kept]


def _run_on(passages: list[list[Line]]) -> list[Line]:
    """A line for each score, and one for all that is between them, in which a player's deeds are joined."""
    result = []
    for scores, run in groupby(passages, lambda passage: passage[-1].kind is LogKind.SCORE):
        lines = [line for passage in run for line in passage]
        if scores:
            result += lines
            continue
        sentences: list[str] = []
        for who, deeds in groupby((line.text for line in lines), _doer):
            if who:
                *first, last = (deed.removeprefix(f"{who} ").removesuffix(".") for deed in deeds)
                sentences.append(f"{who} {', '.join(first)} and {last}." if first else f"{who} {last}.")
            else:
                sentences += deeds
        result.append(Line(LogKind.ACTION, " ".join(sentences)))
    return result


def _doer(sentence: str) -> str:
    simple = sentence.endswith(".") and ". " not in sentence
    return next((who for who in PLAYER if simple and sentence.startswith(f"{who} ")), "")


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
