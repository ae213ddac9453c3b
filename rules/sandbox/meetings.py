"""Whether two subjects meet in a script, judged by playing it with both, with each alone and with neither.

If they have nothing to do with each other, the log with both is the sum of the logs with each. What is left
over is what their meeting changed.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import takewhile, zip_longest
from typing import NamedTuple

from rules.core.engine.events import Cause, Cited, Event, LogKind
from rules.core.match import AnyMatch
from rules.core.text.wording import listed
from rules.sandbox.scripts import REFUSED, Run, Script, play


class Subject(NamedTuple):
    """A card or a keyword, as the log shows it."""

    name: str
    seat: int
    cards: Collection[str]
    """A keyword may be shown by a card that has it."""
    entry: str
    pattern: str
    """A regex for its name."""

    def caused(self, event: Event) -> bool:
        source, card, entries, _ = event.cause
        return source in self.cards or card in self.cards if self.cards else self.entry in entries.split()

    def is_named_in(self, event: Event) -> bool:
        return bool(re.search(self.pattern, event.public, re.IGNORECASE if self.entry else 0))

    def is_behind(self, term: Cited) -> bool:
        return term.card in self.cards if self.cards else self.entry in term.entries.split()


class Closeness(IntEnum):
    APART = 0
    ONE_NUMBER = 1
    """Both count towards one number, as in a combat."""
    ONE_PIECE = 2
    """Both act on the same piece."""
    ACTS_ON = 3
    """One acts on the other's card."""
    CHANGES = 4
    """One changes what the other does."""


class Line(NamedTuple):
    """An event, or a remark in the engine's words, with the number of events that it needs."""

    end: int
    event: Event


class Meeting(NamedTuple):
    closeness: Closeness
    at_work: int = 0
    """How many of the two did something."""
    is_direct: bool = False
    """One line is about both."""
    has_contrast: bool = False
    """One has a line of its own that it gives only without the other."""
    lines: Mapping[str, Line] = {}
    """In which they meet, by their words."""
    otherwise: tuple[tuple[Event, ...], ...] = ()
    """For each subject, the lines that there would be instead if it did nothing."""

    @property
    def strength(self) -> int:
        return self.closeness and 2 * (self.closeness + self.is_direct) + self.has_contrast + self.at_work


APART = Meeting(Closeness.APART)


def outcomes(run: Run) -> list[Line]:
    """What came of the moves, without the moves themselves."""
    lines = [
        Line(end, each)
        for end, each in enumerate(run.match.events, start=1)
        if each.public and (each.kind in (LogKind.EFFECT, LogKind.SCORE) or each.cause.about)
    ]
    return sorted([*lines, *map(Line._make, run.refusals.values())], key=lambda each: each.end)


def _until_scores_differ(runs: Sequence[Run]) -> list[list[Line]]:
    """Once a combat has gone another way or a piece has fallen, any other difference means nothing."""
    logs = [outcomes(run) for run in runs]
    scores = [[each for each in log if each.event.kind is LogKind.SCORE] for log in logs]
    for together in zip_longest(*scores):
        if len({each and each.event.public for each in together}) > 1:
            last = min(_time_of(run, each.end) for run, each in zip(runs, together, strict=True) if each)
            return [
                _before(run, log, score, last) for run, log, score in zip(runs, logs, together, strict=True)
            ]
    return logs


def _time_of(run: Run, end: int) -> tuple[int, int]:
    """How many turns there have been by then, and how many actions in the last."""
    turns = actions = 0
    for each in run.match.events[:end]:
        if each.kind is LogKind.HEADING:
            turns, actions = turns + 1, 0
        actions += each.kind is LogKind.ACTION
    return turns, actions


def _before(run: Run, log: list[Line], score: Line | None, last: tuple[int, int]) -> list[Line]:
    return list(takewhile(lambda each: each is not score and _time_of(run, each.end) <= last, log))


