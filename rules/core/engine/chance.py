"""Random numbers whose whole state is a seed and a counter: cheap to copy, the same on any Python,
and of no use in predicting the next shuffle to someone who has seen the last."""

import hashlib
import struct
from collections.abc import Sequence
from typing import TypeVar

from rules.core.engine.state import SEATS, State

T = TypeVar("T")


def _roll(state: State, count: int) -> tuple[int, ...]:
    state.rolls += 1
    stream = hashlib.shake_128(f"{state.seed}:{state.rolls}".encode()).digest(8 * count)
    return struct.unpack(f"<{count}Q", stream)


def shuffle(state: State, items: list[T]) -> None:
    keys = _roll(state, len(items))
    items[:] = map(items.__getitem__, sorted(range(len(items)), key=keys.__getitem__))


def sample(state: State, items: Sequence[T], count: int = 1) -> list[T]:
    """Independent picks, which may repeat."""
    return [items[key % len(items)] for key in _roll(state, count)]


def draw(state: State, items: Sequence[T], count: int, spares: Sequence[T]) -> list[T]:
    """Picks without replacement, and then from `spares` if there are too few."""
    drawn = list(items)
    shuffle(state, drawn)
    return drawn[:count] + sample(state, spares, max(0, count - len(drawn)))


def first_player(state: State) -> int:
    return sample(state, SEATS)[0] if state.opener is None else state.opener
