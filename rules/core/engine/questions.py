"""The questions that the engine asks. Their text is built lazily, since the computer never reads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Option(NamedTuple):
    """One thing that can be picked. Its game says what the fields mean."""

    verb: str
    card: str = ""
    ref: int = 0
    target: int = 0


Answer = tuple[Option, ...]

PASS = Option("pass")
"""Do nothing: end the turn, let a window close, decline."""
SUGGESTED = Option("suggested")
"""A whole batch of moves that the game has worked out for the player."""


class Kind(StrEnum):
    SETUP = "setup"
    TURN = "turn"
    """Starts a new action."""
    BATCH = "batch"
    """One of several moves that are made on one screen and committed together."""
    CHOICE = "choice"
    """Belongs to something that is already under way."""
    RESPONSE = "response"
    BY_HAND = "by_hand"
    """Starts one step of a text-only ability."""
    REVIEW = "review"
    """Accepts what the opponent did by hand. It is asked though it has one option, as they may object."""


class Tone(StrEnum):
    PLAIN = "plain"
    OWN = "own"
    ABILITY = "ability"
    ENEMY = "enemy"
    SUGGESTED = "suggested"
    """Its detail says what it would do, and is shown beside it."""


@dataclass(frozen=True, slots=True)
class Choice:
    """An option as a player reads it."""

    label: str
    detail: str = ""
    group: str = ""
    tone: Tone = Tone.OWN
    card: str = ""
    """The id of a card that the choice shows its player."""
    passes: bool = False
    is_target: bool = False
    """It is a piece on the board, so its name is enough, without its detail."""
    says_result: bool = False
    """Its label already says what it would do."""
    result: str = ""
    """What it would do to the figures on the board, as in "9 → 11"."""
    warning: str = ""
    """What a player might not expect it to waste."""


Prompt = str | Callable[[], str]
Labeller = Callable[[Option], Choice | None]
"""Words for the options that only their question understands. It must not hold on to a match."""


def passing(label: str) -> Labeller:
    """For a question in which doing nothing has words of its own."""
    return {PASS: Choice(label, tone=Tone.PLAIN, passes=True)}.get


class IllegalChoiceError(Exception):
    """The picks do not answer the question. The message is fit for the player."""


@dataclass(slots=True)
class Question:
    seat: int
    kind: Kind
    prompt: Prompt
    options: tuple[Option, ...]
    fewest: int
    most: int
    labeller: Labeller | None
    public_kind: Kind
    """The kind of its rule's first question, so that others cannot tell that an action has been begun."""

    @property
    def bundled(self) -> bool:
        """The picks must share a target, and an option with no target is picked alone."""
        return self.kind is Kind.BATCH

    def answer(self, picks: Sequence[int]) -> Answer:
        """The options at these positions, if they are a legal answer."""
        if len(picks) == 1 and self.fewest <= 1 <= self.most and 0 <= picks[0] < len(self.options):
            return (self.options[picks[0]],)
        if not self.fewest <= len(picks) <= self.most:
            wanted = str(self.most) if self.fewest == self.most else f"{self.fewest} to {self.most}"
            raise IllegalChoiceError(f"Pick {wanted}, not {len(picks)}.")
        if len(set(picks)) < len(picks):
            raise IllegalChoiceError("The same option was picked twice.")
        if picks and (min(picks) < 0 or max(picks) >= len(self.options)):
            raise IllegalChoiceError("That is not one of the options.")
        answer = tuple([self.options[pick] for pick in picks])
        if self.bundled and not all(
            option.target and option.target == answer[0].target for option in answer[1:]
        ):
            raise IllegalChoiceError("Those cannot be picked together.")
        return answer

    def picks(self, answer: Answer) -> tuple[int, ...]:
        """The reverse of `answer`."""
        picks: list[int] = []
        for option in answer:
            picks.append(
                next(at for at, each in enumerate(self.options) if each == option and at not in picks)
            )
        return tuple(picks)

    def accepts(self, answer: Answer) -> bool:
        return self.fewest <= len(answer) <= self.most and all(
            answer.count(option) <= self.options.count(option) for option in answer
        )
