"""How a card's manual, auto and global effects are written in a set file, and how they read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules.core.effects.abilities import Ability
from rules.core.effects.language import Block, Conditions, Step, named_blocks
from rules.core.text.models import Model
from rules.core.text.wording import Voice, did_you_mean, listed, one
from rules.waifur.by_hand import ByHand
from rules.waifur.effects.selectors import THIS_WAIFUR, Amount, Selector, home_words
from rules.waifur.effects.verbs.attack import Attack
from rules.waifur.effects.verbs.boosts import Stat, stat_words
from rules.waifur.effects.verbs.cards import Cache, Charge, Discharge, Flush
from rules.waifur.effects.verbs.in_play import Delete, Disable
from rules.waifur.mechanics.triggers import EVENT_TYPES

MOST_STEPS = 40

_ZONES = {
    "any": "face up in any zone",
    "field": "on the field",
    "hand": "from your HAND",
    "cooldown": "face up in COOLDOWN",
}


def _headed(kind: str, notes: list[str], text: str) -> str:
    return f"{kind} ({', '.join(notes)}) — {text}" if notes else f"{kind} — {text}"


def _lowered(text: str) -> str:
    return text if text[:2].isupper() else text[0].lower() + text[1:]


def _steps(block: Block) -> list[Step]:
    return [step for _, inner in named_blocks("", block) for step in inner]


def _selectors(part: object) -> Iterator[Selector]:
    if isinstance(part, Selector):
        yield part
    elif isinstance(part, Model | dict | tuple):
        for inner in part if isinstance(part, tuple) else dict(part).values():
            yield from _selectors(inner)


def _check_it(effect: Model) -> None:
    """Refuses an "it" that comes before anything could have been picked."""
    for selector in _selectors(effect):
        if selector.card == "it" or selector.waifur == "its":
            raise ValueError('"it" means nothing here: it needs an earlier pick, or an occasion that has one')
        if selector.pick:
            return


class AbilitySpec(Ability):
    unique: bool = False
    """Once a turn, for all the player's cards of this name together."""

    @property
    def by_hand(self) -> bool:
        return any(isinstance(step, ByHand) for step in _steps((*self.cost, *self.do)))

    @property
    def printed(self) -> str:
        """Its words as they were given, if they are all that there is to it but an attack."""
        *before, last = self.do
        alone = not (self.conditions or self.cost) and before in ([], [self.attack])
        return last.by_hand if alone and isinstance(last, ByHand) else ""

    def notes(self, *others: str) -> list[str]:
        return [note for note in ("UNIQUE" * self.unique, *others, "by hand" * self.by_hand) if note]

    @property
    def attack(self) -> Attack | None:
        return self.do[0] if isinstance(self.do[0], Attack) else None

    @field_validator("cost", "do")
    @classmethod
    def _attacks_first(cls, block: Block, info: ValidationInfo) -> Block:
        steps, is_cost = _steps(block), info.field_name == "cost"
        if len(steps) > MOST_STEPS:
            raise ValueError(f"an effect has at most {MOST_STEPS} steps")
        if not issubclass(cls, ManualEffect) and block and (is_cost or isinstance(block[0], Attack)):
            raise ValueError("only a manual effect has a cost or attacks")
        if any(isinstance(step, Attack) for step in (steps if is_cost else steps[1:])):
            raise ValueError(
                "an attack must be its effect's first step, since its targets are fixed on declaring"
            )
        return block


class ManualEffect(AbilitySpec):
    """An effect that its player chooses to use."""

    quick: bool = False
    """It may also respond on the QUEUE, in either player's turn."""

    @model_validator(mode="after")
    def _names_what_it_uses(self) -> Self:
        # What a cost picks is forgotten by the time that the effect resolves.
        _check_it(self)
        _check_it(self.model_copy(update={"cost": ()}))
        return self

    @property
    def is_limited(self) -> bool:
        """Whether something stops it being used over and over for nothing (ruling 35)."""
        spends = (Discharge, Flush, Cache, Charge, Disable, Delete)
        return self.unique or self.attack is not None or any(isinstance(step, spends) for step in self.cost)

    def text(self, voice: Voice) -> str:
        notes = self.notes("quick" * self.quick)
        if self.printed:
            first = f"{self.attack.words(voice)}, then " if self.attack else ""
            return _headed("Manual", [*notes[:-1], first + notes[-1]], self.printed)
        if not (self.conditions and self.cost):
            return _headed("Manual", notes, self.words(voice))
        # The condition is checked before anything is paid, so it is read first too.
        tests = listed([condition.words(voice) for condition in self.conditions])
        paid = self.model_copy(update={"conditions": ()}).words(voice)
        return _headed("Manual", notes, f"If {tests}, {_lowered(paid)}")


