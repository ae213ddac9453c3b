"""Boards and hands, which nearly every press needs, drawn away from the event loop.

Pillow gives up the GIL and waits for it again some hundred times a board, so a thread beside a busy loop
draws too slowly. A worker has a GIL of its own.
"""

import asyncio
import itertools
import logging
from collections.abc import Hashable
from typing import Any, NamedTuple

from cachetools import LRUCache

from bot.runtime.workers import Worker, WorkerError
from renderer import jobs
from renderer.drawing.picture import Picture
from renderer.painters import PAINTERS
from rules.core.engine.cards import Card

SILENT_SECONDS = 15
CARDS_NUMBERED = 10_000

log = logging.getLogger(__name__)


class _Request(NamedTuple):
    job: jobs.Job
    faces: dict[int, jobs.Face]
    answer: asyncio.Future[Picture | frozenset[int] | None]
    """None if the worker failed."""


class Pictures:
    """With no worker, or when it fails, a thread draws instead."""

    def __init__(self, worker: Worker | None) -> None:
        self._worker = worker
        self._numbers, self._next_number = LRUCache[Card, int](CARDS_NUMBERED), itertools.count()
        self._waiting: list[_Request] = []
        self._sending: asyncio.Task[None] | None = None

    async def board(
        self, game: str, board: Hashable, names: tuple[str, ...], seat: int = 0, before: Hashable = None
    ) -> Picture:
        return await self._draw(game, "board", board, names, seat, before)

    async def hand(self, game: str, cards: tuple[Card, ...]) -> Picture:
        return await self._draw(game, "hand", cards)

    async def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            await worker.close()

    async def _draw(self, game: str, picture: str, *arguments: Any) -> Picture:
        drawn = self._worker and await self._in_worker(self._worker, game, picture, arguments)
        return drawn or await asyncio.to_thread(getattr(PAINTERS[game], picture), *arguments)

    async def _in_worker(
        self, worker: Worker, game: str, picture: str, arguments: tuple[Any, ...]
    ) -> Picture | None:
        cards: dict[int, Card] = {}

        def number_of(card: Card) -> int:
            if card not in self._numbers:
                self._numbers[card] = next(self._next_number)
            cards[number := self._numbers[card]] = card
            return number

        job = jobs.job_for(game, picture, arguments, number_of)
        answer = await self._ask(worker, job, {})
        if isinstance(missing := answer, frozenset):
            faces = await asyncio.to_thread(lambda: {each: jobs.Face.of(cards[each]) for each in missing})
            answer = await self._ask(worker, job, faces)
        return answer if isinstance(answer, Picture) else None

    async def _ask(
        self, worker: Worker, job: jobs.Job, faces: dict[int, jobs.Face]
    ) -> Picture | frozenset[int] | None:
        self._waiting.append(request := _Request(job, faces, asyncio.get_running_loop().create_future()))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all(worker))
        return await asyncio.shield(request.answer)

    async def _send_all(self, worker: Worker) -> None:
        """All that wait go together, since each exchange takes several turns of a busy loop."""
        while batch := self._waiting:
            self._waiting = []
            faces = {number: face for each in batch for number, face in each.faces.items()}
            answers: list[Picture | frozenset[int]] = []
            try:
                answers = await worker.run(
                    jobs.run, [each.job for each in batch], faces, seconds=SILENT_SECONDS
                )
            except WorkerError as error:
                if self._worker:
                    log.warning("The worker could not draw. %s", error)
            finally:
                for at, request in enumerate(batch):
                    request.answer.set_result(answers[at] if answers else None)
