"""A call for a judge: its public message, and what the players and the judge press."""

from discord import ButtonStyle, ui

from bot.records.matches import Call, MatchRecord
from bot.services.matches.judging import LONGEST_REASON, MOST_CALLS, calls_left, waits_for_a_ruling
from bot.services.matches.summary import MatchSummary
from cogs.match.screens.by_hand import quoted, stakes, step_buttons, steps_in_words
from cogs.ui.forms import Field, form
from cogs.ui.layout import CLOSED, OVER, Button, Screen, address, button, notice
from cogs.ui.text import bold_name, plain, relative, told
from rules.core.engine.state import SEATS

DRAW = len(SEATS)
"""In a button, where the winner's seat would be."""


def call_form(record: MatchRecord, seat: int) -> ui.Modal:
    example = "Everyone in the channel can read this, so do not name your hidden cards"
    return form(
        f"Call a judge ({calls_left(record, seat)} of {MOST_CALLS} calls left)",
        address("called", record.id, len(record.calls)),
        Field("reason", "What should the judge look at?", LONGEST_REASON, example=example),
    )


def hold_lines(match: MatchSummary) -> list[str]:
    record, call = match.record, match.record.open_call
    lines = [f"### ⏸️ On hold: {plain(', '.join(record.holds))}"]
    if call:
        lines.append(_what_about(record, call))
    return [*lines, f"-# The clocks are stopped.{f' {_lapse(match, call)}' if call else ''}"]


def _what_about(record: MatchRecord, call: Call) -> str:
    caller = bold_name(record.names[call.seat])
    if call.disputed:
        return f"{caller} objects to {plain(call.disputed.words)}. {plain(call.reason)}"
    return f"{caller} calls a judge:\n{quoted(call.reason)}"


def _lapse(match: MatchSummary, call: Call) -> str:
    if waits_for_a_ruling(match.record, call):
        return "The result counts, so the match waits until a judge rules or the players agree."
    then = "the step stands" if call.disputed else "play goes on"
    return f"With no ruling, {then} {relative(match.calls_lapse_at[call.number])}."


def players_buttons(record: MatchRecord, seat: int) -> list[Button]:
    """The ways in which a player can settle the call without a judge."""
    call = record.open_call
    if call and call.seat == seat:
        return [button("Withdraw the call", "call_withdraw", record.id, call.number)]
    if call and call.disputed:
        return [button("Agree to undo it", "call_agree", record.id, call.number)]
    return []


def call_screen(match: MatchSummary, call: Call) -> Screen:
    record, names = match.record, match.record.names
    screen = Screen(CLOSED if call.outcome else OVER)
    screen.text(f"### ⚖️ Judge call: {' vs '.join(map(bold_name, names))}", _what_about(record, call))
    screen.text(*steps_in_words(call.steps, names))
    if call.outcome:
        screen.text(told(call.outcome, names))
        return screen
    screen.text(stakes(match.view, names), f"-# {_lapse(match, call)}")
    where = record.id, call.number
    stand = button(
        "Let it stand" if call.steps else "Play on", "rule_stand", *where, style=ButtonStyle.success
    )
    undo = (
        button("Undo the step", "rule_undo", *where, *call.steps[0].key, style=ButtonStyle.primary)
        if len(call.steps) == 1
        else button("Undo a step…", "rule_steps", *where, style=ButtonStyle.primary)
    )
    screen.buttons([stand, *([undo] if call.steps else []), button("Log", "log", record.id, 0)])
    screen.buttons(
        [
            *(button(f"Award to {names[seat]}", "rule_end", *where, seat, 0) for seat in SEATS),
            button("Call it a draw", "rule_end", *where, DRAW, 0),
        ]
    )
    return screen


def undo_screen(record: MatchRecord, call: Call) -> Screen:
    screen = Screen()
    screen.text(
        "### Undo which step?", *steps_in_words(call.steps, record.names), "-# Those after it are undone too."
    )
    screen.buttons(
        step_buttons(
            call.steps, lambda label, step: button(label, "rule_undo", record.id, call.number, *step.key)
        )
    )
    return screen


def confirm_result_screen(record: MatchRecord, call: Call, winner: int) -> Screen:
    question = (
        "Call this match a draw?"
        if winner == DRAW
        else f"Award this match to {bold_name(record.names[winner])}?"
    )
    return notice(
        f"### {question}\nIt ends at once. To leave it as it is, dismiss this message.",
        button("Yes, end the match", "rule_end", record.id, call.number, winner, 1, style=ButtonStyle.danger),
    )
