"""Stepping through a finished match."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.records import MatchRecord
from bot.services.pictures import Pictures
from bot.services.replays import Viewing
from cogs.match.screens.board import add_board, replay_button, review_button
from cogs.match.screens.hand import cards_in_words
from cogs.match.screens.news import digest
from cogs.match.screens.recap import RECAP_ROWS
from cogs.ui.layout import Button, Screen, button, notice
from cogs.ui.paging import page_buttons
from cogs.ui.text import bold_name, event_name, paragraphs, plain
from rules.core.engine.events import LogKind, with_names

MATCHES_A_PAGE = 8
TURN_BUTTONS, NEXT_BUTTON = (0, 3), 2
"""Positions in the row of navigation buttons."""


def outcome_words(record: MatchRecord) -> str:
    """Returns raw text, which the caller must pass through `plain`."""
    if record.winner is None:
        return f"{' vs '.join(record.names)}, {'void' if record.void else 'drawn'}"
    return f"{record.names[record.winner]} beat {record.names[1 - record.winner]}"


def list_screen(records: Sequence[MatchRecord], member_id: int, page: int, *, more: bool) -> Screen:
    if not (records or more or page):
        return notice("No finished match is on record here yet.")
    screen = Screen()
    screen.text("### Finished matches")
    for record in records:
        when = f" · <t:{record.ended_at}:R>" if record.ended_at else ""
        screen.entry(
            f"**{plain(outcome_words(record))}**\n-# {plain(event_name(record))}{when}",
            replay_button(record.id),
        )
    turning = page_buttons(page, page + 1 + more, "replays", member_id)
    for each in turning:
        each.label = (each.label or "").partition(" (")[0]
    screen.buttons(turning)
    return screen


def _steppers(viewing: Viewing, at: int) -> list[Button]:
    last, starts = len(viewing.replay.scenes) - 1, viewing.replay.turn_starts
    targets = {
        "⏮ Turn": max((start for start in starts if start < at), default=at),
        "◀ Back": max(0, at - 1),
        "Next ▶": min(last, at + 1),
        "Turn ⏭": min((start for start in starts if start > at), default=at),
        "Start" if at == last else "End": 0 if at == last else last,
    }
    # Every button stays in its place, so that a thumb can rest on Next.
    buttons = [
        button(label, "replay", viewing.record.id, to, place)
        for place, (label, to) in enumerate(targets.items())
    ]
    for each, to in zip(buttons, targets.values(), strict=True):
        each.disabled = to == at
    buttons[NEXT_BUTTON].style = ButtonStyle.primary
    return buttons


def _hands_note(viewing: Viewing) -> str:
    if viewing.lists_private:
        return "Nobody sees another's hand while this league's lists are private."
    if all(seat.shows_hand or seat.player.computer for seat in viewing.record.seats):
        return "Both hands are open to everyone on this server."
    return "Hands are open to others only if both players allow it."


async def scene_screen(viewing: Viewing, at: int, *, by_turn: bool, pictures: Pictures | None) -> Screen:
    """With `by_turn`, lists the events of the whole turn, and not only of its last step."""
    record, replay, names = viewing.record, viewing.replay, viewing.record.names
    at = min(at, len(replay.scenes) - 1)
    scene, screen = replay.scenes[at], Screen()
    screen.text(f"-# {_hands_note(viewing)}")
    exports = [button("Log as text", "replay_log", record.id), button("Animation", "replay_film", record.id)]
    if viewing.seat is not None:
        shows = record.seats[viewing.seat].shows_hand
        exports.insert(0, review_button(record.id))
        exports.append(
            button(
                "Hide my hand" if shows else "Let others see my hand",
                "replay_hand",
                record.id,
                at,
                int(not shows),
            )
        )
    screen.buttons([*exports, button("Open in the sandbox", "replay_sandbox", record.id, at)])
    for seat in scene.hands:
        cards = replay.hand(scene, seat)
        whose = "Your hand" if seat == viewing.seat else f"{plain(names[seat])}'s hand"
        if cards and pictures:
            screen.text(f"-# {whose}")
            screen.picture(f"hand{seat}", await pictures.hand(record.terms.game, cards))
        elif cards:
            screen.text(cards_in_words(whose, cards, 300))
    happened = paragraphs(replay.turn_before(at) if by_turn else scene.lines, names)
    screen.text(
        f"{' vs '.join(map(bold_name, names))} · {plain(scene.status)}", *digest(happened, RECAP_ROWS)
    )
    await add_board(
        screen, record.terms.game, replay.board(scene), names, pictures=pictures, seat=viewing.seat or 0
    )
    # A chat keeps its bottom edge in view, so only the last row stays put as the heights above it change.
    screen.text(f"-# Step {at + 1} of {len(replay.scenes)}")
    screen.buttons(_steppers(viewing, at))
    return screen


def log_text(viewing: Viewing) -> str:
    record = viewing.record
    indents = {LogKind.HEADING: "\n", LogKind.ACTION: "", LogKind.EFFECT: "    ", LogKind.SCORE: "* "}
    lines = [indents[kind] + text for scene in viewing.replay.scenes for kind, text in scene.lines]
    heading = (
        f"{outcome_words(record)} · {event_name(record)}\nRecorded by Duelhall, an unofficial fan project.\n"
    )
    return with_names("\n".join([heading, *lines, ""]), record.names)
