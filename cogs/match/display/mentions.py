"""The messages under a board that ping someone: a player who has a decision or news, or the judges."""

from bot.client import Duelhall
from bot.records import MatchRecord, Mention
from bot.records.clock import Alert
from bot.records.matches import Call
from bot.records.privacy import is_anonymised
from bot.services.matches.live_match import LiveMatch
from cogs.common.access import scope_of
from cogs.common.posting import Poster
from cogs.match.display.judge_pings import JudgePings
from cogs.match.display.panels import Panels
from cogs.match.screens.calls import call_screen
from cogs.match.screens.mentions import decision_ping, update_ping
from cogs.ui.text import unmarked
from rules.core.engine.state import SEATS


class Mentions:
    def __init__(self, poster: Poster, panels: Panels, bot: Duelhall) -> None:
        self._poster = poster
        self._panels = panels
        self._bot = bot
        self._judges = JudgePings(bot)

    async def show(self, match: LiveMatch) -> None:
        """Those that the match waits on."""
        for seat in SEATS:
            await self._show_mention(match, seat)
        for call in match.record.calls:
            await self._show_call(match, call)

    async def show_updates(self, match: LiveMatch) -> None:
        for seat in SEATS:
            await self._show_update(match, seat)

    async def _show_update(self, match: LiveMatch, seat: int) -> None:
        await match.update_record(lambda record: record.without_outdated_update(seat))
        record = match.record
        update = record.seats[seat].update
        if update is None or update.message_id or is_anonymised(record.seats[seat].player.user_id):
            return
        ping, once = update_ping(match, seat, update.topic), ("update", record.id, update.number)
        message_id = await self._poster.ping(record.guild_id, record.channel_id, ping, once=once)
        await match.update_record(
            lambda record: (
                record.with_seat(seat, update=update.but(message_id=message_id))
                if record.seats[seat].update == update
                else record.discarding(message_id)
            )
        )

    async def _show_mention(self, match: LiveMatch, seat: int) -> None:
        """A player has at most one mention, and only while it is true."""
        if not self._panels.is_open(match, seat):
            await match.set_alert(seat, Alert.NUDGED, after=(Alert.NOT_YET,))
        record = match.record
        posted, reason = record.seats[seat].mention, None if record.holds else record.seats[seat].clock.reason
        if reason == (posted and posted.reason):
            return
        mention, old_id, began = None, posted.message_id if posted else None, match.now()
        if reason:
            ping, once = decision_ping(match, seat), (record.id, seat, reason)
            message_id = await self._poster.ping(record.guild_id, record.channel_id, ping, once=once)
            mention = Mention(message_id=message_id, reason=reason)

        def noted(record: MatchRecord) -> MatchRecord:
            clock = record.seats[seat].clock
            if reason and reason == clock.reason and record.held_since is None:
                clock = clock.told(began, match.now())
            return record.discarding(old_id).with_seat(seat, mention=mention, clock=clock)

        await match.update_record(noted)

    async def _show_call(self, match: LiveMatch, call: Call) -> None:
        record = match.record
        if call.outcome and not call.outcome_shown:
            await self._poster.could_edit(record.channel_id, call.message_id, call_screen(match, call))
            await match.update_record(lambda record: record.with_call(call.number, outcome_shown=True))
        elif not call.outcome and call.message_id is None:
            once = ("call", record.id, call.number)
            message_id = await self._poster.post(record.channel_id, call_screen(match, call), once=once)
            await match.update_record(
                lambda record: record.with_call(call.number, message_id=message_id, pings=0)
            )
            await self._ping_judges(match, call, message_id)
        elif not call.outcome and call.message_id and call.pings <= call.reminders:
            await self._ping_judges(match, call, call.message_id)

    async def _ping_judges(self, match: LiveMatch, call: Call, message_id: int) -> None:
        record = match.record
        case, text = await scope_of(self._bot, record), f"for {unmarked(' vs '.join(record.names))}"
        await self._judges.call(
            record.guild_id, record.channel_id, message_id, case, text, reminder=call.reminders
        )
        await match.update_record(lambda record: record.with_call(call.number, pings=call.reminders + 1))
