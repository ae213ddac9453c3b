"""Checks an uploaded set in a subprocess, which can be killed whatever the file holds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from bot.errors import UserError
from bot.runtime.workers import Worker, WorkerAbortedError, WorkerError, WorkerTimeoutError
from bot.services.sets.check_process import OUT_OF_MEMORY, Limits, make_and_try
from bot.services.sets.check_process import MakeSet as MakeSet  # noqa: PLC0414 - its callers take it from here
from rules.core.engine.cards import CardSet
from rules.core.game import AnyGame
from rules.sets import read

TRIAL_SECONDS = 1.2
"""Processor time. No new trial game starts after this."""
PROCESSOR_SECONDS = 20.0
WAITING_SECONDS = 90.0
MOST_MEMORY = 768 * 1024 * 1024

_log = logging.getLogger(__name__)
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


class SetRefusedError(UserError):
    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(self.problems))


@dataclass(frozen=True)
class Checked:
    card_set: CardSet[Any]
    notes: tuple[str, ...]
    changed: tuple[str, ...] = ()


CheckSet = Callable[[AnyGame, MakeSet], Awaitable[Checked]]


def upload(filename: str, content: bytes, name: str = "") -> MakeSet:
    return partial(read, filename=filename, content=content, name=name)


async def check(game: AnyGame, make: MakeSet) -> Checked:
    """Returns the compiled set if it fits the game's other sets, ignoring any with the same name."""
    sources = [each.source for each in game.pool.sets]
    limits = Limits(TRIAL_SECONDS, PROCESSOR_SECONDS, MOST_MEMORY)
    async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        # A new worker each time, as its limits are permanent. At low priority a busy host would time it out.
        worker = Worker(niceness=0)
        try:
            verdict = await worker.run(make_and_try, game.key, sources, make, limits, seconds=WAITING_SECONDS)
        except WorkerTimeoutError:
            raise SetRefusedError(["Checking that set ran past the time limit."]) from None
        except WorkerAbortedError:  # pydantic's Rust core aborts where Python would raise MemoryError
            raise SetRefusedError([OUT_OF_MEMORY]) from None
        except WorkerError:
            _log.exception("A set check failed.")
            raise SetRefusedError(
                ["The check stopped before it could finish. The host's log says why."]
            ) from None
        finally:
            await worker.close()
    if verdict.problems:
        raise SetRefusedError(verdict.problems)
    return Checked(await asyncio.to_thread(game.open_set, verdict.source), verdict.notes, verdict.changed)
