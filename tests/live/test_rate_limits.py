"""discord.py's real HTTP client against the stub's 429s."""

import asyncio

import discord
import pytest
from discord.http import HTTPClient, Route

from bot.runtime import network, rate_limits
from rules.games import GAMES
from tests.live.ordeal import ordeal
from tests.live.people import Pair
from tests.live.stub import TOKEN, DiscordStub
from tests.live.world import CHANNEL_ID


class Wire:
    def __init__(self, stub):
        self.stub, self.now, self.http = stub, 1000.0, None

    async def call(self, method, path, **body):
        """The status and Discord's code, and how many requests it took."""
        before = self.stub.calls_by_second.total()
        try:
            await asyncio.wait_for(self.http.request(Route(method, path), json=body), 30)
            outcome = 200, 0
        except discord.HTTPException as error:
            outcome = error.status, error.code
        return *outcome, self.stub.calls_by_second.total() - before

    async def post(self, channel_id=CHANNEL_ID):
        return await self.call(
            "POST", f"/channels/{channel_id}/messages", content="Hello", allowed_mentions={"parse": []}
        )


@pytest.fixture
async def wire(monkeypatch):
    async with DiscordStub().serving() as stub:
        wire = Wire(stub)
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{stub.port}/api")
        monkeypatch.setattr(network, "RateLimits", lambda: rate_limits.RateLimits(lambda: wire.now))
        wire.http = HTTPClient(asyncio.get_running_loop(), http_trace=network.call_limits())
        await wire.http.static_login(TOKEN)
        yield wire
        await wire.http.close()


async def test_a_long_wait_fails_at_once_and_is_not_asked_about_until_it_is_over(wire):
    thread = "POST", f"/channels/{CHANNEL_ID}/threads"
    wire.stub.world.thread_wait = 219
    assert await wire.call(*thread) == (429, 0, 1)
    wire.stub.world.thread_wait = 0

    wire.now += 218
    assert await wire.call(*thread) == (429, 0, 0)
    assert await wire.post() == (200, 0, 1)
    wire.now += 2
    assert await wire.call(*thread) == (200, 0, 1)


async def test_a_message_too_old_to_edit_is_tried_once_and_holds_no_other_back(wire):
    for _ in range(2):
        await wire.post()
    old, new = wire.stub.world.posted
    old.too_old_to_edit = True

    assert await wire.call("PATCH", f"/channels/{CHANNEL_ID}/messages/{old.id}") == (429, 30046, 1)
    assert await wire.call("PATCH", f"/channels/{CHANNEL_ID}/messages/{new.id}") == (200, 0, 1)


async def test_refusals_are_capped_in_total_and_what_works_stops_last(wire, monkeypatch):
    monkeypatch.setattr(rate_limits, "NO_REPEATS_FROM", 3)
    monkeypatch.setattr(rate_limits, "NO_CALLS_FROM", 5)
    for user_id in (7, 8, 9):
        await wire.call("POST", "/users/@me/channels", recipient_id=user_id)
        wire.stub.world.closed_dms.add(user_id)

    assert [await wire.post(7) for _ in range(4)] == [(403, 50007, 1)] * 3 + [(429, 0, 0)]
    assert await wire.post() == (200, 0, 1)
    assert [await wire.post(each) for each in (8, 9)] == [(403, 50007, 1)] * 2
    assert await wire.post() == (429, 0, 0)

    wire.now += rate_limits.COUNTED_FOR
    wire.stub.world.closed_dms.clear()
    assert await wire.post(7) == (200, 0, 1)


async def test_matches_are_played_in_the_channel_while_threads_are_rate_limited():
    async with ordeal(seed=1, entrants=0) as trial:
        stub = trial.stub
        stub.world.thread_wait = 219
        for first_id in (100, 102):
            await asyncio.wait_for(Pair(stub, first_id).start(GAMES["vcard"]), 60)
        await trial.caught_up(60)

        assert [each.channel_id for each in stub.world.public if "Log" in each.buttons] == [CHANNEL_ID] * 2
        assert stub.tally["threads rate limited"] == 1
