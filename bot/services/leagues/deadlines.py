"""What a league does by itself as time passes and results come in."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.records import MatchRecord
from bot.records.clock import Pace
from bot.records.dates import time_words
from bot.records.leagues import League, Pairing, Phase, Status
from bot.services.leagues import appointments, downtime, entrants, results, rounds, schedule
from bot.services.leagues.state import LeagueState

_DEPARTED = "Dropped, as they can no longer play on this server"


@dataclass(frozen=True, slots=True)
class LeagueContext:
    """The inputs of a league that are not part of its own state."""

    matches: Mapping[int, MatchRecord]
    allowed_cards: rounds.AllowedCards
    pair: rounds.SwissPairer
    gone: Callable[[Sequence[int]], Awaitable[list[int]]]
    """Those of these members who have left the server, or may no longer play on it."""


def pace_after_deadline(league: League) -> Pace:
    """For a game whose clocks are still waiting for both players to be there at once."""
    return Pace.LIVE if league.is_one_sitting else Pace.SLOW


async def apply_deadlines(state: LeagueState, context: LeagueContext) -> None:
    league = state.league
    if league.over or league.paused_at is not None:
        return
    if league.phase is not Phase.SIGN_UP:
        await _play(state, context)
    elif not league.is_ladder:
        await _sign_up(state, context)
    elif league.advancing or league.deadline is None or state.has_come(league.deadline):
        rounds.next_season(state, context.allowed_cards)
    while users := entrants.next_in_line(state):
        gone = await context.gone(users)
        entrants.drop_all(state, gone, _DEPARTED)
        entrants.move_up(state, [user for user in users if user not in gone])
    downtime.tell_players(state)


async def _play(state: LeagueState, context: LeagueContext) -> None:
    league = state.league
    appointments.run_due_steps(state, context.matches)
    overdue = [pairing for pairing in state.open_pairings if results.is_overdue(state, pairing)]
    round_ends = state.has_come(league.deadline)
    if round_ends:
        await drop_departed(state, context)
        state.set(deadline=None, warning_at=None)
    for number in (pairing.number for pairing in overdue):
        if (pairing := state.pairings.get(number)) and pairing.outcome is None:
            results.close(state, pairing, context.matches.get(pairing.match_id or 0))
    _announce_results(state, overdue)
    if league.is_ladder:
        rounds.name_season_winners(state)
        if round_ends or league.advancing:
            rounds.next_season(state, context.allowed_cards)
    elif state.open_pairings:
        _remind(state, context.matches)
    elif league.automatic or league.advancing:
        entrants.drop_no_shows(state)
        if not await _waits_for_its_day(state, context):
            if not round_ends:
                await drop_departed(state, context)
            await rounds.open_next(state, context.pair)


async def _waits_for_its_day(state: LeagueState, context: LeagueContext) -> bool:
    """The champion is named at once, but another round keeps to the calendar."""
    league, day = state.league, state.league.next_round_at
    if league.advancing or day is None or state.has_come(state.as_moment(day)):
        return False
    if not await rounds.has_another_round(state, context.pair):
        return False
    if not league.between_rounds:
        state.set(between_rounds=True, deadline=None, warning_at=None)
        coming = "The cut" if league.cut_is_next else "The next"
        state.announce(f"Round {league.round} has all its results. {coming} opens on {time_words(day)}.")
    return True


def _announce_results(state: LeagueState, overdue: Sequence[Pairing]) -> None:
    if closed := [each for old in overdue if (each := state.pairings.get(old.number)) and each.outcome]:
        players = (user for each in closed for user in each.players)
        state.announce("The deadline has decided these matches.", players, closed)


async def drop_departed(state: LeagueState, context: LeagueContext) -> None:
    gone = await context.gone(state.with_status(Status.IN, Status.WAITING))
    entrants.drop_all(state, gone, _DEPARTED)


async def _sign_up(state: LeagueState, context: LeagueContext) -> None:
    league = state.league
    if league.advancing or state.has_come(league.deadline):
        await drop_departed(state, context)
        players: set[int] = await asyncio.to_thread(set, rounds.ready_to_start(state, context.allowed_cards))
        if len(players) >= rounds.FEWEST_ENTRANTS:
            rounds.start(state, context.allowed_cards, players)
            await rounds.open_next(state, context.pair)
        elif day := schedule.later_start(state):
            schedule.set_sign_up(state, day)
            state.announce(f"Too few players are ready. The start moves to {time_words(day)}.", action="join")
        else:
            state.set(deadline=None, warning_at=None, advancing=False)
            state.announce(
                "Too few players are ready, so sign-up stays open until an organiser starts the league."
            )
    elif state.has_come(league.warning_at):
        state.set(warning_at=None, checking_in=league.check_in)
        if league.check_in:
            text = "Check-in is open. Those who have not checked in by the start are left out."
            asked = [
                user
                for user in state.with_status(Status.IN, Status.WAITING)
                if not state.entries[user].checked_in
            ]
            state.announce(text, asked, lists_users=True, deadline=league.deadline, action="check_in")


def _remind(state: LeagueState, matches: Mapping[int, MatchRecord]) -> None:
    if state.has_come(state.league.warning_at):
        state.set(warning_at=None)
        unplanned = [each for each in state.open_pairings if not each.appointment]
        waiting = [each for each in unplanned if not each.report and len(each.present) < 2]
        if waiting:
            text = "These matches have no result yet. Play or report by the deadline, or risk a loss."
            state.announce(text, pairings=waiting, deadline=state.league.deadline, action="play")
        untimed = {match.id for match in matches.values() if match.untimed}
        if apart := [each for each in unplanned if each.match_id in untimed and each not in waiting]:
            time = "a day a turn" if pace_after_deadline(state.league) is Pace.SLOW else "a live time bank"
            text = f"Agree a time to finish your game. At the deadline its clocks start, with {time}."
            state.announce(text, pairings=apart, deadline=state.league.deadline, action="play")
