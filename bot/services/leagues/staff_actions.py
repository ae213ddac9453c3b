"""Staff actions on a league. Each returns a description of what it did, for the audit log."""

from itertools import islice

from bot.errors import UserError
from bot.records import Entrant
from bot.records.dates import time_words
from bot.records.leagues import How, Outcome, Pairing, Phase, Status, Style
from bot.records.spans import span_words
from bot.services.leagues import appointments, entrants, reports, results, rounds, schedule, standings
from bot.services.leagues.deadlines import LeagueContext, drop_departed
from bot.services.leagues.state import LeagueState
from rules.core.engine.cards import Card
from rules.core.formats import limit_words

MOST_LIMITS = 100


def advance(
    state: LeagueState, allowed_cards: rounds.AllowedCards, from_round: int, *, with_notice: bool = False
) -> str:
    """`from_round` is the round that the organiser saw, so that a double press cannot close two."""
    state.require_not_over()
    state.require_not_paused()
    league = state.league
    if from_round != league.round:
        raise UserError(f"{league.name} has moved on since.")
    if with_notice and (league.is_ladder or state.open_pairings):
        return _give_notice(state)
    state.set(advancing=True)
    if league.is_ladder:
        return f"Ended season {league.round}" if league.round else "Opened the ladder"
    if league.between_rounds:
        return f"Opened round {league.round + 1} early"
    if league.phase is Phase.SIGN_UP:
        ready = len(list(islice(rounds.ready_to_start(state, allowed_cards), rounds.FEWEST_ENTRANTS)))
        if ready < rounds.FEWEST_ENTRANTS:
            raise UserError(f"A league needs two players, and {league.name} has {ready} ready.")
        return "Started the league"
    for pairing in state.open_pairings:
        state.set_pairing(pairing.number, deadline=state.now)
    state.set(deadline=state.now, warning_at=None)
    return f"Closed round {league.round}"


def _give_notice(state: LeagueState) -> str:
    """Closes the round or season after a delay, so that staff cannot time it to catch a rival out."""
    league, seconds = state.league, results.time_to_answer(state.league)
    what = f"{league.round_noun.capitalize()} {league.round}"
    if league.deadline is not None:
        raise UserError(f"{what} already has its deadline.")
    state.set(deadline=state.now + seconds, advancing=not league.is_ladder)
    waiting = [] if league.is_ladder else state.open_pairings
    for pairing in waiting:
        state.set_pairing(pairing.number, deadline=state.league.deadline)
    state.announce(
        f"{what} is closing.",
        pairings=waiting,
        deadline=state.league.deadline,
        action="play" if waiting else "",
    )
    return f"{what} closes in {span_words(seconds)}"


def _put_off(state: LeagueState, seconds: float, since: float) -> None:
    def later(moment: float | None) -> float | None:
        return None if moment is None else max(moment, since) + seconds

    state.set(deadline=later(state.league.deadline), warning_at=later(state.league.warning_at))
    for pairing in state.open_pairings:
        state.set_pairing(pairing.number, deadline=later(pairing.deadline))


def extend(state: LeagueState, seconds: float, number: int = 0) -> str:
    """Extends sign-up, the round or the season, or just the match with this number."""
    state.require_not_over()
    league = state.league
    since = state.now if league.paused_at is None else league.paused_at
    if number:
        pairing = state.pairing(number)
        if pairing.outcome or pairing.deadline is None:
            raise UserError("That match has no deadline to extend.")
        deadline = max(pairing.deadline, since) + seconds
        state.set_pairing(number, deadline=deadline)
        state.announce(f"This match has {span_words(seconds)} more.", pairings=[pairing], deadline=deadline)
        return f"Gave {state.versus(pairing)} {span_words(seconds)} more"
    if not league.automatic:
        raise UserError(f"{league.name} has no deadlines: its organiser advances it.")
    if league.between_rounds and league.next_round_at:
        state.set(next_round_at=(day := league.next_round_at + round(seconds)))
        state.announce(f"The next round is put off. It opens on {time_words(day)}.")
        return f"Put the next round off by {span_words(seconds)}"
    if league.phase is Phase.SIGN_UP and league.next_round_at:
        state.set(next_round_at=max(league.next_round_at, state.timestamp) + round(seconds))
    state.set(deadline=since if league.deadline is None else league.deadline, advancing=False)
    _put_off(state, seconds, since)
    state.announce(f"The deadline is extended by {span_words(seconds)}.", deadline=state.league.deadline)
    return f"Extended the deadline by {span_words(seconds)}"


def pause(state: LeagueState) -> str:
    state.require_not_over()
    state.require_not_paused()
    state.set(paused_at=state.now)
    state.announce("The league is paused. Its deadlines and its games' clocks are stopped.")
    return "Paused the league"


def resume(state: LeagueState) -> str:
    if (paused_at := state.league.paused_at) is None:
        raise UserError(f"{state.league.name} is not paused.")
    _put_off(state, state.now - paused_at, paused_at)
    for pairing in state.open_pairings:
        state.pairings[pairing.number] = pairing.with_answers_moved(
            lambda at: at and at + state.now - paused_at
        )
    state.set(paused_at=None)
    appointments.call_off_interrupted(state)
    schedule.keep_start_date(state)
    state.announce(
        "The league goes on.", pairings=state.open_pairings, deadline=state.league.deadline, action="play"
    )
    return "Resumed the league"


