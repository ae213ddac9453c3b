"""Matches and leagues advance by the services alone: nothing here loads a cog or makes a Discord client."""

import asyncio
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

from bot.records import Actor, Entrant, MatchSettings
from bot.records.clock import DAY, Pace
from bot.records.leagues import League
from bot.services.backups import DailyBackups
from bot.services.game_time import GameTime, Outage
from bot.services.leagues import entrants
from bot.services.leagues.engine_matches import Games
from bot.services.leagues.seasons import Seasons
from bot.services.leagues.service import LeagueService
from bot.services.leagues.settings import SIGN_UP, open_sign_up
from bot.services.matches.apply_change import REDRAW_WITHIN
from bot.services.matches.registry import Matches, MatchLocation
from bot.services.scheduler import LeagueShown, Scheduler
from bot.services.sets.server_cards import ServerCards
from bot.store import Store
from rules.games import GAMES
from tests.bot.in_process import quick_computers

GAME, SERVER = GAMES["vcard"], 1
HERE, TERMS = MatchLocation(SERVER, 2, pictures=False), MatchSettings(game=GAME.key, pace=Pace.LIVE)
PEOPLE = [Entrant(user_id=number, name=name) for number, name in enumerate(("Ann", "Ben", "Cy", "Di"), 10)]
COMPUTER = Entrant(user_id=9, name="Computer", computer="easy")


class RecordingDisplay:
    def __init__(self):
        self.matches, self.leagues = {}, []
        self.outage, self.stuck = False, None
        self.is_stuck, self.unstuck = asyncio.Event(), asyncio.Event()

    def is_ready(self):
        return True

    def is_in_an_outage(self, guild_id):
        return self.outage

    async def show_match(self, match):
        if match.record.id == self.stuck:
            self.is_stuck.set()
            await self.unstuck.wait()
        self.matches[match.record.id] = await match.summary(None)

    async def show_league(self, state):
        self.leagues.append(state.league)
        return LeagueShown((2, 3))

    async def show_panels(self, match):
        pass

    async def tick(self):
        pass


async def yes(*_):
    return True


@pytest.fixture
async def bot(tmp_path):
    store, clock = Store(tmp_path / "duelhall.db"), SimpleNamespace(now=1e9)
    game_time, cards = GameTime(store, lambda: clock.now), ServerCards(store)
    matches = Matches(store, game_time, cards, quick_computers())
    leagues = LeagueService(store, game_time, cards, None, yes)
    games = Games(leagues, matches)
    seasons = Seasons(leagues, lambda: "next")
    scheduler = Scheduler(store, game_time, matches, leagues, games, seasons, None, DailyBackups(store, 0))
    scheduler.display = shown = RecordingDisplay()

    async def wait(seconds):
        clock.now += seconds
        await scheduler.tick()

    async def begin(*players):
        return await matches.begin(GAME, TERMS, HERE, players, GAME.starters[:2], yes)

    await store.open()
    await game_time.load()
    await scheduler.start_clocks(Outage.DISCORD)
    yield SimpleNamespace(leagues=leagues, games=games, shown=shown, wait=wait, begin=begin)
    await store.close()


async def move_at_random(match, seat, rng):
    summary, path = await match.summary(seat), ()
    decision = summary.view.decision
    while True:
        path += (tuple(sorted(rng.sample(range(len(decision.choices)), decision.fewest))),)
        if await match.choose(seat, summary.sequence, path):
            return
        decision = match.draft(seat, summary.sequence, path).decision


async def test_the_computer_answers_moves_that_were_only_stored(bot):
    match, rng = await bot.begin(PEOPLE[0], COMPUTER), Random(0)
    await bot.wait(REDRAW_WITHIN)
    while not match.record.finished and match.record.turn < 5:
        assert [seat for seat, _ in bot.shown.matches[1].view.waiting] == [0]
        await move_at_random(match, 0, rng)
        await bot.wait(REDRAW_WITHIN)
        assert bot.shown.matches[1].record.changes == match.record.changes

    assert match.record.seats[1].moved_at is not None


async def test_a_league_starts_records_its_games_and_opens_its_rounds(bot):
    league = League(
        guild_id=SERVER,
        channel_id=2,
        name="Cup",
        terms=TERMS,
        round_length=DAY,
        swiss_rounds=2,
        check_in=False,
        seed="cup",
    )
    league_id = (
        await bot.leagues.create(
            league, partial(open_sign_up, start=None), Actor(SERVER, 1, "Olga", 0).did("Created")
        )
    ).league.id
    async with bot.leagues.editing(league_id) as edit:
        for player in PEOPLE:
            entrants.join(edit.state, player, GAME.starters[0])
    await bot.wait(SIGN_UP)

    for number in (1, 2):
        assert bot.shown.leagues[-1].round == number
        for pairing in (await bot.leagues.state(league_id)).open_pairings:
            loser = max(pairing.players)
            match, _ = await bot.games.play(league_id, loser, pairing.number, None, HERE)
            await match.concede(match.seat(loser))
        await bot.wait(REDRAW_WITHIN)

    assert bot.shown.leagues[-1].champion == PEOPLE[0].user_id
    assert [summary.record.finished for summary in bot.shown.matches.values()] == [True] * 4


async def test_a_match_that_is_slow_to_show_holds_up_no_other(bot):
    bot.shown.stuck = (await bot.begin(*PEOPLE[:2])).record.id
    first_tick = asyncio.create_task(bot.wait(REDRAW_WITHIN))
    await bot.shown.is_stuck.wait()
    await bot.begin(*PEOPLE[2:])
    await asyncio.wait_for(bot.wait(REDRAW_WITHIN), 30)
    assert set(bot.shown.matches) == {2}

    bot.shown.unstuck.set()
    await first_tick
    assert set(bot.shown.matches) == {1, 2}


async def test_no_clock_runs_during_a_servers_outage(bot):
    match = await bot.begin(*PEOPLE[:2])
    bot.shown.outage = True
    for _ in range(3):
        await bot.wait(DAY)

    assert (match.record.finished, match.deadline(0), match.deadline(1)) == (False, None, None)
    assert bot.shown.matches == {}
