"""Players' league actions: reporting results on paper, ladder challenges and calls for a judge."""

import re

from bot.errors import UserError
from bot.records.clock import DAY, MINUTE, Pace
from bot.records.leagues import How, League, Outcome, Pairing, Report, Status
from bot.records.ratings import record_words
from bot.services.leagues import appointments, results
from bot.services.leagues.state import LeagueState
from rules.core.text.wording import listed

LADDER_MATCH = {Pace.LIVE: 3 * DAY, Pace.SLOW: 30 * DAY}
"""How long an accepted challenge may take."""
MOST_CHALLENGES = 5
BETWEEN_CALLS = 10 * MINUTE

_SCORE = re.compile(r"(\d)\s*[-–—:/ ]\s*(\d)(?:\s*[-–—:/ ]\s*(\d))?")


def score_examples(league: League, pairing: Pairing) -> str:
    scores = (
        ["1-0 for a win", "0-1 for a loss"] if league.best_of == 1 else ["2-1 for a win", "0-2 for a loss"]
    )
    draw = [] if pairing.slot else [f"{'0-0-1' if league.best_of == 1 else '1-1-1'} for a draw"]
    return listed([*scores, *draw], "or")


def parse_score(state: LeagueState, pairing: Pairing, written: str, how: How) -> Outcome:
    league, advice = state.league, f"Write {score_examples(state.league, pairing)}."
    if not (found := _SCORE.fullmatch(written.strip())):
        raise UserError(f"“{written[:30]}” is not a score. {advice}")
    wins, losses, draws = (int(part or 0) for part in found.groups())
    if max(wins, losses) > league.wins_needed or wins + losses > league.best_of:
        raise UserError(f"A best of {league.best_of} cannot end {wins}-{losses}. {advice}")
    if wins == losses and pairing.slot:
        raise UserError(f"An elimination match needs a winner. {advice}")
    return Outcome(how=how, wins=wins, losses=losses, draws=draws)


def score_words(outcome: Outcome) -> str:
    return record_words(outcome.wins, outcome.losses, outcome.draws)


def result_words(state: LeagueState, pairing: Pairing, outcome: Outcome) -> str:
    if outcome.how is How.VOID:
        return f"{state.versus(pairing)} is void"
    if outcome.wins == outcome.losses:
        fate = "both lose" if outcome.absent else f"draw {score_words(outcome)}"
        return f"{' and '.join(map(state.name, pairing.players))} {fate}"
    winner, loser = pairing.players[:: 1 if outcome.wins > outcome.losses else -1]
    return f"{state.name(winner)} beats {state.name(loser)} {score_words(seen_by(winner, pairing, outcome))}"


def seen_by(user_id: int, pairing: Pairing, outcome: Outcome) -> Outcome:
    """Converts an outcome between the first player's side and this player's, in either direction."""
    return outcome if user_id == pairing.players[0] else outcome.but(wins=outcome.losses, losses=outcome.wins)


def _margin(user_id: int, pairing: Pairing, outcome: Outcome) -> int:
    """1 if the player wins the match, 0 for a draw and -1 if they lose."""
    own = seen_by(user_id, pairing, outcome)
    return (own.wins > own.losses) - (own.wins < own.losses)


def pairing_against(state: LeagueState, user_id: int, opponent: int) -> Pairing:
    """The undecided match that a report naming this opponent is about."""
    if state.league.is_ladder:
        return ladder_pairing(state, user_id, opponent)[0]
    state.require_in_play()
    pairing = state.own_pairing(user_id)
    if (paired := pairing.other(user_id)) != opponent:
        raise UserError(f"Your match is against {state.name(paired)}, so I did not save that report.")
    return pairing


def report(state: LeagueState, user_id: int, number: int, score: str) -> None:
    """If the opponent has reported already, this confirms or disputes that."""
    state.require_in_play()
    pairing = state.own_pairing(user_id, number)
    if pairing.match_id:
        raise UserError("A game of this match is under way here. I record it when it ends.")
    outcome = seen_by(user_id, pairing, parse_score(state, pairing, score, How.PAPER))
    if results.contradicts_games(pairing, outcome):
        so_far = score_words(seen_by(user_id, pairing, results.tally(pairing)))
        raise UserError(f"You stand at {so_far} in the games played here. Report a score that includes them.")
    standing = pairing.report
    if standing is None:
        _file(state, pairing, user_id, outcome)
    elif standing.by != user_id and standing.outcome == outcome:
        confirm(state, user_id, pairing.number, score_words(outcome))
    elif standing.by != user_id:
        dispute(state, user_id, pairing.number, f" They say that {result_words(state, pairing, outcome)}.")
    elif _margin(user_id, pairing, outcome) < _margin(user_id, pairing, standing.outcome):
        _file(state, pairing, user_id, outcome)  # conceding cannot stall a round or dodge a judge
    elif standing.disputed:
        raise UserError("That result is disputed. Wait for a judge to settle it.")
    elif standing.last_call:
        raise UserError(
            "The deadline has passed, so your report stays as it is. Call a judge if it is wrong."
        )
    elif standing.outcome != outcome:
        _file(state, pairing, user_id, outcome)


def _file(state: LeagueState, pairing: Pairing, user_id: int, outcome: Outcome) -> None:
    answer_by = state.now + results.time_to_answer(state.league)
    state.set_pairing(pairing.number, report=Report(by=user_id, outcome=outcome, answer_by=answer_by))
    text = f"{state.name(user_id)} reports that {result_words(state, pairing, outcome)}. Is that right?"
    state.announce(text, pairings=[pairing], action="next_step")


