"""Short runs of what `tests.benchmarks.faults` does at length."""

import asyncio

from tests.live import mishaps
from tests.live.ordeal import ordeal


async def test_nothing_is_lost_or_doubled_by_kills_or_by_discord_failing():
    async with ordeal(seed=1, entrants=2) as trial:
        await trial.warm_up()
        for _ in range(2):
            await trial.kill_at_random()

        trial.stub.faults = mishaps.flaky(trial.rng, 0.1)
        trial.stub.faults.stall = 0  # each costs ten seconds
        async with trial.playing():
            for mishap in (
                mishaps.delete_a_board,
                mishaps.archive_a_thread,
                mishaps.expire_the_tokens,
                mishaps.delete_a_thread,
                mishaps.server_outage,
                mishaps.drop_the_gateway,
            ):
                await mishap(trial, 0)
                await asyncio.sleep(0.4)

        await trial.finish(120, by_conceding=True)
