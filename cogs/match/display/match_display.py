"""Makes Discord show what is stored: the board, the open panels, the judge calls and the mentions.

It compares rather than reacts, so it can be called at any time and any number of times, and a
restart only delays it.
"""

import logging
import math
from collections.abc import Awaitable
from contextlib import suppress
from weakref import WeakKeyDictionary

import discord

from bot.client import Duelhall
from bot.errors import RefusalError, StorageError
from bot.records import MatchRecord
from bot.records.clock import DAY, MINUTE, Pace
from bot.runtime.locks import Coalescing
from bot.runtime.network import FAILURES, is_passing
from bot.services.matches.live_match import Room
from cogs.common.interactions import Interaction
from cogs.common.outbox import Outbox
from cogs.common.posting import RETRY_AFTER, Poster
from cogs.common.retry_backoff import LONGEST_WAIT, SHORTEST_WAIT, Refusals
from cogs.league.display import Herald
from cogs.match.display.boards import Boards
from cogs.match.display.load_shedder import Strain
from cogs.match.display.mentions import Callouts
from cogs.match.display.panels import Panels
from cogs.match.display.pending_deletes import clear_litter
from cogs.match.screens.controls import Place
from cogs.staff.screens import trouble_words
from cogs.ui.text import clipped, occasion
from rules.core.engine.questions import IllegalChoiceError
from rules.core.engine.state import SEATS

log = logging.getLogger(__name__)

RESULT_TRIED_FOR = DAY
"""How long a finished match's board is tried while Discord refuses it."""
ARCHIVE_AFTER = 15 * MINUTE
"""Time to read the result and press Rematch, before the thread leaves the channel list."""


