"""Opens a form, and keeps what was typed into it if the answer is a refusal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from discord import ButtonStyle

from bot.errors import UserError
from cogs.common.interactions import Interaction, filled, show
from cogs.ui.commands import plain_but_for_commands
from cogs.ui.forms import Field, form
from cogs.ui.layout import button, notice


async def open_form(interaction: Interaction, title: str, custom_id: str, *fields: Field) -> None:
    typed = interaction.client.unsent.get(interaction.user.id, custom_id) or {}
    again = (each._replace(value=typed.get(each.name, each.value)[: each.longest]) for each in fields)
    await interaction.response.send_modal(form(title, custom_id, *again))


@asynccontextmanager
async def answering_form(interaction: Interaction, opener: str) -> AsyncIterator[dict[str, str]]:
    """Yields what was typed. A refusal gets a button with the id `opener`, which opens the form as it was."""
    data: Any = interaction.data
    unsent, key, typed = (
        interaction.client.unsent,
        (interaction.user.id, data["custom_id"]),
        filled(interaction),
    )
    unsent.forget(*key)
    try:
        yield typed
    except UserError as refusal:
        unsent.keep(*key, typed)
        back = button("Back to the form", opener, style=ButtonStyle.primary)
        await show(interaction, notice(plain_but_for_commands(str(refusal)), back))
