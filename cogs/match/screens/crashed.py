"""What a player can do about a match that a bug has paused."""

from discord import ButtonStyle

from bot.records import MatchRecord
from cogs.ui.layout import Screen, button, notice


def crashed_screen(record: MatchRecord) -> Screen:
    may_void = not record.counts
    ending = "Voiding ends it with no result." if may_void else "Staff can void it with /staff match void."
    return notice(
        "### A fault has stopped this match\n"
        f"Give whoever hosts me the reference **{record.incident}**. The clocks are stopped.\n"
        f"Resume goes back to just before the fault, where another move may work. {ending}",
        button("Resume", "resume", record.id, style=ButtonStyle.primary),
        *([button("Void the match", "void", record.id)] if may_void else []),
        button("Concede", "concede", record.id, 0, style=ButtonStyle.danger),
    )
