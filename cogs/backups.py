"""The daily backup."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import discord
from discord.ext import tasks

from bot.errors import StorageError
from bot.store.backups import Backups
from bot.store.files import DatabaseError
from cogs.common.base import Cog

log = logging.getLogger(__name__)


class DailyBackups(Cog):
    async def cog_load(self) -> None:
        self._stopping = threading.Event()
        self._thread = ThreadPoolExecutor(1)  # the usual ones draw what players are waiting for
        self.ticker.start()

    async def cog_unload(self) -> None:
        self.ticker.cancel()
        self._stopping.set()
        self._thread.shutdown(wait=False)

    @tasks.loop(hours=1)
    async def ticker(self) -> None:
        store, now = self.bot.store, discord.utils.utcnow().timestamp()
        if not store.is_open:
            return
        try:
            made = await asyncio.get_running_loop().run_in_executor(
                self._thread,
                Backups(store.path).back_up_if_due,
                self.bot.settings.backups,
                now,
                self._stopping.is_set,
            )
        except DatabaseError as error:
            log.warning("The daily backup failed, and will be tried again in an hour: %s", error)
        else:
            if made:
                log.info("Backed the database up to %s", made)
        with suppress(StorageError):
            await store.truncate_wal()
