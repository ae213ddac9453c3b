"""/staff league create."""

from typing import Literal

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records import MatchSettings
from bot.records.clock import DAY, Pace
from bot.records.leagues import League, Style
from bot.records.spans import parse_span
from bot.services.decks.saved import tidy_name
from bot.services.leagues.state import LeagueState
from bot.services.matches import registry
from cogs.common.access import Rank, require
from cogs.common.interactions import Interaction, library_of, show
from cogs.common.moderation import actor
from cogs.common.options import GAME_CHOICES, suggest_house_rules
from cogs.common.suggesting import suggesting
from cogs.league.screens.words import STYLES, format_line, status_line
from cogs.play.locations import house_rules_for, location
from cogs.ui.layout import YOUR_MOVE, Screen, notice
from cogs.ui.text import plain
from rules.core.game import AnyGame
from rules.core.text.wording import listed

SIGN_UP = 2 * DAY
SEASON = 28 * DAY
ROUND = {Pace.LIVE: 3 * DAY, Pace.SLOW: 14 * DAY}


def _allowed_sets(game: AnyGame, written: str) -> tuple[str, ...]:
    names = {each.name.casefold(): each.name for each in game.pool.sets}
    whole = written.strip().casefold()
    asked = [whole] if whole in names else [part.strip() for part in whole.split(",") if part.strip()]
    if unknown := [name for name in asked if name not in names]:
        raise UserError(
            f"No {game.name} set is called “{unknown[0][:40]}”. There is {listed(list(names.values()))}."
        )
    return tuple(dict.fromkeys(names[name] for name in asked))


def _home_channel(interaction: Interaction, *preferred: int | None) -> int:
    """The league's channel. In a thread that is the parent channel, as a thread would be archived."""
    here = interaction.channel
    return location(interaction, *preferred, here.parent_id if isinstance(here, discord.Thread) else None)


class CreateLeague(app_commands.Group):
    @app_commands.command(description="Make a league. Only the name is needed")
    @app_commands.rename(style="format")
    @app_commands.describe(
        name="Its name",
        game="Which game",
        style="Swiss by default",
        best_of="1 by default",
        pace="Live by default",
        cut="Swiss: how many go on to a bracket",
        rounds="Swiss: how many rounds. By default the number of players decides",
        starts_in="How long sign-up lasts, as in 2h or 1w. 2d by default",
        round_length="Length of a round or season. Default: 3d live, 14d a game slow, 28d a season",
        automatic="False: no deadlines, and you advance it",
        check_in="Have players check in before the start. True by default",
        drop_after="No-shows that drop a player. 2 by default; 0 for never",
        house_rules="House rules, separated by commas",
        sets="The sets allowed, separated by commas. All by default",
        by_hand="Allow cards played by hand. True if this server has any",
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        style=[app_commands.Choice(name=name, value=style.value) for style, name in STYLES.items()],
    )
    @suggesting(house_rules=suggest_house_rules)
    async def create(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, 40],
        game: str | None = None,
        style: str = Style.SWISS.value,
        best_of: Literal[1, 3] = 1,
        pace: Literal["live", "slow"] = "live",
        cut: app_commands.Range[int, 2, 64] = 0,
        rounds: app_commands.Range[int, 1, 20] = 0,
        starts_in: str = "",
        round_length: str = "",
        automatic: bool = True,
        check_in: bool = True,
        drop_after: app_commands.Range[int, 0, 9] = 2,
        house_rules: str = "",
        sets: str = "",
        by_hand: bool = True,
    ) -> None:
        guild_id, server = await require(interaction, Rank.ORGANISER)
        library, kind, speed = await library_of(interaction), Style(style), Pace(pace)
        chosen = library.game(game or server.default_game or next(iter(library.games)))
        if not tidy_name(name):
            raise UserError("A league needs a name.")
        if (cut or rounds) and kind is not Style.SWISS:
            raise UserError("Only a Swiss league has a cut or a set number of rounds.")
        if starts_in and (kind is Style.LADDER or not automatic):
            raise UserError(
                "A ladder opens at once, and a league that is not automatic starts when you advance it."
            )
        usual = (
            SEASON if kind is Style.LADDER else ROUND[speed] * (best_of // 2 + 1 if speed is Pace.SLOW else 1)
        )
        league = League(
            guild_id=guild_id,
            channel_id=_home_channel(interaction, server.announcements),
            name=tidy_name(name),
            terms=MatchSettings(
                game=chosen.key,
                pace=speed,
                house_rules=house_rules_for(server, chosen, house_rules),
                by_hand=by_hand and chosen.pool.any_by_hand(chosen.pool.cards),
                rated=True,
            ),
            style=kind,
            best_of=best_of,
            cut=cut,
            swiss_rounds=rounds,
            round_length=parse_span(round_length) if round_length else usual,
            automatic=automatic,
            check_in=check_in,
            drop_after=drop_after,
            allowed_sets=_allowed_sets(chosen, sets),
            seed=registry.new_seed(),
        )
        line = actor(interaction).did("Created the league", league=league.name)
        state = await interaction.client.leagues.create(
            league, parse_span(starts_in) if starts_in else SIGN_UP, line
        )
        await show(interaction, _created_screen(interaction, state))
        await interaction.client.scheduler.advance_league(state.league.id)


def _created_screen(interaction: Interaction, state: LeagueState) -> Screen:
    league = state.league
    lines = (
        f"✅ **{plain(league.name)}** is open in <#{league.channel_id}>.",
        "" if league.is_ladder else status_line(state, interaction.client.game_time.as_timestamp),
        f"-# {format_line(league)}",
        ""
        if league.is_ladder
        else "-# /staff league advance starts it now. /staff league limit bans a card from it.",
    )
    return notice("\n".join(filter(None, lines)), accent=YOUR_MOVE)
