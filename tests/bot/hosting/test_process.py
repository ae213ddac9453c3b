"""The real process on the loopback stub: stopping, stalls, shards, health, crash loops and the log."""

import asyncio
import json
import logging
import os
import signal
from contextlib import suppress

import aiohttp
import pytest

from bot.cli import main
from bot.hosting import backoff
from bot.hosting.backoff import Backoff
from bot.hosting.logs import Formatter
from bot.runtime.workers import Worker, WorkerError
from rules.games import GAMES
from tests.live.people import Member, Pair
from tests.live.stub import TOKEN, DiscordStub

QUICK = """
import bot.hosting.heartbeat, bot.runtime.network
bot.hosting.heartbeat.BEAT_SECONDS, bot.runtime.network.CALL_SECONDS = 0.02, 1
"""


class Host:
    def __init__(self, stub, folder):
        self.stub, self.database, self.log_file = stub, folder / "duelhall.db", folder / "log"
        self.bot = None

    async def start(self, prelude=""):
        with self.log_file.open("ab") as log:
            self.bot = await self.stub.run_bot(
                prelude=QUICK + prelude, log=log, DISCORD_TOKEN=TOKEN, DUELHALL_DATABASE=str(self.database)
            )

    def is_healthy(self):
        return main(["health", "--database", str(self.database)]) == 0

    @property
    def log(self):
        return [json.loads(line) for line in self.log_file.read_text().splitlines()]

    def said(self, words):
        return self.log_file.read_text().count(words)


@pytest.fixture
async def host(tmp_path):
    async with DiscordStub().serving() as stub:
        host = Host(stub, tmp_path)
        yield host
        with suppress(ProcessLookupError):
            host.bot.kill()
        await host.bot.wait()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 - it is another process that changes it
            await asyncio.sleep(0.02)


SLOW_AFTER_ACKNOWLEDGING = """
import asyncio, discord
edit = discord.Interaction.edit_original_response
async def slowly(interaction, **changes):
    while interaction.user.id == 7 and not interaction.client.in_flight.stopping:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.7 * (interaction.user.id == 7))
    return await edit(interaction, **changes)
discord.Interaction.edit_original_response = slowly
"""


async def test_a_stop_finishes_what_is_under_way_and_turns_the_rest_away(host):
    await host.start(SLOW_AFTER_ACKNOWLEDGING)
    slow, late = Member(host.stub, 7), Member(host.stub, 8)
    await late.slash("play", deck=GAMES["vcard"].starters[0].name)
    challenge = host.stub.world.public[-1]
    in_flight = asyncio.gather(slow.press("Take the seat", challenge), slow.slash("matches"))
    await until(lambda: sum(bool(press.acknowledged_at) for press in slow.presses) == 2)

    host.bot.terminate()
    await until(lambda: host.said("Stopping"))
    refusals = await asyncio.gather(late.slash("matches"), late.press("Take the seat", challenge))

    assert all("I am restarting" in each.text for each in refusals)
    picker, listing = await in_flight
    assert GAMES["vcard"].starters[0].name in picker.buttons
    assert listing.text
    assert await host.bot.wait() == 0
    assert {entry["level"] for entry in host.log} == {"INFO"}
    assert not host.is_healthy()
    assert not list(host.database.parent.glob("*.starts"))


STUCK_IN_A_WORKER = """
import logging, os, time, bot.runtime.in_flight, cogs.common.routing
bot.runtime.in_flight.FINISHING_SECONDS = 0.1
acknowledge = cogs.common.routing.acknowledge
async def stuck(interaction):
    if not interaction.message:
        return await acknowledge(interaction)
    worker = interaction.client.computers._worker
    logging.getLogger("bot").info("Worker %d", await worker.run(os.getpid, seconds=60))
    await worker.run(time.sleep, 600, seconds=600)
cogs.common.routing.acknowledge = stuck
"""


async def test_a_press_that_never_ends_holds_up_no_stop_and_leaves_no_worker(host):
    await host.start(STUCK_IN_A_WORKER)
    listing = await Member(host.stub, 7).slash("matches")
    host.stub.interact(7, listing.channel_id, 3, {"custom_id": "hand:1", "component_type": 2}, listing)
    await until(lambda: host.said("Worker"))
    worker = int(host.log[-1]["message"].removeprefix("Worker "))

    host.bot.terminate()

    assert await asyncio.wait_for(host.bot.wait(), 60) == 0
    assert host.log[-1]["message"] == "Stopping with 1 interactions unfinished"
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


async def test_a_press_survives_a_lost_or_stalled_acknowledgement_and_the_gateway_has_no_time_limit(host):
    await host.start()
    pair = Pair(host.stub, 10)
    await pair.start(GAMES["vcard"])
    member = pair.members[0]
    listing = await member.slash("matches")
    hand = listing.buttons["My hand"]

    for fault in ("lost_answer", "lost_request", "stall"):
        host.stub.faults.next_acknowledgement = fault
        assert (await member.use(hand, listing)).attachments, fault

    assert host.stub.tally["refused 40060"] == 1
    assert not host.said("Lost a connection")
    assert "ERROR" not in {entry["level"] for entry in host.log}


