"""The base classes of the effect language.

Each term holds its fields, its behaviour and its wording, so a card's text cannot drift from what the card
does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar, cast

from pydantic import BeforeValidator, GetCoreSchemaHandler, ValidationInfo
from pydantic_core import core_schema

from rules.core.engine.cards import Pool
from rules.core.engine.machine import Machine
from rules.core.engine.questions import Answer, Option
from rules.core.engine.state import Bindings, Frame, Origin
from rules.core.text.models import Model
from rules.core.text.voice import SEEN, Referent, Voice
from rules.core.text.wording import listed, one, sentence

if TYPE_CHECKING:
    from rules.core.effects.vocabulary import Vocabulary

M = TypeVar("M", bound=Machine[Any, Any])


class Part(Model):
    """Any part of an ability. A game's `Language` makes a subclass of it that has the game's vocabulary."""

    vocabulary: ClassVar[Vocabulary]

    @classmethod
    def fields_for(cls, vocabulary: Vocabulary) -> dict[str, Any]:
        """The fields that the vocabulary adds, as `create_model` takes them."""
        return {}

    @classmethod
    def example_for(cls, vocabulary: Vocabulary) -> str:
        return cls.example

    @property
    def given(self) -> dict[str, Any]:
        """The fields that were written, by their keys."""
        fields, given = type(self).model_fields, self.model_fields_set
        return {fields[name].alias or name: value for name, value in self.__dict__.items() if name in given}

    def watches(self) -> Iterable[str]:
        """What it adds to `CardSet.watches`."""
        return ()

    def uses_words(self) -> Iterable[str]:
        """The names that may be a set's own keywords, statuses or counters."""
        return ()


class Term(Part):
    """Written as a table that holds the term's first field, as in `{ mill = 2, deck = "opponent" }`.
    A term that needs no value may be written as its bare name."""

    written_as: ClassVar[str] = ""
    """Its key, if it inherits fields and so that is not its first."""

    @classmethod
    @cache
    def key(cls) -> str:
        name, first = next(iter(cls.model_fields.items()))
        return cls.written_as or first.alias or name

    @classmethod
    def keys(cls, vocabulary: Vocabulary) -> tuple[str, ...]:
        """Any of these says that a table is this term."""
        return (cls.key(),)

    def means(self) -> Any:
        """For a shorthand: what it stands for, as that would be written. It is replaced as the set loads."""
        return None

    def words(self, voice: Voice) -> str:
        """A clause with no capital and no full stop."""
        raise NotImplementedError


class Step(Term):
    def run(self, fx: Fx) -> None:
        raise NotImplementedError

    def possible(self, fx: Fx) -> bool:
        """Whether it could do anything. Must depend on public facts only."""
        return True

    def payable(self, fx: Fx) -> bool:
        """Whether it can be done in full, as a cost must. It may depend on the player's hidden cards."""
        return self.possible(fx)

    def worth_offering(self, fx: Fx) -> bool:
        """Whether the step is worth offering where it is optional."""
        return self.possible(fx)

    def blocks(self) -> Mapping[str, Block]:
        """The blocks nested in this step. Saved matches store their names, so never change one."""
        return {}

    @property
    def open_ended(self) -> bool:
        """Its words end with other steps', so a clause that followed would seem to be one of those."""
        return any(self.blocks().values())

    def spread(self) -> Block:
        """The steps that it is worded as."""
        return (self,)

    @property
    def has_a_heading(self) -> bool:
        """Its words start with a keyword and a colon, which would seem to head the later sentences too."""
        return False

    def leaves(self, voice: Voice) -> Voice:
        """The voice for the steps that follow, which can name what this one chose."""
        for value in self.given.values():
            if isinstance(value, Target):
                voice = value.leaves(voice)
        for block in self.blocks().values():
            voice = voice.keeping(after(block, voice))
        return voice

    @cached_property
    def _worded(self) -> dict[Voice, str]:
        return {}

    def words_kept(self, voice: Voice) -> str:
        """A step words its inner steps several ways, which would take time exponential in their depth."""
        if not self.blocks():
            return self.words(voice)
        if voice not in self._worded:
            self._worded[voice] = self.words(voice)
        return self._worded[voice]

    def prompt(self, voice: Voice) -> str:
        """Its words where its player is asked about it."""
        return self.words(voice)

    def closing_words(self, voice: Voice) -> str:
        """Its words as an ability's last step, where a keyword can head all that is left."""
        return self.words(voice)


