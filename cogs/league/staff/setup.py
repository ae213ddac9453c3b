"""Making, editing and renewing a league, from a command, a button or the form."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord

from bot.errors import UserError
from bot.records import MatchSettings
from bot.records.clock import Pace
from bot.records.dates import LONGEST_DATE, AmbiguousTimeError, Reading
from bot.records.leagues import League, Phase
from bot.records.zones import UTC
from bot.services.decks.saved import LONGEST_NAME
from bot.services.leagues import editing, settings
from bot.services.leagues.service import Edit
from bot.services.leagues.settings import PRESETS, Options, Preset
from bot.services.leagues.state import LeagueState
from cogs.common.access import Rank, require
from cogs.common.base import Cog
from cogs.common.forms import answering_form, open_form
from cogs.common.interactions import Interaction, library_of, show
from cogs.common.moderation import actor
from cogs.common.routing import route
from cogs.league.resolve import league_by_id
from cogs.league.screens.setup import presets_screen, settings_screen, which_time_screen
from cogs.league.staff.base import act
from cogs.play.locations import house_rules_for, location
from cogs.ui.forms import Field
from cogs.ui.layout import address
from cogs.ui.text import clipped, plain
from rules.games import GAMES

_UNKNOWN = "That is not one of the options. Type /staff league create again."


def _home_channel(interaction: Interaction, *preferred: int | None) -> int:
    """The league's channel. In a thread that is the parent channel, as a thread would be archived."""
    here = interaction.channel
    return location(interaction, *preferred, here.parent_id if isinstance(here, discord.Thread) else None)


async def show_settings(interaction: Interaction, state: LeagueState) -> None:
    state = interaction.client.leagues.as_of_now(state)
    await show(interaction, settings_screen(state, f"### {plain(state.league.name)}"))


async def _show_opened(
    interaction: Interaction, state: LeagueState, *, zone_is_guessed: bool = False
) -> None:
    heading = f"✅ **{plain(state.league.name)}** is open in <#{state.league.channel_id}>."
    await show(interaction, settings_screen(state, heading, zone_is_guessed=zone_is_guessed))
    await interaction.client.scheduler.advance_league(state.league.id)


class Creation(NamedTuple):
    game: str
    by_hand: bool = True

    async def run(self, interaction: Interaction, options: Options) -> None:
        guild_id, server = await require(interaction, Rank.ORGANISER)
        bot, game = interaction.client, (await library_of(interaction)).game(self.game)
        terms = MatchSettings(
            game=game.key,
            pace=Pace.LIVE,
            house_rules=house_rules_for(server, game),
            by_hand=self.by_hand and game.pool.any_by_hand(game.pool.cards),
            rated=True,
        )
        usual = League(
            guild_id=guild_id,
            channel_id=_home_channel(interaction, server.announcements),
            name="",
            terms=terms,
            round_length=settings.ROUND[Pace.LIVE],
            zone=server.zone,
            seed=bot.dependencies.new_seed(),
        )
        league, start = settings.configured(usual, options, bot.game_time.as_timestamp(bot.game_time.now()))
        line = actor(interaction).did("Created the league", league=league.name)
        state = await bot.leagues.create(league, partial(settings.open_sign_up, start=start), line)
        is_dated = bool(options.starts_at or options.round_days)
        await _show_opened(
            interaction, state, zone_is_guessed=is_dated and league.zone == UTC and not server.time_zone
        )


class Editing(NamedTuple):
    league_id: int
    why: str = ""

    async def run(self, interaction: Interaction, options: Options) -> None:
        await require(interaction, Rank.ORGANISER)

        async def change(edit: Edit) -> str:
            done = editing.edit(edit.state, options)
            await interaction.client.leagues.require_unused_name(edit.state.league)
            return done

        state = await league_by_id(interaction, self.league_id)
        await act(interaction, state, self.why, change, neutral=partial(editing.is_neutral, options=options))


class NextSeason(NamedTuple):
    league_id: int

    async def run(self, interaction: Interaction, options: Options) -> None:
        await require(interaction, Rank.ORGANISER)
        await league_by_id(interaction, self.league_id)
        state = await interaction.client.seasons.open_next(self.league_id, options, actor(interaction))
        await _show_opened(interaction, state)


Request = Creation | Editing | NextSeason


class _Question(NamedTuple):
    request: Request
    options: Options
    readings: list[Reading]


async def carry_out(interaction: Interaction, request: Request, options: Options) -> None:
    """If the start is ambiguous, it asks which time is meant, and keeps the request until then."""
    try:
        await request.run(interaction, options)
    except AmbiguousTimeError as error:
        interaction.client.unsent.keep(
            interaction.user.id, interaction.id, _Question(request, options, error.readings)
        )
        await show(interaction, which_time_screen(error, interaction.id))


