"""What is stored about a sandbox, apart from its positions."""

from bot.records.base import Record

NAMES = ("Player 1", "Player 2")
"""A sandbox names nobody, so anyone may have a copy."""


class SandboxRecord(Record):
    id: int = 0
    user_id: int | None
    guild_id: int | None
    """None in a DM, or on a server that the bot has not joined."""
    is_shown: bool = False
    """It was posted or attached to a ruling, and no longer changes."""
    ruling_id: int | None = None
    expires_at: int | None = None
    """A Unix time."""
    game: str
    sets: tuple[str, ...]
    house_rules: str = ""
    title: str
    named_for: tuple[tuple[int, str], ...] | None = None
    """If it began empty: the seats and cards that were added, which make its title."""
    match_id: int | None = None
    """If it began at a step of a replay."""
    revision: int = 0
    """Counts all changes, so that a press on an older panel is refused."""
    seat: int = 0
    flipped: bool = False
    """The seat stays in view though the decision is the other's."""
    editing: bool = False
    computer: int | None = None
    """The seat that the computer plays."""
    holds_decks: bool = False
    """Its decks are somebody's lists, which a shown copy must not give away."""
    note: str = ""
    """About the position that it began with."""
    summary: tuple[str, ...] = ()
    """If the bot played it out: the lines that matter, until it is changed."""
    verdict: str = ""
    """What those lines show."""
