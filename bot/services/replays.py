"""Opens a finished match's replay, with only the hands that the viewer may see."""

import asyncio
from dataclasses import dataclass

from bot.errors import UserError
from bot.records import MatchRecord
from bot.services.leagues.service import LeagueService
from bot.services.sets.server_cards import ServerCards
from bot.store import Store
from rules.core.engine.state import SEATS
from rules.runner.replays import Replay


@dataclass(frozen=True, slots=True)
class Viewing:
    record: MatchRecord
    seat: int | None
    replay: Replay
    lists_private: bool
    """The match is in a league with private deck lists, so nobody sees another player's hand."""


class Replays:
    """A replay never loads the match's snapshot, so it still opens after the rules have changed."""

    def __init__(self, store: Store, server_cards: ServerCards, leagues: LeagueService) -> None:
        self._store = store
        self._server_cards = server_cards
        self._leagues = leagues

    async def open(self, guild_id: int | None, match_id: int, user_id: int | None) -> Viewing:
        """With no user, it holds only what the channel saw."""
        record = (await self._store.matches.records([match_id])).get(match_id)
        if record is None or record.guild_id != guild_id:
            raise UserError("This server has no such match. /replay lists its latest.")
        if not record.finished:
            raise UserError("That match is still under way.")
        private = (
            record.league is not None
            and not (await self._leagues.state(record.league.id)).league.lists_public
        )
        seat = None if user_id is None else record.seat_of(user_id)
        allowed = all(each.shows_hand or each.player.computer for each in record.seats)
        hands = SEATS if allowed and not private and user_id is not None else () if seat is None else (seat,)
        game = await self._server_cards.pinned(record.guild_id, record.terms.game, record.sets)
        history = await self._store.histories.archived(match_id)
        replay = await asyncio.to_thread(
            Replay, game, history.events, history.stills, record.undone, seat, hands
        )
        if not replay.scenes:
            raise UserError("That match has no replay.")
        return Viewing(record, seat, replay, private)
