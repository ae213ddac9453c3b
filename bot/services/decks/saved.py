"""The decks that a player can use: their own, and the starters."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count

from bot.errors import UserError
from bot.records import SavedDeck
from bot.services.decks.checks import DeckCheck, with_source_server
from bot.services.decks.history import DeckRecord, record_with
from bot.services.sets.server_cards import Library
from bot.store import Store
from rules.core.engine.cards import Deck
from rules.core.game import AnyGame
from rules.core.text.wording import listed, nearest
from rules.games import GAMES
from rules.lookup.catalogue.folding import fold

MOST_DECKS = 100
LONGEST_NAME = 40
LARGEST_DRAFT = 150
_GONE = "You no longer have that deck."


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def starter_deck(game: AnyGame, name: str) -> Deck:
    for deck in game.starters:
        if _plain(deck.name) == _plain(name):
            return deck
    names = listed([deck.name for deck in game.starters], "or")
    raise UserError(f"There is no {game.name} deck called “{name[:50]}”. Try {names}.")


def _starters() -> list[SavedDeck]:
    return [SavedDeck(game=game.key, deck=deck) for game in GAMES.values() for deck in game.starters]


def _default_name(game: str) -> str:
    return f"My {GAMES[game].name} deck"


def reference_to(saved: SavedDeck) -> str:
    """Identifies the deck in a button's id, without revealing a private deck's name."""
    return f"#{saved.id}" if saved.id else saved.deck.name


def editable(saved: SavedDeck, library: Library) -> DeckCheck:
    deck = DeckCheck.of(saved, library)
    if deck.other_server:
        raise UserError(
            f"“{saved.deck.name}” has cards of the server “{deck.other_server.name}”. Edit it there."
        )
    return deck


def tidy_name(name: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())[:LONGEST_NAME].strip()


class Decks:
    """A deck is reached only through its owner's id, so it is private to them on every server."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._changing = asyncio.Lock()

    async def own(self, user_id: int) -> list[SavedDeck]:
        return await self._store.decks.of_user(user_id)

    async def usable(self, user_id: int, game: str | None = None) -> list[SavedDeck]:
        """Their own, and then the starters."""
        return [each for each in (*await self.own(user_id), *_starters()) if game in (None, each.game)]

    async def get(self, user_id: int, deck_id: int) -> SavedDeck:
        if saved := await self._store.decks.get(user_id, deck_id):
            return saved
        raise UserError(_GONE)

    async def _taken(self, user_id: int) -> dict[str, int]:
        """Maps each casefolded deck name to the deck's id, which is 0 for a starter."""
        own = await self._store.decks.names(user_id)
        taken = {each.deck.name.casefold(): 0 for each in _starters()}
        return taken | {name.casefold(): deck_id for deck_id, name in own.items()}

    async def own_named(self, user_id: int, name: str) -> SavedDeck | None:
        deck_id = (await self._taken(user_id)).get(tidy_name(name).casefold())
        return await self._store.decks.get(user_id, deck_id) if deck_id else None

    async def named(self, user_id: int, name: str, game: str | None = None) -> SavedDeck:
        """Finds the player's own deck or a starter. `game` only narrows the error's suggestion."""
        if own := await self.own_named(user_id, name):
            return own
        if starter := next((each for each in _starters() if _plain(each.deck.name) == _plain(name)), None):
            return starter
        names = [each.deck.name for each in await self.usable(user_id, game)]
        near = nearest(name, names)
        hint = f"Did you mean {near}?" if near else "/deck list shows the ones that you can use."
        raise UserError(f"You have no deck called “{name[:50]}”. {hint}")

    async def referred_to(self, user_id: int, reference: str) -> SavedDeck:
        if re.fullmatch(r"#[0-9]{1,18}", reference):
            return await self.get(user_id, int(reference[1:]))
        if starter := next((each for each in _starters() if each.deck.name == reference), None):
            return starter
        raise UserError(_GONE)

    async def add(
        self, user_id: int, library: Library, game: str, name: str, cards: Sequence[str]
    ) -> SavedDeck:
        """Saves a new deck. If the name is taken it gets a number, so nothing is overwritten."""
        async with self._changing:
            taken = await self._taken(user_id)
            if sum(map(bool, taken.values())) >= MOST_DECKS:
                raise UserError(f"You can keep {MOST_DECKS} decks. Make room with /deck delete.")
            wanted = tidy_name(name) or _default_name(game)
            names = chain([wanted], (f"{wanted[: LONGEST_NAME - 3].strip()} {n}" for n in count(2)))
            free = next(each for each in names if each.casefold() not in taken)
            return await self._save(user_id, library, SavedDeck(game=game, deck=Deck(free, tuple(cards))))

    async def change(
        self, user_id: int, library: Library, deck_id: int, edit: Callable[[SavedDeck], SavedDeck]
    ) -> SavedDeck:
        async with self._changing:
            edited = edit(await self.get(user_id, deck_id))
            return await self._save(user_id, library, edited)

    async def begin(self, user_id: int, library: Library, game: str, name: str) -> SavedDeck:
        """An empty deck. One of that name that was left empty is used again."""
        left = await self.own_named(user_id, tidy_name(name) or _default_name(game))
        if left and left.game == game and not left.deck.cards:
            return left
        return await self.add(user_id, library, game, name, ())

    async def change_copies(
        self, user_id: int, library: Library, deck: SavedDeck, cards: Iterable[str], copies: int
    ) -> SavedDeck:
        """Adds so many copies of each card, or takes them out if negative. A starter is saved as a copy."""

        def edit(saved: SavedDeck) -> SavedDeck:
            counts, pool = Counter(saved.deck.cards), editable(saved, library).game.pool
            for card in cards:
                if copies > 0 and card not in pool.cards:
                    raise UserError("There is no such card.")
                counts[card] += copies
            return saved.but(deck=Deck(saved.deck.name, tuple(sorted(counts.elements()))))

        if deck.id:
            return await self.change(user_id, library, deck.id, edit)
        return await self.add(user_id, library, deck.game, f"My {deck.deck.name}", edit(deck).deck.cards)

    async def rename(self, user_id: int, deck_id: int, name: str) -> SavedDeck:
        name = tidy_name(name)
        if not name:
            raise UserError("A deck needs a name.")
        async with self._changing:
            if (await self._taken(user_id)).get(name.casefold(), deck_id) != deck_id:
                raise UserError(f"There is already a deck called “{name}”. Pick another name.")
            await self._store.decks.rename(user_id, deck_id, name)
            return await self.get(user_id, deck_id)

    async def delete(self, user_id: int, deck_id: int) -> None:
        await self._store.decks.remove(user_id, deck_id)

    async def record(self, user_id: int, saved: SavedDeck) -> DeckRecord:
        return await record_with(self._store, user_id, saved)

    async def offer_copies(self, user_id: int, library: Library, saved: SavedDeck) -> int:
        """Keeps the list as it is now, so that its owner's later changes stay private. Returns its id."""
        return await self._store.decks.keep_shown(user_id, saved, library.compiled.sets)

    async def copy(self, user_id: int, library: Library, shown_id: int) -> tuple[SavedDeck, bool]:
        """The player's deck with a shown list, and whether it is new."""
        shown = await self._store.decks.shown(shown_id)
        if shown is None or DeckCheck.of(shown, library).other_server:
            raise UserError("I no longer keep that deck. To copy it, give the post's list to /deck import.")

        def contents(saved: SavedDeck) -> object:
            return saved.game, sorted(saved.deck.cards), saved.home and saved.home.guild_id

        if same := next(
            (each for each in await self.own(user_id) if contents(each) == contents(shown)), None
        ):
            return same, False
        return await self.add(user_id, library, shown.game, shown.deck.name, shown.deck.cards), True

    async def _save(self, user_id: int, library: Library, saved: SavedDeck) -> SavedDeck:
        if len(saved.deck.cards) > LARGEST_DRAFT:
            raise UserError(f"Even a draft holds at most {LARGEST_DRAFT} cards. Remove some first.")
        return await self._store.decks.save(
            user_id, with_source_server(saved, library), library.compiled.sets
        )
