"""The effect language's control flow, which every game shares."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Literal

from pydantic import Field

from rules.core.effects import memory
from rules.core.effects.amounts import Positive, chosen, spelt, value_of
from rules.core.effects.selectors import Pieces
from rules.core.effects.terms import (
    Block,
    Conditions,
    Fx,
    Step,
    after,
    all_hold,
    all_of,
    any_possible,
    clauses,
    independent,
    results_of,
    spread,
)
from rules.core.effects.vocabulary import Vocabulary
from rules.core.engine import chance
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import PASS, Choice, Option
from rules.core.text.voice import IT, SEEN, THAT, THOSE, Referent, Voice
from rules.core.text.wording import capitalised, sentence, third_person

MOST_REPEATS = 20

_YES = Option("yes")
_FROM_THE_PLAYERS_SIDE = re.compile(r"\b(you|your|enemy|ally|opponent|this|otherwise)\b|[;:(]")


class Sequence(Step):
    """Several steps as one. A shorthand may stand for it."""

    example = "{ steps = [{ draw = 2 }, { discard = 1 }] }"

    steps: Block = Field(min_length=1)
    """The steps, in order."""

    def run(self, fx: Fx) -> None:
        fx.enter("steps")

    def possible(self, fx: Fx) -> bool:
        return any_possible(self.steps, fx)

    @cached_property
    def _price(self) -> Block:
        return independent(self.steps)

    def payable(self, fx: Fx) -> bool:
        return all(step.payable(fx) for step in self._price)

    def leaves(self, voice: Voice) -> Voice:
        """Its "it" ends with it, and its words do not show that, so a later "it" would be misread."""
        inner = after(self.steps, voice)
        later = voice.keeping(inner)
        return later if inner.referents.get(IT) is voice.referents.get(IT) else later.forgetting(IT)

    def blocks(self) -> Mapping[str, Block]:
        return {"steps": self.steps}

    def spread(self) -> Block:
        return spread(self.steps)

    def words(self, voice: Voice) -> str:
        return clauses(self.steps, voice)


def _branches(*branches: tuple[str, Block, Voice]) -> str:
    """Each block that has steps, after its opening words. Only the last may end in other steps."""
    written = [branch for branch in branches if branch[1]]
    return "; ".join(
        opening + clauses(block, voice, closed=at < len(written))
        for at, (opening, block, voice) in enumerate(written, start=1)
    )


class If(Step):
    """Do one thing if every condition holds, and optionally another if not."""

    example = "{ if = { hand_at_most = 3 }, then = { draw = 2 }, else = { draw = 1 } }"

    conditions: Conditions = Field(alias="if")
    """One condition, or a list of them."""
    then: Block
    """The steps to do if they all hold."""
    otherwise: Block = Field(default=(), alias="else")
    """The steps to do if not."""

    def run(self, fx: Fx) -> None:
        if all_hold(self.conditions, fx):
            for condition in self.conditions:
                condition.on_met(fx)
            fx.enter("then")
        elif self.otherwise:
            fx.enter("else")

    def possible(self, fx: Fx) -> bool:
        return any_possible(self.then if all_hold(self.conditions, fx) else self.otherwise, fx)

    def blocks(self) -> Mapping[str, Block]:
        return {"then": self.then, "else": self.otherwise}

    def words(self, voice: Voice) -> str:
        if not self.conditions:
            voice.refuse("if needs a condition")
        then = clauses(self.then, voice, closed=bool(self.otherwise))
        otherwise = f"; otherwise {clauses(self.otherwise, voice)}" if self.otherwise else ""
        return f"if {all_of(self.conditions, voice)}, {then}{otherwise}"


def _agrees(fx: Fx, steps: Block, judged: Block, *, in_full: bool) -> bool:
    """Asks the player. If the steps are a price, the question comes whether or not their hand can pay it."""
    if not (all if in_full else any)(step.worth_offering(fx) for step in judged):
        return False
    able = not in_full or all(step.payable(fx) for step in judged)
    labeller = partial(_yes, steps, fx.match.cards[fx.origin.card].voice)
    return fx.ask((_YES, PASS) if able else (PASS,), labeller=labeller, secret=in_full) == (_YES,)


def _yes(steps: Block, voice: Voice, option: Option) -> Choice | None:
    return Choice("Yes", detail=sentence(clauses(steps, voice))) if option == _YES else None


class May(Step):
    """Let the player decline. Nobody is asked about what could do nothing."""

    example = "{ may = { discard = 1 }, then = { draw = 2 } }"

    may: Block
    """The steps that are offered."""
    then: Block = ()
    """What follows if the player agrees. The offer must then be one that they can do in full."""
    otherwise: Block = Field(default=(), alias="else")
    """What follows if not."""

    @property
    def is_plain(self) -> bool:
        return not (self.then or self.otherwise)

    @cached_property
    def _judged(self) -> Block:
        return self.may if self.is_plain else independent(self.may)

    def run(self, fx: Fx) -> None:
        if _agrees(fx, self.may, self._judged, in_full=not self.is_plain):
            fx.enter("may")
        elif self.otherwise:
            fx.enter("else")

    def possible(self, fx: Fx) -> bool:
        offered = (any if self.is_plain else all)(step.worth_offering(fx) for step in self._judged)
        return offered or any_possible(self.otherwise, fx)

    def blocks(self) -> Mapping[str, Block]:
        return {"may": self.may + self.then, "else": self.otherwise}

    def words(self, voice: Voice) -> str:
        if not self.may:
            return clauses(self.otherwise, voice)
        bare = voice.after_may()
        plain = all(_is_imperative(step, bare) for step in spread(self.may)[:1])
        opening = f"{'' if voice.conjugated else 'you '}may {'' if plain else 'have this happen: '}"
        return _branches(
            (opening, self.may, bare if self.is_plain else bare.paying()),
            ("if you do, ", self.then, after(self.may, voice)),
            ("if you do not, ", self.otherwise, voice),
        )


class Try(Step):
    """Do something if it can be done in full, and go on according to whether it could."""

    example = "{ try = { discard = 2 }, then = { draw = 3 } }"

    attempt: Block = Field(alias="try", min_length=1)
    """The steps that must be done if they can be."""
    then: Block = ()
    """What follows if they were."""
    otherwise: Block = Field(default=(), alias="else")
    """What happens if they could not be."""

    @cached_property
    def _price(self) -> Block:
        return independent(self.attempt)

    def run(self, fx: Fx) -> None:
        able = all(step.payable(fx) for step in self._price)
        if able != all(step.possible(fx) for step in self._price):
            fx.match.mark_irreversible()
        fx.enter("try" if able else "else")

    def possible(self, fx: Fx) -> bool:
        return all(step.possible(fx) for step in self._price) or any_possible(self.otherwise, fx)

    def blocks(self) -> Mapping[str, Block]:
        return {"try": self.attempt + self.then, "else": self.otherwise}

    def words(self, voice: Voice) -> str:
        return _branches(
            ("if you can, ", self.attempt, voice.paying()),
            ("if you do, ", self.then, after(self.attempt, voice)),
            ("if you cannot, ", self.otherwise, voice),
        )


def _is_imperative(step: Step, voice: Voice) -> bool:
    """Whether its words start with a verb, of which the acting player is the subject."""
    voice = replace(voice, strict=False)  # It may name what an earlier step of its block picked.
    plain, conjugated = (
        step.words_kept(each).split()[0] for each in (voice.after_may(), voice.about_another())
    )
    return conjugated == "may" or (conjugated != plain and conjugated == third_person(plain))


def _done_by(who: str, block: Block, voice: Voice, *, closed: bool = False) -> str:
    """Steps that would be unclear in the third person are quoted, as they would read to that player."""
    words = clauses(block, voice.about_another(), closed=closed)
    if _FROM_THE_PLAYERS_SIDE.search(words) or not all(_is_imperative(step, voice) for step in spread(block)):
        return f"{who} does this: “{clauses(block, voice.after_may())}”"
    return f"{who} {words}"


class Unless(Step):
    """Do something, unless the opponent chooses to pay a price."""

    example = "{ unless = { discard = 1 }, do = { draw = 2 } }"

    unless: Block = Field(min_length=1)
    """The price, read from the opponent's side. They must be able to pay it in full."""
    do: Block = Field(min_length=1)
    """The player's steps, if it is not paid."""

    @cached_property
    def _price(self) -> Block:
        return independent(self.unless)

    def run(self, fx: Fx) -> None:
        if _agrees(fx.acting_as(1 - fx.seat), self.unless, self._price, in_full=True):
            fx.enter("unless", 1 - fx.seat)
        else:
            fx.enter("do")

    def possible(self, fx: Fx) -> bool:
        return any_possible(self.do, fx)

    def blocks(self) -> Mapping[str, Block]:
        return {"unless": self.unless, "do": self.do}

    def prompt(self, voice: Voice) -> str:
        price = clauses(self.unless, voice.paying())
        return f"you may {price}. If not, {_done_by('your opponent', self.do, voice)}"

    def words(self, voice: Voice) -> str:
        price = _done_by("your opponent", self.unless, voice.disowning().paying(), closed=True)
        return f"unless {price}, {clauses(self.do, voice)}"

    def leaves(self, voice: Voice) -> Voice:
        return super().leaves(voice).disowning()


