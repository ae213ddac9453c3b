"""How a card's manual, auto and global effects are written in a set file, and how they read."""

from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.core.abilities import Ability
from rules.core.language import Conditions, Model, named_blocks
from rules.core.wording import Voice, listed, one
from rules.waifur.occasions import OCCASIONS
from rules.waifur.selectors import THIS_WAIFUR, Amount, Selector, home_words
from rules.waifur.verbs.attack import Attack
from rules.waifur.verbs.cards import Cache, Charge, Discharge, Flush
from rules.waifur.verbs.marks import Delete, Disable, Stat, stat_words

_ZONES = {"field": "on the field", "hand": "from your HAND", "cooldown": "face up in COOLDOWN"}


def _headed(kind: str, notes: list[str], text: str) -> str:
    return f"{kind} ({', '.join(notes)}) — {text}" if notes else f"{kind} — {text}"


def _lowered(text: str) -> str:
    return text if text[:2].isupper() else text[0].lower() + text[1:]


class Effect(Ability):
    unique: bool = False

    @property
    def attack(self) -> Attack | None:
        return self.do[0] if isinstance(self.do[0], Attack) else None

    @model_validator(mode="after")
    def _attacks_first(self) -> Self:
        steps = [step for _, block in named_blocks("", (*self.do, *self.cost)) for step in block]
        if any(isinstance(step, Attack) for step in steps[1:]):
            raise ValueError(
                "an attack must be its effect's first step, since its targets are fixed on declaring"
            )
        return self


class ManualEffect(Effect):
    quick: bool = False

    @property
    def is_limited(self) -> bool:
        """Whether something stops it being used over and over for nothing (ruling 35)."""
        spends = (Discharge, Flush, Cache, Charge, Disable, Delete)
        return self.unique or self.attack is not None or any(isinstance(step, spends) for step in self.cost)

    def text(self, voice: Voice) -> str:
        notes = [note for note, applies in (("UNIQUE", self.unique), ("quick", self.quick)) if applies]
        if not (self.conditions and self.cost):
            return _headed("Manual", notes, self.words(voice))
        # The condition is checked before anything is paid, so it is read first too.
        tests = listed([condition.words(voice) for condition in self.conditions])
        paid = self.model_copy(update={"conditions": ()}).words(voice)
        return _headed("Manual", notes, f"If {tests}, {_lowered(paid)}")


class TriggeredEffect(Effect):
    on: str
    by: Literal["this", "own", "ally", "another_ally", "enemy"] = "this"
    """Whose happening it waits for. "this" is the card itself, or else its waifur and her programs."""
    zone: Literal["field", "hand", "cooldown"] = Field(default="field", alias="in")

    @field_validator("on")
    @classmethod
    def _is_an_occasion(cls, name: str) -> str:
        if name not in OCCASIONS:
            raise ValueError(f"{name!r} is not one of {', '.join(OCCASIONS)}")
        return name

    @model_validator(mode="after")
    def _is_free(self) -> Self:
        if self.cost or self.attack:
            raise ValueError("only a manual effect has a cost or attacks")
        if self.zone != "field" and self.by in ("this", "own") and OCCASIONS[self.on].subject != "player":
            raise ValueError("a card in the HAND or in COOLDOWN has no waifur, so say by whom: ally or enemy")
        return self

    def awaits_own_leaving(self, voice: Voice) -> bool:
        """Whether its own card is off the field by the time that it is set off."""
        if self.on == "waifur_deleted":
            return self.by in ("this", "own")
        return (
            self.by == "this" and self.on in ("delete", "cancelled", "return") and voice.this != THIS_WAIFUR
        )

    def _when(self, voice: Voice) -> str:
        subject, happens, _ = OCCASIONS[self.on]
        if subject == "player":
            whose = "your opponent's" if self.by == "enemy" else "your"
            return f"At the {happens} of {whose} turn"
        hers = home_words(voice) if subject == "waifur" else f"a program on {home_words(voice)}"
        who = {"this": hers, "own": hers, "another_ally": f"another ally {subject}"}
        if subject == "program" and voice.this == THIS_WAIFUR:
            who["another_ally"] = "an ally program on another waifur"
        elif subject == "program":
            who["this"] = voice.this
        return f"When {who.get(self.by) or one(f'{self.by} {subject}')} {happens}"

    def text(self, voice: Voice, kind: str) -> str:
        notes = ["UNIQUE"] if self.unique else []
        if kind == "Global" and not self.awaits_own_leaving(voice):
            notes.append(_ZONES[self.zone])
        body = self.words(replace(voice, it=OCCASIONS[self.on].it or voice.it))
        return _headed(kind, notes, f"{self._when(voice)}, {_lowered(body)}")


class StandingEffect(Model):
    """Stats or tags that cards have for as long as the effect works."""

    grant: dict[Stat, Amount] = {}  # noqa: RUF012
    tag: Literal["priority", "hidden"] | None = None
    to: Selector
    conditions: Conditions = Field(default=(), alias="if")

    @model_validator(mode="after")
    def _gives_something(self) -> Self:
        if not (self.grant or self.tag) or self.to.pick:
            raise ValueError("a standing effect needs grant or tag, and cannot pick")
        return self

    @property
    def amounts(self) -> dict[str, Amount]:
        return {str(stat): amount for stat, amount in self.grant.items()} | (
            {self.tag: 1} if self.tag else {}
        )

    def text(self, voice: Voice, kind: str) -> str:
        stats = stat_words({str(stat): amount for stat, amount in self.grant.items()}, voice)
        gifts = listed([gift for gift in (stats, self.tag and f"[{self.tag.upper()}]") if gift])
        tests = listed([condition.words(voice) for condition in self.conditions])
        text = f"{f'while {tests}, ' if tests else ''}{self.to.words(voice)} has {gifts}."
        return _headed(kind, [_ZONES["field"]] if kind == "Global" else [], text[0].upper() + text[1:])


def kind_of(written: Any) -> str:
    return "triggered" if isinstance(written, dict) and "on" in written else "standing"
