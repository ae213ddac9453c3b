"""Tells a meeting: the position, the lines that matter, and what the same moves give without one card."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.core.engine.events import PLAYER, Event, LogKind, passages_of
from rules.core.layouts import BLANKS
from rules.core.match import AnyMatch
from rules.sandbox.logs import (
    Form,
    Line,
    Subject,
    differences,
    is_a_move,
    is_standing,
    outcomes,
)
from rules.sandbox.meetings import Meeting, meeting_in
from rules.sandbox.scripts import Run, Script, play
from rules.sandbox.tables import Step, is_at_rest

MOST_LINES_OTHERWISE = 5

_DRAWS = ("turn", "draw")
"""The entries that each game's draw for the turn cites."""


@dataclass(frozen=True, slots=True)
class PlayedOut:
    steps: tuple[Step, ...]
    lines: tuple[Event, ...]
    """Those that matter, with the moves and the turns that led to them."""
    otherwise: tuple[str, tuple[str, ...]] | None
    """A subject's name, and what the other gave, after the same moves, when it did nothing."""
    examples: tuple[tuple[str, str], ...]
    """Each keyword that a card stood for, and that card's title."""


class Report(NamedTuple):
    clarity: float
    played: PlayedOut


def steps_of(run: Run, first: int, last: int) -> tuple[Step, ...]:
    """Between those two positions there is one before each move, so that Undo returns to that decision."""
    steps, told = [], run.positions[first][1]
    for at in sorted({first, last, *(at for at, _ in run.moves if first < at < last)}):
        match, count = run.positions[at]
        steps.append(Step(match.snapshot(), tuple(run.match.events[told:count])))
        told = count
    return tuple(steps)


def _with_owner(event: Event, start: AnyMatch) -> Event:
    """Both players may have a Stand-in, and the log often leaves out whose it is."""
    pieces = filter(None, (start.state.piece(uid) for uid in event.cause.about if uid > 0))
    seats = {each.seat for each in pieces if each.card.startswith(BLANKS.piece)}
    if len(seats) != 1:
        return event
    name = start.cards[BLANKS.piece].name
    return replace(
        event, public=re.sub(rf"(?<!'s ){name}", f"{PLAYER[seats.pop()]}'s {name}", event.public, count=1)
    )


def _shows(subject: Subject, event: Event, match: AnyMatch) -> bool:
    named = any(match.cards[each].name in event.public for each in subject.cards)
    return named or subject.caused(event) or subject.is_named_in(event)


def _end_of(meeting: Meeting, subjects: Sequence[Subject], run: Run) -> int | None:
    """How many events it takes to show both at work. None if one never is."""
    line = min(meeting.lines.values(), key=lambda each: each.end)
    events, ends = run.match.events, [line.end]
    for subject in subjects:
        own = [end for end, each in enumerate(events, start=1) if subject.caused(each)]
        if meeting.is_by_absence and not subject.caused(line.event):
            ends += [end for end in own if end > line.end][:1]
        elif not is_standing(subject, run.match) and not any(
            _shows(subject, each, run.match) for each in (*events[: line.end], line.event)
        ):
            return None
    return max(ends)


def _is_an_act(passage: Sequence[Event], meeting: Meeting) -> bool:
    return any(is_a_move(each) or each.public in meeting.lines or each.cause.source for each in passage)


def _story(events: Sequence[Event], meeting: Meeting) -> Iterator[Event]:
    """With the turn changes and combats between the moves, but no turn in which nothing happens."""
    passages = list(passages_of(each for each in events if each.public and each.cause.entries not in _DRAWS))
    while passages and not _is_an_act(passages[-1], meeting):
        passages.pop()
    heading: list[Event] = []
    for passage in passages:
        if passage[0].kind is LogKind.HEADING:
            heading = passage
        elif _is_an_act(passage, meeting) or any(each.cause.about for each in passage):
            yield from (*heading, *passage)
            heading = []


def _replayed(events: Sequence[Event], idle: Run, muted: Subject) -> tuple[int, Event | None]:
    """How many events of the idle run have these moves and no more, and the first move that it lacks."""

    def is_a_mark(event: Event) -> bool:
        return event.kind is LogKind.HEADING or (is_a_move(event) and not muted.caused(event))

    wanted = [each for each in events if is_a_mark(each)]
    marks = [(at, each.public) for at, each in enumerate(idle.match.events) if is_a_mark(each)]
    marks.append((len(idle.match.events), ""))
    for move, (at, made) in zip(wanted, marks, strict=False):
        if move.public != made:
            return at, move
    return marks[len(wanted)][0], None


