"""What effects that are in force, or still to come, are worth to a player. It knows no card by name.

A game's computer player gives the rates, in its own unit.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from rules.core.effects import lasting, picking
from rules.core.effects.amounts import value_of
from rules.core.effects.changes import LOST, Change
from rules.core.effects.control import Choose, EachPlayer, May, Opponent, Select, Win
from rules.core.effects.lasting import AnyMachine
from rules.core.effects.marks import Give
from rules.core.effects.moving import Send
from rules.core.effects.players import PLAYERS
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Block, Fx, Step, Target, context_of, steps_of
from rules.core.effects.vocabulary import TURN_END
from rules.core.engine.state import Lasting, State, Until

TURN_WEIGHTS = (1.0, 1.0, 0.8, 0.6, 0.4, 0.4)
"""How much this turn counts, and each of those that follow."""
MOST_COUNTED = 5
"""A larger amount is seldom of more use."""
CERTAINTY = 0.8
"""How much of a delayed effect counts as done."""
TRIGGERS_A_TURN = 0.4
BARE_MARK = 0.2
"""For a status or counter that does nothing itself. Some card of whoever gave it has a use for it."""
UNKNOWN_STEP = 0.4
"""Most steps do their own player some good."""
WINNING = 100.0

FOREVER = Until(lasting.FOREVER)


class When(Enum):
    """The turns on which a change matters, as its target's player sees them."""

    OWN = auto()
    COMING = auto()
    """Their own that have yet to begin."""
    OPPOSING = auto()
    ALWAYS = auto()


class Rate(NamedTuple):
    worth: float
    """To the target's player, for one turn and for each point of it."""
    when: When


class Verb(NamedTuple):
    worth: float
    """To the player of each card that it is done to. With no `target`, to the player who does it."""
    amount: str = ""
    """The names of the step's fields."""
    target: str = ""


def rates(when: When, worth: float, *keys: str) -> dict[str, Rate]:
    return dict.fromkeys(keys, Rate(worth, when))


def _size(key: str, amount: int, change: Any) -> float:
    family, _, name = key.partition(":")
    fields = vars(change) if change else {}  # asking a model for a field that it lacks is slow
    narrowed = fields.get("what") or fields.get("by") or fields.get("kind")
    if family == "limit":
        size = 1 / (1 + amount)
    elif family == "prevent" and amount:
        size = amount / (1 + amount)
    elif name:
        size = -1.0 if amount == LOST else 1.0
    else:
        size = max(-MOST_COUNTED, min(MOST_COUNTED, amount))
    return size / 2 if narrowed else size


