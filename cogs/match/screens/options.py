"""A player's switches, in a match and outside one."""

from collections.abc import Mapping
from typing import NamedTuple

from discord import ButtonStyle

from bot.records import Preferences
from bot.services.matches.summary import MatchSummary
from cogs.match.screens.board import primer_button
from cogs.ui.layout import Screen, button, notice
from rules.core.engine.state import PromptSettings
from rules.games import GAMES


class Switch(NamedTuple):
    off: str
    """Empty for a switch that is shown only while it is on."""
    on: str
    turn_off: str = "Turn off"
    turn_on: str = "Turn on"


def _switches(details: str) -> dict[str, Switch]:
    return {
        "always_ask": Switch(
            "**Responses: quick mode.**\nThe game pauses only if you can respond. So a pause shows that you "
            "hold an answer, and a skipped step shows that you had no choice.",
            "**Responses: always ask.**\nThe game pauses for you even if you hold no response, so a pause "
            "tells your opponent nothing about your hand.",
            "Quick mode",
            "Always ask",
        ),
        "pass_ahead": Switch(
            "", "**You passed ahead.**\nThe game does not pause for your hand until your next turn.", "Undo"
        ),
        "pass_this_turn": Switch(
            "**Pass all this turn: off.**",
            "**Passing for the rest of this turn.**",
            turn_on="Pass",
        ),
        "accept_this_turn": Switch(
            "",
            "**Accepting all that your opponent does by hand this turn.**\nYou are still asked about a step "
            "that ends the match.",
        ),
        "standing_pass": Switch(
            "**Standing pass: off.**\nTurn it on to skip all your response windows in this match.",
            "**Standing pass: on.**\nYou are not asked to respond until you turn it off.",
        ),
        "pick_details": Switch(
            f"**Small choices are made for you:** {details}.",
            f"**You make the small choices:** {details}.",
            "Pick for me",
            "Let me pick",
        ),
        "text_only": Switch("**Pictures are on.**", "**Text only.**", "Show pictures", "Text only"),
        "remind_by_dm": Switch(
            "**Reminders by DM: off.**\nTurn them on if you mute a server where you play.",
            "**Reminders by DM: on.**\nI copy my mentions to you, except the turns of a live match.",
        ),
    }


def _add_switches(screen: Screen, values: Mapping[str, bool], details: str, action: str, *where: int) -> None:
    for name, switch in _switches(details).items():
        if name in values and (values[name] or switch.off):
            on = values[name]
            label = switch.turn_off if on else switch.turn_on
            screen.entry(switch.on if on else switch.off, button(label, action, *where, name, int(not on)))


def settings_screen(preferences: Preferences, note: str = "") -> Screen:
    screen = Screen()
    screen.text("### Your settings", note)
    _add_switches(screen, preferences._asdict(), "; ".join(game.details for game in GAMES.values()), "prefer")
    screen.text(
        "-# Responses and small choices are for new matches. For one under way, press Options on its panel. "
        "A league game starts on always ask, and a game against the computer in quick mode."
    )
    return screen


def options_screen(
    match: MatchSummary, seat: int, habits: PromptSettings, preferences: Preferences
) -> Screen:
    record = match.record
    screen = Screen()
    screen.text("### Options")
    values = {"text_only": preferences.text_only} | habits._asdict()
    _add_switches(screen, values, match.game.details, "switch", record.id)
    screen.divider()
    offered = record.draw_offer == seat
    draw = (
        button("Take back draw offer", "draw_refuse", record.id)
        if offered
        else button("Offer a draw", "draw_offer", record.id)
    )
    screen.buttons(
        [
            button("Back to my hand", "hand", record.id, style=ButtonStyle.primary),
            primer_button(record.id),
            *([] if record.against_computer else [draw, button("Call a judge", "call", record.id)]),
            button("Concede", "concede", record.id, 0, style=ButtonStyle.danger),
        ]
    )
    return screen


def concede_screen(match_id: int) -> Screen:
    return notice(
        "### Concede this match?\nYour opponent wins at once.",
        button("Yes, concede", "concede", match_id, 1, style=ButtonStyle.danger),
        button("Keep playing", "hand", match_id),
    )
