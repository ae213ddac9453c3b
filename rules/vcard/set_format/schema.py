"""What a VCard set file holds."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, field_validator

from rules.core.effects.abilities import Ability
from rules.core.effects.language import one_or_many
from rules.core.text.models import Model
from rules.core.text.wording import suggesting
from rules.vcard.model.cards import PLAYABLE, RESPONSES, Trigger, Type
from rules.vcard.model.fields import Element, Name, Prose, Sentence, near_miss
from rules.vcard.model.references import KnownElement, Partner

NOTICE = "Unofficial: this card was added by this server. VCard belongs to Gamer Supps."

Number = Annotated[int, Field(ge=1, le=9999)]
StrongAgainst = Annotated[tuple[KnownElement, ...], Field(max_length=8), one_or_many]


def _digits(written: Any) -> Any:
    return str(written) if type(written) is int and 0 <= written < 10**9 else written


_or_number = BeforeValidator(_digits, json_schema_input_type=str | int)
WrittenId = Annotated[Name, _or_number]


class Passive(Ability):
    """An ability that needs no playing or locking."""

    on: Literal["after_combat", "win", "move", "chain", "always"] = "always"
    """What sets it off. "always" is for text that its player applies by hand whenever it matters."""


class Response(Ability):
    """A Reinforcement's ability."""

    on: Literal["enemy_mascot", "enemy_support", "enemy_lock", "any"] = "any"
    """What it answers: the opponent playing a Mascot or a Support, locking a card, or any of the three."""


class Identified(Model):
    id: WrittenId | None = None
    """As printed, such as "DC-001". One with no prefix, such as "001/250", is given the set's code."""
    number: Number | None = None
    """Its number in the set. Without an `id`, the id is the set's code and this."""

    def slots(self) -> dict[str, Ability]:
        """Its abilities, by the keys that they are written under."""
        return {key: value for key, value in self if isinstance(value, Ability)}

    def abilities(self) -> dict[Trigger, Ability]:
        return {
            trigger: ability for key, ability in self.slots().items() for trigger in triggers_of(key, ability)
        }


def triggers_of(slot: str, ability: Ability) -> tuple[Trigger, ...]:
    on = ability.on if isinstance(ability, Passive | Response) else slot
    return RESPONSES if on == "any" else (Trigger(on),)


class Entry(Identified):
    kind: ClassVar[Type]

    name: Name
    """As printed. Two cards may share one."""


class Timed(Model):
    snap: Ability | None = None
    """Happens when the card is played."""
    echo: Ability | None = None
    """Happens when the card is played, and after each combat."""
    lock: Ability | None = None
    """Happens when its player locks the card."""
    passive: Passive | None = None
    """Happens whenever its `on` does, while the card is in play."""


class Evolution(Timed, Identified):
    """What sets a PL9 or PL10 apart from its PL8. Its abilities are added to the PL8's."""

    name: Name | None = None
    """If it is not the PL8's."""
    strong_against: StrongAgainst | None = None
    """If it is not the PL8's."""


class LineEntry(Timed, Entry):
    """A VT's three cards. The entry is the PL8, and the next two numbers are its PL9 and PL10."""

    kind = Type.VT

    element: KnownElement
    """One of the set's elements, or of the first set's."""
    strong_against: StrongAgainst = ()
    """The element or elements that it gets +1 PL against."""
    pl9: Evolution = Evolution()
    """Whatever differs on the PL9."""
    pl10: Evolution = Evolution()
    """Whatever differs on the PL10."""
    highest_pl: Literal[8, 9, 10] = 10
    """For a line that stops short of PL10."""


class MascotEntry(Timed, Entry):
    """A Mascot: +1 PL for an Active VT of its element, and +1 more for its partner."""

    kind = Type.MASCOT

    element: KnownElement
    """One of the set's elements, or of the first set's."""
    partner: Annotated[Partner, _or_number] | None = None
    """A VT's number or id, for that one line, or a name, for every line of that name in any set."""
    keeps_coins: int = Field(default=0, ge=0, le=99)
    """How many Coins its player keeps after combat."""


class AllyEntry(Timed, Entry):
    """A Support that stays attached to a VT."""

    kind = Type.ALLY

    host: KnownElement | None = None
    """The only element of VT that it attaches to."""
    pl: int = Field(default=0, ge=-99, le=99)
    """What it adds to its VT's PL."""
    blocks_advantage: bool = False
    """The enemy gets no elemental advantage over its VT."""


class BoostEntry(Entry):
    """A Support that does its effect and is discarded."""

    kind = Type.BOOST

    snap: Ability
    """Its effect."""


class ReinforcementEntry(Entry):
    """A Support that is played in answer to the opponent."""

    kind = Type.REINFORCEMENT

    response: Response
    """What it answers, and its effect."""


class OtherEntry(Entry):
    """A card of a type that there are no rules for, such as World. It can be looked up, but not played."""

    kind = Type.OTHER

    type: Name
    """As printed."""
    element: KnownElement | None = None
    """If it has one."""
    text: Prose | None = None
    """As printed."""

    @field_validator("type")
    @classmethod
    def _is_no_typo(cls, written: str) -> str:
        if near := near_miss(written, [kind.value for kind in PLAYABLE]):
            if near.casefold() == written.casefold():
                raise ValueError(f"there are rules for this type, so it goes in the table for each {near}")
            raise ValueError(f"no type is called {written!r}{suggesting(near)}")
        return written


Code = Annotated[str, Field(pattern=r"^[A-Z][A-Z0-9]{0,7}$")]


class SetFile(Model):
    """A set of VCard cards."""

    name: Name
    """The set's name."""
    code: Code | None = None
    """Up to 8 capitals and digits, to begin ids that have no prefix. By default, the name's initials."""
    notice: Sentence = NOTICE
    """Shown with each card, to say how unofficial it is."""
    elements: tuple[Element, ...] = Field(default=(), max_length=100)
    """The elements that it brings. The first set's five need no listing."""
    line: tuple[LineEntry, ...] = ()
    """Its VTs, one entry for each line of PL8, PL9 and PL10."""
    mascot: tuple[MascotEntry, ...] = ()
    """Its Mascots."""
    ally: tuple[AllyEntry, ...] = ()
    """Its Allies."""
    boost: tuple[BoostEntry, ...] = ()
    """Its Boosts."""
    reinforcement: tuple[ReinforcementEntry, ...] = ()
    """Its Reinforcements."""
    other: tuple[OtherEntry, ...] = ()
    """Its cards for look-up only."""


TABLES: dict[str, type[Entry]] = {
    "line": LineEntry,
    "mascot": MascotEntry,
    "ally": AllyEntry,
    "boost": BoostEntry,
    "reinforcement": ReinforcementEntry,
    "other": OtherEntry,
}
