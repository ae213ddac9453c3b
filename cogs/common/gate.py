"""Filters interactions before any handler runs: repeats, those during shutdown, and those over a limit.

It also refuses commands that need the bot on a server that it has not joined.
Nothing here awaits unless it refuses, so the acknowledgement is still a press's first call to Discord.
"""

import json
import math
import re
from collections import Counter
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.client import Duelhall
from bot.runtime.in_flight import BEING_DELETED
from bot.runtime.network import FAILURES
from cogs.common.installs import invitation, needs_inviting
from cogs.common.interactions import Interaction

IDS_KEPT = 4096
KEYS_A_PRESS = 3
"""Autocomplete fires on every key, so it has a separate limit, this many times larger."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_RESTARTING = "I am restarting, so I did not do that. Your matches are safe. Try again in a moment."


def _is_text(data: object) -> bool:
    """False if it has an unpaired surrogate, which JSON allows but SQLite and Pillow cannot take."""
    return not _SURROGATE.search(json.dumps(data, ensure_ascii=False))


class _Allowance:
    """A per-minute rate limit. The counts reset each minute, so only recent users take up memory."""

    def __init__(self, per_user: int, per_server: int) -> None:
        self._per_user, self._per_server = per_user, per_server
        self._users: Counter[int] = Counter()
        self._servers: Counter[int] = Counter()
        self._began = -math.inf

    def spend(self, user_id: int, guild_id: int | None, now: float) -> str | None:
        """Counts one use, or returns why not. Refusals are free, so one member cannot drain the server."""
        if not 0 <= now - self._began < 60:
            self._users, self._servers, self._began = Counter(), Counter(), now
        again = f"Try again in {math.ceil(self._began + 60 - now)} s."
        if self._users[user_id] >= self._per_user:
            return f"You have reached the limit of {self._per_user:,} commands and presses a minute. {again}"
        if guild_id is not None:
            if self._servers[guild_id] >= self._per_server:
                limit = f"{self._per_server:,} commands and presses a minute"
                return f"This server has reached its limit of {limit}. {again}"
            self._servers[guild_id] += 1
        self._users[user_id] += 1
        return None


class InteractionGate:
    def __init__(self, bot: Duelhall) -> None:
        self._in_flight = bot.in_flight
        per_user, per_server = bot.settings.user_limit, bot.settings.server_limit
        self._presses = _Allowance(per_user, per_server)
        self._keys = _Allowance(per_user * KEYS_A_PRESS, per_server * KEYS_A_PRESS)
        self._seen = LRUCache[int, None](IDS_KEPT)

    async def admits(self, interaction: Interaction) -> bool:
        """Replies if it refuses. Call it from the task that does the work, which shutdown waits for."""
        if interaction.id in self._seen:  # Discord may deliver an event more than once
            return False
        self._seen[interaction.id] = None
        self._in_flight.include_this_task(interaction.user.id, interaction.guild_id)
        typing = interaction.type is discord.InteractionType.autocomplete
        allowance, now = self._keys if typing else self._presses, discord.utils.utcnow().timestamp()
        if self._in_flight.stopping:
            refusal: str | None = _RESTARTING
        elif interaction.user.id in self._in_flight.deleting:
            refusal = BEING_DELETED
        elif not _is_text(interaction.data):
            refusal = "That text has a broken character, which I cannot read. Type it again."
        else:
            refusal = allowance.spend(interaction.user.id, interaction.guild_id, now)
        if refusal is None and not needs_inviting(interaction):
            return True
        with suppress(*FAILURES):
            if typing:
                await interaction.response.autocomplete([])
            elif refusal is None:
                await interaction.response.send_message(view=invitation(interaction).view, ephemeral=True)
            else:
                await interaction.response.send_message(refusal, ephemeral=True)
        return False
