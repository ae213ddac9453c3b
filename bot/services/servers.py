"""A server's set-up, house rules and blocked members. Each change is written to the audit log."""

from collections.abc import Callable, Mapping
from typing import Literal

from bot.errors import UserError
from bot.records import Actor, AuditLine, Server
from bot.store import Store
from rules.core import house_rules
from rules.games import GAMES

Setting = Literal[
    "organiser_role", "judge_role", "play_channel", "announcements", "default_game", "time_zone"
]
Changes = Mapping[str, tuple[int | str | None, str]]
"""Each setting's new value, and the name of that value for the audit log."""


class Servers:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, guild_id: int | None) -> Server:
        """A server that was never set up gets the defaults, and so does a DM."""
        return await self._store.servers.get(guild_id)

    async def set_up(self, actor: Actor, changes: Changes, why: str) -> Server:
        server = await self.get(actor.guild_id)
        changed = ", ".join(
            f"the {setting.replace('_', ' ')} to {name}"
            for setting, (value, name) in changes.items()
            if value != getattr(server, setting)
        )
        if not changed:
            return server
        values = {setting: value for setting, (value, _) in changes.items()}
        return await self._change(
            actor.did(f"Set {changed}", why), lambda latest: latest.model_copy(update=values)
        )

    async def set_house_rules(self, actor: Actor, game: str, typed: str, why: str) -> Server:
        written = house_rules.written(house_rules.parse(GAMES[game].house_rules, typed))
        return await self._change(
            actor.did(f"Set the {GAMES[game].name} house rules to {written or 'none'}", why),
            lambda latest: latest.but(house_rules=latest.house_rules | {game: written}),
        )

    async def block(self, actor: Actor, member_id: int, name: str, why: str) -> None:
        def add(server: Server) -> Server:
            if member_id in server.blocked:
                raise UserError(f"{name} is blocked already.")
            return server.but(blocked=(*server.blocked, member_id))

        await self._change(actor.did("Blocked a member", why, subject_id=member_id), add)

    async def unblock(self, actor: Actor, member_id: int, name: str, why: str) -> None:
        def remove(server: Server) -> Server:
            if member_id not in server.blocked:
                raise UserError(f"{name} is not blocked.")
            return server.but(blocked=tuple(each for each in server.blocked if each != member_id))

        await self._change(actor.did("Unblocked a member", why, subject_id=member_id), remove)

    async def keep_test_thread(self, guild_id: int, channel_id: int, thread_id: int) -> None:
        await self._store.servers.change(
            guild_id, lambda latest: latest.but(test_threads=latest.test_threads | {channel_id: thread_id})
        )

    async def _change(self, line: AuditLine, edit: Callable[[Server], Server]) -> Server:
        server = await self._store.servers.change(line.guild_id, edit)
        await self._store.audit.add(line)
        return server
