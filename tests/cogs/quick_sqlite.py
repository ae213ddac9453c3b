"""SQLite without its thread and its waits for the disk, which take a third of a match's time in a test.

Calls keep their order, and each still lets other tasks run before it answers. The tests of storage faults,
of the store and of the real process use aiosqlite as it is.
"""

import sqlite3
from types import SimpleNamespace

from aiosqlite import core


def _run(call):
    future, function = call
    try:
        settle, outcome = core.set_result, function()
    except Exception as error:  # noqa: BLE001 - the caller gets it
        settle, outcome = core.set_exception, error
    if future:
        future.get_loop().call_soon(settle, future, outcome)


def _keep_synchronous_off(action, name, value, *_):
    sets_it = action == sqlite3.SQLITE_PRAGMA and name == "synchronous" and value
    return sqlite3.SQLITE_IGNORE if sets_it else sqlite3.SQLITE_OK


class QuickConnection(core.Connection):
    def __init__(self, connect, iter_chunk_size):
        def connect_without_syncing():
            connection = connect()
            connection.execute("PRAGMA synchronous = OFF")
            connection.set_authorizer(_keep_synchronous_off)
            return connection

        super().__init__(connect_without_syncing, iter_chunk_size)
        self._tx, self._thread = SimpleNamespace(put_nowait=_run), SimpleNamespace(start=lambda: None)
