"""Drawing in another process. A job names its cards by number, and the process is sent each card once."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple

from cachetools import LRUCache

from renderer.drawing.cache import MEGABYTE
from renderer.drawing.picture import Picture
from renderer.painters import PAINTERS
from rules.core.engine.cards import Card

_CARD_BYTES = 3000


class Face(NamedTuple):
    """A card without its rules, which cannot be pickled, and with its art."""

    card: Card
    art: bytes

    @classmethod
    def of(cls, card: Card) -> "Face":
        """It may block, to read the art."""
        left_out: Any = {each.name: None for each in fields(card) if not _is_plain(getattr(card, each.name))}
        return cls(replace(card, **left_out), card.art() if card.art else b"")


class Job(NamedTuple):
    call: bytes
    cards: frozenset[int]


_faces = LRUCache[int, Face](32 * MEGABYTE, getsizeof=lambda face: _CARD_BYTES + len(face.art))


def _is_plain(value: object) -> bool:
    return all(map(_is_plain, value)) if isinstance(value, tuple) else isinstance(value, str | int | None)


def _card(number: int) -> Card:
    return _faces[number].card


def job_for(game: str, picture: str, arguments: Sequence[Any], number_of: Callable[[Card], int]) -> Job:
    """`picture` names a method of the game's painter."""
    file, numbers = BytesIO(), set()

    class Pickler(pickle.Pickler):
        def reducer_override(self, value: Any) -> Any:
            if not isinstance(value, Card):
                return NotImplemented
            numbers.add(number := number_of(value))
            return _card, (number,)

    Pickler(file).dump((game, picture, arguments))
    return Job(file.getvalue(), frozenset(numbers))


def run(jobs: Sequence[Job], faces: Mapping[int, Face]) -> list[Picture | frozenset[int]]:
    """For each job, its picture or else the numbers of the cards that must be sent first."""
    for number, (card, art) in faces.items():
        _faces[number] = Face(replace(card, art=partial(bytes, art)) if art else card, art)
    return [frozenset(each for each in job.cards if each not in _faces) or _drawn(job) for job in jobs]


def _drawn(job: Job) -> Picture:
    game, picture, arguments = pickle.loads(job.call)
    drawn: Picture = getattr(PAINTERS[game], picture)(*arguments)
    return drawn
