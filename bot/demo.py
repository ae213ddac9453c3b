"""The real bot in simcord's model of Discord, served to a browser on loopback.

Some of this reaches inside simcord, which is safe only because its version is pinned.
"""

import asyncio
import io
import tempfile
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import simcord
from PIL import Image
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

from bot.client import create_bot
from bot.errors import RefusalError
from bot.settings import Settings

WELCOME = (
    "## Welcome to Duelhall\n"
    "Type **/play** below, pick a game and send it.\n"
    "- To play the computer, pick a deck and press **Play the computer instead**.\n"
    "- To play both seats, switch **Viewing as** to Bob at the top, or in a second tab, "
    "and press **Take the seat**.\n\n"
    "-# Offline demo: clocks stand still, and nothing is kept when it stops."
)
POLL_SECONDS = 0.3

# The preview empties a message while its pictures load, and then holds its top edge still, which pushes a
# panel's buttons off screen. Discord holds the bottom of the chat still, and so does this. It also
# zooms out in a short window, since the preview's own bars take room from the panel.
PAGE_SCRIPT = """
import "/simcord.js";

const PANEL_HEIGHT = 900, SMALLEST_ZOOM = 0.75, NARROW = 700;
const chat = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
let following = true, newest;

const styles = new CSSStyleSheet();
styles.replaceSync(`
  #channel-message-list { zoom: var(--zoom); }
  #channel-message-list .select-list { zoom: calc(1 / var(--zoom)); }
  .component-gallery .media-lightbox-trigger { width: 100%; }
  .gallery-image:not([src]) { content: linear-gradient(#111, #111); aspect-ratio: var(--first-shape, 8); }
  .component-gallery ~ .component-gallery .gallery-image:not([src]) { aspect-ratio: var(--later-shape, 8); }
`);
document.adoptedStyleSheets.push(styles);

// A picture that is loading keeps the room of the one before it.
messages.addEventListener("load", ({ target }) => {
  if (!target.matches(".gallery-image")) return;
  const which = target.matches(".component-gallery ~ .component-gallery *") ? "later" : "first";
  messages.style.setProperty(`--${which}-shape`, target.naturalWidth / target.naturalHeight);
}, { capture: true });

function follow() {
  const last = messages.lastElementChild?.dataset.messageId;
  following ||= last !== newest;
  newest = last;
  if (following) chat.scrollTop = chat.scrollHeight;
}

function fit() {
  const zoom = Math.min(1, Math.max(SMALLEST_ZOOM, chat.clientHeight / PANEL_HEIGHT));
  messages.style.setProperty("--zoom", chat.clientWidth < NARROW ? 1 : zoom);
}

chat.addEventListener("scroll", follow);
chat.addEventListener("scrollend", () => {
  following ||= chat.scrollHeight - chat.scrollTop - chat.clientHeight < 2;
});
for (const gesture of ["wheel", "touchmove"]) {
  chat.addEventListener(gesture, () => { following = false; }, { passive: true });
}
for (const gesture of ["pointerdown", "keydown"]) {
  document.addEventListener(gesture, (event) => {
    const scrolls = /^(Page|Home|Arrow|Tab)/.test(event.key);
    following = !scrolls && messages.lastElementChild?.contains(event.target);
  }, { capture: true });
}
new MutationObserver(follow).observe(messages, { subtree: true, attributeFilter: ["src"] });
new ResizeObserver(follow).observe(messages);
new ResizeObserver(() => { fit(); follow(); }).observe(chat);
"""


class _QuickMedia(MediaWorker):
    """simcord starts a process to re-encode each picture, which leaves the panel blank after every press."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        with suppress(OSError), Image.open(io.BytesIO(blob), formats=["JPEG"]) as image:
            # Only the header is read, so there is no decoding whose memory the page need warn about.
            return MediaInfo("JPEG", *image.size, 1, len(blob), blob, "image/jpeg", memory_limited=True)
        return await super()._decode(key, blob, media_time)


async def serve(port: int, *, announce: Callable[[str], None], browse: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _add_page_script(Path(folder))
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


def _add_page_script(folder: Path) -> None:
    script = folder / "demo.js"
    script.write_text(PAGE_SCRIPT, encoding="utf-8")
    PreviewServer._STATIC_FILES.update({"/app.js": str(script), "/simcord.js": "app.js"})


async def _show(env: simcord.Env, port: int, announce: Callable[[str], None], browse: bool) -> None:
    people = [env.create_user(name) for name in ("Alice", "Bob")]
    guild = env.create_guild("Duelhall demo", owner=people[0])
    channel = guild.create_text_channel("duels")
    viewers = [guild.add_member(person) for person in people]
    await guild.create_webhook(channel, "Guide").send(WELCOME)
    try:
        async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
            preview._media_worker = _QuickMedia()
            announce(f"The demo is at {preview.url}\nPress Ctrl+C to stop it.")
            if browse:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await _keep_pages_current(env, preview)
    except (OSError, simcord.SetupError) as error:
        raise RefusalError(f"Cannot serve the demo: {error}") from None


async def _keep_pages_current(env: simcord.Env, preview: simcord.Preview) -> None:
    """A page redraws only after its own viewer acts, which would leave a second tab behind.

    simcord's public `refresh` redraws the acting page too, and that voids a press made in the next half
    second.
    """
    closed = asyncio.ensure_future(preview.wait_closed())
    while not (await asyncio.wait([closed], timeout=POLL_SECONDS))[0]:
        if env.http_requests and env._operation_task is None:
            for page in sorted(preview._pages.values(), key=lambda page: page.published_at or "")[:-1]:
                if page.id in preview._pages:
                    preview._publish(page, reason="refresh")
            _forget_the_past(env)


def _forget_the_past(env: simcord.Env) -> None:
    """simcord keeps every request and picture for tests to inspect, and each press draws new pictures."""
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
