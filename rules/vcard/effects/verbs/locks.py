"""Verbs that lock and unlock cards."""

from pydantic import Field

from rules.core.effects.language import TargetedStep
from rules.core.text.wording import Voice, counted
from rules.vcard.effects.conditions import side_of
from rules.vcard.effects.selectors import Selector, reaches
from rules.vcard.effects.verbs.in_play import report
from rules.vcard.mechanics import board
from rules.vcard.model.state import Fx, Piece


class Undertow(TargetedStep):
    """Lock enemy cards without setting off their abilities."""

    undertow: int = Field(ge=1, le=9)
    """How many cards."""

    def candidates(self, fx: Fx) -> list[Piece]:
        return [piece for piece in board.pieces(side_of(fx, "opponent")) if not piece.locked]

    def run(self, fx: Fx) -> None:
        prompt = f"Lock {counted(self.undertow, 'enemy card')} without its effect (Undertow)."
        chosen = Selector(cards="enemy", pick=self.undertow).choose(fx, self.candidates(fx), prompt)
        pieces = [piece for piece in chosen if reaches(fx, piece)]
        for piece in pieces:
            piece.locked = True
        report(fx, pieces, "is locked by Undertow", "are locked by Undertow")

    def words(self, voice: Voice) -> str:
        return f"Undertow {counted(self.undertow, 'enemy card')}"


class Unlock(TargetedStep):
    """Let a locked card be locked again."""

    unlock: Selector
    """Which cards."""

    def candidates(self, fx: Fx) -> list[Piece]:
        return [piece for piece in self.unlock.matches(fx) if piece.locked]

    def run(self, fx: Fx) -> None:
        pieces = [piece for piece in self.unlock.choose(fx, self.candidates(fx)) if reaches(fx, piece)]
        for piece in pieces:
            piece.locked = False
        report(fx, pieces, "unlocks", "unlock")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('unlock')} {self.unlock.words(voice)}"


TERMS = (Undertow, Unlock)
