"""Stops a match whose rules raised an error, and stores an incident from which to reproduce it."""

import asyncio
import logging
import secrets
import time
import traceback
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.metadata import version

from pydantic_core import to_jsonable_python

from bot.errors import StorageError, UserError
from bot.records import MatchRecord
from bot.records.incidents import Incident
from bot.services.matches.crashed import CrashedError
from bot.store import Store
from bot.store.matches import Stored
from rules.core.engine.state import SEATS
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match
from rules.runner.changes import Attempt, EngineError

log = logging.getLogger(__name__)

OPENING = Attempt("open", {})


def restored(game: AnyGame, packed_snapshot: bytes) -> AnyMatch:
    """Fails unless everyone can be shown it."""
    match = Match.restore(game, game.pool, zlib.decompress(packed_snapshot))
    for seat in (*SEATS, None):
        match.view(seat)
    return match


def _incident(match_id: int, failure: EngineError, stored: Stored | None) -> Incident:
    damaged = stored.damaged_record if stored else None
    packed = zlib.compress(failure.match.snapshot()) if failure.match else stored and stored.packed_snapshot
    return Incident(
        reference=secrets.token_hex(5),
        match_id=match_id,
        at=int(time.time()),
        release=version("duelhall"),
        action=failure.attempt.action,
        arguments=to_jsonable_python(failure.attempt.arguments),
        traceback="".join(traceback.format_exception(failure.__cause__ or failure)),
        damaged_record=None if damaged is None else damaged.decode(errors="replace"),
        packed_snapshot=packed or b"",
    )


def _tell_the_host(incident: Incident) -> None:
    """Not what the error says, which may name a hidden card."""
    log.error("A bug paused match %d. See `duelhall reproduce %s`.", incident.match_id, incident.reference)


class IncidentReporter:
    """One runner's `ErrorHandler`. Everyone who meets the same error gets the same reference."""

    def __init__(
        self,
        record: Callable[[], MatchRecord],
        stop_match: Callable[[Incident], Awaitable[bool]],
        stored: Stored | None = None,
    ) -> None:
        self._record = record
        self._stop_match = stop_match
        self._stored = stored
        self._reference = ""
        self._stopping: asyncio.Task[None] | None = None

    async def stop(self, failure: EngineError) -> Exception:
        await self._stop(self._incident(failure))
        return CrashedError(self._reference)

    def stop_soon(self, failure: EngineError) -> Exception:
        if self._stopping is None or self._stopping.done():
            self._stopping = asyncio.create_task(self._stop_if_it_can_be_stored(self._incident(failure)))
        return CrashedError(self._reference)

    def _incident(self, failure: EngineError) -> Incident:
        record = self._record()
        incident = _incident(record.id, failure, self._stored)
        self._reference = self._reference or incident.reference
        return incident.but(reference=self._reference, game=record.terms.game, sets=record.sets)

    async def _stop(self, incident: Incident) -> None:
        if await self._stop_match(incident):
            _tell_the_host(incident)

    async def _stop_if_it_can_be_stored(self, incident: Incident) -> None:
        with suppress(StorageError):  # the error will be met again
            await self._stop(incident)


async def give_up_on(store: Store, match_id: int, stored: Stored) -> UserError:
    """For a match of which no record can be read. Only a backup can bring it back."""
    failure = EngineError(None, OPENING)
    try:
        MatchRecord.model_validate_json(stored.damaged_record or b"")
    except ValueError as error:
        failure.__cause__ = error
    incident = _incident(match_id, failure, stored)
    await store.incidents.add(incident)
    await store.matches.postpone(match_id, None)
    _tell_the_host(incident)
    return UserError(f"My record of that match is damaged (reference {incident.reference}).")
