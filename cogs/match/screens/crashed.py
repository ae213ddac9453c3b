"""What a player can do about a match that a bug has paused."""

from discord import ButtonStyle

from bot.records import MatchRecord
from cogs.ui.layout import Screen, button, notice


def crashed_screen(record: MatchRecord) -> Screen:
    may_void = not record.counts
    ending = "Voiding ends it with no result." if may_void else "Staff can void it with /staff match void."
    return notice(
        "### A bug paused this match\n"
        "Your clocks are paused too. Press **Resume** to go back to just before the bug and try a different "
        f"move. {ending}\nPlease send error code **{record.incident}** to the person who runs this bot.",
        button("Resume", "resume", record.id, style=ButtonStyle.primary),
        *([button("Void the match", "void", record.id)] if may_void else []),
        button("Concede", "concede", record.id, 0, style=ButtonStyle.danger),
    )
