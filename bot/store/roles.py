"""The roles that the bot has given to entrants and champions."""

from bot.records.leagues import GivenRole
from bot.store.database import Repository


class RoleStore(Repository):
    async def of_server(self, guild_id: int) -> dict[GivenRole, bool]:
        """With whether the member had each before."""
        rows = await self._database.run("SELECT * FROM given_roles WHERE guild_id = ?", guild_id)
        return {GivenRole(*role): bool(had_it) for *role, had_it in rows}

    async def of_user(self, user_id: int) -> list[GivenRole]:
        rows = await self._database.run(
            "SELECT guild_id, role_id, user_id FROM given_roles WHERE user_id = ? AND NOT had_it", user_id
        )
        return list(map(GivenRole._make, rows))

    async def add(self, given: GivenRole, *, had_it: bool) -> None:
        await self._database.run("INSERT OR IGNORE INTO given_roles VALUES (?, ?, ?, ?)", *given, had_it)

    async def remove(self, given: GivenRole) -> None:
        await self._database.run(
            "DELETE FROM given_roles WHERE (guild_id, role_id, user_id) = (?, ?, ?)", *given
        )
