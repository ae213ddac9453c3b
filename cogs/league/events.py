"""Lists a league's rounds among the server's scheduled events.

Nothing is stored: the bot knows its own events by the last line of their descriptions.
"""

import re
from datetime import UTC, datetime
from functools import partial

import discord

from bot.client import Duelhall
from bot.records.clock import MINUTE
from bot.records.leagues import League
from bot.runtime.network import is_temporary
from bot.services.leagues.schedule import RoundSpan, known_rounds
from bot.services.leagues.state import LeagueState
from cogs.common.posting import Poster
from cogs.league.screens.words import format_line
from cogs.ui.layout import jump_url
from cogs.ui.text import clipped, unmarked

SOONEST = MINUTE
"""Discord refuses an event that has begun, so that of a round which is open starts this far ahead."""
_MARK = re.compile(r"League (\d+), (?:round|season) (\d+)$")


def _date(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)


def _words(league: League, number: int) -> tuple[str, str]:
    """The event's name and description."""
    noun = league.round_noun
    mark = f"League {league.id}, {noun} {number}"
    description = f"{clipped(format_line(league), 800)}\nType /league show to take part.\n{mark}"
    return f"{unmarked(league.name)} · {noun.capitalize()} {number}", description


class RoundEvents(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._listed: dict[int, object] = {}

    async def update(self, state: LeagueState, channel_id: int) -> None:
        """A temporary failure is raised. After a refusal, the next change of the rounds tries again."""
        league, guild = state.league, self._bot.get_guild(state.league.guild_id)
        if guild is None or not guild.me.guild_permissions.create_events:
            self._listed.pop(league.id, None)
            return
        spans = known_rounds(state)
        fingerprint = [(span, _words(league, span.number)) for span in spans]
        if self._listed.get(league.id) != fingerprint:
            try:
                await self._match(guild, state, spans, jump_url(guild.id, channel_id))
            except discord.HTTPException as error:
                if is_temporary(error):
                    raise
        self._listed[league.id] = fingerprint
        if league.over:
            del self._listed[league.id]

    async def _match(
        self, guild: discord.Guild, state: LeagueState, spans: list[RoundSpan], place: str
    ) -> None:
        soonest = state.timestamp + SOONEST
        missing = {span.number: span for span in spans if span.end > soonest}
        for event in await self._throttled(partial(guild.fetch_scheduled_events, with_counts=False)):
            mark = _MARK.search(event.description or "")
            if not (mark and int(mark[1]) == state.league.id and event.creator_id == guild.me.id):
                continue
            span, has_begun = missing.get(int(mark[2])), event.start_time.timestamp() <= soonest
            if span is None or (has_begun and (span.start or 0) > soonest):  # its start can no longer move
                await self.unless_refused(event.delete)
            else:
                await self._edit(
                    event, state.league, missing.pop(span.number), None if has_begun else soonest
                )
        for span in missing.values():
            name, description = _words(state.league, span.number)
            await self._bot.throttle.turn()
            await guild.create_scheduled_event(  # not retried, as the list is read again first
                name=name,
                description=description,
                start_time=_date(max(span.start or 0, soonest)),
                end_time=_date(span.end),
                entity_type=discord.EntityType.external,
                privacy_level=discord.PrivacyLevel.guild_only,
                location=place,
            )

    async def _edit(
        self, event: discord.ScheduledEvent, league: League, span: RoundSpan, soonest: int | None
    ) -> None:
        name, description = _words(league, span.number)
        start = event.start_time if soonest is None else _date(max(span.start or 0, soonest))
        if (event.name, event.description, event.start_time, event.end_time) != (
            name,
            description,
            start,
            _date(span.end),
        ):
            moved = discord.utils.MISSING if start == event.start_time else start
            await self.unless_refused(
                partial(
                    event.edit, name=name, description=description, start_time=moved, end_time=_date(span.end)
                )
            )
