"""Deletes a match's messages that have been replaced."""

from bot.records.matches import Litter
from bot.services.matches.live_match import Room
from cogs.common.posting import Poster

WAITS = (20, 40, 80, 300, 1800)
"""Seconds after each refusal, in case a permission comes back or a thread is reopened. Then it is left."""


async def clear_litter(poster: Poster, room: Room) -> None:
    due = [each for each in room.record.litter if each.not_before <= room.now()]
    if not due:
        return
    refused: list[Litter] = []
    for channel_id, message_id, refusals, _ in due:
        if not await poster.delete(channel_id, message_id) and refusals < len(WAITS):
            refused.append(Litter(channel_id, message_id, refusals + 1, room.now() + WAITS[refusals]))
    await room.amend(
        lambda record: record.but(litter=(*(each for each in record.litter if each not in due), *refused)),
        durable=False,
    )
