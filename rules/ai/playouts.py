"""Plays moves out in one sampled match. Each gets the same luck in it, so a few samples tell them apart."""

from collections.abc import Hashable
from math import asinh
from typing import NamedTuple

from rules.ai.lookahead import LOOP_WORTH, WORTH_DOING, Lookahead, default_answer, is_routine
from rules.core.drafts import Picks
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import Answer, Kind, Question
from rules.core.engine.state import QUICK, SEATS
from rules.core.match import AnyMatch

WIDTHS = (6, 2, 2)
AT_ONCE = 0.1
"""The weight of what a move gains by itself. Of two orders of the same moves, the surer comes first.
It grows only with the gain's logarithm, so that a big gain does not jump a better order."""
LATER = 0.4
"""The weight of how the following turns go, beside the position at the end of this one. They are luckier."""


class Move(NamedTuple):
    picks: Picks
    rest: tuple[Answer, ...] = ()
    """The answers that follow, if they are settled already, as in a batch."""
    head_start: float = 0.0


class Worth(NamedTuple):
    played_out: float
    at_once: float = 0.0

    @property
    def total(self) -> float:
        return self.played_out + AT_ONCE * asinh(self.at_once)


class Playout:
    """It plays to the end of the turn, one best action after another. The opponent only passes."""

    def __init__(self, ahead: Lookahead, seat: int) -> None:
        self._ahead, self._seat = ahead, seat
        self._world = ahead.sample_world()
        self._now = ahead.evaluate(self._world, seat)
        self._last_turn = self._world.state.turn or len(SEATS)
        """From set-up, it looks as far as each player's first turn."""
        self._known: dict[Hashable, float] = {}
        """The value of each position seen, since different orders of moves soon reach the same one."""

    def worth(self, move: Move) -> Worth:
        ahead, seat, turn = self._ahead, self._seat, self._world.state.turn
        try:
            if move.rest or self._world.questions[seat].bundled:
                return Worth(self._finish(self._after(move), turn))
            trial = ahead.trial(self._world, seat, move.picks)
            world = trial.after if trial.after and not trial.contested else self._after(move)
            is_over = not trial.after or trial.after.state.turn != turn
            worth = self._finish(world, turn, trial.worth - WORTH_DOING if is_over else None)
        except EndlessLoopError:
            return Worth(LOOP_WORTH)
        return Worth(worth - WORTH_DOING * bool(trial.after), trial.worth - self._now)

    def _after(self, move: Move) -> AnyMatch:
        world = self._world.clone()
        self._ahead.play(world, self._seat, move.picks, move.rest)
        return world

    def _thinks(self, question: Question) -> bool:
        return question.seat == self._seat and not is_routine(question)

    def _turn_ended(self, world: AnyMatch, turn: int, at_its_end: float | None) -> float | None:
        """The worth, unless there is more to play before it can be said."""
        waits = any(each.kind is Kind.TURN for each in world.questions.values())
        return (
            self._ahead.evaluate(world, self._seat) if waits and world.state.turn > self._last_turn else None
        )

    def _finish(self, world: AnyMatch, turn: int, at_its_end: float | None = None) -> float:
        """`at_its_end` is the worth of the position in which the turn's player last passed."""
        ahead, seat = self._ahead, self._seat
        passed: list[tuple[Hashable, int]] = []
        actions = 0
        while True:
            world.go_on()
            if not world.questions:
                worth: float | None = ahead.evaluate(world, seat)
            else:
                worth = self._turn_ended(world, turn, at_its_end) if world.state.turn != turn else None
            if worth is not None:
                break
            question = world.questions.get(seat) or next(iter(world.questions.values()))
            picks = default_answer(question)
            if self._thinks(question):
                now = 0.0
                if question.kind is Kind.TURN:
                    now = ahead.evaluate(world, question.seat)
                    position = (round(now, 6), world.state.turn, question.options)
                    if (worth := self._known.get(position)) is not None:
                        break
                    passed.append((position, actions))
                best = ahead.best(world, question.seat, WIDTHS, now)
                actions += bool(best.after) and question.seat == seat and question.kind is Kind.TURN
                if best.after and not best.contested:
                    world = best.after
                    continue
                picks = best.picks
                if question.kind is Kind.TURN and not best.after:
                    at_its_end = now if question.seat == seat else ahead.evaluate(world, seat)
            ahead.play(world, question.seat, picks)
        for met, before in passed:
            self._known[met] = worth - WORTH_DOING * (actions - before)
        return worth - WORTH_DOING * actions


class ContestedPlayout(Playout):
    """Both seats play their best, responses included, through as many more turns as the game advises."""

    def __init__(self, ahead: Lookahead, seat: int, *, replies: bool = True) -> None:
        super().__init__(ahead, seat)
        world, state = self._world, self._world.state
        world.responding = True
        # Their own setting may have shaped the question at hand.
        state.habits = tuple(QUICK._replace(pick_details=each.pick_details) for each in state.habits)
        if replies and state.turn:
            self._last_turn += world.game.forecast.turns_ahead(state)

    def _thinks(self, question: Question) -> bool:
        return not is_routine(question) and (question.seat == self._seat or question.kind is not Kind.SETUP)

    def _turn_ended(self, world: AnyMatch, turn: int, at_its_end: float | None) -> float:
        if world.state.turn > self._last_turn:
            return self._ahead.evaluate(world, self._seat) if at_its_end is None else at_its_end
        later = self._finish(world, world.state.turn)
        return later if at_its_end is None or not turn else LATER * later + (1 - LATER) * at_its_end
