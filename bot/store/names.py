"""The names that ratings and the audit log show. Changing one row here changes it in all of them."""

import aiosqlite


async def remember(
    sql: aiosqlite.Connection, guild_id: int, user_id: int, name: str, *, is_latest: bool = True
) -> None:
    """A name that may be out of date is used only where there is none."""
    await sql.execute(
        "INSERT INTO member_names VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name WHERE ?",
        (guild_id, user_id, name, is_latest),
    )
    await note_use(sql, guild_id, user_id, name)


async def note_use(sql: aiosqlite.Connection, guild_id: int, user_id: int, name: str) -> None:
    """The name may end up in a sentence, where the member's deletion has to find it."""
    await sql.execute("INSERT OR IGNORE INTO used_names VALUES (?, ?, ?)", (user_id, guild_id, name))
