"""Whether two subjects meet in a script: one acts on the other, or changes what it does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from rules.core.engine.events import LogKind
from rules.sandbox.comparisons import Closeness, Comparison
from rules.sandbox.logs import (
    Form,
    Line,
    Subject,
    differences,
    is_a_move,
    is_a_refusal,
    is_a_result,
    is_a_total,
    outcomes,
)
from rules.sandbox.scripts import Run, Script, play


class Meeting(NamedTuple):
    closeness: Closeness
    at_work: int = 0
    """How many of the two did something."""
    is_direct: bool = False
    """One line is about both."""
    lines: Mapping[str, Line] = {}
    """In which they meet, by their words."""
    is_by_absence: bool = False
    """Those lines are as ever, and it shows only in what the other then fails to do."""

    @property
    def strength(self) -> int:
        return self.closeness and 2 * self.closeness + self.is_direct + self.at_work


APART = Meeting(Closeness.APART)


def _did_something(subject: Subject, run: Run) -> bool:
    """A card that only has numbers, or a keyword with no card, is at work by being there."""
    keys = {key for card in subject.cards for key in run.match.cards[card].ability_keys}
    return not keys or not keys.isdisjoint(run.match.fired)


def _enabled_by_a_play(script: Script, subjects: Sequence[Subject], both: Run) -> Iterator[Line]:
    """An idle card is still played, so this finds an effect that needs only that."""
    for at, (subject, other) in enumerate(zip(subjects, subjects[::-1], strict=True)):
        if any(map(subject.caused, both.match.events)) and (unplayed := play(script.not_using(at))):
            lines, others = (
                [e for e in outcomes(run) if other.caused(e.event) and is_a_result(e.event)]
                for run in (both, unplayed)
            )
            if lines and not (others or unplayed.match.result) and _follows(both, lines[0], subject, other):
                yield lines[0]


def _follows(run: Run, line: Line, subject: Subject, other: Subject) -> bool:
    """The other's line comes straight after the subject's move, and not after a third card's."""
    for event in run.match.events[: line.end][::-1]:
        if is_a_move(event) and other.caused(event) and subject.is_named_in(line.event):
            return False  # the play gave it a target, as any card's would
        if event.kind is LogKind.HEADING or (is_a_move(event) and not other.caused(event)):
            return event.kind is not LogKind.HEADING and subject.caused(event)
    return False


def _of_two_copies(script: Script, subject: Subject, both: Run) -> Meeting:
    """Making a card idle would stop both, so each is left out in turn."""
    lines = [
        each
        for each in outcomes(both)
        if each.event.cause.source in subject.cards and subject.is_named_in(each.event)
    ]
    for at in (0, 1) if lines else ():
        if not (alone := play(script.without([each for each in script.props if each.subject == at]))):
            return APART
        lines = [each for each in lines if each in differences(both, alone)[0]]
    return (
        Meeting(Closeness.CHANGES, 2, True, {each.event.public: each for each in lines}) if lines else APART
    )


def _with_a_rule(script: Script, card: Subject, keyword: Subject, both: Run) -> Meeting:
    """The card makes a difference to a line of that rule, or the rule sets it off."""
    if not (idle := play(script.muting(0))):
        return APART
    gained, lost = ([each for each in side if is_a_result(each.event)] for side in differences(both, idle))
    events, text = both.match.events, "\n".join(both.match.cards[each].text for each in card.cards)
    is_a_condition = re.search(rf"{keyword.pattern}[^.:]*:", text)

    def is_set_off(line: Line) -> bool:
        since = takewhile(
            lambda e: not is_a_move(e) and e.kind is not LogKind.HEADING, events[: line.end][::-1]
        )
        return any(keyword.is_at_work_in(each) and card.is_named_in(each) for each in since)

    replaced = {each.event.cause.about for each in lost if keyword.is_at_work_in(each.event)} - {()}
    lines = {
        each.event.public: each
        for each in gained[::-1]
        if (card.caused(each.event) and (is_a_condition or keyword.is_at_work_in(each.event)))
        or (each.event.cause.source in card.cards and is_set_off(each))
        or (is_a_total(each) and each.event.cause.about in replaced and not keyword.is_at_work_in(each.event))
    }
    return Meeting(Closeness.CHANGES, 2, True, lines) if lines else APART


def meeting_in(script: Script, subjects: Sequence[Subject]) -> Meeting:
    if (both := play(script, keep_workings=True)) is None:
        return APART
    at_work = [_did_something(each, both) for each in subjects]
    if not any(at_work) or not all(
        works for works, each in zip(at_work, subjects, strict=True) if each.form is Form.EFFECT
    ):
        return APART
    if subjects[1].form is Form.UNLAID:
        return _with_a_rule(script, subjects[0], subjects[1], both)
    if subjects[0].name == subjects[1].name and subjects[0].cards == subjects[1].cards:
        return _of_two_copies(script, subjects[0], both)
    others = [play(script.muting(*muted)) for muted in ((0,), (1,), (0, 1))]
    if not all(others):
        return APART
    comparison = Comparison(script, subjects, [both, *filter(None, others)])
    judged = comparison.judged()
    is_a_word = any(each.form in (Form.PRINT, Form.EFFECT) for each in subjects)
    may_be_enabled = all(at_work) and not is_a_word and all(each < Closeness.CHANGES for each, _ in judged)
    if may_be_enabled and (enabled := next(_enabled_by_a_play(script, subjects, both), None)):
        is_direct = comparison.is_about_both(enabled.event)
        return Meeting(Closeness.CHANGES, 2, is_direct, {enabled.event.public: enabled})
    if is_a_word:  # to act on the card that has a keyword is not to meet the keyword
        judged = [(closeness, each) for closeness, each in judged if comparison.is_left_over(each)]
    closeness = max((each for each, _ in judged), default=Closeness.APART)
    found = [
        line for each, line in judged if each == closeness and (is_a_result(line.event) or is_a_refusal(line))
    ]
    if not found or not all(comparison.shows_keyword(at, found) for at in (0, 1)):
        return APART
    direct = [each for each in found if comparison.is_about_both(each.event)]
    is_by_absence = (
        closeness is Closeness.CHANGES and not direct and not any(map(comparison.is_left_over, found))
    )
    is_direct = bool(direct) or (
        closeness is Closeness.CHANGES and not is_by_absence and any(map(is_a_total, found))
    )
    # A card that the other keeps from being played has had its chance.
    is_stopped = is_direct and any(map(is_a_refusal, found))
    found = direct or list(filter(comparison.is_left_over, found)) or found
    lines = {each.event.public: each for each in found[::-1]}
    return Meeting(closeness, len(subjects) if is_stopped else sum(at_work), is_direct, lines, is_by_absence)
