"""The results of an ability's earlier steps: the cards that they moved or showed, and their amounts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules.core.effects.terms import Fx, context_of
from rules.core.effects.vocabulary import Zone
from rules.core.engine.machine import Machine, rule
from rules.core.engine.state import SEATS, Frame, Held, Memory, State
from rules.core.text.voice import IT, THAT

_KEPT = "kept "


def recall(fx: Fx, name: str) -> Memory | None:
    serial = fx.origin.serial
    memories: tuple[Memory, ...] = fx.match.state.memories
    for memory in memories:
        if memory.serial == serial and memory.name == name:
            return memory
    return None


def _store(fx: Fx, memory: Memory) -> None:
    state = fx.match.state
    others = [each for each in state.memories if each[:2] != memory[:2]] if state.memories else ()
    state.memories = (*others, memory)


def remember(
    fx: Fx, name: str, cards: Iterable[Held], known_to: Sequence[int] = SEATS, *, on_top: bool = False
) -> None:
    _store(fx, Memory(fx.origin.serial, name, tuple(cards), 0, tuple(known_to), on_top))


def remember_amount(fx: Fx, amount: int) -> None:
    if THAT in fx.match.pool.watches:
        _store(fx, Memory(fx.origin.serial, THAT, amount=amount))


def that_amount(fx: Fx) -> int:
    source = recall(fx, THAT) or fx.origin.event
    return source.amount if source else 0


def keep_amount(fx: Fx) -> None:
    """Queues a frame that sets "that" back to what it is now."""
    if THAT in fx.match.pool.watches:
        fx.match.then(_restore_amount(fx.seat, that_amount(fx), fx.origin))


@rule("effects.restore_amount")
def _restore_amount(match: Machine[Any, Any], frame: Frame) -> None:
    remember_amount(context_of(match, frame), frame.at)


def keep_numbers(match: Machine[Any, Any], piece: Any) -> None:
    """Call it just before a piece leaves play, so that an effect can still count what it had."""
    for name, number in match.pool.kept_numbers.items():
        known = piece.kind in number.kinds and (piece.shown or not number.printed)
        if known and (amount := number.value(match, piece)):
            match.state.memories += (Memory(piece.uid, _KEPT + name, amount=amount),)


def kept_number(state: State, uids: Sequence[int], name: str) -> int:
    """Added up over those of the pieces that have left play."""
    return sum([each.amount for each in state.memories if each.name == _KEPT + name and each.serial in uids])


def carry_over(state: State, old: int, new: int) -> None:
    """A delayed effect has a serial of its own, and still knows the results from before the delay."""
    state.memories += tuple(each._replace(serial=new) for each in state.memories if each.serial == old)


def forget_finished(state: State) -> None:
    waiting = {each.frame.origin.serial for each in state.lasting}
    if any(each.name.startswith(_KEPT) for each in state.memories):
        frames = [each.frame for each in state.lasting]
        waiting.update(uid for each in frames for uid in (each.origin.piece, *each.bound.get(IT, ())))
    state.memories = tuple([each for each in state.memories if each.serial in waiting]) if waiting else ()


def _serials(frames: Iterable[Frame]) -> set[int]:
    return {serial for frame in frames for serial in (frame.origin.serial, *_serials(frame.held))}


def known_to(state: State, seat: int) -> list[Memory]:
    """The cards that the seat has been shown by the abilities that are resolving."""
    running = _serials(frame for stack in state.lanes for frame in stack.frames)
    return [each for each in state.memories if each.serial in running and seat in each.known_to]


def _trade_for(card: str, pile: list[str], state: State, seat: int, zones: Iterable[Zone]) -> None:
    """A seat's own cards are only shuffled among the zones that it cannot see, so it is in one of those."""
    for zone in zones:
        if not zone.owner_sees and card in (others := list(zone.get(state, seat, 0))):
            others[others.index(card)], pile[0] = pile[0], card
            zone.set(state, seat, 0, others)
            return


def fit_to_resampled(
    match: Machine[Any, Any], seat: int, known: Sequence[Memory], zones: Mapping[str, Zone]
) -> None:
    """Puts the cards that the seat has seen back where it saw them, and makes up those that it has not."""
    state = match.state
    for memory in known:
        for name, owner, pile in dict.fromkeys((each.zone, each.seat, each.pile) for each in memory.cards):
            zone = zones[name]
            if pile in zone.public or (zone.owner_sees and owner == seat):
                continue
            rest, placed = list(zone.get(state, owner, pile)), list[str]()
            seen = [each.top for each in memory.cards if each[1:4] == (owner, name, pile)][: len(rest)]
            if not memory.on_top and Counter(seen) <= Counter(rest):
                continue
            for card in seen:
                if card not in rest and owner != seat:
                    rest[0] = card
                elif card not in rest:
                    _trade_for(card, rest, state, seat, [each for each in zones.values() if each is not zone])
                if card in rest:
                    # The uppermost copy, which may be the very card, so that others that are known stay put.
                    del rest[-1 - rest[::-1].index(card)]
                    placed.insert(0, card)
            zone.set(state, owner, pile, rest + placed if memory.on_top else placed + rest)

    def made_up(memory: Memory) -> Memory:
        if seat in memory.known_to:
            return memory
        cards = [
            each._replace(top=pile[-1 - at])
            for at, each in enumerate(memory.cards)
            if at < len(pile := zones[each.zone].get(state, each.seat, each.pile))
        ]
        return memory._replace(cards=tuple(cards))

    state.memories = tuple(map(made_up, state.memories))
