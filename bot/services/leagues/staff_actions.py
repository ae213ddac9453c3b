"""What staff do to a league. Each returns what it did, in words for the audit log."""

from itertools import islice

from bot.errors import RefusalError
from bot.records import Entrant
from bot.records.leagues import How, Outcome, Pairing, Phase, Status, Style
from bot.records.spans import span_words
from bot.services.leagues import entrants, reports, results, rounds, standings
from bot.services.leagues.deadlines import Outside, call_the_roll
from bot.services.leagues.state import Book
from rules.core.engine.cards import Card
from rules.core.formats import limit_words

MOST_LIMITS = 100


def advance(book: Book, stock: rounds.Stock, from_round: int, *, with_notice: bool = False) -> str:
    """`from_round` is the one that the organiser saw, so that a doubled press cannot close two."""
    book.require_not_over()
    book.require_not_paused()
    league = book.league
    if from_round != league.round:
        raise RefusalError(f"{league.name} has moved on since.")
    if with_notice and (league.is_ladder or book.open_pairings):
        return _give_notice(book)
    book.set(advancing=True)
    if league.is_ladder:
        return f"Ended season {league.round}"
    if league.phase is Phase.SIGN_UP:
        ready = len(list(islice(rounds.ready_to_start(book, stock), rounds.FEWEST_ENTRANTS)))
        if ready < rounds.FEWEST_ENTRANTS:
            raise RefusalError(f"A league needs two players, and {league.name} has {ready} ready.")
        return "Started the league"
    for pairing in book.open_pairings:
        book.set_pairing(pairing.number, deadline=book.now)
    book.set(deadline=book.now, warning_at=None)
    return f"Closed round {league.round}"


def _give_notice(book: Book) -> str:
    """Close the round or the season later, so that the moment cannot be picked to catch anyone out."""
    league, seconds = book.league, results.time_to_answer(book.league)
    what = f"{'Season' if league.is_ladder else 'Round'} {league.round}"
    if league.deadline is not None:
        raise RefusalError(f"{what} already has its deadline.")
    book.set(deadline=book.now + seconds, advancing=not league.is_ladder)
    waiting = [] if league.is_ladder else book.open_pairings
    for pairing in waiting:
        book.set_pairing(pairing.number, deadline=book.league.deadline)
    action = "play" if waiting else ""
    book.announce(f"{what} is closing.", pairings=waiting, deadline=book.league.deadline, action=action)
    return f"{what} closes in {span_words(seconds)}"


def _put_off(book: Book, seconds: float, since: float) -> None:
    def later(moment: float | None) -> float | None:
        return None if moment is None else max(moment, since) + seconds

    book.set(deadline=later(book.league.deadline), warning_at=later(book.league.warning_at))
    for pairing in book.open_pairings:
        book.set_pairing(pairing.number, deadline=later(pairing.deadline))


def extend(book: Book, seconds: float, number: int = 0) -> str:
    """Sign-up, the round or the season, or with its number one match."""
    book.require_not_over()
    league = book.league
    since = book.now if league.paused_at is None else league.paused_at
    if number:
        pairing = book.pairing(number)
        if pairing.outcome or pairing.deadline is None:
            raise RefusalError("That match has no deadline to extend.")
        deadline = max(pairing.deadline, since) + seconds
        book.set_pairing(number, deadline=deadline)
        book.announce(f"This match has {span_words(seconds)} more.", pairings=[pairing], deadline=deadline)
        return f"Gave {book.versus(pairing)} {span_words(seconds)} more"
    if not league.automatic:
        raise RefusalError(f"{league.name} has no deadlines: its organiser advances it.")
    book.set(deadline=since if league.deadline is None else league.deadline, advancing=False)
    _put_off(book, seconds, since)
    book.announce(f"The deadline is put off by {span_words(seconds)}.", deadline=book.league.deadline)
    return f"Put the deadline off by {span_words(seconds)}"


def pause(book: Book) -> str:
    book.require_not_over()
    book.require_not_paused()
    book.set(paused_at=book.now)
    book.announce("The league is paused. Its deadlines and its games' clocks stand still.")
    return "Paused the league"


def resume(book: Book) -> str:
    if (paused_at := book.league.paused_at) is None:
        raise RefusalError(f"{book.league.name} is not paused.")
    _put_off(book, book.now - paused_at, paused_at)
    for pairing in book.open_pairings:
        if (report := pairing.report) and report.answer_by is not None:
            answer_by = report.answer_by + book.now - paused_at
            book.set_pairing(pairing.number, report=report.but(answer_by=answer_by))
    book.set(paused_at=None)
    book.announce(
        "The league goes on.", pairings=book.open_pairings, deadline=book.league.deadline, action="play"
    )
    return "Resumed the league"


async def pair_again(book: Book, outside: Outside) -> str:
    rounds.undo_round(book)
    await call_the_roll(book, outside)
    await rounds.open_next(book, outside.pair, again=True)
    return f"Paired round {book.league.round} again"


