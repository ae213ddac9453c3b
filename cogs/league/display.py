"""Makes Discord show a league: the message that keeps itself current, and the notices that are waiting."""

import logging
from contextlib import suppress

import discord

from bot.client import Duelhall
from bot.records import Server
from bot.records.leagues import Notice
from bot.runtime.locks import Coalescing
from bot.runtime.network import FAILURES, is_passing
from bot.services.leagues.conflicts import Case
from bot.services.leagues.state import Book
from bot.services.matches.live_match import Room
from cogs.common.posting import RETRY_AFTER, Poster
from cogs.common.retry_backoff import Refusals
from cogs.league.screens.home import home_screen
from cogs.league.screens.notices import notice_ping, pairings_in
from cogs.match.display.judge_pings import JudgePings
from cogs.ui.text import unmarked

log = logging.getLogger(__name__)


class Herald(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._showings: Coalescing[int] = Coalescing()
        self._fingerprints: dict[int, int] = {}
        self._refusals = Refusals()
        self._judges = JudgePings(bot)

    async def carry_on(self, league_id: int) -> list[Room]:
        """Let the league do what is due, and show it. Returns the rooms that it changed."""
        async with self._showings.turn(league_id) as mine:
            if not mine:
                return []
            book = await self._bot.leagues.book(league_id)
            if self.is_in_an_outage(book.league.guild_id):
                await self._bot.leagues.shown(book, book.league.message, again_in=RETRY_AFTER, reached=False)
                return []
            book, rooms = await self._bot.league_games.attend(league_id)
            await self._show(book)
            return rooms

    async def _show(self, book: Book) -> None:
        desk, store, league_id = self._bot.leagues, self._bot.store, book.league.id
        if self.has_left(book.league.guild_id):
            self._refusals.forget(league_id)
            await desk.shown(book, book.league.message)
            return
        notices = await store.leagues.notices(league_id)
        latest = await desk.book(league_id)  # a notice may be newer than `book`
        server, message = await store.servers.get(book.league.guild_id), book.league.message
        try:
            message = await self._show_home(book, server)
            for notice_id, notice in notices:
                await self._post_notice(latest, server, notice_id, notice)
                await store.leagues.remove_notice(notice_id)
        except FAILURES as error:
            log.warning("Could not show league %d: %r", league_id, error)
            now = self._bot.uptime.now()
            wait = RETRY_AFTER if is_passing(error) else self._refusals.next_wait(league_id, now)
            await desk.shown(book, message, again_in=wait, reached=not notices)
        else:
            self._refusals.forget(league_id)
            await desk.shown(book, message)

    def _channel(self, book: Book, server: Server) -> tuple[int, bool]:
        """Its id, and whether pictures may go there."""
        guild = self._bot.get_guild(book.league.guild_id)
        if guild is None or guild.unavailable:  # as after a reconnect, when every channel would seem deleted
            raise ConnectionError("Discord has not listed the server's channels yet")
        for channel_id in (server.announcements, book.league.channel_id, server.play_channel):
            if isinstance(channel := self._bot.get_channel(channel_id or 0), discord.abc.GuildChannel):
                return channel.id, channel.permissions_for(channel.guild.me).attach_files
        return book.league.channel_id, False

    async def _show_home(self, book: Book, server: Server) -> tuple[int, int]:
        (channel_id, pictures), league = self._channel(book, server), book.league
        old = league.message
        screen = await home_screen(book, self._bot.uptime.as_timestamp, pictures=pictures)
        in_place = old is not None and old[0] == channel_id
        if (
            old
            and in_place
            and (
                self._fingerprints.get(league.id) == screen.fingerprint or await self.could_edit(*old, screen)
            )
        ):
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

    async def _post_notice(self, book: Book, server: Server, notice_id: int, notice: Notice) -> None:
        guild_id, uptime, once = book.league.guild_id, self._bot.uptime, ("notice", notice_id)
        ping = notice_ping(book, notice, uptime.now(), uptime.as_timestamp)
        if notice.channel_id:
            try:
                await self.ping(guild_id, notice.channel_id, ping, once=once)
            except (discord.NotFound, discord.Forbidden):
                log.info("A notice of league %d goes to its usual channel instead", book.league.id)
            else:
                return
        channel_id, _ = self._channel(book, server)
        message_id = await self.ping(guild_id, channel_id, ping, once=once)
        if notice.for_judges:
            matches = pairings_in(book, notice)
            case = Case(book, tuple(user for pairing in matches for user in pairing.players))
            again = any(pairing.report and pairing.report.last_call for pairing in matches)
            text = f"in {unmarked(book.league.name)}"
            await self._judges.call(guild_id, channel_id, message_id, case, text, reminder=int(again))
