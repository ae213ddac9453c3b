"""Sandboxes, each with a row for every position that it has been in."""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bot.records.sandboxes import SandboxRecord
from bot.store.database import Repository, Statement, run_all
from bot.store.sets import pin
from rules.core.engine.cards import CardSet
from rules.core.engine.events import Event
from rules.core.engine.state import codec_of
from rules.sandbox.tables import Step

_EXPIRED_AT_ONCE = 50


class Logged(NamedTuple):
    """A step without its position."""

    is_edit: bool
    events: tuple[Event, ...]


def _put_steps(sandbox_id: int, first: int, steps: Sequence[Step]) -> Iterator[Statement]:
    for number, step in enumerate(steps, first):
        events = codec_of(tuple[Event, ...]).dump_json(step.events).decode()
        yield (
            "INSERT INTO sandbox_steps VALUES (?, ?, ?, ?, ?)",
            (sandbox_id, number, step.is_edit, events, zlib.compress(step.snapshot)),
        )


class SandboxStore(Repository):
    async def add(
        self, record: SandboxRecord, steps: Sequence[Step], sets: Sequence[CardSet[Any]], most: int
    ) -> None:
        """Past the `most` of its kind, its owner's that would expire first is deleted."""
        columns = (
            record.id,
            record.user_id,
            record.guild_id,
            record.is_shown,
            record.ruling_id,
            record.expires_at,
        )
        async with self._database.transaction() as sql:
            await pin(sql, sets)
            await sql.execute(
                """DELETE FROM sandboxes WHERE id IN (
                    SELECT id FROM sandboxes WHERE user_id = ? AND is_shown = ?
                    ORDER BY expires_at DESC LIMIT -1 OFFSET ?)""",
                (record.user_id, record.is_shown, most - 1),
            )
            await sql.execute("DELETE FROM sandboxes WHERE ruling_id = ?", (record.ruling_id,))
            await sql.execute(
                "INSERT INTO sandboxes VALUES (?, ?, ?, ?, ?, ?, ?)", (*columns, record.model_dump_json())
            )
            await run_all(sql, _put_steps(record.id, 0, steps))

    async def save(self, record: SandboxRecord, kept: int, steps: Sequence[Step] = ()) -> None:
        """The first `kept` steps stay, and these follow them."""
        async with self._database.transaction() as sql:
            if await sql.execute_fetchall(
                "UPDATE sandboxes SET expires_at = ?, record = ? WHERE id = ? RETURNING id",
                (record.expires_at, record.model_dump_json(), record.id),
            ):
                await sql.execute(
                    "DELETE FROM sandbox_steps WHERE sandbox_id = ? AND number >= ?", (record.id, kept)
                )
                await run_all(sql, _put_steps(record.id, kept, steps))

    async def _records(self, where: str, *parameters: int) -> list[SandboxRecord]:
        rows = await self._database.run(f"SELECT record FROM sandboxes WHERE {where}", *parameters)
        return [SandboxRecord.model_validate_json(record) for (record,) in rows]

    async def get(self, sandbox_id: int) -> SandboxRecord | None:
        return next(iter(await self._records("id = ?", sandbox_id)), None)

    async def of_user(self, user_id: int) -> list[SandboxRecord]:
        """The latest used first."""
        return await self._records("user_id = ? ORDER BY is_shown DESC, expires_at DESC", user_id)

    async def log(self, sandbox_id: int) -> list[Logged]:
        rows = await self._database.run(
            "SELECT is_edit, events FROM sandbox_steps WHERE sandbox_id = ? ORDER BY number", sandbox_id
        )
        return [
            Logged(bool(is_edit), codec_of(tuple[Event, ...]).validate_json(each)) for is_edit, each in rows
        ]

    async def snapshots(self, sandbox_id: int, first: int, last: int) -> list[bytes]:
        rows = await self._database.run(
            "SELECT snapshot FROM sandbox_steps WHERE sandbox_id = ? AND number BETWEEN ? AND ?"
            " ORDER BY number",
            *(sandbox_id, first, last),
        )
        return [zlib.decompress(snapshot) for (snapshot,) in rows]

    async def remove(self, sandbox_id: int) -> None:
        await self._database.run("DELETE FROM sandboxes WHERE id = ?", sandbox_id)

    async def expire(self, now: int) -> None:
        """In batches, so that other queries can run in between."""
        while await self._database.run(
            f"""DELETE FROM sandboxes WHERE id IN (
                SELECT id FROM sandboxes WHERE expires_at <= ? LIMIT {_EXPIRED_AT_ONCE}) RETURNING id""",
            now,
        ):
            pass
