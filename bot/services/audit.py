"""Writes and reads the audit log: what a server's staff have done, and why."""

from bot.errors import UserError
from bot.records import AuditLine
from bot.store import Store


class AuditLog:
    def __init__(self, store: Store) -> None:
        self._audit = store.audit

    async def add(self, line: AuditLine) -> None:
        await self._audit.add(line)

    async def leagues(self, guild_id: int) -> dict[int, str]:
        """The names of the leagues in the log, by a number that fits in a button's id as a name may not."""
        return await self._audit.leagues(guild_id)

    async def league_number(self, guild_id: int, name: str) -> int:
        for number, each in (await self.leagues(guild_id)).items():
            if each.casefold() == name.casefold():
                return number
        raise UserError(f"The log has no league called “{name[:50]}”. Pick it from the suggestions.")

    async def latest(
        self, guild_id: int, most: int, skip: int = 0, *, member_id: int = 0, league: str = ""
    ) -> list[AuditLine]:
        """Newest first. `member_id` keeps only the lines by or about that member."""
        return await self._audit.latest(guild_id, most, skip, member_id=member_id or None, league=league)
