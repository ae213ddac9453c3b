import asyncio
import re
import signal
import sys

import aiohttp

from bot.demo import running_bot
from tests.cogs.harness import Hall
from tests.cogs.leagues import Event


async def test_a_whole_league_plays_in_the_demo_with_nothing_patched_and_the_clock_runs():
    async with asyncio.timeout(50), running_bot() as env:
        event = await Event.create(Hall(env, env.bot.settings), players=2)
        await event.on_paper("Ben", "Ann")
        assert (await event.exported())["champion"] == "Ben"

        before = env.now()
        await asyncio.sleep(0.2)
        assert env.now() > before


async def test_the_demo_serves_a_page_on_loopback_with_no_token_and_stops_cleanly():
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        # A test run in the background inherits an ignored Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        url = re.search(r"http://127\.0\.0\.1:\d+/", (await demo.stdout.readline()).decode())[0]
        async with aiohttp.ClientSession() as session, session.get(url) as response:
            assert "SimCord" in await response.text()
    finally:
        demo.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(demo.communicate(), 30)
    assert errors == b""
