"""Makes Discord show what is stored: the board, the open panels, the judge calls and the mentions.

It compares what is stored with what it last showed, so it can be called at any time and any number of times.
"""

import logging
import math
from weakref import WeakKeyDictionary

import discord

from bot.client import Duelhall
from bot.errors import StorageError, UserError
from bot.records import MatchRecord
from bot.records.clock import DAY, MINUTE
from bot.records.delivery import Delivery
from bot.runtime.network import FAILURES, is_temporary
from bot.runtime.retries import LONGEST_WAIT, RETRY_AFTER, SHORTEST_WAIT, RetryBackoff
from bot.services.matches.live_match import LiveMatch
from cogs.common.outbox import Outbox
from cogs.common.permissions import trouble_words
from cogs.common.posting import Poster
from cogs.match.display.boards import Boards
from cogs.match.display.load_shedder import LoadShedder
from cogs.match.display.mentions import Mentions
from cogs.match.display.panels import Panels
from cogs.match.display.pending_deletes import delete_pending
from cogs.ui.text import clipped, event_name

log = logging.getLogger(__name__)

RESULT_TRIED_FOR = DAY
"""How long a finished match's board is tried while Discord refuses it."""
ARCHIVE_AFTER = 15 * MINUTE
"""Time to read the result and press Rematch, before the thread leaves the channel list."""


class MatchDisplay(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._refused_at: WeakKeyDictionary[LiveMatch, float] = WeakKeyDictionary()
        self._refusals = RetryBackoff()
        load = LoadShedder(bot.game_time.now)
        self.panels = Panels(load)
        self.outbox = Outbox(self, bot.game_time.now)
        self._boards = Boards(self, load, bot.pictures)
        self._mentions = Mentions(self, self.panels, bot)

    async def open(self, match: LiveMatch) -> None:
        """Give a new match its thread and its board. Without a thread it stays in the channel."""
        record = match.record
        name = clipped(f"{event_name(record).partition(' · ')[0]}: {' vs '.join(record.names)}", 100)
        if thread_id := await self.open_thread(record.delivery.channel_id, name):
            await match.update_delivery(lambda now: now.but(channel_id=thread_id, parent_id=now.channel_id))
        elif parent_id := self.parent_of_own_thread(record.delivery.channel_id):  # as for a rematch
            await match.update_delivery(lambda now: now.but(parent_id=parent_id))
        try:
            await self._boards.show(match, surely_first=True)
        except FAILURES:
            log.info("The board of match %d will be posted later", record.id)
        if thread_id:
            people = [seat.player.user_id for seat in record.seats if not seat.player.computer]
            await self.add_to_thread(thread_id, people)

    def may_ping_in(self, record: MatchRecord) -> bool:
        """Whether the bot may post in the match's thread or channel. If unsure it tries, and finds out."""
        channel = self._bot.get_channel(record.delivery.home_id)
        if not isinstance(channel, discord.TextChannel) or channel.guild.me is None:
            return True
        allowed = channel.permissions_for(channel.guild.me)
        return allowed.send_messages or (
            record.delivery.parent_id is not None and allowed.send_messages_in_threads
        )

    async def show(self, match: LiveMatch) -> float | None:
        """Returns when there will be more to show."""
        may_try_at = self._refused_at.get(match, -math.inf) + SHORTEST_WAIT
        return await self._try_to_show(match) if may_try_at <= match.now() else may_try_at

    async def _try_to_show(self, match: LiveMatch) -> float | None:
        if self.has_left(match.record.guild_id):
            self._refusals.forget(match.record.id)
            return None
        if not match.record.finished and self.is_locked(match.record.delivery.channel_id):  # its buttons fail
            await self._could_leave_thread(match)
        board_due = self._boards.next_edit_at(match)
        stopped_by = match.record.incident
        put_off = board_due > match.now() and not match.record.finished
        try:
            await self._ping_and_show_board(match, put_off=put_off)
            await self._mentions.show_updates(match)
            await delete_pending(self, match)
            await self._archive_when_due(match)
        except StorageError:
            raise
        except UserError:  # an error has stopped the match, perhaps just now
            return match.now() if match.record.incident != stopped_by else None
        except FAILURES as error:
            log.warning("Could not show match %d: %r", match.record.id, error)
            if is_temporary(error):
                return match.now() + RETRY_AFTER
            return await self._after_a_refusal(match, error)
        self._refusals.forget(match.record.id)
        self.panels.note_trouble(match, "")
        delivery = match.record.delivery
        later = [each.not_before for each in delivery.pending_deletes] + ([board_due] if put_off else [])
        if match.record.unreachable_since is not None:
            later.append(match.now() + LONGEST_WAIT)
        if delivery.archive_at is not None:
            later.append(delivery.archive_at)
        return min(later, default=None)

    async def _archive_when_due(self, match: LiveMatch) -> None:
        """A server may have only so many active threads. A rematch takes its thread over."""
        record, delivery, due = match.record, match.record.delivery, None
        if record.finished and delivery.parent_id is not None and not delivery.pending_deletes:
            due = match.now() + ARCHIVE_AFTER if delivery.archive_at is None else delivery.archive_at
            if due <= match.now() and await self._bot.match_listing.has_rematch_offer(record.id):
                due = match.now() + ARCHIVE_AFTER
            elif due <= match.now():
                if await self._bot.match_listing.is_latest_in_its_channel(record):
                    await self.archive(delivery.channel_id)
                due = None
        if due != delivery.archive_at:
            await match.update_delivery(lambda latest: latest.but(archive_at=due), durable=False)

    async def _could_leave_thread(self, match: LiveMatch) -> bool:
        if match.record.delivery.parent_id is None or not self.may_post_in(match.record.delivery.parent_id):
            return False
        await match.update_delivery(Delivery.out_of_its_thread)
        self._boards.forget(match)
        return True

    async def _ping_and_show_board(self, match: LiveMatch, *, put_off: bool) -> None:
        """The clocks stand still while a ping fails or is not allowed, or the board is refused."""
        began, pinged = match.now(), False
        try:
            await self._mentions.show(match)
            pinged = True
            if not put_off:
                await self._boards.show(match)
        except FAILURES as error:
            await self._set_reach(match, began, reached=pinged and is_temporary(error))
            raise
        if await self._set_reach(match, began, reached=True):
            self.panels.note_trouble(match, "")
            await self.panels.update(match)
            await self._boards.show(match)

    async def _set_reach(self, match: LiveMatch, tried_at: float, *, reached: bool) -> bool:
        """Returns whether that changed anything."""
        before, reached = match.record.unreachable_since, reached and self.may_ping_in(match.record)
        await match.update_record(
            lambda record: record.within_reach(match.now()) if reached else record.out_of_reach(tried_at)
        )
        return match.record.unreachable_since != before

    async def _after_a_refusal(self, match: LiveMatch, error: Exception) -> float | None:
        """If its thread is deleted or locked, the match moves to the channel. Or else its panels say why."""
        record = match.record
        if await self._could_leave_thread(match):
            return await self._try_to_show(match)
        self._refused_at[match] = match.now()
        self.panels.note_trouble(match, trouble_words(self._bot.get_channel(record.delivery.home_id), error))
        await self.panels.update(match)
        if record.finished and self._refusals.lasted(record.id, match.now()) >= RESULT_TRIED_FOR:
            self._refusals.forget(record.id)
            return None
        return match.now() + self._refusals.next_wait(record.id, match.now())
