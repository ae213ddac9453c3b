"""Verbs that lock and unlock cards."""

from typing import Any

from rules.core.effects.amounts import Positive
from rules.core.effects.selectors import Pieces
from rules.core.effects.shorthands import picked
from rules.core.effects.terms import Step, TargetedStep
from rules.core.text.voice import Voice
from rules.core.text.wording import counted
from rules.vcard.effects.verbs.in_play import report
from rules.vcard.mechanics import statuses, triggers
from rules.vcard.model.state import Fx, Piece


class Lock(TargetedStep):
    """Lock cards without setting off their abilities."""

    example = '{ lock = { mascots = "enemy" } }'

    lock: Pieces
    """Which cards."""

    @property
    def _undertow(self) -> int:
        """How many, if it is just what that keyword does."""
        given = self.lock.given
        plain = (
            given.keys() == {"cards", "pick"} and given["cards"] == "enemy" and isinstance(given["pick"], int)
        )
        return given["pick"] if plain else 0

    def candidates(self, fx: Fx) -> list[Piece]:
        return [piece for piece in self.lock.matches(fx) if piece.uid and not piece.locked]

    def run(self, fx: Fx) -> None:
        pieces = [
            piece
            for piece in self.lock.choose(fx, self.candidates(fx))
            if statuses.reaches(fx, piece)
            and not statuses.is_stopped(fx.match, "be_locked", piece, fx, "being locked")
        ]
        how = "locked by Undertow" if self._undertow else "locked without its effect"
        report(fx, pieces, f"is {how}", f"are {how.replace('its', 'their')}")
        for piece in pieces:
            piece.locked = True
            triggers.emit(fx.match, "locked", piece, cause=fx.origin.seat)

    def prompt(self, voice: Voice) -> str:
        if count := self._undertow:
            return f"lock {counted(count, 'enemy card')} without its effect (Undertow)"
        return f"lock {self.lock.words(voice)} without its effect"

    def words(self, voice: Voice) -> str:
        if count := self._undertow:
            return f"{voice.does('Undertow')} {counted(count, 'enemy card')}"
        return f"{voice.does('lock')} {self.lock.words(voice)}"


class Undertow(Step):
    """Lock enemy cards of the player's choice without setting off their abilities."""

    example = "{ undertow = 1 }"

    undertow: Positive
    """How many cards."""

    def means(self) -> Any:
        return {"lock": {"cards": "enemy", **picked(self.undertow)}}


class Unlock(TargetedStep):
    """Let a locked card be locked again."""

    example = '{ unlock = { cards = "own", other = true, pick = 1 } }'

    unlock: Pieces
    """Which cards."""

    def candidates(self, fx: Fx) -> list[Piece]:
        return [piece for piece in self.unlock.matches(fx) if piece.uid and piece.locked]

    def run(self, fx: Fx) -> None:
        pieces = [
            piece
            for piece in self.unlock.choose(fx, self.candidates(fx))
            if statuses.reaches(fx, piece)
            and not statuses.is_stopped(fx.match, "unlock", piece, fx, "unlocking")
        ]
        report(fx, pieces, "unlocks", "unlock")
        for piece in pieces:
            piece.locked = False
            triggers.emit(fx.match, "unlocked", piece, cause=fx.origin.seat)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('unlock')} {self.unlock.words(voice)}"


TERMS = (Lock, Undertow, Unlock)
