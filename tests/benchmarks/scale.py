"""The real process on a small database and a large one: `python -m tests.benchmarks.scale`.

Nine matches in ten are on the server that is used, and one in five has the player who is timed.
"""

import argparse
import asyncio
import resource
import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from bot import Settings, create_bot
from bot.hosting.serving import tune_interpreter
from bot.records import Entrant, SavedDeck, SourceServer
from bot.records.clock import DAY
from bot.records.ratings import RatedMatch
from bot.services.privacy.export import export
from bot.services.sets.changes import MOST_PICTURES
from bot.store import Store
from bot.store.backups import Backups
from bot.store.sets import HeldSet
from rules import sets
from rules.core.engine.cards import Deck
from rules.games import GAMES
from rules.sets.problems import MOST_CARDS
from tests.live.people import Member, Pair
from tests.live.stub import TOKEN, DiscordStub, errors_in
from tests.live.world import CHANNEL_ID

PLAYER, STRANGERS, GAME = 100, 1000, GAMES["vcard"]
FINISHED, UNFINISHED = 1, 2
"""The two matches that are played, and then copied."""
REPEATS = 9
DECKS = 2000


@asynccontextmanager
async def running(stub, path):
    with tempfile.TemporaryFile() as log:
        bot = await stub.run_bot(log=log, DISCORD_TOKEN=TOKEN, DUELHALL_DATABASE=str(path))
        try:
            yield bot
        finally:
            bot.terminate()
            await bot.wait()
            stub.connected.clear()
        assert not (errors := errors_in(log)), errors[:3]


async def play_two(stub, path):
    async with running(stub, path):
        pair = Pair(stub, PLAYER)
        await pair.start(GAME)
        await pair.members[0].find_match()
        await pair.members[0].use(f"concede:{FINISHED}:1")
        await pair.start(GAME)


def copy_rows(path, unfinished, finished, pace):
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(f"""PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; BEGIN;
        CREATE TEMP TABLE copies AS
            WITH RECURSIVE n(id) AS (SELECT 3 UNION ALL SELECT id + 1 FROM n LIMIT {unfinished + finished})
            SELECT n.id, m.id AS source, iif(n.id % 10 = 1, n.id % 997, m.guild_id) AS guild,
                iif(n.id % 5, {STRANGERS} + n.id % 5000, {PLAYER}) AS host, 9000 + n.id % 5000 AS guest
            FROM n JOIN matches AS m ON m.id = iif(n.id < {finished + 3}, {FINISHED}, {UNFINISHED});
        INSERT INTO matches SELECT c.id, guild, '{pace}', finished, iif(finished, NULL, 1e6 + c.id),
            json_set(record, '$.guild_id', guild, '$.seats[0].player.user_id', host,
                '$.seats[1].player.user_id', guest), snapshot
            FROM copies AS c JOIN matches AS m ON m.id = source;
        INSERT INTO seats (match_id, seat, user_id, finished, deck, guild_id)
            SELECT id, seat, iif(seat, guest, host), finished, deck, guild
            FROM copies JOIN seats ON match_id = source;
        INSERT INTO archives SELECT id, archive FROM copies JOIN archives ON match_id = source;
        INSERT INTO spare_records SELECT id, record FROM copies JOIN spare_records ON match_id = source;
        INSERT INTO stills SELECT id, number, events, delta FROM copies JOIN stills ON match_id = source;
        INSERT INTO events SELECT id, number, beat, public, secret, owner
            FROM copies JOIN events ON match_id = source;
        INSERT INTO rated_matches SELECT id, guild, '{GAME.key}', 'match:' || id, host, guest, 1, '', NULL,
            NULL, NULL, 0 FROM copies WHERE source = {FINISHED};
        INSERT INTO rating_steps SELECT guild_id, game, first_id, id, 1, 1500, 60, 0.06, id, 0, 0
            FROM rated_matches;
        INSERT OR IGNORE INTO ratings SELECT guild_id, game, user_id, user_id, 1500, 60, 0.06, 9, 0, 0
            FROM rating_steps;
        INSERT OR IGNORE INTO member_names SELECT guild, host, 'Host' FROM copies
            UNION SELECT guild, guest, 'Guest' FROM copies;
        COMMIT""")


async def suggest(member):
    typed = [{"name": "match", "type": 3, "value": "a", "focused": True}]
    press = member.stub.interact(
        member.id, CHANNEL_ID, 4, {"id": "1", "type": 1, "name": "replay", "options": typed}
    )
    async with asyncio.timeout(10):
        while not press.acknowledged_at:  # noqa: ASYNC110
            await asyncio.sleep(0.001)


async def time_commands(stub, bot, took):
    async def timed(name, action, expected=""):
        began, used = time.monotonic(), processor_seconds(bot)
        screen = await action
        took[name].append((time.monotonic() - began, processor_seconds(bot) - used))
        assert not expected or expected in screen.text, screen.text

    pair, rng = Pair(stub, PLAYER), Random(0)
    player = pair.members[0]
    for _ in range(REPEATS):
        await timed("/matches", player.slash("matches"), "Your matches")
        await timed("/replay", player.slash("replay"), "#")
        await timed("/replay member", player.slash("replay", member=player), "#")
        await timed("/replay autocomplete", suggest(player))
        await timed("/profile", player.slash("profile"), "1500")
        await timed("/play", player.slash("play", game=GAME.key))
        await timed("/play by a newcomer", Member(stub, PLAYER - 1).slash("play", game=GAME.key))
        for member in pair.members:
            await member.use(f"hand:{UNFINISHED}", await member.slash("matches"))
        await timed("a press", next(each for each in pair.members if each.moves).move(rng))


