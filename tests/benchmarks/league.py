"""How long a full league holds the event loop: `python -m tests.benchmarks.league [FORMAT]`.

The figures are the processor time of the loop's longest single step, and of all its steps. They include
simcord's own work. A Swiss is in its ninth round, and every table has a game under way.
The garbage collector's pauses depend on all that the process holds, so they are given apart.
"""

import asyncio
import gc
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot.records import Entrant
from bot.records.leagues import How, Outcome
from bot.services.leagues import entrants, results
from bot.services.matches.registry import MatchLocation
from rules.games import GAMES
from tests.cogs.harness import close_hall, open_hall
from tests.cogs.leagues import Event

ROUNDS = 9
TARGET_SECONDS = 0.1


@contextmanager
def measuring(what, longest):
    steps, marks, run = [], [], asyncio.Handle._run  # noqa: SLF001 - asyncio has no hook for one step

    def mark(*_):
        if threading.current_thread() is threading.main_thread():
            marks.append(time.thread_time())

    def pauses(since=0):
        return [stop - start for start, stop in zip(marks[since::2], marks[since + 1 :: 2], strict=True)]

    def timed(handle):
        started, since = time.thread_time(), len(marks)
        run(handle)
        steps.append(time.thread_time() - started - sum(pauses(since)))

    gc.callbacks.append(mark)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(asyncio.Handle, "_run", timed)
        yield
    gc.callbacks.remove(mark)
    longest.append(max(steps))
    step, total, pause = (1000 * each for each in (max(steps), sum(steps), max(pauses(), default=0)))
    print(
        f"{what:18} longest step {step:3.0f} ms, in all {total:4.0f} ms, longest collection {pause:3.0f} ms"
    )


async def everyone_stays(*_):
    return True


async def run(hall, style):
    cup, leagues, longest = await Event.create(hall, 2, start=False, format=style), hall.env.bot.leagues, []
    hall.env.bot.http.get_member = everyone_stays
    async with leagues.editing(cup.id) as edit:
        for user in range(1, entrants.MOST_ENTRANTS - 2):
            entrants.join(edit.state, Entrant(user_id=user, name=f"P{user}"), GAMES["vcard"].starters[0])
    with measuring("the last Join", longest):
        await cup.join(hall.member("Lou"))
    with measuring("the start", longest):
        await cup.staff("league advance")
    for _ in range(ROUNDS - 1 if style == "swiss" else 0):
        async with leagues.editing(cup.id) as edit:
            for each in edit.state.open_pairings:
                results.record_result(edit.state, each, Outcome(how=How.WALKOVER, wins=1))
        await hall.env.bot.league_games.run_due_work(cup.id)
    await hall.wait(60)
    place, state = MatchLocation(hall.guild.id, hall.channel.id, False), await cup.state()
    for each in state.open_pairings:
        if cup["Ann"].id not in each.players:
            await hall.env.bot.league_games.play(cup.id, each.players[0], 0, None, place)
    with measuring("Play", longest):
        await cup["Ann"].slash("league play")
    with measuring("a result", longest):
        await cup.concede("Ann")
    for command in ("show", "standings", "pairings"):
        with measuring(f"/league {command}", longest):
            await cup["Ben"].slash(f"league {command}")
    return max(longest)


async def main(style):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        hall = await open_hall(Path(folder), patch)
        try:
            longest = await run(hall, style)
        finally:
            await close_hall(hall)
    print(f"longest of all: {longest * 1000:.0f} ms (target {TARGET_SECONDS * 1000:.0f} ms)")
    return int(longest > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1] if sys.argv[1:] else "swiss")))