class Choose(Step):
    """Let the player pick among several effects."""

    example = "{ choose = [{ draw = 1 }, { mill = 2 }] }"

    choose: tuple[Block, ...] = Field(min_length=2)
    """The effects, each a step or a list of steps."""
    pick: int = Field(default=1, ge=1, le=5)
    """How many different ones. They are done in the order that they are listed."""

    def run(self, fx: Fx) -> None:
        modes = (
            Option("mode", ref=index) for index, mode in enumerate(self.choose) if any_possible(mode, fx)
        )
        prompt = f"Choose {'one' if self.pick == 1 else self.pick}."
        labeller = partial(self._label, fx.match.cards[fx.origin.card].voice)
        for mode in sorted(fx.ask(modes, prompt, count=self.pick, labeller=labeller)):
            fx.enter(str(mode.ref))

    def _label(self, voice: Voice, option: Option) -> Choice:
        return Choice(capitalised(clauses(self.choose[option.ref], voice)))

    def possible(self, fx: Fx) -> bool:
        return any(any_possible(mode, fx) for mode in self.choose)

    def blocks(self) -> Mapping[str, Block]:
        return {str(index): mode for index, mode in enumerate(self.choose)}

    def words(self, voice: Voice) -> str:
        if self.pick >= len(self.choose):
            voice.refuse(f"pick must be less than the number of effects, which is {len(self.choose)}")
        modes = [
            f"({clauses(mode, voice)})" if len(spread(mode)) > 1 else clauses(mode, voice, closed=True)
            for mode in self.choose
        ]
        return ("either " if self.pick == 1 else f"{voice.does('choose')} {self.pick}: ") + " or ".join(modes)


