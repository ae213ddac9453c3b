"""An error in the rules that stopped a match."""

from typing import Any

from pydantic import Field

from bot.records.base import Record


class Incident(Record):
    reference: str
    match_id: int
    at: int
    """A Unix time."""
    release: str
    game: str = ""
    sets: tuple[str, ...] = ()
    action: str
    arguments: dict[str, Any]
    """With `action`, the move that failed: see `Attempt`."""
    traceback: str
    damaged_record: str | None = None
    packed_snapshot: bytes = Field(default=b"", exclude=True, repr=False)
    """It has a column of its own."""
