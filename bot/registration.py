"""Registers the slash commands with Discord."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import AppInfo
from discord.app_commands import AppCommandContext, AppInstallationType, Command, CommandTree
from discord.ext import tasks

from bot.runtime.network import FAILURES
from bot.runtime.retries import retry_wait
from bot.store import Store

STARTUP_WAIT = 5.0
"""Seconds. discord.py sleeps through a rate limit, which for commands can last until the next day."""
FIRST_RETRY = 30.0

log = logging.getLogger(__name__)


def _definitions(tree: CommandTree[Any], application: AppInfo) -> list[dict[str, Any]]:
    """Drops install types that the application lacks, as Discord would refuse every command for one."""
    for_users = application.user_integration_config is not None
    supported = {
        AppInstallationType.GUILD: application.guild_integration_config is not None or not for_users,
        AppInstallationType.USER: for_users,
    }
    if not supported[AppInstallationType.GUILD]:
        log.warning("Nobody can play until you turn on Guild Install, on the application's Installation page")
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    for each in definitions:
        each["integration_types"] = [kind for kind in each["integration_types"] if supported[kind]]
        if not for_users:  # only a user install reaches other people's DMs
            each["contexts"] = [at for at in each["contexts"] if at != AppCommandContext.PRIVATE_CHANNEL]
    return [each for each in definitions if each["integration_types"]]


class Registration:
    def __init__(self, tree: CommandTree[Any], store: Store) -> None:
        self._tree, self._store = tree, store
        self._tried = asyncio.Event()
        self.command_ids: dict[str, int] = {}
        """By full name, for each slash command that can be run. A subcommand has the id of its root."""

    async def start(self) -> None:
        """Waits for the first try only. Retries run in the background, while the old commands still work."""
        self._attempts.start()
        try:
            await asyncio.wait_for(self._tried.wait(), STARTUP_WAIT)
        except TimeoutError:
            log.warning("Discord is slow to register the commands. I am starting without waiting for it")

    def stop(self) -> None:
        self._attempts.cancel()

    @tasks.loop(seconds=FIRST_RETRY)
    async def _attempts(self) -> None:
        try:
            await self._sync()
            self._attempts.stop()
        except Exception as error:
            wait = retry_wait(self._attempts.current_loop, FIRST_RETRY)
            log.warning(
                "Could not register the commands, so some may be missing. Trying again in %.0f s: %s",
                wait,
                str(error) or "Discord did not answer",
                exc_info=not isinstance(error, FAILURES),
            )
            self._attempts.change_interval(seconds=wait)
        self._tried.set()

    async def _sync(self) -> None:
        """A sync replaces every command and is rate limited, so it is done only when they have changed."""
        client: discord.Client = self._tree.client
        application = await client.application_info()  # not cached, as the host may have changed it
        definitions: list[Any] = _definitions(self._tree, application)
        written = json.dumps([application.id, *definitions], sort_keys=True)
        digest = hashlib.sha256(written.encode()).hexdigest()
        registered = await client.http.get_global_commands(application.id)
        self._note_ids(registered)
        if await self._store.facts.get("commands") != digest or len(registered) != len(definitions):
            self._note_ids(await client.http.bulk_upsert_global_commands(application.id, definitions))
            await self._store.facts.put("commands", digest)

    def _note_ids(self, registered: Sequence[Any]) -> None:
        slash = discord.AppCommandType.chat_input.value
        roots = {each["name"]: int(each["id"]) for each in registered if each.get("type", slash) == slash}
        names = (each.qualified_name for each in self._tree.walk_commands() if isinstance(each, Command))
        self.command_ids = {name: roots[root] for name in names if (root := name.split()[0]) in roots}
