"""A PROJECT:WAIFUR set file, checked and compiled into cards."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from rules.core import control
from rules.core.abilities import Program
from rules.core.cards import CardSet, as_source
from rules.core.language import Language, Model
from rules.core.wording import Voice
from rules.waifur import conditions
from rules.waifur.cards import Type, WaifurCard
from rules.waifur.effects import ManualEffect, StandingEffect, TriggeredEffect, kind_of
from rules.waifur.powers import Grant, Manual, Triggered
from rules.waifur.selectors import THIS_VIRUS, THIS_WAIFUR
from rules.waifur.verbs import attack, cards, marks, team

LANGUAGE = Language(
    term for module in (control, conditions, attack, cards, marks, team) for term in module.TERMS
)

Passive = Annotated[
    Annotated[TriggeredEffect, Tag("triggered")] | Annotated[StandingEffect, Tag("standing")],
    Discriminator(kind_of),
]
Word = Annotated[str, Field(pattern=r"^[a-z]{1,12}$")]


class Entry(Model):
    id: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$")
    name: str = Field(min_length=1, max_length=30)
    level: Literal[1, 2, 3]
    mb: int = Field(default=0, ge=0, le=99)
    shield: int = Field(default=0, ge=0, le=99)
    manual: tuple[ManualEffect, ...] = ()
    auto: tuple[Passive, ...] = ()
    globals: tuple[Passive, ...] = Field(default=(), alias="global")

    def stats(self) -> dict[str, Any]:
        raise NotImplementedError

    def standing_text(self) -> list[str]:
        raise NotImplementedError

    @property
    def calls_itself(self) -> str:
        return THIS_WAIFUR

    @model_validator(mode="after")
    def _works_where_it_says(self) -> Self:
        triggered = [effect for effect in self.auto if isinstance(effect, TriggeredEffect)]
        if any(effect.zone != "field" for effect in triggered):
            raise ValueError("only a global effect works from the HAND or from COOLDOWN")
        if any(effect.awaits_own_leaving(Voice(this=self.calls_itself)) for effect in triggered):
            raise ValueError("only a global effect works once its card has left the field")
        repeatable = getattr(self, "type", "") != "skill" and not all(
            effect.is_limited for effect in self.manual
        )
        if repeatable:
            raise ValueError("a manual effect needs unique or a cost, or it could be used for ever")
        return self


class WaifurEntry(Entry):
    hp: int = Field(ge=1, le=99)
    mastery: tuple[Word, ...] = ()

    @model_validator(mode="after")
    def _leaves_attacks_to_programs(self) -> Self:
        if any(effect.attack for effect in self.manual):
            raise ValueError("a waifur has no attack of her own")
        return self

    def stats(self) -> dict[str, Any]:
        icons = f" · MASTERY {', '.join(icon.title() for icon in self.mastery)}" if self.mastery else ""
        return {
            "type": Type.WAIFUR,
            "title": f"{self.name} LV{self.level}",
            "type_line": f"LEVEL{self.level} waifur · HP {self.hp} · MB {self.mb}{icons}",
            "character": self.name,
            "hp": self.hp,
            "mastery": self.mastery,
        }

    def standing_text(self) -> list[str]:
        return [f"{self.shield}×[SHIELD]"] if self.shield else []


class ProgramEntry(Entry):
    type: Literal["weapon", "support", "skill", "virus"]
    character: str = ""
    cost: int = Field(ge=0, le=20)
    extra_cost: dict[Word, Annotated[int, Field(ge=1, le=9)]] = {}  # noqa: RUF012
    pp: int = Field(default=0, ge=0, le=99)
    crit: int = Field(default=0, ge=0, le=99)
    pwr: int = Field(default=0, ge=0, le=99)
    tags: tuple[Word, ...] = ()
    host: Literal["ally", "enemy"] = "ally"

    @model_validator(mode="after")
    def _has_the_stats_of_its_type(self) -> Self:
        if (self.type == "skill") != (self.pp == 0) or (self.type == "skill" and self.mb):
            raise ValueError("a skill has no pp or mb, and any other program has pp")
        if self.type == "skill" and self.host == "enemy":
            raise ValueError("a skill runs on the waifur who downloads it")
        return self

    def stats(self) -> dict[str, Any]:
        extras = "".join(f" +{amount} {icon.title()}" for icon, amount in self.extra_cost.items())
        attacks = any(effect.attack for effect in self.manual)
        facts = (
            f"LEVEL{self.level} {self.type}, COST {self.cost}{extras}",
            self.pp and f"MB {self.mb} · PP {self.pp}",
            attacks and f"CRIT {self.crit} · PWR {self.pwr}",
        )
        return {
            "type": Type(self.type),
            "title": self.name,
            "type_line": " · ".join(fact for fact in facts if fact),
            "extra_cost": tuple(self.extra_cost.items()),
            "infects": self.host == "enemy",
            **self.model_dump(include={"character", "cost", "pp", "crit", "pwr", "tags"}),
        }

    @property
    def calls_itself(self) -> str:
        return THIS_VIRUS if self.host == "enemy" else "this program"

    def standing_text(self) -> list[str]:
        tags = [f"{self.shield}×[SHIELD]"] * bool(self.shield) + [f"[{tag.upper()}]" for tag in self.tags]
        return [
            line for line in (" ".join(tags), self.host == "enemy" and "Installs on an enemy waifur.") if line
        ]


class SetFile(Model):
    name: str
    notice: str
    waifur: tuple[WaifurEntry, ...] = ()
    program: tuple[ProgramEntry, ...] = ()

    @model_validator(mode="after")
    def _tells_its_cards_apart(self) -> Self:
        entries = (*self.waifur, *self.program)
        counts = Counter(entry.id for entry in entries) | Counter(entry.stats()["title"] for entry in entries)
        if repeated := [key for key, count in counts.items() if count > 1]:
            raise ValueError(f"more than one card is {', '.join(repeated)}")
        return self


def _compile(file: SetFile, entry: Entry) -> WaifurCard:
    voice = Voice(this=entry.calls_itself)
    lines, keys = entry.standing_text(), []
    manuals: list[Manual] = []
    triggers: dict[str, tuple[Triggered, ...]] = {}
    grants: dict[str, tuple[Grant, ...]] = {}
    for kind, effects in (("Manual", entry.manual), ("Auto", entry.auto), ("Global", entry.globals)):
        for number, effect in enumerate(effects):
            key = f"{entry.id}/{kind.lower()}{number}"
            keys.append(key)
            lines.append(effect.text(voice) if isinstance(effect, ManualEffect) else effect.text(voice, kind))
            if isinstance(effect, StandingEffect):
                grant = Grant(
                    key=key,
                    is_global=kind == "Global",
                    conditions=effect.conditions,
                    amounts=effect.amounts,
                    to=effect.to,
                )
                grants |= {stat: (*grants.get(stat, ()), grant) for stat in effect.amounts}
                continue
            shared: dict[str, Any] = {
                "program": Program(key, effect, key),
                "text": lines[-1].partition(" — ")[2],
                "unique": f"{entry.name}: {lines[-1]}" if effect.unique else "",
            }
            if isinstance(effect, ManualEffect):
                plain = bool(effect.attack) and not (effect.conditions or effect.cost or effect.unique)
                manuals.append(
                    Manual(**shared, quick=effect.quick, attack=effect.attack, is_plain_attack=plain)
                )
            else:
                trigger = Triggered(**shared, is_global=kind == "Global", by=effect.by, zone=effect.zone)
                triggers[effect.on] = (*triggers.get(effect.on, ()), trigger)
    return WaifurCard(
        **entry.model_dump(include={"id", "name", "level", "mb", "shield"}),
        **entry.stats(),
        text="\n".join(lines),
        notice=file.notice,
        calls_itself=entry.calls_itself,
        ability_keys=tuple(keys),
        manual=tuple(manuals),
        quick=tuple(manual for manual in manuals if manual.quick),
        triggers=triggers,
        grants=grants,
    )


def compile_set(data: Mapping[str, Any]) -> CardSet[WaifurCard]:
    file = SetFile.model_validate(data, context=LANGUAGE)
    compiled = tuple(_compile(file, entry) for entry in (*file.waifur, *file.program))
    powers = [
        power
        for card in compiled
        for power in (*card.manual, *(each for triggers in card.triggers.values() for each in triggers))
    ]
    programs = {name: block for power in powers for name, block in power.program.blocks()}
    return CardSet(file.name, as_source(data), compiled, programs)