TWO_SHARDS = """
import discord
async def two(http):
    return 2, str(discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY), {}
async def at_once(*_, **__):
    pass
discord.http.HTTPClient.get_bot_gateway, discord.Client.before_identify_hook = two, at_once
"""


async def test_it_is_healthy_and_its_clocks_run_only_while_every_shard_is_connected(host):
    stub, gate = DiscordStub(), asyncio.Semaphore(1)

    async def gated(request):
        await gate.acquire()
        return await connect(request)

    connect, stub.gateway_socket = stub.gateway_socket, gated
    async with stub.serving() as host.stub:
        await host.start(TWO_SHARDS)
        assert (await host.stub.identified.get())["shard"] == [0, 2]
        await Member(host.stub, 7).slash("matches")
        assert not host.said("clocks are running")
        assert not host.is_healthy()

        gate.release()
        await until(host.is_healthy)
        await host.stub.drop_gateway()
        await until(lambda: not host.is_healthy())
        assert host.said("clocks have stopped") == 1

        gate.release()
        await until(host.is_healthy)
        assert host.said("clocks are running") == 2


async def test_a_stuck_bot_is_unhealthy_and_a_crash_loop_waits_before_it_identifies(host, monkeypatch):
    monkeypatch.setattr("bot.hosting.heartbeat.STALE_SECONDS", 0.3)
    await Backoff(host.database).wait()  # a run that never stopped cleanly
    await host.start()
    await host.stub.identified.get()
    await until(host.is_healthy)
    host.bot.send_signal(signal.SIGSTOP)
    await until(lambda: not host.is_healthy())
    host.bot.kill()
    await host.bot.wait()

    await host.start("import bot.hosting.backoff; bot.hosting.backoff.FIRST_WAIT = 600")
    await until(lambda: host.said("The last 2 runs crashed"))
    host.bot.terminate()

    assert await host.bot.wait() == 0
    assert host.stub.identified.empty()


async def test_a_day_of_crashes_stays_far_below_the_limit_and_a_healthy_run_is_forgiven(
    tmp_path, monkeypatch
):
    waits = []

    async def sleep(seconds):
        waits.append(round(seconds))

    monkeypatch.setattr(backoff.asyncio, "sleep", sleep)
    monkeypatch.setattr(backoff.time, "time", lambda: 0)
    starts = 0
    while sum(waits) < 86400:
        await Backoff(tmp_path / "a.db").wait()
        starts += 1
        assert starts < 120
    assert waits[:3] == [5, 10, 20]

    await Backoff(tmp_path / "a.db").reset_once_healthy()
    waits.clear()
    await Backoff(tmp_path / "a.db").wait()
    assert waits == []


LEAKS = """
import asyncio, logging, os, warnings, pydantic, bot.services.matches.registry as registry
hand = "Shy" + "lily"
async def leak(*_):
    async def lost():
        raise KeyError(hand)
    asyncio.create_task(lost())
    warnings.warn(hand)
    url, token = "/webhooks/42/se" + "cret/messages", os.environ["DISCORD_TOKEN"]
    logging.getLogger("discord.http").warning("PATCH %s as %s", url, token)
    try:
        pydantic.TypeAdapter(dict[str, int]).validate_python({hand: hand})
    except ValueError as error:
        logging.getLogger("cogs").warning("%r", error)
        raise AssertionError(hand) from error
registry.Matches.get = leak
"""


async def test_the_log_is_json_that_says_where_a_fault_is_and_holds_no_secret(host):
    await host.start(LEAKS)
    member = Member(host.stub, 7)
    await member.slash("matches")

    await member.use("hand:1")
    host.bot.send_signal(signal.SIGINT)
    assert await host.bot.wait() == 0

    assert [secret for secret in ("Shylily", "secret", TOKEN) if host.said(secret)] == []
    assert host.said("PATCH /webhooks/42/[token]/messages as [token]")
    faults = "\n".join(entry["exception"] for entry in host.log if entry["level"] == "ERROR")
    for clue in ("in leak", "ValidationError: dict[str,int]: int_parsing", "AssertionError", "KeyError"):
        assert clue in faults


def line_for(error, logger="bot", readable=False):
    record = logging.LogRecord(logger, logging.ERROR, "", 0, "It failed", (), (type(error), error, None))
    return Formatter(TOKEN, readable=readable).format(record)


async def test_a_fault_in_a_worker_is_logged_without_its_message():
    worker, card = Worker(), "Shylily"
    with pytest.raises(WorkerError, match=card) as caught:
        await worker.run(int, card, seconds=30)
    await worker.close()

    assert card not in line_for(caught.value)
    assert "ValueError" in line_for(caught.value)


def test_a_reconnection_is_only_a_warning_and_a_terminal_gets_text():
    line = line_for(aiohttp.ServerDisconnectedError(), "discord.shard", readable=True)

    assert line.endswith("WARNING discord.shard: It failed\nServerDisconnectedError: Server disconnected")
