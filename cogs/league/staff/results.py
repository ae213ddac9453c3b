"""/staff match: setting results, and ending or extending games."""

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records.spans import parse_span, span_words
from bot.services.leagues import reports, staff_actions
from bot.services.leagues.state import LeagueState
from bot.services.matches.live_match import A_JUDGE, LiveMatch
from cogs.common.access import Rank, has_rank, match_to_rule_on, require
from cogs.common.interactions import Interaction, show
from cogs.common.moderation import WHY, Why, log_action
from cogs.common.suggesting import MOST_SUGGESTIONS, Offer, has_every_word, suggesting, suggestions
from cogs.league.resolve import league_by_id, leagues_here
from cogs.league.screens.words import progress
from cogs.league.staff.base import act
from cogs.ui.layout import YOUR_MOVE, notice
from cogs.ui.text import event_name, plain

GAMES_SEARCHED = 500
LEAGUES_SEARCHED = 8


async def _suggest_pairings(interaction: Interaction, typed: str) -> list[Offer]:
    if not await has_rank(interaction, Rank.JUDGE):
        return []
    offers: list[Offer] = []
    for league in (await leagues_here(interaction))[:LEAGUES_SEARCHED]:
        league_state = await league_by_id(interaction, league.id)
        for pairing in sorted(
            league_state.pairings.values(), key=lambda each: (each.report is None, -each.number)
        ):
            heading = f"{league_state.versus(pairing)} · {pairing.title} · {league.name}"
            if len(pairing.players) > 1 and has_every_word(heading, typed):
                outcome = pairing.outcome
                state = (
                    f"{reports.score_words(outcome)} {outcome.how}"
                    if outcome
                    else progress(league_state, pairing)
                )
                offers.append(Offer(heading, f"{league.id}.{pairing.number}", state))
            if len(offers) >= MOST_SUGGESTIONS:
                return suggestions(offers)
    return suggestions(offers)


async def _suggest_games(interaction: Interaction, typed: str) -> list[Offer]:
    if not await has_rank(interaction, Rank.JUDGE):
        return []
    records = await interaction.client.match_listing.latest(
        interaction.guild_id or 0, GAMES_SEARCHED, finished=False
    )
    offers = (
        Offer(f"#{each.id} {' vs '.join(each.names)} · {event_name(each)}", str(each.id)) for each in records
    )
    return suggestions(offer for offer in offers if has_every_word(offer.name, typed))


def _numbers(written: str, count: int) -> list[int]:
    parts = written.strip().split(".")
    if len(parts) != count or not all(
        part.isascii() and part.isdecimal() and len(part) < 16 for part in parts
    ):
        raise UserError("Pick the match from the suggestions.")
    return list(map(int, parts))


class MatchCommands(app_commands.Group, name="match", description="Settle a match"):
    async def _pairing(self, interaction: Interaction, written: str) -> tuple[LeagueState, int]:
        await require(interaction, Rank.JUDGE)
        league_id, number = _numbers(written, 2)
        return await league_by_id(interaction, league_id), number

    @app_commands.command(description="Set or correct a league match's result")
    @app_commands.describe(
        match="Type a name to find it",
        score="The first player's score, as in 2-1. Or type: void, both lose",
        why=WHY,
    )
    @suggesting(match=_suggest_pairings)
    async def result(self, interaction: Interaction, match: str, score: str, why: Why) -> None:
        state, number = await self._pairing(interaction, match)
        await act(
            interaction,
            state,
            why,
            lambda edit: staff_actions.correct(edit.state, number, score),
            match=number,
        )

    @app_commands.command(description="Extend one league match's deadline")
    @app_commands.describe(match="Type a name to find it", by="As in 30m or 2d", why=WHY)
    @suggesting(match=_suggest_pairings)
    async def extend(self, interaction: Interaction, match: str, by: str, why: Why = "") -> None:
        state, number = await self._pairing(interaction, match)
        await act(
            interaction,
            state,
            why,
            lambda edit: staff_actions.extend(edit.state, parse_span(by), number),
            match=number,
        )

    async def _match(self, interaction: Interaction, written: str) -> LiveMatch:
        await require(interaction, Rank.JUDGE)
        return await match_to_rule_on(interaction, *_numbers(written, 1))

    async def _done(self, interaction: Interaction, match: LiveMatch, words: str, why: str) -> None:
        link = match.record.league
        league = (await league_by_id(interaction, link.id)).league.name if link else ""
        words = f"{words}: {' vs '.join(match.record.names)}"
        players = tuple(seat.player.user_id for seat in match.record.seats)
        await log_action(interaction, words, why, league=league, players=players)
        await show(interaction, notice(f"✅ {plain(words)}.", accent=YOUR_MOVE))
        await interaction.client.scheduler.advance_match(match)

    @app_commands.command(description="End a stuck game, league or casual")
    @app_commands.describe(game="Type a name to find it", why=WHY, winner="Leave it out for a draw")
    @suggesting(game=_suggest_games)
    async def end(
        self, interaction: Interaction, game: str, why: Why, winner: discord.User | None = None
    ) -> None:
        match = await self._match(interaction, game)
        seat = match.record.seat_of(winner.id) if winner else None
        if winner and seat is None:
            raise UserError(f"{winner.display_name} is not playing in that game.")
        await match.end_by_ruling(seat)
        words = "Called a game a draw" if seat is None else f"Awarded a game to {match.record.names[seat]}"
        await self._done(interaction, match, words, why)

    @app_commands.command(description="End a stuck game with no result. In a league it can be played again")
    @app_commands.describe(game="Type a name to find it", why=WHY)
    @suggesting(game=_suggest_games)
    async def void(self, interaction: Interaction, game: str, why: Why) -> None:
        match = await self._match(interaction, game)
        await match.void(f"{A_JUDGE} voids this game.")
        await self._done(interaction, match, "Voided a game", why)

    @app_commands.command(description="Add time to both clocks of a game")
    @app_commands.describe(game="Type a name to find it", by="As in 5m or 1d", why=WHY)
    @suggesting(game=_suggest_games)
    async def add_time(self, interaction: Interaction, game: str, by: str, why: Why = "") -> None:
        match, seconds = await self._match(interaction, game), parse_span(by)
        await match.add_time(seconds, f"{A_JUDGE} adds {span_words(seconds)} to both clocks.")
        await self._done(interaction, match, f"Added {span_words(seconds)} to the clocks", why)
