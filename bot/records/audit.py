"""The audit log's lines: what a server's staff have done."""

from typing import NamedTuple

from bot.records.base import FieldOf, Record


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
    """The players of the match that the line is about."""


class Actor(NamedTuple):
    """The staff member behind an action, with where and when they took it."""

    guild_id: int
    user_id: int
    name: str
    at: int

    def did(self, action: str, why: str = "", **more: FieldOf[AuditLine]) -> AuditLine:
        return AuditLine(
            guild_id=self.guild_id,
            actor_id=self.user_id,
            actor_name=self.name,
            at=self.at,
            action=action,
            why=why,
            **more,
        )
