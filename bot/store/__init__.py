"""All of Duelhall's SQL, over one SQLite file."""

from pathlib import Path

from bot.store import deletions
from bot.store.application import ApplicationStore
from bot.store.audit import AuditStore
from bot.store.backups import Backups
from bot.store.challenges import ChallengeStore
from bot.store.database import Database
from bot.store.decks import DeckStore
from bot.store.departures import DepartureStore
from bot.store.facts import FactStore
from bot.store.histories import HistoryStore
from bot.store.incidents import IncidentStore
from bot.store.leagues import LeagueStore
from bot.store.matches import MatchStore
from bot.store.players import PlayerStore
from bot.store.posts import PostStore
from bot.store.privacy import PrivacyStore
from bot.store.quotas import QUOTAS, Quotas
from bot.store.ratings import RatingStore
from bot.store.roles import RoleStore
from bot.store.rollbacks import RollbackStore
from bot.store.sandboxes import SandboxStore
from bot.store.servers import ServerStore
from bot.store.sets import SetStore


class Store(Database):
    def __init__(self, path: Path, quotas: Quotas = QUOTAS) -> None:
        super().__init__(path)
        self.facts = FactStore(self)
        self.players = PlayerStore(self)
        self.challenges = ChallengeStore(self, quotas)
        self.ratings = RatingStore(self)
        self.matches = MatchStore(self, self.ratings)
        self.histories = HistoryStore(self)
        self.incidents = IncidentStore(self)
        self.posts = PostStore(self)
        self.decks = DeckStore(self)
        self.servers = ServerStore(self)
        self.sandboxes = SandboxStore(self)
        self.sets = SetStore(self)
        self.leagues = LeagueStore(self)
        self.roles = RoleStore(self)
        self.audit = AuditStore(self)
        self.privacy = PrivacyStore(self)
        self.departures = DepartureStore(self)
        self.deletions = deletions.DeletionStore(self)
        self.rollbacks = RollbackStore(self)
        self.application = ApplicationStore(self, self.departures)

    async def open(self) -> None:
        is_new = not self.path.exists()
        await super().open()
        if is_new:  # keeps an earlier database's deletions from being repeated on this one's members
            await self.deletions.add(deletions.read(Backups(self.path).deletions))
        # Always on. Otherwise each update leaves an old copy of the row, which a deletion would miss.
        await self.run("PRAGMA secure_delete = ON")

    @property
    def is_open(self) -> bool:
        return self._connection is not None
