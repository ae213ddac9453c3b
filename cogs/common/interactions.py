"""Reads an interaction's input, and answers it."""

import logging
import math
import secrets
from contextlib import suppress
from typing import Any

import discord

from bot.client import Duelhall
from bot.errors import UserError
from bot.runtime.network import ALREADY_ACKNOWLEDGED, FAILURES, TRIES, is_temporary, with_retries
from bot.services.pictures import Pictures
from bot.services.sets.server_cards import Library
from cogs.ui.commands import plain_but_for_commands, with_mentions
from cogs.ui.layout import Screen, notice
from cogs.ui.text import clipped
from rules.core.engine.questions import IllegalChoiceError
from rules.core.house_rules import HouseRuleError
from rules.decklists import DeckFileError

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Duelhall]

_LONGEST_MESSAGE = 2000
_BAD_REQUEST = 50035
"""Discord's "invalid form body": the only HTTP error that means a bug here."""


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


async def library_of(interaction: Interaction) -> Library:
    name = interaction.guild.name if interaction.guild else ""
    return await interaction.client.server_cards.of(interaction.guild_id, name or "another server")


async def uploaded(file: discord.Attachment, most_bytes: int, what: str) -> bytes:
    """Downloads an attachment. One that is too large is refused without being fetched."""
    if file.size > most_bytes:
        unit, size = ("MB", 1 << 20) if most_bytes >= 1 << 20 else ("KB", 1 << 10)
        actual = math.ceil(file.size / size * 10) / 10 if unit == "MB" else math.ceil(file.size / size)
        raise UserError(
            f"That file is {actual:g} {unit}, and {what} may be {most_bytes / size:g} {unit} at most."
        )
    try:
        return await file.read()
    except FAILURES:
        raise UserError("Discord would not give me that file. Upload it again.") from None


def may_attach(interaction: Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


def require_may_attach(interaction: Interaction) -> None:
    if not may_attach(interaction):
        raise UserError("That is a file, so I need the Attach Files permission here.")


async def wants_pictures(interaction: Interaction) -> bool:
    preferences = await interaction.client.preferences.of(interaction.user.id)
    return may_attach(interaction) and not preferences.text_only


async def pictures_for(interaction: Interaction) -> Pictures | None:
    """What draws boards and hands, unless the user is to have text only."""
    return interaction.client.pictures if await wants_pictures(interaction) else None


def is_on_private_message(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


async def acknowledge(interaction: Interaction) -> None:
    """Defers the interaction. From then on, its original response is a message that only its user sees.

    The call can succeed though its reply is lost. A retry then gets "already acknowledged", which is fine.
    """
    if interaction.response.is_done():
        return
    new_message = not is_on_private_message(interaction)
    for tries_left in reversed(range(TRIES)):
        try:
            await interaction.response.defer(ephemeral=new_message, thinking=new_message)
        except FAILURES as error:
            if getattr(error, "code", 0) == ALREADY_ACKNOWLEDGED:
                # discord.py marks it as acknowledged only when it gets the reply.
                interaction.response._response_type = discord.InteractionResponseType.deferred_message_update
            elif tries_left and is_temporary(error):
                continue
            else:
                raise
        return


async def show(interaction: Interaction, screen: Screen) -> int:
    """Returns the id of the message that now shows it."""
    screen.mention_commands(interaction.client.command_ids)
    message = await with_retries(
        lambda: interaction.edit_original_response(view=screen.view, attachments=screen.files())
    )
    interaction.extras["answered"] = True
    return message.id


async def publish(interaction: Interaction, screen: Screen) -> None:
    """Posts a private answer to the channel for its user, if they may send messages there."""
    if interaction.guild_id is not None and not _may_speak(interaction):
        raise UserError("You cannot send messages in this channel, so I cannot show it there for you.")
    screen.mention_commands(interaction.client.command_ids)
    message = await interaction.followup.send(view=screen.view, files=screen.files(), wait=True)
    if message.flags.ephemeral:  # Discord can make it private without an error
        with suppress(*FAILURES):
            await message.delete()
        raise UserError(
            "Discord kept that private, so the channel has not seen it. "
            "You need the Use External Apps permission here, or the server needs to add me."
        )


def _may_speak(interaction: Interaction) -> bool:
    allowed = interaction.permissions
    return (
        allowed.send_messages_in_threads
        if isinstance(interaction.channel, discord.Thread)
        else allowed.send_messages
    )


async def explain(interaction: Interaction, error: Exception) -> None:
    """Tell the user, and only them, why nothing happened."""
    if isinstance(error, UserError | IllegalChoiceError | HouseRuleError | DeckFileError):
        text = clipped(plain_but_for_commands(str(error)), _LONGEST_MESSAGE)
    elif isinstance(error, FAILURES) and getattr(error, "code", 0) != _BAD_REQUEST:
        log.warning("Discord failed while I was answering: %r", error)
        if not interaction.response.is_done():
            return  # nothing was done, and Discord tells them that it failed
        text = "Discord did not take my answer. Your action may have worked, so check before you try again."
    else:
        reference = secrets.token_hex(4)
        log.error("Interaction failed, reference %s", reference, exc_info=error)
        text = f"Something went wrong on my side (reference {reference}). /matches shows where things stand."
    if len(tappable := with_mentions(text, interaction.client.command_ids)) <= _LONGEST_MESSAGE:
        text = tappable
    with suppress(*FAILURES):  # the interaction's token may have expired
        if not interaction.response.is_done():
            await interaction.response.send_message(text, ephemeral=True)
        elif is_on_private_message(interaction) or interaction.extras.get("answered"):
            await interaction.followup.send(text, ephemeral=True)
        else:
            await show(interaction, notice(text))
