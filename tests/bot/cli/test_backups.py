import asyncio
import io
import os
import shlex
import time
from contextlib import closing
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from bot.cli import main
from bot.records.clock import DAY, HOUR
from bot.store import Store, files
from bot.store.backups import DAILY, REPLACED, Backups
from bot.store.files import DatabaseError
from tests.bot.databases import RELEASE, open_and_close, scribble, sql


@pytest.fixture
def path(tmp_path, monkeypatch):
    (path := tmp_path / "duelhall.db").write_bytes(RELEASE)
    monkeypatch.setenv("DUELHALL_DATABASE", str(path))
    monkeypatch.setenv("DISCORD_TOKEN", "not-a-token")
    return path


async def test_seven_daily_backups_are_kept_and_other_copies_expire_with_them(path):
    await open_and_close(path)
    backups, now = Backups(path), time.time()
    files.back_up(path, backups.new_path(REPLACED, now))
    (own := backups.folder / "monday.db").write_text("the host's own")
    (backups.new_path(DAILY, now).with_suffix(".daily.crashed.part")).touch()

    made = [backups.back_up_if_due(7, now + hours * HOUR) for hours in range(1, 6 * 24)]
    assert (len(set(made) - {None}), len(backups.copies())) == (6, 8)
    for day in (6, 7):
        backups.back_up_if_due(7, now + day * DAY + HOUR)

    assert [each.kind for each in backups.copies()] == [DAILY] * 7
    assert set(backups.folder.iterdir()) == {own, *(each.path for each in backups.copies())}
    assert backups.copies()[0].path.stat().st_mode & 0o777 == 0o600
    assert [backups.back_up_if_due(7, now + 40 * DAY)] == [each.path for each in backups.copies()]


def test_a_damaged_database_costs_no_good_backup(path):
    backups = Backups(path)
    good = backups.back_up_if_due(1, 0)
    scribble(path, None)
    with pytest.raises(DatabaseError):
        backups.back_up_if_due(1, 40 * DAY)
    assert list(backups.folder.iterdir()) == [good]


async def test_an_emptied_or_vanished_database_is_not_started_anew(path, capsys):
    path.write_bytes(b"")
    with pytest.raises(DatabaseError, match=r"is empty.*delete the file"):
        await open_and_close(path)
    assert main(["doctor"]) == 1
    assert capsys.readouterr().out.count("FAULT") == 1

    path.write_bytes(RELEASE)
    latest = Backups(path).back_up_if_due(7, time.time())
    for lose in (lambda: path.write_bytes(b""), path.unlink):
        lose()
        with pytest.raises(DatabaseError, match=f"duelhall restore {latest}"):
            await open_and_close(path)
    assert not path.exists()


async def test_an_empty_database_never_replaces_a_good_copy(path, capsys):
    copy = path.rename(path.with_name("copy.db"))
    await open_and_close(path)
    for _ in ("new", "of no bytes"):
        assert main(["backup", str(copy), "--overwrite"]) == 1
        assert "is empty" in capsys.readouterr().err
        path.write_bytes(b"")
    assert copy.read_bytes() == RELEASE


def test_a_restore_is_refused_while_the_bot_runs_or_from_a_bad_file(path, capsys):
    (bad := path.with_name("bad.db")).write_bytes(RELEASE)
    with closing(files.take_lock(path)):
        assert main(["restore", str(bad)]) == 1
    assert "The bot is running" in capsys.readouterr().err

    for spoil, why in [
        (lambda: sql(bad, "PRAGMA user_version = 999"), "newer release"),
        (lambda: bad.write_bytes(RELEASE[: len(RELEASE) // 2]), "malformed"),
        (lambda: bad.write_text("a letter " * 99), "not a database"),
        (lambda: bad.write_bytes(b""), "is empty"),
        (lambda: sql(bad, "CREATE TABLE recipes (name)"), "another program"),
        (bad.unlink, "no such"),
    ]:
        spoil()
        assert main(["restore", str(bad)]) == 1
        assert why in capsys.readouterr().err
    assert main(["restore", str(path)]) == 1
    assert path.read_bytes() == RELEASE
    assert not list(Backups(path).folder.iterdir())


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_keeps_the_database_that_it_replaces(path, monkeypatch, capsys, damaged):
    sql(path, "INSERT INTO facts VALUES ('later', 'yes')")
    if damaged:
        scribble(path, None)
    before = path.read_bytes()
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=io.BytesIO(RELEASE)))

    assert main(["restore", "-"]) == 0

    (kept,) = Backups(path).copies()
    assert str(kept.path) in capsys.readouterr().out
    later = "SELECT value FROM facts WHERE name = 'later'"
    assert kept.path.read_bytes() == before if damaged else sql(kept.path, later) == [("yes",)]
    assert sql(path, later) == []
    assert {each.stat().st_mode & 0o777 for each in (path, kept.path)} == {0o600}


def test_the_doctor_counts_what_there_is_and_dates_the_last_backup(path, capsys):
    ((matches,),) = sql(path, "SELECT count(*) FROM matches")
    Backups(path).back_up_if_due(7, time.time() - 5.5 * DAY)
    assert main(["doctor"]) == 1
    assert "FAULT  Last backup: 5 days old" in capsys.readouterr().out
    os.utime(path, (0, time.time() - 5 * DAY))
    assert main(["doctor"]) == 0

    Backups(path).back_up_if_due(7, time.time() - 3.5 * HOUR)
    assert main(["doctor"]) == 0
    told = capsys.readouterr().out
    assert all(
        each in told for each in ("3 hours old", f"1 server, {matches} matches", "1 league (1 under way)")
    )


async def test_a_stored_departure_begins_its_count_again(path):
    sql(path, "INSERT INTO departures VALUES (5, 1700000000)")
    sql(path, "REPLACE INTO facts VALUES ('uptime', '1234.5')")
    await open_and_close(path)
    assert sql(path, "SELECT * FROM departures") == [(5, 1234.5)]


async def test_one_shared_server_does_not_make_a_database_an_applications(path):
    for guild_id in (1, 2, 3):
        sql(path, f"INSERT INTO servers VALUES ({guild_id}, '{{}}')")
    store = Store(path)
    await store.open()
    await store.application.claim(42, None)
    verdicts = [store.application.fits(its.__contains__) for its in ({1}, {1, 2})]
    await store.close()
    assert verdicts == [False, True]


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"duelhall {version('duelhall')}\n"


def test_the_restore_command_that_it_suggests_can_be_pasted_into_a_shell(tmp_path):
    (path := tmp_path / "my bot.db").write_bytes(RELEASE)
    Backups(path).back_up_if_due(7, time.time())
    path.unlink()
    with pytest.raises(DatabaseError) as refusal:
        asyncio.run(open_and_close(path))

    assert main([*shlex.split(str(refusal.value).split("`")[1])[1:], "--database", str(path)]) == 0
