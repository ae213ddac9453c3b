"""Gives players back the time in which the bot was down or could not reach them, and tells them."""

from bot.records.clock import HOUR, MINUTE
from bot.records.leagues import League, Phase
from bot.records.spans import span_words
from bot.services.leagues import appointments
from bot.services.leagues.state import LeagueState

NOTICEABLE = 5 * MINUTE


def make_up_lost_time(state: LeagueState) -> None:
    """Deadlines are in game time, so downtime has moved them already. A pause makes up its own time."""
    league, since = state.league, state.league.unreachable_at
    if league.over:
        return
    down = 0 if league.clock_offset is None else state.offset - league.clock_offset
    state.set(clock_offset=state.offset, unreachable_at=None if since is None else state.now)
    if league.paused_at is not None or not (down or since is not None):
        return
    if league.round_days and league.phase is Phase.RUNNING and down < NOTICEABLE:
        _shift(state, -down, after=state.now + HOUR)  # a restart does not take a round off its day
        down = 0
    lost = down
    if since is not None:
        _shift(state, state.now - since, after=since)
        lost += state.now - since
    if since is not None or down >= NOTICEABLE:
        appointments.call_off_interrupted(state)
    if (given_back := _keep_dates(state, lost)) > 0 and _has_deadlines(state):
        state.set(time_untold=league.time_untold + given_back)


def _shift(state: LeagueState, seconds: float, *, after: float) -> None:
    league = state.league

    def moved(moment: float | None) -> float | None:
        return moment + seconds if moment is not None and moment > after else moment

    state.set(time_lost=league.time_lost + seconds)
    state.set(deadline=moved(league.deadline), warning_at=moved(league.warning_at))
    for pairing in state.open_pairings:
        state.pairings[pairing.number] = pairing.with_answers_moved(moved).but(
            deadline=moved(pairing.deadline)
        )


def _keep_dates(state: LeagueState, lost: float) -> float:
    """Time in which the players had nothing to do moves no date. Returns the rest."""
    league = state.league
    if league.between_rounds and league.next_round_at:
        lost = min(lost, max(0, state.timestamp - league.next_round_at))
    elif league.phase is Phase.SIGN_UP and league.starts_at and league.deadline is not None:
        has_check_in = league.check_in and not league.is_ladder
        idle_until = league.warning_at if has_check_in else league.deadline
        idle = min(lost, max(0, (idle_until or state.now) - state.now))
        _shift(state, -idle, after=state.now)
        lost -= idle
    else:
        return lost
    state.set(time_owed=league.time_owed + lost)
    return lost


def _has_deadlines(state: LeagueState) -> bool:
    league = state.league
    waits = league.deadline is not None or league.between_rounds
    return waits or any(pairing.deadline is not None for pairing in state.open_pairings)


def has_news(league: League) -> bool:
    can_tell = not league.over and league.paused_at is None and league.unreachable_at is None
    return can_tell and league.time_untold >= NOTICEABLE


def tell_players(state: LeagueState) -> None:
    """They are mentioned only if the time matters, for rounds of this length."""
    league = state.league
    if not has_news(league):
        return
    state.set(time_untold=0)
    playing = dict.fromkeys(user for pairing in state.open_pairings for user in pairing.players)
    affected = state.active if league.phase is Phase.SIGN_UP else playing
    state.announce(
        f"An outage cost you {span_words(league.time_untold)}, so you have that time back.",
        affected if league.time_untold >= min(HOUR, league.round_length / 10) else (),
        deadline=league.deadline,
    )
