"""Rated matches, and the ratings and records that follow from them."""

from typing import NamedTuple, Self

from bot.records.base import Record
from bot.records.challenges import Entrant
from rules.league.ratings import Rating, rated

PROVISIONAL_ABOVE = 110
MATCHES_TO_RANK = 3


def record_words(wins: int, losses: int, draws: int) -> str:
    return f"{wins}–{losses}" + (f"–{draws}" if draws else "")


class RatedMatch(Record):
    source: str
    """Unique in a server and game, such as "match:12" or "league:3:41"."""
    guild_id: int
    game: str
    players: tuple[Entrant, Entrant]
    score: float | None
    """The first player's score: 1, 0.5 or 0. With None the match keeps its position but does not count."""
    words: str = ""
    """The event, such as "Winter Cup, round 2"."""
    games: tuple[int, int, int] | None = None
    """The first player's wins, losses and draws."""
    at: int
    """A Unix time. A correction keeps the first one."""


class Career(NamedTuple):
    """A player's rating and record, in one game on one server."""

    rating: float = Rating().rating
    deviation: float = Rating().deviation
    volatility: float = Rating().volatility
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def glicko(self) -> Rating:
        return Rating(self.rating, self.deviation, self.volatility)

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    @property
    def merit(self) -> float | None:
        """The ranking score: the lowest that the true rating is likely to be. None while unranked."""
        return self.rating - 2 * self.deviation if self.played >= MATCHES_TO_RANK else None

    def after(self, opponent: Self, score: float) -> "Career":
        glicko = rated(self.glicko, [(opponent.glicko, score)])
        return Career(
            *glicko, self.wins + (score == 1), self.losses + (score == 0), self.draws + (0 < score < 1)
        )


class LeaderboardRow(NamedTuple):
    rank: int | None
    user_id: int
    name: str
    career: Career
    username: str = ""


class PastMatch(NamedTuple):
    """A rated match, from one player's side."""

    opponent: str
    score: float
    games: tuple[int, int, int] | None
    words: str
    at: int
    change: int
    """The difference between the rounded ratings, so that a displayed history adds up."""
