"""Play, card text and pictures as they were last accepted, so that a refactor cannot change them unseen.

After a change that is meant, run `UPDATE_PINS=1 pytest tests/pinned` and review the difference.
"""

import io
import os
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter

from renderer.painters import PAINTERS
from rules.ai import PLAYERS
from rules.ai.simulation import Report, play_games, play_starters
from rules.games import GAMES
from tests.rules.core.random_play import positions

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

WIDTH = 300
"""As on a phone."""
NOTICEABLE, TOLERATED = 24, 0.002
"""So large a share of the pixels may differ by so much, as FreeType and libjpeg differ by version."""


def pinned(name, data):
    path = Path(__file__).with_name(name)
    if os.environ.get("UPDATE_PINS"):
        path.write_bytes(data)
    return path.read_bytes()


def test_seeded_games_go_as_before(game):
    runs = {
        "random": play_games(game, [PLAYERS["random"]] * 2, 60, 1),
        "normal": play_starters(game, [PLAYERS["normal"]] * 2, 2, 1),
    }
    lines = []
    for players, games in runs.items():
        report = Report()
        for played in games:
            report.add(played)
        lines.append(f"{players}: {report.decisions} decisions, digest {report.digest}\n")
    assert "".join(lines) == pinned(f"{game.key}-digests.txt", "".join(lines).encode()).decode()


def test_every_card_reads_as_before(game):
    cards = game.pool.cards.values()
    text = "".join(f"{card.id} | {card.title} | {card.type_line} | {card.text!r}\n" for card in cards)
    assert text == pinned(f"{game.key}-cards.txt", text.encode()).decode()


def pictures(game):
    painter, deck = PAINTERS[game.key], tuple(game.pool.cards[card] for card in game.starters[0].cards)
    match, _, _ = next(islice(positions(game, 2), 60, None))
    distinct = tuple(dict.fromkeys(deck))
    return {
        "board": lambda: painter.board(match.view(None).visible.board, ("Ann", "Bob")),
        "hand": lambda: painter.hand(distinct[::3]),
        "card": lambda: painter.card(max(distinct, key=lambda card: len(card.text))),
        "deck": lambda: painter.deck(deck),
    }


@pytest.mark.parametrize("subject", ["board", "hand", "card", "deck"])
def test_pictures_look_as_before(game, subject):
    image = Image.open(io.BytesIO(pictures(game)[subject]().data)).convert("RGB")
    image = image.resize((WIDTH, round(image.height * WIDTH / image.width)), Image.Resampling.LANCZOS)
    image.save(file := io.BytesIO(), "WEBP", quality=90)
    before = Image.open(io.BytesIO(pinned(f"{game.key}-{subject}.webp", file.getvalue()))).convert("RGB")

    assert image.size == before.size
    blurred = (each.filter(ImageFilter.BoxBlur(1)) for each in (image, before))
    counts = ImageChops.difference(*blurred).convert("L").histogram()
    assert sum(counts[NOTICEABLE:]) <= TOLERATED * sum(counts)
