"""Leagues that follow one another: opening the next season, and finding those before it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.errors import UserError
from bot.records.audit import Actor
from bot.records.clock import DAY
from bot.records.leagues import League, Phase, Status
from bot.records.privacy import is_anonymised
from bot.services.decks.saved import LONGEST_NAME
from bot.services.leagues import rounds, schedule, settings
from bot.services.leagues.service import Edit, LeagueService
from bot.services.leagues.state import LeagueState

SHORTEST_BREAK = 3 * DAY
"""The least time that players get to join a season that keeps to a day of the week."""

_NUMBERED = re.compile(r"(?i)(?<=season )\d{1,4}\b|(?<=\bs)\d{1,4}$")
_CARRIED_OVER = {
    *("guild_id", "channel_id", "description", "prizes", "terms", "style", "best_of", "cut", "zone"),
    *("round_length", "round_days", "starts_at", "automatic", "check_in", "drop_after", "allowed_sets"),
    *("limits", "cap", "deck_change", "entrant_role", "champion_role", "repeats"),
}


class PastSeason(NamedTuple):
    league: League
    number: int
    """A ladder's season, or else 0."""
    champion: str | None


def _next_name(league: League) -> str:
    if found := _NUMBERED.search(league.name):
        name = f"{league.name[: found.start()]}{int(found[0]) + 1}{league.name[found.end() :]}"
        if len(name) <= LONGEST_NAME:
            return name
    ending = f" Season {league.season + 1}"
    return league.name[: LONGEST_NAME - len(ending)].rstrip() + ending


def _copied(league: League, seed: str) -> League:
    keeps_rounds = league.rounds_chosen or not league.round
    return League(
        **{name: getattr(league, name) for name in _CARRIED_OVER},
        name=_next_name(league),
        swiss_rounds=league.swiss_rounds if keeps_rounds else 0,
        season=league.season + 1,
        previous_id=league.id,
        seed=seed,
    )


def _on_the_usual_day(league: League, now: int) -> tuple[League, int | None]:
    """The next season starts on the weekday and at the hour that this one did."""
    if (weekly := schedule.start_days(league)) is None:
        return league, None
    start, days = weekly.next_from(now + SHORTEST_BREAK), league.round_days
    if days:
        days = days.starting(days.but(weeks=1).next_from(start))
    return league.but(starts_at=start, round_days=days), start


def _invite(last: LeagueState, start: int | None, state: LeagueState) -> None:
    settings.open_sign_up(state, start)
    invited = [user for user in last.with_status(Status.IN, Status.LEFT_OUT) if not is_anonymised(user)]
    text = (
        f"Sign-up is open, and the players of {last.league.name} are invited. {settings.start_words(state)}"
    )
    state.announce(text.strip(), invited, action="invite")


def ladder_champions(state: LeagueState) -> dict[int, int | None]:
    """By season, for those that are decided."""
    league = state.league
    ended = range(1, league.round + (league.phase is Phase.FINISHED))
    return {each: rounds.winner(state, each) for each in ended if each not in league.undecided_seasons}


@dataclass
class Seasons:
    _leagues: LeagueService
    _new_seed: Callable[[], str]

    async def open_next(self, league_id: int, options: settings.Options, by: Actor) -> LeagueState:
        async with self._leagues.editing(league_id) as edit:
            league = edit.state.league
            if league.is_ladder and not league.over:
                raise UserError("A ladder opens each season by itself. /staff league advance does it now.")
            if not league.over:
                raise UserError(
                    f"{league.name} is not over. To have its next season open by itself, "
                    "use /staff league edit repeat:True."
                )
            if league.next_id:
                following = (await self._leagues.state(league.next_id)).league
                raise UserError(f"The season after {league.name} is {following.name}.")
            return await self._follow(edit, options, by)

    async def open_next_if_due(self, league: League) -> int | None:
        """Returns the id of the season that it opened."""
        if not _is_due(league):
            return None
        async with self._leagues.editing(league.id) as edit:
            try:
                if _is_due(edit.state.league):
                    return (await self._follow(edit, settings.Options(), None)).league.id
            except UserError as refusal:
                edit.state.set(repeats=False)
                edit.state.announce(f"The next season did not open. {refusal} Then press Next season.")
        return None

    async def _follow(self, edit: Edit, options: settings.Options, by: Actor | None) -> LeagueState:
        last = edit.state
        league, start = settings.configured(_copied(last.league, self._new_seed()), options, last.timestamp)
        if start is None:
            league, start = _on_the_usual_day(league, last.timestamp)
        line = by.did(f"Opened the season after {last.league.name}", league=league.name) if by else None
        return await self._leagues.create(league, partial(_invite, last, start), line, after=edit)

    async def of(self, state: LeagueState) -> list[PastSeason]:
        """All the seasons that this league is one of, latest first."""
        leagues = {each.id: each for each in await self._leagues.of_server(state.league.guild_id, whole=True)}
        latest = state.league
        while latest.next_id in leagues:
            latest = leagues[latest.next_id]
        series = [latest]
        while (earlier := leagues.get(series[-1].previous_id or 0)) is not None:
            series.append(earlier)
        champions, seasons = await self._leagues.champions(series), []
        for league in series:
            if league.is_ladder:
                ladder = await self._leagues.state(league.id)
                won = reversed(ladder_champions(ladder).items())
                seasons += [PastSeason(league, n, ladder.name(user) if user else None) for n, user in won]
            else:
                seasons.append(PastSeason(league, 0, champions.get(league.id)))
        return seasons


def _is_due(league: League) -> bool:
    return league.repeats and league.phase is Phase.FINISHED and not (league.next_id or league.ended_by_staff)
