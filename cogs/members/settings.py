"""/settings."""

from discord import app_commands

from cogs.common.base import Cog
from cogs.common.interactions import Interaction, show
from cogs.common.options import anywhere
from cogs.common.routing import route
from cogs.match.screens.options import settings_screen
from cogs.ui.layout import button
from cogs.ui.ping import Ping

_DMS_CLOSED = "⚠️ I could not DM you. Allow DMs in the server's Privacy Settings. I still mention you there."


class PlayerSettings(Cog):
    works_anywhere = True

    @anywhere
    @app_commands.command(
        description="Choose when you are asked to respond, pictures or text, and reminders by DM"
    )
    async def settings(self, interaction: Interaction) -> None:
        await show(interaction, settings_screen(await self.bot.preferences.of(interaction.user.id)))

    @route("prefer")
    async def prefer(self, interaction: Interaction, name: str, on: int) -> None:
        preferences = await self.bot.preferences.switch(interaction.user.id, name, on=bool(on))
        await show(interaction, settings_screen(preferences))
        if name == "remind_by_dm" and on:
            trial = Ping("🔔 Your reminders will come here.", [button("Turn off", "prefer", name, 0)])
            if not await self.poster.direct_messages.send(interaction.user.id, trial, nonce=interaction.id):
                await show(interaction, settings_screen(preferences, _DMS_CLOSED))
