"""Lists a server's matches from their records, without loading them."""

from bot.records import Challenge, MatchRecord
from bot.store import Store


class MatchListing:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def latest(
        self, guild_id: int, most: int, *, finished: bool, skip: int = 0, user_id: int | None = None
    ) -> list[MatchRecord]:
        return await self._store.matches.latest(guild_id, most, finished=finished, skip=skip, user_id=user_id)

    async def open_for(self, guild_id: int, user_id: int) -> tuple[list[MatchRecord], list[Challenge]]:
        """The member's unfinished matches and their challenges, oldest first."""
        matches = await self._store.matches.under_way(guild_id, user_id)
        return matches, await self._store.challenges.of_user(guild_id, user_id)

    async def has_rematch_offer(self, match_id: int) -> bool:
        return await self._store.challenges.rematch_of(match_id) is not None

    async def is_latest_in_its_channel(self, record: MatchRecord) -> bool:
        return await self._store.matches.is_latest_in_its_channel(record)
