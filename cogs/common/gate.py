"""Which interactions are taken on: each one once, none while the bot stops, and only so many a minute.

What needs the bot is not taken on where the bot is not a member.
Nothing here waits unless it refuses, so the acknowledgement is still the first thing that a press waits for.
"""

import json
import math
import re
from collections import Counter
from contextlib import suppress

import discord

from bot.client import Duelhall
from bot.runtime.in_flight import BEING_DELETED
from bot.runtime.network import FAILURES
from cogs.common.installs import invitation, needs_inviting
from cogs.common.interactions import Interaction
from cogs.common.seen_ids import SeenIds

KEYS_A_PRESS = 3
"""Suggestions are asked for at each key, so they have an allowance of their own, this many times larger."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_RESTARTING = "I am restarting, so I did not do that. Your matches are safe. Try again in a moment."


def _is_text(data: object) -> bool:
    """JSON can carry half of a surrogate pair, which nothing further on can store or draw."""
    return not _SURROGATE.search(json.dumps(data, ensure_ascii=False))


class _Allowance:
    """Counts for a minute and then forgets everyone, so it holds only those who acted in that minute."""

    def __init__(self, per_user: int, per_server: int) -> None:
        self._per_user, self._per_server = per_user, per_server
        self._users: Counter[int] = Counter()
        self._servers: Counter[int] = Counter()
        self._began = -math.inf

    def spend(self, user_id: int, guild_id: int | None, now: float) -> str | None:
        """Or says why not. A refusal costs nothing, so one member cannot use up a server's share."""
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
        self._underway = bot.in_flight
        per_user, per_server = bot.settings.user_limit, bot.settings.server_limit
        self._presses = _Allowance(per_user, per_server)
        self._keys = _Allowance(per_user * KEYS_A_PRESS, per_server * KEYS_A_PRESS)
        self._seen = SeenIds()

    async def admits(self, interaction: Interaction) -> bool:
        """Call it from the task that does the work, which a stop then waits for. It answers a refusal."""
        if self._seen.is_repeat(interaction.id):  # Discord may deliver an event more than once
            return False
        self._underway.include_this_task(interaction.user.id, interaction.guild_id)
        typing = interaction.type is discord.InteractionType.autocomplete
        allowance, now = self._keys if typing else self._presses, discord.utils.utcnow().timestamp()
        if self._underway.stopping:
            refusal: str | None = _RESTARTING
        elif interaction.user.id in self._underway.deleting:
            refusal = BEING_DELETED
        elif not _is_text(interaction.data):
            refusal = "That holds half of a character, which I cannot read. Type it again."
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
