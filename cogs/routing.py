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
from rules.decklists import DeckFileError

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Duelhall]
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

_UNKNOWN = "That control is not one that I know. Try /matches or /play."
_LARGEST_ID = 2**63 - 1


def route(action: str, *, opens_form: bool = False) -> Callable[[Handler], Handler]:
    """Mark a cog's method as the handler of `address(action, ...)`. Its arguments are ints and strs.

    The press is acknowledged before the handler runs, unless it opens a form, which must be the first answer.
    """

    def mark(handler: Handler) -> Handler:
        handler.__dict__.update(action=action, opens_form=opens_form)
        return handler

    return mark


def selected(interaction: Interaction) -> list[str]:
    data: Any = interaction.data
    return [str(value) for value in data.get("values", ())]


def filled(interaction: Interaction) -> dict[str, str]:
    """What was typed into a form, by field."""
    data: Any = interaction.data
    boxes = [
        box
        for row in data.get("components", ())
        for box in row.get("components") or [row.get("component", {})]
    ]
    return {box["custom_id"]: box.get("value") or "" for box in boxes if "custom_id" in box}


def may_attach(interaction: Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


async def wants_pictures(interaction: Interaction) -> bool:
    preferences = await interaction.client.store.players.preferences(interaction.user.id)
    return may_attach(interaction) and not preferences.text_only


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


async def publish(interaction: Interaction, screen: Screen) -> None:
    """Show the channel an answer that its asker has seen in private. It is their message, in effect."""
    if interaction.guild_id is not None and not _may_speak(interaction):
        raise RefusalError("You cannot send messages in this channel, so I cannot show it there for you.")
    await interaction.followup.send(view=screen.view, files=screen.files())


def _may_speak(interaction: Interaction) -> bool:
    allowed = interaction.permissions
    return (
        allowed.send_messages_in_threads
        if isinstance(interaction.channel, discord.Thread)
        else allowed.send_messages
    )


async def explain(interaction: Interaction, error: Exception) -> None:
    """Tell the user, and only them, why nothing happened."""
    if isinstance(error, RefusalError | IllegalChoiceError | HouseRuleError | DeckFileError):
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
        handlers = [
            getattr(cog, name)
            for cog in cogs
            for name, member in vars(type(cog)).items()
            if hasattr(member, "action")
        ]
        self._handlers = {handler.action: handler for handler in handlers}
        assert len(self._handlers) == len(handlers), "two handlers have one action"
        bot.tree.error(self._on_command_error)

    async def _on_command_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await explain(
            interaction, error.original if isinstance(error, app_commands.CommandInvokeError) else error
        )

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: Any = interaction.data
        action, *written = data["custom_id"].split(":")
        try:
            handler = self._handlers.get(action)
            if not (handler and handler.opens_form):
                await acknowledge(interaction)
            if handler is None:
                raise RefusalError(_UNKNOWN)
            await handler(interaction, *_arguments(handler, written))
        except Exception as error:  # noqa: BLE001
            await explain(interaction, error)
