"""The VCard board as a viewer may know it: all that a picture or a text board is made from."""

from dataclasses import dataclass

from rules.core.engine.views import Badge
from rules.vcard.model.cards import VCard


@dataclass(frozen=True, slots=True)
class PieceView:
    """A Mascot, an Ally or a card of a set's own type."""

    card: VCard
    locked: bool
    badges: tuple[Badge, ...] = ()


@dataclass(frozen=True, slots=True)
class VTView:
    card: VCard | None
    """The top card, or None while it is face down and not the viewer's."""
    face_down: bool
    pl: int
    """As it would count in combat now, so for an Active with any advantage."""
    parts: tuple[tuple[str, int], ...]
    """What adds up to `pl`: base, then any of effects, Allies, Food, Burn, Mascot and advantage."""
    locked: bool
    decay: int
    submerged: bool
    bolstered: bool
    allies: tuple[PieceView, ...]
    others: tuple[PieceView, ...] = ()
    """The cards of a set's own types that are on it."""
    badges: tuple[Badge, ...] = ()


@dataclass(frozen=True, slots=True)
class SideView:
    spots: tuple[VTView | None, ...]
    """The Active spot, then Backstage 1 to 4."""
    burned: tuple[int, ...]
    mascot: PieceView | None
    points: int
    coins: int
    hand: int
    deck: int
    discard: int
    delayed: tuple[str, ...]
    """Effects that are waiting, as in "Grow: Tob"."""
    others: tuple[PieceView, ...] = ()
    """The player's cards of a set's own types, such as a World, that are on no VT."""
    removed: int = 0
    badges: tuple[Badge, ...] = ()


@dataclass(frozen=True, slots=True)
class BoardView:
    sides: tuple[SideView, ...]
    phase: str
    """One of "setup", "turns", "combat" (and the steps after it) and "over"."""
    round: int
    turn: int
    """From 1 to 6."""
    high_tide: bool
    player: int | None
    """Whose turn it is, in the "turns" phase."""
    winner: int | None
    resolving: tuple[tuple[int, VCard], ...]
    """Supports that wait to resolve, with their seats, oldest first."""
    lasting: tuple[str, ...] = ()
    """A sentence for each lasting or waiting effect, with its end and its source."""
    tie_goes_to: int | None = None
    """Who would win combat now, if the Active VTs are level."""
