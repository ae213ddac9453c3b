"""The lines and buttons of hints and take-backs."""

from discord import ButtonStyle

from bot.records import MatchRecord
from cogs.match.screens.controls import DraftCursor, label_on_button
from cogs.ui.layout import Button, Screen, button
from cogs.ui.text import bold_name, clipped, plain, told
from rules.core.drafts import Hint
from rules.core.engine.views import Decision

_LONGEST_CURSOR = 70
"""What a component's id has room for."""


def add_hint(screen: Screen, match_id: int, decision: Decision, cursor: DraftCursor, hint: Hint) -> None:
    first, *rest = hint.labels
    # Passing is the one choice whose button is not always called what the choice is.
    for pick in hint.path[len(cursor.path)]:
        if decision.choices[pick].passes:
            first = label_on_button(decision, decision.choices[pick], cursor)
    text = f"💡 The expert computer would pick: **{clipped(plain(' → '.join((first, *rest))), 400)}**"
    if len(written := str(DraftCursor(cursor.sequence, hint.path))) <= _LONGEST_CURSOR:
        screen.entry(text, button("Do that", "hinted", match_id, written, style=ButtonStyle.success))
    else:
        screen.text(text)


def helping_buttons(record: MatchRecord, seat: int, cursor: DraftCursor | None) -> list[Button]:
    """`cursor` is the player's, if they have a decision."""
    buttons = [button("Hint", "hint", record.id, str(cursor))] if cursor and record.against_computer else []
    for mover, number, _ in record.undoable[-1:]:
        settled = record.takeback is not None or record.takeback_refused == number or record.holds
        if mover == seat and not settled and not (cursor and cursor.path):
            buttons.append(
                button("Undo" if record.against_computer else "Take back", "undo", record.id, number)
            )
    return buttons


def request_line(record: MatchRecord) -> str:
    if record.takeback is None:
        return ""
    asks = f"↩️ {bold_name(record.names[record.takeback])} asks to take their last move back"
    words = clipped(record.undoable[-1].words, 200)
    return f"{asks}: “{told(words, record.names)}”" if words else f"{asks}."


def answer_buttons(record: MatchRecord, seat: int | None) -> list[Button]:
    if record.takeback in (None, seat):
        return []
    number = record.undoable[-1].number
    return [
        button("Allow the take-back", "undo_allow", record.id, number, style=ButtonStyle.success),
        button("Let the move stand", "undo_refuse", record.id, number),
    ]