def _did_something(subject: Subject, run: Run) -> bool:
    """A card that only has numbers, or a keyword with no card, is at work by being there."""
    keys = {key for card in subject.cards for key in run.match.cards[card].ability_keys}
    return not keys or not keys.isdisjoint(run.match.fired)


def is_standing(subject: Subject, match: AnyMatch) -> bool:
    """It has no lines of its own, as a shield has none, so it shows only in a total."""
    cards = [match.cards[card] for card in subject.cards]
    return any(card.standing for card in cards) or not any(card.ability_keys for card in cards)


def _key(event: Event) -> tuple[str, str, str]:
    return event.public, event.cause.source, event.cause.card


def _texts(lines: Iterable[Line]) -> Counter[tuple[str, str, str]]:
    return Counter(_key(each.event) for each in lines)


def _is_a_refusal(line: Line) -> bool:
    return line.event.public.startswith(REFUSED)


def _is_a_total(line: Line) -> bool:
    """It comes of the rules, as a combat or a HIT does, and not of a third card's effect."""
    return bool(line.event.cause.about) and not line.event.cause.source


class _Comparison:
    def __init__(self, subjects: Sequence[Subject], runs: Sequence[Run]) -> None:
        """The runs are with both, without the first, without the second, and with neither."""
        self._subjects, self._runs = subjects, runs
        self._are_enemies = subjects[0].seat != subjects[1].seat
        logs = _until_scores_differ(runs)
        self._refused = [each for each in logs[0] if _is_a_refusal(each)]
        self._lines, *self._without, neither = ([e for e in log if not _is_a_refusal(e)] for log in logs)
        self._left_over = _texts(self._lines) + _texts(neither)
        self._left_over.subtract(_texts(self._without[0]) + _texts(self._without[1]))
        self._caused = [[each for each in self._lines if one.caused(each.event)] for one in subjects]

    def lost(self, muted: int) -> list[Event]:
        """What happens only without this subject."""
        said = _texts(self._lines)
        lines = (each.event for each in self._without[muted])
        return [each for each in lines if self._left_over[_key(each)] < 0 and _key(each) not in said]

    def is_about_both(self, event: Event) -> bool:
        first, second = self._subjects
        return first.name != second.name and all(
            e.caused(event) or e.is_named_in(event) for e in (first, second)
        )

    def _left_overs(self) -> Iterator[tuple[Closeness, Line]]:
        for line in (each for each in self._lines if self._left_over[_key(each.event)] > 0):
            if any(each.caused(line.event) for each in self._subjects):
                yield Closeness.CHANGES, line
            elif _is_a_total(line):
                standing = [each for each in self._subjects if is_standing(each, self._runs[0].match)]
                on_the_other = len(standing) > 1 or any(
                    other.is_named_in(line.event)
                    for other in self._subjects
                    if standing and other not in standing
                )
                yield Closeness.CHANGES if on_the_other else Closeness.ONE_NUMBER, line

    def _effects_of(self, at: int) -> Iterator[tuple[Closeness, Line]]:
        other, without = self._subjects[1 - at], _texts(self._without[at])
        last = max((each.end for each in self._without[at]), default=0)
        moves = self._runs[1 + at].match.events[:last]
        if any(other.caused(each) for each in moves if each.kind is LogKind.ACTION):
            for line in (each for each in self._refused if other.caused(each.event)):
                # One player's cards often run short of the same allowance, which is no interaction.
                is_new = line.event.public not in self._runs[1 + at].ever_refused
                if is_new and (self._are_enemies or self._subjects[at].caused(line.event)):
                    yield Closeness.CHANGES, line
        did_more = sum(other.caused(each.event) for each in self._without[at]) > len(self._caused[1 - at])
        for line in (each for each in self._lines if _key(each.event) not in without):
            if line in self._caused[at] and self.is_about_both(line.event):
                yield Closeness.CHANGES if did_more else Closeness.ACTS_ON, line
            elif line in self._caused[at] and did_more:
                yield Closeness.CHANGES, line
            elif _is_a_total(line) and other.is_named_in(line.event):
                yield Closeness.ONE_NUMBER, line

    def _on_one_piece(self) -> Iterator[tuple[Closeness, Line]]:
        if self._subjects[0].name == self._subjects[1].name:
            return
        changed = [{uid for each in own for uid in each.event.cause.about if uid > 0} for own in self._caused]
        for line in (each for own in self._caused for each in own):
            if changed[0] & changed[1] & set(line.event.cause.about):
                yield Closeness.ONE_PIECE, line
        for end, working in self._runs[0].workings or ():
            terms = [[each for each in working.terms if one.is_behind(each)] for one in self._subjects]
            if (found := [*terms[0], *terms[1]]) and all(
                own or working.uid in uids for own, uids in zip(terms, changed, strict=True)
            ):
                words = listed([each.removesuffix(".") for each in found])
                remark = Event(
                    LogKind.EFFECT, f"{working.subject}: {words}.", cause=Cause(found[0].card, found[-1].card)
                )
                # Each is worded as in "+2 MB from".
                of_one_stat = (
                    all(terms)
                    and not any(each.entries for each in found)
                    and found[0].split()[1] == found[-1].split()[1]
                )
                yield Closeness.ACTS_ON if of_one_stat else Closeness.ONE_PIECE, Line(end, remark)
                return

    def judged(self) -> list[tuple[Closeness, Line]]:
        fights = (each for each in self._lines if _is_a_total(each) and self.is_about_both(each.event))
        return [
            *self._left_overs(),
            *self._effects_of(0),
            *self._effects_of(1),
            *self._on_one_piece(),
            *((Closeness.ONE_NUMBER, each) for each in fights),
        ]


