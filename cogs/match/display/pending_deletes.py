"""Deletes a match's messages that have been replaced."""

from bot.records.delivery import Delivery, PendingDelete
from bot.runtime.retries import retry_wait
from bot.services.matches.live_match import LiveMatch
from cogs.common.posting import Poster

MOST_RETRIES = 5
"""Over about an hour, in case a permission comes back or a thread is reopened. Then the message is left."""


async def delete_pending(poster: Poster, match: LiveMatch) -> None:
    due = [each for each in match.record.delivery.pending_deletes if each.not_before <= match.now()]
    if not due:
        return
    retries: list[PendingDelete] = []
    for each in due:
        if not await poster.delete(each.channel_id, each.message_id) and each.refusals < MOST_RETRIES:
            wait = retry_wait(2 * each.refusals)  # every other step, as a stale message does little harm
            retries.append(each._replace(refusals=each.refusals + 1, not_before=match.now() + wait))

    def tried(delivery: Delivery) -> Delivery:
        others = (each for each in delivery.pending_deletes if each not in due)
        return delivery.but(pending_deletes=(*others, *retries))

    await match.update_delivery(tried, durable=False)
