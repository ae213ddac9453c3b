"""Running an incident again, in memory."""

from collections.abc import Sequence

from bot.records import MatchRecord
from bot.records.incidents import Incident
from bot.services.matches.computers import Computers
from bot.services.matches.incidents import restored
from rules.core.engine.state import Result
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
    return game.with_sets([game.open_set(source) for source in sources])


async def _store_nothing(_change: Change) -> None:
    pass


async def _play_computer(match: AnyMatch, seat: int, picks: Sequence[int] | None) -> None:
    """With no picks, it was the thinking that failed."""
    computers = Computers()

    async def think(match: AnyMatch, seat: int) -> Sequence[int]:
        return await computers.think("normal", match, seat) if picks is None else picks

    async def stop_there(_change: Change) -> None:
        runner.dismiss_computers()

    runner = MatchRunner(match, stop_there, {seat: think})
    try:
        await runner.play_computers()
    finally:
        await computers.close()


async def reproduce(incident: Incident, sources: Sequence[str]) -> None:
    """Raises the error, if it is still there."""
    if incident.damaged_record is not None:
        MatchRecord.model_validate_json(incident.damaged_record)
    match = restored(_game(incident, sources), incident.packed_snapshot)
    runner = MatchRunner(match, _store_nothing, {})
    match incident.action, incident.arguments:
        case "open", _:
            pass  # restoring it was the attempt
        case "view", {"seat": seat}:
            runner.view(seat)
        case "draft", {"seat": seat, "sequence": sequence, "path": path}:
            runner.draft(seat, sequence, tuple(map(tuple, path)))
        case "play_computers", {"seat": seat}:
            await _play_computer(match, seat, incident.arguments.get("picks"))
        case _:
            await _repeat_change(runner, incident)


async def _repeat_change(runner: MatchRunner, incident: Incident) -> None:
    match incident.action, incident.arguments:
        case "save", _:
            await runner.save()
        case "choose", {"seat": seat, "sequence": sequence, "path": path}:
            await runner.choose(seat, sequence, tuple(map(tuple, path)))
        case "pass_for_the_turn", {"seat": seat, "sequence": sequence}:
            await runner.pass_for_the_turn(seat, sequence)
        case "change_habits", {"seat": seat, **changes}:
            await runner.change_habits(seat, **changes)
        case "rewind", {"snapshot": snapshot, "why": why}:
            await runner.rewind(snapshot.encode(), why)
        case "finish", {"result": [winner, reason]}:
            await runner.finish(Result(winner, reason))
        case "announce", {"text": text}:
            await runner.announce(text)
        case "undo_step", {"step": [seat, sequence], "why": why, "even_if_sealed": even_if_sealed}:
            await runner.undo_step((seat, sequence), why, even_if_sealed=even_if_sealed)
        case "let_steps_stand", {"why": why}:
            await runner.let_steps_stand(why)
        case _:
            raise LookupError(f"this release cannot repeat the move “{incident.action}”")
