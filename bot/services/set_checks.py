"""An upload is read and tried out in a separate process, which can be stopped whatever the file holds."""

import asyncio
import json
import logging
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from bot.errors import RefusalError
from bot.workers import child_environment
from rules.core.cards import CardSet
from rules.core.game import AnyGame
from rules.sets.problems import MOST_BYTES, TOO_LARGE

TRIAL_SECONDS = 1.2
"""Of processor time. No new trial game is begun after this."""
PROCESSOR_SECONDS = 20.0
WAITING_SECONDS = 90.0
MOST_MEMORY = 768 * 1024 * 1024

_WORKER = Path(__file__).with_name("set_worker.py")

_log = logging.getLogger(__name__)
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


class SetRefusedError(RefusalError):
    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(self.problems))


@dataclass(frozen=True)
class Checked:
    card_set: CardSet[Any]
    notes: tuple[str, ...]


async def check(game: AnyGame, filename: str, content: bytes, name: str = "") -> Checked:
    """The set, if it can join the game's pool, in place of any there that has its name."""
    if len(content) > MOST_BYTES:
        raise SetRefusedError([TOO_LARGE])
    request = {
        "game": game.key,
        "sets": [each.source for each in game.pool.sets],
        "filename": filename,
        "name": name,
        "trial_seconds": TRIAL_SECONDS,
        "seconds": PROCESSOR_SECONDS,
        "memory": MOST_MEMORY,
    }
    async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        verdict = await _from_worker(b"%b\n%b" % (json.dumps(request).encode(), content))
    return await asyncio.to_thread(_checked, game, verdict)


def _checked(game: AnyGame, answer: bytes) -> Checked:
    verdict = json.loads(answer)
    if "problems" in verdict:
        raise SetRefusedError(verdict["problems"])
    return Checked(game.compile_set(json.loads(verdict["source"])), tuple(verdict["notes"]))


async def _from_worker(request: bytes) -> bytes:
    pipe = asyncio.subprocess.PIPE
    worker = await asyncio.create_subprocess_exec(
        sys.executable, "-P", _WORKER, stdin=pipe, stdout=pipe, stderr=pipe, env=child_environment()
    )
    try:
        async with asyncio.timeout(WAITING_SECONDS):
            answer, errors = await worker.communicate(request)
    except TimeoutError:
        raise SetRefusedError(["Checking that set ran past the time limit."]) from None
    finally:
        if worker.returncode is None:
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.wait()
    # pydantic's Rust core aborts where Python would raise MemoryError.
    if worker.returncode and b"memory allocation of" in errors:
        raise SetRefusedError(["Reading that file ran past the memory limit."])
    if worker.returncode:
        _log.error(
            "A set check ended with %s: %s", worker.returncode, errors[-4000:].decode(errors="replace")
        )
        raise SetRefusedError(["The check stopped before it could finish. The host's log says why."])
    return answer
