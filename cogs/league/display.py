"""Makes Discord show a league: its status message, and the announcements that are waiting."""

import logging
from contextlib import suppress

import discord

from bot.client import Duelhall
from bot.records import Server
from bot.records.leagues import Notice, Posted
from bot.runtime.network import FAILURES, is_temporary
from bot.runtime.retries import RETRY_AFTER, RetryBackoff
from bot.services.leagues.conflicts import ActionScope
from bot.services.leagues.state import LeagueState
from bot.services.scheduler import TICK_EVERY, LeagueShown
from cogs.common.posting import Poster
from cogs.league.events import RoundEvents
from cogs.league.roles import RoleUpdates
from cogs.league.screens.home import home_screen
from cogs.league.screens.notices import notice_buttons, notice_ping, pairings_in, spent_ping
from cogs.match.display.judge_pings import JudgePings
from cogs.ui.layout import Button
from cogs.ui.ping import Ping
from cogs.ui.text import unmarked

log = logging.getLogger(__name__)


def _ids(buttons: list[Button]) -> tuple[str, ...]:
    return tuple(each.custom_id or "" for each in buttons)


def _scope(state: LeagueState, notice: Notice) -> ActionScope:
    return ActionScope(state, tuple(user for each in pairings_in(state, notice) for user in each.players))


class LeagueDisplay(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._fingerprints: dict[int, int] = {}
        self._refusals = RetryBackoff()
        self._judges = JudgePings(bot)
        self._events = RoundEvents(bot)
        self._roles = RoleUpdates(bot)

    async def show(self, state: LeagueState) -> LeagueShown:
        leagues, league_id = self._bot.leagues, state.league.id
        if self.has_left(state.league.guild_id):
            self._refusals.forget(league_id)
            return LeagueShown(state.league.message)
        outbox = await leagues.notices(league_id)
        notices = [(notice_id, notice) for notice_id, notice in outbox if not notice.posted]
        latest = leagues.as_of_now(await leagues.state(league_id))  # a notice may be newer than `state`
        server, message = await self._bot.servers.get(state.league.guild_id), state.league.message
        try:
            message = await self._show_home(leagues.as_of_now(state), server)
            for notice_id, notice in notices:
                await self._post_notice(latest, server, notice_id, notice)
        except FAILURES as error:
            log.warning("Could not show league %d: %r", league_id, error)
            now = self._bot.game_time.now()
            wait = RETRY_AFTER if is_temporary(error) else self._refusals.next_wait(league_id, now)
            return LeagueShown(message, wait, reached=not notices)
        self._refusals.forget(league_id)
        try:
            for notice_id, notice in outbox:
                await self._remove_spent_buttons(latest, notice_id, notice)
            await self._events.update(latest, message[0])
            return LeagueShown(message, None if await self._roles.update(latest) else TICK_EVERY)
        except FAILURES as error:  # the players have been reached, so no deadline waits for these
            log.warning("Could not update the buttons, events or roles of league %d: %r", league_id, error)
            return LeagueShown(message, RETRY_AFTER)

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
        screen = await home_screen(state, pictures=pictures)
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
        ping, leagues = notice_ping(state, notice), self._bot.leagues
        if notice.settled:
            ping = await self._judges.addressed(
                state.league.guild_id, self._channel(state, server)[0], _scope(state, notice), ping
            )
        channel_id, message_id = await self._send_notice(state, server, notice_id, notice, ping)
        if notice.for_judges and not notice.settled:
            again = any(each.report and each.report.last_call for each in pairings_in(state, notice))
            text = f"in {unmarked(state.league.name)}"
            await self._judges.call(
                state.league.guild_id,
                channel_id,
                message_id,
                _scope(state, notice),
                text,
                reminder=int(again),
            )
        if notice.asks_about_a_match and (buttons := _ids(notice_buttons(state, notice))):
            await leagues.note_posted(
                notice_id, Posted(channel_id=channel_id, message_id=message_id, buttons=buttons)
            )
        else:
            await leagues.remove_notice(notice_id)

    async def _send_notice(
        self, state: LeagueState, server: Server, notice_id: int, notice: Notice, ping: Ping
    ) -> tuple[int, int]:
        guild_id, once = state.league.guild_id, ("notice", notice_id)
        if notice.channel_id:
            try:
                return notice.channel_id, await self.ping(guild_id, notice.channel_id, ping, once=once)
            except (discord.NotFound, discord.Forbidden):
                log.info("A notice of league %d goes to its usual channel instead", state.league.id)
        channel_id, _ = self._channel(state, server)
        return channel_id, await self.ping(guild_id, channel_id, ping, once=once)

    async def _remove_spent_buttons(self, state: LeagueState, notice_id: int, notice: Notice) -> None:
        if (posted := notice.posted) is None:
            return
        left = [each for each in notice_buttons(state, notice) if each.custom_id in posted.buttons]
        where = posted.channel_id, posted.message_id
        # The green button is what it asks for. Dispute, say, would mean nothing alone.
        if any(each.style is discord.ButtonStyle.success for each in left):
            if _ids(left) != posted.buttons:
                await self.edit_ping(*where, Ping("", left))
                await self._bot.leagues.note_posted(notice_id, posted.but(buttons=_ids(left)))
            return
        # Planning would otherwise fill the channel.
        if notice.action == "next_step" or not await self.delete(*where):
            await self.edit_ping(*where, spent_ping(state, notice))
        await self._bot.leagues.remove_notice(notice_id)
