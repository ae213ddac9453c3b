"""Players' own decks. Every query is limited to one player, but for a shown deck's, whose id is secret."""

import json
import secrets
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.records import DeckImport, SavedDeck, SourceServer
from bot.records.sets import SetRow
from bot.store.database import Repository
from bot.store.sets import require_unchanged
from rules.core.engine.cards import Deck

SHOWN_KEPT = 100


class DeckResult(NamedTuple):
    deck: Deck
    guild_id: int
    seat: int
    winner: int | None
    against_computer: bool


def _columns(saved: SavedDeck) -> tuple[str, str, str, str | None]:
    home = saved.home.model_dump_json() if saved.home else None
    return saved.game, saved.deck.name, json.dumps(saved.deck.cards), home


class DeckStore(Repository):
    async def of_user(self, user_id: int) -> list[SavedDeck]:
        return await self._read("user_id = ? ORDER BY name COLLATE NOCASE", user_id)

    async def get(self, user_id: int, deck_id: int) -> SavedDeck | None:
        return next(iter(await self._read("user_id = ? AND id = ?", user_id, deck_id)), None)

    async def names(self, user_id: int) -> dict[int, str]:
        return dict(await self._database.run("SELECT id, name FROM decks WHERE user_id = ?", user_id))

    async def _read(self, condition: str, *parameters: int, table: str = "decks") -> list[SavedDeck]:
        rows = await self._database.run(
            f"SELECT id, game, name, cards, home FROM {table} WHERE {condition}", *parameters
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
        columns = *_columns(saved), user_id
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

    async def keep_shown(self, user_id: int, saved: SavedDeck, sets: Iterable[SetRow]) -> int:
        """Returns the id of the copy, which is the same each time that the same list is shown."""
        async with self._database.transaction() as sql:
            if saved.home:
                await require_unchanged(sql, saved.home.guild_id, (each.id for each in sets))
            same = await sql.execute_fetchall(
                "SELECT id FROM shown_decks WHERE user_id = ? AND (game, name, cards, home) IS (?, ?, ?, ?)",
                (user_id, *_columns(saved)),
            )
            shown_id: int = next((each for (each,) in same), secrets.randbits(62))
            await sql.execute(
                """REPLACE INTO shown_decks SELECT ?1, ?2, coalesce(max(number), 0) + 1, ?3, ?4, ?5, ?6
                FROM shown_decks WHERE user_id = ?2""",
                (shown_id, user_id, *_columns(saved)),
            )
            await sql.execute(
                """DELETE FROM shown_decks WHERE id IN (
                    SELECT id FROM shown_decks WHERE user_id = ? ORDER BY number DESC LIMIT -1 OFFSET ?)""",
                (user_id, SHOWN_KEPT),
            )
        return shown_id

    async def shown(self, shown_id: int) -> SavedDeck | None:
        return next(iter(await self._read("id = ?", shown_id, table="shown_decks")), None)

    async def shown_by(self, user_id: int) -> list[SavedDeck]:
        return await self._read("user_id = ? ORDER BY number", user_id, table="shown_decks")

    async def results(self, user_id: int, game: str, most: int) -> Iterator[DeckResult]:
        """Of the player's latest matches that have one, on every server. They are parsed as they are read."""
        rows = await self._database.scan(
            """SELECT deck, seats.guild_id, seat, record ->> 'winner',
                record ->> ('$.seats[' || (1 - seat) || '].player.computer') IS NOT NULL
            FROM seats CROSS JOIN matches ON id = match_id WHERE user_id = ? AND seats.finished = 1
                AND iif(json_valid(record), record ->> '$.terms.game' = ? AND record ->> 'void' IS NOT 1, 0)
            ORDER BY match_id DESC LIMIT ?""",
            *(user_id, game, most),
        )
        return (
            DeckResult(Deck(**json.loads(deck)), guild_id, seat, winner, bool(computer))
            for deck, guild_id, seat, winner, computer in rows
        )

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
