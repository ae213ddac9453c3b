"""A large Swiss through a worker, against its target: `python -m tests.benchmarks.pairing [PLAYERS]`."""

import asyncio
import sys
import time
from random import Random

from bot.runtime.workers import Worker
from rules.league import swiss
from rules.league.results import meetings
from tests.rules.league.events import results_of

ROUNDS = 10
TARGET_SECONDS = 2
TICK = 0.002


async def watch(stalls):
    while True:
        wall, cpu = time.perf_counter(), time.process_time()
        await asyncio.sleep(TICK)
        stalls.append((time.perf_counter() - wall - TICK, time.process_time() - cpu))


async def main(size):
    players, played, rng, worker = list(range(size)), [], Random(1), Worker()
    times, stalls, spent = [], [], 0
    for number in range(1, ROUNDS + 1):
        watcher = asyncio.create_task(watch(stalls))
        await asyncio.sleep(0)
        started = time.perf_counter()
        pairing = await worker.run(swiss.pair, players, played, seconds=120)
        wall = time.perf_counter() - started
        before, spent = spent, await worker.run(time.process_time, seconds=10)
        watcher.cancel()
        times.append((wall, spent - before))
        print(f"round {number:2}: {wall:.2f} s, {spent - before:.2f} s of the worker's CPU")
        played += results_of(pairing, number, rng)
    await worker.close()
    (wall, cpu), (stall, stall_cpu) = (map(max, zip(*each, strict=True)) for each in (times, stalls))
    rematches = sum(count - 1 for count in meetings(played).values()) // 2
    print(f"{size:,} players, {rematches} rematches")
    print(f"slowest round: {wall:.2f} s, {cpu:.2f} s of CPU (target {TARGET_SECONDS} s)")
    print(f"longest stall of the event loop: {stall * 1000:.0f} ms, {stall_cpu * 1000:.0f} ms of CPU")
    return int(cpu > TARGET_SECONDS or rematches > 0)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 1024)))
