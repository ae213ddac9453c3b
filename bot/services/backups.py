"""The daily backup."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot.errors import StorageError
from bot.store import Store
from bot.store.backups import Backups
from bot.store.files import DatabaseError

log = logging.getLogger(__name__)


class DailyBackups:
    def __init__(self, store: Store, keep: int) -> None:
        self._store = store
        self._keep = keep
        self._stopping = threading.Event()
        self._thread = ThreadPoolExecutor(1)  # the default pool draws what players are waiting for

    def stop(self) -> None:
        self._stopping.set()
        self._thread.shutdown(wait=False)

    async def make_if_due(self, timestamp: float) -> None:
        if not self._store.is_open:
            return
        try:
            made = await asyncio.get_running_loop().run_in_executor(
                self._thread,
                Backups(self._store.path).back_up_if_due,
                self._keep,
                timestamp,
                self._stopping.is_set,
            )
        except DatabaseError as error:
            log.warning("The daily backup failed, and will be tried again in an hour: %s", error)
        else:
            if made:
                log.info("Backed the database up to %s", made)
        with suppress(StorageError):
            await self._store.truncate_wal()
