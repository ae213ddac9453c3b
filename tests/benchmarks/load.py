"""Many live matches on the real process: `python -m tests.benchmarks.load --matches 200 --minutes 20`."""

import argparse
import asyncio
import json
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from rules.games import GAMES
from tests.live.people import Pair
from tests.live.stub import ACKNOWLEDGE_WITHIN, TOKEN, DiscordStub, errors_in

BETWEEN_PRESSES = 10
STARTS_A_SECOND = 4
LONGEST_RAMP = 90


def _family(pid):
    children = [
        int(each)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for each in (task / "children").read_text().split()
    ]
    return [pid, *children]


def _megabytes(pid):
    return (
        sum(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in _family(pid))
        * os.sysconf("SC_PAGE_SIZE")
        / 1e6
    )


def _cpu_seconds(pid):
    fields = [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in _family(pid)]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def _percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))] * 1000


async def _play(pair, number, started, gap, all_started):
    """A press every ten seconds, however long its answer took, and a new match when one ends."""
    rng, games = Random(number), list(GAMES.values())
    for member in pair.members:
        member.patience = 60
    await asyncio.sleep(number * gap)
    while True:
        await pair.start(games[number % len(games)])
        for member in pair.members:
            await member.find_match()
        started.add(number)
        await all_started.wait()
        next_press, going = time.monotonic() + rng.uniform(0, BETWEEN_PRESSES), True
        while going:
            await asyncio.sleep(next_press - time.monotonic())
            next_press += rng.uniform(0.5, 1.5) * BETWEEN_PRESSES
            going = await pair.step(rng)


def _line(presses, seconds):
    now = time.monotonic()
    acknowledged = [(each.acknowledged_at or now) - each.sent_at for each in presses]
    answered = [(each.answered_at or now) - each.sent_at for each in presses]
    late = sum(each > ACKNOWLEDGE_WITHIN for each in acknowledged)
    return (
        f"{len(presses) / seconds:5.1f} presses/s, "
        f"acknowledged p99 {_percentile(acknowledged, 0.99):4.0f} ms "
        f"(worst {max(acknowledged) * 1000:4.0f}, {late} late), "
        f"panel p50 {_percentile(answered, 0.5):4.0f} p95 {_percentile(answered, 0.95):4.0f} ms"
    )


async def _watch(stub, pid, pairs, options):
    everything, began, with_pictures = [], time.monotonic(), []
    stub.on_shown = lambda message: message.owner and with_pictures.append(bool(message.attachments))
    members = [member for pair in pairs for member in pair.members]
    for _ in range(round(options.minutes * 60 / options.every)):
        cpu, own, tally = _cpu_seconds(pid), time.process_time(), stub.tally.copy()
        with_pictures.clear()
        for member in members:
            member.presses.clear()
        await asyncio.sleep(options.every)
        presses, change = [press for member in members for press in member.presses], stub.tally - tally
        everything += presses
        print(
            f"{time.monotonic() - began:5.0f} s {_line(presses, options.every)}, "
            f"{sum(with_pictures) / len(with_pictures):4.0%} with pictures, "
            f"{change['public edits'] / options.every:4.1f} public edits/s, "
            f"{change['bytes'] / options.every / 1e6:4.1f} MB/s, {_megabytes(pid):3.0f} MB, "
            f"cores: bot {(_cpu_seconds(pid) - cpu) / options.every:.2f}, "
            f"generator {(time.process_time() - own) / options.every:.2f}",
            flush=True,
        )
    print(f"In all: {_line(everything, time.monotonic() - began)}")
    print(f"Most calls in a second towards the global limit: {max(stub.calls_by_second.values())}")


def _print_incidents(database):
    """The log has only their references, and the database is about to go."""
    with closing(sqlite3.connect(database)) as sql:
        for (record,) in sql.execute("SELECT record FROM incidents LIMIT 5"):
            print(json.loads(record)["traceback"])


async def main(options):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        async with DiscordStub(latency=options.latency / 1000).serving() as stub:
            bot = await stub.run_bot(log=log, DISCORD_TOKEN=TOKEN, DUELHALL_DATABASE=f"{folder}/load.db")
            pairs, started = [Pair(stub, 100 + 2 * n) for n in range(options.matches)], set()
            print(f"The bot is process {bot.pid}.", flush=True)
            all_started = asyncio.Event()
            gap = min(1 / STARTS_A_SECOND, LONGEST_RAMP / len(pairs))
            playing = [
                asyncio.create_task(_play(pair, n, started, gap, all_started)) for n, pair in enumerate(pairs)
            ]
            try:
                while len(started) < len(pairs):
                    for ended in (await asyncio.wait(playing, timeout=1))[0]:
                        ended.result()
                all_started.set()
                await _watch(stub, bot.pid, pairs, options)
            finally:
                for task in playing:
                    task.cancel()
                bot.kill()
                await bot.wait()
                errors = errors_in(log)
                log.seek(0)
                print(f"{log.read().count(b'The load is now')} changes of level")
                print(
                    f"{len(errors)} errors logged, {len(stub.broken_limits)} limits broken",
                    *errors[:5],
                    sep="\n",
                )
                _print_incidents(f"{folder}/load.db")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--every", type=float, default=60, help="seconds between lines of the report")
    parser.add_argument("--latency", type=float, default=50, help="milliseconds that Discord takes to answer")
    asyncio.run(main(parser.parse_args()))
