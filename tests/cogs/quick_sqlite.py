"""SQLite without its thread and its waits for the disk, which are much of a test's time.

Calls keep their order, and each still lets other tasks run before it answers. The tests of storage faults,
of the store and of the real process use aiosqlite as it is.
"""

import re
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


class QuickConnection(core.Connection):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._tx, self._thread = SimpleNamespace(put_nowait=_run), SimpleNamespace(start=lambda: None)

    def executescript(self, script):
        return super().executescript(re.sub(r"(PRAGMA synchronous =) \w+", r"\1 OFF", script))
