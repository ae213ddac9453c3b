"""Autocomplete for command options, which accept a suggestion's label as well as its value.

After a paste or a change of channel, Discord's clients send the label that they showed.
"""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from itertools import islice
from typing import Any, NamedTuple, TypeVar, cast

from discord import app_commands

from bot.errors import UserError
from cogs.common.interactions import Interaction
from cogs.ui.text import clipped

MOST_SUGGESTIONS = 25
LONGEST = 100

_DOT = " · "
_BEFORE_STATUS = " ·\N{NO-BREAK SPACE}"
"""Tells a status from the rest of a name such as “Cup · Spring”, as names keep only plain spaces."""
_PARTS_SEARCHED = 4

F = TypeVar("F", bound=Callable[..., Coroutine[Any, Any, None]])


class Offer(NamedTuple):
    name: str
    """The label: the value itself, or parts joined by " · ", of which the first is searchable."""
    value: str
    status: str = ""
    """Shown after the name. It may have changed by the time that the label comes back."""

    @property
    def label(self) -> str:
        return clipped(_BEFORE_STATUS.join(filter(None, (self.name, self.status))), LONGEST)


Suggest = Callable[[Interaction, str], Coroutine[Any, Any, list[Offer]]]


def suggestions(offers: Iterable[Offer]) -> list[Offer]:
    return list(islice((offer for offer in offers if len(offer.value) <= LONGEST), MOST_SUGGESTIONS))


def has_every_word(text: str, typed: str) -> bool:
    return all(word in text.casefold() for word in typed.casefold().split())


def _may_be_label(text: str) -> bool:
    return len(text) <= LONGEST and (_DOT in _spaced(text) or text.endswith("…"))


def _spaced(text: str) -> str:
    return " ".join(text.split())


async def _labelled(interaction: Interaction, suggest: Suggest, text: str) -> list[Offer]:
    """The suggestions with this label. They are searched for again, so nothing has to be stored."""
    name, has_status, _ = text.partition(_BEFORE_STATUS)
    text = _spaced(name)
    parts = text.removesuffix("…").rstrip(" ·").split(_DOT)[:_PARTS_SEARCHED]
    searches = [_DOT.join(parts[: count + 1]) for count in range(len(parts))]
    offers = dict.fromkeys([offer for typed in searches for offer in await suggest(interaction, typed)])
    if has_status:
        return [offer for offer in offers if _spaced(offer.name) == text]
    return [offer for offer in offers if _spaced(offer.value) == text] or [
        offer for offer in offers if text in (_spaced(offer.label), _spaced(offer.name))
    ]


async def value_of(interaction: Interaction, suggest: Suggest, text: str) -> str:
    """Converts a label to its value. Any other text is returned unchanged."""
    if not _may_be_label(text):
        return text
    values = {offer.value for offer in await _labelled(interaction, suggest, text)}
    if len(values) > 1:
        raise UserError(f"“{clipped(text, 50)}” fits more than one. Pick it from the suggestions again.")
    return values.pop() if values else text


def _autocomplete(suggest: Suggest) -> Callable[..., Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def find(interaction: Interaction, typed: str) -> list[Offer]:
        interaction.client.in_flight.include_this_task(interaction.user.id, interaction.guild_id)
        labelled = await _labelled(interaction, suggest, typed) if _may_be_label(typed) else []
        return suggestions(labelled or await suggest(interaction, typed))

    async def choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        # A slow search keeps running, so that what it loads is cached for the next key.
        finding = asyncio.create_task(find(interaction, typed))
        await asyncio.wait([finding], timeout=interaction.client.dependencies.suggest_seconds)
        offers = finding.result() if finding.done() else []
        return [app_commands.Choice(name=offer.label, value=offer.value) for offer in offers]

    return choices


def suggesting(**options: Suggest) -> Callable[[F], F]:
    """Use it in place of `app_commands.autocomplete`. The command gets the value, even for a label."""

    def decorate(command: F) -> F:
        @wraps(command)
        async def with_values(cog: object, interaction: Interaction, **given: Any) -> None:
            for name, suggest in options.items():
                if given[name]:
                    given[name] = await value_of(interaction, suggest, given[name])
            await command(cog, interaction, **given)

        callbacks = {name: _autocomplete(suggest) for name, suggest in options.items()}
        return app_commands.autocomplete(**callbacks)(cast("F", with_values))

    return decorate
