"""Deletes a match's messages that have been replaced."""

from bot.records.delivery import PendingDelete
from bot.runtime.retries import retry_wait
from bot.services.matches.live_match import LiveMatch
from cogs.common.posting import Poster

MOST_RETRIES = 5
"""Over about an hour, in case a permission comes back or a thread is reopened. Then the message is left."""


async def delete_pending(poster: Poster, match: LiveMatch) -> None:
    due = [each for each in match.record.delivery.pending_deletes if each.not_before <= match.now()]
    if not due:
        return
    refused: list[PendingDelete] = []
    for channel_id, message_id, refusals, _ in due:
        if not await poster.delete(channel_id, message_id) and refusals < MOST_RETRIES:
            refused.append(
                PendingDelete(channel_id, message_id, refusals + 1, match.now() + retry_wait(2 * refusals))
            )
    await match.update_delivery(
        lambda now: now.but(
            pending_deletes=(*(each for each in now.pending_deletes if each not in due), *refused)
        ),
        durable=False,
    )
