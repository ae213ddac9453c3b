"""Remembers each try at posting a message, since a post can land though its answer is lost."""

from bot.services.game_time import GameTime
from bot.store import Store
from bot.store.posts import Try


class Posts:
    def __init__(self, store: Store, game_time: GameTime) -> None:
        self._store = store
        self._game_time = game_time

    async def last_try(self, digest: str) -> Try | None:
        return await self._store.posts.last_tried(digest)

    async def note_try(self, digest: str, timestamp: float, checksum: int) -> None:
        await self._store.posts.note_try(digest, Try(timestamp, checksum), self._game_time.now())
