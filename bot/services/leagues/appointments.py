"""Agreeing on a time for a match, and who is at fault if it is then not played."""

from collections.abc import Iterable, Mapping

from bot.errors import UserError
from bot.records import MatchRecord
from bot.records.clock import HOUR
from bot.records.dates import time_words
from bot.records.leagues import GRACE, Appointment, Pairing, TimeOffer
from bot.records.spans import LONGEST, span_words
from bot.services.leagues import schedule
from bot.services.leagues.state import LeagueState

MOST_TIMES = 3
MOST_OFFERS = 8
"""By one player in one match. Each mentions the opponent."""


def can_plan(pairing: Pairing) -> bool:
    return not (pairing.outcome or pairing.report or pairing.offered)


def to_plan(state: LeagueState, user_id: int, number: int) -> Pairing:
    state.require_in_play()
    if not can_plan(pairing := state.own_pairing(user_id, number)):
        why = (
            "A result has been reported for this match."
            if pairing.report
            else "That challenge is not accepted yet."
        )
        raise UserError(why)
    return pairing


def latest_time(state: LeagueState, pairing: Pairing) -> float:
    deadline = state.now + LONGEST if pairing.deadline is None else pairing.deadline - GRACE
    return state.as_timestamp(deadline)


def require_in_time(state: LeagueState, pairing: Pairing, at: int) -> None:
    if at <= state.timestamp:
        raise UserError(f"{time_words(at)} has passed. Offer another time.")
    if at > (latest := latest_time(state, pairing)):
        raise UserError(f"{time_words(at)} is too late. The match must begin by {time_words(latest)}.")


def offer(state: LeagueState, user_id: int, number: int, times: Iterable[int]) -> None:
    """It answers the opponent's offer. An agreed time stands until one of these is accepted."""
    pairing, wanted = to_plan(state, user_id, number), tuple(sorted(set(times)))
    if not 1 <= len(wanted) <= MOST_TIMES:
        raise UserError(f"Offer from 1 to {MOST_TIMES} times.")
    for at in wanted:
        require_in_time(state, pairing, at)
    first, second = (
        count + (user == user_id) for user, count in zip(pairing.players, pairing.offers_made, strict=True)
    )
    if (first, second)[pairing.players.index(user_id)] > MOST_OFFERS:
        raise UserError(f"You have offered times {MOST_OFFERS} times. Accept one, or talk to your opponent.")
    is_repeat = pairing.offers and pairing.offers[-1].by == user_id
    new = TimeOffer(
        by=user_id, times=wanted, since=pairing.offers[-1].since if is_repeat else state.timestamp
    )
    theirs = (each for each in pairing.offers if each.by != user_id)
    state.set_pairing(pairing.number, offers=(*theirs, new), offers_made=(first, second))
    opponent = pairing.other(user_id)
    what = "a time" if len(wanted) == 1 else "times"
    text = f"{state.name(user_id)} offers {state.name(opponent)} {what} to play."
    state.announce(text, [opponent], [pairing], action="offer")


def open_offer(pairing: Pairing, timestamp: int) -> TimeOffer | None:
    """The offer that can be accepted, unless all its times have passed."""
    latest = pairing.offers[-1] if pairing.offers and can_plan(pairing) else None
    return latest if latest and latest.times[-1] > timestamp else None


def accept(state: LeagueState, user_id: int, number: int, at: int) -> None:
    pairing = to_plan(state, user_id, number)
    if not pairing.offers or at not in pairing.offers[-1].times:
        raise UserError("That time is no longer on offer. /league show has your match.")
    if pairing.offers[-1].by == user_id:
        raise UserError("That is for your opponent to accept.")
    require_in_time(state, pairing, at)
    appointment = Appointment(at=at, reminders=int(at - state.timestamp <= HOUR))
    state.set_pairing(pairing.number, offers=(), appointment=appointment, missed_by=None)
    state.announce(
        f"{state.versus(pairing)} has a time. It is agreed for {time_words(at)}.", [pairing.other(user_id)]
    )


def is_now(appointment: Appointment | None, timestamp: int) -> bool:
    return appointment is not None and abs(timestamp - appointment.at) <= GRACE


def note_arrival(state: LeagueState, pairing: Pairing, user_id: int) -> None:
    if (agreed := pairing.appointment) and is_now(agreed, state.timestamp) and user_id not in agreed.came:
        state.set_pairing(pairing.number, appointment=agreed.but(came=(*agreed.came, user_id)))


