"""One match of any game: the engine's public, synchronous interface."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, Self

from pydantic import BaseModel

from rules.core.effects import by_hand, memory
from rules.core.engine.cards import Blanks, C, Card, Deck, IllegalDeckError, Pool
from rules.core.engine.event_log import S
from rules.core.engine.machine import Machine
from rules.core.engine.questions import PASS, Answer, Choice, IllegalChoiceError, Kind, Option, Question, Tone
from rules.core.engine.state import SEATS, FrameStack, PromptSettings, Result, with_item
from rules.core.engine.views import Decision, View
from rules.core.game import Game

SNAPSHOT_FORMAT = 3

_PASS_LABELS = {
    Kind.SETUP: "Ready",
    Kind.TURN: "End turn",
    Kind.BATCH: "Done",
    Kind.CHOICE: "No thanks",
    Kind.RESPONSE: "Pass",
    Kind.BY_HAND: "Done",
}


class SnapshotError(Exception):
    """A saved match cannot be opened."""


def _upgraded(game: Game[S, C], pool: Pool[C], body: str | bytes) -> str:
    """Before format 3, each game kept its own lists of what lasts and of what has happened."""
    state = json.loads(body)
    game.upgrade_state(state, pool)
    for stack in state["lanes"]:
        # A card's step now notes that it has begun at another point, so one that has only begun starts again.
        if stack["frames"] and "/" in stack["frames"][-1]["program"] and not any(stack["answers"]):
            stack["answers"] = []
    state["open_steps"] = [
        [done, before and _upgraded(game, pool, before), *rest]
        for done, before, *rest in state.get("open_steps", ())
    ]
    return json.dumps(state)


def state_in(game: Game[S, C], pool: Pool[C], snapshot: bytes) -> S:
    header, _, body = snapshot.partition(b"\n")
    version = json.loads(header)["format"]
    if version > SNAPSHOT_FORMAT:
        raise SnapshotError(f"the match is in format {version}, and this release reads {SNAPSHOT_FORMAT}")
    state = game.codec.validate_json(body if version > 2 else _upgraded(game, pool, body))
    if version == 1:
        # Format 1 had `always_ask` off by default.
        state.habits = tuple(habits._replace(always_ask=True) for habits in state.habits)
    if version < SNAPSHOT_FORMAT:
        # The question or the order of its options may have changed, so old buttons expire.
        state.sequences = [sequence + 1 for sequence in state.sequences]
    return state


class Match(Machine[S, C]):
    __slots__ = ("game",)

    def __init__(self, game: Game[S, C], pool: Pool[C], state: S) -> None:
        super().__init__(pool, state)
        self.game, self.is_sandbox = game, game.is_sandbox

    @classmethod
    def start(
        cls,
        game: Game[S, C],
        decks: Sequence[Deck],
        seed: str,
        *,
        house_rules: BaseModel | None = None,
        habits: Sequence[PromptSettings] = (PromptSettings(), PromptSettings()),
        opener: int | None = None,
    ) -> Self:
        for deck in decks:
            if problems := game.deck_problems(game.pool, deck.cards):
                raise IllegalDeckError(problems)
        state = game.new_state(seed, decks, house_rules or game.house_rules())
        state.habits, state.opener = tuple(habits), opener
        state.lanes = [FrameStack([game.opening])]
        return cls.resume(game, game.pool, state)

    @classmethod
    def resume(cls, game: Game[S, C], pool: Pool[C], state: S) -> Self:
        match = cls(game, pool, state)
        match._run()
        return match

    @classmethod
    def restore(cls, game: Game[S, C], pool: Pool[C], snapshot: bytes) -> Self:
        return cls.resume(game, pool, state_in(game, pool, snapshot))

    def snapshot(self) -> bytes:
        return b'{"format":%d}\n%b' % (SNAPSHOT_FORMAT, self.game.codec.dump_json(self.state))

    def clone(self) -> Self:
        copied = type(self)(self.game, self.pool, self.state.copy())
        copied.questions = self.questions.copy()
        copied.previewing, copied.responding = self.previewing, self.responding
        return copied

    def suggested_batch(self, seat: int) -> tuple[Answer, ...]:
        return self.game.suggested_batch(self, seat)

    def go_on(self) -> None:
        """Continue a match that `stop_before_turn` has stopped."""
        self.stop_before_turn = False
        if not self.questions:
            self._run()

    def resample_hidden(self, seat: int, seed: str, blanks: Blanks | None = None) -> Self:
        """A match that `seat` cannot tell from this one, with all that it cannot know made up afresh.

        The result depends only on what the seat knows, so not on the opponent's deck list either.
        With `blanks`, those are the opponent's cards.
        """
        copied = self.clone()
        state, other = copied.state, 1 - seat
        state.seed, state.rolls = seed, 0
        state.open_steps = tuple(step._replace(before="") for step in state.open_steps)
        state.plans = with_item(state.plans, other, ())
        if other in copied.questions:
            stack = copied._stack_of(other)
            stack.answers = list(takewhile(lambda answer: not answer, stack.answers))
        known = memory.known_to(state, seat) if state.memories else []
        self.game.resample_hidden(copied, seat, blanks)
        if state.memories:
            memory.fit_to_resampled(copied, seat, known, self.game.language.vocabulary.zones)
        copied.questions.clear()
        # The opponent's new cards may leave them nothing to choose, which must not move the match on.
        habits = state.habits
        state.habits = with_item(habits, other, habits[other]._replace(always_ask=True))
        copied._run()
        state.habits = habits
        return copied

    def rewound(self, earlier: S, why: str) -> Self:
        """The match at an earlier state. Sequence numbers keep rising, so old buttons stay expired."""
        earlier.sequences = [sequence + 1 for sequence in self.state.sequences]
        earlier.habits, earlier.plans = self.state.habits, ((), ())
        copied = type(self)(self.game, self.pool, earlier)
        copied.announce(why)
        copied._run()
        return copied

    def without_open_step(self, index: int, why: str) -> Self:
        """The match with that step undone, and all that came after it."""
        earlier = self.game.codec.validate_json(self.state.open_steps[index].before)
        earlier.open_steps = self.state.open_steps[:index]
        return self.rewound(earlier, why)

    def close_open_steps(self, why: str) -> None:
        """Let them all stand, as if they had been accepted."""
        self.state.open_steps = ()
        self.announce(why)
        for seat in SEATS:
            if seat in self.questions and self.questions[seat].kind is Kind.REVIEW:
                self.choose(seat, (0,))
                return

    def end(self, result: Result) -> None:
        """From outside the rules, as by a concession."""
        self.state.open_steps, self.state.held_result = (), None
        self.finish(*result)

    def _run(self) -> None:
        super()._run()
        if self.state.open_steps and self.state.result:
            by_hand.hold_result(self)
            super()._run()

    @property
    def result(self) -> Result | None:
        return self.state.result

    def question(self, seat: int) -> Question:
        if seat not in self.questions:
            raise IllegalChoiceError("The match is over." if self.result else "It is not your decision.")
        return self.questions[seat]

    def choose(self, seat: int, picks: Sequence[int], plan: Sequence[Answer] = ()) -> None:
        """Answer the seat's question with the options at these positions.

        `plan` answers the questions that follow from it, unless the opponent steps in first.
        """
        state = self.state
        answer = (self.questions.get(seat) or self.question(seat)).answer(picks)
        if plan or state.plans[0] or state.plans[1]:
            state.plans = with_item(state.plans if answer == (PASS,) else ((), ()), seat, tuple(plan))
        state.sequences[seat] += 1
        del self.questions[seat]
        if len(state.lanes) == 1:
            state.lanes[0].answers.append(answer)
            if not self._run_stack(state.lanes[0]):
                return
        else:
            self._stack_of(seat).answers.append(answer)
        self._run()

    def set_habits(self, seat: int, habits: PromptSettings) -> None:
        """The new settings apply to the current question too, and may answer it."""
        state = self.state
        state.habits = with_item(state.habits, seat, habits)
        state.plans = with_item(state.plans, seat, ())
        state.sequences[seat] += 1
        if self.questions.pop(seat, None):
            self._run()

    def view(self, seat: int | None) -> View:
        """What a seat may know, or with None what anyone may."""
        visible = self.game.visible(self, seat)
        kinds = {each: self.questions[each].public_kind for each in SEATS if each in self.questions}
        # Hidden cards may decide whether a turn has reached its batch yet.
        waiting = tuple((each, Kind.TURN if kind is Kind.BATCH else kind) for each, kind in kinds.items())
        steps, held = tuple(step.done for step in self.state.open_steps), self.state.held_result
        if seat is None or self.result:
            return View(seat, visible, waiting, self.result, open_steps=steps, held_result=held)
        decision = self._decision(self.questions[seat]) if seat in self.questions else None
        offered: dict[Card, None] = {
            self.cards[choice.card]: None for choice in (decision.choices if decision else ()) if choice.card
        }
        plays_cards = decision is None or decision.kind not in by_hand.KINDS
        refusals = tuple(self.game.refusals(self, seat)) if plays_cards else ()
        habits = self.state.habits[seat]
        return View(seat, visible, waiting, None, decision, tuple(offered), refusals, habits, steps, held)

    def may_pass_ahead(self, question: Question) -> bool:
        """Whether to offer to pass the opponent's turn too. It needs a pass that ends the turn."""
        habits = self.state.habits[question.seat]
        return (
            question.kind is Kind.TURN
            and question.labeller is None
            and habits.always_ask
            and not habits.standing_pass
            and self.game.might_respond(self, question.seat)
        )

    def _decision(self, question: Question) -> Decision:
        return Decision(
            sequence=self.state.sequences[question.seat],
            kind=question.kind,
            prompt=question.prompt if isinstance(question.prompt, str) else question.prompt(),
            choices=tuple(self._choice(question, option) for option in question.options),
            fewest=question.fewest,
            most=question.most,
            may_pass_ahead=self.may_pass_ahead(question),
        )

    def _choice(self, question: Question, option: Option) -> Choice:
        if question.labeller and (choice := question.labeller(option)):
            return choice
        if option == PASS:
            return Choice(_PASS_LABELS[question.kind], tone=Tone.PLAIN, passes=True)
        return self.game.label(self, question.seat, option)


AnyMatch = Match[Any, Any]
