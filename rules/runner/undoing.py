"""Which of a match's events have not been undone. An undo deletes none: it records their span."""

from collections.abc import Sequence

from rules.core.effects.by_hand import line_of
from rules.core.engine.events import Event
from rules.core.engine.state import DoneByHand

Span = tuple[int, int]
"""The number of the first event that was undone, and of the first after them."""

_NOTICE_MARKS = ("↩️", "⚖️", "⚠️", "▶️", "⏸️", "⏱️")


def is_notice(text: str) -> bool:
    """Whether a line comes from outside the game, as a judge's does. No undo takes one back."""
    return text.startswith(_NOTICE_MARKS)


def with_span(spans: Sequence[Span], start: int, end: int) -> tuple[Span, ...]:
    """An undo reaches to the present, so it takes in the spans that begin after its start."""
    return (*(span for span in spans if span[0] < start), (start, end))


def is_undone(events: int, undone: Sequence[Span]) -> bool:
    """Of the moment at which there had been this many events."""
    return any(start < events <= end for start, end in undone)


def numbered_standing(events: Sequence[Event], undone: Sequence[Span], first: int = 0) -> dict[int, Event]:
    """`first` is the number of the first event."""
    gone = {number for start, end in undone for number in range(max(start, first), end)}
    return {n: event for n, event in enumerate(events, first) if n not in gone or is_notice(event.public)}


def standing(events: Sequence[Event], undone: Sequence[Span], first: int = 0) -> list[Event]:
    return list(numbered_standing(events, undone, first).values())


def start_of_step(steps: Sequence[DoneByHand], events: Sequence[Event], undone: Sequence[Span]) -> int:
    """The number of the event that began the first of `steps`, which run to the latest that is open."""
    line = line_of(steps[0])
    starts = [number for number, event in numbered_standing(events, undone).items() if event.public == line]
    later = sum(line_of(step) == line for step in steps)
    return starts[-later] if later <= len(starts) else len(events)