def arrive(state: LeagueState, user_id: int, number: int) -> None:
    """Keeps the agreed time without starting a game, as players on paper need to."""
    pairing = to_plan(state, user_id, number)
    if not is_now(pairing.appointment, state.timestamp):
        raise UserError(f"That is for the {span_words(GRACE)} before and after an agreed time.")
    note_arrival(state, pairing, user_id)


def run_due_steps(state: LeagueState, matches: Mapping[int, MatchRecord]) -> None:
    for pairing in state.open_pairings:
        if (agreed := pairing.appointment) and state.has_come(state.as_moment(agreed.next_step_at)):
            match = matches.get(pairing.match_id or 0)
            came = {*agreed.came, *_moved_near(state, match, agreed.at)}
            if pairing.report or state.has_come(state.as_moment(agreed.at + GRACE)):
                _conclude(state, pairing, came)
            else:
                _remind(state, pairing, agreed, [user for user in pairing.players if user not in came])


def _moved_near(state: LeagueState, match: MatchRecord | None, at: int) -> list[int]:
    seats = match.seats if match else ()
    since = state.as_moment(at - GRACE)
    return [seat.player.user_id for seat in seats if seat.moved_at is not None and seat.moved_at >= since]


def _remind(state: LeagueState, pairing: Pairing, agreed: Appointment, awaited: list[int]) -> None:
    is_time = state.has_come(state.as_moment(agreed.at))
    state.set_pairing(pairing.number, appointment=agreed.but(reminders=2 if is_time else 1))
    if not is_time:
        state.announce(
            f"{state.versus(pairing)} starts within the hour. It is agreed for {time_words(agreed.at)}.",
            awaited,
        )
    elif awaited:
        text = f"It is time for {state.versus(pairing)}. Press a button within {span_words(GRACE)}."
        state.announce(text, awaited, [pairing], action="meet")


def _conclude(state: LeagueState, pairing: Pairing, came: set[int]) -> None:
    state.set_pairing(pairing.number, appointment=None)
    if len(came) == 1 and not pairing.report:
        (present,) = came
        state.set_pairing(pairing.number, missed_by=(absent := pairing.other(present)))
        text = (
            f"{state.name(absent)} missed the agreed time. {state.name(present)} wins at the deadline, "
            "unless you play or agree on another time."
        )
        state.announce(text, pairings=[pairing], deadline=pairing.deadline, action="next_step")


def call_off_since(state: LeagueState, moment: float) -> None:
    """Nobody is at fault for an agreed time at which they could not play."""
    for pairing in state.open_pairings:
        agreed = pairing.appointment
        if agreed and state.as_timestamp(moment) - GRACE <= agreed.at <= state.timestamp:
            state.set_pairing(pairing.number, appointment=None)
            if len(agreed.came) < len(pairing.players) and not pairing.report:
                text = f"{state.versus(pairing)} fell in an outage or a pause, so play or agree a new time."
                state.announce(text, pairings=[pairing], action="next_step")


def clear(state: LeagueState, number: int, *, keep_coming: bool = False) -> None:
    """A result or a finished game settles whatever was offered or missed before it."""
    agreed = state.pairings[number].appointment
    coming = keep_coming and agreed is not None and agreed.at - GRACE > state.timestamp
    state.set_pairing(number, offers=(), appointment=agreed if coming else None, missed_by=None)


def unanswered_player(state: LeagueState, pairing: Pairing) -> int | None:
    """Who made the latest offer that left the opponent fair time to answer. It counts as turning up."""
    notice = schedule.notice_period(state.league.round_length)
    fair = (
        each
        for each in reversed(pairing.offers)
        if min(each.times[-1], state.timestamp) - each.since >= notice
    )
    return next((each.by for each in fair), None)


def at_fault(state: LeagueState, pairing: Pairing, match: MatchRecord | None) -> int | None:
    """Who loses at the deadline for missing the agreed time, or for ignoring an offer of times."""
    if match is None:
        offered_by = unanswered_player(state, pairing)
        return pairing.missed_by or (None if offered_by is None else pairing.other(offered_by))
    met_since = len(pairing.present) == len(pairing.players) and not match.untimed
    return None if met_since or match.open_call else pairing.missed_by
