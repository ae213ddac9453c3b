"""The loop that runs a match's frames, and the methods that a rule may call.

`ask` returns the answer if it has been given. If not, it aborts the rule, whose frame stays on the stack.
When the answer comes, the rule runs again from its first line and the same `ask` returns it. So a paused
match is only frames and answers, and a rule must ask all its questions before it changes anything.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat

from rules.core.engine.cards import C, Pool
from rules.core.engine.event_log import EventLog, S
from rules.core.engine.events import Cause, Event, LogKind
from rules.core.engine.questions import (
    PASS,
    Answer,
    IllegalChoiceError,
    Kind,
    Labeller,
    Option,
    Prompt,
    Question,
)
from rules.core.engine.state import SEATS, Frame, FrameStack, Origin, Result, Rule, with_item

_rules: dict[str, Rule] = {}
# Looking a member up is slow before Python 3.12.
_CHOICE, _RESPONSE, _REVIEW, _TURN = Kind.CHOICE, Kind.RESPONSE, Kind.REVIEW, Kind.TURN

MOST_STEPS_UNASKED = 20_000
"""A match that runs this many frames with no question is taken to be in a loop."""


def rule(name: str) -> Callable[[Rule], Callable[..., Frame]]:
    """Register a rule. The decorated name becomes a function that makes frames for it.

    Saved matches store `name`, so it must never change.
    """

    def register(function: Rule) -> Callable[..., Frame]:
        if _rules.setdefault(name, function) is not function:
            raise ValueError(f"two rules are named {name}")
        return partial(Frame, name)

    return register


class EndlessLoopError(IllegalChoiceError):
    def __init__(self, titles: Iterable[str]) -> None:
        self.titles = tuple(dict.fromkeys(titles))
        super().__init__(f"That sets off an endless loop: {', '.join(self.titles) or 'no card is to blame'}.")


class _Suspended(Exception):  # noqa: N818
    """The running rule needs an answer that has not been given."""


class Machine(EventLog[S, C]):
    __slots__ = (
        "_asked",
        "_first_kind",
        "_next",
        "_stack",
        "evaluating",
        "fired",
        "is_sandbox",
        "previewing",
        "questions",
        "responding",
        "stop_before_turn",
    )

    def __init__(self, pool: Pool[C], state: S) -> None:
        super().__init__(pool, state)
        self.questions: dict[int, Question] = {}
        self.fired: set[str] = set()
        """Abilities that have taken effect. For coverage reports, and not saved."""
        self.evaluating: tuple[object, ...] = ()
        """The standing effects that are being worked out, since one may read what another changes."""
        self.previewing: int | None = None
        """The seat that is previewing an action on this copy. The opponent is assumed to pass."""
        self.responding = False
        """The opponent is asked for responses after all, because a search is playing both seats."""
        self.stop_before_turn = False
        """Stop short of the next action, with no question, since listing its options is slow."""
        self.is_sandbox = False
        """One person holds both seats. No turn is skipped, and nothing needs the opponent's consent."""
        self._stack: FrameStack
        self._asked = 0
        self._first_kind = _CHOICE
        self._next: list[Frame] = []

    def then(self, *frames: Frame) -> None:
        """Run these, in order, once the running rule is done."""
        self._next += frames

    def side_by_side(self, frames: Iterable[Frame]) -> None:
        """Run these in any order, each asking its own seat, before anything else goes on."""
        self.state.lanes += [FrameStack([frame]) for frame in frames]

    def suggested_batch(self, seat: int) -> tuple[Answer, ...]:
        """The answers that `SUGGESTED` stands for. `Match` gets them from its game."""
        return ()

    def new_serial(self) -> int:
        self.state.serial += 1
        return self.state.serial

    def origin(self, seat: int, card: str, piece: int = 0) -> Origin:
        return Origin(seat, card, piece, self.new_serial())

    def begin_turn(self, player: int) -> None:
        state = self.state
        state.turn += 1
        state.player = player
        self.end_pass_ahead(player)
        if state.open_steps:
            state.open_steps = tuple(step for step in state.open_steps if not step.waived)
        for seat, habits in enumerate(state.habits):
            if habits.pass_this_turn or habits.accept_this_turn:
                afresh = habits._replace(pass_this_turn=False, accept_this_turn=False)
                state.habits = with_item(state.habits, seat, afresh)

    def end_pass_ahead(self, seat: int) -> None:
        """Call it whenever a card joins a hand, since the player passed without that card."""
        habits = self.state.habits
        if habits[seat].pass_ahead:
            self.state.habits = with_item(habits, seat, habits[seat]._replace(pass_ahead=False))

    def finish(self, winner: int | None, reason: str, entries: str = "") -> None:
        self.state.result = Result(winner, reason)
        self.questions.clear()
        self.events.append(
            Event(LogKind.SCORE, reason, cause=Cause(self.running.origin.card, entries=entries))
        )

    def first_time(self) -> bool:
        """False when the rule is running again. Guards a change that has to come before a question."""
        answers = self._stack.answers
        self._asked += 1
        if self._asked == 1:
            self._first_kind = _CHOICE
        if self._asked <= len(answers):
            return False
        answers.append(())
        return True

    def once(self, roll: Callable[[], Answer]) -> Answer:
        """A result of chance that stays the same when the rule runs again."""
        answers, asked = self._stack.answers, self._asked
        self._asked += 1
        if not asked:
            self._first_kind = _CHOICE
        if asked == len(answers):
            answers.append(roll())
        return answers[asked]

    def recall(self, kind: Kind) -> Answer | None:
        """The answer to a rule's first question, if it has been given. A short cut for the busiest rules:
        `recall(kind) or ask(...)` spares them listing their options a second time."""
        if answers := self._stack.answers:
            self._asked, self._first_kind = 1, kind
            return answers[0]
        return None

    def is_answered(self) -> bool:
        """Whether the rule's next question has its answer, so that `ask` will not read its options."""
        return self._asked < len(self._stack.answers)

    def ask(
        self,
        seat: int,
        prompt: Prompt,
        options: Iterable[Option],
        *,
        count: int = 1,
        fewest: int | None = None,
        kind: Kind = Kind.CHOICE,
        secret: bool = False,
        owner: int | None = None,
        has_default: bool = False,
        labeller: Labeller | None = None,
    ) -> Answer:
        """Have a seat pick `count` options, or as many as there are.

        `secret` says that hidden cards decide whether there is anything to choose, and `owner` whose they
        are if not the seat's. `has_default` says that the first options are a good default. A generator of
        options is not run once the answer is known.
        """
        answers, asked = self._stack.answers, self._asked
        self._asked += 1
        if not asked:
            self._first_kind = kind
        if asked < len(answers):
            return answers[asked]
        if self.stop_before_turn and kind is _TURN:
            raise _Suspended
        offered = tuple(options)
        most = count if len(offered) > count else len(offered)  # noqa: FURB136 - faster than min
        if fewest is None or fewest > most:
            fewest = most
        a_real_choice = not has_default and most < len(offered) and offered[0] != offered[-1]
        if a_real_choice and self.previewing is None and kind is not _RESPONSE:
            answer = None
        else:
            habits = self.state.habits
            masked = secret and (habits[seat].always_ask or (owner is not None and habits[owner].always_ask))
            answer = self._unasked(seat, kind, offered, fewest, most, masked, has_default)
        if answer is None:
            question = Question(seat, kind, prompt, offered, fewest, most, labeller, self._first_kind)
            answer = self._planned(question) if self.state.plans[seat] else None
            if answer is None:
                self.questions[seat] = question
                raise _Suspended
        answers.append(answer)
        return answer

    def _unasked(
        self, seat: int, kind: Kind, options: Answer, fewest: int, most: int, masked: bool, has_default: bool
    ) -> Answer | None:
        """The answer, if the player need not be asked. A `masked` question is asked even if it has one
        answer, since skipping it would reveal something about hidden cards."""
        habits = self.state.habits[seat]
        if kind is _TURN and (self.previewing is not None or self.is_sandbox):
            return None
        if self.previewing is not None and seat != self.previewing:
            if kind is _RESPONSE and not self.responding:
                return (PASS,)
            self.mark_irreversible()
        if (habits.standing_pass or habits.pass_this_turn) and kind is _RESPONSE:
            return (PASS,)
        if has_default and not habits.pick_details:
            return options[:fewest]
        if fewest < most or masked or kind is _REVIEW:
            return None
        if fewest == len(options) or (options[0] == options[-1] and len(set(options)) == 1):
            return options[:fewest]
        return None

    def _planned(self, question: Question) -> Answer | None:
        plan = self.state.plans[question.seat]
        fits = question.accepts(plan[0])
        self.state.plans = with_item(self.state.plans, question.seat, plan[1:] if fits else ())
        return plan[0] if fits else None

    def _stack_of(self, seat: int) -> FrameStack:
        lanes = self.state.lanes
        return (
            lanes[0]
            if len(lanes) == 1
            else next(stack for stack in lanes[1:] if stack.frames[-1].seat == seat)
        )

    def _run(self) -> None:
        """Run until every frame stack waits for an answer or the match is over."""
        lanes = self.state.lanes
        while self.state.result is None:
            if len(lanes) > 1:
                for stack in lanes[1:]:
                    if stack.frames[-1].seat not in self.questions and self._run_stack(stack):
                        lanes.remove(stack)
            if len(lanes) > 1 or not self._run_stack(lanes[0]):
                return

    def _run_stack(self, stack: FrameStack) -> bool:
        """Returns False if the stack stopped at a question."""
        state, frames, following = self.state, stack.frames, self._next
        lanes, width, rule_named, programs = state.lanes, len(state.lanes), _rules.get, self.pool.programs
        self._stack = stack
        for _ in repeat(None, MOST_STEPS_UNASKED):
            if not frames or state.result is not None or len(lanes) != width:
                return True
            frame = self.running = frames.pop()
            self._asked = 0
            try:
                (rule_named(frame.program) or programs[frame.program])(self, frame)
            except _Suspended:
                frames.append(frame)
                following.clear()
                return False
            while following:
                frames.append(following.pop())
            if self._asked:
                stack.answers.clear()
        latest = (each.origin.card for each in (frame, *reversed(frames[-20:])))
        raise EndlessLoopError(self.cards[card].title for card in latest if card in self.cards)


def in_turn_order(first: int) -> tuple[int, int]:
    return SEATS if first == 0 else (1, 0)