class Opponent(Step):
    """The opponent does these steps, and makes their choices."""

    example = "{ opponent = { discard = 1 } }"

    opponent: Block
    """The steps, read from the opponent's side."""

    def run(self, fx: Fx) -> None:
        fx.enter("do", 1 - fx.seat)

    def possible(self, fx: Fx) -> bool:
        return any_possible(self.opponent, fx.acting_as(1 - fx.seat))

    def blocks(self) -> Mapping[str, Block]:
        return {"do": self.opponent}

    def leaves(self, voice: Voice) -> Voice:
        return super().leaves(voice).disowning()

    def words(self, voice: Voice) -> str:
        return _done_by(f"{voice.your} opponent", self.opponent, voice.disowning())


def _each_time(block: Block, voice: Voice) -> Voice:
    """The voice for steps that run several times. Cards that they name anew are not the same next time."""
    return voice.forgetting(*results_of(block) & {THOSE, SEEN})


def _enter_again(fx: Fx, seat: int | None = None) -> None:
    """Each time round starts with the "that" of before the first."""
    memory.keep_amount(fx)
    fx.enter("do", seat)


class EachPlayer(Step):
    """The card's player does these steps, and then the opponent."""

    example = "{ each_player = { draw = 1 } }"

    each_player: Block
    """The steps, read from each side in turn."""

    def run(self, fx: Fx) -> None:
        fx.enter("do")
        _enter_again(fx, 1 - fx.seat)

    def possible(self, fx: Fx) -> bool:
        return any_possible(self.each_player, fx) or any_possible(self.each_player, fx.acting_as(1 - fx.seat))

    def blocks(self) -> Mapping[str, Block]:
        return {"do": self.each_player}

    def leaves(self, voice: Voice) -> Voice:
        return voice.forgetting(*results_of(self.each_player) - {IT})

    def words(self, voice: Voice) -> str:
        return _done_by("each player", self.each_player, _each_time(self.each_player, voice).disowning())


class Select(Step):
    """Pick cards in play, which later steps call "it"."""

    example = '{ select = "host" }'

    select: Pieces
    """Which cards."""

    def run(self, fx: Fx) -> None:
        pieces = self.select.choose(fx)
        fx.bind(IT, [piece.uid for piece in pieces])
        if pieces and self.select.picks:
            fx.match.say(f"{PLAYER[fx.seat]} chooses {self.vocabulary.names(fx.match, pieces, fx.seat)}.")

    def possible(self, fx: Fx) -> bool:
        return bool(self.select.matches(fx))

    def leaves(self, voice: Voice) -> Voice:
        return self.select.chosen(voice)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('choose')} {self.select.words(voice)}"