def large_set(first):
    """As many cards as a set may have. Another `first` gives each of them another id."""
    rows = (f"HB-{first + number},Tower {number},World,Water VTs have +1 PL." for number in range(MOST_CARDS))
    return sets.read(GAME, "Harbour.csv", "\n".join(["ID,Name,Type,Text", *rows]).encode(), "").card_set


async def prepare_a_replacement(bot, guild_id):
    """The server gets a large set, with decks and art. Returns the job that replaces it."""
    old, new = large_set(1), large_set(2)
    await bot.sets.put_held(
        guild_id, await bot.store.sets.hold(guild_id, HeldSet(GAME.key, old.source, None))
    )
    rng = Random(0)
    for owner in range(DECKS):
        cards = rng.sample(old.cards, 25)
        home = SourceServer(guild_id=guild_id, name="Hall", titles={card.id: card.title for card in cards})
        saved = SavedDeck(game=GAME.key, deck=Deck("Towers", tuple(home.titles) * 2), home=home)
        await bot.store.decks.save(STRANGERS + owner, saved, await bot.store.sets.of_server(guild_id))
    for card in old.cards[:MOST_PICTURES]:
        await bot.store.sets.put_art(guild_id, GAME.key, card.id, rng.randbytes(30_000))
    held_id = await bot.store.sets.hold(guild_id, HeldSet(GAME.key, new.source, old.digest))
    return partial(bot.sets.put_held, guild_id, held_id)


async def time_the_hold_ups(path):
    """The longest that another server's write waits, while each of the largest jobs runs."""
    bot = create_bot(Settings(database=path))
    store = bot.store
    await store.open()
    ((guild_id, count),) = await store.run(
        "SELECT guild_id, count(*) FROM rated_matches GROUP BY guild_id ORDER BY 2 DESC LIMIT 1"
    )
    ((source, first, second),) = await store.run(
        "SELECT source, first_id, second_id FROM rated_matches WHERE guild_id = ? ORDER BY id LIMIT 1",
        guild_id,
    )
    ((played,),) = await store.run("SELECT count(*) FROM seats WHERE user_id = ?", PLAYER)
    players = (Entrant(user_id=first, name="Host"), Entrant(user_id=second, name="Guest"))
    privacy = bot.privacy
    departures = bot.departures

    async def correct():
        corrected = RatedMatch(
            source=source, guild_id=guild_id, game=GAME.key, players=players, score=0, at=0
        )
        async with store.transaction() as sql:
            await store.ratings.put(sql, [corrected])
        await store.ratings.catch_up()

    jobs = {
        f"correcting the first of {count:,} rated matches": correct,
        "the daily backup": partial(asyncio.to_thread, Backups(path).back_up_if_due, 1, time.time() + DAY),
        f"renumbering {MOST_CARDS:,} cards in {DECKS:,} decks": await prepare_a_replacement(bot, guild_id),
        f"exporting a member with {played:,} matches": partial(
            export, store, bot.server_cards, PLAYER, 10**9
        ),
        "deleting that member": partial(privacy.delete, PLAYER),
        "holding a missing server's matches": partial(departures.settle, guild_id, lambda _: True),
        "deleting that server": partial(departures.delete, guild_id),
    }
    tune_interpreter()
    for name, job in jobs.items():
        running, began, waits = asyncio.create_task(job()), time.monotonic(), [0.0]
        while not running.done():
            asked = time.monotonic()
            await asyncio.sleep(0.005)
            await store.facts.put("pressed", str(asked))
            waits.append(time.monotonic() - asked - 0.005)
        await running
        print(
            f"  {name}: {time.monotonic() - began:.1f} s, and others wait {max(waits) * 1000:.0f} ms at most"
        )
    await bot.release()


async def time_a_tick(path, took):
    store = Store(path)
    await store.open()
    for _ in range(REPEATS):
        began, used = time.monotonic(), time.process_time()
        await store.matches.due(1e9, 100)
        await store.find_next_due()
        took["a tick's queries"].append((time.monotonic() - began, time.process_time() - used))
    await store.close()


def processor_seconds(process):
    """Unlike the time on the clock, it hardly depends on what else the machine is doing."""
    return (
        sum(
            int(each.read_text().split()[0]) for each in Path(f"/proc/{process.pid}/task").glob("*/schedstat")
        )
        / 1e9
    )


def megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


async def measure(unfinished, finished, pace):
    took = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        async with DiscordStub().serving() as stub:
            await play_two(stub, path := Path(folder) / "scale.db")
            copy_rows(path, unfinished, finished, pace)
            print(f"{unfinished:,} {pace} and {finished:,} finished, {path.stat().st_size / 1e6:.0f} MB")
            began = time.monotonic()
            async with running(stub, path) as bot:
                assert await Member(stub, PLAYER).slash("matches")
                seconds, processor = time.monotonic() - began, processor_seconds(bot)
                print(f"  first answer after {seconds:.2f} s ({processor:.2f} s of processor)")
                await time_commands(stub, bot, took)
                print(f"  {megabytes(bot):.0f} MB in memory")
        await time_a_tick(path, took)
        await time_the_hold_ups(path)
    for name, samples in took.items():
        clock, processor = (median(each) * 1000 for each in zip(*samples, strict=True))
        print(f"  {name:22}{clock:6.1f} ms ({processor:.1f} of processor)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument(
        "--unfinished", type=int, nargs="+", default=[500, 10_000], help="with ten times as many finished"
    )
    parser.add_argument(
        "--pace", choices=["slow", "live"], default="slow", help="live boards are all redrawn after a start"
    )
    options = parser.parse_args()
    for count in options.unfinished:
        asyncio.run(measure(count, 10 * count, options.pace))
