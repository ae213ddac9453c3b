"""What a league does by itself as time passes and results come in."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.records import MatchRecord
from bot.records.clock import HOUR, Pace
from bot.records.leagues import League, Pairing, Phase
from bot.services.leagues import entrants, results, rounds
from bot.services.leagues.state import LeagueState

ONE_SITTING = 6 * HOUR
"""The players of a round that is no longer than this are expected to be at hand."""


@dataclass(frozen=True, slots=True)
class LeagueContext:
    """The inputs of a league that are not part of its own state."""

    matches: Mapping[int, MatchRecord]
    allowed_cards: rounds.AllowedCards
    pair: rounds.SwissPairer
    gone: Callable[[Sequence[int]], Awaitable[list[int]]]
    """Those of these members who have left the server, or may no longer play on it."""


def _has_come(state: LeagueState, moment: float | None) -> bool:
    return moment is not None and moment <= state.now


def pace_after_deadline(league: League) -> Pace:
    """For a game whose clocks are still waiting for both players to be there at once."""
    return Pace.LIVE if league.round_length <= ONE_SITTING else Pace.SLOW


def make_up_lost_time(state: LeagueState) -> None:
    """Put each deadline off by as long as the players have been out of reach. A pause makes up its own."""
    league = state.league
    if (since := league.unreachable_at) is None:
        return
    lost = state.now - since if league.paused_at is None else 0

    def later(moment: float | None) -> float | None:
        return moment + lost if moment is not None and moment > since else moment

    state.set(unreachable_at=state.now, time_lost=league.time_lost + lost)
    state.set(deadline=later(league.deadline), warning_at=later(league.warning_at))
    for pairing in state.open_pairings:
        report = pairing.report and pairing.report.but(answer_by=later(pairing.report.answer_by))
        state.set_pairing(pairing.number, deadline=later(pairing.deadline), report=report)


async def apply_deadlines(state: LeagueState, context: LeagueContext) -> None:
    league = state.league
    if league.over or league.paused_at is not None:
        return
    if league.phase is Phase.SIGN_UP and not league.is_ladder:
        await _sign_up(state, context)
        return
    overdue = [pairing for pairing in state.open_pairings if results.is_overdue(state, pairing)]
    round_ends = _has_come(state, league.deadline)
    if round_ends:
        await drop_departed(state, context)
        state.set(deadline=None, warning_at=None)
    for number in (pairing.number for pairing in overdue):
        if (pairing := state.pairings.get(number)) and pairing.outcome is None:
            results.close(state, pairing, context.matches.get(pairing.match_id or 0))
    _announce_results(state, overdue)
    if league.is_ladder:
        rounds.name_season_winners(state)
        if round_ends or league.advancing or not league.round:
            rounds.next_season(state, context.allowed_cards)
    elif state.open_pairings:
        _remind(state, context.matches)
    elif league.automatic or league.advancing:
        entrants.drop_no_shows(state)
        if not round_ends:
            await drop_departed(state, context)
        await rounds.open_next(state, context.pair)


def _announce_results(state: LeagueState, overdue: Sequence[Pairing]) -> None:
    closed = (state.pairings.get(each.number) for each in overdue)
    if players := [user for each in closed if each and each.outcome for user in each.players]:
        text = "The deadline has decided your match. My league has the result."
        state.announce(text, dict.fromkeys(players), lists_users=True)


async def drop_departed(state: LeagueState, context: LeagueContext) -> None:
    entrants.drop_all(
        state, await context.gone(state.active), "Dropped, as they can no longer play on this server"
    )


async def _sign_up(state: LeagueState, context: LeagueContext) -> None:
    league = state.league
    if league.advancing or _has_come(state, league.deadline):
        await drop_departed(state, context)
        players: set[int] = await asyncio.to_thread(set, rounds.ready_to_start(state, context.allowed_cards))
        if len(players) >= rounds.FEWEST_ENTRANTS:
            rounds.start(state, context.allowed_cards, players)
            await rounds.open_next(state, context.pair)
        else:
            state.set(deadline=None, warning_at=None, advancing=False)
            state.announce(
                "Too few players are ready, so sign-up stays open until an organiser starts the league."
            )
    elif _has_come(state, league.warning_at):
        state.set(warning_at=None, checking_in=league.check_in)
        if league.check_in:
            text = "Check-in is open. Those who have not checked in by the start are left out."
            state.announce(text, state.active, lists_users=True, deadline=league.deadline, action="check_in")


def _remind(state: LeagueState, matches: Mapping[int, MatchRecord]) -> None:
    if _has_come(state, state.league.warning_at):
        state.set(warning_at=None)
        waiting = [each for each in state.open_pairings if not each.report and len(each.present) < 2]
        if waiting:
            text = "These matches have no result yet. Whoever has not pressed Play by the deadline loses."
            state.announce(text, pairings=waiting, deadline=state.league.deadline, action="play")
        untimed = {match.id for match in matches.values() if match.untimed}
        if apart := [
            each for each in state.open_pairings if each.match_id in untimed and each not in waiting
        ]:
            time = "a day a turn" if pace_after_deadline(state.league) is Pace.SLOW else "a live time bank"
            text = f"Agree a time to finish your game. At the deadline its clocks start, with {time}."
            state.announce(text, pairings=apart, deadline=state.league.deadline, action="play")