class TargetedStep(Step):
    """A step that is possible only if it has something to act on."""

    def candidates(self, fx: Fx) -> Sized:
        raise NotImplementedError

    def possible(self, fx: Fx) -> bool:
        return bool(self.candidates(fx))


class Condition(Term):
    def holds(self, fx: Fx) -> bool:
        """Must depend on public facts only."""
        raise NotImplementedError

    @property
    def open_ended(self) -> bool:
        """Its words end with other conditions'."""
        return False

    def keyword(self) -> str | None:
        """The game's own name for the condition, which then stands in the text for its words."""
        return None

    def denial(self, voice: Voice) -> str:
        """The words for its opposite, if there are better than "it is not true that"."""
        return ""

    def on_met(self, fx: Fx) -> None:
        """Called when the condition is met, for a condition that triggers other cards."""


class Target(Part):
    """Whom or what a step is done to."""

    def matches(self, fx: Fx) -> list[Any]:
        """All that it could mean, on public facts."""
        raise NotImplementedError

    def choose(self, fx: Fx, among: list[Any] | None = None, prompt: str = "") -> list[Any]:
        """What it does mean, asking the player if there is a choice."""
        return self.matches(fx) if among is None else among

    @property
    def kinds(self) -> frozenset[str]:
        """Each `Thing.kind` that it could mean."""
        raise NotImplementedError

    @cached_property
    def picks(self) -> bool:
        return False

    def words(self, voice: Voice) -> str:
        raise NotImplementedError

    def all_of(self, voice: Voice) -> str:
        """All the matches together, as for a count."""
        return self.words(voice)

    def kinds_in(self, voice: Voice) -> frozenset[str]:
        """What it can select where it stands."""
        return self.kinds

    def must_be(self, kinds: frozenset[str], voice: Voice, key: str) -> None:
        if not (own := self.kinds_in(voice)) & kinds:
            voice.refuse(
                f"{key} is for {kind_words(kinds)}, and this selects {kind_words(own) if own else 'nothing'}"
            )

    def plural(self, voice: Voice) -> bool:
        """Whether its words take a plural verb."""
        raise NotImplementedError

    def leaves(self, voice: Voice) -> Voice:
        return voice


def kind_words(kinds: Iterable[str]) -> str:
    names = {"card": "a card that is not in play", "vt": "a VT", "other": "a card of the set's own type"}
    return listed([names.get(kind) or one(kind) for kind in sorted(kinds)], "or")


