"""The long ordeals: `python -m tests.benchmarks.faults kills`, and the same with `discord`."""

import argparse
import asyncio
import statistics

from tests.live.mishaps import MISHAPS, flaky
from tests.live.ordeal import ordeal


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


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("kind", choices=("kills", "discord"))
    parser.add_argument("--times", type=int)
    parser.add_argument("--seed", type=int, default=1)
    asyncio.run(main(parser.parse_args()))
