"""What a VCard set file holds."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from rules.core.effects.abilities import Ability, Effect
from rules.core.effects.filters import Kind
from rules.core.effects.language import as_key
from rules.core.effects.terms import Block, Conditions, one_or_many
from rules.core.set_format.definitions import (
    MOST_DEFINITIONS,
    OwnType,
    PrintedType,
    SetHeader,
    TypeSpec,
    Word,
)
from rules.core.set_format.printed import PrintedCard
from rules.core.text.models import Model
from rules.core.text.wording import counted, one, suggesting
from rules.vcard.model.cards import PLAYABLE, Type, TypeRules
from rules.vcard.model.fields import Element, Name, Prose, Sentence, near_miss
from rules.vcard.model.references import KnownElement, Partner
from rules.vcard.set_format.abilities import Action, Passives, Response

NOTICE = "Unofficial: this card was added by this server. VCard belongs to Gamer Supps."

Number = Annotated[int, Field(ge=1, le=9999)]
StrongAgainst = Annotated[tuple[KnownElement, ...], Field(max_length=8), one_or_many]


def _digits(written: Any) -> Any:
    return str(written) if type(written) is int and 0 <= written < 10**9 else written


_or_number = BeforeValidator(_digits, json_schema_input_type=str | int)
WrittenId = Annotated[Name, _or_number]


class Identified(PrintedCard):
    id: WrittenId | None = None
    """As printed, such as "DC-001". One with no prefix, such as "001/250", is given the set's code."""
    number: Number | None = None
    """Its number in the set. Without an `id`, the id is the set's code and this."""

    def slots(self) -> list[tuple[str, Effect]]:
        """Its abilities, each with the key that it is written under."""
        written = ((key, each) for key, value in self for each in (value if key == "passive" else (value,)))
        return [(key, each) for key, each in written if isinstance(each, Effect)]


class Entry(Identified):
    kind: ClassVar[Type]

    name: Name
    """As printed. Two cards may share one."""


class Playable(Model):
    play_if: Conditions = ()
    """It can be played from hand only if all of these hold."""
    play_cost: Block = ()
    """Steps that must be possible in full to play it from hand, and are done first."""


class Attached(Model):
    attach_to: Kind | None = None
    """A filter that a VT must match as this card is put on it."""

    @model_validator(mode="after")
    def _describes_a_vt(self) -> Self:
        if self.attach_to:
            self.attach_to.check_kinds(frozenset({"vt"}))
        return self


class Timed(Playable):
    snap: Ability | None = None
    """Happens when the card is played."""
    echo: Ability | None = None
    """Happens when the card is played, and after each combat."""
    lock: Ability | None = None
    """Happens when its player locks the card."""
    action: Action | None = None
    """A player uses it on their turn, without locking the card."""
    passive: Passives = ()
    """One, or a list. Each happens whenever its `on` does, or is a change that lasts while it is in play."""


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


class AllyEntry(Attached, Timed, Entry):
    """A Support that stays attached to a VT."""

    kind = Type.ALLY

    host: KnownElement | None = None
    """The only element of VT that it attaches to."""
    pl: int = Field(default=0, ge=-99, le=99)
    """What it adds to its VT's PL."""


class BoostEntry(Playable, Entry):
    """A Support that does its effect and is discarded."""

    kind = Type.BOOST

    snap: Ability
    """Its effect."""
    passive: Passives = ()
    """Only those that work from the discard pile."""
    action: Action | None = None
    """Only one that is used from the hand or the discard pile."""


class ReinforcementEntry(Entry):
    """A Support that is played in answer to the opponent."""

    kind = Type.REINFORCEMENT

    response: Response
    """What it answers, and its effect."""


class OtherEntry(Attached, Timed, Entry):
    """A card of a type that the rulebook lacks. Unless the set defines its type, it is for look-up only."""

    kind = Type.OTHER

    type: Name
    """As printed."""
    element: KnownElement | None = None
    """If it has one."""
    text: Prose | None = None
    """As printed, for a card that is for look-up only."""

    @field_validator("type")
    @classmethod
    def _is_no_typo(cls, written: str, info: ValidationInfo) -> str:
        if info.context and as_key(written) in info.context.types:
            return str(info.context.types[as_key(written)])
        if near := near_miss(written, [kind.value for kind in PLAYABLE]):
            if near.casefold() == written.casefold():
                raise ValueError(f"there are rules for this type, so it goes in the table for each {near}")
            raise ValueError(f"no type is called {written!r}{suggesting(near)}")
        return written


Code = Annotated[str, Field(pattern=r"^[A-Z][A-Z0-9]{0,7}$")]


class CardType(TypeSpec):
    """A card type of the set's own. Its cards go under [[other]], and stay in play."""

    sits: Literal["side", "table", "vt"]
    """On its player's "side", on the "table" that both share, or on one of its player's VTs."""
    replaced_by: Literal["same_type", "nothing"]
    """Whether it is discarded when another of its type comes to the same place."""
    counts_as: Literal["support", "mascot", "nothing"]
    """Which limit playing it counts against, and so which Reinforcements can answer it."""
    most: int | None = Field(default=None, ge=1, le=9)
    """For a type that nothing replaces: how many can be in one place."""

    @model_validator(mode="after")
    def _can_fill_up(self) -> Self:
        if self.most and self.replaced_by != "nothing":
            raise ValueError('most goes with replaced_by = "nothing"')
        return self

    @property
    def rules(self) -> TypeRules:
        counts_as = {"support": Type.BOOST, "mascot": Type.MASCOT}.get(self.counts_as)
        return TypeRules(self.sits, self.replaced_by == "same_type", counts_as, self.copies, self.most or 0)

    def words(self, name: str) -> str:
        where = {"side": "on your side", "table": "on the table", "vt": "on one of your VTs"}[self.sits]
        replaced = (
            f"The next {name} there replaces it."
            if self.replaced_by == "same_type"
            else "Nothing replaces it." + f" At most {self.most} can be there." * bool(self.most)
        )
        counts = "nothing else" if self.counts_as == "nothing" else f"playing {one(self.counts_as.title())}"
        copies = counted(self.copies, "copy", "copies")
        return (
            f"It stays in play {where}. {replaced} Playing it counts as {counts}. A deck may hold {copies}."
        )


class SetFile(SetHeader):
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
    """Its cards of any other type."""
    type: dict[Word, OwnType[CardType]] = Field(default={}, max_length=MOST_DEFINITIONS)
    """The set's own card types, by name."""

    def types(self) -> Mapping[str, CardType | PrintedType]:
        return self.type


TABLES: dict[str, type[Entry]] = {
    "line": LineEntry,
    "mascot": MascotEntry,
    "ally": AllyEntry,
    "boost": BoostEntry,
    "reinforcement": ReinforcementEntry,
    "other": OtherEntry,
}
