"""Matches of both games and a league on the real process, while it is killed or Discord fails."""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

from rules.games import GAMES
from tests.live.ledger import Ledger, stored_matches
from tests.live.people import Member, Pair
from tests.live.stub import TOKEN, DiscordStub, Faults, errors_in

HURRIED = {
    "DUELHALL_BACKOFF": "false",
    "DUELHALL_USER_LIMIT": "1000000",
    "DUELHALL_SERVER_LIMIT": "1000000",
}
LOOK_AGAIN_AFTER = 1.0

# discord.py waits two seconds for further servers before it is ready, and the stub has only the one.
_NO_MORE_GUILDS = (
    "discord.state.ConnectionState.guild_ready_timeout = property(lambda _: 0.05, lambda *_: None)"
)
_ARCHIVE_SOON = "from cogs.match.display import match_display; match_display.ARCHIVE_AFTER = 5"

_UNPOSTED = "league_notices WHERE record ->> 'posted' IS NULL"


class _Watched(Member):
    """Tells the ledger of each press, and repeats one that got no answer."""

    def __init__(self, stub, user_id, ledger):
        super().__init__(stub, user_id)
        self.ledger, self.unanswered, self.patience = ledger, None, 4

    async def use(self, custom_id, on=None, values=None):
        self.unanswered = (custom_id, on or self.screen, values)
        self.ledger.note_press(self.id, custom_id)
        if screen := await super().use(custom_id, on, values):
            self.ledger.note_answer(self.id, custom_id, screen)
            self.unanswered = None
        return screen


