"""What every staff action on a league has in common: the check, the audit line and the answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from discord import app_commands

from bot.services.leagues.book import Book
from bot.services.leagues.desk import Edit
from cogs.access import Rank, require
from cogs.interactions import Interaction, acknowledge, show
from cogs.league.finding import book_meant
from cogs.moderation import audit_line
from cogs.stage import Stage
from cogs.ui.layout import YOUR_MOVE, notice
from cogs.ui.text import plain


@dataclass(slots=True)
class Action:
    edit: Edit
    words: str = ""
    """What was done. The block that is given the action sets it."""

    @property
    def book(self) -> Book:
        return self.edit.book


async def as_staff(interaction: Interaction, rank: Rank, league: str, member_id: int | None = None) -> Book:
    if not interaction.response.is_done():
        await acknowledge(interaction)
    await require(interaction, rank)
    return await book_meant(interaction, league, member_id)


class StaffGroup(app_commands.Group):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage

    @asynccontextmanager
    async def acting(
        self, interaction: Interaction, book: Book, why: str, subject_id: int | None = None
    ) -> AsyncIterator[Action]:
        """The change and its audit line are stored together."""
        league = book.league
        async with interaction.client.leagues.editing(league.id) as edit:
            action = Action(edit)
            yield action
            edit.audit.append(
                audit_line(interaction, action.words, why, league=league.name, subject_id=subject_id)
            )
        await show(
            interaction, notice(f"-# {plain(league.name)}\n✅ {plain(action.words)}.", accent=YOUR_MOVE)
        )
        await self.stage.carry_on_league(league.id)
