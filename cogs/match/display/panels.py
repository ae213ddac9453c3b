"""The private panels that are open, which can be edited for as long as their tokens live."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from weakref import WeakKeyDictionary

import discord

from bot.errors import StorageError, UserError
from bot.records.clock import Alert
from bot.runtime.network import FAILURES, with_retries
from bot.services.matches.live_match import LiveMatch
from cogs.common.interactions import Interaction, is_on_private_message, pictures_for, show
from cogs.match.display.load_shedder import Level, LoadShedder
from cogs.match.screens.controls import DraftCursor
from cogs.match.screens.panel import NO_EXTRAS, Extras, panel_screen
from cogs.ui.layout import Screen
from rules.core.engine.questions import IllegalChoiceError
from rules.core.engine.state import SEATS
from rules.core.engine.views import View

TOKEN_LIFE = timedelta(minutes=14, seconds=30)
"""Discord's 15 minutes, less time for the edit to arrive."""


@dataclass
class Panel:
    interaction: Interaction
    message_id: int | None = None
    is_follow_up: bool = False
    shown: Hashable = None
    decision: Hashable = None
    trouble: str = ""
    busy_during: Hashable = None
    """While this decision lasts the player is reading or drafting, and must not be interrupted."""
    tip: tuple[Hashable, str] = (None, "")
    """A decision, and the line that explains one of its terms for as long as it lasts."""
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def alive(self) -> bool:
        return discord.utils.utcnow() < self.interaction.created_at + TOKEN_LIFE

    async def edit(self, screen: Screen) -> None:
        if self.is_follow_up and self.message_id:
            edit = partial(self.interaction.followup.edit_message, self.message_id)
            await with_retries(lambda: edit(view=screen.view, attachments=screen.files()))
        else:
            self.message_id = await show(self.interaction, screen)


def _private_message_id(interaction: Interaction) -> int | None:
    message = interaction.message
    return message.id if message and is_on_private_message(interaction) else None


def _decision(match: LiveMatch, seat: int) -> Hashable:
    record = match.record
    return match.sequence(seat), record.seats[seat].clock.since is None, record.finished, record.holds


def moment(match: LiveMatch, seat: int) -> Hashable:
    """Changes whenever the seat's panel would."""
    deadlines = tuple(match.deadline(each) for each in (0, 1))
    return (
        _decision(match, seat),
        match.record.events,
        match.record.draw_offer,
        match.record.takeback,
        match.record.undoable[-1:],
        deadlines,
        match.record.unreachable_since,
    )


async def _tip(panel: Panel, match: LiveMatch, view: View) -> str:
    decision, line = panel.tip
    if view.decision and not (line and decision == panel.decision):
        preferences, line = panel.interaction.client.preferences, ""
        with suppress(StorageError):  # a panel must show even while nothing can be stored
            line = await preferences.next_tip(panel.interaction.user.id, match.game.tips(view))
        panel.tip = panel.decision, line
    return line if view.decision else ""


