"""The messages under a board that ping someone: a player who has a decision or news, or the judges."""

from bot.client import Duelhall
from bot.records import MatchRecord
from bot.records.clock import Alert
from bot.records.delivery import Mention
from bot.records.matches import Call
from bot.records.privacy import is_anonymised
from bot.services.matches.live_match import LiveMatch
from cogs.common.access import scope_of
from cogs.common.posting import Poster
from cogs.match.display.judge_pings import JudgePings
from cogs.match.display.panels import Panels
from cogs.match.screens.calls import call_screen
from cogs.match.screens.mentions import decision_ping, update_ping
from cogs.ui.ping import Ping
from cogs.ui.text import unmarked
from rules.core.engine.state import SEATS


class Mentions:
    def __init__(self, poster: Poster, panels: Panels, bot: Duelhall) -> None:
        self._poster = poster
        self._panels = panels
        self._bot = bot
        self._judges = JudgePings(bot)

    async def show(self, match: LiveMatch) -> None:
        """Ping whoever the match is waiting for."""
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
        update = record.delivery.seats[seat].update
        if update is None or update.message_id or is_anonymised(record.seats[seat].player.user_id):
            return
        ping = update_ping(await match.summary(None), seat, update.topic)
        message_id = await self._ping(record, ping, once=("update", record.id, update.number))
        await match.update_delivery(
            lambda delivery: (
                delivery.with_seat(seat, update=update.but(message_id=message_id))
                if delivery.seats[seat].update == update
                else delivery.discarding(message_id)
            )
        )

    async def _ping(self, record: MatchRecord, ping: Ping, *, once: object) -> int:
        return await self._poster.ping(record.guild_id, record.delivery.channel_id, ping, once=once)

    async def _show_mention(self, match: LiveMatch, seat: int) -> None:
        """A player has at most one mention, and only while it is true."""
        if not self._panels.is_open(match, seat):
            await match.set_alert(seat, Alert.NUDGED, after=(Alert.NOT_YET,))
        record = match.record
        posted = record.delivery.seats[seat].mention
        reason = None if record.holds else record.seats[seat].clock.reason
        if reason == (posted and posted.reason):
            return
        mention, old_id, began = None, posted.message_id if posted else None, match.now()
        if reason:
            ping = decision_ping(await match.summary(None), seat)
            message_id = await self._ping(record, ping, once=(record.id, seat, reason))
            mention = Mention(message_id=message_id, reason=reason)

        def noted(record: MatchRecord) -> MatchRecord:
            clock = record.seats[seat].clock
            if reason and reason == clock.reason and record.held_since is None:
                clock = clock.told(began, match.now())
            delivery = record.delivery.discarding(old_id).with_seat(seat, mention=mention)
            return record.with_seat(seat, clock=clock).but(delivery=delivery)

        await match.update_record(noted)

    async def _show_call(self, match: LiveMatch, call: Call) -> None:
        record, number = match.record, call.number
        channel_id, post = record.delivery.channel_id, record.delivery.call(number)
        if call.outcome and not post.outcome_shown:
            await self._poster.could_edit(
                channel_id, post.message_id, call_screen(await match.summary(None), call)
            )
            await match.update_delivery(lambda delivery: delivery.with_call(number, outcome_shown=True))
        elif not call.outcome and post.message_id is None:
            screen = call_screen(await match.summary(None), call)
            message_id = await self._poster.post(channel_id, screen, once=("call", record.id, number))
            await match.update_delivery(
                lambda delivery: delivery.with_call(number, message_id=message_id, pings=0)
            )
            await self._ping_judges(match, call, message_id)
        elif not call.outcome and post.message_id and post.pings <= call.reminders:
            await self._ping_judges(match, call, post.message_id)

    async def _ping_judges(self, match: LiveMatch, call: Call, message_id: int) -> None:
        record = match.record
        scope, text = await scope_of(self._bot, record), f"for {unmarked(' vs '.join(record.names))}"
        await self._judges.call(
            record.guild_id, record.delivery.channel_id, message_id, scope, text, reminder=call.reminders
        )
        await match.update_delivery(
            lambda delivery: delivery.with_call(call.number, pings=call.reminders + 1)
        )
