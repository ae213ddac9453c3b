"""What happened, in plain words. An event is given its audience when it is emitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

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


@dataclass(slots=True)
class Event:
    kind: LogKind
    public: str
    """Empty if only the owner learns that anything happened."""
    secret: str = ""
    owner: int | None = None

    def seen_by(self, seat: int | None) -> Line:
        return Line(self.kind, self.secret if self.secret and seat == self.owner else self.public)


def story(events: Sequence[Event], seat: int | None) -> list[Line]:
    """What one seat, or with None a spectator, may read of these events."""
    return [line for event in events if (line := event.seen_by(seat)).text]


def with_names(text: str, names: Sequence[str]) -> str:
    return text.translate({ord(token): name for token, name in zip(PLAYER, names, strict=True)})
