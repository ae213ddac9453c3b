"""How long something lasts."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from rules.core.effects import lasting
from rules.core.effects.terms import Fx, Named, Part
from rules.core.effects.vocabulary import TURN_END, Moment, Vocabulary
from rules.core.engine.events import PLAYER
from rules.core.engine.state import Until
from rules.core.text.voice import Voice

NamedMoment = Annotated[Moment, Named("moment")]

_DURING = {"next_turn": "during your next turn", "enemy_turn": "during your opponent's next turn"}


class Timed(Part):
    until: NamedMoment | None = None
    """When it ends."""
    during: Literal["next_turn", "enemy_turn"] | None = None
    """The one turn on which it is in force: the player's next, or the opponent's."""

    @model_validator(mode="after")
    def _ends_once(self) -> Self:
        if self.until and self.during:
            raise ValueError("give until or during, not both")
        return self

    @property
    def is_timed(self) -> bool:
        return bool(self.until or self.during)

    def end(self, fx: Fx) -> Until:
        if self.during:
            return Until(TURN_END, fx.seat ^ (self.during == "enemy_turn"), fx.match.state.turn, during=True)
        return self.until.seen_from(fx) if self.until else Until(lasting.FOREVER)

    def span_words(self, voice: Voice) -> str:
        if self.until is None:
            return _DURING.get(self.during or "", "")
        if self.until.point == lasting.SOURCE_LEAVES and not voice.in_play:
            voice.refuse("this card is never in play, so it cannot leave play")
        return self.until.lasting or f"until {self.until.words}"

    def for_so_long(self, words: str, voice: Voice) -> str:
        return self.with_span(words, self.span_words(voice))

    def with_span(self, words: str, span: str) -> str:
        folds = self.until.folds if self.until else {"each turn": span} if span else {}
        for ending, folded in folds.items():
            if words.endswith(ending):
                return ending_in(words.removesuffix(ending), folded)
        return f"{words} {span}".rstrip()


def moment_words(vocabulary: Vocabulary, until: Until, source: str, *, waiting: bool = False) -> str:
    """For the log and the board, where nobody is "you". `source` is the name of the effect's card."""
    if until.during:
        return f"during {PLAYER[until.seat]}'s next turn"
    moments = (each for each in vocabulary.moments.values() if each.point == until.point)
    moment = next((each for each in moments if (each.whose is None) == (until.seat < 0)), None)
    if moment is None:
        return ""
    words = (moment.delayed or f"at {moment.words}") if waiting else moment.lasting or f"until {moment.words}"
    return words.replace("your ", f"{PLAYER[until.seat]}'s ").replace("this card", source)


def ending_in(opening: str, span: str) -> str:
    """After "at the start of", a turn needs no "during"."""
    return opening + (span.removeprefix("during ") if opening.endswith(" of ") else span)
