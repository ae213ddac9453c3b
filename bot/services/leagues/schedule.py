"""When a league starts, and when each of its rounds opens and ends."""

from typing import NamedTuple

from bot.records.clock import DAY, HOUR
from bot.records.dates import Reading
from bot.records.leagues import League, Phase, Style
from bot.records.round_days import RoundDays, TypedDays
from bot.services.leagues.state import LeagueState
from rules.league import swiss

LONGEST_POSTPONEMENT = 29 * DAY


class RoundSpan(NamedTuple):
    """In Unix times."""

    number: int
    start: int | None
    """None for a round that is open."""
    end: int


def notice_period(length: float) -> float:
    """How long before the end of a round, or of sign-up, the players are warned."""
    return min(length / 4, DAY)


def set_sign_up(state: LeagueState, until: float) -> None:
    """`until` is a Unix time. Check-ins from before it moved still hold if it is near."""
    league, deadline = state.league, state.as_moment(until)
    notice = notice_period(deadline - state.now)
    if league.starts_at and league.is_one_sitting:
        notice = min(notice, HOUR)
    state.set(next_round_at=round(until) if league.starts_at else None)
    if league.checking_in and deadline - state.now <= DAY:
        state.set(deadline=deadline, time_owed=0)
        return
    warning_at = None if league.is_ladder else deadline - notice
    state.set(deadline=deadline, warning_at=warning_at, checking_in=False, time_owed=0)
    for user_id in [user for user, entry in state.entries.items() if entry.checked_in]:
        state.set_entry(user_id, checked_in=False)


def keep_start_date(state: LeagueState) -> None:
    """After a pause in sign-up. The start moves only as far as a whole check-in needs."""
    league = state.league
    if league.phase is Phase.SIGN_UP and league.next_round_at and league.deadline and not league.checking_in:
        check_in = league.deadline - league.warning_at if league.check_in and league.warning_at else 0
        deadline = max(state.as_moment(league.next_round_at), state.now + check_in)
        state.set(deadline=deadline, warning_at=deadline - check_in if check_in else None)


def start_days(league: League) -> RoundDays | None:
    """The weekday and the time of its start date, in every week."""
    return TypedDays().from_start(Reading(league.starts_at, league.zone)) if league.starts_at else None


def later_start(state: LeagueState) -> int | None:
    """For a league on a calendar that has too few players. After a month it waits for the organiser."""
    league = state.league
    days = league.round_days or (start_days(league) if league.repeats else None)
    if league.advancing or not (days and league.starts_at):
        return None
    day = round_end(league.but(round_days=days), state.timestamp)
    return day if day <= league.starts_at + LONGEST_POSTPONEMENT else None


def usual_rounds(league: League, players: int) -> int:
    """Before any cut. It is meant for Swiss and round robin."""
    to_meet_everyone = players - 1 + players % 2
    if league.style is Style.ROUND_ROBIN:
        return to_meet_everyone
    return league.swiss_rounds or min(swiss.rounds_for(players, cut=bool(league.cut)), to_meet_everyone)


def round_end(league: League, start: float) -> int:
    """In Unix times. On fixed days, a round that would get under half its length runs to the day after."""
    if league.round_days is None:
        return round(start + league.round_length)
    opened, ends = league.round_days.around(start)
    return ends if start <= (opened + ends) / 2 else league.round_days.around(ends)[1]


def begin_round(state: LeagueState) -> None:
    league, owed = state.league, state.league.time_owed
    state.set(between_rounds=False, time_owed=0, next_round_at=None, deadline=None, warning_at=None)
    if not league.automatic:
        return
    deadline = state.now + league.round_length
    if league.round_days:
        state.set(next_round_at=(day := round_end(league, state.timestamp)))
        deadline = state.as_moment(max(day, round_end(league, state.timestamp - owed) + owed))
    state.set(deadline=deadline, warning_at=deadline - notice_period(deadline - state.now))


def next_opening(state: LeagueState) -> int | None:
    """When the next round opens, if there is sure to be one and its time is known."""
    league = state.league
    if league.phase is Phase.SIGN_UP:
        return None if league.deadline is None else state.as_timestamp(league.deadline)
    is_swiss_round = league.style is Style.SWISS and league.round < league.swiss_rounds
    if not (league.next_round_at and (league.between_rounds or is_swiss_round)):
        return None
    return max(league.next_round_at, 0 if league.deadline is None else state.as_timestamp(league.deadline))


def known_rounds(state: LeagueState) -> list[RoundSpan]:
    """The open round and the next, as far as their times are known."""
    league, spans = state.league, []
    if league.over or league.paused_at is not None:
        return []
    if league.phase is Phase.RUNNING and league.deadline is not None:
        spans.append(RoundSpan(league.round, None, state.as_timestamp(league.deadline)))
    if start := next_opening(state):
        spans.append(RoundSpan(league.round + 1, start, round_end(league, start)))
    return spans
