"""The worker draws what a thread would, and a picture comes whatever happens to the worker."""

import asyncio
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.runtime.workers import Worker
from bot.services.pictures import Pictures
from renderer.painters import PAINTERS
from rules.games import GAMES
from rules.sets import read, template_csv
from tests.rules.core.random_play import positions

NAMES = ("Ada", "糸")


@pytest.fixture
async def worker():
    yield (worker := Worker())
    await worker.close()


async def test_the_worker_draws_the_same_boards_and_hands_as_a_thread(worker, monkeypatch, caplog):
    art = BytesIO()
    Image.new("RGB", (60, 80), "green").save(art, "JPEG")
    wanted = []
    for key, game in GAMES.items():
        views = [match.view(1).visible for match, _, _ in positions(game, 0)][::25]
        own = read(game, "examples.csv", template_csv(game).encode()).card_set.cards
        hands = [view.hand for view in views] + [own, (replace(own[0], art=art.getvalue),)]
        wanted += [("hand", key, hand) for hand in hands]
        wanted += [("board", key, view.board, NAMES, 1, views[0].board) for view in views]
    expected = [getattr(PAINTERS[key], name)(*given) for name, key, *given in wanted]
    monkeypatch.setattr("bot.services.pictures.PAINTERS", {})
    pictures = Pictures(worker)

    assert await asyncio.gather(*(getattr(pictures, name)(*given) for name, *given in wanted)) == expected
    assert not caplog.records


async def test_a_worker_that_was_killed_is_stood_in_for_and_is_sent_the_cards_again(worker, caplog):
    pictures, hand = Pictures(worker), tuple(GAMES["vcard"].pool.cards.values())[:3]
    first = await pictures.hand("vcard", hand)

    await worker.run(exec, "import os, renderer.jobs; renderer.jobs.run = lambda *_: os._exit(1)", seconds=30)

    assert [await pictures.hand("vcard", hand) for _ in range(2)] == [first, first]
    assert caplog.text.count("The worker could not draw") == 1


async def test_one_who_stops_waiting_holds_nobody_up(worker):
    pictures, cards = Pictures(worker), tuple(GAMES["vcard"].pool.cards.values())
    impatient, patient = (asyncio.create_task(pictures.hand("vcard", cards[:n])) for n in (1, 2))
    await asyncio.sleep(0)

    impatient.cancel()

    assert await patient == PAINTERS["vcard"].hand(cards[:2])
