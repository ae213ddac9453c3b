"""Keeping a bracket's matches in step with its seeds and results."""

from bot.records.leagues import How, Outcome, Pairing, Status, Style
from bot.services.leagues import results, standings
from bot.services.leagues.state import Book


def pair_ready(book: Book, deadline: float | None) -> list[Pairing]:
    """Every bout that can be played, unless one of its players already has a match in this round."""
    seed = {user: number for number, user in enumerate(book.league.bracket)}
    busy = {user for each in book.in_round(book.league.round) if not each.is_void for user in each.players}
    return [
        book.add_pairing(
            bout.name,
            sorted(filter(None, bout.players), key=seed.__getitem__),
            slot=bout.slot,
            deadline=deadline,
        )
        for bout in standings.bouts(book)
        if bout.ready and busy.isdisjoint(bout.players)
    ]


def _stale(book: Book) -> list[Pairing]:
    wanted = {(bout.slot, frozenset(bout.players)) for bout in standings.bouts(book)}
    return [
        each
        for each in book.pairings.values()
        if each.slot and not each.is_void and (each.slot, frozenset(each.players)) not in wanted
    ]


def fit(book: Book) -> None:
    """Void the matches that the bracket no longer has, and restore those that it has again."""
    while back := _wanted_again(book):
        for pairing in back:
            book.set_pairing(pairing.number, outcome=pairing.set_aside, set_aside=None)
        book.announce(f"These results count again: {', '.join(map(book.versus, back))}.")
    if stale := _stale(book):
        for pairing in stale:
            results.settle(book, pairing, Outcome(how=How.VOID))
            if pairing.outcome and pairing.outcome.is_rated:
                book.set_pairing(pairing.number, set_aside=pairing.outcome.but(absent=()))
        book.announce("The bracket has changed, so these matches are void.", pairings=stale)


def _wanted_again(book: Book) -> list[Pairing]:
    latest = {(each.slot, frozenset(each.players)): each for each in book.pairings.values()}
    ready = (
        latest.get((bout.slot, frozenset(filter(None, bout.players))))
        for bout in standings.bouts(book)
        if bout.ready
    )
    return [pairing for pairing in ready if pairing and pairing.set_aside]


def has_room_for(book: Book, user_id: int) -> bool:
    """Whether they can come in, or back, and undo no match that has begun."""
    league = book.league
    if not league.bracket:
        return True
    if user_id not in league.bracket and (league.style is Style.SWISS or league.round > 1 or league.over):
        return False
    trial = book.copy(book.now, book.timestamp)
    trial.set(bracket=tuple(dict.fromkeys((*league.bracket, user_id))))
    trial.set_entry(user_id, status=Status.IN)
    if league.over:
        return standings.bouts(trial) == standings.bouts(book)
    return not any(pairing.begun for pairing in _stale(trial))


def seat(book: Book, user_id: int) -> None:
    """A late entrant is the last seed, and plays in this round if it is still open."""
    league = book.league
    book.set(bracket=tuple(dict.fromkeys((*league.bracket, user_id))))
    fit(book)
    if user_id in league.bracket or (league.automatic and league.deadline is None):
        return
    deadline = league.deadline and max(league.deadline, book.now + results.OVERTIME[league.terms.pace])
    if made := pair_ready(book, deadline):
        text = f"{book.name(user_id)} joins the bracket."
        book.announce(text, pairings=made, deadline=deadline, action="play")