def _otherwise(
    script: Script, subjects: Sequence[Subject], meeting: Meeting, run: Run, count: int
) -> tuple[str, list[Event]] | None:
    """All of one subject's own results when the other does nothing, or else the total that changes."""
    totals = {each.event.cause.about for each in meeting.lines.values() if not each.event.cause.source} - {()}
    found: list[tuple[bool, str, list[Line]]] = []
    for at, (muted, other) in enumerate(zip(subjects, subjects[::-1], strict=True)):
        if muted.form is Form.UNLAID or muted.name == other.name or not (idle := play(script.muting(at))):
            continue
        end, unmade = _replayed(run.match.events[:count], idle, muted)
        lost = [each for each in differences(run, idle)[1] if each.end <= end]
        own = [each for each in outcomes(idle) if each.end <= end and other.caused(each.event)]
        name = (
            run.match.cards[[*muted.cards][-1]].name if muted.form in (Form.TYPE, Form.EFFECT) else muted.name
        )
        if unmade:
            refused = [Line(*each) for use, each in idle.refusals.items() if use.card == unmade.cause.card]
            found += [(True, name, refused[:1])] * bool(refused and other.caused(unmade))
        elif any(each in own for each in lost) and other.form is not Form.UNLAID:
            found.append((False, name, own))
        elif changed := [each for each in lost if each.event.cause.about in totals]:
            found += [(True, name, changed)] * (
                not muted.is_named_in(changed[0].event) or other.form is Form.UNLAID
            )
    logged = ((name, [each.event for each in lines]) for _, name, lines in sorted(found, key=lambda e: e[0]))
    return next(((name, lines) for name, lines in logged if len(lines) <= MOST_LINES_OTHERWISE), None)


def _is_unseen(script: Script, subjects: Sequence[Subject], lines: Sequence[Event], start: AnyMatch) -> bool:
    """No line shows one of them, though the other has results without it too."""
    for at, (subject, other) in enumerate(zip(subjects, subjects[::-1], strict=True)):
        if subject.form is not Form.UNLAID and not any(_shows(subject, each, start) for each in lines):
            idle = play(script.muting(at))
            if not idle or any(other.caused(each.event) for each in outcomes(idle)):
                return True
    return False


def _clarity(meeting: Meeting, subjects: Sequence[Subject], lines: Sequence[Event]) -> float:
    """The fewer other cards and lines it takes, the plainer it is."""
    moves = [each for each in lines if each.kind is LogKind.ACTION and each.cause.card]
    others = {each.cause.card for each in moves if not any(one.caused(each) for one in subjects)}
    examples = sum(each.form is Form.EFFECT for each in subjects)
    return meeting.strength - 1.5 * (len(others) + examples) - len(lines) / 20


def report(script: Script, subjects: Sequence[Subject]) -> Report | None:
    """None if its lines would not show a reader that they met."""
    meeting, run = meeting_in(script, subjects), play(script, keep_positions=True)
    assert run is not None
    if (end := _end_of(meeting, subjects, run)) is None:
        return None
    rests = [(at, count) for at, (match, count) in enumerate(run.positions) if is_at_rest(match)]
    last, count = next(
        (each for each in rests if each[1] >= end), (len(run.positions) - 1, run.positions[-1][1])
    )
    events = run.match.events[:count]
    acts = [at for at, each in enumerate(events, start=1) if is_a_move(each)]
    otherwise = _otherwise(script, subjects, meeting, run, max([end, *acts]))
    remarks = [each for each in meeting.lines.values() if each.end <= count and each.event not in events]
    opening = min(
        [at for at, each in enumerate(events) if _is_an_act([each], meeting)] + [each.end for each in remarks]
    )
    first, skipped = max((each for each in rests if each[1] <= opening and each[0] <= last), default=(0, 0))
    for remark in sorted(remarks, key=lambda each: -each.end):
        events.insert(remark.end, replace(remark.event, kind=LogKind.ACTION))
    start = run.positions[first][0]
    lines = tuple(_with_owner(each, start) for each in _story(events[skipped:], meeting))
    if not otherwise and (meeting.is_by_absence or _is_unseen(script, subjects, lines, start)):
        return None
    played = PlayedOut(
        steps_of(run, first, last),
        lines,
        otherwise and (otherwise[0], tuple(_with_owner(each, start).public for each in otherwise[1])),
        tuple(
            (each.name, start.cards[[*each.cards][-1]].title)
            for each in subjects
            if each.entry and each.cards
        ),
    )
    return Report(_clarity(meeting, subjects, lines), played)
