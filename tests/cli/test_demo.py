import asyncio
import re
import signal
import sys

import aiohttp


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
