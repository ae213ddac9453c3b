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
FAIR_WARNING = 3 * HOUR


def can_plan(pairing: Pairing) -> bool:
    return not (pairing.outcome or pairing.report or pairing.offered)


def own_unreported(state: LeagueState, user_id: int, number: int) -> Pairing:
    """The player's match, if they can play it or plan it."""
    state.require_in_play()
    pairing = state.own_pairing(user_id, number)
    if pairing.report:
        raise UserError("A result has been reported for this match. /league show has it.")
    if pairing.offered and user_id == pairing.players[0]:
        raise UserError(f"{state.name(pairing.players[1])} has yet to accept.")
    return pairing


def to_plan(state: LeagueState, user_id: int, number: int) -> Pairing:
    pairing = own_unreported(state, user_id, number)
    if not state.league.needs_planning:
        raise UserError(
            "This league's rounds are too short to plan. Press Play my match, or type /league play."
        )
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
    made, side = list(pairing.offers_made), pairing.players.index(user_id)
    if made[side] >= MOST_OFFERS:
        raise UserError(f"You have made {MOST_OFFERS} offers for this match. Accept one, or talk it over.")
    made[side] += 1
    answer_by = _answer_by(state, pairing, user_id)
    new = TimeOffer(by=user_id, times=wanted, made_at=state.timestamp, answer_by=answer_by)
    state.set_pairing(pairing.number, offer=new, offers_made=(made[0], made[1]))
    if pairing.ignored_by == user_id and _is_in_time(pairing, answer_by):
        state.set_pairing(pairing.number, ignored_by=None, tried=_and(pairing.tried, [user_id]))
    opponent, what = pairing.other(user_id), "a time" if len(wanted) == 1 else "times"
    text = f"{state.name(user_id)} offers {state.name(opponent)} {what} to play."
    state.announce(text, [opponent], [pairing], action="offer")


def _is_in_time(pairing: Pairing, answer_by: float | None) -> bool:
    return answer_by is not None and (pairing.deadline is None or answer_by <= pairing.deadline)


def _answer_by(state: LeagueState, pairing: Pairing, user_id: int) -> float | None:
    if pairing.appointment or pairing.missed_by:
        return None
    if pairing.offer and pairing.offer.by == user_id:
        return pairing.offer.answer_by
    return state.now + schedule.notice_period(state.league.round_length)


def accept(state: LeagueState, user_id: int, number: int, at: int) -> None:
    """Accepting at the last moment clears no earlier fault, and does not bind the opponent."""
    pairing = own_unreported(state, user_id, number)
    if (offered := pairing.offer) is None or at not in offered.times:
        raise UserError("That time is no longer on offer. /league show has your match.")
    if offered.by == user_id:
        raise UserError("That is for your opponent to accept.")
    require_in_time(state, pairing, at)
    left = at - state.timestamp
    agreed = Appointment(at=at, reminders=int(left <= HOUR))
    if left < min(FAIR_WARNING, (at - offered.made_at) / 2):
        tried = _and(pairing.tried, [offered.by])
        state.set_pairing(pairing.number, offer=None, appointment=agreed.but(excused=offered.by), tried=tried)
    else:
        clear(state, pairing.number)
        state.set_pairing(pairing.number, appointment=agreed)
    state.announce(f"{state.versus(pairing)} has a time. It is agreed for {time_words(at)}.", [offered.by])


def is_now(appointment: Appointment | None, timestamp: int) -> bool:
    return appointment is not None and abs(timestamp - appointment.at) <= GRACE


def note_arrival(state: LeagueState, pairing: Pairing, user_id: int) -> None:
    if (agreed := pairing.appointment) and is_now(agreed, state.timestamp) and user_id not in agreed.came:
        state.set_pairing(pairing.number, appointment=agreed.but(came=(*agreed.came, user_id)))


def arrive(state: LeagueState, user_id: int, number: int) -> None:
    """Keeps the agreed time without starting a game, as players on paper need to."""
    pairing = own_unreported(state, user_id, number)
    if not is_now(pairing.appointment, state.timestamp):
        raise UserError(f"That is for the {span_words(GRACE)} before and after an agreed time.")
    if state.entries[user_id].deck is None:
        raise UserError("Pick a deck that is legal this season first, with /league join.")
    note_arrival(state, pairing, user_id)