class TriggeredEffect(AbilitySpec):
    """An auto or global effect that waits for an occasion."""

    on: str = Field(json_schema_extra={"enum": list(EVENT_TYPES)})
    """The occasion that sets it off."""
    by: Literal["this", "own", "ally", "another_ally", "enemy"] = "this"
    """Whose happening it waits for. "this" is the card itself, or else its waifur and her programs."""
    zone: Literal["any", "field", "hand", "cooldown"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up. One in the HAND is revealed."""

    @field_validator("on")
    @classmethod
    def _is_an_event(cls, name: str) -> str:
        if name not in EVENT_TYPES:
            raise ValueError(
                f"{name[:40]!r} is not one of {', '.join(EVENT_TYPES)}{did_you_mean(name, EVENT_TYPES)}"
            )
        return name

    @model_validator(mode="after")
    def _names_what_it_uses(self) -> Self:
        if not EVENT_TYPES[self.on].it:
            _check_it(self)
        if self.zone in ("hand", "cooldown") and self._awaits_own_waifur:
            raise ValueError("a card in the HAND or in COOLDOWN has no waifur, so say by whom: ally or enemy")
        return self

    @property
    def _awaits_own_waifur(self) -> bool:
        return self.by in ("this", "own") and EVENT_TYPES[self.on].subject != "player"

    @property
    def where(self) -> str:
        """Where it works as a global effect. Only the field can do for one that waits on its own waifur."""
        return "field" if self._awaits_own_waifur else self.zone

    def awaits_own_leaving(self, voice: Voice) -> bool:
        """Whether its own card is off the field by the time that it is set off."""
        if self.on == "waifur_deleted":
            return self.by in ("this", "own")
        return (
            self.by == "this" and self.on in ("delete", "cancelled", "return") and voice.this != THIS_WAIFUR
        )

    def _when(self, voice: Voice) -> str:
        subject, happens, _ = EVENT_TYPES[self.on]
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
        where = _ZONES[self.where] if kind == "Global" and not self.awaits_own_leaving(voice) else ""
        if self.printed:
            return _headed(kind, self.notes(where, _lowered(self._when(voice))), self.printed)
        body = self.words(replace(voice, it=EVENT_TYPES[self.on].it or voice.it))
        if self.conditions or not isinstance(self.do[0], ByHand):
            body = _lowered(body)
        return _headed(kind, self.notes(where), f"{self._when(voice)}, {body}")


class UntimedEffect(AbilitySpec):
    """A text-only auto or global effect with no occasion. Its player applies it whenever it is due."""

    zone: Literal["any", "field"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up, and "field" is installed."""

    @model_validator(mode="after")
    def _is_text(self) -> Self:
        if not self.by_hand:
            raise ValueError("say when it happens with on, as only a by_hand effect can do without")
        _check_it(self)
        return self

    def text(self, voice: Voice, kind: str) -> str:
        where = _ZONES["field"] if kind == "Global" and self.zone == "field" else ""
        return _headed(kind, self.notes(where), self.printed or self.words(voice))


class StandingEffect(Model):
    """Stats or tags that cards have for as long as the effect works."""

    grant: dict[Stat, Amount] = {}  # noqa: RUF012
    """How much to add to each stat."""
    tag: Literal["priority", "hidden"] | None = None
    """A tag to give."""
    to: Selector
    """The cards that have them."""
    conditions: Conditions = Field(default=(), alias="if")
    """It works only while all of these hold."""
    zone: Literal["any", "field"] = Field(default="any", alias="in")
    """Where a global effect's card must be. "any" is anywhere face up, and "field" is installed."""

    @model_validator(mode="after")
    def _gives_something(self) -> Self:
        if not (self.grant or self.tag) or self.to.pick:
            raise ValueError("a standing effect needs grant or tag, and cannot pick")
        _check_it(self)
        return self

    @property
    def where(self) -> str:
        """Where it works as a global effect. A card that is not installed has no waifur and no links."""
        return (
            self.zone
            if (self.to.waifur or self.to.programs) in ("ally", "another_ally", "enemy")
            else "field"
        )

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
        return _headed(kind, [_ZONES[self.where]] if kind == "Global" else [], text[0].upper() + text[1:])


def kind_of(written: Any) -> str:
    if isinstance(written, dict):
        return "triggered" if "on" in written else "untimed" if "do" in written else "standing"
    return "untimed" if isinstance(written, list) else "standing"
