"""Sends each press to its handler by the component's id, and answers whatever goes wrong.

An id holds all that its handler needs, so buttons outlive a restart. No view is ever registered with
discord.py, whose views time out, and whose dynamic items swallow errors.
"""

import inspect
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Duelhall
from bot.errors import RefusalError
from cogs.ui.layout import Screen, notice
from cogs.ui.text import plain
from rules.core.house_rules import HouseRuleError
from rules.core.questions import IllegalChoiceError

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Duelhall]
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

_UNKNOWN = "That control is not one that I know. Try /matches or /play."
_LARGEST_ID = 2**63 - 1


def route(action: str) -> Callable[[Handler], Handler]:
    """Mark a cog's method as the handler of `address(action, ...)`. Its arguments are ints and strs."""

    def mark(handler: Handler) -> Handler:
        handler.__dict__["action"] = action
        return handler

    return mark


def selected(interaction: Interaction) -> list[str]:
    data: Any = interaction.data
    return [str(value) for value in data.get("values", ())]


def is_on_private_message(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def acknowledge(interaction: Interaction) -> None:
    """After this, the interaction's original response is always a message that only its user sees."""
    if is_on_private_message(interaction):
        await interaction.response.defer()
    else:
        await interaction.response.defer(ephemeral=True, thinking=True)


async def show(interaction: Interaction, screen: Screen) -> int:
    """Returns the id of the message that now shows it."""
    message = await interaction.edit_original_response(view=screen.view, attachments=screen.files())
    interaction.extras["answered"] = True
    return message.id


async def explain(interaction: Interaction, error: Exception) -> None:
    """Tell the user, and only them, why nothing happened."""
    if isinstance(error, RefusalError | IllegalChoiceError | HouseRuleError):
        text = plain(str(error))
    else:
        reference = secrets.token_hex(4)
        log.error("Interaction failed, reference %s", reference, exc_info=error)
        text = f"Something went wrong on my side (reference {reference}). /matches shows where things stand."
    with suppress(discord.HTTPException):  # the token may be what failed
        if not interaction.response.is_done():
            await interaction.response.send_message(text, ephemeral=True)
        elif is_on_private_message(interaction) or interaction.extras.get("answered"):
            await interaction.followup.send(text, ephemeral=True)
        else:
            await show(interaction, notice(text))


def _arguments(handler: Callable[..., Any], written: list[str]) -> list[Any]:
    _, *parameters = inspect.signature(handler).parameters.values()
    try:
        values = [parameter.annotation(text) for parameter, text in zip(parameters, written, strict=True)]
    except ValueError:
        raise RefusalError(_UNKNOWN) from None
    if any(isinstance(value, int) and not 0 <= value <= _LARGEST_ID for value in values):
        raise RefusalError(_UNKNOWN)
    return values


class Router(commands.Cog):
    def __init__(self, bot: Duelhall, cogs: Iterable[commands.Cog]) -> None:
        self._handlers = {
            function.action: getattr(cog, name)
            for cog in cogs
            for name, function in vars(type(cog)).items()
            if hasattr(function, "action")
        }
        bot.tree.error(self._on_command_error)

    async def _on_command_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await explain(
            interaction, error.original if isinstance(error, app_commands.CommandInvokeError) else error
        )

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        data: Any = interaction.data
        action, *written = data["custom_id"].split(":")
        try:
            await acknowledge(interaction)
            if action not in self._handlers:
                raise RefusalError(_UNKNOWN)
            handler = self._handlers[action]
            await handler(interaction, *_arguments(handler, written))
        except Exception as error:  # noqa: BLE001
            await explain(interaction, error)
