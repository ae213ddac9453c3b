"""Steps done by hand, as the players, the spectators and the judges read them."""

from collections.abc import Callable, Sequence
from itertools import groupby

from discord import ButtonStyle

from bot.records import MatchRecord
from bot.services.matches.judging import MOST_CALLS, calls_left, needs_a_judge
from cogs.ui.layout import ROW_WIDTH, Button, Screen, button
from cogs.ui.text import bold_name, plain, sharing, told
from rules.core.engine.events import Line
from rules.core.engine.state import DoneByHand
from rules.core.engine.views import View

STEPS_IN_WORDS = 1200
PRINTED_IN_WORDS = 1300
MOST_STEP_BUTTONS = 5 * ROW_WIDTH


def quoted(text: str) -> str:
    """With an empty line after it, so that what was done never reads as part of what was printed."""
    return "".join(f"> {line}\n" for line in plain(text).splitlines() if line.strip())


def steps_in_words(
    steps: Sequence[DoneByHand], names: Sequence[str], *, already_shown: str = ""
) -> list[str]:
    """Each card's printed text, unless that is already shown, and then what was done for it."""
    done = sharing([_step_in_words(step, names) for step in steps], STEPS_IN_WORDS)
    abilities = [
        (ability, [words for _, words in run])
        for ability, run in groupby(zip(steps, done, strict=True), lambda each: _ability_of(each[0]))
    ]
    headed = [
        f"✋ {bold_name(names[seat])} by hand for **{plain(card)}**:\n{quoted(printed)}"
        for (seat, card, printed), _ in abilities
    ]
    lines = []
    for ((*_, printed), words), quote in zip(abilities, sharing(headed, PRINTED_IN_WORDS), strict=True):
        if printed != already_shown:
            lines.append(quote)
        lines += words
    return lines


def _ability_of(step: DoneByHand) -> tuple[int, str, str]:
    return step.seat, step.card, step.printed


def _step_in_words(step: DoneByHand, names: Sequence[str]) -> str:
    effects = told(" ".join(step.effects), names) or "nothing so far"
    return f"`{step.number}` {plain(step.tool)} → {effects}"


def without_open_steps(news: Sequence[Line], steps: Sequence[DoneByHand]) -> list[Line]:
    """Open steps are listed apart, so the news leaves them out."""
    if not steps:
        return list(news)
    begun = tuple(f"by hand for {step.words}." for step in steps)
    effects = [effect for step in steps for effect in step.effects]
    start = max((at for at, line in enumerate(news) if line.text.endswith(begun[0])), default=0)
    rest = (line for line in news[start:] if line.text not in effects and not line.text.endswith(begun))
    return [*news[:start], *rest]


def stakes(view: View, names: Sequence[str]) -> str:
    return f"If this stands: {told(view.held_result.reason, names)}" if view.held_result else ""


def _objectionable(view: View) -> list[DoneByHand]:
    return [step for step in view.open_steps if step.seat != view.seat]


def object_buttons(record: MatchRecord, view: View) -> list[Button]:
    steps = _objectionable(view)
    if not steps or record.holds:
        return []
    if len(steps) == 1:
        return [button("Object", "object", record.id, *steps[0].key, style=ButtonStyle.danger)]
    return [button("Object…", "objections", record.id, style=ButtonStyle.danger)]


def objection_hint(record: MatchRecord, view: View) -> str:
    steps = _objectionable(view)
    if not steps or record.holds or view.seat is None:
        return ""
    judged = [needs_a_judge(record, step) for step in steps]
    if not any(judged):
        return "-# Object undoes a step at once, with those after it."
    last = steps[judged.count(True) - 1].number
    which = "Object" if all(judged) else f"Objecting to step {last}{' or earlier' if last > 1 else ''}"
    left = calls_left(record, view.seat, objecting=True)
    return f"-# {which} calls a judge. You have {left} of {MOST_CALLS} calls left."


def step_buttons(steps: Sequence[DoneByHand], make: Callable[[str, DoneByHand], Button]) -> list[Button]:
    """If there are too many, the earliest: undoing one undoes the rest."""
    one_card = len({step.card for step in steps}) == 1
    return [
        make(f"Step {step.number}: {step.tool}" if one_card else step.words, step)
        for step in steps[:MOST_STEP_BUTTONS]
    ]


def objections_screen(record: MatchRecord, view: View) -> Screen | None:
    """None if there is nothing to object to."""
    steps = _objectionable(view)
    if not steps or record.holds:
        return None
    screen = Screen()
    screen.text(
        "### Which step is the first that is wrong?",
        *steps_in_words(steps, record.names),
        objection_hint(record, view),
    )
    screen.buttons(
        step_buttons(
            steps, lambda label, step: button(label, "object", record.id, *step.key, style=ButtonStyle.danger)
        )
    )
    screen.buttons([button("Back to my hand", "hand", record.id)])
    return screen
