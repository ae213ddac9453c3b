"""The changes that are in force: those that a step made for a time, and cards' standing effects.

Both are found by a key, such as "pl" or "cannot:attack". They add up, and there are no layers.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from rules.core.effects import history, memory
from rules.core.effects.terms import Conditions, EffectContext, Fx, all_hold, context_of, steps_of
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import NOTHING, Cited
from rules.core.engine.machine import Machine
from rules.core.engine.state import Frame, GameEvent, Held, Lasting, Origin, State, Thing, Until
from rules.core.text.voice import IT

AnyMachine = Machine[Any, Any]

LATER, ON, MARK, ENDS = "later", "on:", "mark:", "ends:"
"""The keys of a delayed effect, a passing trigger, a set's own status and the end of a game's own."""
FOREVER, SOURCE_LEAVES = "forever", "source_leaves"
USED_UP = "once_per"
"""In `Pool.watches` if a standing effect can be used up."""
ANYWHERE = "any"
OUT_OF_PLAY = (ANYWHERE, "cooldown")
"""The values of `Standing.works` for an effect that may be in force while its card is not in play."""
SILENCED = "cannot:use_abilities"
INSTEAD = "instead"
"""Bound for steps that replace something, which are not themselves replaced."""

_origin = lru_cache(maxsize=4096)(Origin)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Standing:
    """A change that is in force for as long as its card works and its conditions hold."""

    name: str
    """Of the program that holds the change as its one step."""
    key: str
    """One of its card's `ability_keys`."""
    change: Any
    conditions: Conditions
    works: str = "enabled"
    """Where its card must be, in its game's terms."""


class InForce(NamedTuple):
    """A change as it applies to one thing."""

    target: int
    amount: int
    fx: Fx
    change: Any
    """None if it was made by hand, and so has no details."""
    lasting: Lasting | None = None


def add(fx: Fx, key: str, target: int, amount: int, until: Until, words: str, **more: Any) -> None:
    fx.match.state.lasting += (Lasting(key, target, amount, until, fx.here(), words, **more),)


def drop(state: State, gone: Lasting) -> None:
    at = state.lasting.index(gone)
    state.lasting = state.lasting[:at] + state.lasting[at + 1 :]


def is_active(state: State, each: Lasting) -> bool:
    until = each.until
    if until.during:
        return state.is_turn_of(until.seat) and state.turn > until.after
    if until.point == SOURCE_LEAVES:
        source = state.piece(each.frame.origin.piece)
        return source is not None and source.shown
    return True


def may_apply(match: AnyMachine, key: str) -> bool:
    """A quick test that is false for nearly every key in nearly every match."""
    if key in match.pool.standing_keys:
        return True
    for each in match.state.lasting:  # noqa: SIM110 - a generator costs more than the test
        if each.key == key:
            return True
    return False


@once_each
def granters(pool: Pool[Any], key: str) -> tuple[dict[str, tuple[Standing, ...]], bool]:
    """The standing effects by card, and whether any works while its card is not in play."""
    by_card = {card.id: card.standing[key] for card in pool.cards.values() if key in card.standing}
    return by_card, any(each.works in OUT_OF_PLAY for effects in by_card.values() for each in effects)


def context_for(match: AnyMachine, card: str, piece: Thing) -> Fx:
    """For working out what an ability would do. It does not change the state."""
    return EffectContext(
        match, piece.seat, _origin(piece.seat, card, piece.uid), match.state.bindings_of(piece)
    )


def marked(match: AnyMachine) -> Iterator[tuple[Lasting, Any, Fx]]:
    """Each set's status that something has, with its definition and the context of its abilities."""
    state, seen = match.state, set()
    for each in state.lasting:
        if each.key.startswith(MARK) and each[:2] not in seen and is_active(state, each):
            seen.add(each[:2])
            definition, card = match.pool.marks[each.key.removeprefix(MARK)], each.frame.origin.card
            if each.target < 0:
                bound = state.bindings_of(None)
                yield each, definition, EffectContext(match, ~each.target, Origin(~each.target, card), bound)
            elif piece := state.piece(each.target):
                yield each, definition, context_for(match, card, piece)


