"""Coming into a league, and leaving it."""

from collections import Counter
from functools import partial

from bot.errors import RefusalError
from bot.records import Entrant
from bot.records.leagues import Entry, How, Outcome, Pairing, Phase, Status, Style
from bot.services.leagues import knockout, results, standings
from bot.services.leagues.state import Book
from rules.core.engine.cards import Deck
from rules.core.text.wording import counted

MOST_ENTRANTS = 1024


def deck_is_locked(book: Book, user_id: int) -> bool:
    """From the start, or on a ladder from the player's first match of the season."""
    entry, league = book.entries.get(user_id), book.league
    if entry is None or entry.deck is None or league.phase is Phase.SIGN_UP:
        return False
    if league.is_ladder and not league.over:
        return any(user_id in each.players and each.begun for each in book.in_round(league.round))
    return True


def deck_is_public(book: Book, user_id: int) -> bool:
    """One that can still be changed is never shown, or it could be picked with the others in view."""
    return book.league.lists_public and deck_is_locked(book, user_id)


def require_may_join(book: Book, user_id: int) -> None:
    book.require_not_over()
    entry, league = book.entries.get(user_id), book.league
    if user_id in league.barred or (entry and entry.status is Status.DISQUALIFIED):
        raise RefusalError(f"You were disqualified from {league.name}.")
    if entry and entry.status is Status.INVITED:
        _require_a_place(book, user_id)
    elif deck_is_locked(book, user_id) and entry and entry.status is Status.IN:
        raise RefusalError(f"Your deck is locked for {'this season' if league.is_ladder else league.name}.")
    elif not league.open_to_all:
        raise RefusalError(f"{league.name} has started. An organiser can still add you.")
    if entry is None:
        _require_not_full(book)


def _require_not_full(book: Book) -> None:
    if len(book.entries) >= MOST_ENTRANTS:
        raise RefusalError(f"{book.league.name} is full, with {MOST_ENTRANTS:,} entrants.")


def _require_a_place(book: Book, user_id: int) -> None:
    if not knockout.has_room_for(book, user_id):
        raise RefusalError(f"The bracket of {book.league.name} has moved on, and has no place left.")


def join(book: Book, player: Entrant, deck: Deck) -> None:
    """Enter, or replace one's deck. The deck has been checked."""
    user_id = player.user_id
    require_may_join(book, user_id)
    if deck_is_locked(book, user_id):
        raise RefusalError("Your deck is locked for this season. Press Join to come back with it.")
    _enter(book, player)
    book.set_entry(user_id, deck=deck, checked_in=book.league.checking_in)
    _admit(book, user_id)


def rejoin(book: Book, user_id: int) -> None:
    """Come back to a ladder, with the deck that is locked for the season."""
    require_may_join(book, user_id)
    if not deck_is_locked(book, user_id):
        raise RefusalError("Press Join to pick a deck.")
    _admit(book, user_id)


def _enter(book: Book, player: Entrant) -> None:
    number = max((entry.number for entry in book.entries.values()), default=0) + 1
    book.entries.setdefault(player.user_id, Entry(player=player, number=number))
    book.set_entry(player.user_id, player=player)


def _admit(book: Book, user_id: int) -> None:
    book.set_entry(user_id, status=Status.IN)
    if book.league.bracket:
        knockout.seat(book, user_id)
    elif book.league.style is Style.ROUND_ROBIN and not book.league.over:
        # Or one opponent would keep a free win over a player whom the others have to beat.
        for pairing in filter(partial(_lost_by_walkover, user_id), list(book.pairings.values())):
            results.settle(book, pairing, Outcome(how=How.VOID))


def _lost_by_walkover(user_id: int, pairing: Pairing) -> bool:
    walkover = pairing.outcome is not None and pairing.outcome.how is How.WALKOVER
    return walkover and user_id in pairing.players and pairing.winner != user_id


def check_in(book: Book, user_id: int) -> None:
    book.entry(user_id)
    if not book.league.checking_in:
        raise RefusalError(f"Check-in for {book.league.name} is not open.")
    book.set_entry(user_id, checked_in=True)


