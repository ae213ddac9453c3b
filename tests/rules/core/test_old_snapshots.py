"""Positions that release 0.2.0 stored, with what it went on to ask. The files cannot be made again."""

import json
import lzma
from functools import cache
from pathlib import Path
from random import Random

import pytest

from rules.core.engine.questions import Kind
from rules.core.match import Match
from rules.games import GAMES
from rules.vcard.by_hand import ByHand

STORED, MID_TOOL = (
    json.loads(
        lzma.decompress((Path(__file__).parents[2] / "fixtures" / f"0.2.0-{name}.json.xz").read_bytes())
    )
    for name in ("positions", "mid-tool")
)
ASK_DIFFERENTLY = ("vcard.by_hand.move", "vcard.by_hand.sort", "vcard.by_hand.discard", "waifur.tool.")
"""The by-hand tools whose questions have changed."""


@cache
def opened(key, source):
    return GAMES[key].open_set(source)


def restored(position, stored=STORED):
    key = position["game"]
    game = GAMES[key].with_sets([opened(key, stored["sets"][index]) for index in position["sets"]])
    return Match.restore(game, game.pool, position["snapshot"].encode())


def facts(match):
    asked = [
        [seat, each.kind.value, each.fewest, each.most, [option.card for option in each.options]]
        for seat, each in sorted(match.questions.items())
    ]
    cards = [[sorted(side.hand), list(side.deck)] for side in match.state.sides]
    return [asked, match.result and match.result.winner, cards]


@pytest.mark.parametrize("position", STORED["positions"], ids=lambda each: f"{each['game']} {each['has']}")
def test_a_stored_position_plays_on_as_it_would_have(position, monkeypatch):
    monkeypatch.setattr(ByHand, "tools", [tool for tool in ByHand.tools if tool.label != "Lasting effect"])
    match = restored(position)
    for expected, seat, picks in position["decisions"]:
        if match.state.lanes[0].frames[-1].program.startswith(ASK_DIFFERENTLY):
            assert facts(match)[1:] == expected[1:]
            break
        assert facts(match) == expected
        match.choose(seat, picks)


@pytest.mark.parametrize("position", MID_TOOL["positions"], ids=lambda each: each["has"])
def test_a_tool_that_was_half_used_can_be_finished(position):
    match, rng = restored(position, MID_TOOL), Random(0)
    (question,) = match.questions.values()
    assert question.kind is Kind.CHOICE
    if position["offered"]:
        assert sorted({option.card for option in question.options} - {""}) == position["offered"]

    while (question := next(iter(match.questions.values()))).kind is Kind.CHOICE:
        assert match.view(question.seat).decision.prompt
        match.choose(question.seat, rng.sample(range(len(question.options)), max(1, question.fewest)))
    assert question.kind in (Kind.BY_HAND, Kind.REVIEW, Kind.RESPONSE)
    assert [sorted(match.game.owned(match.state, seat)) for seat in (0, 1)] == position["owned"]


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
