"""`Computers`, which is how the bot gets a decision made."""

import asyncio
import json
import os
import signal
from itertools import islice
from random import Random

import pytest

from bot.runtime.workers import Worker, WorkerError
from bot.services.matches.computers import LEAST_STEPS, LEVELS, Computers
from rules.ai import PLAYERS, Seat, thinking
from rules.core.match import Match
from rules.games import GAMES
from tests.bot.in_process import InlineWorker
from tests.rules.core.random_play import decisions
from tests.rules.core.text_cards import position, text_pool

WAIFUR = GAMES["waifur"]


class RecordingWorker(InlineWorker):
    def __init__(self, *, broken=False):
        self.calls, self.broken = [], broken

    async def run(self, function, *arguments, seconds):
        _, _, sources, *_, allowance = arguments
        self.calls.append(
            {"budget": allowance.steps, "seconds": allowance.until - allowance.clock(), "sources": sources}
        )
        await asyncio.sleep(0)
        if self.broken:
            raise WorkerError("It broke.")
        return await super().run(function, *arguments, seconds=seconds)


def recorded(budget=LEAST_STEPS, *, seconds_a_call=0.0, broken=False):
    """A computer that thinks in this process, and the list of its calls to the worker."""
    worker = RecordingWorker(broken=broken)
    return Computers(worker, budget, lambda: seconds_a_call * len(worker.calls)), worker.calls


def midgame(game=WAIFUR):
    match, seat, _ = next(islice(decisions(game, 1, every=1), 30, None))
    return match, seat


async def test_a_match_goes_on_to_its_end_when_the_worker_is_killed(caplog):
    worker = Worker()
    computers, match = Computers(worker), Match.start(WAIFUR, WAIFUR.starters[:2], "killed")
    killed = None
    try:
        while match.questions:
            seat = min(match.questions)
            thought = asyncio.create_task(computers.think("normal", match, seat))
            if match.state.turn < 5:
                pid = await worker.run(os.getpid, seconds=60)
            elif not killed:
                killed = pid
                os.kill(killed, signal.SIGKILL)
            match.choose(seat, await thought)
        assert killed
        assert await worker.run(os.getpid, seconds=60) != killed
    finally:
        await computers.close()
    assert match.result.winner is not None
    assert "either" not in caplog.text


async def test_a_worker_that_keeps_failing_is_tried_twice_and_then_done_without():
    (computers, calls), (match, seat) = recorded(broken=True), midgame()
    match.choose(seat, await computers.think("hard", match, seat))
    assert len(calls) == 2


async def test_a_queue_shares_out_the_thinking():
    (computers, calls), (match, seat) = recorded(900), midgame()
    await asyncio.gather(*(computers.think("normal", match, seat) for _ in range(4)))
    assert [call["budget"] for call in calls] == [900, 300, 450, 900]


async def test_a_slow_host_gets_less_time_as_the_turn_goes_on():
    (computers, calls), (match, seat) = recorded(seconds_a_call=10.0), midgame()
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
        match.game, "hard", thinking.Position.of(match, seat), thinking.Allowance(2000, 99, clock)
    )

    match.question(seat).answer(picks)
    assert 10 <= len(readings) <= 14


async def test_a_servers_own_set_is_sent_once():
    (built_in,) = WAIFUR.pool.sets
    own = WAIFUR.compile_set(json.loads(built_in.source) | {"name": "Sent Once"})
    (computers, calls), (match, seat) = recorded(), midgame(WAIFUR.with_sets([own]))
    first, second = [await computers.think("hard", match, seat) for _ in range(2)]
    assert first == second
    assert [list(call["sources"]) for call in calls] == [[], [own.digest], []]


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_that_would_loop_for_ever_is_passed_over(monkeypatch, level):
    ann = position(text_pool(monkeypatch), "Whirl")
    match = ann.sitting.match
    match.state.sides[0].hand.pop()
    match.set_habits(0, ann.view.habits)
    (pick,) = PLAYERS[level](Seat(match, 0), Random(0))
    assert "Play Whirl" in ann.choices
    assert ann.choices[pick] != "Play Whirl"
