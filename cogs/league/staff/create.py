"""/staff league create, edit and next_season."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records.clock import Pace
from bot.records.leagues import DeckChange, Style
from bot.services.leagues.settings import Options
from cogs.common.access import Rank, require
from cogs.common.interactions import Interaction, library_of, show
from cogs.common.moderation import WHY, Why
from cogs.common.options import GAME_CHOICES
from cogs.league.resolve import league_meant, league_option
from cogs.league.screens.setup import presets_screen
from cogs.league.staff import options as typed
from cogs.league.staff.setup import Creation, Editing, NextSeason, carry_out, show_settings
from cogs.play.locations import house_rules_for


class CreateLeague(app_commands.Group):
    @app_commands.command(description="Make a league. Leave the options out for a form")
    @app_commands.describe(
        game="Which game",
        starts_in="Or how long sign-up lasts. 2d by default",
        automatic="False: no deadlines, and you advance it",
        by_hand="Allow cards played by hand. True by default",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @typed.shared_options
    async def create(
        self,
        interaction: Interaction,
        name: typed.Name | None = None,
        game: str | None = None,
        starts_at: typed.Date | None = None,
        round_days: typed.Date | None = None,
        style: str | None = None,
        best_of: Literal[1, 3] | None = None,
        pace: Literal["live", "slow"] | None = None,
        cut: app_commands.Range[int, 2, 64] | None = None,
        rounds: app_commands.Range[int, 1, 20] | None = None,
        starts_in: str | None = None,
        round_length: str | None = None,
        cap: typed.Cap | None = None,
        description: typed.Description | None = None,
        prizes: typed.Prizes | None = None,
        repeat: bool | None = None,
        deck_change: str | None = None,
        automatic: bool | None = None,
        check_in: bool | None = None,
        drop_after: typed.NoShows | None = None,
        house_rules: str = "",
        sets: str = "",
        by_hand: bool = True,
        entrant_role: discord.Role | None = None,
        champion_role: discord.Role | None = None,
    ) -> None:
        _, server = await require(interaction, Rank.ORGANISER)
        library = await library_of(interaction)
        chosen = library.game(game or server.default_game or next(iter(library.games)))
        options = Options(
            name=name,
            description=description,
            prizes=prizes,
            style=Style(style) if style else None,
            best_of=best_of,
            cut=cut,
            swiss_rounds=rounds,
            cap=cap,
            automatic=automatic,
            check_in=check_in,
            drop_after=drop_after,
            deck_change=DeckChange(deck_change) if deck_change else None,
            repeats=repeat,
            allowed_sets=typed.allowed_sets(chosen, sets),
            entrant_role=typed.role_to_give(server, entrant_role),
            champion_role=typed.role_to_give(server, champion_role),
            pace=Pace(pace) if pace else None,
            house_rules=house_rules_for(server, chosen, house_rules) if house_rules else None,
            starts_at=starts_at,
            starts_in=starts_in,
            round_length=round_length,
            round_days=round_days,
        )
        if name is not None:
            await carry_out(interaction, Creation(chosen.key, by_hand), options)
        elif replace(options, repeats=None).given or not by_hand:
            raise UserError("Those options need a name too. Or leave them all out, for a form.")
        else:
            await show(interaction, presets_screen(chosen.key, repeats=bool(repeat)))

    @app_commands.command(description="Change a league's settings. Leave the options out to see them")
    @app_commands.describe(clear="A setting to remove", why=WHY)
    @typed.shared_options
    @league_option
    async def edit(
        self,
        interaction: Interaction,
        league: str = "",
        name: typed.Name | None = None,
        starts_at: typed.Date | None = None,
        round_days: typed.Date | None = None,
        round_length: str | None = None,
        cap: typed.Cap | None = None,
        description: typed.Description | None = None,
        prizes: typed.Prizes | None = None,
        repeat: bool | None = None,
        style: str | None = None,
        best_of: Literal[1, 3] | None = None,
        pace: Literal["live", "slow"] | None = None,
        cut: app_commands.Range[int, 0, 64] | None = None,
        rounds: app_commands.Range[int, 0, 20] | None = None,
        deck_change: str | None = None,
        check_in: bool | None = None,
        drop_after: typed.NoShows | None = None,
        house_rules: str = "",
        sets: str = "",
        entrant_role: discord.Role | None = None,
        champion_role: discord.Role | None = None,
        clear: Literal["entrant_role", "champion_role", "house_rules", "description", "prizes"] | None = None,
        why: Why = "",
    ) -> None:
        _, server = await require(interaction, Rank.ORGANISER)
        state = await league_meant(interaction, league)
        chosen = (await library_of(interaction)).game(state.league.terms.game)
        options = Options(
            name=name,
            description="" if clear == "description" else description,
            prizes="" if clear == "prizes" else prizes,
            style=Style(style) if style else None,
            best_of=best_of,
            cut=cut,
            swiss_rounds=rounds,
            cap=cap,
            check_in=check_in,
            drop_after=drop_after,
            deck_change=DeckChange(deck_change) if deck_change else None,
            repeats=repeat,
            allowed_sets=typed.allowed_sets(chosen, sets),
            entrant_role=0 if clear == "entrant_role" else typed.role_to_give(server, entrant_role),
            champion_role=0 if clear == "champion_role" else typed.role_to_give(server, champion_role),
            pace=Pace(pace) if pace else None,
            house_rules=house_rules_for(server, chosen, house_rules)
            if house_rules or clear == "house_rules"
            else None,
            starts_at=starts_at,
            round_length=round_length,
            round_days=round_days,
        )
        if options.given:
            await carry_out(interaction, Editing(state.league.id, why), options)
        else:
            await show_settings(interaction, state)

    @app_commands.command(description="Copy a league that is over, and invite its players")
    @app_commands.describe(name="By default, numbered on from the last", starts_at=typed.STARTS_AT)
    @league_option
    async def next_season(
        self,
        interaction: Interaction,
        league: str = "",
        name: typed.Name | None = None,
        starts_at: typed.Date | None = None,
    ) -> None:
        guild_id, _ = await require(interaction, Rank.ORGANISER)
        ended = [
            each
            for each in await interaction.client.leagues.of_server(guild_id)
            if each.over and not each.next_id
        ]
        state = await league_meant(interaction, league or (f"#{ended[0].id}" if len(ended) == 1 else ""))
        await carry_out(interaction, NextSeason(state.league.id), Options(name=name, starts_at=starts_at))