def correct(book: Book, number: int, written: str) -> str:
    """A score from the first player's side, "void" or "both lose"."""
    pairing, verdict = book.pairing(number), " ".join(written.casefold().split())
    if book.league.phase is Phase.CANCELLED:
        raise RefusalError(f"{book.league.name} was cancelled.")
    if len(pairing.players) < 2:
        raise RefusalError("A bye has no result to correct.")
    if verdict == "void":
        outcome = Outcome(how=How.VOID)
    elif verdict == "both lose" and not pairing.slot:
        outcome = Outcome(how=How.NO_SHOW, absent=pairing.players)
    else:
        outcome = reports.parse_score(book, pairing, written, How.RULING)
    if pairing.is_void:
        _require_still_owed(book, pairing)
    was = f" (before: {reports.result_words(book, pairing, pairing.outcome)})" if pairing.outcome else ""
    results.settle(book, book.set_pairing(number, offered=False), outcome)
    words = f"{pairing.title}: {reports.result_words(book, pairing, outcome)}"
    book.announce(f"A judge has set a result. {words}.", pairing.players)
    rounds.reconsider(book)
    return f"Set a result. {words}{was}"


def _require_still_owed(book: Book, void: Pairing) -> None:
    """A bracket and a round robin play a void match again, and it must not count twice."""
    if not (void.slot or book.league.style is Style.ROUND_ROBIN):
        return
    meeting = void.slot, set(void.players)
    if any((each.slot, set(each.players)) == meeting and not each.is_void for each in book.pairings.values()):
        raise RefusalError("That match is void, and was paired again. Set the result of the later one.")
    if void.slot and not any((bout.slot, set(bout.players)) == meeting for bout in standings.bouts(book)):
        raise RefusalError("That match is void, and is no longer part of the bracket.")


def give_a_place(book: Book, player: Entrant) -> str:
    entrants.invite(book, player)
    return f"Gave {player.name} a place"


def remove(book: Book, user_id: int, status: Status) -> str:
    name = book.entry(user_id, own=False).player.name
    if status is Status.DROPPED:
        book.require_not_over()
    book.announce(f"{name} is {status}.")
    entrants.leave(book, user_id, status)
    rounds.reconsider(book)
    return f"{status.capitalize()} {name}"


def bring_back(book: Book, user_id: int) -> str:
    if book.entry(user_id, own=False).status is not Status.DISQUALIFIED:
        book.require_not_over()
    entrants.reinstate(book, user_id)
    rounds.reconsider(book)
    return f"Reinstated {book.name(user_id)}"


def limit(book: Book, stock: rounds.Stock, card: Card, copies: int | None) -> str:
    league = book.league
    if league.over or (league.phase is not Phase.SIGN_UP and not league.is_ladder):
        raise RefusalError(f"The decks of {league.name} are locked, and so is its ban list.")
    limits = {each: n for each, n in league.limits.items() if each != card.id}
    if copies is not None and len(limits) >= MOST_LIMITS:
        raise RefusalError(f"A league's list can hold {MOST_LIMITS} cards.")
    book.set(limits=limits if copies is None else limits | {card.id: copies})
    fate = "off the league's list" if copies is None else limit_words(copies)
    advice = "" if copies is None else " If that rules your deck out, pick another."
    book.announce(f"{card.title} is {fate}.{advice}")
    if league.is_ladder:
        rounds.remove_outdated_decks(book, stock)
    return f"{card.title} is {fate}"


def publish_lists(book: Book) -> str:
    if book.league.phase is Phase.SIGN_UP:
        raise RefusalError("Decks can still be changed, so their lists stay private until the start.")
    if book.league.lists_public:
        raise RefusalError("The lists are public already.")
    book.set(lists_public=True)
    book.announce("The deck lists are now public: see /league deck.")
    return "Made the deck lists public"


def end(book: Book, *, cancel: bool) -> str:
    """Undecided matches are void, unless a report has had its time. Those that were played stay rated."""
    book.require_not_over()
    now = book.now if book.league.paused_at is None else book.league.paused_at
    for pairing in book.open_pairings:
        report = None if pairing.offered else pairing.report
        if report and report.disputed and not cancel:
            raise RefusalError(
                f"{book.versus(pairing)} is disputed. Settle it with /staff match result first."
            )
        if report and not report.disputed and report.answer_by is not None and report.answer_by <= now:
            results.settle(book, pairing, report.outcome)
        else:
            results.settle(book, pairing, Outcome(how=How.VOID))
    if cancel or book.league.phase is Phase.SIGN_UP:
        book.set(phase=Phase.CANCELLED, deadline=None, warning_at=None, paused_at=None, checking_in=False)
        book.announce("The league is cancelled.")
        return "Cancelled the league"
    book.set(ended_by_staff=True)
    rounds.finish(book)
    return "Ended the league"
