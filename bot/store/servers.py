"""Each server's set-up and its judges' rulings. Every query is limited to one server."""

from collections.abc import Callable

from bot.records import Ruling, Server
from bot.store.database import Repository


class ServerStore(Repository):
    async def get(self, guild_id: int | None) -> Server:
        rows = await self._database.run("SELECT record FROM servers WHERE guild_id = ?", guild_id)
        return Server.model_validate_json(rows[0][0]) if rows else Server()

    async def change(self, guild_id: int, edit: Callable[[Server], Server]) -> Server:
        """`edit` gets the latest record, so concurrent changes are both kept. It may refuse by raising."""
        async with self._database.transaction() as sql:
            rows = await sql.execute_fetchall("SELECT record FROM servers WHERE guild_id = ?", (guild_id,))
            server = edit(next((Server.model_validate_json(record) for (record,) in rows), Server()))
            await sql.execute("REPLACE INTO servers VALUES (?, ?)", (guild_id, server.model_dump_json()))
        return server

    async def rulings(self, guild_id: int | None) -> list[Ruling]:
        rows = await self._database.run(
            "SELECT id, record FROM rulings WHERE guild_id = ? ORDER BY id", guild_id
        )
        return [Ruling.model_validate_json(record).but(id=ruling_id) for ruling_id, record in rows]

    async def add_ruling(self, guild_id: int, ruling: Ruling) -> None:
        await self._database.run(
            "INSERT INTO rulings (guild_id, author_id, record) VALUES (?, ?, ?)",
            guild_id,
            ruling.author_id,
            ruling.model_dump_json(),
        )

    async def save_ruling(self, guild_id: int, ruling: Ruling) -> None:
        await self._database.run(
            "UPDATE rulings SET author_id = ?, record = ? WHERE guild_id = ? AND id = ?",
            ruling.author_id,
            ruling.model_dump_json(),
            guild_id,
            ruling.id,
        )

    async def remove_ruling(self, guild_id: int, ruling_id: int) -> None:
        await self._database.run("DELETE FROM rulings WHERE guild_id = ? AND id = ?", guild_id, ruling_id)
