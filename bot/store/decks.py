"""Players' own decks. Every query is limited to one player."""

import json
from collections.abc import Iterable

from bot.records import DeckImport, SavedDeck, SourceServer
from bot.records.sets import SetRow
from bot.store.database import Repository
from bot.store.sets import require_unchanged
from rules.core.engine.cards import Deck


class DeckStore(Repository):
    async def of_user(self, user_id: int) -> list[SavedDeck]:
        return await self._read("user_id = ? ORDER BY name COLLATE NOCASE", user_id)

    async def get(self, user_id: int, deck_id: int) -> SavedDeck | None:
        return next(iter(await self._read("user_id = ? AND id = ?", user_id, deck_id)), None)

    async def names(self, user_id: int) -> dict[int, str]:
        return dict(await self._database.run("SELECT id, name FROM decks WHERE user_id = ?", user_id))

    async def _read(self, condition: str, *parameters: int) -> list[SavedDeck]:
        rows = await self._database.run(
            f"SELECT id, game, name, cards, home FROM decks WHERE {condition}", *parameters
        )
        return [
            SavedDeck(
                id=deck_id,
                game=game,
                deck=Deck(name, tuple(json.loads(cards))),
                home=home and SourceServer.model_validate_json(home),
            )
            for deck_id, game, name, cards, home in rows
        ]

    async def save(self, user_id: int, saved: SavedDeck, sets: Iterable[SetRow] = ()) -> SavedDeck:
        """Adds a deck with no id, or updates it. Fails if its server's sets are no longer `sets`."""
        home = saved.home and saved.home.model_dump_json()
        columns = saved.game, saved.deck.name, json.dumps(saved.deck.cards), home, user_id
        async with self._database.transaction() as sql:
            if saved.home:
                await require_unchanged(sql, saved.home.guild_id, (each.id for each in sets))
            if saved.id:
                await sql.execute(
                    "UPDATE decks SET game = ?, name = ?, cards = ?, home = ? WHERE user_id = ? AND id = ?",
                    (*columns, saved.id),
                )
                return saved
            ((deck_id,),) = await sql.execute_fetchall(
                "INSERT INTO decks (game, name, cards, home, user_id) VALUES (?, ?, ?, ?, ?) RETURNING id",
                columns,
            )
        return saved.but(id=deck_id)

    async def rename(self, user_id: int, deck_id: int, name: str) -> None:
        await self._database.run(
            "UPDATE decks SET name = ? WHERE user_id = ? AND id = ?", name, user_id, deck_id
        )

    async def remove(self, user_id: int, deck_id: int) -> None:
        await self._database.run("DELETE FROM decks WHERE user_id = ? AND id = ?", user_id, deck_id)

    async def hold_import(self, user_id: int, held: DeckImport) -> DeckImport:
        ((import_id,),) = await self._database.run(
            "REPLACE INTO deck_imports (user_id, game, name, list) VALUES (?, ?, ?, ?) RETURNING id",
            user_id,
            held.game,
            held.name,
            held.text,
        )
        return held.but(id=import_id)

    async def held_imports(self, user_id: int) -> list[DeckImport]:
        rows = await self._database.run(
            "SELECT id, game, name, list FROM deck_imports WHERE user_id = ?", user_id
        )
        return [DeckImport(id=row_id, game=game, name=name, text=text) for row_id, game, name, text in rows]

    async def drop_import(self, user_id: int, import_id: int) -> None:
        await self._database.run("DELETE FROM deck_imports WHERE user_id = ? AND id = ?", user_id, import_id)
