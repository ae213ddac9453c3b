"""Editing stored records in place, inside the caller's transaction."""

from collections.abc import Callable
from typing import TypeVar

import aiosqlite

from bot.records.base import Record

R = TypeVar("R", bound=Record)


async def rewrite(
    sql: aiosqlite.Connection, table: str, kind: type[R], edit: Callable[[R], R], **where: int
) -> None:
    condition = " AND ".join(f"{column} = :{column}" for column in where)
    for (old,) in await sql.execute_fetchall(
        f"SELECT CAST(record AS BLOB) FROM {table} WHERE {condition}", where
    ):
        before = kind.model_validate_json(old)
        if (after := edit(before)) != before:
            await sql.execute(
                f"UPDATE {table} SET record = :new WHERE {condition} AND record = :old",
                {**where, "old": old.decode(), "new": after.model_dump_json()},
            )
