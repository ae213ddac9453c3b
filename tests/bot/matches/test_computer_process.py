"""`Computers`, which is how the bot gets a decision made."""

import asyncio
import json
import os
import signal
from itertools import islice
from random import Random

import pytest

from bot.runtime.workers import WorkerError
from bot.services.matches import computers as service
from bot.services.matches.computers import Computers
from rules.ai import PLAYERS, Seat, thinking
from rules.core.match import Match
from rules.games import GAMES
from tests.rules.ai.test_computer import decisions
from tests.rules.core.text_cards import position, text_pool
from tests.thinking import InlineWorker, think_in_process

WAIFUR = GAMES["waifur"]


@pytest.fixture
def calls(monkeypatch):
    """The arguments of each call to a worker that thinks in this process."""
    think_in_process(monkeypatch)
    made, run = [], InlineWorker.run

    async def recording(self, function, *arguments, seconds):
        *_, allowance, sources = arguments
        made.append(
            {"budget": allowance.steps, "seconds": allowance.until - allowance.clock(), "sources": sources}
        )
        await asyncio.sleep(0)
        return await run(self, function, *arguments, seconds=seconds)

    monkeypatch.setattr(InlineWorker, "run", recording)
    return made


def midgame(game=WAIFUR):
    match, seat, _ = next(islice(decisions(game, 1, every=1), 30, None))
    return match, seat


async def test_a_match_goes_on_to_its_end_when_the_worker_is_killed(caplog):
    computers, match = Computers(), Match.start(WAIFUR, WAIFUR.starters[:2], "killed")
    killed = None
    try:
        while match.questions:
            seat = min(match.questions)
            thought = asyncio.create_task(computers.think("normal", match, seat))
            if match.state.turn == 5 and not killed:
                killed = computers._worker._process.pid
                os.kill(killed, signal.SIGKILL)
            match.choose(seat, await thought)
        assert computers._worker._process.pid != killed
    finally:
        await computers.close()
    assert match.result.winner is not None
    assert "either" not in caplog.text


async def test_a_worker_that_keeps_failing_is_tried_twice_and_then_done_without(calls, monkeypatch):
    def broken(*_):
        raise WorkerError("It broke.")

    monkeypatch.setattr(service, "decide", broken)
    match, seat = midgame()
    match.choose(seat, await Computers().think("hard", match, seat))
    assert len(calls) == 2


async def test_a_queue_shares_out_the_thinking(calls, monkeypatch):
    monkeypatch.setattr(service, "BUDGET", 900)
    computers, (match, seat) = Computers(), midgame()
    await asyncio.gather(*(computers.think("normal", match, seat) for _ in range(4)))
    assert [call["budget"] for call in calls] == [900, 300, 450, 900]


async def test_a_slow_host_gets_less_time_as_the_turn_goes_on(calls, monkeypatch):
    monkeypatch.setattr(service, "_now", lambda: 10.0 * len(calls))
    computers, (match, seat) = Computers(), midgame()
    for _ in range(10):
        match.question(seat).answer(await computers.think("hard", match, seat))
    allowed = [call["seconds"] for call in calls]
    assert allowed == sorted(allowed, reverse=True)
    assert allowed[0] < 2
    assert sum(allowed) < 5

    await computers.think("hard", match.rewound(match.state.copy(), "An undo"), seat)
    assert calls[-1]["seconds"] == allowed[0]


def test_a_worker_that_was_slow_to_start_thinks_only_for_a_moment():
    readings = []

    def clock():
        readings.append(100 + 0.01 * len(readings))
        return readings[-1]

    match, seat = midgame()
    picks = thinking.decide(
        "hard", thinking.Position.of(match, seat), thinking.Allowance(2000, 99, clock), {}
    )

    match.question(seat).answer(picks)
    assert 10 <= len(readings) <= 14


async def test_a_servers_own_set_is_sent_once(calls, monkeypatch):
    monkeypatch.setattr(thinking, "_games", type(thinking._games)(thinking.POOLS_KEPT))
    (built_in,) = WAIFUR.pool.sets
    own = WAIFUR.compile_set(json.loads(built_in.source) | {"name": "Warm Boot"})
    computers, (match, seat) = Computers(), midgame(WAIFUR.with_sets([own]))
    first, second = [await computers.think("hard", match, seat) for _ in range(2)]
    assert first == second
    assert [list(call["sources"]) for call in calls] == [[], [own.digest], []]


@pytest.mark.parametrize("level", service.LEVELS)
def test_a_move_that_would_loop_for_ever_is_passed_over(monkeypatch, level):
    ann = position(text_pool(monkeypatch), "Whirl")
    match = ann.sitting.match
    match.state.sides[0].hand.pop()
    match.set_habits(0, ann.view.habits)
    (pick,) = PLAYERS[level](Seat(match, 0), Random(0))
    assert "Play Whirl" in ann.choices
    assert ann.choices[pick] != "Play Whirl"
