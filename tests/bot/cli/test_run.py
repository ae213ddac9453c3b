import asyncio
import re
import sqlite3
from contextlib import closing

import discord
import pytest

from tests.bot.databases import RELEASE, sql
from tests.cogs.limits import USER_INSTALL
from tests.live.stub import TOKEN, DiscordStub


@pytest.fixture
async def stub():
    async with DiscordStub().serving() as stub:
        yield stub


def pragma(path, statement):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute(f"PRAGMA {statement}").fetchone()


def characters(command):
    """As Discord counts them, over a whole tree."""
    own = sum(len(str(command.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(map(characters, (*command.get("options", ()), *command.get("choices", ()))))


async def test_it_connects_registers_its_commands_once_and_prints_the_invite(stub, tmp_path):
    database = tmp_path / "data" / "duelhall.db"
    stub.install_types.add(USER_INSTALL)
    for _ in range(2):
        bot = await stub.run_bot(DISCORD_TOKEN=TOKEN, DUELHALL_DATABASE=str(database))
        identify = await asyncio.wait_for(stub.identified.get(), 60)
        bot.terminate()
        output, log = (stream.decode() for stream in await bot.communicate())
        assert bot.returncode == 0, log

    assert identify["intents"] == discord.Intents(guilds=True).value
    assert stub.syncs == 1
    assert {command["name"] for command in stub.commands} == {
        *(
            "play",
            "matches",
            "sandbox",
            "settings",
            "help",
            "privacy",
            "staff",
            "sets",
            "replay",
            "league",
            "bans",
            "profile",
            "leaderboard",
        ),
        *("card", "cards", "rule", "deck", "learn", "Look up cards"),
        *("Challenge", "Profile"),
    }
    assert all(characters(command) <= 8000 for command in stub.commands)
    (deck,) = (command for command in stub.commands if command["name"] == "deck")
    assert "test" in {option["name"] for option in deck["options"]}
    personal = {command["name"] for command in stub.commands if 1 in command["integration_types"]}
    assert personal == {
        "settings",
        "help",
        "privacy",
        "card",
        "sandbox",
        "cards",
        "rule",
        "deck",
        "learn",
        "Look up cards",
    }
    permissions = discord.Permissions(int(re.search(r"client_id=42.*permissions=(\d+)", log)[1]))
    assert {name for name, granted in permissions if granted} == {
        *("read_messages", "read_message_history", "send_messages", "attach_files", "create_events"),
        *("create_public_threads", "send_messages_in_threads"),
    }
    assert TOKEN not in output + log
    assert pragma(database, "journal_mode") == ("wal",)


@pytest.mark.parametrize(
    ("environment", "why"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "Discord refused DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "two\nlines"}, "Copy it again"),
        (
            {"DISCORD_TOKEN": TOKEN, "DUELHALL_THREADS": "maybe"},
            "DUELHALL_THREADS: Input should be a valid boolean",
        ),
        ({"DISCORD_TOKEN": TOKEN}, "written by a newer release"),
    ],
)
async def test_what_stops_it_starting_gets_one_clear_line(stub, tmp_path, environment, why):
    database = tmp_path / "duelhall.db"
    pragma(database, "user_version = 999")

    bot = await stub.run_bot(DUELHALL_DATABASE=str(database), **environment)
    _, errors = await bot.communicate()

    (line,) = errors.decode().splitlines()
    assert why in line
    assert bot.returncode == 1


@pytest.mark.parametrize("knows_its_application", [True, False])
async def test_another_applications_database_is_refused_until_it_is_moved(
    stub, tmp_path, knows_its_application
):
    (database := tmp_path / "duelhall.db").write_bytes(RELEASE)
    if knows_its_application:
        sql(database, "INSERT INTO facts VALUES ('application', '7')")
    stored = "SELECT record, snapshot, due_at FROM matches UNION ALL SELECT record, 0, 0 FROM leagues"
    before = database.read_bytes(), sql(database, stored)
    environment = {"DISCORD_TOKEN": TOKEN, "DUELHALL_DATABASE": str(database)}

    bot = await stub.run_bot(**environment)
    _, errors = await asyncio.wait_for(bot.communicate(), 60)

    assert bot.returncode == 1
    assert errors.decode().endswith("start once with DUELHALL_MOVE_TO_APPLICATION=42\n")
    assert b'"ERROR"' not in errors
    assert (sql(database, stored), sql(database, "SELECT * FROM departures")) == (before[1], [])
    if knows_its_application:
        assert (database.read_bytes(), stub.syncs) == (before[0], 0)

    bot = await stub.run_bot(**environment, DUELHALL_MOVE_TO_APPLICATION="42")
    async with asyncio.timeout(60):
        while b"no longer in server" not in (line := await bot.stderr.readline()):
            assert line
    bot.terminate()
    await bot.communicate()
    assert sql(database, "SELECT value FROM facts WHERE name = 'application'") == [("42",)]