@dataclass(frozen=True, slots=True)
class Parsed:
    """Marks a field that the game's `Language` parses, which is the validation context."""

    form: type[Part] | str
    """A class of parts, or the name of one of `Language.forms`."""

    def __call__(self, written: Any, info: ValidationInfo) -> Any:
        return cast(Any, info.context).parse(self.form, written)

    def __get_pydantic_core_schema__(self, _: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(self)


@dataclass(frozen=True, slots=True)
class Named:
    """Marks a field that names an entry of the vocabulary or of the set, and then holds that entry."""

    noun: str

    def __call__(self, written: Any, info: ValidationInfo) -> Any:
        return cast(Any, info.context).entry(self.noun, written)

    def __get_pydantic_core_schema__(self, _: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(self)


def as_list(written: Any) -> Any:
    return written if isinstance(written, list | tuple) else [written]


one_or_many = BeforeValidator(as_list)

Block = Annotated[tuple[Annotated[Step, Parsed(Step)], ...], one_or_many]
Conditions = Annotated[tuple[Annotated[Condition, Parsed(Condition)], ...], one_or_many]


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

    def here(self) -> Frame:
        """A frame for the running step itself."""
        return Frame(self.program, self.seat, self.at, self.origin, self.bound)

    def enter(self, block: str, seat: int | None = None) -> None:
        self.match.then(self.frame(block, seat))

    def copy(self) -> EffectContext[M]:
        """Choosing changes "it", but the step's other fields mean the one that it began with."""
        return self.acting_as(self.seat)

    def acting_as(self, seat: int) -> EffectContext[M]:
        return EffectContext(self.match, seat, self.origin, self.bound, self.program, self.at)

    def ask(self, options: Iterable[Option], prompt: str = "", **how: Any) -> Answer:
        """Ask the acting player. The prompt is the step's own words unless another is given."""
        words = partial(_prompt, self.match.pool, self.origin.card, self.program, self.at, prompt)
        return self.match.ask(self.seat, words, options, **how)


Fx = EffectContext[Any]


def context_of(match: M, frame: Frame) -> EffectContext[M]:
    return EffectContext(match, frame.seat, frame.origin, frame.bound, frame.program, frame.at)


def _prompt(pool: Pool[Any], card: str, program: str, at: int, words: str) -> str:
    source = pool.cards[card]
    return f"{source.name}: {words or sentence(steps_of(pool, program)[at].prompt(source.voice))}"


class StepPostponed(Exception):  # noqa: N818
    """The running step has changed nothing, and has queued a frame that will run it again."""


@dataclass(frozen=True, slots=True)
class CompiledBlock:
    steps: Block

    def __call__(self, match: Machine[Any, Any], frame: Frame) -> None:
        """Run one step. The next gets a frame of its own, so a match can pause between."""
        program, seat, at, origin, steps = frame.program, frame.seat, frame.at, frame.origin, self.steps
        if not steps:
            return
        fx = EffectContext(match, seat, origin, frame.bound, program, at)
        try:
            steps[at].run(fx)
        except StepPostponed:
            return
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


def all_hold(conditions: Sequence[Condition], fx: Fx) -> bool:
    for condition in conditions:  # noqa: SIM110 - a generator costs more than the test
        if not condition.holds(fx):
            return False
    return True


def any_possible(block: Block, fx: Fx) -> bool:
    for step in block:  # noqa: SIM110 - a generator costs more than the test
        if step.possible(fx):
            return True
    return False


def _following(step: Step, voice: Voice) -> Voice:
    """Cards that were looked at are "them" for one step, after which that could mean others."""
    later, seen = step.leaves(voice), voice.referents.get(SEEN)
    if seen and seen.words in ("it", "them") and later.referents.get(SEEN) is seen:
        return later.naming(SEEN, seen._replace(words="the seen cards" if seen.plural else "the seen card"))
    return later


def after(block: Block, voice: Voice) -> Voice:
    for step in block:
        voice = _following(step, voice)
    return voice


def results_of(block: Block) -> set[str]:
    """The names to which its steps give a meaning."""
    return set(after(block, Voice()).referents)


def independent(block: Block) -> Block:
    """The steps that can be judged before the block runs: those that name no result of one before them."""
    marker = Referent("\0")

    def names_a_result(at: int) -> bool:
        voice = replace(Voice(), referents=dict.fromkeys(results_of(block[:at]), marker))
        return marker.words in block[at].words(voice)

    return tuple(step for at, step in enumerate(block) if not (at and names_a_result(at)))


def spread(block: Block) -> Block:
    return tuple(inner for step in block for inner in step.spread())


def all_of(conditions: Sequence[Condition], voice: Voice) -> str:
    """Brackets show where a condition that holds others stops."""
    several = len(conditions) > 1
    return " and ".join(
        f"({each.words(voice)})" if several and each.open_ended else each.words(voice) for each in conditions
    )


def _in_order(block: Block, voice: Voice) -> Iterator[tuple[Step, Voice]]:
    """Each step that it is worded as, with its voice."""
    for step in block:
        if (inner := step.spread()) and inner[0] is step:
            yield step, voice
        else:
            yield from _in_order(step.blocks()["steps"], voice)
        voice = _following(step, voice)


def clauses(block: Block, voice: Voice, *, closed: bool = False) -> str:
    """Brackets show where an open-ended step stops. `closed` says that more words follow the block."""
    worded, steps = [], list(_in_order(block, voice))
    for at, (step, own) in enumerate(steps, start=1):
        words = step.words_kept(own).removesuffix(".")
        worded.append(f"({words})" if step.open_ended and (closed or at < len(steps)) else words)
    return ", then ".join(worded) or voice.does("do nothing")


def sentences(block: Block, voice: Voice, *, closing: bool = False) -> str:
    worded, steps = [], list(_in_order(block, voice))
    for at, (step, own) in enumerate(steps, start=1):
        if closing and at == len(steps):
            worded.append(step.closing_words(own))
        else:
            worded.append(f"({step.words(own)})" if step.has_a_heading else step.words(own))
    return " ".join(map(sentence, worded))
