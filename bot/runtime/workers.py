"""Runs CPU-heavy calls (computer moves, Swiss pairing, drawing) in a subprocess, off the event loop."""

import asyncio
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple, cast

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")

_SCRIPT = Path(__file__).with_name("worker_process.py")
_INHERITED = ("LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")


class WorkerError(Exception):
    """A call that raised, ran out of time or lost its process. The message is for the host's log."""


class WorkerTimeoutError(WorkerError):
    pass


class WorkerAbortedError(WorkerError):
    pass


def _environment() -> dict[str, str]:
    """Enough to import `rules`, and none of the bot's secrets."""
    return {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
        "PYTHONPATH": os.pathsep.join([str(_SCRIPT.parents[2]), *filter(None, sys.path)]),
        "OPENBLAS_NUM_THREADS": "1",  # or numpy starts a thread for each core
        "MALLOC_ARENA_MAX": "1",  # or a thread's own heap counts 64 MB towards a memory limit
    }


async def _exchange(process: Process, call: bytes) -> bytes:
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(b"%d\n%b" % (len(call), call))
        await process.stdin.drain()
        return await process.stdout.readexactly(int(await process.stdout.readuntil()))
    except (ConnectionError, EOFError):
        code = await process.wait()
        kind = WorkerAbortedError if code == -signal.SIGABRT else WorkerError
        raise kind(f"The worker stopped with code {code} before it could answer.") from None


class Worker:
    """One child process, started on first use, which takes calls in order.

    With `idle_seconds`, it stops after that long without a call, and so gives its memory back.
    """

    def __init__(self, *, idle_seconds: float | None = None, niceness: int = 10) -> None:
        self._niceness = niceness
        self._idle_seconds = idle_seconds
        self._turn = asyncio.Lock()
        self._process: Process | None = None
        self._idling: asyncio.Task[None] | None = None
        self._closed = False

    async def run(
        self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments, seconds: float
    ) -> _Result:
        """Calls a module-level function. The timeout starts once earlier calls have finished."""
        call = pickle.dumps((function, arguments))
        async with self._turn:
            self._stop_idling()
            try:
                result = await self._call(call, seconds)
            except BaseException:
                await self._stop()
                raise
            if self._idle_seconds is not None and not self._closed:
                self._idling = asyncio.create_task(self._stop_after(self._idle_seconds))
            return cast(_Result, result)

    async def close(self) -> None:
        """Closes it permanently: running, waiting and later calls raise `WorkerError`."""
        self._closed = True
        self._kill()
        async with self._turn:
            self._stop_idling()
            await self._stop()

    async def _call(self, call: bytes, seconds: float) -> object:
        try:
            process = await self._started()
            async with asyncio.timeout(seconds):
                answer = await _exchange(process, call)
        except TimeoutError:
            raise WorkerTimeoutError(f"The worker gave no answer in {seconds:g} s.") from None
        except OSError as error:
            raise WorkerError("The worker stopped before it could answer.") from error
        succeeded, result = pickle.loads(answer)
        if not succeeded:
            raise WorkerError(f"The call failed in the worker.\n{result}")
        return result

    async def _started(self) -> Process:
        if not self._closed and (self._process is None or self._process.returncode is not None):
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-P",
                _SCRIPT,
                str(os.getpid()),
                str(self._niceness),
                stdin=PIPE,
                stdout=PIPE,
                env=_environment(),
            )
        if self._closed or self._process is None:
            raise WorkerError("The worker has been closed.")
        return self._process

    def _kill(self) -> None:
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.kill()

    async def _stop(self) -> None:
        self._kill()
        process, self._process = self._process, None
        if process:
            await process.communicate()  # `wait` would hang on an answer that was never read

    async def _stop_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        async with self._turn:
            await self._stop()

    def _stop_idling(self) -> None:
        if self._idling:
            self._idling.cancel()
