"""/privacy."""

from contextlib import suppress

from discord import ButtonStyle, app_commands

from bot.errors import UserError
from bot.runtime.network import FAILURES
from bot.services.privacy.departures import KEPT_FOR_DAYS
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, may_attach, show
from cogs.common.options import anywhere
from cogs.common.routing import route
from cogs.ui.layout import CALM, OVER, Screen, button, notice

KEPT = f"""\
### What I keep about you
- Your Discord id, your settings, your time zone and your decks, with those that you have shown.
- On each server, your display name and username with your matches, leagues and ratings.
- Your calls for a judge, and staff actions by you or about you.

I keep none of your messages. A server's data is deleted {KEPT_FOR_DAYS} days after it removes me. \
Deleted data leaves my backups as they expire, normally within 8 days."""

WARNING = """\
### Delete your data on every server?
- Your decks, settings and challenges are deleted.
- You concede your matches under way, and drop out of your leagues.
- Past results stay for your opponents, under “Deleted member”. You lose your ratings.
- A block or a disqualification still holds, so your id is kept for that alone.
- Messages that I have already posted stay in their channels.

**This cannot be undone.**"""


class MemberPrivacy(Cog):
    works_anywhere = True

    @anywhere
    @app_commands.command(description="See what is kept about you, and export or delete it")
    async def privacy(self, interaction: Interaction) -> None:
        await self.say_what_is_kept(interaction)

    @route("privacy")
    async def say_what_is_kept(self, interaction: Interaction) -> None:
        choices = button("Export my data", "privacy_export"), button("Delete my data…", "privacy_warn")
        await show(interaction, notice(KEPT, *choices, accent=CALM))

    @route("privacy_export")
    async def send_export(self, interaction: Interaction) -> None:
        if not may_attach(interaction):
            raise UserError("I cannot attach files here. Use /privacy in a direct message with me.")
        screen = Screen()
        screen.text("### Your data", "Only you can see this. /replay has the moves of each finished match.")
        screen.file(*await self.bot.privacy.export(interaction.user.id, interaction.filesize_limit))
        screen.buttons([button("Back", "privacy")])
        await show(interaction, screen)

    @route("privacy_warn")
    async def warn(self, interaction: Interaction) -> None:
        confirm = button("Yes, delete it all", "privacy_delete", style=ButtonStyle.danger)
        await show(interaction, notice(WARNING, button("Keep my data", "privacy"), confirm, accent=OVER))

    @route("privacy_delete")
    async def delete(self, interaction: Interaction) -> None:
        result = await self.bot.privacy.delete(interaction.user.id)
        kept = " Only your id is kept, where you are blocked or disqualified." if result.id_kept else ""
        await show(interaction, notice(f"Your data is deleted.{kept}"))
        for challenge in result.challenges:
            await self.poster.edit_if_there(
                challenge.channel_id, challenge.message_id, notice("This challenge was closed.")
            )
        for role in result.roles:
            with suppress(*FAILURES):
                await self.poster.take_role(role)
        for match in result.matches:
            await self.bot.scheduler.advance_match(match)
        for league_id in result.leagues:
            await self.bot.scheduler.advance_league(league_id)
