"""`/demo`, which only the demo has, and the message that holds its buttons."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
import simcord
from discord import app_commands

from bot.client import Duelhall
from bot.demo import members
from bot.demo.clock import DemoClock
from bot.errors import UserError
from bot.records import Entrant
from bot.records.leagues import Phase
from bot.records.spans import parse_span, span_words
from bot.services.leagues.state import LeagueState

Interaction = discord.Interaction[Duelhall]
Action = Callable[[Interaction], Awaitable[None]]

_PREFIX = "demo:"
_SEE_WHY = "/league show says where things stand."
_NO_LEAGUE = "No league is under way. Alice can open one with /staff league create."


class DemoBot(Duelhall):
    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """The demo's buttons are answered by their view. The router would refuse them as unknown."""
        if event_name != "interaction" or not args[0].data.get("custom_id", "").startswith(_PREFIX):
            super().dispatch(event_name, *args, **kwargs)


class DemoCommands(app_commands.Group, name="demo", description="Try a season in minutes"):
    def __init__(self, env: simcord.Env, bot: Duelhall, clock: DemoClock) -> None:
        super().__init__()
        self._env, self._bot, self._clock = env, bot, clock
        self._busy = asyncio.Lock()
        self._controls: discord.Message | None = None

    @app_commands.command(description="Move the clock on by a length of time")
    @app_commands.describe(length="Such as 50m, 2h, 3d or 1w")
    async def wait(self, interaction: Interaction, length: str) -> None:
        seconds = parse_span(length)
        await self._run(partial(self._wait, seconds), interaction, seconds)

    @app_commands.command(description="Move the clock on to the next thing that a league is waiting for")
    async def skip(self, interaction: Interaction) -> None:
        await self._run(self._skip, interaction)

    @app_commands.command(description="Have the other members join the league, or play their matches in it")
    async def others(self, interaction: Interaction) -> None:
        await self._run(self._others_act, interaction)

    async def _run(self, action: Action, interaction: Interaction, length: float = 0) -> None:
        async with self._busy:
            await action(interaction)
            await self._post_controls(interaction, length)

    async def _wait(self, length: float, interaction: Interaction) -> None:
        await self._move_to(self._bot.game_time.now() + length, interaction)

    async def _skip(self, interaction: Interaction) -> None:
        if not (leagues := await self._leagues(interaction)):
            raise UserError(_NO_LEAGUE)
        if (due := _next_due(leagues)) is None:
            raise UserError(f"No league is waiting for a time. {_SEE_WHY}")
        await self._move_to(due[0], interaction)

    async def _move_to(self, moment: float, interaction: Interaction) -> None:
        async def check_in() -> None:
            for league in await self._bot.leagues.running(interaction.guild_id or 0):
                await members.check_in(self._bot, league.id, interaction.user.id)

        await _stop_thinking(interaction)  # now, as its token lasts only 15 minutes
        await check_in()
        await self._clock.move_to(moment, check_in)

    async def _others_act(self, interaction: Interaction) -> None:
        viewer, others = interaction.user.id, self._others(interaction)
        if not (leagues := await self._leagues(interaction)):
            raise UserError(_NO_LEAGUE)
        if not (waiting := [state for state in leagues if members.next_action(state, viewer, others)]):
            own_match = any(state.open_for(viewer) for state in leagues)
            advice = "Play your match, or use /league report." if own_match else _SEE_WHY
            raise UserError(f"The others have nothing to do. {advice}")
        for state in waiting:
            await members.act(self._bot, state.league.id, viewer, others)
        await _stop_thinking(interaction)

    def _others(self, interaction: Interaction) -> list[Entrant]:
        backend = self._env.backend
        users = (backend.users[each] for each in backend.guilds[interaction.guild_id or 0].members)
        return [
            Entrant(user_id=user.id, name=user.name)
            for user in users
            if not user.bot and user.id != interaction.user.id
        ]

    async def _leagues(self, interaction: Interaction) -> list[LeagueState]:
        leagues = self._bot.leagues
        running = await leagues.running(interaction.guild_id or 0)
        return [leagues.as_of_now(await leagues.state(league.id)) for league in running]

    async def _post_controls(self, interaction: Interaction, length: float) -> None:
        """They replace the last, below whatever the bot has just announced."""
        game_time, leagues = self._bot.game_time, await self._leagues(interaction)
        viewer, others = interaction.user.id, self._others(interaction)
        lines = [f"🕒 It is <t:{game_time.as_timestamp(game_time.now())}:f>"]
        view = discord.ui.View(timeout=None)
        if verb := next(filter(None, (members.next_action(state, viewer, others) for state in leagues)), ""):
            self._add_button(view, f"Others {verb}", self._others_act)
        elif any(state.open_for(viewer) for state in leagues):
            self._add_button(view, "Opponent confirms", self._others_act)
        if due := _next_due(leagues):
            lines.append(f"-# Next: {_awaited(*due)} <t:{game_time.as_timestamp(due[0])}:R>.")
            self._add_button(view, "Skip ahead", self._skip)
        if length:
            self._add_button(view, f"Wait {span_words(length)}", partial(self._wait, length), length)
        if self._controls:
            with suppress(discord.NotFound):
                await self._controls.delete()
        assert isinstance(interaction.channel, discord.abc.Messageable)
        self._controls = await interaction.channel.send("\n".join(lines), view=view)

    def _add_button(self, view: discord.ui.View, label: str, action: Action, length: float = 0) -> None:
        async def press(interaction: Interaction) -> None:
            await interaction.response.defer()
            try:
                await self._run(action, interaction, length)
            except UserError as refusal:
                await interaction.followup.send(discord.utils.escape_markdown(str(refusal)), ephemeral=True)

        style = discord.ButtonStyle.secondary if view.children else discord.ButtonStyle.primary
        button = discord.ui.Button[discord.ui.View](label=label, style=style, custom_id=_PREFIX + label)
        button.callback = press  # type: ignore[method-assign, assignment]
        view.add_item(button)


async def _stop_thinking(interaction: Interaction) -> None:
    if interaction.type is discord.InteractionType.application_command:
        await interaction.delete_original_response()


def _next_due(leagues: list[LeagueState]) -> tuple[float, LeagueState] | None:
    times = [(at, state) for state in leagues if (at := state.due_at) is not None]
    return min(times, key=lambda each: each[0], default=None)


def _awaited(moment: float, state: LeagueState) -> str:
    league = state.league
    name, signing_up = discord.utils.escape_markdown(league.name), league.phase is Phase.SIGN_UP
    if moment == league.deadline:
        return f"{name} starts" if signing_up else f"{name}'s deadline"
    if signing_up and league.check_in and not league.checking_in:
        return f"check-in for {name} opens"
    if league.between_rounds:
        return f"{name}'s next round opens"
    return f"{name}'s reminder" if moment == league.warning_at else f"a match's time in {name}"
