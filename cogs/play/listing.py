"""/matches."""

from discord import app_commands

from cogs.common.base import Cog
from cogs.common.interactions import Interaction, show
from cogs.common.routing import route
from cogs.play.screens import games_screen


class Listing(Cog):
    @app_commands.command(description="Find your matches and challenges on this server")
    @app_commands.guild_only()
    async def matches(self, interaction: Interaction) -> None:
        await self.show_page(interaction, 0)

    @route("matches")
    async def show_page(self, interaction: Interaction, page: int) -> None:
        user_id = interaction.user.id
        matches, challenges = await self.bot.match_listing.open_for(interaction.guild_id or 0, user_id)
        await show(interaction, games_screen(user_id, matches, challenges, page))
