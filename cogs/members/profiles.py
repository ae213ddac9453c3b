"""/profile, which a member's context menu has too, and /leaderboard."""

import discord
from discord import app_commands

from bot.errors import UserError
from cogs.common.interactions import Interaction, library_of, show
from cogs.common.options import GAME_CHOICES
from cogs.common.routing import route
from cogs.common.sharing import Sharing
from cogs.members.profile_screens import (
    MATCHES_A_PAGE,
    TOP,
    leaderboard_screen,
    profile_screen,
    unrated_screen,
)
from cogs.ui.layout import Screen


def _guild_id(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise UserError("Ratings belong to a server. Use this command on a server.")
    return interaction.guild_id


class Profiles(Sharing):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Profile", callback=self.profile_of))

    @app_commands.command(description="A member's rating, record and rated matches on this server")
    @app_commands.guild_only()
    @app_commands.describe(member="Who, if not you", game="Which game, if not the one that they play most")
    @app_commands.choices(game=GAME_CHOICES)
    async def profile(
        self, interaction: Interaction, member: discord.User | None = None, game: str | None = None
    ) -> None:
        await self._open(interaction, (member or interaction.user).id, game)

    async def profile_of(self, interaction: Interaction, member: discord.User) -> None:
        await self._open(interaction, member.id, None)

    async def _open(self, interaction: Interaction, user_id: int, game: str | None) -> None:
        game = game or await self.bot.ratings.usual_game(_guild_id(interaction), user_id)
        await self.open_profile(interaction, user_id, game, 0)

    @route("profile")
    async def open_profile(self, interaction: Interaction, user_id: int, key: str, page: int) -> None:
        await show(interaction, await self._profile(interaction, user_id, key, page))

    @route("show_profile")
    async def show_profile(self, interaction: Interaction, user_id: int, key: str, page: int) -> None:
        name = interaction.user.display_name
        await self.show_the_channel(interaction, await self._profile(interaction, user_id, key, page, name))

    @app_commands.command(description="This server's best players, and your place among them")
    @app_commands.guild_only()
    @app_commands.describe(game="Which game, if not the one that you play most")
    @app_commands.choices(game=GAME_CHOICES)
    async def leaderboard(self, interaction: Interaction, game: str | None = None) -> None:
        game = game or await self.bot.ratings.usual_game(_guild_id(interaction), interaction.user.id)
        await self.open_leaderboard(interaction, game)

    @route("leaderboard")
    async def open_leaderboard(self, interaction: Interaction, key: str) -> None:
        await show(interaction, await self._leaderboard(interaction, key))

    @route("show_leaderboard")
    async def show_leaderboard(self, interaction: Interaction, key: str) -> None:
        name = interaction.user.display_name
        await self.show_the_channel(interaction, await self._leaderboard(interaction, key, name))

    async def _profile(
        self, interaction: Interaction, user_id: int, key: str, page: int, shown_by: str | None = None
    ) -> Screen:
        game = (await library_of(interaction)).game(key)
        profile = await self.bot.ratings.profile(_guild_id(interaction), key, user_id, page, MATCHES_A_PAGE)
        return profile_screen(game, *profile, shown_by) if profile else unrated_screen(user_id, game)

    async def _leaderboard(self, interaction: Interaction, key: str, shown_by: str | None = None) -> Screen:
        game = (await library_of(interaction)).game(key)
        top, own = await self.bot.ratings.leaderboard(_guild_id(interaction), key, interaction.user.id, TOP)
        return leaderboard_screen(game, top, own, shown_by)
