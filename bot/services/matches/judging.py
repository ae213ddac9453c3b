"""Objections to steps done by hand, and calls for a judge. Each outcome is one transaction."""

from contextlib import suppress

from bot.errors import UserError
from bot.records.clock import DAY
from bot.records.matches import Call, MatchRecord
from bot.services.matches.live_match import A_JUDGE, Edit, HeldError, LiveMatch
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
        raise UserError("This match is over.")
    if record.against_computer:
        raise UserError("Judges rule only on matches between people.")
    if record.open_call:
        raise UserError("A judge has already been called.")
    if not calls_left(record, seat, objecting=objecting):
        raise UserError(f"That needs a judge, and you have used your {MOST_CALLS} calls in this match.")


def open_call(record: MatchRecord, number: int) -> Call:
    if record.open_call is None or record.open_call.number != number:
        raise ClosedCallError
    return record.open_call


def _rewound(record: MatchRecord, start: int, seat: int, note: str) -> MatchRecord:
    """What could be taken back lay in the past that has just been undone."""
    return record.undone_from(start).but(undoable=(), takeback=None).with_seat(seat, note=note)


async def object_to(match: LiveMatch, seat: int, key: StepKey) -> None:
    step = match.runner.open_step(key)
    if step.seat == seat:
        raise UserError("Only your opponent can object to your step.")
    why = f"↩️ {PLAYER[seat]} objects, which undoes {step.words}."
    start = await match.first_event_of_step(key)

    def count(record: MatchRecord) -> MatchRecord:
        if record.holds:
            raise HeldError
        return _rewound(record, start, step.seat, why).with_seat(seat, undos=record.seats[seat].undos + 1)

    reason = "A hidden card has been seen since, so it cannot simply be undone."
    if match.record.seats[seat].undos >= MOST_UNDOS:
        reason = f"Their objections have already undone {MOST_UNDOS} steps this turn."
    else:
        with suppress(SealedStepError):
            return await match.runner.undo_step(key, why, via=match.along_with(count))
    return await call_a_judge(match, seat, len(match.record.calls), reason, step)


async def call_a_judge(
    match: LiveMatch, seat: int, number: int, reason: str, disputed: DoneByHand | None = None
) -> None:
    """`number` is how many calls the caller knew of, so that a form sent twice makes one call."""
    if not 0 < len(reason) <= LONGEST_REASON:
        raise UserError(f"Give a reason, of up to {LONGEST_REASON} characters.")

    def add(record: MatchRecord) -> MatchRecord:
        require_may_call(record, seat, objecting=disputed is not None)
        if number != len(record.calls):
            raise UserError("A judge was called since you opened that form. Call again if you need to.")
        call = Call(
            number=number,
            seat=seat,
            reason=reason,
            disputed=disputed,
            steps=match.runner.view(None).open_steps,
            lapses_at=match.now() + record.terms.pace.limits.call,
        )
        return record.but(calls=(*record.calls, call))

    objects = f"objects to {disputed.words}, and " if disputed else ""
    news = f"⚖️ {PLAYER[seat]} {objects}calls a judge."
    await match.hold(FOR_A_JUDGE, news, add, about=disputed.key if disputed else None)


def _settling(number: int, outcome: str = "", *, upheld: bool = False) -> Edit:
    """With no outcome it only checks, for a result then settles the call."""

    def settle(record: MatchRecord) -> MatchRecord:
        open_call(record, number)
        return record.with_call(number, outcome=outcome, upheld=upheld)

    return settle


async def withdraw(match: LiveMatch, seat: int, number: int) -> None:
    if open_call(match.record, number).seat != seat:
        raise UserError("Only the player who called the judge can withdraw the call.")
    outcome = f"⚖️ {PLAYER[seat]} withdraws the call, and play goes on."
    await match.release(FOR_A_JUDGE, outcome, _settling(number, outcome))


async def agree_to_undo(match: LiveMatch, seat: int, number: int) -> None:
    step = open_call(match.record, number).disputed
    if step is None or step.seat != seat:
        raise UserError("Only the player whose step was objected to can agree to undo it.")
    await _undo(match, number, step, f"⚖️ {PLAYER[seat]} agrees to undo {step.words}.")


async def rule_undo(match: LiveMatch, number: int, key: StepKey) -> None:
    open_call(match.record, number)
    step = match.runner.open_step(key)
    await _undo(match, number, step, f"{A_JUDGE} undoes {step.words}.")


async def _undo(match: LiveMatch, number: int, step: DoneByHand, outcome: str) -> None:
    settle = _settling(number, outcome, upheld=step.seat != open_call(match.record, number).seat)
    start = await match.first_event_of_step(step.key)
    via = match.releasing(FOR_A_JUDGE, lambda record: _rewound(settle(record), start, step.seat, outcome))
    await match.runner.undo_step(step.key, outcome, even_if_sealed=True, via=via)


async def rule_stand(match: LiveMatch, number: int) -> None:
    ruling = (
        "lets what was done by hand stand" if open_call(match.record, number).steps else "says to play on"
    )
    await _let_stand(match, number, f"{A_JUDGE} {ruling}.")


async def _let_stand(match: LiveMatch, number: int, outcome: str) -> None:
    await match.runner.let_steps_stand(outcome, via=match.releasing(FOR_A_JUDGE, _settling(number, outcome)))


async def rule_result(match: LiveMatch, number: int, winner: int | None) -> None:
    await match.end_by_ruling(winner, _settling(number))


async def lapse_if_due(match: LiveMatch) -> None:
    """Only an objection's lapse closes the steps, or a player could shield their own by calling."""
    call = match.record.open_call
    if call is None or call.lapses_at > match.now():
        return
    if waits_for_a_ruling(match.record, call):
        at, count = match.now() + REMIND_EVERY, call.reminders + 1
        await match.update_record(lambda record: record.with_call(call.number, lapses_at=at, reminders=count))
        return
    with suppress(StaleChoiceError):  # a ruling that lands meanwhile wins
        if call.disputed is None:
            outcome = "⚖️ No judge answered in time, so play goes on."
            await match.release(FOR_A_JUDGE, outcome, _settling(call.number, outcome))
            return
        try:
            await _let_stand(match, call.number, "⚖️ No judge answered in time, so the step stands.")
        except EndlessLoopError as loop:
            await match.runner.finish(drawn_by(loop))