class ForEach(Step):
    """Do these once for each card in play that matches, with that card as "it"."""

    example = '{ for_each = "host", do = { draw = 1 } }'

    for_each: Pieces
    """Which cards."""
    do: Block
    """The steps for each."""

    def run(self, fx: Fx) -> None:
        for piece in self.for_each.choose(fx):
            fx.bind(IT, (piece.uid,))
            _enter_again(fx)

    def possible(self, fx: Fx) -> bool:
        return bool(self.for_each.matches(fx))

    def blocks(self) -> Mapping[str, Block]:
        return {"do": self.do}

    def leaves(self, voice: Voice) -> Voice:
        return voice.forgetting(IT, *results_of(self.do))

    def words(self, voice: Voice) -> str:
        it = self.for_each
        noun = it.noun.singular
        each = Referent(
            f"{'the chosen' if noun == 'card' else 'that'} {noun}",
            whose=it.owner(voice),
            kinds=it.kinds_in(voice),
        )
        return f"for {it.words(voice)}, {clauses(self.do, _each_time(self.do, voice).naming(IT, each))}"


class Repeat(Step):
    """Do these several times over, with fresh choices each time."""

    example = "{ repeat = 3, do = { mill = 1 } }"

    repeat: Positive
    """How many times, up to 20."""
    do: Block = Field(min_length=1)
    """The steps."""

    def run(self, fx: Fx) -> None:
        for _ in range(min(chosen(self.repeat, fx, MOST_REPEATS), MOST_REPEATS)):
            _enter_again(fx)

    def possible(self, fx: Fx) -> bool:
        return value_of(self.repeat, fx) > 0 and any_possible(self.do, fx)

    def blocks(self) -> Mapping[str, Block]:
        return {"do": self.do}

    def words(self, voice: Voice) -> str:
        if isinstance(self.repeat, int) and self.repeat > MOST_REPEATS:
            voice.refuse(f"repeat is at most {MOST_REPEATS}")
        times = spelt(self.repeat, voice)
        unit = "time" if times.number in ("1", "up to 1") else "times"
        steps = clauses(self.do, _each_time(self.do, voice))
        return f"{voice.does('do')} this {times.number} {unit}{times.tail}: {steps}"


class Roll(Step):
    """Roll a die. Later steps call the result "that"."""

    example = "{ roll = 6 }"

    roll: int = Field(ge=2, le=20)
    """How many sides it has."""

    def run(self, fx: Fx) -> None:
        fx.match.mark_irreversible()
        (face,) = chance.sample(fx.match.state, range(1, self.roll + 1))
        memory.remember_amount(fx, face)
        fx.match.say(f"{PLAYER[fx.seat]} rolls {'an' if face in (8, 11, 18) else 'a'} {face}.")

    def leaves(self, voice: Voice) -> Voice:
        return voice.naming(THAT)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('roll')} a die" + f" with {self.roll} sides" * (self.roll != 6)


class Flip(Step):
    """Flip a coin."""

    example = "{ heads = { draw = 2 }, tails = { discard = 1 } }"

    heads: Block = ()
    """The steps on heads."""
    tails: Block = ()
    """The steps on tails."""

    @classmethod
    def keys(cls, vocabulary: Vocabulary) -> tuple[str, ...]:
        return "heads", "tails"

    def run(self, fx: Fx) -> None:
        fx.match.mark_irreversible()
        (face,) = chance.sample(fx.match.state, ("heads", "tails"))
        fx.match.say(f"{PLAYER[fx.seat]} flips a coin: {face}.")
        if getattr(self, face):
            fx.enter(face)

    def possible(self, fx: Fx) -> bool:
        return not (self.heads or self.tails) or any_possible(self.heads + self.tails, fx)

    def blocks(self) -> Mapping[str, Block]:
        return {"heads": self.heads, "tails": self.tails}

    def words(self, voice: Voice) -> str:
        faces = _branches(("on heads, ", self.heads, voice), ("on tails, ", self.tails, voice))
        return f"{voice.does('flip')} a coin" + (faces and f": {faces}")


class Win(Step):
    """The player wins the game."""

    example = '"win"'

    win: Literal[True]
    """Written as just its name."""

    def run(self, fx: Fx) -> None:
        name = fx.match.cards[fx.origin.card].name
        fx.match.finish(fx.seat, f"{PLAYER[fx.seat]} wins by the effect of {name}.")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('win')} the game"


TERMS = (
    Sequence,
    If,
    May,
    Try,
    Unless,
    Choose,
    Opponent,
    EachPlayer,
    Select,
    ForEach,
    Repeat,
    Roll,
    Flip,
    Win,
)
