"""The review of a finished match."""

import re
import sqlite3

import pytest

from rules.ai import review
from tests.cogs.steps import press
from tests.rules.waifur.scenario import scenario
from tests.rules.waifur.scenario import waifur as at

CONCEDE = ("Options", "Concede", "Yes, concede")


@pytest.fixture(autouse=True)
def fewer_samples(monkeypatch):
    monkeypatch.setattr(review, "FINAL_SAMPLES", 4)


async def after_one_move(hall, move, enemy_hand=("Spam Flood",)):
    """Alice can delete Bob's last waifur. If she does not, he can delete hers."""
    await hall.arrange(
        scenario(
            own=[at("Vesper", programs=["Pocket Edge"], damage=9)],
            enemy=[at("Bastia", programs=["Pin Pistol"], damage=10)],
            enemy_hand=list(enemy_hand),
            score=0,
            enemy_score=0,
            hurried=True,
        )
    )
    await hall.alice.press(move)
    if not (await hall.env.bot.matches.get(1)).record.finished:
        await press(hall.alice, *CONCEDE)
    return await press(hall.alice, "Review")


async def test_it_names_the_move_that_lost_and_opens_that_position(hall):
    screen = await after_one_move(hall, "End turn")
    better, played = re.search(
        r"(\d+)% fell to (\d+)%\nYou: End turn\nBetter: Pocket Edge", screen.text
    ).groups()
    assert int(played) < 30 < 90 < int(better)
    assert screen.alt_texts[0].startswith("Alice's chance of winning")
    assert screen.alt_texts[0].endswith(" 0%.")

    sandbox = await press(hall.alice, "Play from here")
    assert "Better here" in sandbox.text
    assert "Spam Flood" not in str([screen.text, sandbox.text, sandbox.alt_texts])
    attack = next(label for label in sandbox.buttons if label.startswith("Pocket Edge"))
    assert "wins" in (await press(hall.alice, attack)).text


async def test_it_says_nothing_against_the_best_move(hall):
    screen = await after_one_move(hall, "Pocket Edge")
    assert "no move that was clearly better" in screen.text


async def test_only_the_players_have_one(hall):
    await after_one_move(hall, "End turn")
    await hall.carol.slash("replay", match="1")
    assert "Review" not in hall.carol.screen.buttons
    await hall.carol.press_id("review:1")
    assert "only for the two who played" in hall.carol.screen.text


async def test_a_match_that_was_stored_without_positions_has_none(hall):
    await hall.start()
    await press(hall.alice, *CONCEDE)
    with sqlite3.connect(hall.settings.database) as sql:
        sql.execute("DELETE FROM archived_positions")
    sql.close()
    assert "a replay but no review" in (await press(hall.alice, "Review")).text
