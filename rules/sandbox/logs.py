"""Reads the log of a script's run: its moves, their results, and which subject caused each."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto
from itertools import takewhile, zip_longest
from typing import NamedTuple

from rules.core.engine.events import Cited, Event, LogKind
from rules.core.match import AnyMatch
from rules.sandbox.scripts import REFUSED, Run


class Form(Enum):
    """How a subject gets into a position."""

    ITSELF = auto()
    """A card, a status or a move."""
    TYPE = auto()
    """A card of that type stands for it."""
    PRINT = auto()
    """It is a tag or a number on a card."""
    EFFECT = auto()
    """It is a word in a card's effect."""
    UNLAID = auto()
    """It is left to the rules, or to the other subject's own text."""


class Subject(NamedTuple):
    """A card or a keyword, as the log shows it."""

    name: str
    seat: int
    cards: Collection[str]
    """A keyword may be shown by a card that has it."""
    entry: str
    pattern: str
    """A regex for its name."""
    form: Form = Form.ITSELF

    def caused(self, event: Event) -> bool:
        source, card, entries, _ = event.cause
        return source in self.cards or card in self.cards if self.cards else self.entry in entries.split()

    def is_named_in(self, event: Event) -> bool:
        return bool(re.search(self.pattern, event.public, re.IGNORECASE if self.entry else 0))

    def is_at_work_in(self, event: Event) -> bool:
        """For a keyword. A total cites every rule that could have changed it, so it has to name it."""
        named = self.is_named_in(event) or f" {self.entry} " in event.public
        cites_all = is_a_total(Line(0, event)) and event.kind is not LogKind.SCORE
        return named or (self.entry in event.cause.entries.split() and not cites_all)

    def is_behind(self, term: Cited) -> bool:
        return term.card in self.cards if self.cards else self.entry in term.entries.split()


class Line(NamedTuple):
    """An event, or a remark in the engine's words, with the number of events that it needs."""

    end: int
    event: Event


def is_a_move(event: Event) -> bool:
    """A player chose it, unlike a combat or a passive."""
    is_set_off = event.cause.source or event.public.endswith(" triggers.")
    return event.kind is LogKind.ACTION and not event.cause.about and not is_set_off


def is_a_result(event: Event) -> bool:
    return not event.public.startswith(REFUSED) and " does nothing (" not in event.public


def is_a_refusal(line: Line) -> bool:
    return line.event.public.startswith(REFUSED)


def is_a_total(line: Line) -> bool:
    """It comes of the rules, as a combat or a HIT does, and not of a third card's effect."""
    return bool(line.event.cause.about) and not line.event.cause.source


def outcomes(run: Run) -> list[Line]:
    """What came of the moves, without the moves themselves."""
    lines = [
        Line(end, each)
        for end, each in enumerate(run.match.events, start=1)
        if each.public and (each.kind in (LogKind.EFFECT, LogKind.SCORE) or each.cause.about)
    ]
    return sorted([*lines, *map(Line._make, run.refusals.values())], key=lambda each: each.end)


def until_scores_differ(runs: Sequence[Run]) -> list[list[Line]]:
    """Once a combat has gone another way or a piece has fallen, any other difference means nothing."""
    logs = [outcomes(run) for run in runs]
    scores = [[each for each in log if each.event.kind is LogKind.SCORE] for log in logs]
    for together in zip_longest(*scores):
        if len({each and each.event.public for each in together}) > 1:
            last = min(time_of(run, each.end) for run, each in zip(runs, together, strict=True) if each)
            return [
                _before(run, log, score, last) for run, log, score in zip(runs, logs, together, strict=True)
            ]
    return logs


def time_of(run: Run, end: int) -> tuple[int, int]:
    """How many turns there have been by then, and how many actions in the last."""
    turns = actions = 0
    for each in run.match.events[:end]:
        if each.kind is LogKind.HEADING:
            turns, actions = turns + 1, 0
        actions += each.kind is LogKind.ACTION
    return turns, actions


def _before(run: Run, log: list[Line], score: Line | None, last: tuple[int, int]) -> list[Line]:
    return list(takewhile(lambda each: each is not score and time_of(run, each.end) <= last, log))


def is_standing(subject: Subject, match: AnyMatch) -> bool:
    """It has no lines of its own, as a shield has none, so it shows only in a total."""
    cards = [match.cards[card] for card in subject.cards]
    return any(card.standing for card in cards) or not any(card.ability_keys for card in cards)


def key_of(event: Event) -> tuple[str, str, str]:
    return event.public, event.cause.source, event.cause.card


def counted_lines(lines: Iterable[Line]) -> Counter[tuple[str, str, str]]:
    return Counter(key_of(each.event) for each in lines)


def only_in(lines: Iterable[Line], others: Iterable[Line]) -> list[Line]:
    """A line that is said more often counts too."""
    left, extra = counted_lines(others), []
    for line in lines:
        left[key_of(line.event)] -= 1
        extra += [line] * (left[key_of(line.event)] < 0)
    return extra


def differences(run: Run, other: Run) -> tuple[list[Line], list[Line]]:
    """What only the first has, and what only the second has."""
    first, second = until_scores_differ([run, other])
    return only_in(first, second), only_in(second, first)
