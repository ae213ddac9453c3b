"""Answers about cards and rules as one server knows them: with its house rules and its judges' rulings."""

import zlib
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.records import Ruling, Server
from bot.services.lookup.rule_search import Answer, Reply, reply, search
from bot.services.sets.server_cards import Library
from rules.core import house_rules
from rules.core.engine.cards import Card
from rules.core.game import AnyGame
from rules.lookup import own_words, rulebook
from rules.lookup.rulebook import Entry, Source

_SERVER_ENTRY = "server-"


def card_of(game: AnyGame, card_id: str) -> Card:
    card: Card | None = game.pool.cards.get(card_id)
    if card is None:
        raise UserError("There is no such card.")
    return card


def card_reference(card: Card) -> str:
    """Identifies a card in a form or menu, even if a set change moves its id while that is open."""
    return f"{card.id}~{_checksum(card)}"


def _checksum(card: Card) -> str:
    return f"{zlib.crc32(card.title.encode()):x}"


def referred_card(game: AnyGame, written: str) -> Card:
    card_id, _, checksum = written.partition("~")
    if checksum:
        same = (card.id for card in game.pool.cards.values() if _checksum(card) == checksum)
        card_id = min(same, key=lambda each: each != card_id, default="")
    return card_of(game, card_id)


@dataclass(frozen=True, slots=True)
class Lookup:
    library: Library
    rulings: list[Ruling]

    @property
    def server(self) -> Server:
        return self.library.server

    def subject_of(self, ruling: Ruling) -> str:
        """The title of what the ruling is about, or its id if that has gone."""
        if ruling.on == "word":
            return ruling.subject
        game = self.library.game(ruling.game)
        found = (game.pool.cards if ruling.on == "card" else rulebook.entries(game)).get(ruling.subject)
        return found.title if found else ruling.subject

    def games(self, named: str | None) -> list[AnyGame]:
        """The named game, or else all games, with the server's default first."""
        if named:
            return [self.library.game(named)]
        return sorted(self.library.games.values(), key=lambda game: game.key != self.server.default_game)

    def as_played_here(self, game: AnyGame, entry: Entry) -> Entry:
        if entry.variant is None:
            return entry
        return rulebook.under(
            entry, house_rules.parse(game.house_rules, self.server.house_rules.get(game.key, ""))
        )

    def rulings_on(self, game: AnyGame, on: str, subject: str) -> list[Ruling]:
        return [
            each for each in self.rulings if (each.game, each.on, each.subject) == (game.key, on, subject)
        ]

    def ruling(self, ruling_id: int) -> Ruling:
        for each in self.rulings:
            if each.id == ruling_id:
                return each
        raise UserError("This server no longer has that ruling.")

    def ruling_behind(self, entry: Entry) -> Ruling | None:
        return (
            self.ruling(int(entry.id.removeprefix(_SERVER_ENTRY))) if entry.source is Source.SERVER else None
        )

    def own_entries(self, game: AnyGame) -> list[Entry]:
        """The judges' rulings and entries."""
        return [
            Entry(
                id=f"{_SERVER_ENTRY}{each.id}",
                title=self.subject_of(each),
                text=each.text,
                source=Source.SERVER,
                terms=(each.subject,) * (each.on == "word"),
                cards=(each.subject,) * (each.on == "card"),
            )
            for each in self.rulings
            if each.game == game.key
        ]

    def entry(self, game: AnyGame, entry_id: str) -> Entry:
        if entry := rulebook.entries(game).get(entry_id):
            return self.as_played_here(game, entry)
        for entry in (*self.own_entries(game), *own_words.entries(game).values()):
            if entry.id == entry_id:
                return entry
        raise UserError("There is no such rule.")

    def opened(self, key: str, entry_ids: str) -> Answer:
        """The answer that a button leads to. It has commas between its entries' ids."""
        game = self.library.game(key)
        entries = tuple(self.entry(game, each) for each in entry_ids.split(","))
        return Answer(game, entries, needed=len(entries))

    def answer(self, question: str, asked: str | None) -> Reply:
        """Every game's answer, and which of them to show. `asked` is the key of a game, if one was given."""
        answers = []
        for game in self.games(None):
            found = search(game, question, self.own_entries(game))
            answers.append(
                replace(found, entries=tuple(self.as_played_here(game, each) for each in found.entries))
            )
        return reply(answers, asked and self.library.game(asked).key, self.server.default_game)
