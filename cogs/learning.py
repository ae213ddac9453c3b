"""/learn."""

from discord import app_commands

from cogs.base import Cog
from cogs.interactions import Interaction, acknowledge
from cogs.options import anywhere


class Learning(Cog):
    @anywhere
    @app_commands.command(name="learn", description="Learn a game by playing it, in about five minutes")
    async def learn(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
