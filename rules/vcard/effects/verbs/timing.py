"""Verbs that decide when, or in which form, other steps happen."""

from collections.abc import Mapping
from typing import Literal

from rules.core.effects.language import (
    Block,
    EffectContext,
    Step,
    TargetedStep,
    any_possible,
    clauses,
    sentences,
    steps_of,
)
from rules.core.engine.events import PLAYER
from rules.core.engine.state import Frame
from rules.core.text.wording import Voice
from rules.vcard.effects.conditions import side_of
from rules.vcard.effects.selectors import Selector
from rules.vcard.mechanics import triggers
from rules.vcard.model.names import name_of
from rules.vcard.model.state import ACTIVE, VT, Due, Fx, Piece


class _EitherOr(Step):
    """Each field is a block, and the state of the match decides which one runs."""

    def _now(self, fx: Fx) -> str:
        raise NotImplementedError

    def run(self, fx: Fx) -> None:
        fx.enter(self._now(fx))

    def possible(self, fx: Fx) -> bool:
        return any_possible(getattr(self, self._now(fx)), fx)

    def blocks(self) -> Mapping[str, Block]:
        return dict(self)

    def words(self, voice: Voice) -> str:
        return " ".join(
            f"{name.replace('_', ' ').title()}: {sentences(block, voice)}" for name, block in self
        )


class Tide(_EitherOr):
    """One effect on turns 1 to 3 of a round, and another from turn 4 until the next round."""

    low_tide: Block
    """The steps on turns 1 to 3."""
    high_tide: Block
    """The steps from turn 4."""

    def _now(self, fx: Fx) -> str:
        return "high_tide" if fx.match.state.high_tide else "low_tide"


class Polarity(_EitherOr):
    """One effect for a VT in the Active spot, and another Backstage."""

    positive: Block
    """The steps in the Active spot."""
    negative: Block
    """The steps Backstage."""

    def _now(self, fx: Fx) -> str:
        vt = fx.match.state.vt(fx.origin.piece, fx.seat)
        return "positive" if vt and vt.spot == ACTIVE else "negative"


class UseHalf(TargetedStep):
    """Resolve one half of a VT's Positive/Negative ability, wherever it stands and without locking it."""

    use: Literal["positive", "negative"]
    """Which half."""
    of: Selector
    """Which VT's."""

    def _half(self, fx: Fx, vt: Piece) -> Frame:
        origin = fx.origin._replace(card=vt.card, piece=vt.uid)
        return Frame(fx.match.cards[vt.card].halves[self.use], fx.seat, 0, origin)

    def _would_act(self, fx: Fx, vt: Piece) -> bool:
        if not isinstance(vt, VT) or vt.face_down or not fx.match.cards[vt.card].halves:
            return False
        half = self._half(fx, vt)
        return any_possible(
            steps_of(fx.match.pool, half.program), EffectContext(fx.match, fx.seat, half.origin, {})
        )

    def candidates(self, fx: Fx) -> list[Piece]:
        return [vt for vt in self.of.matches(fx) if self._would_act(fx, vt)]

    def run(self, fx: Fx) -> None:
        for vt in self.of.choose(fx, self.candidates(fx)):
            fx.match.say(f"{name_of(fx.match, vt)}'s {self.use.title()} effect resolves.")
            fx.match.then(self._half(fx, vt))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('use')} the {self.use.title()} effect of {self.of.words(voice)}"


class _NextTurn(Step):
    """Its one field is a block that waits for the player's next turn, and its key says when that is due."""

    def run(self, fx: Fx) -> None:
        due, name = Due(self.key()), fx.match.cards[fx.origin.card].name
        triggers.delay(fx.match, due, side_of(fx).turns + 1, fx.frame("later"))
        when = "start" if due is Due.GROW else "end"
        fx.match.say(f"{name}'s {due.title()} waits for the {when} of {PLAYER[fx.seat]}'s next turn.")

    def blocks(self) -> Mapping[str, Block]:
        return {"later": getattr(self, self.key())}

    def words(self, voice: Voice) -> str:
        return f"{self.key().title()}: {sentences(self.blocks()['later'], voice)}"


class Grow(_NextTurn):
    """Do these at the start of the player's next turn, before the draw."""

    grow: Block
    """The steps that wait."""


class Aftershock(_NextTurn):
    """Do these at the end of the player's next turn."""

    aftershock: Block
    """The steps that wait."""


class ForEach(Step):
    """Do these once for each piece that matches, with that piece as "it"."""

    for_each: Selector
    """Which pieces."""
    do: Block
    """The steps for each."""

    def run(self, fx: Fx) -> None:
        for piece in self.for_each.choose(fx):
            fx.bind(triggers.IT, (piece.uid,))
            fx.enter("do")

    def possible(self, fx: Fx) -> bool:
        return bool(self.for_each.matches(fx))

    def blocks(self) -> Mapping[str, Block]:
        return {"do": self.do}

    def words(self, voice: Voice) -> str:
        return f"for {self.for_each.words(voice)}, {clauses(self.do, voice)}"


TERMS = (Tide, Polarity, UseHalf, Grow, Aftershock, ForEach)
