"""What a league does by itself as time passes and results come in."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.records import MatchRecord
from bot.records.leagues import Phase
from bot.services.leagues import entrants, rounds, series
from bot.services.leagues.book import Book


@dataclass(frozen=True, slots=True)
class Outside:
    """What a league has to ask of the world."""

    matches: Mapping[int, MatchRecord]
    stock: rounds.Stock
    pair: rounds.SwissPairer
    gone: Callable[[Sequence[int]], Awaitable[list[int]]]
    """Those of these members who have left the server, or may no longer play on it."""


def _has_come(book: Book, moment: float | None) -> bool:
    return moment is not None and moment <= book.now


async def keep(book: Book, outside: Outside) -> None:
    league = book.league
    if league.over or league.paused_at is not None:
        return
    if league.phase is Phase.SIGN_UP and not league.is_ladder:
        await _sign_up(book, outside)
        return
    overdue = [pairing for pairing in book.open_pairings if series.is_overdue(book, pairing)]
    round_ends = _has_come(book, league.deadline)
    if round_ends:
        await call_the_roll(book, outside)
        book.set(deadline=None, warning_at=None)
    for number in (pairing.number for pairing in overdue):
        if (pairing := book.pairings.get(number)) and pairing.outcome is None:
            series.close(book, pairing, outside.matches.get(pairing.match_id or 0))
    if league.is_ladder:
        rounds.name_season_winners(book)
        if round_ends or league.advancing or not league.round:
            rounds.next_season(book, outside.stock)
    elif book.open_pairings:
        _remind(book)
    elif league.automatic or league.advancing:
        entrants.drop_no_shows(book)
        if not round_ends:
            await call_the_roll(book, outside)
        await rounds.open_next(book, outside.pair)


async def call_the_roll(book: Book, outside: Outside) -> None:
    entrants.drop_all(
        book, await outside.gone(book.active), "Dropped, as they can no longer play on this server"
    )


async def _sign_up(book: Book, outside: Outside) -> None:
    league = book.league
    if league.advancing or _has_come(book, league.deadline):
        await call_the_roll(book, outside)
        players: set[int] = await asyncio.to_thread(set, rounds.ready_to_start(book, outside.stock))
        if len(players) >= rounds.FEWEST_ENTRANTS:
            rounds.start(book, outside.stock, players)
            await rounds.open_next(book, outside.pair)
        else:
            book.set(deadline=None, warning_at=None, advancing=False)
            book.announce(
                "Too few players are ready, so sign-up stays open until an organiser starts the league."
            )
    elif _has_come(book, league.warning_at):
        book.set(warning_at=None, checking_in=league.check_in)
        if league.check_in:
            text = "Check-in is open. Those who have not checked in by the start are left out."
            book.announce(text, book.active, lists_users=True, deadline=league.deadline, action="check_in")


def _remind(book: Book) -> None:
    if _has_come(book, book.league.warning_at):
        book.set(warning_at=None)
        waiting = [each for each in book.open_pairings if not each.report and len(each.present) < 2]
        if waiting:
            text = "These matches have no result yet. Whoever has not pressed Play by the deadline loses."
            book.announce(text, pairings=waiting, deadline=book.league.deadline, action="play")
