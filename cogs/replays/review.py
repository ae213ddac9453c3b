"""The review of a finished match: the chances, and the decisions that cost most."""

import asyncio

from bot.services.replays import Viewing
from bot.services.reviews import Review
from cogs.match.screens.board import replay_button
from cogs.ui.layout import Screen, button
from cogs.ui.text import plain
from renderer.drawing.text import clipped
from renderer.shared.chances import chance_graph
from rules.ai.review import Mistake
from rules.core.engine.events import with_names
from rules.core.text.wording import counted

LONGEST_MOVE = 140
FIGURES_IN_WORDS = 8


def _percent(chance: float) -> str:
    """An estimate is never certain."""
    return f"{max(0.01, min(0.99, chance)):.0%}"


def _mistake(viewing: Viewing, number: int, mistake: Mistake) -> str:
    replay, names = viewing.replay, viewing.record.names
    played, better = (
        plain(clipped(with_names(move, names), LONGEST_MOVE)) for move in (mistake.played, mistake.better)
    )
    when = plain(replay.heading_of(replay.scene_at(mistake.position)))
    chances = f"{_percent(mistake.better_chance)} fell to {_percent(mistake.chance)}"
    return f"**{number}. {when}** · {chances}\nYou: {played}\nBetter: {better}"


async def review_screen(viewing: Viewing, review: Review, *, pictures: bool) -> Screen:
    record, seat, screen = viewing.record, viewing.seat or 0, Screen()
    chances, mistakes = review.chances, review.mistakes or ()
    screen.text("**Your chance of winning**")
    if pictures and len(chances) > 1:
        names, turns = (record.names[seat], record.names[1 - seat]), [each.turn for each in mistakes]
        screen.picture("chances", await asyncio.to_thread(chance_graph, chances, names, turns))
    elif figures := chances[: -1 : -(-len(chances) // FIGURES_IN_WORDS)]:
        screen.text(f"From start to end: {' → '.join(map(_percent, figures))}")
    if review.mistakes is None:
        screen.text(f"Looking at your {counted(review.decisions, 'decision')}. That can take half a minute.")
    elif not mistakes:
        screen.text("I found no move that was clearly better than one of yours.")
    for number, mistake in enumerate(mistakes, 1):
        screen.text(_mistake(viewing, number, mistake))
        screen.buttons([button("Play from here", "review_play", record.id, mistake.position)])
    screen.text("-# A computer's estimates, from what you could know then.")
    if not mistakes:
        screen.buttons([replay_button(record.id)])
    return screen
