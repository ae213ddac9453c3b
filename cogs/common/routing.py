"""Acknowledges each command and press, and sends a press to its handler by the component's id.

An id holds all that its handler needs, so buttons outlive a restart. No view is ever registered with
discord.py, whose views time out, and whose dynamic items swallow errors.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Duelhall
from bot.errors import UserError
from bot.runtime.network import FAILURES
from cogs.common.gate import InteractionGate
from cogs.common.interactions import Interaction, acknowledge, explain

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

OPENS_FORM = {"opens_form": True}
"""The `extras` of a command that may answer with a form, and so must not be acknowledged first."""

_UNKNOWN = "I do not know that button or menu. Try /matches or /play."
_ROLLED_BACK = (
    "My host has restored a backup from before this message, so I did not do that. "
    "/matches and /league show where things stand."
)
_LARGEST_ID = 2**63 - 1


def route(action: str, *, opens_form: bool = False) -> Callable[[Handler], Handler]:
    """Mark a cog's method as the handler of `address(action, ...)`. Its arguments are ints and strs.

    The press is acknowledged before the handler runs, unless it opens a form, which must be the first answer.
    """

    def mark(handler: Handler) -> Handler:
        handler.__dict__.update(action=action, opens_form=opens_form)
        return handler

    return mark


def _arguments(handler: Callable[..., Any], written: list[str]) -> list[Any]:
    _, *parameters = inspect.signature(handler).parameters.values()
    try:
        values = [parameter.annotation(text) for parameter, text in zip(parameters, written, strict=True)]
    except ValueError:
        raise UserError(_UNKNOWN) from None
    if any(isinstance(value, int) and not 0 <= value <= _LARGEST_ID for value in values):
        raise UserError(_UNKNOWN)
    return values


def _require_current(interaction: Interaction, written: list[str]) -> None:
    """Refuses a press on a message that a restore undid: its move, call or pairing number may be reused."""
    if len(written) > 1 and (message := interaction.message):
        shown_at = message.edited_at or message.created_at
        if interaction.client.game_time.was_rolled_back(shown_at.timestamp()):
            raise UserError(_ROLLED_BACK)


class Router(commands.Cog):
    def __init__(self, bot: Duelhall, cogs: Iterable[commands.Cog]) -> None:
        handlers = [
            getattr(cog, name)
            for cog in cogs
            for name, _ in inspect.getmembers(type(cog), lambda member: hasattr(member, "action"))
        ]
        self._handlers = {handler.action: handler for handler in handlers}
        assert len(self._handlers) == len(handlers), "two handlers have one action"
        self._gate = InteractionGate(bot)
        bot.tree.interaction_check = self._before_command  # type: ignore[method-assign]
        bot.tree.error(self._on_command_error)

    async def _before_command(self, interaction: Interaction, /) -> bool:
        if not await self._gate.admits(interaction):
            return False
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and not (interaction.command and interaction.command.extras.get("opens_form")):
            try:
                await acknowledge(interaction)
            except FAILURES as error:
                await explain(interaction, error)
                return False
        return True

    async def _on_command_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await explain(
            interaction, error.original if isinstance(error, app_commands.CommandInvokeError) else error
        )

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        if not await self._gate.admits(interaction):
            return
        data: Any = interaction.data
        action, *written = data["custom_id"].split(":")
        try:
            handler = self._handlers.get(action)
            if not (handler and handler.opens_form):
                await acknowledge(interaction)
            if handler is None:
                raise UserError(_UNKNOWN)
            _require_current(interaction, written)
            await handler(interaction, *_arguments(handler, written))
        except Exception as error:  # noqa: BLE001
            await explain(interaction, error)
