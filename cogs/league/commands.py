"""/league. Each command is a way to one of the presses."""

import discord
from discord import app_commands

from bot.services.judging import LONGEST_REASON
from bot.services.leagues import reports
from bot.services.leagues.book import Book
from cogs.interactions import Interaction, acknowledge
from cogs.league.finding import WHICH, book_meant, candidates, suggest_leagues
from cogs.league.presses import LeaguePresses
from cogs.lobby import entrant
from cogs.options import suggest_decks

_league = app_commands.autocomplete(league=suggest_leagues)


async def _meant(interaction: Interaction, named: str) -> int:
    await acknowledge(interaction)
    return (await book_meant(interaction, named, interaction.user.id)).league.id


class Leagues(LeaguePresses):
    group = app_commands.Group(name="league", description="Play in this server's leagues", guild_only=True)

    @group.command(name="list", description="List this server's leagues")
    async def list_command(self, interaction: Interaction) -> None:
        await acknowledge(interaction)
        await self.list_leagues(interaction, 0)

    @group.command(name="show", description="Your place, your match and what to do next")
    @app_commands.describe(league=WHICH)
    @_league
    async def show_command(self, interaction: Interaction, league: str = "") -> None:
        await acknowledge(interaction)
        if league or len(await candidates(interaction, interaction.user.id)) == 1:
            await self.open_league(
                interaction, (await book_meant(interaction, league, interaction.user.id)).league.id
            )
        else:
            await self.list_leagues(interaction, 0)

    @group.command(name="join", description="Enter a league, or replace your deck")
    @app_commands.describe(deck="Your deck. Leave it out to pick one", league=WHICH)
    @app_commands.autocomplete(deck=suggest_decks, league=suggest_leagues)
    async def join_command(self, interaction: Interaction, deck: str = "", league: str = "") -> None:
        await acknowledge(interaction)
        meant = (await book_meant(interaction, league)).league
        if deck:
            await self.join(
                interaction, meant.id, await self.bot.decks.named(interaction.user.id, deck, meant.terms.game)
            )
        else:
            await self.offer_league_decks(interaction, meant.id)

    @group.command(name="check_in", description="Say that you are here for the start")
    @app_commands.describe(league=WHICH)
    @_league
    async def check_in_command(self, interaction: Interaction, league: str = "") -> None:
        await self.check_in(interaction, await _meant(interaction, league))

    @group.command(name="play", description="Start your match, or open it")
    @app_commands.describe(league=WHICH)
    @_league
    async def play_command(self, interaction: Interaction, league: str = "") -> None:
        await self.play(interaction, await _meant(interaction, league), 0, "")

    @group.command(name="standings", description="The table, with tiebreakers")
    @app_commands.describe(league=WHICH)
    @_league
    async def standings_command(self, interaction: Interaction, league: str = "") -> None:
        await self.standings(interaction, await _meant(interaction, league), 0, 0)

    @group.command(name="pairings", description="Who plays whom, and the results")
    @app_commands.describe(league=WHICH)
    @_league
    async def pairings_command(self, interaction: Interaction, league: str = "") -> None:
        await self.pairings(interaction, await _meant(interaction, league), 0, 0)

    @group.command(name="challenge", description="Challenge another entrant of a ladder")
    @app_commands.describe(opponent="Whom", league=WHICH)
    @_league
    async def challenge_command(
        self, interaction: Interaction, opponent: discord.User, league: str = ""
    ) -> None:
        league_id, player = await _meant(interaction, league), entrant(interaction.user)
        await self.bot.challenges.require_unblocked(interaction.guild_id or 0, player, entrant(opponent))
        await self.change(
            interaction, league_id, lambda book: reports.challenge(book, player.user_id, opponent.id)
        )

    @group.command(name="report", description="Report a match played on paper, for your opponent to confirm")
    @app_commands.describe(
        score="Games that you won, lost and drew, as in 2-1",
        opponent="On a ladder, whom you played",
        league=WHICH,
    )
    @_league
    async def report_command(
        self,
        interaction: Interaction,
        score: app_commands.Range[str, 1, 20],
        opponent: discord.User | None = None,
        league: str = "",
    ) -> None:
        league_id, player = await _meant(interaction, league), entrant(interaction.user)
        await self.bot.challenges.require_unblocked(interaction.guild_id or 0, player)

        def edit(book: Book) -> None:
            named = (
                opponent
                and book.league.is_ladder
                and reports.ladder_pairing(book, player.user_id, opponent.id)[0]
            )
            reports.report(book, player.user_id, named.number if named else 0, score)

        await self.change(interaction, league_id, edit)

    @group.command(name="deck", description="See your league deck, or anyone's once the lists are public")
    @app_commands.describe(member="Whose", league=WHICH)
    @_league
    async def deck_command(
        self, interaction: Interaction, member: discord.User | None = None, league: str = ""
    ) -> None:
        await self.show_deck(interaction, await _meant(interaction, league), (member or interaction.user).id)

    @group.command(name="drop", description="Leave a league")
    @app_commands.describe(league=WHICH)
    @_league
    async def drop_command(self, interaction: Interaction, league: str = "") -> None:
        await self.drop(interaction, await _meant(interaction, league), 0)

    @group.command(name="judge", description="Call a judge")
    @app_commands.describe(reason="What is the matter? Everyone will see this", league=WHICH)
    @_league
    async def judge_command(
        self, interaction: Interaction, reason: app_commands.Range[str, 1, LONGEST_REASON], league: str = ""
    ) -> None:
        await self.call_a_judge(interaction, await _meant(interaction, league), reason)
