"""Showing a sandbox on a match's panel."""

from bot.services.sandboxes.sandbox import Sandbox
from bot.services.sandboxes.service import Owner
from cogs.common.interactions import Interaction, pictures_for, show
from cogs.match.screens.controls import DraftCursor
from cogs.match.screens.panel import panel_screen
from cogs.sandbox import screens
from cogs.ui.layout import Screen
from rules.core.engine.questions import IllegalChoiceError
from rules.core.engine.state import SEATS


def owner_of(interaction: Interaction) -> Owner:
    joined = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return Owner(interaction.user.id, interaction.guild_id if joined else None)


async def sandbox_of(interaction: Interaction, sandbox_id: int) -> Sandbox:
    return await interaction.client.sandboxes.get(owner_of(interaction), sandbox_id)


async def show_panel(
    interaction: Interaction,
    sandbox_id: int,
    cursor: DraftCursor | None = None,
    note: str = "",
    reading: str = "",
) -> None:
    sandbox, pictures = await sandbox_of(interaction, sandbox_id), await pictures_for(interaction)

    async def drawn(cursor: DraftCursor | None, note: str) -> Screen:
        draft = sandbox.draft(cursor.sequence, cursor.path, previews=True) if cursor else None
        summary, extras = sandbox.summary(previews=not draft), screens.extras_of(sandbox, note, reading)
        return await panel_screen(summary, sandbox.seat, cursor, draft, pictures=pictures, extras=extras)

    try:
        screen = await drawn(cursor, note)
    except IllegalChoiceError as error:
        screen = await drawn(None, str(error))
    await show(interaction, screen)


async def outcome_of(interaction: Interaction, sandbox: Sandbox, shown_by: str = "") -> Screen:
    snapshot = await interaction.client.sandboxes.snapshot(sandbox, screens.first_move(sandbox) - 1)
    start = [sandbox.restored(snapshot).view(seat) for seat in SEATS]
    return await screens.outcome_screen(sandbox, start, await pictures_for(interaction), shown_by)
