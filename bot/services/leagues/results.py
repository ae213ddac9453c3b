"""Records a league match's result: from its finished games, by forfeit, or at its deadline."""

from collections.abc import Mapping, Sequence

from bot.records import MatchRecord
from bot.records.clock import DAY, HOUR, MINUTE, Pace
from bot.records.leagues import GamePlayed, How, League, Outcome, Pairing, Report
from bot.services.leagues import appointments
from bot.services.leagues.state import LeagueState

TO_CHOOSE = 10 * MINUTE
"""After this long the winner of a game may start the next, with the loser going first."""
OVERTIME = {Pace.LIVE: HOUR, Pace.SLOW: 2 * DAY}
CALL_AGAIN_AFTER = DAY
"""How often judges are reminded of a dispute that is past its deadline."""


def time_to_answer(league: League) -> float:
    """Time to answer a report: a day or a round's length, whichever is less, but at least an hour."""
    return min(DAY, max(HOUR, league.round_length))


def tally(pairing: Pairing, how: How = How.PLAYED) -> Outcome:
    winners = [game.winner for game in pairing.games]
    wins, losses = (winners.count(user) for user in pairing.players)
    return Outcome(how=how, wins=wins, losses=losses, draws=winners.count(None))


def contradicts_games(pairing: Pairing, outcome: Outcome) -> bool:
    played = tally(pairing)
    return outcome.wins < played.wins or outcome.losses < played.losses or outcome.draws < played.draws


def chooser(pairing: Pairing) -> int | None:
    """Who decides which player starts the next game: the loser of the last."""
    last_winner = pairing.games[-1].winner if pairing.games else None
    return None if last_winner is None else pairing.other(last_winner)


def record_result(state: LeagueState, pairing: Pairing, outcome: Outcome) -> None:
    """Every result is recorded here. A corrected result keeps the time of the first."""
    at = pairing.outcome.at if pairing.outcome else state.timestamp
    state.set_pairing(pairing.number, outcome=outcome.but(at=at), report=None, set_aside=None)
    appointments.clear(state, pairing.number)


def forfeit(state: LeagueState, pairing: Pairing, loser: int, how: How, absent: tuple[int, ...] = ()) -> None:
    """The loser keeps the games that they had won."""
    so_far, needed = tally(pairing, how).but(absent=absent), state.league.wins_needed
    record_result(
        state, pairing, so_far.but(losses=needed) if loser == pairing.players[0] else so_far.but(wins=needed)
    )


def call_off(state: LeagueState, pairing: Pairing, why: str, aware: Sequence[int] = ()) -> None:
    """Deletes a challenge that was never accepted, and tells the players who are not `aware`."""
    del state.pairings[pairing.number]
    if told := [user for user in pairing.players if user not in aware]:
        state.announce(f"{state.versus(pairing)} is off: {why}.", told)


def record_finished_games(state: LeagueState, matches: Mapping[int, MatchRecord]) -> None:
    """Adds finished games to their pairings, and notes who has shown up for the unfinished ones."""
    for pairing in list(state.pairings.values()):
        if (match := matches.get(pairing.match_id or 0)) and match.finished:
            _record_game(state, pairing, match)
        elif match:
            moved = [seat.player.user_id for seat in match.seats if seat.moved_at is not None]
            if new := [user for user in moved if user in pairing.players and user not in pairing.present]:
                state.set_pairing(pairing.number, present=(*pairing.present, *new))
    for pairing in state.open_pairings:
        if pairing.report and contradicts_games(pairing, pairing.report.outcome):
            state.set_pairing(pairing.number, report=None)
            text = f"The report of {state.versus(pairing)} is cancelled: it leaves out a game played here."
            state.announce(text, pairings=[pairing], action="next_step")


def _record_game(state: LeagueState, pairing: Pairing, match: MatchRecord) -> None:
    appointments.clear(state, pairing.number, keep_coming=True)
    ended = state.set_pairing(pairing.number, match_id=None, present=(), channel_id=match.delivery.channel_id)
    if ended.outcome is None and not match.void:
        winner = None if match.winner is None else match.seats[match.winner].player.user_id
        game = GamePlayed(match_id=match.id, winner=winner, ended_at=state.now)
        _after_a_game(state, state.set_pairing(ended.number, games=(*ended.games, game)))
    elif ended.outcome is None:
        _give_time_to_replay(state, ended)


def _after_a_game(state: LeagueState, pairing: Pairing) -> None:
    league, score = state.league, tally(pairing)
    needs_a_winner = pairing.slot and score.wins == score.losses
    no_more_games = len(pairing.games) >= league.best_of or is_overdue(state, pairing)
    if max(score.wins, score.losses) >= league.wins_needed or (no_more_games and not needs_a_winner):
        record_result(state, pairing, score)
        return
    if is_overdue(state, pairing):
        _give_time_to_replay(state, pairing)
    loser = chooser(pairing)
    who = "" if loser is None else f" {state.name(loser)} chooses who starts."
    text = f"{state.versus(pairing)}: on to game {len(pairing.games) + 1}.{who}"
    state.announce(text, pairings=[pairing], action="next_step", channel_id=pairing.channel_id)


