"""Which events an ability waits for, or looks back on."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import ValidationInfo, model_validator

from rules.core.effects.filters import Kind, article
from rules.core.effects.selectors import subject_of
from rules.core.effects.terms import Fx, Named, Part
from rules.core.effects.vocabulary import CARD, CARDS, EventType, Mark
from rules.core.engine.state import GameEvent, Held
from rules.core.text.voice import IT, SUBJECT, THAT, Referent, Voice
from rules.core.text.wording import did_you_mean, listed, one, third_person

NamedEvent = Annotated[EventType, Named("event")]
Side = Literal["own", "enemy"]

_PLAYERS = {"enemy": "your opponent", "any": "a player"}
_TURNS = {"enemy": "your opponent's", "any": "each"}


def is_side(side: str, seat: int, fx: Fx) -> bool:
    return seat >= 0 and (seat == fx.seat) == (side == "own")


class EventPattern(Part):
    """A subclass adds the field that names the event."""

    by: str = ""
    """Whose event it must be."""
    what: Kind | None = None
    """A filter that the card which it is about must match."""
    kind: str = ""
    """Which stat, status or sort of attack, for an event that has one."""
    cause: Side | None = None
    """Whose card must have caused it."""

    @property
    def event(self) -> EventType:
        raise NotImplementedError

    @property
    def usual_by(self) -> str:
        return self.vocabulary.own

    @cached_property
    def whose(self) -> str:
        return self.by or self.usual_by

    @model_validator(mode="after")
    def _fits_its_event(self, info: ValidationInfo) -> Self:
        event, subjects = self.event, self.vocabulary.subjects
        if self.whose not in subjects:
            raise ValueError(f"by is {listed(list(subjects), 'or')}{did_you_mean(self.by, subjects)}")
        if self.by and event.point and "{}" not in event.point:
            raise ValueError(f"{event.name} is nobody's, so it takes no by")
        if self.what and not (event.piece or event.card):
            raise ValueError(f"{event.name} is about no card, so it takes no what")
        if self.what:
            self.what.check_kinds(frozenset({CARD}) if event.card else self.vocabulary.piece_kinds | {CARD})
        if self.cause and not event.caused:
            raise ValueError(f"no card causes {event.name}, so it takes no cause")
        if self.kind and event.of_marks:
            self.__dict__["mark"] = Named("status")(self.kind, info)
        elif self.kind and self.kind not in event.kinds:
            kinds = listed([each for each in event.kinds if each], "or")
            raise ValueError(
                f"the kind of {event.name} is {kinds}" if kinds else f"{event.name} has no kinds"
            )
        return self

    @cached_property
    def mark(self) -> Mark | None:
        """The status that `kind` names. The set knows it, so it is found as the set loads."""
        return None

    def watches(self) -> Iterable[str]:
        return (self.event.name,)

    def uses_words(self) -> Iterable[str]:
        return [*super().uses_words(), *([self.mark.name] if self.mark else [])]

    def admits(self, fx: Fx, event: GameEvent) -> bool:
        if event.name != self.event.name or not self.vocabulary.concerns(self.whose, fx, event):
            return False
        if not self._is_of_its_kind(fx, event.kind):
            return False
        if self.cause and not is_side(self.cause, event.cause, fx):
            return False
        return self.what is None or any(self.what.admits(fx, each) for each in self._subject(fx, event))

    def _is_of_its_kind(self, fx: Fx, kind: str) -> bool:
        wanted = self.mark.name if self.mark else self.kind
        if not (self.event.of_marks and wanted in ("", "any")):
            return wanted in ("", kind)
        own, built_in = fx.match.pool.marks.get(kind), self.vocabulary.marks.get(kind)
        return bool(own.kind == "status" if own else built_in is None or built_in.is_status)

    def _subject(self, fx: Fx, event: GameEvent) -> list[Any]:
        if self.event.card:
            return [Held(event.card, event.seat, "")] * bool(event.card)
        return subject_of(fx, event, self.vocabulary.discards)

    def noun(self, voice: Voice, *, plural: bool = False, whose: str = "") -> str:
        """For a piece's event: the kind of piece, with no article."""
        piece = self.event.piece
        assert piece is not None
        if self.what:
            return self.what.described(voice, piece, plural=plural, whose=whose)
        return f"{whose} {piece.of(plural)}".lstrip()

    def provided(self, voice: Voice, named: str) -> str:
        """For a piece's event: one piece that has a name, and what it must be like."""
        assert self.event.piece is not None
        return (
            f"{named} (if it {' and '.join(self.what.said(voice, self.event.piece))})" if self.what else named
        )

    def happening(self, voice: Voice, *, past: bool = False, negated: bool = False) -> str:
        """A clause, such as "your opponent plays a Support"."""
        event = self.event
        if event.becomes and event.piece and self.what and self._asks_for_a_level(self.what):
            plain = self.model_copy(update={"what": None}).happening(voice, past=past, negated=negated)
            return f"{plain} {event.becomes} {self.what.a(voice, event.piece)}"
        subject = (
            self.vocabulary.subject_words(self, voice) if event.piece else _PLAYERS.get(self.whose, "you")
        )
        if event.card:
            filling = self.what.a(voice, event.card) if self.what else article(event.card.singular)
        elif self.mark:
            unit = self.mark.unit
            filling = unit.singular if unit.singular == unit.plural else one(unit.singular)
        else:
            filling = event.kinds.get(self.kind, "")
        verb = (event.did if past and not negated else event.does).format(filling).strip()
        if subject != "you":
            verb = verb.replace("your own", "their own")
        if negated:
            verb = f"were not {verb[4:]}" if verb.startswith("are ") else f"did not {verb}"
        if subject != "you" and (not past or verb.startswith("were ")):
            verb = third_person(verb)
        cause = {"own": " because of your card", "enemy": " because of an enemy card", None: ""}[self.cause]
        return f"{subject} {verb.rstrip()}{cause}"

    @staticmethod
    def _asks_for_a_level(what: Kind) -> bool:
        return any(each.name == "level" for each, _, _ in what.properties)

    def when_words(self, voice: Voice, when: str = "when") -> str:
        if point := self.event.point:
            return point.format(_TURNS.get(self.whose, "your"))
        return f"{when} {self.happening(voice)}"

    def during_it(self, voice: Voice) -> Voice:
        """The voice for the steps that the event sets off."""
        event = self.event
        voice = voice.forgetting(IT, SUBJECT)
        voice = voice.forgetting(*self.vocabulary.moments)
        for moment, words in event.delays.items():
            voice = voice.naming(moment, Referent(words))
        own = "own" * (self.whose not in ("enemy", "any"))
        nouns = (
            [each.words for each in self.what.phrases(voice, CARDS) if each.verb == "noun"]
            if self.what
            else []
        )
        subject_kinds, it_kinds = self.vocabulary.kinds_of_event(self, voice)
        if event.card and event.it and nouns and " or " not in nouns[0]:
            voice = voice.naming(IT, Referent(f"that {nouns[0]}"))
        elif event.it:
            voice = voice.naming(IT, Referent(event.it, kinds=it_kinds))
        if event.piece or event.card:
            voice = voice.naming(SUBJECT, Referent("the triggering card", whose=own, kinds=subject_kinds))
        return voice.naming(THAT) if event.amount else voice
