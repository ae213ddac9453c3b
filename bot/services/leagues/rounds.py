"""Starting a league, opening each round, and naming the champion."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from bot.errors import RefusalError
from bot.records.clock import DAY
from bot.records.leagues import How, Outcome, Pairing, Phase, Status, Style
from bot.records.sets import deck_after
from bot.services.leagues import knockout, standings
from bot.services.leagues.state import Book
from rules.core.engine.cards import Deck
from rules.league import brackets, round_robin, swiss
from rules.league.results import Played, Round

FEWEST_ENTRANTS = 2

SwissPairer = Callable[[Sequence[int], Sequence[Played[int]]], Awaitable[Round[int]]]


class Stock(NamedTuple):
    """The server's cards and ban list, which a league keeps from its start."""

    sets: tuple[str, ...]
    limits: dict[str, int]
    allows: Callable[[Deck], bool]
    ids_now: Mapping[str, str] = MappingProxyType({})
    """What the ids of a ladder's decks have become since its season began."""


def set_deadline(book: Book, length: float | None) -> None:
    """With a warning when a quarter of the time is left, or a day if that is less."""
    if length is None:
        book.set(deadline=None, warning_at=None)
    else:
        book.set(deadline=book.now + length, warning_at=book.now + length - min(length / 4, DAY))


def ready_to_start(book: Book, stock: Stock) -> Iterator[int]:
    """Lazily, as checking every deck of a large field takes a while."""
    return (
        user
        for user in book.active
        if (entry := book.entries[user]).deck
        and stock.allows(entry.deck)
        and (entry.checked_in or not book.league.checking_in)
    )


def start(book: Book, stock: Stock, players: Collection[int]) -> None:
    left_out = [user for user in book.active if user not in players]
    for user in left_out:
        deck = book.entries[user].deck
        book.set_entry(user, status=Status.LEFT_OUT, deck=deck if deck and stock.allows(deck) else None)
    if left_out:
        text = (
            "Left out, for not checking in or for a deck that is no longer legal. An organiser can add you."
        )
        book.announce(text, left_out, lists_users=True)
    drawn = book.with_status(*Status)
    Random(book.league.seed).shuffle(drawn)
    for number, user in enumerate(drawn, 1):
        book.set_entry(user, number=number)
    rounds = book.league.swiss_rounds or min(
        swiss.rounds_for(len(players), cut=bool(book.league.cut)), len(players) - 1 + len(players) % 2
    )
    book.set(
        phase=Phase.RUNNING,
        checking_in=False,
        sets=stock.sets,
        server_limits=stock.limits,
        swiss_rounds=rounds,
    )


async def open_next(book: Book, pair: SwissPairer, *, again: bool = False) -> None:
    """Or finish the league, if it has no round left."""
    book.set(round=book.league.round + 1, advancing=False)
    set_deadline(book, book.league.round_length if book.league.automatic else None)
    made = await _pairings(book, pair)
    if not made:
        book.set(round=book.league.round - 1)
        finish(book)
        return
    titles = list(dict.fromkeys(pairing.title for pairing in made))
    title = titles[0] if len(titles) == 1 else f"Round {book.league.round}"
    text = f"{title} is paired again." if again else f"{title} is open."
    book.announce(text, pairings=made, deadline=book.league.deadline, action="play")


async def _pairings(book: Book, pair: SwissPairer) -> list[Pairing]:
    league, active = book.league, book.active
    title = f"Round {league.round}"
    if league.style is Style.ROUND_ROBIN:
        seats = book.with_status(Status.IN, Status.DROPPED, Status.DISQUALIFIED)
        found = await asyncio.to_thread(
            round_robin.pair, seats, set(active), standings.played(book), league.round
        )
        pairs, _ = found or ((), ())
        return [book.add_pairing(title, players, deadline=league.deadline) for players in pairs]
    if league.style is Style.SWISS and league.round <= league.swiss_rounds:
        if len(active) < FEWEST_ENTRANTS:
            return []
        pairs, bye = await pair(active, standings.played(book))
        made = [book.add_pairing(title, players, deadline=league.deadline) for players in pairs]
        free_win = Outcome(how=How.BYE, wins=2, at=book.timestamp)
        return made if bye is None else [*made, book.add_pairing(title, [bye], outcome=free_win)]
    if not league.bracket:
        book.set(bracket=await asyncio.to_thread(_seeds, book))
    return knockout.pair_ready(book, league.deadline) if book.league.bracket else []