def _enabled_by_a_play(
    script: Script, subjects: Sequence[Subject], both: Run
) -> Iterator[tuple[Closeness, Line]]:
    """An idle card is still played, so this finds an effect that needs only that."""
    for at, (subject, other) in enumerate(zip(subjects, subjects[::-1], strict=True)):
        if any(map(subject.caused, both.match.events)) and (unplayed := play(script.not_using(at))):
            lines, others = (
                [e for e in log if other.caused(e.event) and not _is_a_refusal(e)]
                for log in _until_scores_differ([both, unplayed])
            )
            if lines and not others:
                yield Closeness.ACTS_ON, lines[0]


def meeting_in(script: Script, subjects: Sequence[Subject]) -> Meeting:
    if (both := play(script, keep_workings=True)) is None:
        return APART
    at_work = [_did_something(each, both) for each in subjects]
    if not any(at_work) or not all(
        works for works, each in zip(at_work, subjects, strict=True) if each.entry
    ):
        return APART
    others = [play(script.muting(*muted)) for muted in ((0,), (1,), (0, 1))]
    if not all(others):
        return APART
    comparison = _Comparison(subjects, [both, *filter(None, others)])
    judged = comparison.judged()
    if all(at_work) and all(each < Closeness.ACTS_ON for each, _ in judged):
        judged += _enabled_by_a_play(script, subjects, both)
    closeness = max((each for each, _ in judged), default=Closeness.APART)
    lines = {line.event.public: line for each, line in judged[::-1] if each == closeness}
    is_direct = any(comparison.is_about_both(each.event) for each in lines.values())
    is_direct |= closeness is Closeness.CHANGES and any(map(_is_a_total, lines.values()))
    otherwise = tuple(tuple(comparison.lost(at)) for at in range(len(subjects)))
    has_contrast = any(
        any(map(other.caused, lost)) for other, lost in zip(subjects[::-1], otherwise, strict=True)
    )
    # A card that the other keeps from being played has had its chance.
    is_stopped = is_direct and any(map(_is_a_refusal, lines.values()))
    return Meeting(
        closeness, len(subjects) if is_stopped else sum(at_work), is_direct, has_contrast, lines, otherwise
    )
