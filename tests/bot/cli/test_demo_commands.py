import re
import time
from contextlib import asynccontextmanager

from bot.demo import running_bot
from bot.records.clock import DAY
from bot.records.leagues import How, Phase
from tests.cogs.harness import Hall
from tests.cogs.leagues import Event


@asynccontextmanager
async def demo():
    async with running_bot() as env:
        yield Hall(env, env.bot.settings)


def controls(hall):
    (seen,) = (each for each in hall.public if each.message.content.startswith("🕒"))
    return seen


def time_shown(hall):
    return int(re.search(r"<t:(\d+):f>", controls(hall).message.content)[1])


async def test_one_member_runs_a_season_and_keeps_their_own_matches():
    async with demo() as hall:
        hall.leave(hall.carol)
        assert "No league is under way" in (await hall.alice.slash("demo skip")).text
        event = await Event.create(hall, start=False, people={"Alice": hall.alice}, best_of=3)
        await hall.alice.slash("demo others")
        assert abs(time_shown(hall) - time.time()) < 60
        assert len((await event.state()).active) == 4

        while not (await event.state()).league.checking_in:
            await hall.alice.press("Skip ahead", controls(hall))
        entries = (await event.state()).entries
        assert [user for user, entry in entries.items() if not entry.checked_in] == [hall.alice.id]
        await event.join(hall.alice)  # which checks her in
        while (await event.state()).league.phase is Phase.SIGN_UP:
            await hall.alice.press("Skip ahead", controls(hall))

        for _ in range(2):
            assert controls(hall).id == hall.public[-1].id
            await hall.alice.press("Others play", controls(hall))
            assert ["Alice" in pair for pair in await event.pairs()] == [True]
            assert "nothing to do" in (await hall.alice.slash("demo others")).text
            await hall.alice.slash("league report", score="2-0")
            await hall.alice.press("Opponent confirms", controls(hall))
        assert (await event.exported())["champion"] == "Alice"


async def test_a_long_wait_stops_at_each_deadline_on_the_way(caplog):
    async with demo() as hall:
        assert "not a length of time" in (await hall.alice.slash("demo wait", length="soon")).text
        event = await Event.create(hall, players=0, start=False)
        await event.organiser.slash("demo others")
        began, league = time_shown(hall), (await event.state()).league
        start = hall.env.bot.game_time.as_timestamp(league.deadline)

        await event.organiser.slash("demo wait", length="8w")

        state = await event.state()
        missed = [each for each in state.in_round(1) if each.outcome.how is How.NO_SHOW]
        assert abs(missed[0].made_at - start) < 30
        assert abs(missed[0].outcome.at - start - league.round_length) < 30
        assert state.league.over
        await event.organiser.press("Wait 56 days", controls(hall))
        assert 0 <= time_shown(hall) - began - 112 * DAY < 60
        assert hall.env.bot.scheduler.timer.is_running()
        assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_the_others_play_each_other_on_a_ladder():
    async with demo() as hall:
        event = await Event.create(hall, players=0, format="ladder")
        await hall.alice.slash("demo others")
        await hall.alice.press("Others play", controls(hall))
        pairings = (await event.state()).pairings.values()
        assert [each.outcome.how for each in pairings] == [How.PAPER] * 2
        assert not any(hall.alice.id in each.players for each in pairings)


async def test_a_live_match_runs_out_of_time_during_a_wait():
    async with demo() as hall:
        await hall.start()
        await hall.alice.slash("demo wait", length="52w")
        assert (await hall.env.bot.matches.get(1)).record.finished
