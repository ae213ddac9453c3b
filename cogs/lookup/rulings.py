"""Writing, editing and removing a server's own rulings."""

from typing import Any

from discord import ButtonStyle

from bot.errors import UserError
from bot.records import Ruling
from bot.services.lookup.answers import (
    LONGEST_RULING,
    MOST_RULINGS,
    Lookup,
    card_of,
    card_reference,
    referred_card,
)
from cogs.common.access import Rank, require
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, filled, show
from cogs.common.moderation import log_action
from cogs.common.routing import route
from cogs.lookup.answer_screens import rulings_screen
from cogs.lookup.commands import lookup_for
from cogs.ui.forms import Field, form
from cogs.ui.layout import address, button, notice
from cogs.ui.text import plain
from rules.core.game import AnyGame
from rules.lookup import rulebook


async def _as_judge(interaction: Interaction) -> tuple[int, Lookup]:
    guild_id, _ = await require(interaction, Rank.JUDGE)
    return guild_id, await lookup_for(interaction)


def _title(game: AnyGame, on: str, subject: str) -> str:
    if on == "card":
        return card_of(game, subject).title
    if on != "rule" or subject not in rulebook.entries(game):
        raise UserError("There is no such rule.")
    return rulebook.entries(game)[subject].title


def _require_room(lookup: Lookup) -> None:
    if len(lookup.rulings) >= MOST_RULINGS:
        raise UserError(f"A server can keep {MOST_RULINGS} rulings. Remove one with /staff rulings.")


async def _ask(interaction: Interaction, title: str, custom_id: str, text: str = "") -> None:
    field = Field("text", "The ruling", LONGEST_RULING, text, "Shown with your name, on this server only")
    await interaction.response.send_modal(form(f"Ruling on {title}", custom_id, field))


async def ask_for_ruling(interaction: Interaction, on: str, game: str, subject: str) -> None:
    _, lookup = await _as_judge(interaction)
    _require_room(lookup)
    here = lookup.library.game(game)
    title = _title(here, on, subject)
    subject = card_reference(card_of(here, subject)) if on == "card" else subject
    await _ask(interaction, title, address("ruling_added", on, game, subject))


async def show_rulings(interaction: Interaction, page: int, note: str = "") -> None:
    _, lookup = await _as_judge(interaction)
    await show(interaction, rulings_screen(lookup, page, note))


def _signed_text(interaction: Interaction) -> dict[str, Any]:
    text = filled(interaction).get("text", "").strip()
    if not 0 < len(text) <= LONGEST_RULING:
        raise UserError(f"A ruling has from 1 to {LONGEST_RULING} characters.")
    user, now = interaction.user, int(interaction.created_at.timestamp())
    return {"text": text, "author_id": user.id, "author_name": user.display_name, "written_at": now}


class Rulings(Cog):
    @route("rulings")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await show_rulings(interaction, page)

    @route("ruling_add", opens_form=True)
    async def add(self, interaction: Interaction, on: str, game: str, subject: str) -> None:
        await ask_for_ruling(interaction, on, game, subject)

    @route("ruling_added")
    async def added(self, interaction: Interaction, on: str, game: str, subject: str) -> None:
        guild_id, lookup = await _as_judge(interaction)
        here = lookup.library.game(game)
        subject = referred_card(here, subject).id if on == "card" else subject
        title = _title(here, on, subject)
        _require_room(lookup)
        ruling = Ruling.model_validate(
            {"game": game, "on": on, "subject": subject} | _signed_text(interaction)
        )
        await self.bot.store.servers.add_ruling(guild_id, ruling)
        await log_action(interaction, f"Added a ruling on {title}: {ruling.text}")
        await show_rulings(interaction, 0, f"Your ruling now shows with **{plain(title)}**.")

    @route("ruling_edit", opens_form=True)
    async def edit(self, interaction: Interaction, ruling_id: int) -> None:
        _, lookup = await _as_judge(interaction)
        ruling = lookup.ruling(ruling_id)
        await _ask(interaction, lookup.subject_of(ruling), address("ruling_edited", ruling_id), ruling.text)

    @route("ruling_edited")
    async def edited(self, interaction: Interaction, ruling_id: int) -> None:
        guild_id, lookup = await _as_judge(interaction)
        ruling = lookup.ruling(ruling_id).but(**_signed_text(interaction))
        await self.bot.store.servers.save_ruling(guild_id, ruling)
        await log_action(interaction, f"Changed a ruling on {lookup.subject_of(ruling)} to: {ruling.text}")
        await show_rulings(interaction, 0, "The ruling is changed, and now bears your name.")

    @route("ruling_remove")
    async def remove(self, interaction: Interaction, ruling_id: int, confirmed: int) -> None:
        guild_id, lookup = await _as_judge(interaction)
        ruling = lookup.ruling(ruling_id)
        if confirmed:
            await self.bot.store.servers.remove_ruling(guild_id, ruling_id)
            await log_action(interaction, f"Removed a ruling on {lookup.subject_of(ruling)}: {ruling.text}")
            await show_rulings(interaction, 0, "The ruling is removed.")
            return
        yes = button("Yes, remove it", "ruling_remove", ruling_id, 1, style=ButtonStyle.danger)
        question = f"Remove this ruling on **{plain(lookup.subject_of(ruling))}**?\n{plain(ruling.text)}"
        await show(interaction, notice(question, yes, button("Keep it", "rulings", 0)))
