"""Deleting a member's or a server's data, and looking for what is left."""

import sqlite3
import zlib
from contextlib import closing, suppress

from simcord.backend.serializers import guild_create_payload

from bot.records.clock import DAY
from tests.cogs.steps import press


def contents(hall):
    """Each table's rows as text, with whatever is compressed unpacked."""

    def text(value):
        with suppress(zlib.error, TypeError):
            return zlib.decompress(value).decode()
        return str(value)

    with closing(sqlite3.connect(hall.settings.database)) as sql:
        names = sql.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        return {
            name: [" ".join(map(text, row)) for row in sql.execute(f"SELECT * FROM {name}")]
            for (name,) in names.fetchall()
        }


def holding(hall, *traces):
    return {
        name for name, rows in contents(hall).items() if any(each in row for row in rows for each in traces)
    }


def on_disk(hall, *traces):
    raw = b"".join(path.read_bytes() for path in hall.settings.database.parent.glob("duelhall.db*"))
    return [each for each in traces if each.encode() in raw]


async def delete(person):
    await person.slash("privacy")
    await press(person, "Delete my data…", "Yes, delete it all")
    return person.screen.text


def remove_bot(hall, *, heard=True):
    """Returns what adds it again."""
    backend, guild_id = hall.env.backend, hall.guild.id
    guild = backend.guilds.pop(guild_id)
    if heard:
        backend.emit("GUILD_DELETE", {"id": str(guild_id)})

    def add_again():
        backend.guilds[guild_id] = guild
        backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))

    return add_again


async def run_scheduler(hall, after_days=0):
    await hall.wait(after_days * DAY)
    await hall.env.bot.scheduler.settle_servers()
    await hall.settle()
