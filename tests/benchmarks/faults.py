"""The long ordeals: `python -m tests.benchmarks.faults kills`, and the same with `discord`."""

import argparse
import asyncio
import statistics

from bot.services.privacy.departures import AWAY
from tests.live.mishaps import MISHAPS, flaky
from tests.live.ordeal import ordeal
from tests.live.stub import errors_in


async def kills(trial, times):
    waits = []
    for number in range(1, times + 1):
        waits.append(await trial.kill_at_random())
        if number % 20 == 0:
            print(f"{number} kills, {len(trial.ledger.shown)} moves shown", flush=True)
    print(
        f"Boards caught up {statistics.median(waits):.1f} s after connecting, and {max(waits):.1f} s at worst"
    )


async def discord(trial, times):
    trial.stub.faults = flaky(trial.rng, 0.1)
    async with trial.playing():
        for _ in range(times):
            await trial.rng.choice(MISHAPS)(trial, 3)
            await asyncio.sleep(3)
    print(f"{times} mishaps. Calls by their fault, and refusals: {dict(trial.stub.tally)}")


async def remove_the_bot(trial):
    """In mid-match. Every match must be put on hold, and nothing more be asked of Discord."""
    trial.winding_down = False
    async with trial.playing():
        await trial.until(lambda: trial.count("matches WHERE NOT finished") < 3, 120)
    trial.stub.set_membership(has_bot=False)
    running = f"matches WHERE due_at IS NOT NULL OR NOT (finished OR instr(record, '{AWAY}'))"
    await trial.until(lambda: trial.count(running), 90)
    await asyncio.sleep(10)
    calls = trial.stub.calls_by_second.total()
    await asyncio.sleep(20)
    assert trial.stub.calls_by_second.total() == calls
    assert not errors_in(trial.log)
    print("With the bot removed, every match was held and no more calls were made")


async def main(options):
    async with ordeal(options.seed) as trial:
        await trial.warm_up()
        await {"kills": kills, "discord": discord}[options.kind](
            trial, options.times or (200 if options.kind == "kills" else 60)
        )
        await trial.finish(900)
        print(
            f"All held: {len(trial.ledger.shown)} moves shown, {trial.count('matches')} matches finished, "
            f"{trial.count('leagues')} leagues run to a champion"
        )
        if options.kind == "discord":
            await remove_the_bot(trial)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("kind", choices=("kills", "discord"))
    parser.add_argument("--times", type=int)
    parser.add_argument("--seed", type=int, default=1)
    asyncio.run(main(parser.parse_args()))
