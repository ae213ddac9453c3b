"""Loads and saves leagues: one change at a time, each in one transaction."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import aiosqlite
from cachetools import LRUCache

from bot.errors import UserError
from bot.records import SavedDeck
from bot.records.audit import AuditLine
from bot.records.leagues import League, Notice, Phase, Posted
from bot.records.sets import deck_after
from bot.runtime.locks import Locks
from bot.runtime.workers import Worker
from bot.services.decks.checks import DeckCheck, with_source_server
from bot.services.game_time import GameTime
from bot.services.leagues import deadlines, downtime, reports, results, rounds, standings
from bot.services.leagues.conflicts import ActionScope
from bot.services.leagues.state import LeagueState
from bot.services.matches.apply_change import REDRAW_WITHIN
from bot.services.sets.server_cards import Library, ServerCards
from bot.store import Store, audit, names, sets
from rules.core.engine.cards import CardSet, Deck
from rules.core.formats import Format
from rules.core.game import AnyGame
from rules.league import swiss
from rules.league.results import Played, Round

MOST_LEAGUES = 20
"""How many can be running at once on one server."""
STATES_KEPT = 32
PAIRING_SECONDS = 120

T = TypeVar("T")
IsMember = Callable[[int, int], Awaitable[bool]]


@dataclass(slots=True)
class Edit:
    """One change to a league: the state before it, and the copy being edited."""

    before: LeagueState
    state: LeagueState
    context: deadlines.LeagueContext
    server_sets: Sequence[CardSet[Any]]
    audit: list[AuditLine] = field(default_factory=list)
    stored: bool = False

    @property
    def is_empty(self) -> bool:
        old, new = ((each.league, each.entries, each.pairings) for each in (self.before, self.state))
        return old == new and not (self.state.notices or self.audit)


def _changed(before: Mapping[int, T], after: Mapping[int, T]) -> dict[int, T | None]:
    return {key: after.get(key) for key in {**before, **after} if before.get(key) is not after.get(key)}


def _format(league: League, server_limits: Mapping[str, int]) -> Format:
    limits = {card: min(copies, league.limits.get(card, copies)) for card, copies in server_limits.items()}
    return Format(league.limits | limits, league.allowed_sets, league.terms.by_hand)


def _kept_format(league: League, game: AnyGame, ids_now: Mapping[str, str]) -> Format:
    """Converts the league's ban list from the server's latest card ids to those of its pinned sets."""
    now = ((card, ids_now.get(card, card)) for card in game.pool.cards)
    limits = {card: league.limits[each] for card, each in now if each in league.limits}
    return _format(league.but(limits=limits), league.server_limits)


@dataclass
class LeagueService:
    _store: Store
    _game_time: GameTime
    _server_cards: ServerCards
    _worker: Worker
    _is_member: IsMember

    def __post_init__(self) -> None:
        self._states = LRUCache[int, LeagueState](STATES_KEPT)
        self._changing = Locks[int]()
        self._creating = Locks[int]()

    async def create(
        self,
        league: League,
        prepare: Callable[[LeagueState], None],
        line: AuditLine | None,
        *,
        after: Edit | None = None,
    ) -> LeagueState:
        """`after` is an edit of the season before, which is linked to this one in the same transaction."""
        async with self._creating(league.guild_id):
            if len(await self.running(league.guild_id)) >= MOST_LEAGUES:
                raise UserError(f"A server can run {MOST_LEAGUES} leagues at once. End one first.")
            await self.require_unused_name(league)
            state = self.as_of_now(LeagueState(league.but(clock_offset=self._game_time.offset)))
            prepare(state)
            async with self._store.transaction() as sql:
                state.league = await self._store.leagues.add(sql, state.league)
                await self._store.leagues.put(sql, state.league, state.now + REDRAW_WITHIN)
                await self._store.leagues.add_notices(sql, state.league.id, state.notices)
                if after:
                    after.state.set(next_id=state.league.id)
                    await self.write(sql, after)
                if line:
                    await audit.write(sql, line)
        return state

    async def require_unused_name(self, league: League) -> None:
        others = (each for each in await self.running(league.guild_id) if each.id != league.id)
        if any(each.name.casefold() == league.name.casefold() for each in others):
            raise UserError(f"A league called “{league.name}” is already under way. Pick another name.")

    async def of_server(self, guild_id: int, *, whole: bool = False) -> list[League]:
        """Running leagues first. Unless `whole`, only the latest of the others."""
        return await self._store.leagues.of_server(guild_id, whole=whole)

    async def champions(self, leagues: Sequence[League]) -> dict[int, str]:
        """Their names, by league."""
        return await self._store.leagues.champions([league.id for league in leagues])

    async def running(self, guild_id: int) -> list[League]:
        return [league for league in await self.of_server(guild_id) if not league.over]

    async def likely_meant(self, guild_id: int, member_id: int | None) -> list[League]:
        """For a command that names no league: the running ones (else the latest), preferring the member's."""
        leagues = await self.of_server(guild_id)
        current = [league for league in leagues if not league.over] or leagues[:1]
        entered = await self._store.leagues.entered_by(member_id) if member_id else set()
        return [league for league in current if league.id in entered] or current

    async def affected_by_block(self, guild_id: int, member_id: int, *, is_staff: bool) -> list[ActionScope]:
        """A block drops a member from their leagues. Blocking staff affects all, as they may rule on any."""
        entered = await self._store.leagues.entered_by(member_id)
        leagues = [each for each in await self.running(guild_id) if is_staff or each.id in entered]
        states = [await self.state(each.id) for each in leagues]
        return [
            ActionScope(state, neutral=not is_staff and member_id not in state.active) for state in states
        ]

    async def state(self, league_id: int) -> LeagueState:
        """The latest state, for reading only. To change it, use `editing`."""
        if league_id not in self._states:
            async with self._changing(league_id):
                return await self._load(league_id)
        return await self._load(league_id)

    def as_of_now(self, state: LeagueState) -> LeagueState:
        """A copy with the present time. A stored state has that of its last change."""
        return state.copy(self._game_time.now(), self._game_time.offset)

    async def _load(self, league_id: int) -> LeagueState:
        if (state := self._states.get(league_id)) is None:
            if (stored := await self._store.leagues.load(league_id)) is None:
                raise UserError("That league no longer exists.")
            state = LeagueState(*stored)
        return self._keep(state)

    def _keep(self, state: LeagueState) -> LeagueState:
        self._states[state.league.id] = state
        return state

    async def rules_of(self, league: League) -> tuple[AnyGame, Format]:
        """The server's current cards and ban list during sign-up, and the pinned ones after the start."""
        key = league.terms.game
        if league.phase is not Phase.SIGN_UP and league.sets:
            game = await self._server_cards.pinned(league.guild_id, key, league.sets)
            return game, _kept_format(league, game, await self._ids_now(league))
        library = await self._server_cards.of(league.guild_id)
        return library.game(key), _format(league, library.format(key).limits)

    async def check_decks(self, league: League, decks: Sequence[SavedDeck]) -> list[DeckCheck]:
        """Checks a member's saved decks against the league's sets and ban list."""
        (game, allowed), ids_now = await self.rules_of(league), await self._ids_now(league)
        library = await self._server_cards.of(league.guild_id)
        return [DeckCheck.in_version(each, library, game, allowed, ids_now) for each in decks]

    async def as_saved(self, league: League, deck: Deck) -> SavedDeck:
        """One of the league's decks, with the card ids of the server's sets as they are now."""
        saved = SavedDeck(game=league.terms.game, deck=deck_after(deck, await self._ids_now(league)))
        return with_source_server(saved, await self._server_cards.of(league.guild_id))

    async def _ids_now(self, league: League) -> dict[str, str]:
        return await self._server_cards.ids_now(league.guild_id, league.terms.game, league.sets)

    async def _allowed_cards(self, state: LeagueState, library: Library) -> rounds.AllowedCards:
        """After the start only a ladder checks decks, against the sets that its season began with."""
        began = state.league
        game, limits = library.game(began.terms.game), library.format(began.terms.game).limits
        ids_now = await self._ids_now(began) if began.is_ladder else {}
        kept = await self._server_cards.pinned(began.guild_id, game.key, began.sets) if ids_now else None

        def allows(deck: Deck) -> bool:
            if kept and state.league.sets == began.sets:
                return kept.allows(deck.cards, _kept_format(state.league, kept, ids_now))
            return game.allows(deck.cards, _format(state.league, limits))

        return rounds.AllowedCards(game.pool.digests, dict(limits), allows, ids_now)

    @asynccontextmanager
    async def editing(self, league_id: int) -> AsyncIterator[Edit]:
        """Yields a copy to edit, with finished games recorded, and saves it unless the block raises.

        A change leaves the league due for the scheduler until `shown` says that Discord is up to date.
        """
        async with self._changing(league_id):
            edit = await self._with_finished_games(league_id)
            yield edit
            await self._save(edit)

    async def record_finished_games(self, league_id: int) -> None:
        async with self._changing(league_id):
            await self._save(await self._with_finished_games(league_id))

    async def apply_deadlines(self, league_id: int) -> LeagueState:
        async with self.editing(league_id) as edit:
            await deadlines.apply_deadlines(edit.state, edit.context)
        return edit.state

    async def _with_finished_games(self, league_id: int) -> Edit:
        before = await self._load(league_id)
        state, library = self.as_of_now(before), await self._server_cards.of(before.league.guild_id)
        under_way = [each.match_id for each in state.pairings.values() if each.match_id]
        matches = await self._store.matches.records(under_way)
        downtime.make_up_lost_time(state)
        results.record_finished_games(state, matches)
        allowed_cards = await self._allowed_cards(state, library)
        gone = partial(self._gone, state.league.guild_id, library.server.blocked)
        context = deadlines.LeagueContext(matches, allowed_cards, self._pair, gone)
        return Edit(before, state, context, library.game(state.league.terms.game).pool.sets)

    async def _save(self, edit: Edit) -> None:
        state = edit.state
        if state.league.over and state.league.barred:
            state.set(barred=())
        if not (edit.stored or edit.is_empty):
            pinned = edit.server_sets if state.league.sets != edit.before.league.sets else ()
            async with self._store.transaction() as sql:
                await self.write(sql, edit, pinned)
        self._keep(state)

    @asynccontextmanager
    async def rewriting(self, league_ids: Sequence[int]) -> AsyncIterator[None]:
        """Locks leagues and drops them from the cache, so that their rows can be changed directly."""
        async with AsyncExitStack() as locks:
            for league_id in sorted(league_ids):
                await locks.enter_async_context(self._changing(league_id))
                self._states.pop(league_id, None)
            yield

    async def write(self, sql: aiosqlite.Connection, edit: Edit, pinned: Sequence[CardSet[Any]] = ()) -> None:
        before, state, store = edit.before, edit.state, self._store.leagues
        pairings = _changed(before.pairings, state.pairings)
        reports.call_off_judges(before, state)
        await sets.pin(sql, pinned)
        await store.put(sql, state.league, state.now + REDRAW_WITHIN)
        await store.put_entries(sql, state.league.id, _changed(before.entries, state.entries))
        for user_id, entry in state.entries.items():
            if user_id not in before.entries or before.entries[user_id].player != entry.player:
                for name in filter(None, (entry.player.name, entry.player.username)):
                    await names.note_use(sql, state.league.guild_id, user_id, name)
        await store.put_pairings(sql, state.league.id, pairings)
        await store.add_notices(sql, state.league.id, state.notices)
        await self._store.ratings.put(sql, standings.rated_matches(state, filter(None, pairings.values())))
        for line in edit.audit:
            await audit.write(sql, line)
        edit.stored = True

    async def notices(self, league_id: int) -> list[tuple[int, Notice]]:
        """The outbox, with each announcement's id."""
        return await self._store.leagues.notices(league_id)

    async def note_posted(self, notice_id: int, posted: Posted) -> None:
        await self._store.leagues.note_posted(notice_id, posted)

    async def remove_notice(self, notice_id: int) -> None:
        await self._store.leagues.remove_notice(notice_id)

    async def shown(
        self,
        state: LeagueState,
        message: tuple[int, int] | None,
        *,
        again_in: float | None = None,
        reached: bool = True,
    ) -> None:
        """Notes that Discord shows this state. If it is the latest, nothing is due until a deadline.

        While the players cannot be `reached`, the league's deadlines are paused.
        """
        async with self._changing(state.league.id):
            latest = await self._load(state.league.id)
            now, since = self._game_time.now(), latest.league.unreachable_at
            unreachable_at = None if reached else now if since is None else since
            noted = replace(latest, league=latest.league.but(message=message, unreachable_at=unreachable_at))
            retry = now + REDRAW_WITHIN if latest is not state else again_in and now + again_in
            news = now if reached and downtime.has_news(noted.league) else None
            due_at = min((at for at in (state.due_at, retry, news) if at is not None), default=None)
            async with self._store.transaction() as sql:
                await self._store.leagues.put(sql, noted.league, due_at)
            self._keep(noted)

    async def show_again(self, guild_id: int) -> None:
        """Makes the scheduler redraw the server's leagues, such as after their channel has changed."""
        for league in await self.running(guild_id):
            async with self._changing(league.id):
                await self._store.leagues.postpone(league.id, self._game_time.now())

    async def _pair(self, active: Sequence[int], played: Sequence[Played[int]]) -> Round[int]:
        if len(active) <= swiss.SMALL_FIELD:
            return await asyncio.to_thread(swiss.pair, active, played)
        return await self._worker.run(swiss.pair, active, played, seconds=PAIRING_SECONDS)

    async def _gone(self, guild_id: int, blocked: Sequence[int], users: Sequence[int]) -> list[int]:
        few_at_a_time = asyncio.Semaphore(3)

        async def stays(user_id: int) -> bool:
            async with few_at_a_time:
                return user_id not in blocked and await self._is_member(guild_id, user_id)

        staying = await asyncio.gather(*map(stays, users))
        return [user for user, here in zip(users, staying, strict=True) if not here]
