from io import BytesIO
from random import Random

import pytest
from PIL import Image

from renderer.drawing.theme import GOLD
from renderer.league import (
    MetagameRow,
    MetagameTable,
    TableRow,
    bracket_picture,
    metagame_picture,
    table_picture,
)
from renderer.league.page import MARGIN
from renderer.league.visible_rounds import MOST_COLUMNS, windows
from rules.league.brackets import bouts, champion
from tests.renderer.strangers import NAMES


def opened(picture):
    """Checks that it fits a message, and that nothing has run into a margin."""
    image = Image.open(BytesIO(picture.data))
    assert len(picture.alt) <= 1024
    assert image.height <= 1500
    for left in (0, image.width - MARGIN // 2):
        assert image.crop((left, 0, left + MARGIN // 2, image.height)).convert("L").getextrema()[1] < 50
    return image


def gold_rows(image):
    """Where a gold line crosses the picture."""

    def gold(x, y):
        return all(abs(a - b) < 70 for a, b in zip(image.getpixel((x, y)), GOLD, strict=True))

    return [y for y in range(image.height) if all(gold(x, y) for x in range(100, 1000, 100))]


def rows(count, names=("Ann", "Ben"), out=()):
    return [TableRow(n + 1, names[n % len(names)], 9, "3–0", 1, 1, 0.33, n in out) for n in range(count)]


def stages(players, double):
    """The bracket as it stands after more and more results, which come in any order."""
    rng, results = Random(players), {}
    while True:
        yield (now := bouts(range(players), results, double=double))
        if not (ready := [bout for bout in now if bout.ready]):
            return
        for bout in rng.sample(ready, len(ready) if players > 64 else (len(ready) + 1) // 2):
            results[bout.slot, frozenset(bout.players)] = rng.choice(bout.players)


def test_a_table_tells_its_top_and_counts_the_rest():
    alt = table_picture("Cup", "Round 3", rows(1024, out=[1]), 8).alt
    assert alt.startswith(
        "Cup, Round 3. The top 8 go through. 1. Ann, 9 points, 3–0. 2. Ben, 9 points, 3–0, out."
    )
    assert alt.endswith("16. Ben, 9 points, 3–0. And 1,008 more.")


def test_the_cut_line_passes_over_those_who_are_out():
    def line(cut, **more):
        return gold_rows(opened(table_picture("Cup", "", rows(9, **more), cut)))

    assert line(4, out=[0]) == line(5) > line(4) > []
    assert line(0) == line(9) == []


@pytest.mark.parametrize("count", [0, 1, 40])
def test_any_names_fit_a_table(count):
    picture = table_picture("W" * 300, "\n{0}" * 99, rows(count, NAMES, out=[0, 3]), 4)
    opened(picture)
    assert picture.alt.endswith(".")


@pytest.mark.parametrize("double", [False, True])
@pytest.mark.parametrize("players", [2, 3, 8, 9, 33, 1024])
def test_a_bracket_always_shows_a_match_to_play_and_at_last_its_champion(players, double):
    names = {player: NAMES[player % len(NAMES)] for player in range(players)}
    story = list(stages(players, double))
    for now in story:
        bands = windows(now)
        shown = [bout for window in bands for column in window for bout in column]
        assert all(len(window) <= MOST_COLUMNS and all(window) for window in bands)
        assert {bout.side for bout in shown if bout.ready} == {bout.side for bout in now if bout.ready}
    for now in (story[len(story) // 4], story[-1]):
        picture, over = bracket_picture("Cup", now, names, {"W1.1": (2, 1)}), champion(now) is not None
        assert bool(gold_rows(opened(picture))) == ("is the champion" in picture.alt) == over


def test_a_bracket_says_who_won_and_whether_it_is_whole():
    names = dict(enumerate(["Ann", "Ben", "Cy"] * 11))
    small = bouts(range(3), {("W1.2", frozenset({1, 2})): 2}, double=False)
    assert bracket_picture("Cup", small, names, {"W1.2": (1, 2)}).alt == (
        "Cup: the bracket. Final: Ann against Cy. Semi-final: Ben against Cy (1–2), won by Cy."
    )
    large = bracket_picture("Cup", bouts(range(32), {}, double=False), names, {}).alt
    assert large.startswith("Cup: part of the bracket.")
    assert large.endswith("And 8 more.")


def test_a_full_metagame_stays_inside_its_picture_whatever_the_names():
    rng, names = Random(0), [*NAMES, "W" * 40]
    kinds = [
        MetagameRow(tuple(rng.sample(names, 3)), 1024 >> n, ("1024", "100%", "20480"), "Kind")
        for n in range(8)
    ]
    cards = [MetagameRow((name,), 1, ("1", "4"), "Card") for name in names[-8:]]
    tables = [
        MetagameTable(("Characters", "Decks", "Won", "Games"), kinds, 1024),
        MetagameTable(("Cards", "Decks", "Copies"), cards, 1024),
    ]

    picture = metagame_picture("W" * 100, "1024 decks", tables)

    opened(picture)
    assert (picture.alt.count("Kind."), picture.alt.count("Card.")) == (8, 8)