async def pair_again(state: LeagueState, context: LeagueContext) -> str:
    rounds.undo_round(state)
    await drop_departed(state, context)
    await rounds.open_next(state, context.pair, again=True)
    return f"Paired round {state.league.round} again"


def correct(state: LeagueState, number: int, written: str) -> str:
    """Sets a result. `written` is a score from the first player's side, "void" or "both lose"."""
    pairing, verdict = state.pairing(number), " ".join(written.casefold().split())
    if state.league.phase is Phase.CANCELLED:
        raise UserError(f"{state.league.name} was cancelled.")
    if len(pairing.players) < 2:
        raise UserError("A bye has no result to correct.")
    if verdict == "void":
        outcome = Outcome(how=How.VOID)
    elif verdict == "both lose" and pairing.slot:
        raise UserError(
            "In a bracket one player must go through, so both cannot lose. Give a score, "
            "or take both players out with /staff entrant drop."
        )
    elif verdict == "both lose":
        outcome = Outcome(how=How.NO_SHOW, absent=pairing.players)
    else:
        outcome = reports.parse_score(state, pairing, written, How.RULING)
    if pairing.is_void:
        _require_still_owed(state, pairing)
    was = f" (before: {reports.result_words(state, pairing, pairing.outcome)})" if pairing.outcome else ""
    results.record_result(state, state.set_pairing(number, offered=False), outcome)
    words = f"{pairing.title}: {reports.result_words(state, pairing, outcome)}"
    state.announce(f"A judge has set a result. {words}.", pairing.players)
    rounds.reconsider(state)
    return f"Set a result. {words}{was}"


def _require_still_owed(state: LeagueState, void: Pairing) -> None:
    """Refuses a void match that was paired again or left the bracket, so that it cannot count twice."""
    if not (void.slot or state.league.style is Style.ROUND_ROBIN):
        return
    meeting = void.slot, set(void.players)
    if any(
        (each.slot, set(each.players)) == meeting and not each.is_void for each in state.pairings.values()
    ):
        raise UserError("That match is void, and was paired again. Set the result of the later one.")
    if void.slot and not any((bout.slot, set(bout.players)) == meeting for bout in standings.bouts(state)):
        raise UserError("That match is void, and is no longer part of the bracket.")


def give_a_place(state: LeagueState, player: Entrant) -> str:
    entrants.invite(state, player)
    return f"Gave {player.name} a place"


def remove(state: LeagueState, user_id: int, status: Status) -> str:
    name = state.name(state.entry(user_id, own=False).player.user_id)
    if status is Status.DROPPED:
        state.require_not_over()
    state.announce(f"{name} is {status}.")
    entrants.leave(state, user_id, status)
    rounds.reconsider(state)
    return f"{status.capitalize()} {name}"


def bring_back(state: LeagueState, user_id: int) -> str:
    if state.entry(user_id, own=False).status is not Status.DISQUALIFIED:
        state.require_not_over()
    entrants.reinstate(state, user_id)
    rounds.reconsider(state)
    return f"Reinstated {state.name(user_id)}"


def limit(state: LeagueState, allowed_cards: rounds.AllowedCards, card: Card, copies: int | None) -> str:
    league = state.league
    if league.over or (league.phase is not Phase.SIGN_UP and not league.is_ladder):
        raise UserError(f"The decks of {league.name} are locked, and so is its ban list.")
    limits = {each: n for each, n in league.limits.items() if each != card.id}
    if copies is not None and len(limits) >= MOST_LIMITS:
        raise UserError(f"A league's list can hold {MOST_LIMITS} cards.")
    state.set(limits=limits if copies is None else limits | {card.id: copies})
    fate = "off the league's list" if copies is None else limit_words(copies)
    advice = "" if copies is None else " If that rules your deck out, pick another."
    state.announce(f"{card.title} is {fate}.{advice}")
    if league.is_ladder:
        rounds.remove_outdated_decks(state, allowed_cards)
    return f"{card.title} is {fate}"


def publish_lists(state: LeagueState) -> str:
    if state.league.phase is Phase.SIGN_UP:
        raise UserError("Decks can still be changed, so their lists stay private until the start.")
    if state.league.lists_public:
        raise UserError("The lists are public already.")
    state.set(lists_public=True)
    state.announce("The deck lists are now public.", action="lists")
    return "Made the deck lists public"


def end(state: LeagueState, *, cancel: bool) -> str:
    """Voids undecided matches, unless a report's time to answer is up. Played matches stay rated."""
    state.require_not_over()
    now = state.now if state.league.paused_at is None else state.league.paused_at
    for pairing in state.open_pairings:
        report = None if pairing.offered else pairing.report
        if report and report.disputed and not cancel:
            raise UserError(f"{state.versus(pairing)} is disputed. Settle it with /staff match result first.")
        if report and not report.disputed and report.answer_by is not None and report.answer_by <= now:
            results.record_result(state, pairing, report.outcome)
        else:
            results.record_result(state, pairing, Outcome(how=How.VOID))
    if cancel or state.league.phase is Phase.SIGN_UP:
        state.set(phase=Phase.CANCELLED, deadline=None, warning_at=None, paused_at=None, checking_in=False)
        state.announce("The league is cancelled.")
        return "Cancelled the league"
    state.set(ended_by_staff=True)
    rounds.finish(state)
    return "Ended the league"
