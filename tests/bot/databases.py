"""Database files to open, query and damage."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import Store


async def open_and_close(path):
    store = Store(path)
    await store.open()
    await store.close()


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def scribble(path, _patch):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)


RELEASE = lzma.decompress((Path(__file__).parents[1] / "fixtures" / "0.1.0.db.xz").read_bytes())
