import asyncio
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from bot.runtime import workers
from bot.runtime.workers import Worker, WorkerError
from rules.league import swiss
from rules.league.results import Played


@pytest.fixture
async def worker():
    worker = Worker()
    yield worker
    await worker.close()


def pid(worker):
    return worker.run(os.getpid, seconds=30)


def alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


async def ended(process):
    for _ in range(500):
        if not alive(process):
            return True
        await asyncio.sleep(0.02)
    return False


async def test_the_child_has_the_rules_and_nothing_of_the_bot(worker, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    event = range(swiss.SMALL_FIELD), [Played(1, 0, 1, 2, 0)]
    assert await worker.run(swiss.pair, *event, seconds=30) == swiss.pair(*event)
    modules = await worker.run(eval, "list(__import__('sys').modules)", seconds=30)
    assert {"rules", "bot", "discord", "numpy", "rustworkx"}.intersection(modules) == {"rules"}
    assert await worker.run(os.getenv, "DISCORD_TOKEN", seconds=30) is None
    assert await worker.run(os.nice, 0, seconds=30) == min(19, os.nice(0) + 10)


async def test_calls_queue_in_order_whatever_they_print_or_weigh(worker):
    calls = [(time.monotonic,), (print, "noise"), (bytes, 10**6), (len, bytes(10**6)), (time.monotonic,)]
    first, *rest, last = await asyncio.gather(*(worker.run(*call, seconds=30) for call in calls))
    assert rest == [None, bytes(10**6), 10**6]
    assert first < last


@pytest.mark.parametrize(
    ("call", "seconds", "complaint"),
    [((int, "x"), 30, "ValueError"), ((os._exit, 1), 30, "stopped"), ((time.sleep, 60), 0.05, "no answer")],
)
async def test_a_failed_call_costs_its_process_and_no_more(worker, call, seconds, complaint):
    first = await pid(worker)
    with pytest.raises(WorkerError, match=complaint):
        await worker.run(*call, seconds=seconds)
    assert not alive(first)
    assert await pid(worker) != first


async def test_cancelling_kills_the_call_under_way_but_not_for_one_that_waits(worker):
    first = await pid(worker)
    running, waiting = (asyncio.create_task(worker.run(time.sleep, 60, seconds=90)) for _ in range(2))
    for task, survives in ((waiting, True), (running, False)):
        await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])
        assert alive(first) == survives
    assert await pid(worker) != first


async def test_closing_ends_every_call(worker):
    first = await pid(worker)
    calls = asyncio.gather(
        *(worker.run(time.sleep, 60, seconds=90) for _ in range(2)), return_exceptions=True
    )
    await asyncio.sleep(0.01)
    await worker.close()
    assert [type(each) for each in await calls] == [WorkerError] * 2
    assert not alive(first)


async def test_an_idle_worker_stops_and_starts_again():
    worker = Worker(idle_seconds=0.05)
    first = await pid(worker)
    await worker.run(time.sleep, 0.1, seconds=30)
    assert await pid(worker) == first
    assert await ended(first)
    assert await pid(worker) != first
    await worker.close()


async def test_a_busy_child_dies_with_its_parent():
    script = """
import asyncio, runpy, sys
Worker = runpy.run_path(sys.argv[1])["Worker"]  # importing `bot` is slow
asyncio.run(Worker().run(exec, "import os, time; print(os.getpid(), flush=True); time.sleep(60)", seconds=90))
"""
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, workers.__file__, stderr=asyncio.subprocess.PIPE
    )
    child = int(await parent.stderr.readline())
    assert alive(child)
    parent.send_signal(signal.SIGKILL)
    assert await ended(child)
    await parent.communicate()
