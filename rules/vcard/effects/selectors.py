"""Which pieces an effect means."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from rules.core.text.models import Model
from rules.core.text.wording import Voice, one
from rules.vcard.mechanics import board, stats
from rules.vcard.mechanics.triggers import IT
from rules.vcard.model.names import owned_name
from rules.vcard.model.options import distinct, piece_option
from rules.vcard.model.references import KnownLine
from rules.vcard.model.state import ACTIVE, VT, Fx, Piece

Whose = Literal["own", "enemy", "any"]


def seats(fx: Fx, whose: str) -> tuple[int, ...]:
    return (fx.seat,) if whose == "own" else (1 - fx.seat,) if whose == "enemy" else (fx.seat, 1 - fx.seat)


class Selector(Model):
    """One of `vts`, `allies`, `mascots` and `cards` says whose; the rest narrow it down.

    Without `pick` or `up_to` it means every match. "this" and "it" may be written bare.
    """

    vts: Whose | Literal["this", "it"] | None = None
    """VTs: "own", "enemy" or "any"; "this", the card's own or its host; or "it", those last chosen."""
    allies: Whose | None = None
    """Allies, and whose."""
    mascots: Whose | None = None
    """Mascots, and whose."""
    cards: Whose | Literal["this"] | None = None
    """VTs, Allies and Mascots alike, and whose. "this" is the card itself."""

    spot: Literal["active", "backstage"] | None = None
    """Only VTs that stand there."""
    status: Literal["decay", "submerge"] | None = None
    """Only VTs with this status."""
    line: KnownLine | None = None
    """Only VTs whose PL8 has this name, in whichever set."""
    pl_at_least: int | None = Field(default=None, ge=1, le=99)
    """Only VTs with this much PL, not counting advantage."""
    food: bool = False
    """Only VTs with Food."""
    evolved: bool = False
    """Only PL9s and PL10s."""
    evolved_last_turn: bool = False
    """Only VTs that evolved on their player's last turn."""
    moved: bool = False
    """Only VTs that changed spots this turn."""
    adjacent: bool = False
    """Only VTs next to this one Backstage."""
    other: bool = False
    """Not the card itself."""
    other_line: bool = False
    """Only VTs of another line than this one's."""

    pick: int | None = Field(default=None, ge=1, le=10)
    """The player picks this many of the matches."""
    up_to: int | None = Field(default=None, ge=1, le=10)
    """The player picks at most this many of the matches."""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, written: Any) -> Any:
        return {"vts": written} if isinstance(written, str) else written

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if sum(whose is not None for whose in (self.vts, self.allies, self.mascots, self.cards)) != 1:
            raise ValueError("a selector needs exactly one of vts, allies, mascots and cards")
        if self.pick and self.up_to:
            raise ValueError("a selector takes pick or up_to, not both")
        return self

    @property
    def whose(self) -> str:
        return self.vts or self.allies or self.mascots or self.cards or ""

    def matches(self, fx: Fx) -> list[Piece]:
        found = self._reach(fx)
        if self.other:
            found = [piece for piece in found if piece.uid != fx.origin.piece]
        for admits in self._filters:
            found = [piece for piece in found if not isinstance(piece, VT) or admits(self, fx, piece)]
        return found

    def choose(self, fx: Fx, among: list[Piece] | None = None, prompt: str = "") -> list[Piece]:
        """The pieces meant, asking the player if there is a choice. They become "it"."""
        found = self.matches(fx) if among is None else among
        if count := self.pick or self.up_to:
            offered = distinct(found) if count == 1 and not self.vts else found
            picks = fx.ask(map(piece_option, offered), prompt, count=count, fewest=0 if self.up_to else None)
            uids = [pick.ref for pick in picks]
            found = [piece for piece in found if piece.uid in uids]
        fx.bind(IT, [piece.uid for piece in found])
        return found

    @cached_property
    def _filters(self) -> tuple["Filter", ...]:
        return tuple(admits for name, admits in _FILTERS.items() if getattr(self, name))

    def _reach(self, fx: Fx) -> list[Piece]:
        state, vts = fx.match.state, self.vts
        if vts == "this":
            return [vt] if (vt := state.vt(fx.origin.piece, fx.seat)) else []
        if vts == "it":
            # Two Allies may stand for one VT.
            return list({vt.uid: vt for uid in fx.bound.get(IT, ()) if (vt := state.vt(uid))}.values())
        if vts:
            return [vt for seat in seats(fx, vts) for vt in state.sides[seat].spots if vt]
        if self.cards == "this":
            return [piece] if (piece := state.piece(fx.origin.piece)) else []
        sides = [state.sides[seat] for seat in seats(fx, self.whose)]
        if self.allies:
            return [ally for side in sides for ally in side.allies]
        if self.mascots:
            return [side.mascot for side in sides if side.mascot]
        return [piece for side in sides for piece in board.pieces(side)]

    @property
    def definite(self) -> bool:
        """Names one particular piece, so that no article or count fits."""
        single = self.spot == "active" or self.mascots is not None
        return self.whose in ("this", "it") or (single and self.whose != "any")

    @property
    def several(self) -> bool:
        return (self.pick or self.up_to or 1) > 1

    def words(self, voice: Voice) -> str:
        if self.definite:
            return self.subject(voice) + self.qualifiers()
        count = self.pick or self.up_to
        if count is None:
            phrase = f"each of {voice.your} {self.noun(2)}" if self.whose == "own" else f"each {self.noun(1)}"
        elif self.whose == "own":
            phrase = f"{'one' if count == 1 else count} of {voice.your} {self.noun(2)}"
        elif self.whose == "enemy":
            phrase = one(self.noun(1)) if count == 1 else f"{count} {self.noun(count)}"
        else:
            phrase = f"any {self.noun(1)}" if count == 1 else f"any {count} {self.noun(count)}"
        return ("up to " if self.up_to else "") + phrase + self.qualifiers()

    def subject(self, voice: Voice) -> str:
        """The words for a definite selector, without its qualifiers."""
        if self.whose in ("this", "it"):
            return "that VT" if self.whose == "it" else "this card" if self.cards else voice.this
        return f"{voice.your if self.whose == 'own' else 'the'} {self.noun(1)}"

    def noun(self, count: int) -> str:
        forms = (
            ("VT", "VTs") if self.vts
            else ("Ally", "Allies") if self.allies
            else ("Mascot", "Mascots") if self.mascots
            else ("card", "cards")
        )  # fmt: skip
        adjectives = (
            self.other and "other",
            self.whose == "enemy" and "enemy",
            self.evolved and "evolved",
            self.adjacent and "Adjacent",
            self.spot and self.spot.title(),
            self.line,
        )
        return " ".join([*(word for word in adjectives if word), forms[count > 1]])

    def possessions(self) -> list[str]:
        had = (
            self.status and self.status.title(),
            self.food and "Food",
            self.pl_at_least is not None and f"{self.pl_at_least} PL or more",
        )
        return [each for each in had if each]

    def qualifiers(self) -> str:
        phrases = (
            self.possessions() and f"with {' and '.join(self.possessions())}",
            self.moved and "that moved this turn",
            self.evolved_last_turn and "that evolved last turn",
            self.other_line and "of another line",
        )
        return "".join(f" {phrase}" for phrase in phrases if phrase)


