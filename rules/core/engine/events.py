"""What happened, in plain words. An event is given its audience when it is emitted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self, TypeVar

PLAYER = ("\ue000", "\ue001")
"""Stand-ins for the players' names, which the rules never learn."""


class LogKind(StrEnum):
    """How a line is shown in the log."""

    HEADING = "heading"
    ACTION = "action"
    EFFECT = "effect"
    """Follows from the action before it."""
    SCORE = "score"


class Line(NamedTuple):
    """An event as one reader may know it."""

    kind: LogKind
    text: str


class Reason(NamedTuple):
    """One part of how a line's numbers or target came about. Everyone may read it."""

    words: str
    entries: str = ""
    card: str = ""


class Cause(NamedTuple):
    """What decided a line of the log. It is stored with the line."""

    source: str = ""
    """The card whose effect was under way."""
    card: str = ""
    """Another card that decided it, as by stopping that effect."""
    entries: str = ""
    """The ids of rulebook entries, separated by spaces. The first decided it, and the rest are related."""
    about: tuple[int, ...] = ()
    """The uids of the pieces and players whose numbers it changed."""


UNKNOWN = Cause()


class Cited(str):
    """Words that know the card or the rulebook entries behind them, such as why a move is refused."""

    __slots__ = ("card", "entries")
    card: str
    entries: str

    def __new__(cls, words: str = "", entries: str = "", card: str = "") -> Self:
        cited = super().__new__(cls, words)
        cited.entries, cited.card = entries, card
        return cited

    def stops(self, what: str) -> "Cited":
        """For a card's name."""
        return Cited(f"{self} stops {what}.", "card-beats-rule", self.card)


NOTHING = Cited()


@dataclass(slots=True)
class Event:
    kind: LogKind
    public: str
    """Empty if only the owner learns that anything happened."""
    secret: str = ""
    owner: int | None = None
    cause: Cause = UNKNOWN
    reasons: tuple[Reason, ...] = ()

    def told_as(self, text: str) -> "Event":
        """The same event for a reader who gets these words, with nothing left that is secret."""
        return Event(self.kind, text, cause=self.cause, reasons=self.reasons)

    def seen_by(self, seat: int | None) -> Line:
        return Line(self.kind, self.secret if self.secret and seat == self.owner else self.public)


Told = TypeVar("Told", Line, Event)


def story(events: Sequence[Event], seat: int | None) -> list[Line]:
    """What one seat, or with None a spectator, may read of these events."""
    return [line for event in events if (line := event.seen_by(seat)).text]


def passages_of(lines: Iterable[Told]) -> Iterator[list[Told]]:
    """Each action with its effects. A heading and a score stand alone."""
    passage: list[Told] = []
    for line in lines:
        if passage and (
            line.kind is not LogKind.EFFECT or passage[0].kind in (LogKind.HEADING, LogKind.SCORE)
        ):
            yield passage
            passage = []
        passage.append(line)
    if passage:
        yield passage


def closed(text: str) -> str:
    """A line that announces effects ends in a colon, which must not be left open when none follows it."""
    return f"{text[:-1]}." if text.endswith(":") else text


def with_names(text: str, names: Sequence[str]) -> str:
    return text.translate({ord(token): name for token, name in zip(PLAYER, names, strict=True)})
