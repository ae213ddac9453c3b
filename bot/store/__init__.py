"""All of Duelhall's SQL, over one SQLite file."""

from pathlib import Path

from bot.store.audit import AuditStore
from bot.store.challenges import ChallengeStore
from bot.store.database import Database
from bot.store.decks import DeckStore
from bot.store.facts import FactStore
from bot.store.histories import HistoryStore
from bot.store.leagues import LeagueStore
from bot.store.matches import MatchStore
from bot.store.players import PlayerStore
from bot.store.ratings import RatingStore
from bot.store.servers import ServerStore
from bot.store.sets import SetStore


class Store(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.facts = FactStore(self)
        self.players = PlayerStore(self)
        self.challenges = ChallengeStore(self)
        self.matches = MatchStore(self)
        self.histories = HistoryStore(self)
        self.decks = DeckStore(self)
        self.servers = ServerStore(self)
        self.sets = SetStore(self)
        self.leagues = LeagueStore(self)
        self.ratings = RatingStore(self)
        self.audit = AuditStore(self)