def standing_effects(match: AnyMachine, key: str) -> list[tuple[Standing, Fx]]:
    pool, found = match.pool, []
    cards, anywhere = granters(pool, key)
    if cards and (working := match.state.at_work(cards, anywhere)):
        if key != SILENCED and may_apply(match, SILENCED):
            silenced = {each.target for each in in_force(match, SILENCED)}
            working = [each for each in working if each[2].uid not in silenced]
        found = [(standing, context_for(match, card, piece)) for standing, card, piece in working]
    if pool.marks and match.state.lasting:
        found += [(each, fx) for _, word, fx in marked(match) for each in word.standing.get(key, ())]
    return found


def given(standing: Standing, fx: Fx, key: str) -> list[tuple[int, int]]:
    """Uids and amounts. While it is worked out, what it reads counts the other effects but not itself."""
    match = fx.match
    outer = match.evaluating
    if outer and (len(outer) > 1 or outer[0] is standing):
        return []
    match.evaluating = (*outer, standing)
    try:
        if standing.conditions and not all_hold(standing.conditions, fx):
            return []
        amount = standing.change.amount_of(key, fx)
        amounts = (
            [] if amount is None else [(each.uid, amount) for each in standing.change.target.matches(fx)]
        )
    finally:
        match.evaluating = outer
    if amounts:
        match.fired.add(standing.key)
    return amounts


def bonuses(match: AnyMachine, key: str) -> dict[int, int]:
    """The sum of the changes to a stat, by uid."""
    state = match.state
    totals: dict[int, int] = {}
    for each in state.lasting:
        if each.key == key and is_active(state, each):
            totals[each.target] = totals.get(each.target, 0) + each.amount
    if key in match.pool.standing_keys:
        for standing, fx in standing_effects(match, key):
            for uid, amount in given(standing, fx, key):
                totals[uid] = totals.get(uid, 0) + amount
    return totals


def in_force(match: AnyMachine, key: str, *targets: int) -> list[InForce]:
    """With no targets, on anything."""
    state, found = match.state, []
    for each in state.lasting:
        if each.key == key and (not targets or each.target in targets) and is_active(state, each):
            frame = each.frame
            change = steps_of(match.pool, frame.program)[frame.at] if frame.program else None
            found.append(InForce(each.target, each.amount, context_of(match, frame), change, each))
    for standing, fx in standing_effects(match, key) if key in match.pool.standing_keys else ():
        fx.program = standing.name
        if not _is_used_up(fx, standing.change):
            found += [
                InForce(uid, amount, fx, standing.change)
                for uid, amount in given(standing, fx, key)
                if not targets or uid in targets
            ]
    return found


def _use_key(fx: Fx, change: Any) -> str:
    return history.use_key(fx.match.state, change.once_per, f"{fx.origin.piece} {fx.program}")


def _is_used_up(fx: Fx, change: Any) -> bool:
    return bool(change.once_per) and _use_key(fx, change) in fx.match.state.spent


def use(applied: InForce) -> None:
    """Counts one use of a change that has only so many."""
    state, each = applied.fx.match.state, applied.lasting
    if each is None and applied.change.once_per:
        state.spent += (_use_key(applied.fx, applied.change),)
    elif each and each.uses and each in state.lasting:
        drop(state, each)
        state.lasting += (each._replace(uses=each.uses - 1),) * (each.uses > 1)


def use_up(match: AnyMachine, key: str, *targets: int, card: Any = None) -> None:
    """Counts one use of each change of this kind."""
    for each in applying(match, key, *targets, card=card):
        use(each)


def applying(
    match: AnyMachine, key: str, *targets: int, card: Any = None, cause: Fx | None = None, kind: str = ""
) -> list[InForce]:
    """Those that are about this card, this cause and this kind of event."""
    if not may_apply(match, key):
        return []
    return [
        each
        for each in in_force(match, key, *targets)
        if not (each.lasting and each.lasting.card)
        and (each.change is None or each.change.concerns(each.fx, card, cause, kind))
    ]


def forbidder(
    match: AnyMachine, action: str, *targets: int, card: Any = None, cause: Fx | None = None
) -> Cited:
    """The name of a card that forbids the action, or nothing."""
    key = "cannot:" + action
    if key in match.pool.standing_keys or (match.state.lasting and may_apply(match, key)):
        for each in applying(match, key, *targets, card=card, cause=cause):
            return Cited(name_of_source(match, each.fx.origin), card=each.fx.origin.card)
    return NOTHING


def is_silenced(match: AnyMachine, uid: int) -> bool:
    return bool(uid) and may_apply(match, SILENCED) and bool(in_force(match, SILENCED, uid))


def name_of_source(match: AnyMachine, origin: Origin) -> str:
    return str(match.cards[origin.card].name) if origin.card else "An effect"