def invite(book: Book, player: Entrant) -> None:
    """A late entrant picks their own deck, which staff never see."""
    book.require_not_over()
    entry = book.entries.get(player.user_id)
    if entry and entry.status is not Status.LEFT_OUT:
        raise RefusalError(f"{player.name} has already entered, and is {entry.status}.")
    if entry:
        reinstate(book, player.user_id)
        return
    _require_not_full(book)
    book.set(barred=tuple(user for user in book.league.barred if user != player.user_id))
    _enter(book, player)
    _require_a_place(book, player.user_id)
    _ask_for_a_deck(book, player.user_id, "You have a place. Pick your deck to take it.")


def _ask_for_a_deck(book: Book, user_id: int, text: str) -> None:
    book.set_entry(user_id, status=Status.INVITED, deck=None)
    book.announce(text, [user_id], lists_users=True, action="join")


def reinstate(book: Book, user_id: int) -> None:
    entry = book.entry(user_id, own=False)
    if entry.status in (Status.IN, Status.INVITED):
        raise RefusalError(f"{entry.player.name} is still in {book.league.name}.")
    missed = entry.deck is None or any(_lost_by_walkover(user_id, each) for each in standings.counted(book))
    fits = knockout.has_room_for(book, user_id) and not (book.league.over and missed)
    if entry.status is Status.DISQUALIFIED and not fits:
        book.set_entry(user_id, status=Status.DROPPED)
        book.announce(f"{entry.player.name} is back in the standings, with no more to play.", [user_id])
        return
    _require_a_place(book, user_id)
    book.set_entry(user_id, excused=_no_shows(book)[user_id], checked_in=True)
    if entry.deck is None and not book.league.is_ladder:
        _ask_for_a_deck(book, user_id, "You have your place back. Pick your deck to take it.")
        return
    book.announce(f"{entry.player.name} is back in the league.", [user_id])
    _admit(book, user_id)


def leave(book: Book, user_id: int, status: Status = Status.DROPPED) -> None:
    """Their undecided matches go to their opponents, but a drop leaves a reported one to be answered."""
    entry = book.entry(user_id)
    if entry.status in (status, Status.DISQUALIFIED):
        raise RefusalError(f"{entry.player.name} is already {entry.status}.")
    _take_out(book, [user_id], status)


def _take_out(book: Book, users: list[int], status: Status) -> None:
    """All at once, so that none of them wins a match by another's leaving."""
    place = max(entry.left for entry in book.entries.values()) + 1
    for user_id in users:
        if book.league.phase is Phase.SIGN_UP and status is Status.DROPPED:
            del book.entries[user_id]
        else:
            entry = book.entries[user_id]
            book.set_entry(user_id, status=status, left=entry.left if entry.status.has_left else place)
    leaving = set(users)
    for pairing in book.open_pairings:
        gone = [user for user in pairing.players if user in leaving]
        if gone and not (pairing.report and status is Status.DROPPED):
            _abandon(book, pairing, gone)


def _abandon(book: Book, pairing: Pairing, gone: list[int]) -> None:
    leaver, other = gone[0], pairing.other(gone[0])
    score = results.tally(pairing)
    if pairing.offered:
        results.call_off(book, pairing, f"{book.name(leaver)} has left the ladder", gone)
    elif other not in gone:
        admitted = pairing.report and pairing.but(outcome=pairing.report.outcome).winner == other
        came = pairing.games or admitted or leaver in pairing.present
        results.forfeit(book, pairing, leaver, How.CONCEDED if came else How.WALKOVER)
        book.announce(f"{book.name(leaver)} is out, so {book.name(other)} wins their match.", [other])
    elif score.wins != score.losses:
        results.settle(book, pairing, score)
    elif pairing.slot or book.league.is_ladder:
        results.settle(book, pairing, Outcome(how=How.VOID))
    else:
        results.settle(book, pairing, Outcome(how=How.WALKOVER, absent=pairing.players))


def _no_shows(book: Book) -> Counter[int]:
    return Counter(user for each in book.pairings.values() if each.outcome for user in each.outcome.absent)


def drop_no_shows(book: Book) -> None:
    """A bracket does that by itself, and a ladder has no need to."""
    league, missed = book.league, _no_shows(book)
    if not league.drop_after or league.bracket or league.is_ladder:
        return
    gone = [user for user in book.active if missed[user] - book.entries[user].excused >= league.drop_after]
    drop_all(book, gone, f"Dropped after {counted(league.drop_after, 'no-show')}")


def drop_all(book: Book, users: list[int], why: str) -> None:
    if users:
        book.announce(f"{why}: {', '.join(map(book.name, users))}.")
        _take_out(book, users, Status.DROPPED)
