"""Abilities that are only text. Their player carries them out with the game's own verbs, in public.

Each step keeps the state from before it until the opponent has accepted it, so an objection can undo it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from pydantic import StringConstraints

from rules.core.events import PLAYER
from rules.core.language import Effect, Step
from rules.core.machine import Machine, rule
from rules.core.questions import PASS, Choice, Kind, Option, Tone, passing
from rules.core.state import SEATS, DoneByHand, Frame, OpenStep, codec_of
from rules.core.wording import Voice, counted

MOST_STEPS = 20
"""For one ability."""
LONGEST_TEXT = 600
KINDS = (Kind.BY_HAND, Kind.REVIEW)
"""The questions that are about the open steps."""

PrintedText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)]


@dataclass(frozen=True, slots=True)
class Tool:
    """One of a game's verbs, as a button."""

    label: str
    rule: Callable[..., Frame]
    """Asks for the targets and amounts, and does it. It must `seal` if it shows anyone a hidden card."""
    possible: Callable[[Any, int], bool] = lambda game, seat: True
    """Judged on public facts alone."""


class ByHand(Step):
    """Show the printed text, and let the player carry it out."""

    tools: ClassVar[Sequence[Tool]]
    """Given by each game's subclass."""

    by_hand: PrintedText

    def run(self, fx: Effect[Any]) -> None:
        this_step = Frame(fx.program, at=fx.at)
        fx.game.then(_menu(fx.seat, 0, fx.origin, fx.bound, (this_step,)))

    def words(self, voice: Voice) -> str:
        return self.by_hand


@rule("by_hand.menu")
def _menu(game: Machine[Any, Any], frame: Frame) -> None:
    seat, done, name = frame.seat, frame.at, game.cards[frame.origin.card].name
    step = game.pool.programs[frame.held[0].program][frame.held[0].at]
    assert isinstance(step, ByHand)
    labels = {Option(tool.rule().program): tool.label for tool in step.tools}
    usable = [Option(tool.rule().program) for tool in step.tools if tool.possible(game, seat)]
    (pick,) = game.ask(
        seat,
        f"{name}: do this by hand, then press Done.\n{step.by_hand}",
        [*(usable if done < MOST_STEPS else ()), PASS],
        kind=Kind.BY_HAND,
        labeller=lambda option: Choice(labels[option], tone=Tone.OWN) if option in labels else None,
    )
    if pick == PASS:
        if not done:
            game.say(f"{PLAYER[seat]} does nothing by hand for {name}.")
        game.then(_review(1 - seat))
        return
    begun = DoneByHand(seat, game.state.sequences[seat], name, step.by_hand, done + 1, labels[pick])
    game.state.open_steps += (OpenStep(begun, _saved(game, frame)),)
    game.announce(f"✋ {PLAYER[seat]} by hand for {begun.words}.")
    game.then(Frame(pick.verb, seat, 0, frame.origin, frame.bound), replace(frame, at=done + 1))


def _saved(game: Machine[Any, Any], menu: Frame) -> str:
    """The match as it stood while the menu was open."""
    before = game.state.copy()
    before.open_steps, before.plans = (), ((), ())
    before.lanes[0].frames.append(menu)
    before.lanes[0].answers.clear()
    return codec_of(type(before)).dump_json(before).decode()


@rule("by_hand.review")
def _review(game: Machine[Any, Any], frame: Frame) -> None:
    state, seat = game.state, frame.seat
    theirs = sum(step.done.seat != seat for step in state.open_steps)
    # An answer that was given must be used up, though the need to ask may have gone with it.
    if (
        not game.recall(Kind.REVIEW)
        and theirs
        and (state.held_result or not state.habits[seat].accept_this_turn)
    ):
        stakes = ", which ends the match" if state.held_result else ""
        prompt = f"{PLAYER[1 - seat]} did {counted(theirs, 'step')} by hand{stakes}. Is that right?"
        game.ask(seat, prompt, (PASS,), kind=Kind.REVIEW, labeller=passing("Accept"))
    state.open_steps = tuple(step for step in state.open_steps if step.done.seat == seat)


def hold_result(game: Machine[Any, Any]) -> None:
    """A match that ends while a step is open is not over until that step is accepted."""
    state = game.state
    state.held_result, state.result = state.result, None
    game.events[:] = [event for event in game.events if event.public != state.held_result.reason]
    state.lanes[0].frames[:] = [_end(), *(_review(seat) for seat in SEATS)]
    state.lanes[0].answers.clear()


@rule("by_hand.end")
def _end(game: Machine[Any, Any], frame: Frame) -> None:
    result, game.state.held_result = game.state.held_result, None
    game.finish(*result)
