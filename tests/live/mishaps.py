"""Things that happen to a server while matches are under way. Each is undone after a while, if it can be."""

import asyncio

from tests.live.ledger import stored_matches
from tests.live.stub import Faults


def flaky(rng, share):
    """This share of calls fails, in all."""
    each = share / 4.2
    return Faults(each, each, each, each, each / 5, rng)


def _a_live_match(trial):
    records = [each.record for each in stored_matches(trial.database).values()]
    return trial.rng.choice(
        [each for each in records if not each.finished and each.delivery.board_id] or [None]
    )


async def delete_a_board(trial, _):
    if (match := _a_live_match(trial)) and (
        channel := trial.stub.world.channels.get(match.delivery.channel_id)
    ):
        channel.messages.pop(match.delivery.board_id, None)


async def archive_a_thread(trial, _):
    if (match := _a_live_match(trial)) and (
        channel := trial.stub.world.channels.get(match.delivery.channel_id)
    ):
        channel.archived = channel.parent_id is not None


async def delete_a_thread(trial, _):
    match = _a_live_match(trial)
    channel = match and trial.stub.world.channels.get(match.delivery.channel_id)
    if channel and channel.parent_id:
        trial.stub.delete_channel(channel.id)


async def age_a_board(trial, _):
    match = _a_live_match(trial)
    channel = match and trial.stub.world.channels.get(match.delivery.channel_id)
    if channel and (board := channel.messages.get(match.delivery.board_id)):
        board.too_old_to_edit = True


async def rate_limit_threads(trial, seconds):
    """Discord names a wait far longer than the mishap."""
    trial.stub.world.thread_wait = 219
    await asyncio.sleep(3 * seconds)
    trial.stub.world.thread_wait = 0


async def expire_the_tokens(trial, _):
    for press in trial.stub.world.presses.values():
        press.expired = True


async def drop_the_gateway(trial, _):
    await trial.stub.drop_gateway()


async def server_outage(trial, seconds):
    trial.stub.set_outage(on=True)
    await asyncio.sleep(seconds)
    trial.stub.set_outage(on=False)


def _without(permission):
    async def remove_a_permission(trial, seconds):
        trial.stub.change_permissions(**{permission: False})
        await asyncio.sleep(seconds)
        trial.stub.change_permissions(**{permission: True})

    return remove_a_permission


MISHAPS = [
    delete_a_board,
    archive_a_thread,
    delete_a_thread,
    age_a_board,
    rate_limit_threads,
    expire_the_tokens,
    drop_the_gateway,
    server_outage,
    *map(_without, ("attach_files", "send_messages_in_threads", "send_messages", "view_channel")),
]
