"""What the cogs have in common."""

from discord.ext import commands

from bot.client import Duelhall
from bot.errors import RefusalError
from bot.records import Challenge
from bot.services.matches.live_match import Room
from cogs.common.interactions import Interaction
from cogs.match.display.match_display import Stage
from cogs.play.screens import closed_screen


class Cog(commands.Cog):
    works_anywhere = False
    """Whether its controls work on a server that the bot has not joined."""

    def __init__(self, bot: Duelhall, stage: Stage) -> None:
        self.bot = bot
        self.stage = stage

    async def room(self, interaction: Interaction, match_id: int) -> Room:
        room = await self.bot.matches.room(match_id)
        if room.record.guild_id != interaction.guild_id:
            raise RefusalError("That match is on another server.")
        return room

    async def seated(self, interaction: Interaction, match_id: int) -> tuple[Room, int]:
        room = await self.room(interaction, match_id)
        return room, room.seat(interaction.user.id)

    async def show_closed(self, challenge: Challenge, fate: str) -> None:
        screen = closed_screen(challenge, fate)
        await self.stage.edit_if_there(challenge.channel_id, challenge.message_id, screen)
