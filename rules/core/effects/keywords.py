"""A set's own keywords. Each is a macro, which is expanded as the set loads."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from rules.core.effects.control import Sequence
from rules.core.effects.terms import (
    Block,
    Condition,
    Conditions,
    Fx,
    Parsed,
    Step,
    all_hold,
    all_of,
    clauses,
    sentences,
)
from rules.core.text.voice import Voice

NUMBER, STEPS, TARGET = "$n", "$steps", "$target"


@dataclass(frozen=True, slots=True)
class Macro:
    name: str
    form: str
    """The key that its meaning was written under: "if", "do" or "passive"."""
    body: Any

    @property
    def takes(self) -> set[str]:
        return {each for each in _strings(self.body) if each in (NUMBER, f"-{NUMBER}", STEPS, TARGET)}

    @property
    def takes_a_number(self) -> bool:
        return bool(self.takes & {NUMBER, f"-{NUMBER}"})

    def usage(self, key: str) -> str:
        """How it is written on a card."""
        value = "2" if self.takes_a_number else "true"
        keys = [f"{key} = {value}", *["to = <a selector>"] * (TARGET in self.takes)]
        keys += ["do = <steps>"] * (STEPS in self.takes)
        return f'"{key}"' if keys == [f"{key} = true"] else f"{{ {', '.join(keys)} }}"

    def arguments(self, key: str, table: Mapping[str, Any]) -> dict[str, Any]:
        """A keyword with no number may have its one target, or its steps, in the number's place."""
        given = dict(table)
        value, takes = given.pop(key), self.takes
        if not self.takes_a_number and value is not True:
            given.setdefault("to" if TARGET in takes else "do", value)
        arguments = {{"to": TARGET, "do": STEPS}.get(name, name): each for name, each in given.items()}
        if self.takes_a_number and type(value) is int and 0 <= value <= 99:
            arguments[NUMBER] = value
        if arguments.keys() != {each.lstrip("-") for each in takes}:
            raise ValueError(f"{self.name} is written as {self.usage(key)}")
        return arguments

    def label(self, arguments: Mapping[str, Any]) -> str:
        return f"{self.name} {arguments[NUMBER]}" if NUMBER in arguments else self.name

    def expanded(self, arguments: Mapping[str, Any]) -> Any:
        """Only the first mention of the target picks it. The later ones are "it"."""
        left = dict(arguments)

        def filled(written: Any) -> Any:
            if isinstance(written, dict):
                return {key: filled(each) for key, each in written.items()}
            if isinstance(written, list):
                inner = [(each, filled(each)) for each in written]
                return [one for each, made in inner for one in (made if each == STEPS else [made])]
            if written == f"-{NUMBER}":
                return -left[NUMBER]
            if written == TARGET:
                target, left[TARGET] = left[TARGET], "it"
                return target
            return left.get(written, written) if isinstance(written, str) else written

        return filled(self.body)


def _strings(written: Any) -> Iterator[str]:
    if isinstance(written, str):
        yield written
    elif isinstance(written, dict | list):
        for each in written.values() if isinstance(written, dict) else written:
            yield from _strings(each)


class KeywordStep(Sequence):
    name: str
    label: str
    target: Annotated[Any, Parsed("target")] = None
    inner: Block = ()

    def uses_words(self) -> Iterable[str]:
        return (self.name,)

    @property
    def open_ended(self) -> bool:
        return bool(self.inner)

    @property
    def has_a_heading(self) -> bool:
        return bool(self.inner)

    def spread(self) -> Block:
        return (self,)

    def leaves(self, voice: Voice) -> Voice:
        return Step.leaves(self.model_copy(update={"target": None}), voice)

    def _lead(self, voice: Voice) -> tuple[str, Voice]:
        super().words(voice)
        return self.label + (f" {self.target.words(voice)}" if self.target else ""), replace(
            voice, strict=False
        )

    def words(self, voice: Voice) -> str:
        lead, lenient = self._lead(voice)
        return f"{lead}: {clauses(self.inner, lenient)}" if self.inner else lead

    def closing_words(self, voice: Voice) -> str:
        lead, lenient = self._lead(voice)
        return f"{lead}: {sentences(self.inner, lenient, closing=True)}" if self.inner else lead


class KeywordCondition(Condition):
    name: str
    label: str
    conditions: Conditions

    def uses_words(self) -> Iterable[str]:
        return (self.name,)

    def holds(self, fx: Fx) -> bool:
        return all_hold(self.conditions, fx)

    def on_met(self, fx: Fx) -> None:
        for condition in self.conditions:
            condition.on_met(fx)

    def keyword(self) -> str:
        return self.label

    def words(self, voice: Voice) -> str:
        all_of(self.conditions, voice)
        return f"{self.label} is met"
