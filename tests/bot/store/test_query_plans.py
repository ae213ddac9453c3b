"""Each statement that is written out whole in the store, and the lists that it puts together."""

import ast
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import aiosqlite
import pytest

from bot.errors import UserError
from bot.records import Entrant
from bot.store import Store, files, quotas

STATEMENT = re.compile(r"\s*(SELECT|UPDATE|DELETE|INSERT|REPLACE|WITH)\s")
LEFT_OUT = {"stems.py", "files.py", "checks.py", "privacy.py", "departures.py"}
LEFT_OUT |= {"application.py", "deletions.py", "rollbacks.py"}
"""They are of another database, or of a rare errand that is meant to look everywhere."""
ALLOWED = {
    "SELECT record FROM incidents ORDER BY id DESC LIMIT ?",  # it stops early
    "SELECT coalesce(max(id), 0) FROM matches",  # likewise
    (
        "DELETE FROM rating_backlog WHERE rowid = (SELECT rowid FROM rating_backlog LIMIT 1) "
        "RETURNING guild_id, game, match_id"
    ),  # likewise
    "SELECT id, record FROM challenges WHERE ? IN (host_id, guest_id)",  # for /privacy, and they expire
}


@pytest.fixture
def sql():
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.executescript(";".join(["PRAGMA foreign_keys = ON", *files.migrations()]))
        yield sql


def written_out():
    for path in sorted(Path(files.__file__).parent.glob("*.py")):
        nodes = [] if path.name in LEFT_OUT else list(ast.walk(ast.parse(path.read_text())))
        parts = {id(part) for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
        for node in nodes:
            if isinstance(node, ast.Constant) and id(node) not in parts and STATEMENT.match(str(node.value)):
                yield node.value


def scans(sql, statement):
    numbers = [int(number) for number in re.findall(r"\?(\d+)", statement)]
    count = max(numbers, default=statement.count("?"))
    values = defaultdict(int) if re.search(r"[ (]:\w", statement) else [0] * count
    steps = [step for *_, step in sql.execute(f"EXPLAIN QUERY PLAN {statement}", values)]
    return [
        step
        for step in steps
        if re.match(r"SCAN (?!CONSTANT|\(|.*VIRTUAL TABLE)|SEARCH \w+$|.*AUTOMATIC", step)
    ]


def test_a_scan_is_noticed(sql):
    assert scans(sql, "SELECT id FROM matches WHERE record = ?") == ["SCAN matches"]


def test_no_statement_reads_a_whole_table(sql):
    statements = {" ".join(each.split()) for each in written_out()} - ALLOWED
    assert len(statements) > 50
    assert {each: found for each in statements if (found := scans(sql, each))} == {}


async def test_nor_does_one_that_is_put_together(sql):
    store, asked = Store(Path()), []

    async def note(statement, *_values):
        asked.append(statement)
        return []

    store.run = note
    await store.matches.load(1)
    await store.matches.records([1])
    await store.matches.under_way(1, 1)
    await store.matches.latest(1, 10, finished=True)
    await store.ratings.top(1, "", 10)
    await store.ratings.place(1, "", 1)
    await store.decks.shown_by(1)

    assert len(asked) == 7
    assert {each: found for each in asked if (found := scans(sql, each))} == {}
    assert not any(
        "TEMP B-TREE" in str(sql.execute(f"EXPLAIN QUERY PLAN {each}", [0] * 5).fetchall())
        for each in asked[2:4]
    )


async def test_a_servers_matches_are_counted_without_reading_their_records():
    asker, read = Entrant(user_id=1, name="Ann"), []
    async with aiosqlite.connect(":memory:") as sql:
        await sql.executescript(";".join(files.migrations()))
        await sql.executemany(
            "INSERT INTO matches (guild_id, pace, finished, record, snapshot) VALUES (1, '', 0, ?, x'')",
            [('{"league": null}',), ('{"league": {}}',), ("",)] * 5,
        )
        await sql.create_function("json_valid", 1, read.append, deterministic=True)

        await quotas.require_match_quota(sql, quotas.Quotas(server_matches=6), 1, asker)
        with pytest.raises(UserError, match="This server has 5 matches"):
            await quotas.require_match_quota(sql, quotas.Quotas(server_matches=5), 1, asker)
    assert read == []
