"""Makes Discord show what is stored: the board, the open panels, the judge calls and the mentions.

It compares rather than reacts, so it can be called at any time and any number of times, and a
restart only delays it.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import discord

from bot.client import Duelhall
from bot.clock import Alert
from bot.errors import RefusalError, StorageError
from bot.network import FAILURES, is_passing
from bot.records import MatchRecord, Mention
from bot.records.matches import Call
from bot.services.room import Room
from cogs.herald import Herald
from cogs.interactions import Interaction
from cogs.panels import Panels, moment
from cogs.posting import MISSING_PERMISSIONS, RETRY_AFTER, Poster
from cogs.strain import Level, Strain
from cogs.ui.board import board_screen, mention_screen
from cogs.ui.calls import call_screen
from cogs.ui.controls import Place
from cogs.ui.layout import Screen
from cogs.ui.staff import trouble_words
from cogs.ui.text import clipped, occasion
from rules.core.questions import IllegalChoiceError
from rules.core.state import SEATS

log = logging.getLogger(__name__)

AFTER_A_REFUSAL = 20
"""Seconds before a move is a reason to try again. Discord bans a bot that is refused too often."""
WHILE_REFUSED = 30 * 60
"""Seconds between tries while nobody moves."""


@dataclass
class _Showing:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: bool = False
    moment: Hashable = None
    """Spares drawing a board only to find it the same."""
    board: int | None = None
    board_at: float = -math.inf
    refused_at: float = -math.inf


class Stage(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._herald = Herald(bot)
        self._showing: WeakKeyDictionary[Room, _Showing] = WeakKeyDictionary()
        self._drawing = asyncio.Lock()
        self._strain = Strain(bot.uptime.now)
        self.panels = Panels(self._strain)

    async def act(
        self, interaction: Interaction, room: Room, seat: int, act: Awaitable[Place | None]
    ) -> None:
        """Do it, and show where that leaves the player: in a draft, past it, or told why not."""
        place, note = None, ""
        try:
            place = await act
        except IllegalChoiceError as error:
            note = str(error)
        try:
            await self.panels.show(interaction, room, seat, place, note)
        except FAILURES as error:
            log.warning("Could not show a panel of match %d: %r", room.record.id, error)
        if place is None:
            await self.carry_on(room)

    async def open(self, room: Room) -> None:
        """Give a new match its thread and its board. Without a thread it stays in the channel."""
        showing = self._showing.setdefault(room, _Showing())
        async with showing.lock:
            record = room.record
            if record.board_id is not None:
                return
            name = clipped(f"{occasion(record).partition(' · ')[0]}: {' vs '.join(record.names)}", 100)
            if thread_id := await self.open_thread(record.channel_id, name):
                await room.amend(lambda now: now.but(channel_id=thread_id, parent_id=record.channel_id))
            await room.table.play_computers()
            try:
                await self._show_board(room, showing, surely_first=True)
            except FAILURES:
                log.info("The board of match %d is left to the next showing", record.id)

    async def carry_on(self, room: Room) -> None:
        """After any change: let the computer move, and then show the outcome once."""
        await room.table.play_computers()
        # Apart from the board, whose edits Discord may hold back for seconds.
        with suppress(RefusalError):
            for seat in SEATS:
                await self.panels.bring_up_to_date(room, seat)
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
        before = room.record
        may_try_at = showing.refused_at + AFTER_A_REFUSAL
        again_at = await self._try_to_show(room, showing) if may_try_at <= room.now() else may_try_at

        def shown(record: MatchRecord) -> MatchRecord:
            unchanged = record.changes == before.changes and record.redraw_at == before.redraw_at
            return (
                record.but(redraw_at=again_at)
                if unchanged and room.table.computer_to_move is None
                else record
            )

        await room.amend(shown, always=True, durable=False)

    async def _try_to_show(self, room: Room, showing: _Showing) -> float | None:
        """Returns when there will be more to show."""
        board_due = showing.board_at + self._strain.between_board_edits
        stopped_by = room.record.incident
        put_off = board_due > room.now() and not room.record.finished
        try:
            for seat in SEATS:
                await self._show_mention(room, seat)
            for call in room.record.calls:
                await self._show_call(room, call)
            if not put_off:
                await self._show_board(room, showing)
            await self._clear_litter(room)
        except StorageError:
            raise
        except RefusalError:  # a fault has stopped the match, perhaps just now
            return room.now() if room.record.incident != stopped_by else None
        except FAILURES as error:
            log.warning("Could not show match %d: %r", room.record.id, error)
            return (
                room.now() + RETRY_AFTER
                if is_passing(error)
                else await self._after_a_refusal(room, showing, error)
            )
        self.panels.note_trouble(room, "")
        return board_due if put_off else None

    async def _after_a_refusal(self, room: Room, showing: _Showing, error: Exception) -> float | None:
        """A match whose thread is gone or shut moves to its channel. Failing that, its panels say why."""
        record = room.record
        if record.parent_id is not None and self.may_post_in(record.parent_id):
            await room.amend(MatchRecord.out_of_its_thread)
            showing.moment, showing.board, showing.board_at = None, None, -math.inf
            return await self._try_to_show(room, showing)
        showing.refused_at = room.now()
        self.panels.note_trouble(
            room, trouble_words(self._bot.get_channel(record.parent_id or record.channel_id), error)
        )
        for seat in SEATS:
            await self.panels.bring_up_to_date(room, seat)
        return None if record.finished else showing.refused_at + WHILE_REFUSED

    async def _show_board(self, room: Room, showing: _Showing, *, surely_first: bool = False) -> None:
        # One at a time, so that a sweep's boards leave a thread for the panels that players are waiting on.
        async with self._drawing:
            pictures = room.record.pictures and self._strain.level < Level.SWAMPED
            alerts = tuple(seat.clock.alert is Alert.WARNED for seat in room.record.seats)
            shown = (
                moment(room, 0),
                moment(room, 1),
                room.record.changes,
                room.record.incident,
                room.record.names,
                alerts,
                pictures,
            )
            if shown == showing.moment:
                return
            screen = await board_screen(room, pictures=pictures)
        if screen.fingerprint == showing.board:
            showing.moment = shown
            return
        try:
            await self._put_board(room, screen, surely_first)
        except discord.Forbidden as error:
            if error.code != MISSING_PERMISSIONS or not room.record.pictures:
                raise
            screen = await board_screen(room, pictures=False)
            await self._put_board(room, screen, surely_first)
            await room.amend(lambda record: record.but(pictures=False))
        showing.moment, showing.board, showing.board_at = shown, screen.fingerprint, room.now()

    async def _put_board(self, room: Room, screen: Screen, surely_first: bool) -> None:
        channel_id, old_id = room.record.channel_id, room.record.board_id
        if await self.could_edit(channel_id, old_id, screen):
            return
        board_id = await self.post(channel_id, screen, once=("board", room.record.id, old_id))
        await room.amend(lambda record: record.discarding(old_id).but(board_id=board_id))
        if not surely_first:
            await self.could_edit(channel_id, board_id, screen)  # it may be from a try whose answer was lost

    async def _show_call(self, room: Room, call: Call) -> None:
        record = room.record
        if call.outcome and not call.outcome_shown:
            await self.could_edit(record.channel_id, call.message_id, call_screen(room, call))
            await room.amend(lambda record: record.with_call(call.number, outcome_shown=True))
        elif not call.outcome and call.message_id is None:
            server = await self._bot.store.servers.get(record.guild_id)
            role = server.judge_role or server.organiser_role
            screen, once = call_screen(room, call, role), ("call", record.id, call.number)
            message_id = await self.post(record.channel_id, screen, role=role, once=once)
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
        mention, old_id = None, posted.message_id if posted else None
        if reason:
            player, once = record.seats[seat].player.user_id, (record.id, seat, reason)
            message_id = await self.post(record.channel_id, mention_screen(room, seat), [player], once=once)
            mention = Mention(message_id=message_id, reason=reason)
        await room.amend(lambda record: record.discarding(old_id).with_seat(seat, mention=mention))

    async def _clear_litter(self, room: Room) -> None:
        if litter := room.record.litter:
            for message in litter:
                await self.delete(*message)
            await room.amend(lambda record: record.but(litter=record.litter[len(litter) :]), durable=False)
