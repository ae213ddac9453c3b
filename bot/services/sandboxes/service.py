"""Opening, finding, copying and showing sandboxes."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.errors import UserError
from bot.records import Actor, Ruling
from bot.records.base import FieldOf
from bot.records.clock import DAY
from bot.records.sandboxes import SandboxRecord
from bot.runtime.locks import Locks
from bot.services.matches.computers import Computers
from bot.services.sandboxes.sandbox import Sandbox
from bot.services.sets.server_cards import ServerCards
from bot.store import Store
from rules.core.game import AnyGame
from rules.sandbox import tables
from rules.sandbox.tables import Step

MOST_OPEN, DAYS_OPEN = 10, 7
"""For one member, and since its last change."""
MOST_SHOWN, DAYS_SHOWN = 50, 90

_GONE = (
    f"That sandbox is gone. You keep your latest {MOST_OPEN}, for {DAYS_OPEN} days. /sandbox opens another."
)


class Owner(NamedTuple):
    user_id: int
    guild_id: int | None
    """None in a DM, or on a server that the bot has not joined."""


class Sandboxes:
    def __init__(
        self, store: Store, server_cards: ServerCards, computers: Computers, now: Callable[[], float]
    ) -> None:
        self._store, self._server_cards, self._computers, self._now = store, server_cards, computers, now
        self._locks = Locks[int]()

    def _expiry(self, days: int) -> int:
        return int(self._now()) + days * DAY

    async def _add(self, record: SandboxRecord, game: AnyGame, steps: Sequence[Step]) -> int:
        days, most = (DAYS_SHOWN, MOST_SHOWN) if record.is_shown else (DAYS_OPEN, MOST_OPEN)
        expires_at = None if record.ruling_id else self._expiry(days)
        record = record.but(id=secrets.randbits(48), expires_at=expires_at)
        await self._store.sandboxes.add(record, steps, game.pool.sets, most)
        return record.id

    async def create(
        self, owner: Owner, game: AnyGame, steps: Sequence[Step], title: str, **fields: FieldOf[SandboxRecord]
    ) -> int:
        record = SandboxRecord(**owner._asdict(), game=game.key, sets=game.pool.digests, title=title)
        return await self._add(record.but(**fields), game, steps)

    async def own(self, owner: Owner) -> list[SandboxRecord]:
        """Those that are open here, the latest used first."""
        records = await self._store.sandboxes.of_user(owner.user_id)
        return [each for each in records if not each.is_shown and self._is_open_to(owner, each)]

    def _is_open_to(self, owner: Owner, record: SandboxRecord) -> bool:
        """A server's own cards stay on that server."""
        is_current = record.expires_at is None or record.expires_at > self._now()
        is_theirs = record.is_shown or record.user_id == owner.user_id
        return is_current and is_theirs and record.guild_id in (None, owner.guild_id)

    async def _load(self, owner: Owner, sandbox_id: int, *, shown: bool) -> Sandbox:
        store, record = self._store.sandboxes, await self._store.sandboxes.get(sandbox_id)
        if record is None or record.is_shown != shown or not self._is_open_to(owner, record):
            raise UserError(f"That position is gone. I keep one for {DAYS_SHOWN} days." if shown else _GONE)
        game = await self._server_cards.pinned(record.guild_id or 0, record.game, record.sets)
        log = await store.log(sandbox_id)
        if not (snapshots := await store.snapshots(sandbox_id, len(log) - 2, len(log) - 1)):
            raise UserError(_GONE)
        # Names are read from the match, which forgets those of members who delete their data.
        matches = await self._store.matches.records([record.match_id]) if record.match_id else {}
        players = [name for each in matches.values() for name in each.names]
        return Sandbox(record, game, log, snapshots, self._computers, self._save, players)

    async def _save(self, record: SandboxRecord, kept: int, steps: Sequence[Step]) -> None:
        await self._store.sandboxes.save(record.but(expires_at=self._expiry(DAYS_OPEN)), kept, steps)

    async def get(self, owner: Owner, sandbox_id: int, *, shown: bool = False) -> Sandbox:
        async with self._locks(sandbox_id):
            return await self._load(owner, sandbox_id, shown=shown)

    @asynccontextmanager
    async def changing(self, owner: Owner, sandbox_id: int) -> AsyncIterator[Sandbox]:
        """For one change, after which it must be loaded again."""
        async with self._locks(sandbox_id):
            yield await self._load(owner, sandbox_id, shown=False)

    async def snapshot(self, sandbox: Sandbox, number: int) -> bytes:
        if not (snapshots := await self._store.sandboxes.snapshots(sandbox.record.id, number, number)):
            raise UserError(_GONE)
        return snapshots[0]

    async def _steps(self, sandbox: Sandbox) -> list[Step]:
        async with self._locks(sandbox.record.id):
            log = await self._store.sandboxes.log(sandbox.record.id)
            snapshots = await self._store.sandboxes.snapshots(sandbox.record.id, 0, len(log))
        if not snapshots:
            raise UserError(_GONE)
        return [Step(each, step.events, step.is_edit) for each, step in zip(snapshots, log, strict=True)]

    async def _add_shown(self, sandbox: Sandbox, **fields: FieldOf[SandboxRecord]) -> int:
        record, steps = sandbox.record, await self._steps(sandbox)
        if record.holds_decks:
            steps = await asyncio.to_thread(tables.without_decks, sandbox.game, steps)
        shown = record.but(
            is_shown=True, editing=False, computer=None, seat=0, flipped=False, holds_decks=False
        )
        return await self._add(shown.but(**fields), sandbox.game, steps)

    async def publish(self, sandbox: Sandbox) -> int:
        """A copy that no longer changes, and that others may copy."""
        return await self._add_shown(sandbox)

    async def attach(self, judge: Actor, sandbox: Sandbox, ruling: Ruling, subject: str) -> None:
        """It takes the place of any that the ruling had."""
        if ruling.game != sandbox.record.game:
            raise UserError("That ruling is about another game.")
        shown = await self._add_shown(sandbox, user_id=None, guild_id=judge.guild_id, ruling_id=ruling.id)
        await self._store.servers.save_ruling(judge.guild_id, ruling.but(sandbox_id=shown))
        await self._store.audit.add(judge.did(f"Attached a sandbox to a ruling on {subject}"))

    async def detach(self, judge: Actor, ruling: Ruling, subject: str) -> None:
        if ruling.sandbox_id:
            await self._store.servers.save_ruling(judge.guild_id, ruling.but(sandbox_id=None))
            await self.remove(ruling.sandbox_id)
            await self._store.audit.add(judge.did(f"Detached the sandbox from a ruling on {subject}"))

    async def copy(self, owner: Owner, shown_id: int) -> int:
        shown = await self.get(owner, shown_id, shown=True)
        record = shown.record.but(user_id=owner.user_id, is_shown=False, ruling_id=None)
        return await self._add(record, shown.game, await self._steps(shown))

    async def remove(self, sandbox_id: int) -> None:
        await self._store.sandboxes.remove(sandbox_id)
