"""When a league starts, and when each of its rounds opens and ends."""

from typing import NamedTuple

from bot.records.clock import DAY, HOUR
from bot.records.leagues import League, Phase, Style
from bot.services.leagues.state import LeagueState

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
    if league.checking_in and deadline - state.now <= DAY:
        state.set(deadline=deadline, time_owed=0)
        return
    warning_at = None if league.is_ladder else deadline - notice
    state.set(deadline=deadline, warning_at=warning_at, checking_in=False, time_owed=0)
    for user_id in [user for user, entry in state.entries.items() if entry.checked_in]:
        state.set_entry(user_id, checked_in=False)


def later_start(state: LeagueState) -> int | None:
    """The next round day, for a league with too few players. After a month it waits for the organiser."""
    league = state.league
    if league.advancing or not (league.round_days and league.starts_at):
        return None
    day = round_end(league, state.timestamp)
    return day if day <= league.starts_at + LONGEST_POSTPONEMENT else None


def round_end(league: League, start: float) -> int:
    """In Unix times. On fixed days, a round that would get under half its length runs to the day after."""
    if league.round_days is None:
        return round(start + league.round_length)
    return league.round_days.next_from(start + league.round_length / 2)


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
    return league.next_round_at if league.between_rounds or is_swiss_round else None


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
