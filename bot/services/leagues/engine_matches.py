"""A league's games on the engine: starting them, and keeping them in step with the league."""

from contextlib import suppress
from functools import partial

import aiosqlite

from bot.errors import UserError
from bot.records import MatchRecord
from bot.records.leagues import How, Pairing
from bot.records.matches import LeagueLink
from bot.services.leagues import appointments, deadlines, reports, results
from bot.services.leagues.service import Edit, LeagueService
from bot.services.leagues.state import LeagueState
from bot.services.matches.live_match import LiveMatch
from bot.services.matches.registry import Matches, MatchLocation
from rules.runner.match_runner import StaleChoiceError

PAUSED = "the league is paused"


class ChoiceNeededError(UserError):
    def __init__(self) -> None:
        super().__init__("You choose who starts this game.")


def _first(state: LeagueState, pairing: Pairing, user_id: int, goes_first: bool | None) -> int | None:
    """The seat that starts, or None to pick one at random."""
    chooser = results.chooser(pairing)
    if chooser is None:
        return None
    if chooser == user_id and goes_first is None:
        raise ChoiceNeededError
    if chooser != user_id and state.now - pairing.games[-1].ended_at < results.TO_CHOOSE:
        raise UserError(
            f"{state.name(chooser)} chooses who starts. After ten minutes you can start without that."
        )
    return pairing.players.index(pairing.other(chooser) if chooser == user_id and not goes_first else chooser)


class Games:
    def __init__(self, leagues: LeagueService, matches: Matches) -> None:
        self._leagues = leagues
        self._matches = matches

    async def play(
        self, league_id: int, user_id: int, number: int, goes_first: bool | None, location: MatchLocation
    ) -> tuple[LiveMatch, bool]:
        """The game under way in the player's match, and whether this began it."""
        if any(each.appointment for each in (await self._leagues.state(league_id)).open_for(user_id)):
            async with self._leagues.editing(league_id) as edit:  # it counts even if no game can begin yet
                appointments.note_arrival(
                    edit.state, appointments.own_unreported(edit.state, user_id, number), user_id
                )
        async with self._leagues.editing(league_id) as edit:
            state = edit.state
            pairing = reports.come_to_play(state, user_id, number)
            if pairing.match_id:
                return await self._matches.get(pairing.match_id), False
            first = _first(state, pairing, user_id, goes_first)
            return await self._begin(edit, pairing, first, location), True

    async def _begin(
        self, edit: Edit, pairing: Pairing, first: int | None, location: MatchLocation
    ) -> LiveMatch:
        state, league = edit.state, edit.state.league
        entries = [state.entries[user] for user in pairing.players]
        game, _ = await self._leagues.rules_of(league)
        if lacking := next((entry for entry in entries if entry.deck is None), None):
            raise UserError(f"{lacking.player.name} has to pick a deck for this season first.")
        which = f" · Game {len(pairing.games) + 1}" if league.best_of > 1 or pairing.games else ""
        link = LeagueLink(
            id=league.id, pairing=pairing.number, words=f"{league.name} · {pairing.title}{which}"
        )
        return await self._matches.begin(
            game,
            league.terms,
            location._replace(channel_id=pairing.channel_id or location.channel_id),
            [state.entries[user].player.but(name=state.name(user)) for user in pairing.players],
            [entry.deck for entry in entries if entry.deck],
            partial(self._link, edit, pairing),
            league=link,
            first=first,
        )

    async def _link(self, edit: Edit, pairing: Pairing, sql: aiosqlite.Connection, match_id: int) -> None:
        edit.state.set_pairing(pairing.number, match_id=match_id)
        await self._leagues.write(sql, edit)

    async def run_due_work(self, league_id: int) -> tuple[LeagueState, list[LiveMatch]]:
        """Let the league do what is due. Returns it, and the matches that it changed."""
        async with self._leagues.editing(league_id) as edit:
            await deadlines.apply_deadlines(edit.state, edit.context)
        changed = []
        for pairing in edit.state.pairings.values():
            match = edit.context.matches.get(pairing.match_id or 0)
            with suppress(StaleChoiceError):  # it has just ended by itself
                if match and (live := await self._align(edit.state, pairing, match)):
                    changed.append(live)
        return edit.state, changed

    async def _align(self, state: LeagueState, pairing: Pairing, match: MatchRecord) -> LiveMatch | None:
        paused = state.league.paused_at is not None
        needs_clocks = match.untimed and results.is_overdue(state, pairing)
        if not (pairing.outcome or needs_clocks or paused != (PAUSED in match.holds)):
            return None
        live = await self._matches.get(match.id)
        if outcome := pairing.outcome:
            how = "" if outcome.how is How.VOID else f" ({outcome.how_words})"
            await live.void(
                f"The league has ended this game: {reports.result_words(state, pairing, outcome)}{how}."
            )
        elif paused and PAUSED not in live.record.holds:
            await live.hold(PAUSED, "⏸️ The league is paused.")
        elif not paused and PAUSED in live.record.holds:
            await live.release(PAUSED, "▶️ The league goes on.")
        elif needs_clocks:
            pace = deadlines.pace_after_deadline(state.league)
            await live.start_clocks(pace, "⏱️ The round's time is up, so the clocks are running.")
        return live
