"""A server's set-up and rulings."""

from typing import Literal

from bot.records.base import Record
from bot.records.zones import UTC


class Server(Record):
    organiser_role: int | None = None
    judge_role: int | None = None
    play_channel: int | None = None
    announcements: int | None = None
    """The channel for news of leagues."""
    default_game: str | None = None
    time_zone: str | None = None
    house_rules: dict[str, str] = {}
    """By game, in the text form that people type."""
    limits: dict[str, dict[str, int]] = {}
    """By game and card, the most copies that a deck may hold. 0 bans the card."""
    test_threads: dict[int, int] = {}
    """By channel, the thread that /staff check could not delete, and uses again."""
    blocked: tuple[int, ...] = ()
    """The members who may not play here."""

    @property
    def zone(self) -> str:
        """The one in which typed dates are read."""
        return self.time_zone or UTC


class Ruling(Record):
    """A judge's ruling on a card or a rule, or their entry for a word that the rules lack. For one server."""

    id: int = 0
    game: str
    on: Literal["card", "rule", "word"]
    subject: str
    """The id of the card or of the rule, or the word itself."""
    text: str
    author_id: int
    author_name: str
    written_at: int
    """A Unix time."""
    sandbox_id: int | None = None
    """A shown sandbox that plays it out."""
