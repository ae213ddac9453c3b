"""What a computer player is given, which is no more than a person in its seat would know."""

from collections.abc import Callable, Sequence
from random import Random

from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import Question
from rules.core.game import AnyGame
from rules.core.match import AnyMatch

BUDGET = 2000
"""The engine steps that one decision may take. A step is one answer played in a sampled match."""


class CannotSampleError(Exception):
    """The question is about hidden cards that sampling replaces, so its answers cannot be tried."""


class Seat:
    __slots__ = ("_match", "budget", "number", "out_of_time", "question", "steps")

    def __init__(
        self,
        match: AnyMatch,
        number: int,
        budget: int = BUDGET,
        *,
        out_of_time: Callable[[], bool] = lambda: False,
    ) -> None:
        self._match = match
        self.number = number
        self.question = match.questions[number]
        self.budget = budget
        self.out_of_time = out_of_time
        self.steps = 0

    @property
    def game(self) -> AnyGame:
        return self._match.game

    @property
    def turn(self) -> int:
        turn: int = self._match.state.turn
        return turn

    def sample_world(self, rng: Random) -> AnyMatch:
        """A copy with the hidden cards made up, to try moves on. Nobody responds in it."""
        try:
            world = self._match.resample_hidden(self.number, f"{rng.getrandbits(64):x}")
        except EndlessLoopError:
            raise CannotSampleError from None
        asked = world.questions.get(self.number)
        if asked is None or asked.options != self.question.options:
            raise CannotSampleError
        world.previewing = self.number
        return world


Player = Callable[[Seat, Random], Sequence[int]]


def random_picks(question: Question, rng: Random) -> Sequence[int]:
    if question.fewest == question.most == 1:
        return (int(rng.random() * len(question.options)),)
    if question.bundled:
        first = rng.randrange(len(question.options))
        target = question.options[first].target
        return [
            index
            for index, option in enumerate(question.options)
            if index == first or (target and option.target == target and rng.random() < 0.3)
        ]
    return rng.sample(range(len(question.options)), rng.randint(question.fewest, question.most))


def random_player(seat: Seat, rng: Random) -> Sequence[int]:
    return random_picks(seat.question, rng)