def is_ignored(match: AnyMachine, obstacle: str, *targets: int) -> bool:
    return bool(applying(match, "ignore:" + obstacle, *targets))


def traits(match: AnyMachine, trait: str, uid: int, printed: Sequence[str]) -> Sequence[str]:
    """The values that a piece has of something like its tags, with those given and without those taken."""
    if not (match.state.lasting or trait in match.pool.standing_families):
        return printed
    prefix = trait + ":"
    keys = _trait_keys(match.pool, prefix) if trait in match.pool.standing_families else ()
    for each in match.state.lasting:
        if each.target == uid and each.key.startswith(prefix):
            keys += (each.key,)
    if not (keys and uid):
        return printed
    weights = dict.fromkeys(printed, 1)
    for key in dict.fromkeys(keys):
        value = key.removeprefix(prefix)
        weights[value] = weights.get(value, 0) + bonuses(match, key).get(uid, 0)
    return [value for value, weight in weights.items() if weight > 0]


@once_each
def _trait_keys(pool: Pool[Any], prefix: str) -> tuple[str, ...]:
    return tuple(sorted(key for key in pool.standing_keys if key.startswith(prefix)))


def allowance(match: AnyMachine, stat: str, target: int, usual: int) -> int:
    """A number of the rules, such as how many cards are drawn, with what raises, lowers or caps it."""
    pool = match.pool
    if not (match.state.lasting or stat in pool.standing_keys or "limit" in pool.standing_families):
        return usual
    if may_apply(match, stat):
        usual = max(0, usual + bonuses(match, stat).get(target, 0))
    if may_apply(match, limit := "limit:" + stat):
        return min([usual, *(each.amount for each in in_force(match, limit, target))])
    return usual


def unprevented(
    match: AnyMachine, harms: Sequence[str], target: Thing, amount: int, cause: Fx | None, kind: str = ""
) -> int:
    """What is left of something that is about to happen. Whatever replaces it is queued."""
    if not (match.state.lasting or "prevent" in match.pool.standing_families):
        return amount
    for harm in harms:
        if not may_apply(match, key := "prevent:" + harm):
            continue
        source = cause and source_of(cause)
        for each in applying(match, key, target.uid, card=source, cause=cause, kind=kind):
            replaces = each.change is not None and each.change.instead
            if not amount or (replaces and cause and INSTEAD in cause.bound):
                continue
            stopped = min(amount, each.amount or amount)
            amount -= stopped
            use(each)
            # No line before it tells of a deletion that damage would have caused.
            what = f"{stopped} of it" if amount else "the deletion" if harm == "deletion" else "it"
            match.say(
                f"{name_of_source(match, each.fx.origin)} {'replaces' if replaces else 'prevents'} {what}.",
                entries="card-beats-rule",
                card=each.fx.origin.card,
            )
            if replaces and may_trigger(match.state, f"instead {each.fx.program}"):
                _replace_with(each.fx, GameEvent(harm, target.seat, target.uid, amount=stopped))
    return amount


def source_of(fx: Fx) -> Thing:
    """An effect's card, in play or not."""
    origin = fx.origin
    return fx.match.state.piece(origin.piece) or Held(origin.card, origin.seat, "")


def _replace_with(fx: Fx, event: GameEvent) -> None:
    origin = fx.origin._replace(serial=fx.match.new_serial(), event=event)
    bound = {**fx.bound, IT: (event.uid,), INSTEAD: ()}
    fx.match.then(EffectContext(fx.match, fx.seat, origin, bound, fx.program, fx.at).frame("instead"))


def is_immune(fx: Fx, piece: Thing) -> bool:
    """Once something has stopped an effect, it has stopped all the rest of that effect too."""
    match = fx.match
    if "prevent:effects" not in match.pool.watches and not may_apply(match, "prevent:effects"):
        return False
    spared = f"spared {piece.uid} {fx.origin.serial}"
    if spared in match.state.spent:
        return True
    if unprevented(match, ("effects",), piece, 1, fx):
        return False
    match.state.spent += (spared,)
    return True


def resumed(match: AnyMachine, frame: Frame) -> Frame:
    """A delayed effect is an effect of its own, as far as protection from one effect goes."""
    origin = frame.origin._replace(serial=match.new_serial())
    memory.carry_over(match.state, frame.origin.serial, origin.serial)
    return replace(frame, origin=origin)