def _fields(zone: str, *, example: str, needs_start: bool) -> list[Field]:
    return [
        Field("name", "Name", LONGEST_NAME, example="Spring League"),
        Field(
            "starts_at",
            clipped(f"Starts ({zone.rpartition('/')[2].replace('_', ' ')} time, or name a zone)", 45),
            LONGEST_DATE,
            example=f"{example}, or 6 March 19:00",
            required=needs_start,
        ),
        Field("cap", "Most entrants, before a waiting list", 4, example="No limit", required=False),
        Field("description", "Description", settings.LONGEST_DESCRIPTION, required=False),
        Field("prizes", "Prizes", settings.LONGEST_PRIZES, required=False),
    ]


def _form_values(state: LeagueState) -> dict[str, str]:
    league = state.league
    values = {
        "name": league.name,
        "cap": str(league.cap or ""),
        "description": league.description,
        "prizes": league.prizes,
    }
    if league.phase is Phase.SIGN_UP and league.automatic:
        values["starts_at"] = (
            Reading(state.as_timestamp(league.deadline), league.zone).written if league.deadline else ""
        )
    return values


def _form_options(typed: dict[str, str]) -> Options:
    cap = typed.get("cap", "").strip() or "0"
    if not (cap.isascii() and cap.isdecimal() and len(cap) < 10):
        raise UserError(f"“{cap[:20]}” is not a number of entrants. Write one like 24, or leave it empty.")
    return Options(
        name=typed.get("name", ""),
        starts_at=typed.get("starts_at", "").strip() or None,
        cap=int(cap),
        description=typed.get("description", "")[: settings.LONGEST_DESCRIPTION],
        prizes=typed.get("prizes", "")[: settings.LONGEST_PRIZES],
    )


def _preset(key: str, game: str) -> Preset:
    if key not in PRESETS or game not in GAMES:
        raise UserError(_UNKNOWN)
    return PRESETS[key]


class LeagueSetup(Cog):
    @route("lg_presets")
    async def offer_presets(self, interaction: Interaction, game: str, repeats: int) -> None:
        await require(interaction, Rank.ORGANISER)
        if game not in GAMES:
            raise UserError(_UNKNOWN)
        await show(interaction, presets_screen(game, repeats=bool(repeats)))

    @route("lg_form", opens_form=True)
    async def ask_for_details(self, interaction: Interaction, key: str, game: str, repeats: int) -> None:
        (_, server), preset = await require(interaction, Rank.ORGANISER), _preset(key, game)
        fields = _fields(server.zone, example=preset.example, needs_start=not preset.is_ladder)
        await open_form(interaction, preset.title, address("lg_create", key, game, repeats), *fields)

    @route("lg_create")
    async def create(self, interaction: Interaction, key: str, game: str, repeats: int) -> None:
        await require(interaction, Rank.ORGANISER)
        preset = _preset(key, game)
        async with answering_form(interaction, address("lg_form", key, game, repeats)) as typed:
            options = replace(_form_options(typed), repeats=bool(repeats) and not preset.is_ladder)
            await carry_out(interaction, Creation(game), replace(preset.options, **options.given))

    @route("lg_edit", opens_form=True)
    async def ask_for_changes(self, interaction: Interaction, league_id: int) -> None:
        await require(interaction, Rank.ORGANISER)
        state = self.bot.leagues.as_of_now(await league_by_id(interaction, league_id))
        state.require_not_over()
        values, fields = (
            _form_values(state),
            _fields(state.league.zone, example="saturday 7pm", needs_start=False),
        )
        shown = (each._replace(value=values[each.name]) for each in fields if each.name in values)
        await open_form(interaction, f"Edit {state.league.name}", address("lg_edited", league_id), *shown)

    @route("lg_edited")
    async def edit(self, interaction: Interaction, league_id: int) -> None:
        await require(interaction, Rank.ORGANISER)
        state = self.bot.leagues.as_of_now(await league_by_id(interaction, league_id))
        async with answering_form(interaction, address("lg_edit", league_id)) as typed:
            options = _form_options(typed)
            if options.starts_at == _form_values(state).get("starts_at"):
                options = replace(options, starts_at=None)
            await carry_out(interaction, Editing(league_id), options)

    @route("lg_next")
    async def next_season(self, interaction: Interaction, league_id: int) -> None:
        await carry_out(interaction, NextSeason(league_id), Options())

    @route("lg_meant")
    async def time_meant(self, interaction: Interaction, question: int, at: int) -> None:
        await require(interaction, Rank.ORGANISER)
        asked: _Question | None = self.bot.unsent.get(interaction.user.id, question)
        if asked is None or at not in (zones := dict(asked.readings)):
            raise UserError("That question has been answered, or has expired. Type the command again.")
        self.bot.unsent.forget(interaction.user.id, question)
        await carry_out(interaction, asked.request, replace(asked.options, starts_at=f"<t:{at}> {zones[at]}"))
