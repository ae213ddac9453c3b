"""Players, as those whose cards an effect means and as what it acts on."""

from __future__ import annotations

from typing import Any, ClassVar, Literal, NamedTuple

from rules.core.effects.terms import Fx, Target
from rules.core.effects.vocabulary import (
    PLAYER_KIND,
)
from rules.core.text.voice import Voice
from rules.core.text.wording import third_person

Whose = Literal["own", "enemy", "opponent", "any"]


def seats(fx: Fx, whose: str) -> tuple[int, ...]:
    return (fx.seat,) if whose == "own" else (fx.seat, 1 - fx.seat) if whose == "any" else (1 - fx.seat,)


def owner_words(voice: Voice, whose: str) -> str:
    return {"own": voice.your, "any": "each player's"}.get(whose, f"{voice.your} opponent's")


class Seat(NamedTuple):
    """A player, as something that an effect acts on."""

    uid: int
    seat: int
    kind: str = PLAYER_KIND
    top: str = ""
    shown: bool = True


PLAYERS = (Seat(~0, 0), Seat(~1, 1))


class Players(Target):
    """Written as just the name."""

    names: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("you", "own"), "own"),
        **dict.fromkeys(("opponent", "enemy"), "enemy"),
        "each_player": "any",
    }

    whose: Literal["own", "enemy", "any"]

    @property
    def kinds(self) -> frozenset[str]:
        return frozenset({PLAYER_KIND})

    def matches(self, fx: Fx) -> list[Any]:
        return [PLAYERS[seat] for seat in seats(fx, self.whose)]

    def words(self, voice: Voice) -> str:
        return {"own": "you", "enemy": "your opponent", "any": "each player"}[self.whose]

    def plural(self, voice: Voice) -> bool:
        return self.whose == "own"


def agreeing(target: Target, voice: Voice, verb: str) -> str:
    """The target as the subject of a verb phrase."""
    return f"{target.words(voice)} {verb if target.plural(voice) else third_person(verb)}"
