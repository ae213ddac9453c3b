"""Makes Discord show a league: its status message, and the announcements that are waiting."""

import logging
from contextlib import suppress

import discord

from bot.client import Duelhall
from bot.records import Server
from bot.records.leagues import Notice
from bot.runtime.network import FAILURES, is_temporary
from bot.runtime.retries import RETRY_AFTER, RetryBackoff
from bot.services.leagues.conflicts import ActionScope
from bot.services.leagues.state import LeagueState
from bot.services.scheduler import LeagueShown
from cogs.common.posting import Poster
from cogs.league.screens.home import home_screen
from cogs.league.screens.notices import notice_ping, pairings_in
from cogs.match.display.judge_pings import JudgePings
from cogs.ui.text import unmarked

log = logging.getLogger(__name__)


class LeagueDisplay(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._fingerprints: dict[int, int] = {}
        self._refusals = RetryBackoff()
        self._judges = JudgePings(bot)

    async def show(self, state: LeagueState) -> LeagueShown:
        leagues, league_id = self._bot.leagues, state.league.id
        if self.has_left(state.league.guild_id):
            self._refusals.forget(league_id)
            return LeagueShown(state.league.message)
        notices = await leagues.notices(league_id)
        latest = await leagues.state(league_id)  # a notice may be newer than `state`
        server, message = await self._bot.servers.get(state.league.guild_id), state.league.message
        try:
            message = await self._show_home(state, server)
            for notice_id, notice in notices:
                await self._post_notice(latest, server, notice_id, notice)
                await leagues.remove_notice(notice_id)
        except FAILURES as error:
            log.warning("Could not show league %d: %r", league_id, error)
            now = self._bot.game_time.now()
            wait = RETRY_AFTER if is_temporary(error) else self._refusals.next_wait(league_id, now)
            return LeagueShown(message, wait, reached=not notices)
        self._refusals.forget(league_id)
        return LeagueShown(message)

    def _channel(self, state: LeagueState, server: Server) -> tuple[int, bool]:
        """Its id, and whether pictures may go there."""
        guild = self._bot.get_guild(state.league.guild_id)
        if guild is None or guild.unavailable:  # as after a reconnect, when every channel would seem deleted
            raise ConnectionError("Discord has not listed the server's channels yet")
        for channel_id in (server.announcements, state.league.channel_id, server.play_channel):
            if isinstance(channel := self._bot.get_channel(channel_id or 0), discord.abc.GuildChannel):
                return channel.id, channel.permissions_for(channel.guild.me).attach_files
        return state.league.channel_id, False

    async def _show_home(self, state: LeagueState, server: Server) -> tuple[int, int]:
        (channel_id, pictures), league = self._channel(state, server), state.league
        old = league.message
        screen = await home_screen(state, self._bot.game_time.as_timestamp, pictures=pictures)
        unchanged = self._fingerprints.get(league.id) == screen.fingerprint
        if old and old[0] == channel_id and (unchanged or await self.could_edit(*old, screen)):
            message = old
        else:
            message = channel_id, await self.post(channel_id, screen, once=("league", league.id, old))
            await self.could_edit(*message, screen)  # it may be from a try whose answer was lost
            if old:
                with suppress(*FAILURES):
                    await self.delete(*old)
        self._fingerprints[league.id] = screen.fingerprint
        if league.over:
            del self._fingerprints[league.id]
        return message

    async def _post_notice(self, state: LeagueState, server: Server, notice_id: int, notice: Notice) -> None:
        guild_id, game_time, once = state.league.guild_id, self._bot.game_time, ("notice", notice_id)
        ping = notice_ping(state, notice, game_time.now(), game_time.as_timestamp)
        if notice.channel_id:
            try:
                await self.ping(guild_id, notice.channel_id, ping, once=once)
            except (discord.NotFound, discord.Forbidden):
                log.info("A notice of league %d goes to its usual channel instead", state.league.id)
            else:
                return
        channel_id, _ = self._channel(state, server)
        message_id = await self.ping(guild_id, channel_id, ping, once=once)
        if notice.for_judges:
            matches = pairings_in(state, notice)
            scope = ActionScope(state, tuple(user for pairing in matches for user in pairing.players))
            again = any(pairing.report and pairing.report.last_call for pairing in matches)
            text = f"in {unmarked(state.league.name)}"
            await self._judges.call(guild_id, channel_id, message_id, scope, text, reminder=int(again))
