"""The base classes of the effect language.

Each term (a step or a condition) holds its fields, its behaviour and its wording, so a card's text cannot
drift from what the card does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, Generic, TypeVar, cast

from pydantic import (
    BeforeValidator,
    PlainValidator,
    ValidationInfo,
)

from rules.core.engine.cards import Pool
from rules.core.engine.machine import Machine
from rules.core.engine.questions import Answer, Option
from rules.core.engine.state import Bindings, Frame, Origin
from rules.core.text.models import Model
from rules.core.text.wording import Voice, did_you_mean, sentence

M = TypeVar("M", bound=Machine[Any, Any])

DEEPEST = 16
"""How deeply steps may be nested."""


class Term(Model):
    """Written as a table that holds the term's first field, as in `{ mill = 2, deck = "opponent" }`.
    A term that needs no value may be written as its bare name."""

    @classmethod
    def key(cls) -> str:
        name, first = next(iter(cls.model_fields.items()))
        return first.alias or name

    def words(self, voice: Voice) -> str:
        """A clause with no capital and no full stop."""
        raise NotImplementedError


class Step(Term):
    def run(self, fx: EffectContext[Any]) -> None:
        raise NotImplementedError

    def possible(self, fx: EffectContext[Any]) -> bool:
        """Must depend on public facts only."""
        return True

    def worth_offering(self, fx: EffectContext[Any]) -> bool:
        """Whether the step is worth offering where it is optional."""
        return self.possible(fx)

    def blocks(self) -> Mapping[str, Block]:
        """The blocks nested in this step. Saved matches store their names, so never change one."""
        return {}


class TargetedStep(Step):
    """A step that is possible only if it has something to act on."""

    def candidates(self, fx: EffectContext[Any]) -> Sized:
        raise NotImplementedError

    def possible(self, fx: EffectContext[Any]) -> bool:
        return bool(self.candidates(fx))


class Condition(Term):
    def holds(self, fx: EffectContext[Any]) -> bool:
        raise NotImplementedError

    def keyword(self) -> str | None:
        """The game's own name for the condition, which then stands in the text for its words."""
        return None

    def on_met(self, fx: EffectContext[Any]) -> None:
        """Called when the condition is met, for a condition that triggers other cards."""


class Language:
    """A game's terms. It is the validation context of the game's set files."""

    def __init__(self, terms: Iterable[type[Term]]) -> None:
        self.terms = tuple(terms)
        self._depth = 0
        self._families: dict[type[Term], dict[str, type[Term]]] = {}

    def named(self, family: type[Term]) -> Mapping[str, type[Term]]:
        if family not in self._families:
            self._families[family] = {term.key(): term for term in self.terms if issubclass(term, family)}
        return self._families[family]

    @cached_property
    def _within_a_step(self) -> Language:
        deeper = copy(self)
        deeper._depth += 1
        return deeper

    def parse(self, family: type[Term], written: Any) -> Term:
        known = self.named(family)
        table = {written: True} if isinstance(written, str) else written
        noun = family.__name__.lower()
        if not isinstance(table, dict) or not table:
            raise ValueError(f"a {noun} is a name or a table")
        if family is Step and self._depth == DEEPEST:
            raise ValueError(f"effects are nested more than {DEEPEST} deep, which is the limit")
        for key in table:
            if key in known:
                return known[key].model_validate(
                    table, context=self._within_a_step if family is Step else self
                )
        unknown = next(iter(table))
        raise ValueError(f"no {noun} is called {unknown!r}{did_you_mean(unknown, known)}")


@dataclass(frozen=True, slots=True)
class TermParser:
    family: type[Term]

    def __call__(self, written: Any, info: ValidationInfo) -> Term:
        assert isinstance(info.context, Language)
        return info.context.parse(self.family, written)


def as_list(written: Any) -> Any:
    return written if isinstance(written, list) else [written]


one_or_many = BeforeValidator(as_list)

Block = Annotated[tuple[Annotated[Step, PlainValidator(TermParser(Step))], ...], one_or_many]
Conditions = Annotated[tuple[Annotated[Condition, PlainValidator(TermParser(Condition))], ...], one_or_many]


@dataclass(slots=True, eq=False)
class EffectContext(Generic[M]):
    """What a step runs with: the match, whose effect it is, and the values bound so far."""

    match: M
    seat: int
    origin: Origin
    bound: Bindings
    program: str = ""
    at: int = 0

    def bind(self, name: str, values: Iterable[int]) -> None:
        """Bind a name to some values for the rest of this block."""
        self.bound = {**self.bound, name: tuple(values)}

    def frame(self, block: str, seat: int | None = None) -> Frame:
        """A frame for one of the running step's blocks."""
        name = block_name(self.program, self.at, block)
        return Frame(name, self.seat if seat is None else seat, 0, self.origin, self.bound)

    def enter(self, block: str, seat: int | None = None) -> None:
        self.match.then(self.frame(block, seat))

    def acting_as(self, seat: int) -> EffectContext[M]:
        return EffectContext(self.match, seat, self.origin, self.bound, self.program, self.at)

    def ask(self, options: Iterable[Option], prompt: str = "", **how: Any) -> Answer:
        """Ask the acting player. The prompt is the step's own words unless another is given."""
        words = partial(_prompt, self.match.pool, self.origin.card, self.program, self.at, prompt)
        return self.match.ask(self.seat, words, options, **how)


def _prompt(pool: Pool[Any], card: str, program: str, at: int, words: str) -> str:
    source = pool.cards[card]
    return (
        f"{source.name}: {words or sentence(steps_of(pool, program)[at].words(Voice(source.calls_itself)))}"
    )


@dataclass(frozen=True, slots=True)
class CompiledBlock:
    steps: Block

    def __call__(self, match: Machine[Any, Any], frame: Frame) -> None:
        """Run one step. The next gets a frame of its own, so a match can pause between."""
        program, seat, at, origin, steps = frame.program, frame.seat, frame.at, frame.origin, self.steps
        if not steps:
            return
        fx = EffectContext(match, seat, origin, frame.bound, program, at)
        steps[at].run(fx)
        if at + 1 < len(steps):
            match.then(Frame(program, seat, at + 1, origin, fx.bound))


def steps_of(pool: Pool[Any], program: str) -> Block:
    return cast(CompiledBlock, pool.programs[program]).steps


def block_name(program: str, at: int, block: str) -> str:
    return f"{program}/{at}.{block}"


def named_blocks(name: str, block: Block) -> Iterator[tuple[str, Block]]:
    """A block and all that it holds, by the names that frames use."""
    yield name, block
    for at, step in enumerate(block):
        for key, inner in step.blocks().items():
            yield from named_blocks(block_name(name, at, key), inner)


def all_steps(block: Block) -> list[Step]:
    """With those nested in other steps."""
    return [step for _, inner in named_blocks("", block) for step in inner]


def all_hold(conditions: Sequence[Condition], fx: EffectContext[Any]) -> bool:
    return all(condition.holds(fx) for condition in conditions)


def any_possible(block: Block, fx: EffectContext[Any]) -> bool:
    for step in block:  # noqa: SIM110 - a generator costs more than the test
        if step.possible(fx):
            return True
    return False


def clauses(block: Block, voice: Voice) -> str:
    return ", then ".join(step.words(voice) for step in block)


def sentences(block: Block, voice: Voice) -> str:
    return " ".join(sentence(step.words(voice)) for step in block)
