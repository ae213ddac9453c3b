"""The decks that a player can use: their own, and the starters."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from itertools import chain, count

from bot.errors import RefusalError
from bot.records import SavedDeck
from bot.services.appraisal import Appraisal, at_home
from bot.services.libraries import Library
from bot.store import Store
from rules.core.cards import Deck
from rules.core.game import AnyGame
from rules.core.wording import listed
from rules.games import GAMES

MOST_DECKS = 100
LONGEST_NAME = 40
LARGEST_DRAFT = 150


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def starter_deck(game: AnyGame, name: str) -> Deck:
    for deck in game.starters:
        if _plain(deck.name) == _plain(name):
            return deck
    names = listed([deck.name for deck in game.starters], "or")
    raise RefusalError(f"There is no {game.name} deck called “{name[:50]}”. Try {names}.")


def starters() -> list[SavedDeck]:
    return [SavedDeck(game=game.key, deck=deck) for game in GAMES.values() for deck in game.starters]


def reference_to(saved: SavedDeck) -> str:
    """Stands for the deck in a button, without giving its name away."""
    return f"#{saved.id}" if saved.id else saved.deck.name


def editable(saved: SavedDeck, library: Library) -> Appraisal:
    deck = Appraisal.of(saved, library)
    if deck.away:
        raise RefusalError(f"“{saved.deck.name}” has cards of the server “{deck.away.name}”. Edit it there.")
    return deck


def tidy_name(name: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())[:LONGEST_NAME].strip()


def _same(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()


class Decks:
    """A deck is reached only through its owner's id, so it is private to them on every server."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._changing = asyncio.Lock()

    async def own(self, user_id: int) -> list[SavedDeck]:
        return await self._store.decks.of_user(user_id)

    async def own_named(self, user_id: int, name: str) -> SavedDeck | None:
        return next(
            (each for each in await self.own(user_id) if _same(each.deck.name, tidy_name(name))), None
        )

    async def named(self, user_id: int, name: str, game: str | None = None) -> SavedDeck:
        """One of the player's own, or a starter. `game` only narrows what a refusal suggests."""
        if own := await self.own_named(user_id, name):
            return own
        if starter := next((each for each in starters() if _plain(each.deck.name) == _plain(name)), None):
            return starter
        names = [
            each.deck.name for each in (*await self.own(user_id), *starters()) if game in (None, each.game)
        ]
        near = get_close_matches(name, names, n=1)
        hint = f"Did you mean {near[0]}?" if near else "/deck list shows the ones that you can use."
        raise RefusalError(f"You have no deck called “{name[:50]}”. {hint}")

    async def referred_to(self, user_id: int, reference: str) -> SavedDeck:
        for each in (*await self.own(user_id), *starters()):
            if reference_to(each) == reference:
                return each
        raise RefusalError("You no longer have that deck.")

    async def add(
        self, user_id: int, library: Library, game: str, name: str, cards: Sequence[str]
    ) -> SavedDeck:
        """Under the name, or the nearest to it that is free. Nothing is ever overwritten."""
        async with self._changing:
            own = await self.own(user_id)
            if len(own) >= MOST_DECKS:
                raise RefusalError(f"You can keep {MOST_DECKS} decks. Make room with /deck delete.")
            taken = {each.deck.name.casefold() for each in (*own, *starters())}
            wanted = tidy_name(name) or f"My {GAMES[game].name} deck"
            names = chain([wanted], (f"{wanted[: LONGEST_NAME - 3].strip()} {n}" for n in count(2)))
            free = next(each for each in names if each.casefold() not in taken)
            return await self._save(
                user_id, at_home(SavedDeck(game=game, deck=Deck(free, tuple(cards))), library)
            )

    async def change(
        self, user_id: int, library: Library, deck_id: int, edit: Callable[[SavedDeck], SavedDeck]
    ) -> SavedDeck:
        async with self._changing:
            edited = edit(await self.referred_to(user_id, f"#{deck_id}"))
            return await self._save(user_id, at_home(edited, library))

    async def change_copies(
        self, user_id: int, library: Library, deck_id: int, cards: Iterable[str], copies: int
    ) -> SavedDeck:
        """Add so many copies of each card, or with a negative number take them out."""

        def edit(saved: SavedDeck) -> SavedDeck:
            counts, pool = Counter(saved.deck.cards), editable(saved, library).game.pool
            for card in cards:
                if copies > 0 and card not in pool.cards:
                    raise RefusalError("There is no such card.")
                counts[card] += copies
            return saved.but(deck=Deck(saved.deck.name, tuple(sorted(counts.elements()))))

        return await self.change(user_id, library, deck_id, edit)

    async def rename(self, user_id: int, deck_id: int, name: str) -> SavedDeck:
        name = tidy_name(name)
        if not name:
            raise RefusalError("A deck needs a name.")
        async with self._changing:
            saved = await self.referred_to(user_id, f"#{deck_id}")
            if any(
                each.id != deck_id and _same(each.deck.name, name)
                for each in (*await self.own(user_id), *starters())
            ):
                raise RefusalError(f"There is already a deck called “{name}”.")
            return await self._save(user_id, saved.but(deck=Deck(name, saved.deck.cards)))

    async def _save(self, user_id: int, saved: SavedDeck) -> SavedDeck:
        if len(saved.deck.cards) > LARGEST_DRAFT:
            raise RefusalError(f"Even a draft holds at most {LARGEST_DRAFT} cards.")
        return await self._store.decks.save(user_id, saved)
