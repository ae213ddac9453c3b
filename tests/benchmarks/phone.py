"""How well a match fits a phone, in a real browser: `python -m tests.benchmarks.phone`.

It needs the `browser` extra, and Chromium on PATH or named in CHROMIUM. The normal computer's moves are made
through the panels, and the browser measures each of one player's decisions at 390x844.
"""

import argparse
import asyncio
import json
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright

from bot.demo import QuickMedia
from cogs.match.screens.controls import DraftCursor
from rules.ai import PLAYERS, Seat
from rules.core.engine.questions import PASS, Kind
from rules.games import GAMES
from tests.cogs.harness import close_hall, open_hall

CHAT_HEIGHT = 624
MOST_BYTES = 230_000
MOST_PRESSES = 2000
HOARDS = {"vcard": 12, "waifur": 24}
"""In a "hoard" match, both players pass until their hand has been this large."""
MATCHES = ("people", "hoard", "computer")

# The page asks for news twice a second, which would be most of the run's time.
_HURRY = "const wait = window.setTimeout; window.setTimeout = (call, ms) => wait(call, Math.min(ms, 40));"
_MEASURE = """([id, revision]) => {
  const box = document.querySelector(`[data-message-id="${id}"] .component-container`);
  if (!box || window.simcordPreview.publishedRevision < revision) return null;
  const images = [...box.querySelectorAll(".gallery-image")];
  if (!images.every((image) => image.src && image.complete && image.naturalWidth)) return null;
  box.scrollIntoView({ block: "end" });
  const { top, bottom } = box.getBoundingClientRect();
  return [bottom - (images[0]?.getBoundingClientRect().top ?? top), bottom - top];
}"""


class Measured(NamedTuple):
    from_board: float
    """From the top of the board to the bottom of the panel."""
    whole: float
    hand: int
    kind: str


class Phone:
    """Playwright has a thread to itself, since simcord waits for every task of its own loop."""

    def __init__(self, size):
        self._thread, self._size = ThreadPoolExecutor(1), size

    async def do(self, method, *arguments):
        return await asyncio.wrap_future(self._thread.submit(method, *arguments))

    def start(self):
        found = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
        if not found:
            sys.exit("Chromium is not on PATH. Install it, or set CHROMIUM to its program.")
        self._playwright = sync_playwright().start()
        self._browser = self._playwright.chromium.launch(executable_path=found)

    def stop(self):
        self._browser.close()
        self._playwright.stop()

    def open(self, url):
        self._page = self._browser.new_page(viewport=self._size, device_scale_factor=2)
        self._page.add_init_script(_HURRY)
        self._page.goto(url)
        self._page.wait_for_selector(".component-container")

    def close(self):
        self._page.close()

    def measure(self, message_id, revision, picture):
        heights = self._page.wait_for_function(_MEASURE, arg=[str(message_id), revision], polling=20)
        if picture:
            self._page.screenshot(path=picture)
        return heights.json_value()


def _player(rng, hoard):
    """The normal computer, which first passes its turns until it holds `hoard` cards."""

    async def think(match, seat):
        nonlocal hoard
        question = match.question(seat)
        if len(match.state.sides[seat].hand) >= hoard:
            hoard = 0
        if hoard and question.kind in (Kind.TURN, Kind.BATCH) and PASS in question.options:
            return (question.options.index(PASS),)
        return PLAYERS["normal"](Seat(match, seat), rng)

    return think


async def _start(hall, game, kind, number):
    decks = [game.starters[(number + seat) % len(game.starters)].name for seat in (0, 1)]
    hall.deny(create_public_threads=True)  # the preview shows one channel
    if kind == "computer":
        await hall.alice.slash("play", game=game.key, opponent=hall.computer, deck=decks[0])
        await hall.alice.open_hand()
    else:
        await hall.start(game.key, decks)
    return hall.bob if kind == "people" else hall.alice


def _count_uploads(hall, monkeypatch):
    sizes, cdn = [], hall.env.backend.cdn
    store = cdn.store_attachment

    def counting(number, channel_id, filename, content, *rest, **named):
        sizes.append(len(content))
        return store(number, channel_id, filename, content, *rest, **named)

    monkeypatch.setattr(cdn, "store_attachment", counting)
    return sizes


