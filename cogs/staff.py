"""/staff: setting a server up, and its judges' rulings."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.errors import RefusalError
from bot.records import Server
from cogs.access import Rank, require
from cogs.base import Cog
from cogs.interactions import Interaction, acknowledge, show
from cogs.lookup import lookup_for, one_card
from cogs.options import (
    GAME_CHOICES,
    Suggestions,
    games_meant,
    staff_root,
    suggest_cards,
    suggest_house_rules,
    suggestions,
)
from cogs.rulings import ask_for_ruling, show_rulings
from cogs.ui.staff import setup_screen
from rules import reference
from rules.core import house_rules as house
from rules.games import GAMES

Setting = Literal["organiser_role", "judge_role", "play_channel", "default_game"]


async def _suggest_rules(interaction: Interaction, typed: str) -> Suggestions:
    return suggestions(
        (f"{entry.title} · {game.name}", f"{game.key}/{entry.id}")
        for game in games_meant(interaction)
        for entry in reference.entries(game).values()
        if typed.casefold() in entry.title.casefold()
    )


class Staff(Cog):
    staff = staff_root("staff", "Set this server up, and keep its rulings")

    @staff.command(description="Set the staff roles, the play channel and the default game")
    @app_commands.describe(
        organiser_role="May change these settings, except the roles, and do all that judges do",
        judge_role="May add, edit and remove this server's rulings",
        play_channel="Challenges and matches go here, wherever /play is used",
        default_game="Meant when a command names no game",
        clear="A setting to take away",
    )
    @app_commands.choices(default_game=GAME_CHOICES)
    async def setup(
        self,
        interaction: Interaction,
        organiser_role: discord.Role | None = None,
        judge_role: discord.Role | None = None,
        play_channel: discord.TextChannel | None = None,
        default_game: str | None = None,
        clear: Setting | None = None,
    ) -> None:
        await acknowledge(interaction)
        named = {"organiser_role": organiser_role, "judge_role": judge_role, "play_channel": play_channel}
        changes: dict[str, Any] = {clear: None} if clear else {}
        changes |= {setting: value.id for setting, value in named.items() if value}
        changes |= {"default_game": default_game} if default_game else {}
        changes_roles = any(setting.endswith("_role") for setting in changes)
        guild_id, server = await require(interaction, Rank.MANAGER if changes_roles else Rank.ORGANISER)
        await self._save(interaction, guild_id, server.but(**changes))

    @staff.command(description="Set the house rules that matches and answers follow here")
    @app_commands.describe(game="Which game", rules="Switches separated by commas. Leave it out for none")
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(rules=suggest_house_rules)
    async def house_rules(self, interaction: Interaction, game: str, rules: str = "") -> None:
        await acknowledge(interaction)
        guild_id, server = await require(interaction, Rank.ORGANISER)
        written = house.written(house.parse(GAMES[game].house_rules, rules))
        await self._save(interaction, guild_id, server.but(house_rules=server.house_rules | {game: written}))

    async def _save(self, interaction: Interaction, guild_id: int, server: Server) -> None:
        await self.bot.store.servers.put(guild_id, server)
        await self._show_setup(interaction, server)

    async def _show_setup(self, interaction: Interaction, server: Server) -> None:
        assert interaction.guild is not None
        await show(interaction, setup_screen(interaction.guild, server, interaction.app_permissions))

    @staff.command(description="Show the set-up, and name each permission that I lack")
    async def check(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        _, server = await require(interaction, Rank.JUDGE)
        await self._show_setup(interaction, server)

    @staff.command(description="Add this server's own ruling on a card or a rule")
    @app_commands.describe(
        card="The card that it is about", rule="Or the rule that it is about", game="Which game"
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(card=suggest_cards, rule=_suggest_rules)
    async def ruling(
        self, interaction: Interaction, card: str = "", rule: str = "", game: str | None = None
    ) -> None:
        await require(interaction, Rank.JUDGE)
        lookup = await lookup_for(interaction)
        if bool(card) == bool(rule):
            raise RefusalError("Name either a card or a rule.")
        if card:
            cards, found = one_card(lookup, card, game)
            await ask_for_ruling(interaction, "card", cards.game.key, found.id)
            return
        for each in lookup.games(game):
            for entry in reference.entries(each).values():
                if rule.casefold() in (f"{each.key}/{entry.id}", entry.id, entry.title.casefold()):
                    await ask_for_ruling(interaction, "rule", each.key, entry.id)
                    return
        raise RefusalError(f"No rule is called “{rule[:50]}”. Pick it from the suggestions.")

    @staff.command(description="List this server's rulings, to edit or remove them")
    async def rulings(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        await show_rulings(interaction, 0)
