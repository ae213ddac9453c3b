"""A lesson's screens: a match panel, with the instructions above the moves."""

from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.services.pictures import Pictures
from bot.services.sets.server_cards import Library
from cogs.match.screens.board import add_board
from cogs.match.screens.controls import DraftCursor, add_controls, suggestions
from cogs.match.screens.hand import add_hand
from cogs.match.screens.news import digest
from cogs.match.screens.reading import CardsInView
from cogs.match.screens.recap import RECAP_ROWS, recapped
from cogs.ui.layout import (
    OVER,
    YOUR_MOVE,
    Button,
    Screen,
    button,
    notice,
)
from cogs.ui.text import clipped, paragraphs, plain, told
from rules.core.drafts import Picks
from rules.core.engine.events import LogKind
from rules.core.engine.views import Decision
from rules.core.lessons import OPPONENT, Lesson, LessonScene
from rules.games import LESSONS

COACH = "Coach"
POINTER = "👉"
_MOST_SENTENCES = 4


@dataclass(frozen=True, slots=True)
class Learner:
    """The user taking the lesson, and what they can be shown."""

    name: str
    pictures: Pictures | None
    library: Library | None
    """The server's cards and bans, if matches can be played there."""

    @property
    def names(self) -> tuple[str, str]:
        return self.name, COACH


def choice_screen() -> Screen:
    return notice(
        "### Which game would you like to learn?\n"
        "You play a short game, one idea at a time. It takes about five minutes, and only you see it.",
        *(button(each.game.name, "learn", key, style=ButtonStyle.primary) for key, each in LESSONS.items()),
        accent=YOUR_MOVE,
    )


def _step_button(label: str, lesson: Lesson, number: int) -> Button:
    return button(label, "learn_step", lesson.game.key, number)


async def _add_table(screen: Screen, learner: Learner, lesson: Lesson, scene: LessonScene) -> None:
    visible, key = scene.view.visible, lesson.game.key
    screen.text(f"**Learn {lesson.game.name}**" + ("" if learner.pictures else f" · {visible.status}"))
    await add_board(screen, key, visible.board, learner.names, pictures=learner.pictures)
    # The last event of a finished match is its result, which has a line of its own.
    news = scene.news[: -1 if scene.view.result else None]
    screen.text(*digest(paragraphs(recapped(news, OPPONENT), learner.names), RECAP_ROWS))


def _other_move_note(learner: Learner, lesson: Lesson, number: int, decision: Decision, picks: Picks) -> str:
    """Describes what a move other than the lesson's would have done."""
    choice = decision.choices[picks[0]]
    if choice.passes:
        return "💡 That would move the game on, and there is something to try first."
    said = (line for line in lesson.what_if(number, picks) if line.kind is not LogKind.HEADING)
    lines = [told(line.text, learner.names) for line in said]
    effect = " ".join(lines[:_MOST_SENTENCES]) or plain(clipped(choice.detail, 300))
    return f"💡 That is allowed too{f', and would go like this: {effect}' if effect else '.'}"


def _as_begun(decision: Decision) -> Decision:
    """Marks a batch as begun. A lesson has no draft, so the controls would show Skip in place of Done."""
    return replace(decision, choices=tuple(replace(choice, passes=False) for choice in decision.choices))


def _pointing(decision: Decision, wanted: Picks) -> Decision:
    """Marks the lesson's move, and its group too, as a closed menu shows only the group's name."""
    group = decision.choices[wanted[0]].group
    choices = (
        replace(
            choice,
            label=f"{POINTER} {choice.label}" if at in wanted else choice.label,
            group=f"{POINTER} {group}" if choice.group == group != "" else choice.group,
        )
        for at, choice in enumerate(decision.choices)
    )
    return replace(decision, choices=tuple(choices))


async def step_screen(learner: Learner, lesson: Lesson, number: int, instead: Picks = ()) -> Screen:
    """`instead` is another move that the learner has just tried."""
    scene = lesson.scene(number)
    step, decision, key = scene.step, scene.view.decision, lesson.game.key
    if step is None or decision is None:
        return await _last_screen(learner, lesson, number)
    screen = Screen(YOUR_MOVE)
    await _add_table(screen, learner, lesson, scene)
    await add_hand(screen, key, scene.view, pictures=learner.pictures)
    screen.divider()
    screen.text(
        "" if instead else scene.recap,
        f"### {lesson.topics.index(step.topic) + 1} of {len(lesson.topics)} · {step.topic}",
        step.idea,
    )
    if instead:
        screen.text(
            _other_move_note(learner, lesson, number, decision, instead),
            f"For this lesson, follow the {POINTER}.",
        )
        decision = _pointing(decision, scene.wanted)
    if scene.mid_batch:
        decision = _as_begun(decision)
    screen.text(f"🎯 {step.task}", *(f"-# {line}" for line in suggestions(decision)))
    add_controls(
        screen, key, decision, DraftCursor(number), prefix="learn_", spotlight=scene.wanted if instead else ()
    )
    screen.divider()
    back = [_step_button("Previous step", lesson, number - 1)] if number else []
    screen.buttons([button("Read cards", "learn_read", key, number, 0), *back])
    return screen


def _about_a_first_match(library: Library | None, game: str) -> str:
    if library is None:
        return "For a whole match, use /play on a server that has Duelhall."
    deck = library.first_starter(game)
    return (
        f"Your first match uses the starter deck **{plain(deck.name)}**. {plain(deck.plan)}" if deck else ""
    )


async def _last_screen(learner: Learner, lesson: Lesson, number: int) -> Screen:
    scene, game = lesson.scene(number), lesson.game
    assert scene.view.result is not None
    screen = Screen(OVER)
    await _add_table(screen, learner, lesson, scene)
    screen.text(f"### 🏆 {told(scene.view.result.reason, learner.names)}", scene.recap)
    screen.divider()
    screen.text("### What to remember", *(f"- {point}" for point in lesson.script.summary))
    screen.text(
        _about_a_first_match(learner.library, game.key),
        "-# An unofficial lesson. /rule answers a question in your own words, and /card shows any card.",
    )
    if learner.library:
        screen.buttons([button("Play the easy computer", "first_match", game.key, style=ButtonStyle.success)])
    others = [
        button(f"Learn {each.game.name}", "learn", key) for key, each in LESSONS.items() if each != lesson
    ]
    screen.buttons([_step_button("Previous step", lesson, number - 1), *others])
    return screen


def cards_in_view_at(learner: Learner, lesson: Lesson, number: int) -> CardsInView:
    back, view = [_step_button("Back to the lesson", lesson, number)], lesson.scene(number).view
    return CardsInView(lesson.game, view, learner.names, back, (lesson.game.key, number), "learn_")
