"""/profile and /leaderboard."""

import discord
from discord import app_commands

from bot.errors import UserError
from cogs.common.interactions import Interaction, acknowledge, library_of, show
from cogs.common.options import GAME_CHOICES
from cogs.common.routing import route
from cogs.common.sharing import Sharing
from cogs.members.profile_screens import (
    MATCHES_A_PAGE,
    TOP,
    history_pages,
    leaderboard_screen,
    profile_screen,
    unrated_screen,
)
from cogs.ui.layout import Screen
from rules.games import GAMES


def _guild_id(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise UserError("Ratings belong to a server. Ask on one.")
    return interaction.guild_id


class Profiles(Sharing):
    @app_commands.command(description="A member's rating, record and rated matches on this server")
    @app_commands.guild_only()
    @app_commands.describe(member="Who, if not you", game="Which game, if not the one that they play most")
    @app_commands.choices(game=GAME_CHOICES)
    async def profile(
        self, interaction: Interaction, member: discord.User | None = None, game: str | None = None
    ) -> None:
        await acknowledge(interaction)
        user_id = (member or interaction.user).id
        await self.open_profile(interaction, user_id, game or await self._usual_game(interaction, user_id), 0)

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
        await acknowledge(interaction)
        await self.open_leaderboard(
            interaction, game or await self._usual_game(interaction, interaction.user.id)
        )

    @route("leaderboard")
    async def open_leaderboard(self, interaction: Interaction, key: str) -> None:
        await show(interaction, await self._leaderboard(interaction, key))

    @route("show_leaderboard")
    async def show_leaderboard(self, interaction: Interaction, key: str) -> None:
        name = interaction.user.display_name
        await self.show_the_channel(interaction, await self._leaderboard(interaction, key, name))

    async def _usual_game(self, interaction: Interaction, user_id: int) -> str:
        """The member's, or else the server's."""
        guild_id = _guild_id(interaction)
        places = {key: await self.bot.store.ratings.place(guild_id, key, user_id) for key in GAMES}
        default = (await self.bot.store.servers.get(guild_id)).default_game
        played = {key: place.career.played if place else 0 for key, place in places.items()}
        return max(GAMES, key=lambda key: (played[key], key == default))

    async def _profile(
        self, interaction: Interaction, user_id: int, key: str, page: int, shown_by: str | None = None
    ) -> Screen:
        guild_id, ratings = _guild_id(interaction), self.bot.store.ratings
        game = (await library_of(interaction)).game(key)
        place = await ratings.place(guild_id, key, user_id)
        if place is None:
            return unrated_screen(user_id, game)
        page = min(page, history_pages(place.career) - 1)
        history = await ratings.history(guild_id, key, user_id, MATCHES_A_PAGE, page * MATCHES_A_PAGE)
        return profile_screen(game, place, history, page, shown_by)

    async def _leaderboard(self, interaction: Interaction, key: str, shown_by: str | None = None) -> Screen:
        guild_id, ratings = _guild_id(interaction), self.bot.store.ratings
        game = (await library_of(interaction)).game(key)
        own = await ratings.place(guild_id, key, interaction.user.id)
        return leaderboard_screen(game, await ratings.top(guild_id, key, TOP), own, shown_by)