class Panels:
    def __init__(self, load: LoadShedder) -> None:
        self._load = load
        self._troubles: WeakKeyDictionary[LiveMatch, str] = WeakKeyDictionary()
        self._open: dict[tuple[int, int], Panel] = {}

    def note_trouble(self, match: LiveMatch, words: str) -> None:
        """For its panels to show, until it is noted as empty."""
        self._troubles[match] = words

    def is_open(self, match: LiveMatch, seat: int) -> bool:
        panel = self._open.get((match.record.id, seat))
        return panel is not None and panel.alive

    def _is_open_elsewhere(self, interaction: Interaction, match: LiveMatch, seat: int) -> bool:
        """Discord never says that a message was dismissed, so one opened only to read must not take over."""
        panel = self._open.get((match.record.id, seat))
        return panel is not None and panel.alive and panel.message_id != _private_message_id(interaction)

    def give_up(self, interaction: Interaction, match_id: int) -> None:
        """The pressed message is about to show something else for good."""
        for key in ((match_id, seat) for seat in SEATS):
            if key in self._open and self._open[key].message_id == _private_message_id(interaction):
                del self._open[key]

    def forget_dead(self) -> None:
        self._open = {key: panel for key, panel in self._open.items() if panel.alive}

    def _take_over(self, interaction: Interaction, match: LiveMatch, seat: int) -> Panel:
        """The newest panel is the one that is kept current. The lock stays, so edits land in order."""
        key = (match.record.id, seat)
        panel = Panel(interaction, _private_message_id(interaction))
        if key in self._open:
            panel.editing, panel.tip = self._open[key].editing, self._open[key].tip
        self._open[key] = panel
        return panel

    async def show(
        self,
        interaction: Interaction,
        match: LiveMatch,
        seat: int,
        cursor: DraftCursor | None = None,
        extras: Extras = NO_EXTRAS,
    ) -> None:
        panel = self._take_over(interaction, match, seat)
        async with panel.editing:
            try:
                await panel.edit(await self._draw(panel, match, seat, cursor, extras))
            except IllegalChoiceError as error:
                await panel.edit(await self._draw(panel, match, seat, None, Extras(str(error))))
        await self._note_seen(panel, match, seat)

    async def show_below(self, interaction: Interaction, match: LiveMatch, seat: int) -> None:
        """Open the panel as a new message, under what has been posted since the interaction began."""
        panel = self._take_over(interaction, match, seat)
        async with panel.editing:
            screen = await self._draw(panel, match, seat)
            sent = await interaction.followup.send(
                view=screen.view, files=screen.files(), ephemeral=True, wait=True
            )
            panel.message_id, panel.is_follow_up = sent.id, True
        await self._note_seen(panel, match, seat)

    async def _note_seen(self, panel: Panel, match: LiveMatch, seat: int) -> None:
        """A decision that arrived while the panel was on its way is unseen, and may need a mention."""
        if panel.decision == _decision(match, seat):
            await match.set_alert(seat, Alert.NEEDLESS, after=(Alert.NOT_YET, Alert.NUDGED))

    async def show_aside(
        self, interaction: Interaction, match: LiveMatch, seat: int | None, screen: Screen
    ) -> None:
        """Show a screen in the panel's place. The panel comes back by itself when a decision does."""
        if seat is None or self._is_open_elsewhere(interaction, match, seat):
            await show(interaction, screen)
            return
        panel = self._take_over(interaction, match, seat)
        panel.busy_during = _decision(match, seat)
        async with panel.editing:
            await panel.edit(screen)

    async def _draw(
        self,
        panel: Panel,
        match: LiveMatch,
        seat: int,
        cursor: DraftCursor | None = None,
        extras: Extras = NO_EXTRAS,
    ) -> Screen:
        note = extras.note
        with self._load.building():
            if self._load.level is Level.OVERLOADED:
                pictures, note = None, note or "I am very busy, so pictures are off for now."
            else:
                pictures = await pictures_for(panel.interaction)
            panel.shown, panel.decision = moment(match, seat), _decision(match, seat)
            drafting = cursor is not None and cursor.is_drafting
            panel.busy_during = panel.decision if drafting or extras.reading else None
            panel.trouble = self._troubles.get(match, "")
            note = f"{note} {panel.trouble}".strip()
            draft = (
                match.draft(seat, cursor.sequence, cursor.path, previews=True)
                if cursor and not match.record.holds
                else None
            )
            summary = await match.summary(seat, previews=draft is None)
            extras = replace(extras, note=note, tip=await _tip(panel, match, draft or summary.view))
            return await panel_screen(summary, seat, cursor, draft, pictures=pictures, extras=extras)

    async def update(self, match: LiveMatch) -> None:
        with suppress(UserError):  # an error has stopped the match
            for seat in SEATS:
                await self._update_seat(match, seat)

    async def _update_seat(self, match: LiveMatch, seat: int) -> None:
        key = (match.record.id, seat)
        if (panel := self._open.get(key)) is None:
            return
        async with panel.editing:
            only_watching = self._load.level > Level.NORMAL and panel.decision == _decision(match, seat)
            same = panel.shown == moment(match, seat) and panel.trouble == self._troubles.get(match, "")
            current = same or only_watching or panel.busy_during == _decision(match, seat)
            if current or not panel.alive or self._open.get(key) is not panel:
                return
            try:
                await panel.edit(await self._draw(panel, match, seat))
            except FAILURES:
                # It was dismissed, its token has died or Discord is failing. The player now needs a mention.
                if self._open.get(key) is panel:
                    del self._open[key]
