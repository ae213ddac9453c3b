"""The PROJECT:WAIFUR board: public facts only, so that everyone is shown the same picture."""

from dataclasses import dataclass

from rules.core.engine.views import Badge
from rules.waifur.model.cards import WaifurCard


@dataclass(frozen=True, slots=True)
class ProgramView:
    card: WaifurCard | None
    """None while it is face down."""
    pp: int
    damage: int
    mb: int
    enabled: bool
    attack: tuple[int, int] | None
    """Its CRIT and PWR as they stand, if it can attack."""
    tags: tuple[str, ...]
    """Printed and granted, in lower case."""
    hostile: bool
    """It is the other player's, as a virus is."""
    links: tuple[str, ...]
    """The names of the cards that it is linked to."""
    badges: tuple[Badge, ...] = ()


@dataclass(frozen=True, slots=True)
class WaifurView:
    card: WaifurCard | None
    """The top card, or None while she is face down."""
    damage: int
    enabled: bool
    mastery: tuple[str, ...]
    shield: int
    mb: int
    mb_used: int
    charge: int
    cache: int
    has_cancelled: bool
    """This turn."""
    programs: tuple[ProgramView, ...]
    hp_change: int = 0
    """What effects add to her printed HP."""
    badges: tuple[Badge, ...] = ()


@dataclass(frozen=True, slots=True)
class SideView:
    waifur: tuple[WaifurView, ...]
    """Left, centre and right."""
    hand: int
    deck: int
    score: int
    cooldown: tuple[int, ...]
    """How many cards are in COOLDOWN1 to COOLDOWN4."""
    badges: tuple[Badge, ...] = ()


@dataclass(frozen=True, slots=True)
class BoardView:
    sides: tuple[SideView, ...]
    phase: str
    """One of setup, start, cooldown, draw, update, charge, action, end and over."""
    turn: int
    """Counts the turn player's own turns."""
    last_turn: int | None
    """Set only under the TIMEOUT house rule."""
    player: int | None
    winner: int | None
    queue: tuple[tuple[int, str], ...]
    """Each action's seat and words, with the one that resolves first at the front."""
    lasting: tuple[str, ...] = ()
    """A sentence for each lasting or waiting effect, with its end and its source."""
