import asyncio
import logging
import sqlite3
import threading
from contextlib import asynccontextmanager, closing
from random import Random

import pytest

from bot.cli import main
from bot.errors import StorageError
from bot.records.clock import Pace
from bot.store import database
from tests.cogs.leagues import Event
from tests.rules.vcard.scenario import scenario


@pytest.fixture
def sqlite():
    """The real one, with its thread and its waits for the disk."""


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(database, "LOCK_PATIENCE", 0.05)


@pytest.fixture
async def alice(hall):
    await hall.arrange(scenario(hurried=True, own=["Sky"], enemy=["Vei"], hand=["Tob", "Silvervale", "Meat"]))
    return hall.alice


@asynccontextmanager
async def full(store):
    """A page may have room to spare, so each write is made to need a new one."""
    await store.run("CREATE TABLE ballast (weight)")
    for table in ("matches", "leagues"):
        await store.run(
            f"""CREATE TEMP TRIGGER grow_{table} AFTER UPDATE ON {table}
            BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"""
        )
    await store.run("PRAGMA max_page_count = 1")
    yield
    await store.run("PRAGMA max_page_count = 1000000")


@asynccontextmanager
async def read_only(store):
    await store.run("PRAGMA query_only = ON")
    yield
    await store.run("PRAGMA query_only = OFF")


@asynccontextmanager
async def locked(store):
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def assert_in_agreement(hall):
    match = await hall.env.bot.matches.get(1)
    assert match.record == (await hall.env.bot.store.matches.load(1)).record
    views = [match.runner.view(seat) for seat in (0, 1)]
    await hall.restart()
    assert views == [(await hall.env.bot.matches.get(1)).runner.view(seat) for seat in (0, 1)]


@pytest.mark.parametrize(
    ("cause", "words"), [(full, "out of disk space"), (read_only, "read-only"), (locked, "locked")]
)
async def test_a_press_is_refused_until_the_cause_has_gone(hall, alice, caplog, cause, words):
    panel, match = alice.screen, await hall.env.bot.matches.get(1)
    before = match.record, match.runner.view(0)
    async with cause(hall.env.bot.store):
        for _ in range(3):
            assert words in (await alice.press("Play Tob", panel)).text
    assert (match.record, match.runner.view(0)) == before
    assert sum(each.levelno == logging.WARNING and words in each.message for each in caplog.records) == 1

    await alice.press("Play Tob", panel)

    await assert_in_agreement(hall)
    assert (await alice.press("Log")).text.count("plays Tob") == 1


@pytest.mark.parametrize("cause", [read_only, locked])
async def test_the_clocks_stand_still_while_moves_cannot_be_stored(hall, alice, cause):
    panel, match = alice.screen, await hall.env.bot.matches.get(1)
    deadline = match.deadline(0)
    async with cause(hall.env.bot.store):
        await alice.press("Play Tob", panel)
        await hall.wait(20)
    await hall.wait(10)

    assert deadline + 20 <= match.deadline(0) <= deadline + 30
    assert f"<t:{match.deadline(0)}:R>" in hall.board.text


async def test_a_league_is_left_as_it_was_by_a_full_disk(hall):
    cup = await Event.create(hall, 2)
    state = await cup.state()
    async with full(hall.env.bot.store):
        assert "out of disk space" in (await cup["Ann"].slash("league play")).text
    assert (await cup.state()).pairings == state.pairings == (await hall.env.bot.store.leagues.load(1))[2]

    await cup["Ann"].slash("league play")

    assert (await cup.match_of("Ann")).record.id == 1


async def test_a_queue_of_writes_waits_for_a_lock_only_once(hall):
    store, statements = hall.env.bot.store, []
    async with store.transaction() as sql:
        await sql.set_trace_callback(statements.append)
    async with locked(store):
        outcomes = await asyncio.gather(
            *(store.facts.put("n", "1") for _ in range(50)), return_exceptions=True
        )
        assert await store.facts.get("n") is None

    assert all(isinstance(each, StorageError) for each in outcomes)
    assert sum("busy_timeout = 50" in each for each in statements) == 1


@pytest.mark.parametrize("refused", [{"COMMIT"}, {"COMMIT", "ROLLBACK"}])
async def test_a_commit_that_fails_leaves_nothing_even_if_the_rollback_fails_too(hall, alice, refused):
    store, match = hall.env.bot.store, await hall.env.bot.matches.get(1)

    def authorise(action, what, *_):
        return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION and what in refused else 0

    async with store.transaction() as sql:
        pass
    await sql.set_authorizer(authorise)
    with pytest.raises(sqlite3.DatabaseError):
        await match.concede(0)
    await sql.set_authorizer(None)

    await assert_in_agreement(hall)
    await alice.press("Play Tob")
    assert "Alice plays Tob" in hall.board.text


async def test_a_press_cancelled_while_it_is_being_stored_is_kept_in_memory_too(hall, alice):
    match = await hall.env.bot.matches.get(1)
    arrived, go_on = threading.Event(), threading.Event()
    async with hall.env.bot.store.transaction() as sql:
        pass
    await sql.set_trace_callback(lambda statement: statement == "COMMIT" and (arrived.set(), go_on.wait(10)))

    async def press():
        await match.concede(0)
        await hall.env.bot.store.facts.put("went on", "yes")

    pressing = asyncio.create_task(press())
    await asyncio.to_thread(arrived.wait, 10)
    pressing.cancel()
    await asyncio.sleep(0)
    go_on.set()
    await asyncio.wait([pressing])

    assert pressing.cancelled()
    assert await hall.env.bot.store.facts.get("went on") is None
    assert match.record.finished
    await assert_in_agreement(hall)


async def test_a_move_is_flushed_to_the_disk_and_bookkeeping_need_not_be(hall, alice):
    store, match = hall.env.bot.store, await hall.env.bot.matches.get(1)
    await store.run("CREATE TEMP TABLE levels (level)")
    await store.run(
        """CREATE TEMP TRIGGER note AFTER UPDATE OF record ON matches
        BEGIN INSERT INTO levels SELECT * FROM pragma_synchronous; END"""
    )
    await match.update_record(lambda record: record, always=True, durable=False)
    await match.concede(0)

    normal, flushed = (1,), (2,)
    assert await store.run("SELECT level FROM levels") == [normal, flushed]


async def test_catching_up_gives_way_to_real_deadlines_and_reaches_every_match(hall):
    for _ in range(3):
        await hall.start()
    store, now = hall.env.bot.store, hall.env.bot.game_time.now()
    await store.matches.make_due(Pace.LIVE, now)
    await store.matches.postpone(1, now)

    assert await store.matches.due(now, 1) == [1]
    assert await store.matches.due(now, 2) == [1, 3]
    await store.matches.postpone(1, now + 60)
    await store.find_next_due()
    assert store.next_due <= now
    assert await store.matches.due(now, 5) == [2, 1]
    await store.find_next_due()
    assert store.next_due > now


async def test_a_backup_of_the_running_bot_is_restored_and_played_on(hall, alice, tmp_path):
    await alice.press("Play Tob")
    copy = tmp_path / "copy.db"
    assert main(["backup", str(copy), "--database", str(hall.settings.database)]) == 0
    await alice.press_id("concede:1:1")

    hall.settings = hall.settings.model_copy(update={"database": copy})
    await hall.restart()

    assert "plays Tob" in (await alice.open_hand()).text
    await hall.bob.open_hand()
    rng = Random(0)
    for _ in range(20):
        if "Bob to play" not in hall.board.text:
            await hall.to_move().move_at_random(rng)
    assert "Bob to play" in hall.board.text
