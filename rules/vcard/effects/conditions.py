"""The conditions of VCard's effect language. All of them read public facts only."""

from typing import Literal

from pydantic import Field

from rules.core.effects.language import Condition
from rules.core.text.wording import Voice, listed, one
from rules.vcard.effects.selectors import Selector
from rules.vcard.mechanics import board, triggers
from rules.vcard.mechanics.stats import allies_of
from rules.vcard.model.cards import Trigger
from rules.vcard.model.references import KnownAlly
from rules.vcard.model.state import ACTIVE, Fx, Side

Player = Literal["own", "opponent"]


def seat_of(fx: Fx, player: Player) -> int:
    return fx.seat if player == "own" else 1 - fx.seat


def side_of(fx: Fx, player: Player = "own") -> Side:
    return fx.match.state.sides[seat_of(fx, player)]


def owner_words(voice: Voice, player: Player) -> str:
    return voice.your if player == "own" else f"{voice.your} opponent's"


class Exists(Condition):
    """Some piece matches the selector."""

    exists: Selector
    """What to look for."""

    def holds(self, fx: Fx) -> bool:
        return bool(self.exists.matches(fx))

    def words(self, voice: Voice) -> str:
        it = self.exists
        had = [f"has {possession}" for possession in it.possessions()]
        if it.whose in ("this", "it"):
            states = [
                f"is {state}" for state in (it.spot and it.spot.title(), it.evolved and "evolved") if state
            ]
            return f"{it.subject(voice)} {listed(states + had) or 'is in play'}"
        if it.definite:
            return f"{it.subject(voice)} {listed(had) or 'is in play'}"
        if it.whose == "own":
            return f"you have {one(it.noun(1))}{it.qualifiers()}"
        return f"there is {one(it.noun(1))}{it.qualifiers()}"


class Jolt(Condition):
    """The card is the first played from hand this turn."""

    jolt: Literal[True]
    """Written as just its name."""

    def holds(self, fx: Fx) -> bool:
        return triggers.JOLT in fx.bound

    def keyword(self) -> str:
        return "Jolt"

    def words(self, voice: Voice) -> str:
        return "this is the first card you play this turn"


class Circuit(Condition):
    """The player has a Positive/Negative VT as Active and another Backstage."""

    circuit: Literal[True]
    """Written as just its name."""

    def holds(self, fx: Fx) -> bool:
        polar = [vt.spot for vt in side_of(fx).vts if not vt.face_down and fx.match.cards[vt.card].halves]
        return ACTIVE in polar and len(polar) > 1

    def keyword(self) -> str:
        return "Circuit"

    def words(self, voice: Voice) -> str:
        return "you have both a Positive and a Negative VT"


class Chain(Condition):
    """The VT is next to one of its element. Meeting this sets off a Chain."""

    chain: Literal[True]
    """Written as just its name."""

    def holds(self, fx: Fx) -> bool:
        cards, vt = fx.match.cards, fx.match.state.vt(fx.origin.piece, fx.seat)
        return vt is not None and any(
            cards[beside.top].element == cards[vt.top].element
            for beside in board.neighbours(side_of(fx), vt.spot)
        )

    def on_met(self, fx: Fx) -> None:
        fx.match.state.tally.chain = True
        for piece in board.pieces(side_of(fx)):
            triggers.fire(fx.match, piece, Trigger.CHAIN, it=fx.origin.piece)

    def keyword(self) -> str:
        return "Chain"

    def words(self, voice: Voice) -> str:
        return "it is placed next to a VT of its element"


class Ash(Condition):
    """A discard pile holds at least this many cards."""

    ash: int = Field(ge=1, le=50)
    """The fewest cards."""
    of: Player = "own"
    """Whose discard pile."""

    def holds(self, fx: Fx) -> bool:
        return len(side_of(fx, self.of).discard) >= self.ash

    def keyword(self) -> str:
        return f"Ash {self.ash}" + (" (opponent's)" if self.of == "opponent" else "")

    def words(self, voice: Voice) -> str:
        return f"{owner_words(voice, self.of)} discard pile has {self.ash} or more cards"


class HandAtLeast(Condition):
    """A hand holds at least this many cards."""

    hand_at_least: int = Field(ge=1, le=50)
    """The fewest cards."""
    of: Player = "own"
    """Whose hand."""

    def holds(self, fx: Fx) -> bool:
        return len(side_of(fx, self.of).hand) >= self.hand_at_least

    def words(self, voice: Voice) -> str:
        return f"{owner_words(voice, self.of)} hand has {self.hand_at_least} or more cards"


class HandAtMost(Condition):
    """A hand holds at most this many cards."""

    hand_at_most: int = Field(ge=0, le=50)
    """The most cards."""
    of: Player = "own"
    """Whose hand."""

    def holds(self, fx: Fx) -> bool:
        return len(side_of(fx, self.of).hand) <= self.hand_at_most

    def words(self, voice: Voice) -> str:
        return f"{owner_words(voice, self.of)} hand has {self.hand_at_most} or fewer cards"


class Burned(Condition):
    """One of a player's spots has Burn."""

    burned: Player
    """Whose spots."""

    def holds(self, fx: Fx) -> bool:
        return bool(side_of(fx, self.burned).burned)

    def words(self, voice: Voice) -> str:
        return f"any of {owner_words(voice, self.burned)} spots has Burn"


class Did(Condition):
    """The player has played an Ally or set off a Chain this turn, or reinforced on the opponent's last."""

    did: Literal["ally", "chain", "reinforcement"]
    """Which of the three."""

    def holds(self, fx: Fx) -> bool:
        state = fx.match.state
        if self.did == "reinforcement":
            return side_of(fx).reinforced_on == side_of(fx, "opponent").turns
        return state.player == fx.seat and (state.tally.ally if self.did == "ally" else state.tally.chain)

    def words(self, voice: Voice) -> str:
        return {
            "ally": "you played an Ally this turn",
            "chain": "you set off a Chain this turn",
            "reinforcement": "you played a Reinforcement on your opponent's last turn",
        }[self.did]


class Beside(Condition):
    """An Ally of this name is on the same VT."""

    beside: KnownAlly
    """The Ally's name."""

    def holds(self, fx: Fx) -> bool:
        match, host = fx.match, fx.match.state.vt(fx.origin.piece, fx.seat)
        return host is not None and self.beside in [
            match.cards[ally.card].name for ally in allies_of(match, host)
        ]

    def words(self, voice: Voice) -> str:
        return f"{voice.this} also has {self.beside}"


TERMS = (Exists, Jolt, Circuit, Chain, Ash, HandAtLeast, HandAtMost, Burned, Did, Beside)