def _give_time_to_replay(state: LeagueState, pairing: Pairing) -> None:
    if pairing.deadline is not None:
        deadline = max(pairing.deadline, state.now + OVERTIME[state.league.terms.pace])
        state.set_pairing(pairing.number, deadline=deadline, overtime=is_overdue(state, pairing))


def is_overdue(state: LeagueState, pairing: Pairing) -> bool:
    now = state.now if state.league.paused_at is None else state.league.paused_at
    return pairing.deadline is not None and pairing.deadline <= now


def close(state: LeagueState, pairing: Pairing, match: MatchRecord | None) -> None:
    """Applies the no-show policy at the deadline. A game that both players came to is played out."""
    if pairing.appointment:  # the round was closed before their time, which is the fault of neither
        pairing = state.set_pairing(pairing.number, tried=pairing.players)
    if pairing.report and pairing.report.disputed:
        _close_dispute(state, pairing, pairing.report)
    elif pairing.report:
        _close_report(state, pairing, pairing.report)
    elif pairing.offered:
        call_off(state, pairing, "the challenge was not answered in time", pairing.players[1:])
    elif (absent := appointments.at_fault(pairing, match)) is not None:
        forfeit(state, pairing, absent, How.CONCEDED if pairing.games else How.NO_SHOW, (absent,))
    elif match:
        _close_game(state, pairing, match)
    elif pairing.games:
        _close_between_games(state, pairing)
    else:
        _close_unplayed(state, pairing)


def _close_unplayed(state: LeagueState, pairing: Pairing) -> None:
    how, absent = (How.UNPLAYED, ()) if pairing.tried else (How.NO_SHOW, pairing.players)
    if state.league.is_ladder:
        record_result(state, pairing, Outcome(how=How.VOID))
    elif pairing.slot:
        forfeit(state, pairing, pairing.players[1], how, absent)
    else:
        record_result(state, pairing, Outcome(how=how, absent=absent))


def _close_report(state: LeagueState, pairing: Pairing, report: Report) -> None:
    answer_by = state.now + time_to_answer(state.league) if report.answer_by is None else report.answer_by
    if answer_by > state.now:
        waiting = report.but(last_call=True, answer_by=answer_by)
        state.set_pairing(pairing.number, report=waiting, deadline=answer_by)
        reporter, opponent = state.name(report.by), state.name(pairing.other(report.by))
        text = f"{opponent} has more time to answer {reporter}'s report."
        state.announce(text, pairings=[pairing], deadline=answer_by, action="next_step")
    elif pairing.offered:
        call_off(state, pairing, "the result was not confirmed in time", pairing.players[1:])
    else:
        record_result(state, pairing, report.outcome)


def _close_dispute(state: LeagueState, pairing: Pairing, report: Report) -> None:
    """Waits for a judge, because any automatic result could reward the player who is lying."""
    if pairing.offered and report.last_call:
        call_off(state, pairing, "it was never accepted, and no judge has ruled on its report")
        return
    state.set_pairing(
        pairing.number, report=report.but(last_call=True), deadline=state.now + CALL_AGAIN_AFTER
    )
    text = f"{state.versus(pairing)} is still disputed, and waits until /staff match result settles it."
    state.announce(text, pairings=[pairing], for_judges=True)


def _close_game(state: LeagueState, pairing: Pairing, match: MatchRecord) -> None:
    absent = tuple(user for user in pairing.players if user not in (*pairing.present, *pairing.tried))
    if not absent:
        return
    # Nobody can move during a call, and a later game may have been started at the last moment.
    if match.open_call or (pairing.games and not pairing.overtime):
        deadline = state.now + time_to_answer(state.league)
        state.set_pairing(pairing.number, deadline=deadline, overtime=True)
        text = f"A game of {state.versus(pairing)} waits for {state.name(absent[0])}, who must play or lose."
        state.announce(text, pairings=[pairing], deadline=deadline, action="next_step")
    else:
        forfeit(state, pairing, absent[0], How.CONCEDED if pairing.games else How.NO_SHOW, absent)


def _close_between_games(state: LeagueState, pairing: Pairing) -> None:
    score = tally(pairing)
    if not (pairing.slot and score.wins == score.losses):
        record_result(state, pairing, score)
    elif pairing.overtime:
        forfeit(state, pairing, pairing.players[1], How.NO_SHOW, pairing.players)
    else:
        _give_time_to_replay(state, pairing)
        deadline = state.pairings[pairing.number].deadline
        text = f"{state.versus(pairing)} is tied and needs a winner, so it has more time."
        state.announce(text, pairings=[pairing], deadline=deadline, action="next_step")