def _reached(state: State, until: Until, point: str) -> bool:
    return until.point == point and (
        until.seat < 0 or (until.seat == state.player and state.turn > until.after)
    )


def take_due(
    state: State, point: str, *, target: int | None = None, seat: int | None = None
) -> list[Lasting]:
    """Removes and returns the effects that were waiting for this point: all of them, unless narrowed."""
    due = [
        each
        for each in state.lasting
        if each.key == LATER
        and _reached(state, each.until, point)
        and target in (None, each.target)
        and seat in (None, each.frame.seat)
    ]
    if due:
        state.lasting = tuple([each for each in state.lasting if each not in due])
    return due


def expire(match: AnyMachine, point: str, on_end: Mapping[str, Callable[[Any, Lasting], None]]) -> bool:
    """Ends the changes that last until this point, and those on pieces that have gone. True if any ended."""
    state = match.state
    if not state.lasting:
        return False
    ended = [each for each in state.lasting if each.key != LATER and _is_over(state, each, point)]
    if ended:
        state.lasting = tuple([each for each in state.lasting if each not in ended])
    for each in ended:
        if each.key.startswith(ENDS):
            on_end[each.key.removeprefix(ENDS)](match, each)
    return bool(ended)


def _is_over(state: State, each: Lasting, point: str) -> bool:
    if each.target > 0 and state.piece(each.target) is None:
        return True
    if each.until.point == SOURCE_LEAVES:
        return state.piece(each.frame.origin.piece) is None
    return _reached(state, each.until, point)


def triggered_by(match: AnyMachine, event: GameEvent) -> list[Frame]:
    """What the event sets off besides cards: passing triggers, and the abilities of a set's statuses."""
    state, frames = match.state, []
    if not (match.pool.marks or may_apply(match, ON + event.name)):
        return []
    for each in in_force(match, ON + event.name):
        if each.change.admits(each.fx, event):
            use(each)
            frame = resumed(match, each.fx.frame("do"))
            origin, bound = frame.origin._replace(event=event), {**frame.bound, IT: event.it}
            frames.append(replace(frame, origin=origin, bound=bound))
            if each.change.event.amount:
                memory.remember_amount(context_of(match, frames[-1]), event.amount)
    for _, word, fx in list(marked(match)) if match.pool.marks else ():
        for program in word.triggers.get(event.name, ()):
            if program.ability.admits(fx, event):
                origin = fx.origin._replace(serial=match.new_serial(), event=event)
                ready = EffectContext(match, fx.seat, origin, {**fx.bound, IT: event.it})
                if not program.ability.unmet(ready) and not program.is_spent(ready):
                    program.spend(ready)
                    frames.append(program.frame(ready))
    return [frame for frame in frames if _may_run_again(state, frame)]


MOST_REPEATS = 30
"""The most times that one ability is set off in a turn, so that two cannot set each other off for ever."""


def _may_run_again(state: State, frame: Frame) -> bool:
    return may_trigger(state, f"{frame.seat} {frame.program}")


def may_trigger(state: State, key: str) -> bool:
    """Counts one more triggering, unless there have been too many."""
    if state.spent.count(key) >= MOST_REPEATS:
        return False
    state.spent += (key,)
    return True


def own_mark_amount(name: str, match: AnyMachine, thing: Thing) -> int:
    state, key = match.state, MARK + name
    return sum(
        [e.amount for e in state.lasting if e.key == key and e.target == thing.uid and is_active(state, e)]
    )


def own_status_amount(name: str, match: AnyMachine, thing: Thing) -> int:
    return min(1, own_mark_amount(name, match, thing))


def own_statuses(match: AnyMachine, thing: Thing) -> list[str]:
    """The names of the set's statuses that it has."""
    marks = match.pool.marks
    return [
        name for name, each in marks.items() if each.kind == "status" and own_mark_amount(name, match, thing)
    ]


def remove_own_status(name: str, match: AnyMachine, thing: Thing, amount: int = 1) -> None:
    """It may have been given several times, with different ends."""
    remove_own_mark(name, match, thing, own_mark_amount(name, match, thing))


def remove_own_mark(name: str, match: AnyMachine, thing: Thing, amount: int) -> None:
    state = match.state
    for each in [e for e in state.lasting if e.key == MARK + name and e.target == thing.uid]:
        if amount > 0:
            drop(state, each)
            state.lasting += (each._replace(amount=each.amount - amount),) * (each.amount > amount)
            amount -= each.amount
