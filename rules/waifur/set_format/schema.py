"""How a card is written in a PROJECT:WAIFUR set file."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationInfo, field_validator

from rules.core.effects.language import as_key, language_in
from rules.core.effects.terms import Parsed
from rules.core.set_format.definitions import (
    MOST_DEFINITIONS,
    OwnType,
    PassiveList,
    PrintedType,
    SetHeader,
    TypeSpec,
)
from rules.core.set_format.definitions import Word as OwnWord
from rules.core.set_format.printed import PrintedCard, is_only_printed
from rules.core.text.wording import counted, did_you_mean, listed, one
from rules.waifur.model.cards import Playable
from rules.waifur.model.fields import Id, Name, Notice, OptionalName, Paragraphs, Word
from rules.waifur.set_format.ability_schema import ManualEffect

MOST_EFFECTS = 8
TYPES = get_args(Playable)

PROGRAM_TYPES = TYPES[1:]


class Entry(PrintedCard):
    id: Id
    """Unique among all cards, such as W001-Name or P001-Name. Deck lists may use it."""
    name: Name
    """Cards may share one. An UPGRADE goes onto a waifur of the same name."""
    character: OptionalName = ""
    """Whose pack the card is from. It has no bearing on play."""

    @property
    def title(self) -> str:
        return self.name


class OtherEntry(Entry):
    """A card of a type that there are no rules for. It can be looked up, and not played."""

    type: Name
    """As printed."""
    text: Paragraphs = ""
    """As printed."""

    @field_validator("type")
    @classmethod
    def _is_no_typo(cls, kind: str) -> str:
        if kind.lower() in (*TYPES, "program"):
            raise ValueError("a waifur goes under [[waifur]], and a program under [[program]] with its type")
        if guess := did_you_mean(kind.lower(), TYPES):
            raise ValueError(f"no type is called {kind!r}{guess}")
        return kind


class PlayableEntry(Entry):
    level: Literal[1, 2, 3]
    """A deck may hold one copy of a LEVEL3 card, and four of any other."""
    mb: int = Field(default=0, ge=0, le=99)
    """The room that a waifur has for programs, or that a program takes up."""
    shield: int = Field(default=0, ge=0, le=99)
    """Taken off the CRIT of each HIT on its waifur."""
    manual: tuple[Annotated[ManualEffect, Parsed("manual")], ...] = Field(default=(), max_length=MOST_EFFECTS)
    """Effects that its player chooses to use."""
    auto: PassiveList = ()
    """Effects that work by themselves while the card is enabled."""
    globals: PassiveList = Field(default=(), alias="global")
    """Effects that work by themselves even while it is disabled or off the field."""


class WaifurEntry(PlayableEntry):
    """One LEVEL of a waifur."""

    hp: int = Field(ge=1, le=99)
    """She is deleted once she has this much CDMG."""
    mastery: tuple[Word, ...] = Field(default=(), max_length=6)
    """Icons, each of which waives the matching EXTRA-COST."""

    @property
    def title(self) -> str:
        return f"{self.name} LV{self.level}"


class ProgramEntry(PlayableEntry):
    """A card that a waifur downloads."""

    type: Name
    """weapon, support, skill, virus or one of the set's own. A skill is deleted once it has been used."""
    cost: int = Field(ge=0, le=20)
    """The CHARGE that its download takes."""
    extra_cost: dict[Word, Annotated[int, Field(ge=1, le=9)]] = Field(default={}, max_length=4)
    """More CHARGE by icon, for a waifur without that MASTERY."""
    pp: int = Field(default=0, ge=0, le=99, validate_default=True)
    """It is deleted once it has this much PDMG. A skill has none."""
    crit: int = Field(default=0, ge=0, le=99)
    """The CDMG of each HIT, before SHIELD."""
    pwr: int = Field(default=0, ge=0, le=99)
    """The PDMG of each HIT."""
    tags: tuple[Word, ...] = Field(default=(), max_length=8)
    """priority, hidden, reversal and remote have rules. Any other is there for effects to look for."""
    host: Literal["ally", "enemy"] = "ally"
    """Whose waifur it installs on."""

    @field_validator("type")
    @classmethod
    def _is_known(cls, kind: str, info: ValidationInfo) -> str:
        known = {each: each for each in PROGRAM_TYPES} | dict(language_in(info).types)
        if as_key(kind) not in known:
            hint = (
                did_you_mean(kind.lower(), known)
                or ". Define any other under [type], or put it under [[other]]"
            )
            raise ValueError(
                f"must be {listed([repr(each) for each in known.values()], 'or')}, not {kind!r}{hint}"
            )
        return str(known[as_key(kind)])

    @field_validator("pp")
    @classmethod
    def _suits_the_type(cls, pp: int, info: ValidationInfo) -> int:
        if "type" in info.data:
            own = language_in(info).type_tables.get(as_key(info.data["type"]), {})
            kind = own.get("counts_as", info.data["type"])
            if (kind == "skill") != (pp == 0) and not is_only_printed(own):
                raise ValueError("a skill has no PP" if pp else f"a {kind} needs PP of at least 1")
        return pp


class CardType(TypeSpec):
    """A type of program of the set's own. Its cards go under [[program]]."""

    counts_as: Literal["weapon", "support", "skill", "virus"]
    """The type whose rules it follows, and which effects take it for."""
    sits: Literal["waifur", "enemy_waifur"]
    """Whose waifur it installs on."""
    replaced_by: Literal["same_waifur", "own", "any", "nothing"]
    """Which install of its type deletes it: one on the same waifur, its player's, anyone's, or none."""
    copies: int = Field(default=0, ge=0, le=9)
    """How many of one card of this type a deck may hold, if not as many as its LEVEL allows."""

    def words(self, name: str) -> str:
        replaced = {
            "same_waifur": f"The next {name} on that waifur replaces it.",
            "own": f"Your next {name} replaces it.",
            "any": f"The next {name} of either player replaces it.",
            "nothing": "Nothing replaces it.",
        }[self.replaced_by]
        where, copies = (
            "an ally" if self.sits == "waifur" else "an enemy",
            counted(self.copies, "copy", "copies"),
        )
        follows = f"It counts as {one(self.counts_as)}, and installs on {where} waifur."
        return f"{follows} {replaced}" + f" A deck may hold {copies}." * bool(self.copies)


class SetFile(SetHeader):
    """A set of PROJECT:WAIFUR cards."""

    name: Name
    """What the set is called."""
    notice: Notice = "Unofficial: added by this server. PROJECT:WAIFUR belongs to its makers."
    """Shown with each card, to say how unofficial it is."""
    waifur: tuple[WaifurEntry, ...] = ()
    """The waifur, a card for each LEVEL."""
    program: tuple[ProgramEntry, ...] = ()
    """The weapons, supports, skills and viruses."""
    other: tuple[OtherEntry, ...] = ()
    """Cards of any other type, for look-up only."""
    type: dict[OwnWord, OwnType[CardType]] = Field(default={}, max_length=MOST_DEFINITIONS)
    """The set's own types of program, by name."""

    def types(self) -> Mapping[str, CardType | PrintedType]:
        return self.type


TABLES: dict[str, type[Entry]] = {"waifur": WaifurEntry, "program": ProgramEntry, "other": OtherEntry}
