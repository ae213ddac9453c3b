"""Makes Discord show what is stored: the board, the open panels, the judge calls and the mentions.

It compares rather than reacts, so it can be called at any time and any number of times, and a
restart only delays it.
"""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import discord

from bot.client import Duelhall
from bot.clock import Alert
from bot.records import MatchRecord, Mention
from bot.records.matches import Call
from bot.services.room import Room
from cogs.herald import Herald
from cogs.interactions import Interaction
from cogs.panels import Panels
from cogs.posting import FAILURES, MISSING_PERMISSIONS, RETRY_AFTER, Poster, worth_retrying
from cogs.ui.board import board_screen, mention_screen
from cogs.ui.calls import call_screen
from cogs.ui.controls import Place
from cogs.ui.layout import Screen
from rules.core.questions import IllegalChoiceError
from rules.core.state import SEATS

log = logging.getLogger(__name__)


@dataclass
class _Showing:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: bool = False
    board: int | None = None


class Stage(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._herald = Herald(bot)
        self._showing: WeakKeyDictionary[Room, _Showing] = WeakKeyDictionary()
        self.panels = Panels()

    async def act(
        self, interaction: Interaction, room: Room, seat: int, act: Awaitable[Place | None]
    ) -> None:
        """Do it, and show where that leaves the player: in a draft, past it, or told why not."""
        place, note = None, ""
        try:
            place = await act
        except IllegalChoiceError as error:
            note = str(error)
        await self.panels.show(interaction, room, seat, place, note)
        if place is None:
            await self.carry_on(room)

    async def carry_on(self, room: Room) -> None:
        """After any change: let the computer move, and then show the outcome once."""
        await room.table.play_computers()
        showing = self._showing.setdefault(room, _Showing())
        if showing.queued:
            return  # whoever is next in line will show this change too
        showing.queued = True
        async with showing.lock:
            showing.queued = False
            league = room.record.league if room.record.finished else None
            if league:
                # First, since showing the match is what stops a sweep from coming back to it.
                await self._bot.league_games.take_in(league.id)
            await self._show(room, showing)
        if league:
            await self.carry_on_league(league.id)

    async def carry_on_league(self, league_id: int) -> None:
        for room in await self._herald.carry_on(league_id):
            await self.carry_on(room)

    async def _show(self, room: Room, showing: _Showing) -> None:
        before, retry_at = room.record, None
        try:
            for seat in SEATS:
                await self.panels.bring_up_to_date(room, seat)
            await self._show_board(room, showing)
            for call in room.record.calls:
                await self._show_call(room, call)
            for seat in SEATS:
                await self._show_mention(room, seat)
        except FAILURES as error:
            log.warning("Could not show match %d: %s", before.id, error)
            if worth_retrying(error):
                retry_at = self._bot.uptime.now() + RETRY_AFTER

        def shown(record: MatchRecord) -> MatchRecord:
            unchanged = record.redraw_at == before.redraw_at and room.table.computer_to_move is None
            return record.but(redraw_at=retry_at) if unchanged else record

        await room.amend(shown, always=True)

    async def post_board(self, room: Room) -> None:
        showing = self._showing.setdefault(room, _Showing())
        async with showing.lock:
            await self._show_board(room, showing)

    async def _show_board(self, room: Room, showing: _Showing) -> None:
        screen = await board_screen(room)
        if screen.fingerprint == showing.board:
            return
        try:
            await self._put_board(room, screen)
        except discord.Forbidden as error:
            if error.code != MISSING_PERMISSIONS or not room.record.pictures:
                raise
            await room.amend(lambda record: record.but(pictures=False))
            screen = await board_screen(room)
            await self._put_board(room, screen)
        showing.board = screen.fingerprint

    async def _put_board(self, room: Room, screen: Screen) -> None:
        channel_id, old_id = room.record.channel_id, room.record.board_id
        if await self.could_edit(channel_id, old_id, screen):
            return
        board_id = await self.post(channel_id, screen)
        await room.amend(lambda record: record.but(board_id=board_id))
        if old_id is not None:
            await self.delete_if_there(channel_id, old_id)

    async def _show_call(self, room: Room, call: Call) -> None:
        record = room.record
        if call.outcome and not call.outcome_shown:
            await self.could_edit(record.channel_id, call.message_id, call_screen(room, call))
            await room.amend(lambda record: record.with_call(call.number, outcome_shown=True))
        elif not call.outcome and call.message_id is None:
            server = await self._bot.store.servers.get(record.guild_id)
            role = server.judge_role or server.organiser_role
            # The nonce covers a crash between posting the message and storing its id.
            nonce = f"call {record.id}.{call.number}"
            message_id = await self.post(
                record.channel_id, call_screen(room, call, role), role=role, nonce=nonce
            )
            await room.amend(lambda record: record.with_call(call.number, message_id=message_id))

    async def _show_mention(self, room: Room, seat: int) -> None:
        """A player has at most one mention, and only while it is true."""
        if not self.panels.is_open(room, seat):
            await room.set_alert(seat, Alert.NUDGED, after=(Alert.NOT_YET,))
        record = room.record
        clock, posted = record.seats[seat].clock, record.seats[seat].mention
        wanted = clock.alert in (Alert.NUDGED, Alert.WARNED) and not record.holds
        reason = f"{clock.alert} at {clock.since}" if wanted else None
        if reason == (posted and posted.reason):
            return
        mention = None
        if reason:
            message_id = await self.post(
                record.channel_id, mention_screen(room, seat), [record.seats[seat].player.user_id]
            )
            mention = Mention(message_id=message_id, reason=reason)
        await room.amend(lambda record: record.with_seat(seat, mention=mention))
        if posted:
            await self.delete_if_there(record.channel_id, posted.message_id)
