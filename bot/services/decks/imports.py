"""Imports a pasted or uploaded deck list as a saved deck."""

import asyncio
from dataclasses import dataclass

from bot.errors import UserError
from bot.records import DeckImport, SavedDeck
from bot.services.decks.saved import Decks, tidy_name
from bot.services.sets.server_cards import Library
from bot.store import Store
from rules import decklists
from rules.core.engine.cards import Deck
from rules.lookup.catalogue import catalogue


@dataclass(frozen=True, slots=True)
class Review:
    held: DeckImport
    game: str
    reading: decklists.ParsedDeck
    name: str
    namesake: SavedDeck | None
    """The player's deck that already has the name."""

    @property
    def problems(self) -> list[str]:
        return [str(problem) for problem in (*self.reading.unread, *self.reading.illegal)]


def _read(library: Library, held: DeckImport) -> tuple[str, decklists.ParsedDeck]:
    if held.game in library.games:
        cards = catalogue(library.games[held.game])
    else:
        cards = decklists.likeliest([catalogue(game) for game in library.games.values()], held.text)
    return cards.game.key, decklists.read(cards, held.text)


class DeckImports:
    def __init__(self, store: Store, decks: Decks) -> None:
        self._store = store
        self._decks = decks
        self._keeping = asyncio.Lock()

    async def begin(self, user_id: int, library: Library, text: str, name: str, game: str) -> Review:
        if not text.strip():
            raise UserError("That list is empty.")
        held = await self._store.decks.hold_import(
            user_id, DeckImport(game=game, name=tidy_name(name), text=text)
        )
        return await self.review(user_id, library, held.id)

    async def held(self, user_id: int, import_id: int) -> DeckImport:
        for held in await self._store.decks.held_imports(user_id):
            if held.id == import_id:
                return held
        raise UserError("That import is no longer open. Start again with /deck import.")

    async def review(self, user_id: int, library: Library, import_id: int) -> Review:
        held = await self.held(user_id, import_id)
        game, reading = await asyncio.to_thread(_read, library, held)
        name = held.name or reading.title
        return Review(held, game, reading, name, await self._decks.own_named(user_id, name))

    async def keep(
        self, user_id: int, library: Library, review: Review, *, replace: bool = False
    ) -> SavedDeck:
        """Refuses a list with an unreadable line. Only a legal list may replace an existing deck."""
        held, cards, namesake = review.held, review.reading.cards, review.namesake
        if review.reading.unread or (replace and review.reading.illegal):
            raise UserError("That list still has problems. Fix them, and import it again.")
        async with self._keeping:
            await self.held(user_id, held.id)  # so that a double press saves only one deck
            if replace and namesake:
                new = namesake.but(game=review.game, deck=Deck(namesake.deck.name, cards))
                saved = await self._decks.change(user_id, library, namesake.id, lambda _: new)
            else:
                saved = await self._decks.add(user_id, library, review.game, review.name, cards)
            await self._store.decks.drop_import(user_id, held.id)
            return saved
