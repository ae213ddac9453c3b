"""Modals. Like buttons they are routed by their ids, so one left open across a restart still works."""

from typing import Any, NamedTuple

from discord import TextStyle, ui

from bot.errors import UserError
from cogs.ui.text import clipped

LONGEST_TEXT = 4000


class Field(NamedTuple):
    name: str
    label: str
    longest: int
    value: str = ""
    example: str = ""
    required: bool = True


def form(title: str, custom_id: str, *fields: Field) -> ui.Modal:
    modal = ui.Modal(title=clipped(title, 45), custom_id=custom_id)
    for field in fields:
        if len(field.value) > field.longest:  # Discord would refuse the form, and cutting would lose text
            raise UserError(
                f"{field.label} is too long for a form, which holds {field.longest:,} characters."
            )
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=field.name,
            style=TextStyle.paragraph if field.longest > 100 else TextStyle.short,
            default=field.value or None,
            placeholder=clipped(field.example, 100) or None,
            max_length=field.longest,
            required=field.required,
        )
        modal.add_item(ui.Label(text=field.label, component=box))
    modal.stop()  # so that discord.py does not keep it
    return modal
