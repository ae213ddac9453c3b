"""From a fault to a stopped match, and to the incident from which it can be run again."""

from __future__ import annotations

import asyncio
import logging
import secrets
import time
import traceback
import zlib
from contextlib import suppress
from importlib.metadata import version
from typing import TYPE_CHECKING

from pydantic_core import to_jsonable_python

from bot.errors import StorageError, UserError
from bot.records import MatchRecord
from bot.records.incidents import Incident
from bot.services.matches.crashed import CrashedError
from bot.store import Store
from bot.store.matches import Stored
from rules.core.engine.events import PLAYER
from rules.core.engine.state import SEATS, Result
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match
from rules.runner.changes import Attempt, EngineError

if TYPE_CHECKING:
    from bot.services.matches.live_match import LiveMatch

log = logging.getLogger(__name__)

OPENING = Attempt("open", {})


def restored(game: AnyGame, packed_snapshot: bytes) -> AnyMatch:
    """Fails unless everyone can be shown it."""
    match = Match.restore(game, game.pool, zlib.decompress(packed_snapshot))
    for seat in (*SEATS, None):
        match.view(seat)
    return match


def _incident(match_id: int, fault: EngineError, stored: Stored | None) -> Incident:
    damaged = stored.damaged_record if stored else None
    packed = zlib.compress(fault.match.snapshot()) if fault.match else stored and stored.packed_snapshot
    return Incident(
        reference=secrets.token_hex(5),
        match_id=match_id,
        at=int(time.time()),
        release=version("duelhall"),
        action=fault.attempt.action,
        arguments=to_jsonable_python(fault.attempt.arguments),
        traceback="".join(traceback.format_exception(fault.__cause__ or fault)),
        damaged_record=None if damaged is None else damaged.decode(errors="replace"),
        packed_snapshot=packed or b"",
    )


def _tell_the_host(incident: Incident) -> None:
    """Not what the error says, which may name a hidden card."""
    log.error("A fault stopped match %d. See `duelhall reproduce %s`.", incident.match_id, incident.reference)


class IncidentReporter:
    """The guard of one table. All who meet its fault get one reference."""

    def __init__(self, match: LiveMatch, stored: Stored | None = None) -> None:
        self._match = match
        self._stored = stored
        self._reference = ""
        self._stopping: asyncio.Task[None] | None = None

    async def stop(self, fault: EngineError) -> Exception:
        await self._stop(self._incident(fault))
        return CrashedError(self._reference)

    def stop_soon(self, fault: EngineError) -> Exception:
        if self._stopping is None or self._stopping.done():
            self._stopping = asyncio.create_task(self._stop_if_it_can_be_stored(self._incident(fault)))
        return CrashedError(self._reference)

    def _incident(self, fault: EngineError) -> Incident:
        record = self._match.record
        incident = _incident(record.id, fault, self._stored)
        self._reference = self._reference or incident.reference
        return incident.but(reference=self._reference, game=record.terms.game, sets=record.sets)

    async def _stop(self, incident: Incident) -> None:
        if await self._match.stop(incident):
            _tell_the_host(incident)

    async def _stop_if_it_can_be_stored(self, incident: Incident) -> None:
        with suppress(StorageError):  # the fault will be met again
            await self._stop(incident)


async def give_up_on(store: Store, match_id: int, stored: Stored) -> UserError:
    """For a match of which no record can be read. Only a backup can bring it back."""
    fault = EngineError(None, OPENING)
    try:
        MatchRecord.model_validate_json(stored.damaged_record or b"")
    except ValueError as error:
        fault.__cause__ = error
    incident = _incident(match_id, fault, stored)
    await store.incidents.add(incident)
    await store.matches.postpone(match_id, None)
    _tell_the_host(incident)
    return UserError(f"My record of that match is damaged (reference {incident.reference}).")


def players_may_void(record: MatchRecord) -> bool:
    """Where a result counts, a player who is losing must not escape by setting a fault off."""
    return not (record.terms.rated or record.league)


async def void_by_player(match: LiveMatch, seat: int) -> None:
    def void(record: MatchRecord) -> MatchRecord:
        if not (record.incident and players_may_void(record)):
            raise UserError("Only staff can void this match.")
        return record.but(void=True)

    await match.runner.finish(Result(None, f"{PLAYER[seat]} voids the match."), via=match.along_with(void))