def _seeds(book: Book) -> tuple[int, ...]:
    seeds = book.active
    if book.league.style is Style.SWISS:
        seeds = [row.player for row in standings.table(book) if row.player in seeds][: book.league.cut]
    return tuple(seeds) if len(seeds) >= FEWEST_ENTRANTS else ()


def undo_round(book: Book) -> None:
    """So that it can be paired again."""
    book.require_in_play()
    league, current = book.league, book.in_round(book.league.round)
    if league.is_ladder:
        raise RefusalError("A ladder has no rounds to pair.")
    if begun := next((pairing for pairing in current if pairing.begun), None):
        raise RefusalError(
            f"Round {league.round} has begun, with {book.versus(begun)}. Correct results instead."
        )
    for pairing in current:
        del book.pairings[pairing.number]
    reseed = not any(pairing.slot for pairing in book.pairings.values())
    book.set(round=league.round - 1, bracket=() if reseed else league.bracket)


def _winner(book: Book, season: int = 0) -> int | None:
    if book.league.bracket:
        bouts = standings.bouts(book)
        if any(bout.ready for bout in bouts) or brackets.champion(bouts) is None:
            return None
    return next(
        (row.player for row in standings.ranking(book, season)[:1] if row.points or book.league.bracket), None
    )


def finish(book: Book) -> None:
    name_season_winners(book)
    book.set(phase=Phase.FINISHED, deadline=None, warning_at=None, paused_at=None, champion=_winner(book))
    if (champion := book.league.champion) is None:
        book.announce("The league is over, with no champion.")
    else:
        book.announce(f"🏆 {book.name(champion)} is the champion!", [champion])


def reconsider(book: Book) -> None:
    """After a correction or a disqualification, a bracket may need replaying and a title may move."""
    if book.league.bracket:
        knockout.fit(book)
    if book.league.phase is not Phase.FINISHED:
        return
    may_reopen = book.league.bracket and not book.league.ended_by_staff
    if may_reopen and any(bout.ready for bout in standings.bouts(book)):
        book.set(phase=Phase.RUNNING, champion=None, advancing=True)
    elif _winner(book) != book.league.champion:
        finish(book)


def next_season(book: Book, stock: Stock) -> None:
    """Matches under way count in the new season, and reported ones in the old. Decks can be changed again."""
    if season := book.league.round:
        book.set(undecided_seasons=(*book.league.undecided_seasons, season))
    book.set(
        phase=Phase.RUNNING, round=season + 1, advancing=False, sets=stock.sets, server_limits=stock.limits
    )
    book.set(deadline=book.now + book.league.round_length if book.league.automatic else None, warning_at=None)
    for pairing in book.open_pairings:
        if not pairing.report:
            book.set_pairing(pairing.number, round=season + 1, title=f"Season {season + 1}")
    name_season_winners(book)
    for user, entry in list(book.entries.items()):
        if entry.deck and stock.ids_now:
            book.set_entry(user, deck=deck_after(entry.deck, stock.ids_now))
    remove_outdated_decks(book, stock)
    if season:
        book.announce(f"Season {season + 1} is open.", deadline=book.league.deadline, action="join")


def name_season_winners(book: Book) -> None:
    """Only once a season's reports are settled, or a loser could keep the title by being slow to confirm."""
    waiting, ended = {pairing.round for pairing in book.open_pairings}, book.league.undecided_seasons
    for season in ended:
        if season not in waiting and (winner := _winner(book, season)) is not None:
            book.announce(f"🏆 {book.name(winner)} wins season {season}!", [winner])
    book.set(undecided_seasons=tuple(season for season in ended if season in waiting))


def remove_outdated_decks(book: Book, stock: Stock) -> None:
    """Their players stay in and are not named, as that would tell what their decks hold."""
    for user, entry in list(book.entries.items()):
        if entry.deck and not stock.allows(entry.deck):
            book.set_entry(user, deck=None)
