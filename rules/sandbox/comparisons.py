"""Compares a script's logs with both subjects, with each alone and with neither.

If they have nothing to do with each other, the log with both is the sum of the logs with each. What is left
over is what their meeting changed.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from rules.core.engine.events import Cause, Event, LogKind
from rules.core.engine.state import SEATS
from rules.core.engine.views import Working
from rules.core.layouts import BLANKS
from rules.core.text.wording import listed
from rules.sandbox.logs import (
    Form,
    Line,
    Subject,
    counted_lines,
    differences,
    is_a_move,
    is_a_refusal,
    is_a_total,
    is_standing,
    key_of,
    only_in,
    outcomes,
    time_of,
    until_scores_differ,
)
from rules.sandbox.scripts import Run, Script, play


class Closeness(IntEnum):
    APART = 0
    ONE_NUMBER = 2
    """Both change the same number."""
    ACTS_ON = 3
    """One acts on the other's card."""
    CHANGES = 4
    """One changes what the other does."""


def _numbers(line: Line) -> tuple[str, list[str]]:
    """A total's words and its numbers, without its working."""
    text = re.sub(r" \([^)]*\d[^)]*\)", "", line.event.public)
    return re.sub(r"\d+", "", text), re.findall(r"\d+", text)


class Comparison:
    def __init__(self, script: Script, subjects: Sequence[Subject], runs: Sequence[Run]) -> None:
        """The runs are with both, without the first, without the second, and with neither."""
        self._script, self._subjects, self._runs = script, subjects, runs
        self._are_enemies = subjects[0].seat != subjects[1].seat
        logs = until_scores_differ(runs)
        self._refused = [each for each in logs[0] if is_a_refusal(each)]
        self._lines, *self._without, neither = ([e for e in log if not is_a_refusal(e)] for log in logs)
        self._left_over = counted_lines(self._lines) + counted_lines(neither)
        self._left_over.subtract(counted_lines(self._without[0]) + counted_lines(self._without[1]))
        self._whole = [outcomes(run) for run in runs[:3]]
        self._caused = [[each for each in self._lines if one.caused(each.event)] for one in subjects]

    def is_left_over(self, line: Line) -> bool:
        """A line that only comes at another time without one of them is not."""
        key = key_of(line.event)
        return is_a_refusal(line) or (
            self._left_over[key] > 0
            and all(counted_lines(self._lines)[key] > counted_lines(log)[key] for log in self._whole[1:])
        )

    def _comes_of_a_third(self, line: Line) -> bool:
        """By then another card's attack or a combat has gone another way, which could change anything."""
        now = time_of(self._runs[0], line.end)
        totals = [
            [
                each.event.public
                for each in log
                if is_a_total(each)
                and (each.event.cause.card or each.event.kind is LogKind.ACTION)
                and not any(one.caused(each.event) for one in self._subjects)
                and time_of(run, each.end) < now
            ]
            for run, log in zip(self._runs, self._whole, strict=False)
        ]
        return any(each != totals[0] for each in totals) and not self.is_about_both(line.event)

    def _does_more_without(self, at: int) -> bool:
        """Whether the other does. An effect that stops because its target has fallen does not count."""
        other = self._subjects[1 - at]
        logs = self._whole[0], self._whole[1 + at]
        scores = [[each.event.public for each in log if each.event.kind is LogKind.SCORE] for log in logs]
        counts = [sum(other.caused(each.event) for each in log) for log in (self._lines, self._without[at])]
        return scores[0] == scores[1] and counts[1] > counts[0]

    def _only_hosts(self, at: int) -> bool:
        """Its player makes the other's move with it, as they could with any waifur."""
        subject, other = self._subjects[at], self._subjects[1 - at]
        moves = (each for each in self._runs[0].match.events if is_a_move(each) and other.caused(each))
        return not self._are_enemies and any(map(subject.is_named_in, moves))

    def shows_keyword(self, at: int, lines: Iterable[Line]) -> bool:
        """The card that stands for a keyword also meets others in ways that are not that keyword's."""
        subject = self._subjects[at]
        if subject.form is Form.TYPE:
            return any(self.names(at, each.event) for each in lines)
        if subject.form is not Form.EFFECT:
            return True
        both = self._runs[0]
        changed = [each for run in self._runs[1:3] for side in differences(both, run) for each in side]
        return any(subject.is_at_work_in(each.event) for each in (*lines, *changed))

    def names(self, at: int, event: Event) -> bool:
        return any(self._runs[0].match.cards[each].name in event.public for each in self._subjects[at].cards)

    def is_about_both(self, event: Event) -> bool:
        return all(
            each.caused(event)
            or each.is_named_in(event)
            or (each.form is Form.TYPE and self.names(at, event))
            for at, each in enumerate(self._subjects)
        )

    def _only_acts_on_others(self, at: int) -> bool:
        """Then a total changes only as it would if that third card had never been there."""
        match, effects = (
            self._runs[0].match,
            [each.event for each in self._caused[at] if not is_a_total(each)],
        )
        asked = {card for each in self._subjects for card in each.cards}
        thirds = {
            match.cards[card].name
            for card in {each.cause.card for each in match.events}
            | {card for seat in SEATS for card in match.game.owned(match.state, seat)}
            if card in match.cards and card not in asked and not card.startswith(BLANKS)
        }
        if any(self.names(1 - at, each) for each in effects):
            return False
        return any(name in each.public for each in effects for name in thirds)

    def _both_change_a_number(self, line: Line) -> bool:
        for subject, own in zip(self._subjects, self._caused, strict=True):
            # Otherwise it counts only as any card of its type would, as a Mascot does.
            if not (is_standing(subject, self._runs[0].match) or any(each.event.cause.about for each in own)):
                return False
        words, numbers = _numbers(line)
        changed = []
        for log in self._without:
            instead = (_numbers(each) for each in only_in(log, self._lines) if is_a_total(each))
            others = next((each for said, each in instead if said == words), numbers)
            changed.append(
                {at for at, pair in enumerate(zip(numbers, others, strict=True)) if len({*pair}) > 1}
            )
        return bool(changed[0] & changed[1])

    def _left_overs(self) -> Iterator[tuple[Closeness, Line]]:
        match = self._runs[0].match
        for line in filter(self.is_left_over, self._lines):
            if self._comes_of_a_third(line):
                continue
            causes = [each.caused(line.event) for each in self._subjects]
            if not is_a_total(line):
                yield from [(Closeness.CHANGES, line)] * any(causes)
                continue
            is_on_the_other = any(
                not self._only_acts_on_others(at)
                if causes[1 - at]
                else is_standing(each, match) and self._subjects[1 - at].is_named_in(line.event)
                for at, each in enumerate(self._subjects)
            )
            if is_on_the_other:
                yield Closeness.CHANGES, line
            elif self._both_change_a_number(line):
                yield Closeness.ONE_NUMBER, line

    def _effects_of(self, at: int) -> Iterator[tuple[Closeness, Line]]:
        other, without = self._subjects[1 - at], counted_lines(self._without[at])
        last = max((each.end for each in self._without[at]), default=0)
        moves = self._runs[1 + at].match.events[:last]
        if any(other.caused(each) for each in moves if each.kind is LogKind.ACTION):
            for line in (each for each in self._refused if other.caused(each.event)):
                # One player's cards often run short of the same allowance, which is no interaction.
                is_new = line.event.public not in self._runs[1 + at].ever_refused
                if is_new and (self._are_enemies or self._subjects[at].caused(line.event)):
                    yield Closeness.CHANGES, line
        did_more = self._does_more_without(at)
        for line in (each for each in self._lines if key_of(each.event) not in without):
            if line in self._caused[at] and self.is_about_both(line.event):
                if did_more or not self._only_hosts(1 - at):
                    yield Closeness.CHANGES if did_more else Closeness.ACTS_ON, line
            elif line in self._caused[at] and did_more:
                yield Closeness.CHANGES, line

    def _sums(self) -> Iterator[tuple[Closeness, Line]]:
        """Some effects have no line, and show only in the working of a piece's numbers."""
        for end, working in self._runs[0].workings or ():
            terms = [[each for each in working.terms if one.is_behind(each)] for one in self._subjects]
            if not (found := [*terms[0], *terms[1]]):
                continue
            words = listed([each.removesuffix(".") for each in found])
            cause = Cause(found[0].card, found[-1].card)
            remark = Line(end, Event(LogKind.EFFECT, f"{working.subject}: {words}.", cause=cause))
            if all(terms):
                # Each is worded as in "+2 MB from".
                if not any(each.entries for each in found) and found[0].split()[1] == found[-1].split()[1]:
                    yield Closeness.ACTS_ON, remark
                    return
            elif self._brings_about(int(bool(terms[0])), working, end):
                yield Closeness.ACTS_ON, remark
                return

    def _brings_about(self, at: int, working: Working, end: int) -> bool:
        """The other's effect reaches this piece only because of what this subject did to it."""
        name = working.subject.rpartition("'s ")[2]
        turn = time_of(self._runs[0], end)[0]
        own = (each for each in self._caused[at] if each.end <= end and name in each.event.public)
        if all(time_of(self._runs[0], each.end)[0] != turn for each in own):
            return False
        without = play(self._script.muting(at), keep_workings=True)
        return without is not None and not any(
            each.uid == working.uid and any(map(self._subjects[1 - at].is_behind, each.terms))
            for _, each in without.workings or ()
        )

    def judged(self) -> list[tuple[Closeness, Line]]:
        found = [*self._left_overs(), *self._effects_of(0), *self._effects_of(1)]
        return found if any(each >= Closeness.ACTS_ON for each, _ in found) else [*found, *self._sums()]
