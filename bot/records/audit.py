"""What a server's staff have done."""

from bot.records.base import Record


class AuditLine(Record):
    guild_id: int
    actor_id: int
    actor_name: str
    at: int
    """A Unix time."""
    action: str
    """Plain text, such as "Blocked a member". It names nobody but the subject and the players."""
    why: str = ""
    league: str = ""
    subject_id: int | None = None
    players: tuple[int, ...] = ()
    """Of the match that it is about."""
