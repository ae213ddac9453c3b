"""Objections to steps done by hand, and calls for a judge. Each outcome is one transaction."""

from contextlib import suppress

from bot.errors import RefusalError
from bot.records.clock import DAY
from bot.records.matches import Call, MatchRecord
from bot.services.matches.live_match import A_JUDGE, Edit, HeldError, Room
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.state import DoneByHand, StepKey
from rules.runner.match_runner import SealedStepError, StaleChoiceError, drawn_by

MOST_CALLS = 3
"""For a player in a match. An objection that is upheld does not count."""
MOST_UNDOS = 3
"""For a player in a turn. After that their objections go to a judge, so that they cannot stall."""
LONGEST_REASON = 300
REMIND_EVERY = DAY
FOR_A_JUDGE = "waiting for a judge"


class ClosedCallError(StaleChoiceError):
    def __init__(self) -> None:
        super().__init__("That call is already settled, so the press changed nothing.")


def calls_left(record: MatchRecord, seat: int, *, objecting: bool = False) -> int:
    """Other calls may have gone unanswered, so they never cost a player the right to object."""
    counted = (call for call in record.calls if call.disputed or not objecting)
    return max(0, MOST_CALLS - sum(call.seat == seat and not call.upheld for call in counted))


def needs_a_judge(record: MatchRecord, step: DoneByHand) -> bool:
    """Whether an objection to the step would call one."""
    return step.sealed or record.seats[1 - step.seat].undos >= MOST_UNDOS


def waits_for_a_ruling(record: MatchRecord, call: Call) -> bool:
    """Where the result counts, time alone neither keeps nor undoes the steps of the caller's opponent."""
    return record.counts and any(step.seat != call.seat for step in call.steps)


def require_may_call(record: MatchRecord, seat: int, *, objecting: bool = False) -> None:
    if record.finished:
        raise RefusalError("This match is over.")
    if record.against_computer:
        raise RefusalError("Judges rule only on matches between people.")
    if record.open_call:
        raise RefusalError("A judge has already been called.")
    if not calls_left(record, seat, objecting=objecting):
        raise RefusalError(f"That needs a judge, and you have used your {MOST_CALLS} calls in this match.")


def open_call(record: MatchRecord, number: int) -> Call:
    if record.open_call is None or record.open_call.number != number:
        raise ClosedCallError
    return record.open_call


def _rewound(record: MatchRecord, start: int, seat: int, note: str) -> MatchRecord:
    """What could be taken back lay in the past that has just been undone."""
    return record.undone_from(start).but(undoable=(), takeback=None).with_seat(seat, note=note)


async def object_to(room: Room, seat: int, key: StepKey) -> None:
    step = room.table.open_step(key)
    if step.seat == seat:
        raise RefusalError("Only your opponent can object to your step.")
    why = f"↩️ {PLAYER[seat]} objects, which undoes {step.words}."
    start = await room.first_event_of_step(key)

    def count(record: MatchRecord) -> MatchRecord:
        if record.holds:
            raise HeldError
        return _rewound(record, start, step.seat, why).with_seat(seat, undos=record.seats[seat].undos + 1)

    reason = "A hidden card has been seen since, so it cannot simply be undone."
    if room.record.seats[seat].undos >= MOST_UNDOS:
        reason = f"Their objections have already undone {MOST_UNDOS} steps this turn."
    else:
        with suppress(SealedStepError):
            return await room.table.undo_step(key, why, via=room.along_with(count))
    return await call_a_judge(room, seat, len(room.record.calls), reason, step)


