"""The names that ratings and the audit log show. Changing one row here changes it in all of them."""

import aiosqlite


async def remember(
    sql: aiosqlite.Connection,
    guild_id: int,
    user_id: int,
    name: str,
    username: str = "",
    *,
    is_latest: bool = True,
) -> None:
    """Stores a member's name. Unless it `is_latest`, it does not overwrite one."""
    await sql.execute(
        """INSERT INTO member_names VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET name = excluded.name, username = coalesce(nullif(excluded.username, ''), username) WHERE ?""",
        (guild_id, user_id, name, username, is_latest),
    )
    await note_use(sql, guild_id, user_id, name)


async def note_use(sql: aiosqlite.Connection, guild_id: int, user_id: int, name: str) -> None:
    """Records a name that may appear in stored text, so that a data deletion can find it there."""
    await sql.execute("INSERT OR IGNORE INTO used_names VALUES (?, ?, ?)", (user_id, guild_id, name))
