"""The log of what staff have done. Every query is limited to one server."""

import aiosqlite

from bot.records.audit import AuditLine
from bot.store import names
from bot.store.database import Repository

ABOUT = ("subject_id", "first_player_id", "second_player_id")
"""The columns that say whom a line is about."""
SUBJECTS = ", ".join(ABOUT)


async def write(sql: aiosqlite.Connection, line: AuditLine) -> None:
    """Call it inside the transaction of the action that it logs."""
    await names.remember(sql, line.guild_id, line.actor_id, line.actor_name)
    first, second, *_ = (*line.players, None, None)
    await sql.execute(
        """INSERT INTO audit
        VALUES (NULL, :guild_id, :actor_id, :at, :action, :why, :league, :subject_id, :first, :second)""",
        line.model_dump() | {"first": first, "second": second},
    )


class AuditStore(Repository):
    async def add(self, line: AuditLine) -> None:
        async with self._database.transaction() as sql:
            await write(sql, line)

    async def latest(
        self, guild_id: int, most: int, skip: int = 0, *, member_id: int | None = None, league: str = ""
    ) -> list[AuditLine]:
        """Newest first. `member_id` keeps only the lines by or about that member."""
        read = self._database.scan if member_id or league else self._database.run
        rows = await read(
            f"""SELECT audit.guild_id, actor_id, name, at, action, why, league, {SUBJECTS}
            FROM audit JOIN member_names ON member_names.guild_id = audit.guild_id AND user_id = actor_id
            WHERE audit.guild_id = ? AND coalesce(?, actor_id) IN (actor_id, {SUBJECTS}) AND ? IN ('', league)
            ORDER BY id DESC LIMIT ? OFFSET ?""",
            *(guild_id, member_id, league, most, skip),
        )
        values = ((*row, tuple(filter(None, (first, second)))) for *row, first, second in rows)
        return [AuditLine(**dict(zip(AuditLine.model_fields, each, strict=True))) for each in values]

    async def leagues(self, guild_id: int) -> dict[int, str]:
        """The leagues that the log names, newest first, each by the number of its first line."""
        rows = await self._database.run(
            """SELECT min(id), league FROM audit WHERE guild_id = ? AND league != ''
            GROUP BY league ORDER BY 1 DESC""",
            guild_id,
        )
        return dict(rows)