class Ordeal:
    def __init__(self, stub, folder, log, seed, entrants):
        self.stub, self.database, self.log, self.rng = stub, folder / "duelhall.db", log, Random(seed)
        self.ledger, self.bot, self.winding_down = Ledger(stub, self.database), None, False
        self._pairs, self._tasks = {}, []
        for number, game in enumerate(GAMES.values()):
            pair = self._pairs[game] = Pair(stub, 100 + 2 * number)
            pair.members = tuple(_Watched(stub, each.id, self.ledger) for each in pair.members)
        self._organiser = Member(stub, 199, manager=True)
        self.entrants = [_Watched(stub, 200 + number, self.ledger) for number in range(entrants)]

    async def start_bot(self):
        self.stub.connected.clear()
        self.bot = await self.stub.run_bot(
            prelude=f"{_NO_MORE_GUILDS}; {_ARCHIVE_SOON}",
            log=self.log,
            DISCORD_TOKEN=TOKEN,
            DUELHALL_DATABASE=str(self.database),
            **HURRIED,
        )
        await asyncio.wait_for(self.stub.connected.wait(), 90)

    async def kill_bot(self):
        self.bot.kill()
        await self.bot.wait()
        self.stub.world.nonces.clear()  # as if it stayed down for long

    def _rows(self, query):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as sql:
            return sql.execute(query).fetchall()

    def count(self, rows):
        return self._rows(f"SELECT count(*) FROM {rows}")[0][0]

    @asynccontextmanager
    async def playing(self):
        tasks = [asyncio.create_task(self._run_leagues())]
        for game, pair in self._pairs.items():
            host, guest = pair.members
            tasks += [
                self._seat(host, None),
                self._seat(guest, lambda pair=pair, game=game: pair.start(game)),
            ]
        tasks += [
            self._seat(each, lambda each=each: each.slash("league play"), always=True)
            for each in self.entrants
        ]
        self._tasks = tasks
        try:
            yield
        finally:
            self._tasks = []
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome

    def _seat(self, member, find_a_game, *, always=False):
        async def play():
            looked = 0.0
            if member.unanswered:
                await member.use(*member.unanswered)
            while True:
                if member.moves:
                    await member.move(self.rng)
                    looked = time.monotonic()
                elif time.monotonic() - looked < LOOK_AGAIN_AFTER:
                    await asyncio.sleep(0.02)
                else:
                    if not await member.find_match() and find_a_game and (always or not self.winding_down):
                        await find_a_game()
                    looked = time.monotonic()

        return asyncio.create_task(play())

    async def _run_leagues(self):
        deck = GAMES["waifur"].starters[0].name
        while True:
            current = self._rows("SELECT id, record ->> 'phase' FROM leagues WHERE NOT ended")
            if not current and not self.winding_down:
                name = f"Cup {self.count('leagues') + 1}"
                await self._organiser.slash("staff league create", name=name, game="waifur", automatic=True)
            elif current and current[0][1] == "sign_up":
                for each in self.entrants:
                    await each.slash("league join", deck=deck)
                if self.count(f"league_entries WHERE league_id = {current[0][0]}") == len(self.entrants):
                    await self._organiser.slash("staff league advance")
            else:
                await asyncio.sleep(0.5)

    async def until(self, faults, seconds):
        """Waits for a function to find no fault, and returns how long that took."""
        began = time.monotonic()
        while found := faults():
            assert time.monotonic() - began < seconds, found
            assert not any(task.done() for task in self._tasks), "a player has stopped"
            await asyncio.sleep(0.1)
        return time.monotonic() - began

    async def warm_up(self):
        """Until a match of each game and a league's game are under way."""
        async with self.playing():
            await self.until(lambda: self.count("(SELECT DISTINCT match_id FROM moves)") < 3, 120)

    async def kill_at_random(self):
        """Returns how long the boards took to catch up, with nobody pressing anything."""
        async with self.playing():
            wanted = len(self.ledger.shown) + self.rng.randrange(12)
            await self.until(lambda: len(self.ledger.shown) < wanted, 60)
            await asyncio.sleep(self.rng.uniform(0, 0.2))
            await self.kill_bot()
        await self.start_bot()
        waited = await self.caught_up()
        faults = self.ledger.wrong_moves()
        assert not faults, faults
        return waited

    async def caught_up(self, seconds=90):
        def faults():
            return self.ledger.wrong_boards() + ["a notice is unposted"] * self.count(_UNPOSTED)

        return await self.until(faults, seconds)

    async def finish(self, seconds, *, by_conceding=False):
        """Every match is played out or given up, and then everything is checked."""
        self.winding_down, self.stub.faults = True, Faults()

        def unfinished():
            return self.count("matches WHERE NOT finished") + self.count("leagues WHERE NOT ended")

        if by_conceding:
            await asyncio.wait_for(self._concede(unfinished), seconds)
        async with self.playing():
            await self.until(unfinished, seconds)
        await self.caught_up()
        await self.until(lambda: list(self.stub.events.listed.values()), 90)
        ledger, champions = (
            self.ledger,
            [each for each in self.stub.world.posted if "is the champion!" in each.text],
        )
        faults = ledger.wrong_moves() + ledger.doubled_notices() + ledger.leaks() + self.stub.broken_limits
        faults += errors_in(self.log) + self.stub.events.doubled
        assert not faults, faults[:10]
        assert len(champions) == self.count("leagues")
        league_games = sum(each.record.league is not None for each in stored_matches(self.database).values())
        assert self.count("rated_matches") == league_games == self.count("league_pairings")

    async def _concede(self, unfinished):
        while unfinished():
            for member in (*(pair.members[0] for pair in self._pairs.values()), *self.entrants):
                if member in self.entrants:
                    await member.slash("league play")
                await member.find_match()
                for label in ("Options", "Concede", "Yes, concede"):
                    if member.screen and label in member.screen.buttons:
                        await member.press(label)


@asynccontextmanager
async def ordeal(seed, entrants=4, latency=0.02):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("a+b") as log:
        async with DiscordStub(latency).serving() as stub:
            trial = Ordeal(stub, Path(folder), log, seed, entrants)
            await trial.start_bot()
            try:
                yield trial
            except BaseException as error:
                log.seek(0)
                error.add_note(log.read().decode()[-3000:])
                raise
            finally:
                if trial.bot.returncode is None:
                    await trial.kill_bot()
