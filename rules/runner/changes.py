"""What comes of a step of a match: a change to store, or an error."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from rules.core.engine.events import Event
from rules.core.engine.questions import Answer, IllegalChoiceError, Kind
from rules.core.engine.state import Result
from rules.core.match import AnyMatch
from rules.runner.replays import ReplayFrame, frame_of


@dataclass(frozen=True, slots=True)
class Change:
    """All that one step of a match leaves to be stored."""

    snapshot: bytes | None
    """None, like `frame`, if the game is left as it was stored."""
    events: tuple[Event, ...]
    turn: int
    waiting: Mapping[int, Kind]
    result: Result | None
    frame: ReplayFrame | None
    sealed: bool
    """Something hidden was seen, other than a card that the mover showed, or play has moved on."""
    seat: int | None = None
    """Whose play brought it about. None if it came from outside the game."""
    sequence: int = 0
    answers: tuple[Answer, ...] = ()
    """Empty unless a decision was made."""
    kind: Kind | None = None
    """Of that decision."""

    @classmethod
    def of(
        cls,
        match: AnyMatch,
        seat: int | None = None,
        sequence: int = 0,
        answers: tuple[Answer, ...] = (),
        kind: Kind | None = None,
    ) -> "Change":
        waiting = {asked: question.kind for asked, question in match.questions.items()}
        return cls(
            match.snapshot(),
            tuple(match.events),
            match.state.turn,
            waiting,
            match.result,
            frame_of(match),
            match.sealed or bool(match.shown_from - {seat}),
            seat,
            sequence,
            answers,
            kind,
        )


Action = Literal[
    "open",
    "view",
    "draft",
    "choose",
    "save",
    "rewind",
    "pass_for_the_turn",
    "change_habits",
    "finish",
    "announce",
    "undo_step",
    "let_steps_stand",
    "play_computers",
]


class Attempt(NamedTuple):
    """A move as data, which is enough to try it again. The action and the keys are stored names."""

    action: Action
    arguments: dict[str, Any]


class EngineError(Exception):
    """The rules failed, as its cause tells. `match` is the state that they began from, and is unharmed."""

    def __init__(self, match: AnyMatch | None, attempt: Attempt) -> None:
        super().__init__(f"The rules failed in {attempt.action}.")
        self.match = match
        self.attempt = attempt


class ErrorHandler(Protocol):
    """Stops a match whose rules have failed. Both methods return what to raise in the error's place."""

    async def stop(self, failure: EngineError) -> Exception: ...

    def stop_soon(self, failure: EngineError) -> Exception: ...


@contextmanager
def trying(
    match: AnyMatch | None, attempt: Attempt, refusal: type[Exception] = IllegalChoiceError
) -> Iterator[None]:
    """Turns any error but a `refusal` into an `EngineError`."""
    try:
        yield
    except refusal:
        raise
    except Exception as error:
        raise EngineError(match, attempt) from error