async def _play(hall, phone, game, kind, options, uploads):
    """Returns the watched player's decisions, and the bytes that the bot sent for each press of anyone's."""
    number = MATCHES.index(kind) + options.seed
    watched = await _start(hall, game, kind, number)
    if options.text_only:
        await hall.env.bot.preferences.switch(watched.id, "text_only", on=True)
        await watched.open_hand()
    match, rng, decisions, sent = await hall.env.bot.matches.get(1), Random(number), [], []
    people = {match.record.seat_of(each.id): each for each in (hall.alice, hall.bob) if each.screen}
    hoards = dict.fromkeys(people, HOARDS[game.key] * (kind == "hoard"))
    players = {seat: _player(rng, hoard) for seat, hoard in hoards.items()}
    async with hall.env.preview(hall.channel, viewers=[watched.actor], layout="channel", port=0) as preview:
        preview._media_worker = QuickMedia()  # noqa: SLF001
        await phone.do(phone.open, preview.url)
        while not match.record.finished and len(sent) < MOST_PRESSES:
            (seat, _), *_ = match.runner.view(None).waiting
            person, sequence = people[seat], match.sequence(seat)
            path = (await match.runner.hint(seat, sequence, (), players[seat])).path
            for step in range(len(path)):
                if person is watched:
                    view = match.draft(seat, sequence, path[:step])
                    await preview.refresh()
                    revision = max(page.revision for page in preview._pages.values() if page.id != "python")  # noqa: SLF001
                    name = f"{game.key}-{kind}-{len(decisions):03}.png"
                    picture = options.pictures and options.pictures / name
                    heights = await phone.do(phone.measure, person.screen.id, revision, picture)
                    decisions.append(Measured(*heights, len(view.visible.hand), view.decision.kind.value))
                    if options.verbose:
                        print(name, *decisions[-1], flush=True)
                hall.forget_requests()
                uploads.clear()
                await person.press_id(f"pick:1:{DraftCursor(sequence, path[: step + 1])}")
                sent.append(sum(uploads) + sum(len(json.dumps(each.json)) for each in hall.env.http_requests))
        await phone.do(phone.close)
    return decisions, sent


def _report(title, decisions, sent):
    def share(heights):
        return f"{sum(height <= CHAT_HEIGHT for height in heights)} of {len(heights)}"

    whole = [each.whole for each in decisions]
    print(
        f"{title}: board, prompt and controls fit for {share([each.from_board for each in decisions])} "
        f"decisions, and the whole panel for {share(whole)} "
        f"({min(whole):.0f} to {max(whole):.0f} px, median {median(whole):.0f}). "
        f"Largest hand {max(each.hand for each in decisions)}. "
        f"A press sends {mean(sent) / 1000:.0f} KB on average and {max(sent) / 1000:.0f} at most; "
        f"{sum(each > MOST_BYTES for each in sent)} of {len(sent)} send over {MOST_BYTES // 1000}.",
        flush=True,
    )


async def main(options):
    phone = Phone({"width": options.size[0], "height": options.size[1]})
    await phone.do(phone.start)
    try:
        for game in (GAMES[key] for key in options.games):
            all_decisions, all_sent = [], []
            for kind in options.matches:
                with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
                    hall = await open_hall(Path(folder), monkeypatch)
                    try:
                        uploads = _count_uploads(hall, monkeypatch)
                        decisions, sent = await _play(hall, phone, game, kind, options, uploads)
                    finally:
                        await close_hall(hall)
                _report(f"{game.name}, {kind}", decisions, sent)
                all_decisions += decisions
                all_sent += sent
            _report(f"{game.name} in all", all_decisions, all_sent)
    finally:
        await phone.do(phone.stop)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--matches", nargs="+", choices=MATCHES, default=MATCHES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, nargs=2, default=(390, 844), help="the window's width and height")
    parser.add_argument("--text-only", action="store_true")
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each decision")
    parser.add_argument("--verbose", action="store_true", help="a line for each decision")
    asyncio.run(main(parser.parse_args()))