def _beside_source(fx: Fx, vt: VT) -> bool:
    source = fx.match.state.vt(fx.origin.piece, fx.seat)
    return source is not None and vt in board.neighbours(fx.match.state.sides[source.seat], source.spot)


def _last_turn(fx: Fx, seat: int) -> int:
    """Not always the turn before this: a player who ends one round can begin the next."""
    state = fx.match.state
    return state.sides[seat].last_turn or state.turn - 1


def _line_of(fx: Fx) -> str:
    source = fx.match.cards[fx.origin.card]
    return source.line if source.level else ""


Filter = Callable[[Selector, Fx, VT], bool]

# A face-down VT matches nothing that depends on which card it is.
_FILTERS: dict[str, Filter] = {
    "spot": lambda it, fx, vt: (vt.spot == ACTIVE) == (it.spot == "active"),
    "status": lambda it, fx, vt: vt.decay > 0 if it.status == "decay" else vt.submerged,
    "line": lambda it, fx, vt: not vt.face_down and fx.match.cards[vt.top].line_name == it.line,
    "pl_at_least": lambda it, fx, vt: stats.pl(fx.match, vt) >= (it.pl_at_least or 0),
    "food": lambda it, fx, vt: vt.food > 0,
    "evolved": lambda it, fx, vt: bool(vt.evolutions),
    "evolved_last_turn": lambda it, fx, vt: vt.evolved_on == _last_turn(fx, vt.seat),
    "moved": lambda it, fx, vt: vt.moved_on == fx.match.state.turn,
    "adjacent": lambda it, fx, vt: _beside_source(fx, vt),
    "other_line": lambda it, fx, vt: vt.face_down or vt.card not in (fx.origin.card, _line_of(fx)),
}


def reaches(fx: Fx, piece: Piece) -> bool:
    """Whether the effect gets to touch the piece. This is what uses up a Bolster (ruling 45)."""
    if not isinstance(piece, VT) or piece.seat == fx.origin.seat:
        return True
    if piece.spared_by == fx.origin.serial:
        return False
    if piece.bolstered:
        piece.bolstered, piece.spared_by = False, fx.origin.serial
        fx.match.say(f"Bolster protects {owned_name(fx.match, piece)}.")
        return False
    return True


def touched_vts(fx: Fx, chosen: list[Piece]) -> list[VT]:
    return [piece for piece in chosen if isinstance(piece, VT) and reaches(fx, piece)]
