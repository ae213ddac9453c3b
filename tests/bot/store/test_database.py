import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.store import Store, checks, files
from bot.store.database import DatabaseError
from tests.bot.databases import open_and_close, scribble, sql

HOLDER = """import sys, pathlib, runpy
lock = runpy.run_path(sys.argv[1])["take_lock"](pathlib.Path(sys.argv[2]))
print(flush=True)
input()"""


@pytest.fixture
async def path(tmp_path, monkeypatch):
    path = tmp_path / "duelhall.db"
    monkeypatch.setenv("DUELHALL_DATABASE", str(path))
    monkeypatch.setenv("DISCORD_TOKEN", "not-a-token")
    await open_and_close(path)
    sql(path, "INSERT INTO facts VALUES ('kept', 'yes')")
    return path


@pytest.fixture
def holder(path):
    command = [sys.executable, "-c", HOLDER, files.__file__, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
        process.kill()


async def test_a_second_process_is_refused_until_the_first_is_killed(path, holder):
    (link := path.with_name("link.db")).symlink_to(path)
    for name in (path, link):
        with pytest.raises(DatabaseError, match="another Duelhall process"):
            await open_and_close(name)

    holder.kill()
    holder.wait()

    await open_and_close(path)


async def test_a_newer_database_is_left_byte_for_byte_even_after_a_crash(path, tmp_path):
    crashed = [tmp_path / "crashed.db", tmp_path / "crashed.db-wal"]
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 999")
        shutil.copy(path, crashed[0])
        shutil.copy(f"{path}-wal", crashed[1])

    for group in ([path], crashed):
        before = [each.read_bytes() for each in group]
        with pytest.raises(DatabaseError, match="newer release"):
            await open_and_close(group[0])
        assert [each.read_bytes() for each in group] == before


@pytest.mark.parametrize("version", [0, 3, len(files.migrations())])
async def test_another_programs_database_is_refused_untouched(tmp_path, version):
    other = tmp_path / "other.db"
    sql(other, "CREATE TABLE recipes (name)")
    sql(other, f"PRAGMA user_version = {version}")
    before = other.read_bytes()
    with pytest.raises(DatabaseError, match="another program"):
        await open_and_close(other)
    assert other.read_bytes() == before


async def test_only_its_owner_can_read_a_new_database_or_its_log(tmp_path):
    store = Store(tmp_path / "new.db")
    await store.open()
    modes = {(tmp_path / name).stat().st_mode & 0o777 for name in ("new.db", "new.db-wal")}
    await store.close()
    assert modes == {0o600}


async def test_an_upgrade_is_backed_up_first_and_is_all_or_nothing(path, monkeypatch):
    known = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*known, "DELETE FROM facts", "NONSENSE"])
    with pytest.raises(DatabaseError, match="NONSENSE"):
        await open_and_close(path)
    assert sql(path, "SELECT * FROM facts, pragma_user_version") == [("kept", "yes", len(known))]

    monkeypatch.setattr(files, "migrations", lambda: [*known, "DELETE FROM facts"])
    await open_and_close(path)

    assert sql(path, "SELECT * FROM facts") == []
    (backup,) = path.parent.glob("*.backup")
    assert sql(backup, "SELECT * FROM facts, pragma_user_version") == [("kept", "yes", len(known))]


def test_a_backup_overwrites_only_when_told_and_never_the_database(path, capsys):
    (copy := path.with_name("copy.db")).write_text("precious")
    assert main(["backup", str(copy)]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert copy.read_text() == "precious"

    for bad in (path, f"{path}-wal", path.parent, path.parent / "no" / "folder.db"):
        assert main(["backup", str(bad), "--overwrite"]) == 1
    assert main(["backup", str(copy), "--overwrite", "--database", str(path.with_name("typo.db"))]) == 1
    assert main(["backup", str(copy), "--overwrite"]) == 0

    assert sql(copy, "SELECT * FROM facts") == [("kept", "yes")]
    assert [each.name for each in path.parent.glob("copy*")] == ["copy.db"]


def test_the_doctor_passes_a_sound_installation_and_makes_no_database(path, capsys):
    assert main(["doctor"]) == 0
    assert main(["doctor", "--database", str(path.parent / "new" / "duelhall.db")]) == 0
    assert "not-a-token" not in capsys.readouterr().out
    assert not (path.parent / "new").exists()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("Settings: DISCORD_TOKEN", lambda _, patch: patch.delenv("DISCORD_TOKEN")),
        ("Settings: DUELHALL_THREADS", lambda _, patch: patch.setenv("DUELHALL_THREADS", "maybe")),
        ("Database version", lambda path, _: sql(path, "PRAGMA user_version = 999")),
        ("Database integrity", scribble),
        ("Database writable", lambda _, patch: patch.setattr(os, "access", lambda *_: False)),
        ("Free space", lambda _, patch: patch.setattr(checks, "SPARE_BYTES", 10**18)),
        ("Fonts", lambda _, patch: patch.setattr("renderer.drawing.fonts.font_for", lambda _: None)),
    ],
)
def test_the_doctor_names_a_fault(path, monkeypatch, capsys, fault, cause):
    cause(path, monkeypatch)
    assert main(["doctor"]) == 1
    told = capsys.readouterr().out
    assert f"FAULT  {fault}" in told
    assert told.count("FAULT") == 1


def test_reproduce_says_when_there_is_nothing_to_run(path, capsys):
    assert main(["reproduce"]) == 0
    assert main(["reproduce", "abc"]) == 1
    told = capsys.readouterr()
    assert "No bug" in told.out
    assert "No incident has that reference" in told.err


def test_migrations_are_numbered_with_no_gap_or_repeat():
    names = sorted(path.name for path in (Path(files.__file__).parent / "migrations").iterdir())
    assert [int(name[:4]) for name in names] == list(range(1, len(names) + 1))
