"""Keeps each match's public board current, with as little drawing and editing as will do."""

import asyncio
import math
from collections.abc import Hashable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import discord

from bot.records.clock import Alert
from bot.services.matches.live_match import LiveMatch
from bot.services.pictures import Pictures
from cogs.common.posting import MISSING_PERMISSIONS, Poster
from cogs.match.display.load_shedder import Level, LoadShedder
from cogs.match.display.panels import moment
from cogs.match.screens.board import board_screen
from cogs.ui.layout import Screen
from rules.core.engine.state import SEATS


class _Shown(NamedTuple):
    sources: Hashable = None
    """What it was drawn from. While that stays the same, nothing is drawn."""
    fingerprint: int | None = None
    """A secret move changes the sources and not this. An edit would give the move away."""
    at: float = -math.inf


def _sources(match: LiveMatch, *, pictures: bool) -> Hashable:
    record = match.record
    seats = tuple((moment(match, seat), record.seats[seat].clock.alert is Alert.WARNED) for seat in SEATS)
    return seats, record.changes, record.incident, record.names, pictures


class Boards:
    def __init__(self, poster: Poster, load: LoadShedder, pictures: Pictures) -> None:
        self._pictures = pictures
        self._poster = poster
        self._load = load
        self._shown: WeakKeyDictionary[LiveMatch, _Shown] = WeakKeyDictionary()
        # One at a time, so that a backlog of boards does not delay the panels that players wait on.
        self._drawing = asyncio.Lock()

    def next_edit_at(self, match: LiveMatch) -> float:
        return self._shown.get(match, _Shown()).at + self._load.between_board_edits

    def forget(self, match: LiveMatch) -> None:
        self._shown.pop(match, None)

    async def show(self, match: LiveMatch, *, surely_first: bool = False) -> None:
        shown = self._shown.get(match, _Shown())
        async with self._drawing:
            pictures = match.record.delivery.pictures and self._load.level < Level.OVERLOADED
            if (sources := _sources(match, pictures=pictures)) == shown.sources:
                return
            screen = await board_screen(
                await match.summary(None), pictures=self._pictures if pictures else None
            )
        if screen.fingerprint == shown.fingerprint:
            self._shown[match] = shown._replace(sources=sources)
            return
        try:
            await self._put(match, screen, surely_first)
        except discord.Forbidden as error:
            if error.code != MISSING_PERMISSIONS or not match.record.delivery.pictures:
                raise
            screen = await board_screen(await match.summary(None), pictures=None)
            await self._put(match, screen, surely_first)
            await match.update_delivery(lambda delivery: delivery.but(pictures=False))
        self._shown[match] = _Shown(sources, screen.fingerprint, match.now())

    async def _put(self, match: LiveMatch, screen: Screen, surely_first: bool) -> None:
        poster, delivery = self._poster, match.record.delivery
        channel_id, old_id = delivery.channel_id, delivery.board_id
        if await poster.could_edit(channel_id, old_id, screen):
            return
        board_id = await poster.post(channel_id, screen, once=("board", match.record.id, old_id))
        await match.update_delivery(lambda delivery: delivery.discarding(old_id).but(board_id=board_id))
        if not surely_first:  # it may be from a try whose answer was lost
            await poster.could_edit(channel_id, board_id, screen)
