"""/league. Each command calls the handler of the matching button."""

import discord
from discord import app_commands

from bot.services.decks.saved import reference_to
from bot.services.leagues import reports
from bot.services.leagues.state import LeagueState
from bot.services.matches.judging import LONGEST_REASON
from cogs.common.interactions import Interaction
from cogs.common.options import suggest_decks
from cogs.common.routing import OPENS_FORM
from cogs.common.suggesting import suggesting
from cogs.league.player.join import JoinButtons
from cogs.league.player.lists import ListButtons
from cogs.league.player.matches import MatchButtons
from cogs.league.player.times import TimeButtons
from cogs.league.resolve import league_meant, league_option
from cogs.play.lobby import entrant


async def _meant(interaction: Interaction, named: str) -> int:
    return (await league_meant(interaction, named, interaction.user.id)).league.id


class Leagues(JoinButtons, ListButtons, MatchButtons, TimeButtons):
    group = app_commands.Group(name="league", description="Play in this server's leagues", guild_only=True)

    @group.command(name="list", description="List this server's leagues")
    async def list_command(self, interaction: Interaction) -> None:
        await self.list_leagues(interaction, 0)

    @group.command(name="show", description="Your place, your match and what to do next")
    @league_option
    async def show_command(self, interaction: Interaction, league: str = "") -> None:
        likely = await self.bot.leagues.likely_meant(interaction.guild_id or 0, interaction.user.id)
        if league or len(likely) == 1:
            await self.open_league(interaction, await _meant(interaction, league))
        else:
            await self.list_leagues(interaction, 0)

    @group.command(name="join", description="Enter a league, or replace your deck")
    @app_commands.describe(deck="Your deck. Leave it out to pick one")
    @suggesting(deck=suggest_decks)
    @league_option
    async def join_command(self, interaction: Interaction, deck: str = "", league: str = "") -> None:
        meant = (await league_meant(interaction, league)).league
        if deck:
            saved = await self.bot.decks.named(interaction.user.id, deck, meant.terms.game)
            await self.pick_deck(interaction, meant.id, reference_to(saved))
        else:
            await self.offer_league_decks(interaction, meant.id)

    @group.command(name="check_in", description="Confirm that you will play, before the league starts")
    @league_option
    async def check_in_command(self, interaction: Interaction, league: str = "") -> None:
        await self.check_in(interaction, await _meant(interaction, league))

    @group.command(name="play", description="Start your match, or open it")
    @league_option
    async def play_command(self, interaction: Interaction, league: str = "") -> None:
        await self.play(interaction, await _meant(interaction, league), 0, "")

    @group.command(name="offer", description="Offer your opponent times to play", extras=OPENS_FORM)
    @league_option
    async def offer_command(self, interaction: Interaction, league: str = "") -> None:
        await self.ask_for_times(interaction, await _meant(interaction, league), 0)

    @group.command(name="standings", description="The table, with tiebreakers")
    @league_option
    async def standings_command(self, interaction: Interaction, league: str = "") -> None:
        await self.standings(interaction, await _meant(interaction, league), 0, 0)

    @group.command(name="pairings", description="Who plays whom, and the results")
    @league_option
    async def pairings_command(self, interaction: Interaction, league: str = "") -> None:
        await self.pairings(interaction, await _meant(interaction, league), 0, 0)

    @group.command(name="challenge", description="Challenge another entrant of a ladder")
    @app_commands.describe(opponent="The player to challenge")
    @league_option
    async def challenge_command(
        self, interaction: Interaction, opponent: discord.User, league: str = ""
    ) -> None:
        await self.challenge_rival(interaction, await _meant(interaction, league), entrant(opponent))

    @group.command(name="report", description="Report a match played on paper, for your opponent to confirm")
    @app_commands.describe(
        score="Games that you won, lost and drew, as in 2-1",
        opponent="Whom you played. Needed on a ladder",
    )
    @league_option
    async def report_command(
        self,
        interaction: Interaction,
        score: app_commands.Range[str, 1, 20],
        opponent: discord.User | None = None,
        league: str = "",
    ) -> None:
        league_id = await _meant(interaction, league)
        await self.require_unblocked(interaction, entrant(opponent) if opponent else None)

        def edit(state: LeagueState, user_id: int) -> None:
            number = reports.pairing_against(state, user_id, opponent.id).number if opponent else 0
            reports.report(state, user_id, number, score)

        await self.change(interaction, league_id, edit)

    @group.command(name="deck", description="See your league deck, or anyone's once the lists are public")
    @app_commands.describe(member="Whose deck, if not yours")
    @league_option
    async def deck_command(
        self, interaction: Interaction, member: discord.User | None = None, league: str = ""
    ) -> None:
        await self.show_deck(interaction, await _meant(interaction, league), (member or interaction.user).id)

    @group.command(name="decks", description="Browse the published deck lists, and see the metagame")
    @league_option
    async def decks_command(self, interaction: Interaction, league: str = "") -> None:
        await self.deck_lists(interaction, await _meant(interaction, league), 0)

    @group.command(name="drop", description="Leave a league")
    @league_option
    async def drop_command(self, interaction: Interaction, league: str = "") -> None:
        await self.drop(interaction, await _meant(interaction, league), 0)

    @group.command(name="judge", description="Call a judge")
    @app_commands.describe(reason="What is the problem? Everyone will see this")
    @league_option
    async def judge_command(
        self, interaction: Interaction, reason: app_commands.Range[str, 1, LONGEST_REASON], league: str = ""
    ) -> None:
        await self.call_a_judge(interaction, await _meant(interaction, league), reason)
