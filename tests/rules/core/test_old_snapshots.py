"""Positions that release 0.2.0 stored, with what it went on to ask. The file cannot be made again."""

import json
import lzma
from functools import cache
from pathlib import Path

import pytest

from rules.core.match import Match
from rules.games import GAMES

STORED = json.loads(
    lzma.decompress((Path(__file__).parents[2] / "fixtures" / "0.2.0-positions.json.xz").read_bytes())
)


@cache
def opened(key, index):
    return GAMES[key].open_set(STORED["sets"][index])


def restored(position):
    key = position["game"]
    game = GAMES[key].with_sets([opened(key, index) for index in position["sets"]])
    return Match.restore(game, game.pool, position["snapshot"].encode())


def facts(match):
    asked = [
        [seat, each.kind.value, each.fewest, each.most, [option.card for option in each.options]]
        for seat, each in sorted(match.questions.items())
    ]
    cards = [[sorted(side.hand), list(side.deck)] for side in match.state.sides]
    return [asked, match.result and match.result.winner, cards]


@pytest.mark.parametrize("position", STORED["positions"], ids=lambda each: f"{each['game']} {each['has']}")
def test_a_stored_position_plays_on_as_it_would_have(position):
    match = restored(position)
    for expected, seat, picks in position["decisions"]:
        assert facts(match) == expected
        match.choose(seat, picks)


def test_old_buttons_expire_once():
    position = STORED["positions"][0]
    before, match = json.loads(position["snapshot"].partition("\n")[2])["sequences"], restored(position)

    assert match.state.sequences == [sequence + 1 for sequence in before]
    assert Match.restore(match.game, match.pool, match.snapshot()).snapshot() == match.snapshot()


def test_an_old_step_by_hand_can_be_undone():
    for position in (each for each in STORED["positions"] if each["has"] == "a step open for review"):
        match = restored(position)
        undone = match.without_open_step(0, "Undone.")
        assert (bool(match.state.open_steps), undone.state.open_steps, bool(undone.questions)) == (
            True,
            (),
            True,
        )