async def call_a_judge(
    room: Room, seat: int, number: int, reason: str, disputed: DoneByHand | None = None
) -> None:
    """`number` is how many calls the caller knew of, so that a form sent twice makes one call."""
    if not 0 < len(reason) <= LONGEST_REASON:
        raise RefusalError(f"Give a reason, of up to {LONGEST_REASON} characters.")

    def add(record: MatchRecord) -> MatchRecord:
        require_may_call(record, seat, objecting=disputed is not None)
        if number != len(record.calls):
            raise RefusalError("A judge was called since you opened that form. Call again if you need to.")
        call = Call(
            number=number,
            seat=seat,
            reason=reason,
            disputed=disputed,
            steps=room.table.view(None).open_steps,
            lapses_at=room.now() + record.terms.pace.limits.call,
        )
        return record.but(calls=(*record.calls, call))

    objects = f"objects to {disputed.words}, and " if disputed else ""
    news = f"⚖️ {PLAYER[seat]} {objects}calls a judge."
    await room.hold(FOR_A_JUDGE, news, add, about=disputed.key if disputed else None)


def _settling(number: int, outcome: str = "", *, upheld: bool = False) -> Edit:
    """With no outcome it only checks, for a result then settles the call."""

    def settle(record: MatchRecord) -> MatchRecord:
        open_call(record, number)
        return record.with_call(number, outcome=outcome, upheld=upheld)

    return settle


async def withdraw(room: Room, number: int, seat: int) -> None:
    if open_call(room.record, number).seat != seat:
        raise RefusalError("Only the player who called the judge can withdraw the call.")
    outcome = f"⚖️ {PLAYER[seat]} withdraws the call, and play goes on."
    await room.release(FOR_A_JUDGE, outcome, _settling(number, outcome))


async def agree_to_undo(room: Room, number: int, seat: int) -> None:
    step = open_call(room.record, number).disputed
    if step is None or step.seat != seat:
        raise RefusalError("Only the player whose step was objected to can agree to undo it.")
    await _undo(room, number, step, f"⚖️ {PLAYER[seat]} agrees to undo {step.words}.")


async def rule_undo(room: Room, number: int, key: StepKey) -> None:
    open_call(room.record, number)
    step = room.table.open_step(key)
    await _undo(room, number, step, f"{A_JUDGE} undoes {step.words}.")


async def _undo(room: Room, number: int, step: DoneByHand, outcome: str) -> None:
    settle = _settling(number, outcome, upheld=step.seat != open_call(room.record, number).seat)
    start = await room.first_event_of_step(step.key)
    via = room.releasing(FOR_A_JUDGE, lambda record: _rewound(settle(record), start, step.seat, outcome))
    await room.table.undo_step(step.key, outcome, even_if_sealed=True, via=via)


async def rule_stand(room: Room, number: int) -> None:
    ruling = "lets what was done by hand stand" if open_call(room.record, number).steps else "says to play on"
    await _let_stand(room, number, f"{A_JUDGE} {ruling}.")


async def _let_stand(room: Room, number: int, outcome: str) -> None:
    await room.table.let_steps_stand(outcome, via=room.releasing(FOR_A_JUDGE, _settling(number, outcome)))


async def rule_result(room: Room, number: int, winner: int | None) -> None:
    await room.end_by_ruling(winner, _settling(number))


async def lapse_if_due(room: Room) -> None:
    """Only an objection's lapse closes the steps, or a player could shield their own by calling."""
    call = room.record.open_call
    if call is None or call.lapses_at > room.now():
        return
    if waits_for_a_ruling(room.record, call):
        again = {"lapses_at": room.now() + REMIND_EVERY, "reminders": call.reminders + 1}
        await room.amend(lambda record: record.with_call(call.number, **again))
        return
    with suppress(StaleChoiceError):  # a ruling that lands meanwhile wins
        if call.disputed is None:
            outcome = "⚖️ No judge answered in time, so play goes on."
            await room.release(FOR_A_JUDGE, outcome, _settling(call.number, outcome))
            return
        try:
            await _let_stand(room, call.number, "⚖️ No judge answered in time, so the step stands.")
        except EndlessLoopError as loop:
            await room.table.finish(drawn_by(loop))
