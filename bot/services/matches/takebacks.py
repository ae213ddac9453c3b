"""Taking a move back: at will against the computer, and by agreement between people."""

from bot.errors import UserError
from bot.records import MatchRecord
from bot.records.delivery import Topic
from bot.services.matches.apply_change import REDRAW_WITHIN
from bot.services.matches.live_match import HeldError, LiveMatch
from rules.core.engine.events import PLAYER
from rules.runner.match_runner import StaleChoiceError


def _require_latest(record: MatchRecord, seat: int, number: int) -> None:
    if record.terms.rated:
        raise UserError("A move cannot be taken back in a rated match.")
    if record.holds:
        raise HeldError
    if not any(move.seat == seat and move.number == number for move in record.undoable[-1:]):
        raise StaleChoiceError("That move can no longer be taken back.")


async def ask(match: LiveMatch, seat: int, number: int) -> None:
    """The computer always agrees."""
    if match.record.against_computer:
        await _take_back(match, seat, number, f"↩️ {PLAYER[seat]} takes a move back")
        return

    def asked(record: MatchRecord) -> MatchRecord:
        _require_latest(record, seat, number)
        if record.takeback_refused == number:
            raise StaleChoiceError("Your opponent has already said no.")
        if record.takeback is None:
            record = record.telling(1 - seat, Topic.TAKEBACK_ASKED)
        return record.but(takeback=seat).with_delivery(redraw_at=match.now() + REDRAW_WITHIN)

    await match.update_record(asked)


def _require_asked(record: MatchRecord, seat: int) -> None:
    if record.takeback != 1 - seat:
        raise StaleChoiceError("Your opponent is not asking to take a move back.")


async def allow(match: LiveMatch, seat: int, number: int) -> None:
    _require_asked(match.record, seat)
    await _take_back(match, 1 - seat, number, f"↩️ {PLAYER[seat]} lets {PLAYER[1 - seat]} take a move back")


async def refuse(match: LiveMatch, seat: int, number: int) -> None:
    def refused(record: MatchRecord) -> MatchRecord:
        _require_asked(record, seat)
        _require_latest(record, 1 - seat, number)
        return record.but(takeback=None, takeback_refused=number).telling(1 - seat, Topic.TAKEBACK_REFUSED)

    await match.runner.announce(
        f"↩️ {PLAYER[seat]} would rather the move stood.", via=match.along_with(refused)
    )


async def _take_back(match: LiveMatch, seat: int, number: int, news: str) -> None:
    def taken(record: MatchRecord) -> MatchRecord:
        _require_latest(record, seat, number)
        if not record.against_computer:
            record = record.telling(seat, Topic.TAKEBACK_ALLOWED)
        record = record.undone_from(start).but(undoable=record.undoable[:-1], takeback=None)
        return record.with_seat(seat, read_to=record.events)

    _require_latest(match.record, seat, number)
    words = match.record.undoable[-1].words
    news += f": “{words}”" if words else "."
    start = await match.first_event_of_change(number)
    await match.runner.rewind(await match.checkpoint(number), news, via=match.along_with(taken))
