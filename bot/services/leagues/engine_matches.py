"""A league's games on the engine: starting them, and keeping them in step with the league."""

from contextlib import suppress
from functools import partial

import aiosqlite

from bot.errors import RefusalError
from bot.records import MatchRecord
from bot.records.leagues import How, Pairing
from bot.records.matches import LeagueLink
from bot.services.leagues import deadlines, reports, results
from bot.services.leagues.service import Desk, Edit
from bot.services.leagues.state import Book
from bot.services.matches.live_match import Room
from bot.services.matches.registry import Matches, Venue
from rules.runner.match_runner import StaleChoiceError

PAUSED = "the league is paused"


class ChoiceNeededError(RefusalError):
    def __init__(self) -> None:
        super().__init__("You choose who starts this game.")


def _first(book: Book, pairing: Pairing, user_id: int, goes_first: bool | None) -> int | None:
    """The seat that starts, or None for a lot."""
    chooser = results.chooser(pairing)
    if chooser is None:
        return None
    if chooser == user_id and goes_first is None:
        raise ChoiceNeededError
    if chooser != user_id and book.now - pairing.games[-1].ended_at < results.TO_CHOOSE:
        raise RefusalError(
            f"{book.name(chooser)} chooses who starts. After ten minutes you can start without that."
        )
    return pairing.players.index(pairing.other(chooser) if chooser == user_id and not goes_first else chooser)


class Games:
    def __init__(self, desk: Desk, matches: Matches) -> None:
        self._desk = desk
        self._matches = matches

    async def play(
        self, league_id: int, user_id: int, number: int, goes_first: bool | None, venue: Venue
    ) -> tuple[Room, bool]:
        """The game under way in the player's match, and whether this began it."""
        async with self._desk.editing(league_id) as edit:
            book = edit.book
            pairing = reports.come_to_play(book, user_id, number)
            if pairing.match_id:
                return await self._matches.room(pairing.match_id), False
            return await self._begin(edit, pairing, _first(book, pairing, user_id, goes_first), venue), True

    async def _begin(self, edit: Edit, pairing: Pairing, first: int | None, venue: Venue) -> Room:
        book, league = edit.book, edit.book.league
        entries = [book.entries[user] for user in pairing.players]
        game, _ = await self._desk.rules_of(league)
        if lacking := next((entry for entry in entries if entry.deck is None), None):
            raise RefusalError(f"{lacking.player.name} has to pick a deck for this season first.")
        which = f" · Game {len(pairing.games) + 1}" if league.best_of > 1 or pairing.games else ""
        link = LeagueLink(
            id=league.id, pairing=pairing.number, words=f"{league.name} · {pairing.title}{which}"
        )
        return await self._matches.begin(
            game,
            league.terms,
            venue._replace(channel_id=pairing.channel_id or venue.channel_id),
            [entry.player for entry in entries],
            [entry.deck for entry in entries if entry.deck],
            partial(self._link, edit, pairing),
            league=link,
            first=first,
        )

    async def _link(self, edit: Edit, pairing: Pairing, sql: aiosqlite.Connection, match_id: int) -> None:
        edit.book.set_pairing(pairing.number, match_id=match_id)
        await self._desk.write(sql, edit)

    async def take_in(self, league_id: int) -> None:
        """Record the games that have ended."""
        async with self._desk.editing(league_id):
            pass

    async def attend(self, league_id: int) -> tuple[Book, list[Room]]:
        """Let the league do what is due. Returns it, and the rooms that it changed."""
        async with self._desk.editing(league_id) as edit:
            await deadlines.keep(edit.book, edit.outside)
        changed = []
        for pairing in edit.book.pairings.values():
            match = edit.outside.matches.get(pairing.match_id or 0)
            with suppress(StaleChoiceError):  # it has just ended by itself
                if match and (room := await self._align(edit.book, pairing, match)):
                    changed.append(room)
        return edit.book, changed

    async def _align(self, book: Book, pairing: Pairing, match: MatchRecord) -> Room | None:
        paused = book.league.paused_at is not None
        needs_clocks = match.untimed and results.is_overdue(book, pairing)
        if not (pairing.outcome or needs_clocks or paused != (PAUSED in match.holds)):
            return None
        room = await self._matches.room(match.id)
        if outcome := pairing.outcome:
            how = "" if outcome.how is How.VOID else f" ({outcome.how})"
            await room.void(
                f"The league has ended this game: {reports.result_words(book, pairing, outcome)}{how}."
            )
        elif paused and PAUSED not in room.record.holds:
            await room.hold(PAUSED, "⏸️ The league is paused.")
        elif not paused and PAUSED in room.record.holds:
            await room.release(PAUSED, "▶️ The league goes on.")
        elif needs_clocks:
            pace = deadlines.pace_after_deadline(book.league)
            await room.start_clocks(pace, "⏱️ The round's time is up, so the clocks are running.")
        return room
