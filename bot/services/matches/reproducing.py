"""Running an incident again, in memory."""

import json
from collections.abc import Sequence
from inspect import isawaitable

from pydantic import validate_call

from bot.records import MatchRecord
from bot.records.incidents import Incident
from bot.services.matches.computers import Computers
from bot.services.matches.incidents import OPENING, restored
from rules.core.game import AnyGame
from rules.core.match import AnyMatch
from rules.games import GAMES
from rules.runner.match_runner import Change, MatchRunner


def _game(incident: Incident, sources: Sequence[str]) -> AnyGame:
    game = GAMES[incident.game]
    if incident.sets == game.pool.digests:
        return game
    if len(sources) < len(incident.sets):
        raise LookupError("the database lacks a card set that the match began with")
    return game.with_sets([game.compile_set(json.loads(source)) for source in sources])


async def _store_nothing(_change: Change) -> None:
    pass


async def _play_computer(match: AnyMatch, seat: int, picks: Sequence[int] | None = None) -> None:
    """With no picks, it was the thinking that failed."""
    computers = Computers()

    async def think(match: AnyMatch, seat: int) -> Sequence[int]:
        return await computers.think("normal", match, seat) if picks is None else picks

    async def stop_there(_change: Change) -> None:
        table.dismiss_computers()

    table = MatchRunner(match, stop_there, {seat: think})
    try:
        await table.play_computers()
    finally:
        await computers.close()


async def reproduce(incident: Incident, sources: Sequence[str]) -> None:
    """Raises the fault, if it is still there."""
    if incident.damaged_record is not None:
        MatchRecord.model_validate_json(incident.damaged_record)
    match = restored(_game(incident, sources), incident.packed_snapshot)
    if incident.action == "play_computers":
        await _play_computer(match, **incident.arguments)
    elif incident.action != OPENING.action:
        # The method's annotations turn the stored JSON back into its arguments.
        method = validate_call(getattr(MatchRunner(match, _store_nothing, {}), incident.action))
        if isawaitable(outcome := method(**incident.arguments)):
            await outcome
