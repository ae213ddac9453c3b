"""A key-value table for facts about the bot itself."""

from bot.store.database import Repository


class FactStore(Repository):
    async def get(self, name: str) -> str | None:
        rows = await self._database.run("SELECT value FROM facts WHERE name = ?", name)
        return rows[0][0] if rows else None

    async def put(self, name: str, value: str) -> None:
        await self._database.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
