"""What a league does by itself as time passes and results come in."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.records import MatchRecord
from bot.records.clock import HOUR, Pace
from bot.records.leagues import League, Pairing, Phase
from bot.services.leagues import entrants, results, rounds
from bot.services.leagues.state import Book

ONE_SITTING = 6 * HOUR
"""The players of a round that is no longer than this are expected to be at hand."""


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


def pace_after_deadline(league: League) -> Pace:
    """For a game whose clocks are still waiting for both players to be there at once."""
    return Pace.LIVE if league.round_length <= ONE_SITTING else Pace.SLOW


def make_up_lost_time(book: Book) -> None:
    """Put each deadline off by as long as the players have been out of reach. A pause makes up its own."""
    league = book.league
    if (since := league.unreachable_at) is None:
        return
    lost = book.now - since if league.paused_at is None else 0

    def later(moment: float | None) -> float | None:
        return moment + lost if moment is not None and moment > since else moment

    book.set(unreachable_at=book.now, time_lost=league.time_lost + lost)
    book.set(deadline=later(league.deadline), warning_at=later(league.warning_at))
    for pairing in book.open_pairings:
        report = pairing.report and pairing.report.but(answer_by=later(pairing.report.answer_by))
        book.set_pairing(pairing.number, deadline=later(pairing.deadline), report=report)


async def keep(book: Book, outside: Outside) -> None:
    league = book.league
    if league.over or league.paused_at is not None:
        return
    if league.phase is Phase.SIGN_UP and not league.is_ladder:
        await _sign_up(book, outside)
        return
    overdue = [pairing for pairing in book.open_pairings if results.is_overdue(book, pairing)]
    round_ends = _has_come(book, league.deadline)
    if round_ends:
        await call_the_roll(book, outside)
        book.set(deadline=None, warning_at=None)
    for number in (pairing.number for pairing in overdue):
        if (pairing := book.pairings.get(number)) and pairing.outcome is None:
            results.close(book, pairing, outside.matches.get(pairing.match_id or 0))
    _announce_results(book, overdue)
    if league.is_ladder:
        rounds.name_season_winners(book)
        if round_ends or league.advancing or not league.round:
            rounds.next_season(book, outside.stock)
    elif book.open_pairings:
        _remind(book, outside.matches)
    elif league.automatic or league.advancing:
        entrants.drop_no_shows(book)
        if not round_ends:
            await call_the_roll(book, outside)
        await rounds.open_next(book, outside.pair)


def _announce_results(book: Book, overdue: Sequence[Pairing]) -> None:
    closed = (book.pairings.get(each.number) for each in overdue)
    if players := [user for each in closed if each and each.outcome for user in each.players]:
        text = "The deadline has decided your match. My league has the result."
        book.announce(text, dict.fromkeys(players), lists_users=True)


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


def _remind(book: Book, matches: Mapping[int, MatchRecord]) -> None:
    if _has_come(book, book.league.warning_at):
        book.set(warning_at=None)
        waiting = [each for each in book.open_pairings if not each.report and len(each.present) < 2]
        if waiting:
            text = "These matches have no result yet. Whoever has not pressed Play by the deadline loses."
            book.announce(text, pairings=waiting, deadline=book.league.deadline, action="play")
        untimed = {match.id for match in matches.values() if match.untimed}
        if apart := [each for each in book.open_pairings if each.match_id in untimed and each not in waiting]:
            time = "a day a turn" if pace_after_deadline(book.league) is Pace.SLOW else "a live time bank"
            text = f"Agree a time to finish your game. At the deadline its clocks start, with {time}."
            book.announce(text, pairings=apart, deadline=book.league.deadline, action="play")
