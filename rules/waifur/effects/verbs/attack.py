"""ATTACK."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, Self, cast

from pydantic import Field, model_validator

from rules.core.effects import lasting
from rules.core.effects.amounts import Signed, spelt, value_of
from rules.core.effects.selectors import Pieces, ask_pieces
from rules.core.effects.terms import Block, Step, clauses, context_of, one_or_many, steps_of
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame, Lasting, Until
from rules.core.text.voice import IT, THAT, Referent, Voice
from rules.core.text.wording import listed, one, signed
from rules.waifur.effects.vocabulary import THIS_WAIFUR
from rules.waifur.effects.vocabulary.rule_changes import IGNORABLE, STATS
from rules.waifur.effects.vocabulary.selecting import A_PROGRAM, A_WAIFUR
from rules.waifur.mechanics import attacking, triggers
from rules.waifur.model.names import name_of, names_for
from rules.waifur.model.state import (
    ATTACK_END,
    MISSES,
    TARGETS,
    TEAM,
    Fx,
    Installed,
    Unit,
    Waifur,
    WaifurMatch,
)
from rules.waifur.turn import legality, resolving

MOST_HITS = 20


class Attack(Step):
    """ATTACK with a program's CRIT and PWR, which then disables it.

    A manual effect's first plain ATTACK is aimed as the effect is declared. Any other is aimed when its step
    is reached, and goes on the QUEUE by itself, to resolve before the next step.
    """

    example = '{ attack = "melee", hits = 2 }'

    attack: Literal["melee", "ranged", "printed"]
    """Its kind, which only other effects care about. "printed" is that of the program's own first ATTACK."""
    attacker: Pieces | None = Field(default=None, alias="with")
    """One of the player's enabled programs, if not this one."""
    on: Pieces | None = None
    """The enemy waifur that it is aimed at, if the player may not aim at any."""
    targets: int = Field(default=1, ge=1, le=TEAM)
    """How many enemy waifur it aims at."""
    hits: int = Field(default=1, ge=1, le=9)
    """How often it HITs each of them."""
    bonus: dict[Literal["crit", "pwr", "hits"], Signed] = {}  # noqa: RUF012
    """Added for just this ATTACK. It is worked out before the first HIT."""
    ignoring: Annotated[
        tuple[Literal["shield", "priority", "hidden"], ...], Field(max_length=3), one_or_many
    ] = ()
    """What just this ATTACK passes over."""
    on_hit: Block = ()
    """Steps for after each HIT. "it" is the waifur hit, and "that" the CDMG that she took."""

    @model_validator(mode="after")
    def _is_aimed_one_way(self) -> Self:
        if self.on and self.targets > 1:
            raise ValueError("give on or targets, not both")
        return self

    @property
    def can_be_declared(self) -> bool:
        """Whether it can be aimed before its effect's other steps are done."""
        return not (self.attacker or self.on or self.attack == "printed")

    def _is_declared(self, fx: Fx) -> bool:
        manuals = fx.match.cards[fx.origin.card].manual
        return any(each.attack and each.attack.step is self for each in manuals)

    def _style(self, fx: Fx, attacker: Unit) -> str:
        if self.attack != "printed":
            return self.attack
        return next((each.attack.style for each in fx.match.cards[attacker.card].manual if each.attack), "")

    def _open_to(self, fx: Fx, attacker: Unit) -> list[Waifur]:
        enemies = legality.attackable(fx.match, attacker)
        return [each for each in self.on.matches(fx) if each in enemies] if self.on else enemies

    def _attackers(self, fx: Fx) -> list[Installed]:
        return [
            each
            for each in (self.attacker or self.vocabulary.bare_target("this")).matches(fx)
            if isinstance(each, Installed)
            and each.seat == fx.seat
            and legality.can_attack(fx.match, each)
            and self._style(fx, each)
            and self._open_to(fx, each)
        ]

    def possible(self, fx: Fx) -> bool:
        return self._is_declared(fx) or bool(self._attackers(fx))

    def run(self, fx: Fx) -> None:
        if self._is_declared(fx):
            self.strike(fx, fx.origin.piece, self.attack)
            return
        attackers, before = self._attackers(fx), fx.copy()
        if self.attacker:
            attackers = self.attacker.choose(fx, attackers, "Which program attacks?")
        if attackers:
            self._declare(fx, attackers[0], self._open_to(before, attackers[0]))

    def _declare(self, fx: Fx, attacker: Unit, open_to: list[Waifur]) -> None:
        match, prompt = fx.match, "Attack whom?"
        if self.on:
            targets = self.on.choose(fx, open_to, prompt)
        else:
            targets = ask_pieces(self.vocabulary, fx, open_to, self.targets, prompt)
        if not targets:
            return
        legality.count_use(match, fx.seat, "attacks")
        names = names_for(match, targets, fx.seat)
        match.say(f"{PLAYER[fx.seat]}'s {name_of(match, attacker)} attacks {names}.", LogKind.ACTION)
        match.then(resolving.resolve_queue(at=match.state.serial))
        bound, style = {TARGETS: tuple(each.uid for each in targets)}, self._style(fx, attacker)
        frame = _strike(fx.seat, attacker.uid, fx.origin, bound={**bound, style: ()}, held=(fx.here(),))
        attacking.declare(match, attacker, frame, style)

    def bonuses(self, fx: Fx) -> dict[str, int]:
        """By key in `State.lasting`."""
        added = {str(stat): number for stat, amount in self.bonus.items() if (number := value_of(amount, fx))}
        return {**added, **{f"ignore:{each}": 0 for each in self.ignoring}}

    def add_bonuses(self, fx: Fx, attacker: Unit) -> None:
        end, source = Until(ATTACK_END, after=attacker.uid), Frame("", fx.seat, origin=fx.origin)
        for key, amount in self.bonuses(fx).items():
            if amount:
                words = f"have {signed(amount)} {STATS[key].label}"
            else:
                words = f"ignore {IGNORABLE[key.removeprefix('ignore:')].words}"
            fx.match.state.lasting += (Lasting(key, attacker.uid, amount, end, source, words),)

    def strike(self, fx: Fx, uid: int, style: str) -> None:
        match, attacker = fx.match, fx.match.state.unit(uid)
        if attacker is None or not attacker.enabled or not attacker.face_up:
            own = uid == fx.origin.piece
            match.say(
                f"{match.cards[fx.origin.card].name}'s attack fails." if own else "The attack fails.",
                entries="fizzling",
            )
            attacking.end_changes(match, uid)
            return
        if not any(map(match.state.unit, fx.bound[TARGETS])):
            match.say(
                f"{name_of(match, attacker)}'s attack fails, as its target is gone.", entries="fizzling"
            )
        elif MISSES in fx.bound:
            match.say(f"{name_of(match, attacker)} misses.", entries="hit")
            triggers.emit(match, "miss", attacker)
        else:
            if self.bonus or self.ignoring:
                self.add_bonuses(fx, attacker)
            hits = min(MOST_HITS, lasting.allowance(match, "hits", uid, self.hits))
            bound, on_hit = {TARGETS: fx.bound[TARGETS] * hits, style: ()}, (fx.frame("on_hit"),)
            match.then(attacking.hit(fx.seat, uid, bound=bound, held=on_hit * bool(self.on_hit)))
        match.then(attacking.disable_attacker(fx.seat, uid))

    def blocks(self) -> Mapping[str, Block]:
        return {"on_hit": self.on_hit}

    def _attacker_words(self, voice: Voice) -> str:
        if self.attacker is None:
            if voice.this == THIS_WAIFUR:
                voice.refuse("a waifur has no attack of her own: name a program, with with")
            return ""
        self.attacker.must_be(A_PROGRAM, voice, "with")
        if self.attacker.plural(voice) or not (self.attacker.definite or self.attacker.count == 1):
            voice.refuse("one program attacks at a time: give pick = 1, or use for_each")
        return f" using {self.attacker.words(voice)}"

    def _target_words(self, voice: Voice) -> str:
        if self.on:
            self.on.must_be(A_WAIFUR, voice, "on")
            return f" on {self.on.words(voice.naming_sides())}"
        return {1: "", TEAM: " on every enemy waifur"}.get(self.targets, f" on {self.targets} enemy waifur")

    def _bonus_words(self, voice: Voice) -> str:
        numbers: dict[str, Any] = {STATS[stat].label: spelt(n, voice) for stat, n in self.bonus.items()}
        added = " and ".join(f"{number.signed} {label}{number.tail}" for label, number in numbers.items())
        ignored = listed([IGNORABLE[each].words for each in self.ignoring]) if self.ignoring else ""
        return (added and f", with {added}") + (ignored and f", ignoring {ignored}")

    def words(self, voice: Voice) -> str:
        name = "ATTACK" if self.attack == "printed" else f"{self.attack.upper()} ATTACK"
        hits = f" that HITs {'twice' if self.hits == 2 else f'{self.hits} times'}" if self.hits > 1 else ""
        if not self.can_be_declared:
            name = f"{voice.does('make')} {one(name)}"
        aimed = f"{name}{self._attacker_words(voice)}{self._target_words(voice)}"
        if self.on or self.attacker:
            hits = hits.replace(" that HITs", ", HITting")
        on_hit = clauses(
            self.on_hit, voice.naming(IT, Referent("the waifur hit", kinds=A_WAIFUR)).naming(THAT)
        )
        return f"{aimed}{hits}{self._bonus_words(voice)}" + f"; on each HIT, {on_hit}" * bool(self.on_hit)


@rule("waifur.strike")
def _strike(match: WaifurMatch, frame: Frame) -> None:
    """The frame that it holds is the step's own, which must not be run: the later steps would follow it."""
    (held,) = frame.held
    bound = {name: each for name, each in held.bound.items() if name != MISSES} | dict(frame.bound)
    step = cast(Attack, steps_of(match.pool, held.program)[held.at])
    step.strike(
        context_of(match, replace(held, bound=bound)),
        frame.at,
        "melee" if "melee" in frame.bound else "ranged",
    )


TERMS = (Attack,)