def run_due_steps(state: LeagueState, matches: Mapping[int, MatchRecord]) -> None:
    for pairing in state.open_pairings:
        match = matches.get(pairing.match_id or 0)
        if (pairing.missed_by or pairing.ignored_by) and _have_met(pairing, match):
            state.set_pairing(pairing.number, missed_by=None, ignored_by=None)
        if (offered := pairing.offer) and state.has_come(offered.answer_by):
            state.set_pairing(pairing.number, offer=offered.but(answer_by=None))
            if _is_in_time(pairing, offered.answer_by) and not _have_met(pairing, match):
                _note_ignored(state, pairing, offered)
        if (agreed := pairing.appointment) and state.has_come(state.as_moment(agreed.next_step_at)):
            came = {*agreed.came, *_moved_near(state, match, agreed.at)}
            if pairing.report or state.has_come(state.as_moment(agreed.at + GRACE)):
                _conclude(state, pairing, agreed, came)
            else:
                _remind(state, pairing, agreed, [user for user in pairing.players if user not in came])


def _note_ignored(state: LeagueState, pairing: Pairing, offered: TimeOffer) -> None:
    """A player whose own offer was ignored first is not at fault."""
    tried, silent = _and(pairing.tried, [offered.by]), pairing.other(offered.by)
    state.set_pairing(pairing.number, tried=tried)
    if not (pairing.report or silent in tried):
        state.set_pairing(pairing.number, ignored_by=silent)
        text = (
            f"{state.name(silent)} has not answered {state.name(offered.by)}'s offer of times, and loses "
            "at the deadline unless the two agree on a time or play."
        )
        state.announce(text, [silent], deadline=pairing.deadline)


def _and(users: tuple[int, ...], more: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys((*users, *more)))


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


def _conclude(state: LeagueState, pairing: Pairing, agreed: Appointment, came: set[int]) -> None:
    state.set_pairing(pairing.number, appointment=None, tried=_and(pairing.tried, sorted(came)))
    absent = [user for user in pairing.players if user not in came]
    if not absent:
        state.set_pairing(pairing.number, missed_by=None, ignored_by=None)
    elif len(absent) == 1 and absent[0] != agreed.excused and not pairing.report:
        state.set_pairing(pairing.number, missed_by=absent[0])
        text = (
            f"{state.name(absent[0])} missed the agreed time. {state.name(pairing.other(absent[0]))} wins at "
            "the deadline, unless you play or agree on another time."
        )
        state.announce(text, pairings=[pairing], deadline=pairing.deadline, action="next_step")


def call_off_interrupted(state: LeagueState) -> None:
    """After an outage or a pause. Nobody is at fault for an agreed time that fell in it."""
    for pairing in state.open_pairings:
        if (agreed := pairing.appointment) is None or agreed.at > state.timestamp:
            continue
        if len(agreed.came) == len(pairing.players) or pairing.report:
            _conclude(state, pairing, agreed, set(agreed.came))
        else:
            state.set_pairing(pairing.number, appointment=None)
            text = f"{state.versus(pairing)} fell in an outage or a pause, so play or agree a new time."
            state.announce(text, pairings=[pairing], action="next_step")


def clear(state: LeagueState, number: int, *, keep_coming: bool = False) -> None:
    """A result, a finished game or a new agreement settles whatever was offered or missed before it."""
    agreed = state.pairings[number].appointment
    coming = agreed if keep_coming and agreed and agreed.at - GRACE > state.timestamp else None
    state.set_pairing(number, offer=None, appointment=coming, missed_by=None, ignored_by=None, tried=())


def _have_met(pairing: Pairing, match: MatchRecord | None) -> bool:
    return match is not None and len(pairing.present) == len(pairing.players) and not match.untimed


def at_fault(pairing: Pairing, match: MatchRecord | None) -> int | None:
    """Who loses at the deadline. A lone press of Play makes up for no missed time or ignored offer."""
    idle = pairing.other(pairing.tried[0]) if len(pairing.tried) == 1 and match is None else None
    return pairing.missed_by or pairing.ignored_by or idle
