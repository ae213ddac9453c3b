"""The real bot in simcord's model of Discord, served to a browser on loopback."""

import asyncio
import tempfile
import webbrowser
from collections.abc import Callable
from pathlib import Path

import simcord

from bot.client import create_bot
from bot.errors import RefusalError
from bot.settings import Settings

WELCOME = (
    "## Welcome to Duelhall\n"
    "Type **/play** below and pick a game.\n"
    "- To play the computer, name **Duelhall** as the opponent, or leave that out and press the button.\n"
    "- To play both seats, name **Bob**, then switch the viewer between Alice and Bob at the top.\n\n"
    "-# Offline demo: clocks stand still, and nothing is kept when it stops."
)
POLL_SECONDS = 0.3


async def serve(port: int, *, announce: Callable[[str], None], browse: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The preview shows one channel, so matches stay out of threads.
        bot = create_bot(Settings(database=Path(folder) / "demo.db", threads=False))
        # An action's page is drawn once the bot has settled, so a long wait takes in the computer's reply.
        env = simcord.Env(bot, settle_timeout=60, check_errors=False)
        env.backend.bot_user.name = "Duelhall"
        try:
            await env.start()
            await _show(env, port, announce, browse)
        finally:
            await env.shutdown()
            await bot.store.close()


async def _show(env: simcord.Env, port: int, announce: Callable[[str], None], browse: bool) -> None:
    people = [env.create_user(name) for name in ("Alice", "Bob")]
    guild = env.create_guild("Duelhall demo", owner=people[0])
    channel = guild.create_text_channel("duels")
    viewers = [guild.add_member(person) for person in people]
    await guild.create_webhook(channel, "Guide").send(WELCOME)
    try:
        async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
            announce(f"The demo is at {preview.url}\nPress Ctrl+C to stop it.")
            if browse:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await _keep_pages_current(env, preview)
    except (OSError, simcord.SetupError) as error:
        raise RefusalError(f"Cannot serve the demo: {error}") from None


async def _keep_pages_current(env: simcord.Env, preview: simcord.Preview) -> None:
    """A page redraws only after its own viewer acts, which would leave a second tab behind.

    simcord's public `refresh` redraws the acting page too, and that voids a press made in the next half
    second. So this reaches inside, which is safe only because simcord is pinned.
    """
    closed = asyncio.ensure_future(preview.wait_closed())
    shown = len(env.http_requests)
    while not (await asyncio.wait([closed], timeout=POLL_SECONDS))[0]:
        if len(env.http_requests) != shown and env._operation_task is None:
            shown = len(env.http_requests)
            for page in sorted(preview._pages.values(), key=lambda page: page.published_at or "")[:-1]:
                if page.id in preview._pages:
                    preview._publish(page, reason="refresh")