def _awaiting(state: LeagueState, user_id: int, number: int) -> tuple[Pairing, Report]:
    state.require_in_play()
    pairing = state.own_pairing(user_id, number)
    if pairing.report is None or pairing.report.by == user_id:
        raise UserError("That is for the player who did not report the result.")
    return pairing, pairing.report


def confirm(state: LeagueState, user_id: int, number: int, score_seen: str) -> None:
    pairing, standing = _awaiting(state, user_id, number)
    if score_seen != score_words(standing.outcome):
        raise UserError("That report has been changed since. /league show has the new one.")
    state.announce(
        f"{state.name(user_id)} confirms that {result_words(state, pairing, standing.outcome)}.",
        [standing.by],
    )
    results.record_result(state, state.set_pairing(number, offered=False), standing.outcome)


def dispute(state: LeagueState, user_id: int, number: int, more: str = "") -> None:
    pairing, standing = _awaiting(state, user_id, number)
    if standing.disputed:
        raise UserError("That result is disputed. Wait for a judge to settle it.")
    state.set_pairing(number, report=standing.but(disputed=True, last_call=False))
    said = result_words(state, pairing, standing.outcome)
    text = f"{state.name(user_id)} disputes that {said}.{more} /staff match result settles it."
    state.announce(text, pairings=[pairing], for_judges=True)


def call_off_judges(before: LeagueState, state: LeagueState) -> None:
    """Tells the judges of each dispute that has just ended without them."""
    for old in before.open_pairings:
        new = state.pairings.get(old.number)
        still_disputed = new and new.report and new.report.disputed
        by_staff = new and new.outcome and new.outcome.how in (How.RULING, How.VOID, How.NO_SHOW)
        if old.report and old.report.disputed and not (still_disputed or by_staff):
            text = f"{state.versus(old)} is no longer disputed, so no judge is needed."
            state.announce(text, pairings=[old], for_judges=True, settled=True)


def call_a_judge(state: LeagueState, user_id: int, reason: str) -> None:
    entry = state.entry(user_id)
    if entry.called_at is not None and state.now - entry.called_at < BETWEEN_CALLS:
        raise UserError("You called a judge a few minutes ago. Give them a moment.")
    state.set_entry(user_id, called_at=state.now)
    state.announce(f"{state.name(user_id)} calls a judge: {reason}", for_judges=True)


def _require_a_deck(state: LeagueState, user_id: int) -> None:
    if state.entry(user_id).deck is None:
        raise UserError("You have no deck that is legal this season. Pick one with /league join.")


def ladder_pairing(state: LeagueState, user_id: int, opponent: int) -> tuple[Pairing, bool]:
    """The two players' undecided match, and whether it is a new one, which the opponent has to accept."""
    state.require_in_play()
    if not state.league.is_ladder:
        raise UserError(f"{state.league.name} pairs its own matches. /league show has yours.")
    if user_id == opponent:
        raise UserError("You cannot play yourself.")
    for each, own in ((user_id, True), (opponent, False)):
        if state.entry(each, own=own).status is not Status.IN:
            raise UserError(f"{state.name(each)} is not on the ladder just now.")
    mine = state.open_for(user_id)
    if pairing := next((each for each in mine if opponent in each.players), None):
        return pairing, False
    _require_a_deck(state, user_id)
    if sum(each.players[0] == user_id for each in mine) >= MOST_CHALLENGES:
        raise UserError(f"You have {MOST_CHALLENGES} challenges open. /league show lists them.")
    title = f"Season {state.league.round}"
    return state.add_pairing(title, (user_id, opponent), offered=True, deadline=state.now + DAY), True


def challenge(state: LeagueState, user_id: int, opponent: int) -> None:
    pairing, is_new = ladder_pairing(state, user_id, opponent)
    if not is_new:
        raise UserError(f"You already have a match with {state.name(opponent)}. /league show has it.")
    text = f"{state.name(user_id)} challenges {state.name(opponent)}."
    state.announce(text, pairings=[pairing], deadline=pairing.deadline, action="next_step")


def decline(state: LeagueState, user_id: int, number: int) -> None:
    """Declines or withdraws a ladder challenge."""
    pairing = state.own_pairing(user_id, number)
    if not pairing.offered:
        raise UserError("That challenge has been accepted.")
    verb = "withdraws" if user_id == pairing.players[0] else "declines"
    results.call_off(state, pairing, f"{state.name(user_id)} {verb}", [user_id])


def accept_challenge(state: LeagueState, pairing: Pairing) -> Pairing:
    if not pairing.offered:
        return pairing
    _require_a_deck(state, pairing.players[1])
    deadline = state.now + LADDER_MATCH[state.league.terms.pace]
    return state.set_pairing(pairing.number, offered=False, deadline=deadline)


def come_to_play(state: LeagueState, user_id: int, number: int) -> Pairing:
    """Handles a press of Play, which also accepts a ladder challenge."""
    pairing = appointments.own_unreported(state, user_id, number)
    if not pairing.match_id:
        _require_a_deck(state, user_id)
    accept_challenge(state, pairing)
    return state.set_pairing(pairing.number, present=tuple(dict.fromkeys((*pairing.present, user_id))))