@dataclass(frozen=True, kw_only=True)
class Valuation:
    changes: Mapping[str, Rate]
    """By key in `State.lasting` or, for a trait, by its name."""
    counted: frozenset[str]
    """Those that the game's evaluation reads for itself while they are in force."""
    verbs: Mapping[str, Verb]
    """By the step's key."""
    zones: Mapping[str, float]
    """A card in each, and with "" a card in play."""
    relevance: Callable[[Any, str, Any], float]
    """By match, key and piece: how much a change or a verb matters to it, where 1 is usual."""
    turns_to: Callable[[Any, str], int]
    """By state: how many turns, this one included, come before one of the game's points in nobody's turn."""

    def span(self, state: State, until: Until) -> range:
        """The turns on which something is in force. This turn is 0."""
        if until.point in (lasting.FOREVER, lasting.SOURCE_LEAVES):
            return range(99)
        if until.seat < 0:
            return range(1 if until.point == TURN_END else self.turns_to(state, until.point))
        ends_now = until.point == TURN_END and state.turn > until.after
        last = 1 if until.seat != state.player else 0 if ends_now else 2
        return range(last if until.during else 0, last + (until.point == TURN_END))

    def turns(self, state: State, until: Until, when: When, seat: int) -> float:
        """The weight of the turns until then on which it matters to the seat."""
        span, own = self.span(state, until), int(state.player != seat)
        weights = [(at, weight) for at, weight in enumerate(TURN_WEIGHTS) if at in span]
        if when is When.ALWAYS:
            return sum(weight for _, weight in weights) / 2
        parity, first = own ^ (when is When.OPPOSING), int(when is When.COMING)
        return sum(weight for at, weight in weights if at % 2 == parity and at >= first)

    def bonuses(self, match: AnyMachine, key: str, most: float = 99) -> Mapping[int, float]:
        """As `lasting.bonuses`, but what has an end counts for the turns that it has left, up to `most`."""
        state = match.state
        if not state.lasting:
            return lasting.bonuses(match, key)
        totals: dict[int, float] = {}
        for target, amount, until, _, uses in self._in_force(match, key):
            if piece := state.piece(target):
                turns = self.turns(state, until, self.changes[key].when, piece.seat) if until else 1
                totals[target] = totals.get(target, 0) + amount * min(turns, most, uses or most)
        return totals

    def lead(self, match: AnyMachine, seat: int) -> float:
        """What the seat gains by all that is in force or waiting, less what its opponent does."""
        state, lead = match.state, 0.0
        keys = match.pool.standing_keys
        for each in state.lasting:
            if each.key == lasting.LATER or each.key.startswith(lasting.ON):
                lead += self._waiting(match, each) * (1 if each.frame.seat == seat else -1)
            elif not each.key.startswith((lasting.MARK, lasting.ENDS)) and not each.card:
                keys |= {each.key}
        for key in sorted(keys - self.counted):
            if key.partition(":")[0] not in self.counted:
                lead += self._of_key(match, key, seat)
        return lead + self._marks(match, seat) if match.pool.marks else lead

    def promise(self, steps: Block, fx: Fx) -> float:
        """Roughly what the steps would be worth to their player."""
        return sum([self._step(step, fx) for step in steps])

    def _in_force(self, match: AnyMachine, key: str) -> Iterator[tuple[int, int, Until | None, Any, int]]:
        """Each one's target, amount, end, change and uses. A card's standing effect has no end."""
        for each in match.state.lasting:
            if each.key == key and not each.card:
                frame = each.frame
                change = steps_of(match.pool, frame.program)[frame.at] if frame.program else None
                yield each.target, each.amount, each.until, change, each.uses
        if key not in match.pool.standing_keys:
            return
        marks = {
            (standing, max(0, mark.target), fx.seat): mark.until
            for mark, word, fx in self._longest_marks(match)
            for standing in word.standing.get(key, ())
        }
        for standing, fx in lasting.standing_effects(match, key):
            until = marks.get((standing, fx.origin.piece, fx.seat))
            for target, amount in lasting.given(standing, fx, key):
                yield target, amount, until, standing.change, 0

    def _longest_marks(self, match: AnyMachine) -> Iterator[tuple[Lasting, Any, Fx]]:
        """A status may have been given several times, with different ends."""
        state = match.state
        for first, word, fx in lasting.marked(match) if match.pool.marks else ():
            alike = [each for each in state.lasting if each[:2] == first[:2]]
            yield max(alike, key=lambda each: self.span(state, each.until).stop), word, fx

    def _change(self, match: AnyMachine, key: str, thing: Any, until: Until | None, uses: int = 0) -> float:
        """One point of it, to the thing's player."""
        worth, when = self.changes.get(key) or self.changes[key.partition(":")[0]]
        turns = self.turns(match.state, until or FOREVER, when, thing.seat)
        relevance = self.relevance(match, key, thing) if thing.uid > 0 else 1.0
        return worth * relevance * (min(turns, uses) if uses else turns)

    def _of_key(self, match: AnyMachine, key: str, seat: int) -> float:
        sizes: dict[tuple[Any, ...], float] = {}
        for target, amount, until, change, uses in self._in_force(match, key):
            size, alike = _size(key, amount, change), (target, until, uses)
            # Two rules that say the same do no more than one.
            sizes[alike] = max(sizes.get(alike, size), size) if ":" in key else sizes.get(alike, 0) + size
        lead = 0.0
        for (target, until, uses), size in sizes.items():
            if thing := PLAYERS[~target] if target < 0 else target and match.state.piece(target):
                lead += (
                    size * self._change(match, key, thing, until, uses) * (1 if thing.seat == seat else -1)
                )
        return lead

    def _waiting(self, match: AnyMachine, each: Lasting) -> float:
        frame, fx = each.frame, context_of(match, each.frame)
        if frame.program not in match.pool.programs:
            return UNKNOWN_STEP  # it is done by hand
        steps = steps_of(match.pool, frame.program)
        if each.key == lasting.LATER:
            return CERTAINTY * self.promise(steps, fx)
        times = 2 * TRIGGERS_A_TURN * self.turns(match.state, each.until, When.ALWAYS, frame.seat)
        return min(times, CERTAINTY * each.uses or times) * self.promise(steps[frame.at].blocks()["do"], fx)

    def _marks(self, match: AnyMachine, seat: int) -> float:
        """Their standing effects are counted with the cards'."""
        lead = 0.0
        for each, word, fx in self._longest_marks(match):
            times = 2 * TRIGGERS_A_TURN * self.turns(match.state, each.until, When.ALWAYS, fx.seat)
            for programs in word.triggers.values():
                worth = sum([self.promise(program.ability.do, fx) for program in programs])
                lead += times * worth * (1 if fx.seat == seat else -1)
            if not (word.triggers or word.standing):
                lead += BARE_MARK * min(each.amount, MOST_COUNTED) * (1 if each.frame.seat == seat else -1)
        return lead

    def _step(self, step: Step, fx: Fx) -> float:
        if verb := self.verbs.get(step.key()):
            return self._verb(step, verb, fx)
        match step:
            case Change():
                return self._on_each(
                    step.target, fx, lambda it: self._would_change(step, fx, it, step.end(fx))
                )
            case Give():
                return self._on_each(step.to, fx, lambda it: self._would_mark(step, fx, it))
            case Send():
                return self._sent(step, fx)
            case Select() | Win():
                return WINNING * isinstance(step, Win)
        return self._control(step, fx)

    def _control(self, step: Step, fx: Fx) -> float:
        blocks = step.blocks().values()
        if isinstance(step, Opponent | EachPlayer):
            (steps,) = blocks
            own = self.promise(steps, fx) if isinstance(step, EachPlayer) else 0.0
            return own - self.promise(steps, fx.acting_as(1 - fx.seat))
        worths = [self.promise(steps, fx) for steps in blocks]
        if isinstance(step, May | Choose):
            return max(worths)
        return sum(worths) / len(worths) if any(blocks) else UNKNOWN_STEP

    def _verb(self, step: Step, verb: Verb, fx: Fx) -> float:
        amount = getattr(step, verb.amount) if verb.amount else 1
        worth = verb.worth * _size("", 1 if isinstance(amount, str) else value_of(amount, fx), None)
        if not verb.target:
            return worth
        target = getattr(step, verb.target) or step.vocabulary.host
        return self._on_each(target, fx, lambda it: worth * self.relevance(fx.match, step.key(), it))

    def _would_change(self, change: Change, fx: Fx, thing: Any, until: Until) -> float:
        return sum(
            _size(key, amount, change) * self._change(fx.match, key, thing, until, change.uses)
            for key in change.amounts()
            if thing.kind in change.kinds and (amount := change.amount_of(key, fx)) is not None
        )

    def _would_mark(self, step: Give, fx: Fx, thing: Any) -> float:
        effects = {each for group in fx.match.pool.marks[step.give.name].standing.values() for each in group}
        if not effects:
            return BARE_MARK * (1 if thing.seat == fx.seat else -1)
        ordered = sorted(effects, key=lambda each: each.name)
        return sum(self._would_change(each.change, fx, thing, step.end(fx)) for each in ordered)

    def _sent(self, step: Send, fx: Fx) -> float:
        selector, there = step.send, self.zones[step.to.zone.name]
        if selector.zone is None:
            return self._on_each(
                selector, fx, lambda it: there - self.zones[getattr(it, "zone", "")], cards=True
            )
        gain = (there - self.zones[selector.zone.name]) * min(picking.wanted(selector, fx), MOST_COUNTED)
        return gain * sum(1 if seat == fx.seat else -1 for seat in {seat for seat, _ in selector.piles(fx)})

    def _on_each(
        self, target: Target, fx: Fx, worth: Callable[[Any], float], *, cards: bool = False
    ) -> float:
        """`worth` is to the thing's own player. The acting player makes the best of any choice."""
        things = [each for each in target.matches(fx) if each.uid or cards]
        gains = sorted([worth(it) * (1 if it.seat == fx.seat else -1) for it in things], reverse=True)
        if not isinstance(target, Selector):
            return sum(gains)
        if not gains:
            # An earlier step has yet to say what "it" is.
            return UNKNOWN_STEP if target.scope and target.scope.refers else 0.0
        count = value_of(target.count, fx) if target.picks else len(gains)
        if target.random is not None:
            return sum(gains) * min(1, count / len(gains))
        return sum([gain for gain in gains[:count] if gain > 0 or target.up_to is None])
