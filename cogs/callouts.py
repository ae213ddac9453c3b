"""The messages under a board that ping someone: a player whose move it is, or the judges."""

from bot.client import Duelhall
from bot.clock import Alert
from bot.records import Mention
from bot.records.matches import Call
from bot.services.room import Room
from cogs.access import case_of
from cogs.judge_pings import JudgePings
from cogs.panels import Panels
from cogs.posting import Poster
from cogs.ui.board import mention_screen
from cogs.ui.calls import call_screen
from cogs.ui.text import plain
from rules.core.state import SEATS


class Callouts:
    def __init__(self, poster: Poster, panels: Panels, bot: Duelhall) -> None:
        self._poster = poster
        self._panels = panels
        self._bot = bot
        self._judges = JudgePings(bot)

    async def show(self, room: Room) -> None:
        for seat in SEATS:
            await self._show_mention(room, seat)
        for call in room.record.calls:
            await self._show_call(room, call)

    async def _show_mention(self, room: Room, seat: int) -> None:
        """A player has at most one mention, and only while it is true."""
        if not self._panels.is_open(room, seat):
            await room.set_alert(seat, Alert.NUDGED, after=(Alert.NOT_YET,))
        record = room.record
        clock, posted = record.seats[seat].clock, record.seats[seat].mention
        wanted = clock.alert in (Alert.NUDGED, Alert.WARNED) and not record.holds
        reason = f"{clock.alert} at {clock.since}" if wanted else None
        if reason == (posted and posted.reason):
            return
        mention, old_id = None, posted.message_id if posted else None
        if reason:
            player, screen = record.seats[seat].player.user_id, mention_screen(room, seat)
            message_id = await self._poster.post(
                record.channel_id, screen, [player], once=(record.id, seat, reason)
            )
            mention = Mention(message_id=message_id, reason=reason)
        await room.amend(lambda record: record.discarding(old_id).with_seat(seat, mention=mention))

    async def _show_call(self, room: Room, call: Call) -> None:
        record = room.record
        if call.outcome and not call.outcome_shown:
            await self._poster.could_edit(record.channel_id, call.message_id, call_screen(room, call))
            await room.amend(lambda record: record.with_call(call.number, outcome_shown=True))
        elif not call.outcome and call.message_id is None:
            once = ("call", record.id, call.number)
            message_id = await self._poster.post(record.channel_id, call_screen(room, call), once=once)
            await room.amend(lambda record: record.with_call(call.number, message_id=message_id, pings=0))
            await self._ping_judges(room, call)
        elif not call.outcome and call.pings <= call.reminders:
            await self._ping_judges(room, call)

    async def _ping_judges(self, room: Room, call: Call) -> None:
        record, again = room.record, call.reminders > 0
        await self._judges.ping(
            record.guild_id,
            record.channel_id,
            await case_of(self._bot, record),
            f"A judge is {'still ' * again}needed for {plain(' vs '.join(record.names))}.",
            again=again,
            once=(record.id, call.number, call.reminders),
        )
        await room.amend(lambda record: record.with_call(call.number, pings=call.reminders + 1))
