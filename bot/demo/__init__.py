"""The real bot in simcord's model of Discord, served to a browser on loopback.

Some of this reaches inside simcord, which is safe only because its version is pinned.
"""

import asyncio
import io
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

import simcord
from PIL import Image
from simcord.preview import _actions
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

from bot.client import Dependencies
from bot.demo.clock import DemoClock
from bot.demo.commands import DemoBot, DemoCommands
from bot.errors import UserError
from bot.settings import Settings

MEMBERS = ("Alice", "Bob", "Carol", "Dev", "Emi", "Femi", "Gus", "Hana")
WELCOME = (
    "## Welcome to Duelhall\n"
    "Type **/play** below and send it, to play VCard or PROJECT:WAIFUR.\n"
    "- New to both? **/learn** teaches either in about five minutes.\n"
    "- To play the computer, pick a deck and press **Play the computer instead**.\n"
    "- To play both seats, switch **Viewing as** at the top, and press **Take the seat**.\n"
    "### Run a season in ten minutes\n"
    "1. As Alice, send **/staff league create** and pick a preset.\n"
    "2. Send **/demo others**, and the other seven members join.\n"
    "3. Its buttons move the clock on and play their matches. **/demo wait** `3d` moves it by any length.\n\n"
    "Or try **/card** `shylily 9` and **/rule** `can I evolve twice in a turn`. **/help** lists the rest.\n"
    "-# Offline demo: nothing is kept when it stops."
)
POLL_SECONDS = 0.3
PAGE_SCRIPT = Path(__file__).with_name("page.js")


class QuickMedia(MediaWorker):
    """simcord starts a process to re-encode each picture, which leaves the panel blank after every press."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        with suppress(OSError), Image.open(io.BytesIO(blob), formats=["JPEG"]) as image:
            # Only the header is read, so there is no decoding whose memory the page need warn about.
            return MediaInfo("JPEG", *image.size, 1, len(blob), blob, "image/jpeg", memory_limited=True)
        return await super()._decode(key, blob, media_time)


def accept_commands_from_stale_pages() -> None:
    """Suggestions put a page out of date for a moment, and simcord would drop a command sent just then."""
    _actions.ACTION_SPECS = {
        kind: replace(spec, revision_bound=False) if kind.endswith("_command") else spec
        for kind, spec in _actions.ACTION_SPECS.items()
    }


async def serve(port: int, *, announce: Callable[[str], None], browse: bool) -> None:
    PreviewServer._STATIC_FILES.update({"/app.js": str(PAGE_SCRIPT), "/simcord.js": "app.js"})
    accept_commands_from_stale_pages()
    # A page counts "in 2 days" from this, which simcord sets only when Refresh is pressed.
    simcord.Preview.capture_time = property(lambda self: self.env.now(), lambda self, _: None)  # type: ignore[assignment]
    async with running_bot() as env:
        await _show(env, port, announce, browse)


@asynccontextmanager
async def running_bot() -> AsyncIterator[simcord.Env]:
    with tempfile.TemporaryDirectory() as folder:
        # The preview shows one channel, so matches stay out of threads.
        bot = DemoBot(Settings(database=Path(folder) / "demo.db", threads=False), Dependencies())
        # simcord draws the page once the bot is idle, so a long wait lets the computer's reply show.
        env = simcord.Env(bot, settle_timeout=60, check_errors=False)
        env.backend.bot_user.name = "Duelhall"
        clock = DemoClock(env, bot)
        bot.tree.add_command(DemoCommands(env, bot, clock))
        ticking = asyncio.create_task(clock.run())
        try:
            await env.start()
            yield env
        finally:
            await env.shutdown()
            ticking.cancel()
            await bot.release()


async def _show(env: simcord.Env, port: int, announce: Callable[[str], None], browse: bool) -> None:
    people = [env.create_user(name) for name in MEMBERS]
    guild = env.create_guild("Duelhall demo", owner=people[0])
    channel = guild.create_text_channel("duels")
    viewers = [guild.add_member(person) for person in people]
    await guild.create_webhook(channel, "Guide").send(WELCOME)
    try:
        async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
            preview._media_worker = QuickMedia()
            announce(f"The demo is at {preview.url}\nPress Ctrl+C to stop it.")
            if browse:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await _keep_pages_current(env, preview)
    except (OSError, simcord.SetupError) as error:
        raise UserError(f"Cannot serve the demo: {error}") from None


async def _keep_pages_current(env: simcord.Env, preview: simcord.Preview) -> None:
    """A page redraws only after its own viewer acts, so it would miss the other tab and the clocks.

    simcord's public `refresh` redraws the acting page too, and that voids a press made in the next half
    second.
    """
    closed = asyncio.ensure_future(preview.wait_closed())
    revisions: dict[str, int] = {}
    while not (await asyncio.wait([closed], timeout=POLL_SECONDS))[0]:
        if env._operation_task is not None:
            continue
        if env.http_requests:
            for page in list(preview._pages.values()):
                if page.id in preview._pages and page.revision == revisions.get(page.id):
                    preview._publish(page, reason="refresh")
            free_history(env)
        revisions = {page.id: page.revision for page in preview._pages.values()}


def free_history(env: simcord.Env) -> None:
    """Frees the requests and pictures that simcord keeps for tests, which grow with every press."""
    backend = env.backend
    backend.http_requests.clear()
    backend.transcript.clear()
    in_use = {
        attachment["url"]
        for channel in backend.messages.values()
        for message in channel.values()
        for attachment in message.attachments
    }
    for url in backend.cdn._blobs.keys() - in_use:
        del backend.cdn._blobs[url]
