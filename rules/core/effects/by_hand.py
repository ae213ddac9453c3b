"""Abilities that are only text. Their player carries them out with a menu of tools, in public.

A step is "open" until the opponent accepts it. It keeps the state from before it, so that an objection can
undo it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from rules.core.effects.terms import EffectContext, Step, steps_of
from rules.core.engine.cards import Card
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import Machine, rule
from rules.core.engine.questions import PASS, Choice, Kind, Option, Tone, passing
from rules.core.engine.state import SEATS, DoneByHand, Frame, OpenStep, codec_of, with_item
from rules.core.text.fields import bounded
from rules.core.text.voice import Voice
from rules.core.text.wording import counted

MOST_STEPS = 20
"""The most steps that one ability may take by hand."""
MOST_WAIVED = 10
"""Each open step holds a whole state, so past this many a player must review them whatever they set."""
LONGEST_TEXT = 600
VOLUNTARY = "voluntary"
"""Set when the player opened the menu to apply a passive, so that doing nothing needs no review."""
TEXT_AT = "text at "
"""The prefix of the binding that records which step of which program opened the menu."""
_NOTHING = "Nothing"
KINDS = (Kind.BY_HAND, Kind.REVIEW)
"""The questions that are about the open steps."""

PrintedText = Annotated[str, bounded(LONGEST_TEXT)]


@dataclass(frozen=True, slots=True)
class Tool:
    """A button of the by-hand menu."""

    label: str
    rule: Callable[..., Frame]
    """Asks for targets and amounts, and does it. If it shows a hidden card it must `mark_irreversible`."""
    possible: Callable[[Any, int], bool] = lambda match, seat: True
    """Must depend on public facts only."""
    words: str = ""
    """A regex for the words in a card's text that suggest this tool. It matches the start of a word."""

    suits: Callable[[Card], bool] = lambda card: False
    """Whether the card suggests it, whatever its words."""

    def is_suggested_by(self, card: Card, text: str) -> bool:
        return self.suits(card) or bool(
            self.words and re.search(rf"(?<!\w)(?:{self.words})", text, re.IGNORECASE)
        )


class ByHand(Step):
    """Show the printed text, and let the player carry it out."""

    tools: ClassVar[Sequence[Tool]]
    """Given by each game's subclass."""
    also_changes: ClassVar[Sequence[str]] = ()
    """The keys of traits that the engine looks for only if a set watches them."""

    example = '{ by_hand = "Swap the top cards of both decks." }'

    by_hand: PrintedText

    def run(self, fx: EffectContext[Any]) -> None:
        this_step = Frame(fx.program, at=fx.at)
        bound = {name: values for name, values in fx.bound.items() if not name.startswith(TEXT_AT)}
        fx.match.then(_menu(fx.seat, 0, fx.origin, {**bound, TEXT_AT + fx.program: (fx.at,)}, (this_step,)))

    def watches(self) -> Iterable[str]:
        """Its player may make any change, so the engine cannot skip looking for one."""
        words = self.vocabulary
        tables = {"": words.stats, "limit:": words.stats, "cannot:": words.actions, "prevent:": words.harms}
        return [*(prefix + name for prefix, table in tables.items() for name in table), *self.also_changes]

    def words(self, voice: Voice) -> str:
        return self.by_hand


@rule("by_hand.menu")
def _menu(match: Machine[Any, Any], frame: Frame) -> None:
    card = match.cards[frame.origin.card]
    seat, done, name = frame.seat, frame.at, card.name
    step = steps_of(match.pool, frame.held[0].program)[frame.held[0].at]
    assert isinstance(step, ByHand)
    tools = {Option(tool.rule().program): tool for tool in step.tools}
    choices = {
        option: Choice(tool.label, tone=Tone.OWN if tool.is_suggested_by(card, step.by_hand) else Tone.PLAIN)
        for option, tool in tools.items()
    }
    usable = [option for option, tool in tools.items() if tool.possible(match, seat)]
    usable.sort(key=lambda option: choices[option].tone is Tone.PLAIN)
    (pick,) = match.ask(
        seat,
        f"{name}: do this by hand, then press Done.\n{step.by_hand}",
        [*(usable if done < MOST_STEPS else ()), PASS],
        kind=Kind.BY_HAND,
        labeller=choices.get,
    )
    label = tools[pick].label if pick in tools else _NOTHING
    begun = DoneByHand(seat, match.state.sequences[seat], name, step.by_hand, done + 1, label)
    # Doing nothing is a step too, as it may skip a cost or a drawback.
    if not match.is_sandbox and (pick != PASS or not (done or VOLUNTARY in frame.bound)):
        match.state.open_steps += (OpenStep(begun, _saved(match, frame)),)
    if pick == PASS:
        if not done:
            match.say(line_of(begun), entries="by-hand")
        match.then(_review(1 - seat))
        return
    for each in SEATS:
        match.end_pass_ahead(each)
    match.announce(line_of(begun), entries="by-hand")
    match.then(Frame(pick.verb, seat, 0, frame.origin, frame.bound), replace(frame, at=done + 1))


def line_of(step: DoneByHand) -> str:
    """What the log says as the step begins. An undo finds the step by it."""
    if step.tool == _NOTHING:
        return f"{PLAYER[step.seat]} does nothing by hand for {step.card}."
    return f"✋ {PLAYER[step.seat]} by hand for {step.words}."


def _saved(match: Machine[Any, Any], menu: Frame) -> str:
    """The match as it stood while the menu was open."""
    before = match.state.copy()
    before.open_steps, before.plans = (), ((), ())
    before.lanes[0].frames.append(menu)
    before.lanes[0].answers.clear()
    return codec_of(type(before)).dump_json(before).decode()


@rule("by_hand.review")
def _review(match: Machine[Any, Any], frame: Frame) -> None:
    state, seat = match.state, frame.seat
    theirs = [step.done for step in state.open_steps if step.done.seat != seat]
    # A stored answer must be consumed, even if the question would no longer be asked.
    if not match.recall(Kind.REVIEW) and theirs:
        if state.habits[seat].accept_this_turn and not state.held_result and len(theirs) <= MOST_WAIVED:
            state.open_steps = tuple(
                step if step.done.seat == seat else step._replace(waived=True) for step in state.open_steps
            )
            return
        done = sum(step.tool != _NOTHING for step in theirs)
        stakes = ", which ends the match" if state.held_result else ""
        what = counted(done, "step") if done else "nothing"
        prompt = f"{PLAYER[1 - seat]} did {what} by hand{stakes}. Is that right?"
        match.ask(seat, prompt, (PASS,), kind=Kind.REVIEW, labeller=passing("Accept"))
    state.open_steps = tuple(step for step in state.open_steps if step.done.seat == seat)


def resume_reviews(match: Machine[Any, Any]) -> None:
    """Ends "Accept all this turn" early, before something that a step could decide."""
    state = match.state
    for seat, habits in enumerate(state.habits):
        if habits.accept_this_turn:
            state.habits = with_item(state.habits, seat, habits._replace(accept_this_turn=False))


def hold_result(match: Machine[Any, Any]) -> None:
    """A match that ends while a step is open is not over until that step is accepted."""
    state = match.state
    state.held_result, state.result = state.result, None
    match.events[:] = [event for event in match.events if event.public != state.held_result.reason]
    state.lanes[0].frames[:] = [_end(), *(_review(seat) for seat in SEATS)]
    state.lanes[0].answers.clear()


@rule("by_hand.end")
def _end(match: Machine[Any, Any], frame: Frame) -> None:
    result, match.state.held_result = match.state.held_result, None
    match.finish(*result)
