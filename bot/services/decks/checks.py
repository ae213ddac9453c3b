"""Checks whether a saved deck can be played on a server or in a league."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.records import SavedDeck, SourceServer
from bot.records.sets import lost_id, saved_after
from bot.services.sets.server_cards import Library
from rules.core.engine.cards import Card, Deck
from rules.core.formats import Format
from rules.core.game import AnyGame
from rules.core.text.wording import listed_briefly
from rules.lookup.catalogue import catalogue


@dataclass(frozen=True, slots=True)
class DeckCheck:
    saved: SavedDeck
    game: AnyGame
    other_server: SourceServer | None
    """Set if the deck uses another server's cards. They count as missing here, even if an id matches."""
    missing: dict[str, str]
    """The titles of the deck's cards that this server lacks, by id."""
    problems: list[str]
    """Why the deck is not legal under the game's own rules."""
    breaches: list[str]
    """Why this server's or league's restrictions refuse the deck."""

    @classmethod
    def of(cls, saved: SavedDeck, library: Library) -> "DeckCheck":
        return cls.under(saved, library.guild_id, library.game(saved.game), library.format(saved.game))

    @classmethod
    def under(cls, saved: SavedDeck, guild_id: int | None, game: AnyGame, allowed: Format) -> "DeckCheck":
        home, cards = saved.home, saved.deck.cards
        other_server = home if home and home.guild_id != guild_id else None
        game = game.built_in if other_server else game
        titles = home.titles if home else {}
        missing = {card: titles.get(card, card) for card in cards if card not in game.pool.cards}
        if other_server:
            problems = [f"It has cards of the server “{other_server.name}”, and is playable only there."]
        else:
            problems = [f"{title} is no longer in this server's sets." for title in missing.values()]
        problems = problems or game.deck_problems(game.pool, cards)
        breaches = [] if other_server else [breach.text for breach in allowed.check_deck(game.pool, cards)]
        return cls(saved, game, other_server, missing, problems, breaches)

    @classmethod
    def in_version(
        cls, saved: SavedDeck, library: Library, game: AnyGame, allowed: Format, ids_now: Mapping[str, str]
    ) -> "DeckCheck":
        """Checks the deck against a league's pinned set versions, converting it to their card ids."""
        if saved.game != game.key:
            return cls.of(saved, library)
        if saved.home is None or saved.home.guild_id != library.guild_id:
            return cls.under(saved, library.guild_id, game, allowed)
        ids_then = {ids_now.get(card, card): card for card in game.pool.cards}
        outside = {card: title for card, title in saved.home.titles.items() if card not in ids_then}
        moves = ids_then | {card: lost_id(card) for card in outside}
        found = cls.under(saved_after(saved, moves), library.guild_id, game, allowed)
        problems = [f"{title} is not in the sets that this league plays with." for title in outside.values()]
        return replace(found, problems=problems or found.problems)

    @property
    def ready(self) -> bool:
        return not (self.problems or self.breaches)

    @property
    def warnings(self) -> list[str]:
        """They do not stop the deck from being played."""
        return [] if self.missing else self.game.deck_warnings(self.cards)

    @property
    def by_hand(self) -> bool:
        return self.game.pool.any_by_hand(self.saved.deck.cards)

    @property
    def cards(self) -> list[Card]:
        """The cards that this server has, in set order."""
        counts = Counter(self.saved.deck.cards)
        listings = catalogue(self.game).listings
        return [listings[card].card for card in listings if card in counts for _ in range(counts[card])]

    @property
    def state(self) -> str:
        if self.other_server:
            return f"playable only on “{self.other_server.name}”"
        if self.missing:
            return "has lost cards"
        return "draft" if self.problems else "not allowed here" if self.breaches else ""

    def playable(self, game: AnyGame) -> Deck:
        deck = self.saved.deck
        if self.saved.game != game.key:
            raise UserError(f"“{deck.name}” is a {self.game.name} deck, and this is {game.name}.")
        self.require_legal()
        if self.breaches:
            raise UserError(f"“{deck.name}” is not allowed. {' '.join(self.breaches[:5])}")
        return deck

    def require_legal(self) -> None:
        name = self.saved.deck.name
        # One with no id is a league's list, which the player cannot edit.
        if self.other_server or (self.problems and not self.saved.id):
            raise UserError(f"“{name}” cannot be played here. {self.problems[0]}")
        if self.problems:
            raise UserError(f"“{name}” is a draft. {self.problems[0]} Finish it with /deck edit.")

    def for_computer(self, game: AnyGame) -> Deck:
        deck = self.playable(game)
        if by_hand := list(dict.fromkeys(card.title for card in self.cards if card.by_hand)):
            raise UserError(
                f"The computer cannot play “{deck.name}”, as it has cards that are played by hand: "
                f"{listed_briefly(by_hand)}."
            )
        return deck


def with_source_server(saved: SavedDeck, library: Library) -> SavedDeck:
    """Records which of the server's custom cards the deck uses, so that other servers can name them."""
    game, known = library.game(saved.game), saved.home.titles if saved.home else {}
    titles = {
        card: game.pool.cards[card].title if card in game.pool.cards else known.get(card, card)
        for card in saved.deck.cards
        if card not in game.built_in.pool.cards
    }
    if not titles or library.guild_id is None:
        return saved.but(home=None)
    return saved.but(home=SourceServer(guild_id=library.guild_id, name=library.server_name, titles=titles))
