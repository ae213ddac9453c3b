"""The conditions that are VCard's own. All of them read public facts only."""

from typing import Literal

from pydantic import Field

from rules.core.effects import lasting
from rules.core.effects.players import owner_words
from rules.core.effects.shorthands import Player
from rules.core.effects.terms import Condition
from rules.core.text.voice import Voice
from rules.vcard.effects.vocabulary.selecting import host_words
from rules.vcard.mechanics import board, stats, triggers
from rules.vcard.model.state import ACTIVE, Fx, Side


def seat_of(fx: Fx, player: Player) -> int:
    return fx.seat if player == "own" else 1 - fx.seat


def side_of(fx: Fx, player: Player = "own") -> Side:
    return fx.match.state.sides[seat_of(fx, player)]


def _is_waived(fx: Fx, keyword: str) -> bool:
    return lasting.is_ignored(fx.match, keyword, ~fx.seat)


def is_high_tide(fx: Fx) -> bool:
    given = lasting.traits(fx.match, "tide_is", ~fx.seat, ())
    return given[0] == "high" if len(given) == 1 else fx.match.state.high_tide


class Jolt(Condition):
    """The card is the first played from hand this turn."""

    example = '"jolt"'

    jolt: Literal[True]
    """Written as just its name."""

    def holds(self, fx: Fx) -> bool:
        return triggers.JOLT in fx.bound or _is_waived(fx, "jolt")

    def keyword(self) -> str:
        return "Jolt"

    def words(self, voice: Voice) -> str:
        return "this is the first card you play this turn"


class Circuit(Condition):
    """The player has a Positive/Negative VT as Active and another Backstage."""

    example = '"circuit"'

    circuit: Literal[True]
    """Written as just its name."""

    def holds(self, fx: Fx) -> bool:
        polar = [vt.spot for vt in side_of(fx).vts if not vt.face_down and fx.match.cards[vt.card].is_polar]
        return (ACTIVE in polar and len(polar) > 1) or _is_waived(fx, "circuit")

    def keyword(self) -> str:
        return "Circuit"

    def words(self, voice: Voice) -> str:
        return "you have both a Positive and a Negative VT"


class Pole(Condition):
    """The VT is Positive in the Active spot, and Negative Backstage. Its card counts towards a Circuit."""

    example = '{ polarity = "positive" }'

    polarity: Literal["positive", "negative"]
    """Which."""

    def holds(self, fx: Fx) -> bool:
        vt = fx.match.state.vt(fx.origin.piece, fx.seat)
        return vt is not None and (vt.spot == ACTIVE) == (self.polarity == "positive")

    def words(self, voice: Voice) -> str:
        return f"{host_words(voice)} is {self.polarity.title()}"


class Chain(Condition):
    """The VT is next to one of its element. Meeting this sets off a Chain."""

    example = '"chain"'

    chain: Literal[True]
    """Written as just its name."""

    def holds(self, fx: Fx) -> bool:
        match, vt = fx.match, fx.match.state.vt(fx.origin.piece, fx.seat)
        if vt is None or vt.face_down:
            return False
        if _is_waived(fx, "chain"):
            return True
        beside = (
            each for each in board.neighbours(match.state.sides[vt.seat], vt.spot) if not each.face_down
        )
        return any(set(stats.elements_of(match, each)) & set(stats.elements_of(match, vt)) for each in beside)

    def on_met(self, fx: Fx) -> None:
        if vt := fx.match.state.vt(fx.origin.piece, fx.seat):
            triggers.emit(fx.match, "chain", vt)

    def keyword(self) -> str:
        return "Chain"

    def words(self, voice: Voice) -> str:
        return f"{host_words(voice)} is in a Chain"


class Ash(Condition):
    """A discard pile holds at least this many cards."""

    example = '{ ash = 12, of = "opponent" }'

    ash: int = Field(ge=1, le=50)
    """The fewest cards."""
    of: Player = "own"
    """Whose discard pile."""

    def holds(self, fx: Fx) -> bool:
        return len(side_of(fx, self.of).discard) >= self.ash or _is_waived(fx, "ash")

    def keyword(self) -> str:
        return f"Ash {self.ash}" + (" (opponent's)" if self.of == "opponent" else "")

    def words(self, voice: Voice) -> str:
        return f"{owner_words(voice, self.of)} discard pile has {self.ash} or more cards"


class Burned(Condition):
    """One of a player's spots has Burn."""

    example = '{ burned = "opponent" }'

    burned: Player
    """Whose spots."""

    def means(self) -> object:
        return {"count": "burns", "of": self.burned, "at_least": 1}


class Tide(Condition):
    """It is Low Tide on turns 1 to 3 of a round, and High Tide from turn 4 until the next round."""

    example = '{ tide = "high" }'

    tide: Literal["low", "high"]
    """Which."""

    def holds(self, fx: Fx) -> bool:
        return is_high_tide(fx) == (self.tide == "high")

    def words(self, voice: Voice) -> str:
        return f"it is {self.tide.title()} Tide"


class LastCombat(Condition):
    """How the latest combat went for the player."""

    example = '{ last_combat = "lost" }'

    last_combat: Literal["won", "lost", "tied"]
    """Its outcome."""

    def holds(self, fx: Fx) -> bool:
        return (
            fx.match.state.last_winner
            == {"won": fx.seat, "lost": 1 - fx.seat, "tied": None}[self.last_combat]
        )

    def words(self, voice: Voice) -> str:
        return f"you {self.last_combat} the last combat"


class WentFirst(Condition):
    """The player took the first turn of this round."""

    example = '"went_first"'
    went_first: Literal[True]
    """Written as just its name."""

    def holds(self, fx: Fx) -> bool:
        return fx.match.state.first == fx.seat

    def words(self, voice: Voice) -> str:
        return "you went first this round"

    def denial(self, voice: Voice) -> str:
        return "you went second this round"


TERMS = (Jolt, Circuit, Pole, Chain, Ash, Burned, Tide, LastCombat, WentFirst)
