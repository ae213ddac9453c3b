"""The Discord client, which owns the database and the services that the cogs call."""

import hashlib
import json

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.services.challenges import Challenges
from bot.services.computers import Computers
from bot.services.deck_imports import DeckImports
from bot.services.decks import Decks
from bot.services.leagues.desk import Desk
from bot.services.leagues.games import Games
from bot.services.libraries import Libraries
from bot.services.matches import Matches
from bot.services.replays import Replays
from bot.services.sets import Sets
from bot.services.uptime import Uptime
from bot.settings import Settings
from bot.store import Store
from bot.workers import Worker

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
_NO_SUCH_MEMBER = (10007, 10013)


class Duelhall(commands.Bot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self.settings = settings
        self.store = Store(settings.database)
        self.uptime = Uptime(self.store, lambda: discord.utils.utcnow().timestamp())
        self.libraries = Libraries(self.store)
        self.sets = Sets(self.store, self.libraries)
        self.computers = Computers()
        self.matches = Matches(self.store, self.uptime, self.libraries, self.computers)
        self.challenges = Challenges(self.store, self.uptime, self.matches)
        self.decks = Decks(self.store)
        self.deck_imports = DeckImports(self.store, self.decks)
        self._pairer = Worker(idle_seconds=300)
        self.leagues = Desk(self.store, self.uptime, self.libraries, self._pairer, self._is_member)
        self.league_games = Games(self.leagues, self.matches)
        self.replays = Replays(self.store, self.libraries, self.leagues)

    async def _is_member(self, guild_id: int, user_id: int) -> bool:
        """Only a privileged intent would tell the bot when a member leaves. In doubt, they have not."""
        try:
            await self.http.get_member(guild_id, user_id)
        except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
            return getattr(error, "code", 0) not in _NO_SUCH_MEMBER
        return True

    async def setup_hook(self) -> None:
        await self.store.open()
        await self.uptime.load()
        await self.load_extension("cogs.extension")
        await self._sync_commands()

    async def _sync_commands(self) -> None:
        """A sync replaces every command and is rate limited, so it is done only when they have changed."""
        definitions = [
            self.application_id,
            *(command.to_dict(self.tree) for command in self.tree.get_commands()),
        ]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        registered = len(await self.tree.fetch_commands())
        if await self.store.facts.get("commands") != digest or registered != len(self.tree.get_commands()):
            await self.tree.sync()
            await self.store.facts.put("commands", digest)

    @property
    def invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            await self.release()

    async def release(self) -> None:
        """Let go of all but the connection to Discord."""
        await self._pairer.close()
        await self.computers.close()
        await self.store.close()


def create_bot(settings: Settings) -> Duelhall:
    """The client, not yet connected. It opens its database when it logs in."""
    return Duelhall(settings)
