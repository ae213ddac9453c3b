"""Whom a clause of rules text speaks to, and what its pronouns stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.core.text.wording import third_person

IT, SUBJECT, THOSE, SEEN, THAT = "it", "subject", "those", "seen", "that"


class Referent(NamedTuple):
    words: str
    plural: bool = False
    secret: bool = False
    """They are cards that not everyone has seen."""
    whose: str = ""
    """Whose they are known to be: "own", "enemy" or nothing."""
    kinds: frozenset[str] = frozenset()
    """What they can be, if that is known."""


_USUAL = {
    IT: (Referent("it"), "an earlier pick, or an event that has one"),
    SUBJECT: (Referent("the triggering card"), "an event that is about a card"),
    THOSE: (Referent("those cards", plural=True), "an earlier step that moves or reveals cards"),
    SEEN: (Referent("them", plural=True), "an earlier look or show"),
    THAT: (Referent("that amount"), "an earlier step that has an amount, or an event that has one"),
}


class MeaninglessError(ValueError):
    """A part of an ability cannot mean anything where it stands."""


@dataclass(frozen=True, slots=True)
class Voice:
    """The default speaks to the card's player."""

    this: str = "this card"
    host: str = "this card"
    """The fighter that the card is, or is on. Empty if it can have none."""
    kinds: frozenset[str] = frozenset()
    """What the card can be on the board. If a game gives this, what each selector can be is followed too."""
    in_play: bool = True
    """The card is of a type that stays in play."""
    your: str = "your"
    conjugated: bool = False
    referents: Mapping[str, Referent] = field(default_factory=dict, hash=False)
    names_sides: bool = False
    """The step usually means one side, so a selector of both has to say so."""
    of_a_price: bool = False
    """The steps are done in full or not at all."""
    strict: bool = False
    """Wording an ability follows its flow, so it is also how a name that stands for nothing is found."""

    def does(self, verb: str) -> str:
        return third_person(verb) if self.conjugated else verb

    def about_another(self) -> "Voice":
        return replace(self, your="their", conjugated=True)

    def naming_sides(self) -> "Voice":
        return replace(self, names_sides=True)

    def paying(self) -> "Voice":
        return replace(self, of_a_price=True)

    def after_may(self) -> "Voice":
        return replace(self, conjugated=False)

    def referent(self, name: str) -> Referent:
        usual, needs = _USUAL[name]
        if self.strict and name not in self.referents:
            raise MeaninglessError(f'"{name}" means nothing here: it needs {needs}')
        return self.referents.get(name, usual)

    def naming(self, name: str, referent: Referent | None = None) -> "Voice":
        return replace(self, referents={**self.referents, name: referent or _USUAL[name][0]})

    def forgetting(self, *names: str) -> "Voice":
        return replace(
            self, referents={key: each for key, each in self.referents.items() if key not in names}
        )

    def disowning(self) -> "Voice":
        """Where the other player takes over, no card is known to be the acting player's."""
        return replace(self, referents={key: each._replace(whose="") for key, each in self.referents.items()})

    def keeping(self, inner: "Voice") -> "Voice":
        """After a nested block, whose results outlive it, though its "it" does not."""
        results = {name: each for name, each in inner.referents.items() if name in (THOSE, SEEN, THAT)}
        return replace(self, referents={**self.referents, **results})

    def refuse(self, why: str) -> None:
        if self.strict:
            raise MeaninglessError(why)