class Stage(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._herald = Herald(bot)
        self._showings: Coalescing[int] = Coalescing()
        self._refused_at: WeakKeyDictionary[Room, float] = WeakKeyDictionary()
        self._refusals = Refusals()
        strain = Strain(bot.uptime.now)
        self.panels = Panels(strain)
        self.outbox = Outbox(self, bot.uptime.now)
        self._boards = Boards(self, strain)
        self._callouts = Callouts(self, self.panels, bot)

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
        async with self._showings.lock(room.record.id):
            record = room.record
            if record.board_id is not None:
                return
            name = clipped(f"{occasion(record).partition(' · ')[0]}: {' vs '.join(record.names)}", 100)
            if thread_id := await self.open_thread(record.channel_id, name):
                await room.amend(lambda now: now.but(channel_id=thread_id, parent_id=record.channel_id))
            elif parent_id := self.parent_of_own_thread(record.channel_id):  # as for a rematch
                await room.amend(lambda now: now.but(parent_id=parent_id))
            await room.table.play_computers()
            try:
                await self._boards.show(room, surely_first=True)
            except FAILURES:
                log.info("The board of match %d is left to the next showing", record.id)
            if thread_id:
                people = [seat.player.user_id for seat in record.seats if not seat.player.computer]
                await self.add_to_thread(thread_id, people)

    async def carry_on(self, room: Room) -> None:
        """After any change: let the computer move, and then show the outcome once."""
        await room.table.play_computers()
        # Apart from the board, whose edits Discord may hold back for seconds.
        with suppress(RefusalError):
            for seat in SEATS:
                await self.panels.bring_up_to_date(room, seat)
        async with self._showings.turn(room.record.id) as mine:
            if not mine:
                return
            league = room.record.league if room.record.finished else None
            if league:
                # First, since showing the match is what stops a sweep from coming back to it.
                await self._bot.league_games.take_in(league.id)
            await self._show(room)
        if league:
            await self.carry_on_league(league.id)

    async def stop_clocks_if_in_an_outage(self, room: Room) -> bool:
        if outage := self.is_in_an_outage(room.record.guild_id):
            # In a live match they may have given up waiting by the time that it ends.
            again, retry_at = room.record.terms.pace is Pace.LIVE, room.now() + RETRY_AFTER
            await room.amend(
                lambda record: record.out_of_reach(room.now(), mention_again=again).but(redraw_at=retry_at),
                durable=False,
            )
        return outage

    def may_ping_in(self, record: MatchRecord) -> bool:
        """In its thread or its channel. In doubt it may, and a post that fails will tell."""
        channel = self._bot.get_channel(record.parent_id or record.channel_id)
        if not isinstance(channel, discord.TextChannel) or channel.guild.me is None:
            return True
        allowed = channel.permissions_for(channel.guild.me)
        return allowed.send_messages or (record.parent_id is not None and allowed.send_messages_in_threads)

    async def carry_on_league(self, league_id: int) -> None:
        for room in await self._herald.carry_on(league_id):
            await self.carry_on(room)

    async def _show(self, room: Room) -> None:
        before = room.record
        may_try_at = self._refused_at.get(room, -math.inf) + SHORTEST_WAIT
        again_at = await self._try_to_show(room) if may_try_at <= room.now() else may_try_at

        def shown(record: MatchRecord) -> MatchRecord:
            unchanged = record.changes == before.changes and record.redraw_at == before.redraw_at
            return (
                record.but(redraw_at=again_at)
                if unchanged and room.table.computer_to_move is None
                else record
            )

        await room.amend(shown, always=True, durable=False)

    async def _try_to_show(self, room: Room) -> float | None:
        """Returns when there will be more to show."""
        if self.has_left(room.record.guild_id):
            self._refusals.forget(room.record.id)
            return None
        if await self.stop_clocks_if_in_an_outage(room):
            return room.record.redraw_at
        if not room.record.finished and self.is_locked(room.record.channel_id):  # its buttons fail
            await self._could_leave_thread(room)
        board_due = self._boards.next_edit_at(room)
        stopped_by = room.record.incident
        put_off = board_due > room.now() and not room.record.finished
        try:
            await self._call_and_show_board(room, put_off=put_off)
            await self._callouts.show_updates(room)
            await clear_litter(self, room)
            await self._archive_when_due(room)
        except StorageError:
            raise
        except RefusalError:  # a fault has stopped the match, perhaps just now
            return room.now() if room.record.incident != stopped_by else None
        except FAILURES as error:
            log.warning("Could not show match %d: %r", room.record.id, error)
            return room.now() + RETRY_AFTER if is_passing(error) else await self._after_a_refusal(room, error)
        self._refusals.forget(room.record.id)
        self.panels.note_trouble(room, "")
        later = [each.not_before for each in room.record.litter] + ([board_due] if put_off else [])
        if room.record.unreachable_since is not None:
            later.append(room.now() + LONGEST_WAIT)
        if room.record.archive_at is not None:
            later.append(room.record.archive_at)
        return min(later, default=None)

    async def _archive_when_due(self, room: Room) -> None:
        """A server may have only so many active threads. A rematch takes its thread over."""
        record, due = room.record, None
        if record.finished and record.parent_id is not None and not record.litter:
            due = room.now() + ARCHIVE_AFTER if record.archive_at is None else record.archive_at
            if due <= room.now() and await self._bot.store.challenges.rematch_of(record.id):
                due = room.now() + ARCHIVE_AFTER
            elif due <= room.now():
                if await self._bot.store.matches.is_latest_in_its_channel(record):
                    await self.archive(record.channel_id)
                due = None
        if due != record.archive_at:
            await room.amend(lambda record: record.but(archive_at=due), durable=False)

    async def _could_leave_thread(self, room: Room) -> bool:
        if room.record.parent_id is None or not self.may_post_in(room.record.parent_id):
            return False
        await room.amend(MatchRecord.out_of_its_thread)
        self._boards.forget(room)
        return True

    async def _call_and_show_board(self, room: Room, *, put_off: bool) -> None:
        """The clocks stand still while a ping fails or is not allowed, or the board is refused."""
        began, called = room.now(), False
        try:
            await self._callouts.show(room)
            called = True
            if not put_off:
                await self._boards.show(room)
        except FAILURES as error:
            await self._set_reach(room, began, reached=called and is_passing(error))
            raise
        if await self._set_reach(room, began, reached=True):
            self.panels.note_trouble(room, "")
            for seat in SEATS:
                await self.panels.bring_up_to_date(room, seat)
            await self._boards.show(room)

    async def _set_reach(self, room: Room, tried_at: float, *, reached: bool) -> bool:
        """Returns whether that changed anything."""
        before, reached = room.record.unreachable_since, reached and self.may_ping_in(room.record)
        await room.amend(
            lambda record: record.within_reach(room.now()) if reached else record.out_of_reach(tried_at)
        )
        return room.record.unreachable_since != before

    async def _after_a_refusal(self, room: Room, error: Exception) -> float | None:
        """A match whose thread is gone or shut moves to its channel. Failing that, its panels say why."""
        record = room.record
        if await self._could_leave_thread(room):
            return await self._try_to_show(room)
        self._refused_at[room] = room.now()
        self.panels.note_trouble(
            room, trouble_words(self._bot.get_channel(record.parent_id or record.channel_id), error)
        )
        for seat in SEATS:
            await self.panels.bring_up_to_date(room, seat)
        if record.finished and self._refusals.lasted(record.id, room.now()) >= RESULT_TRIED_FOR:
            self._refusals.forget(record.id)
            return None
        return room.now() + self._refusals.next_wait(record.id, room.now())
