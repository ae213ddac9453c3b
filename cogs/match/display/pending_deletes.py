"""Deletes a match's messages that have been replaced."""

from bot.records.matches import PendingDelete
from bot.services.matches.live_match import LiveMatch
from cogs.common.posting import Poster

WAITS = (20, 40, 80, 300, 1800)
"""Seconds after each refusal, in case a permission comes back or a thread is reopened. Then it is left."""


async def delete_pending(poster: Poster, match: LiveMatch) -> None:
    due = [each for each in match.record.litter if each.not_before <= match.now()]
    if not due:
        return
    refused: list[PendingDelete] = []
    for channel_id, message_id, refusals, _ in due:
        if not await poster.delete(channel_id, message_id) and refusals < len(WAITS):
            refused.append(PendingDelete(channel_id, message_id, refusals + 1, match.now() + WAITS[refusals]))
    await match.update_record(
        lambda record: record.but(litter=(*(each for each in record.litter if each not in due), *refused)),
        durable=False,
    )
