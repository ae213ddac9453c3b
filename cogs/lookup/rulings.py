"""Writing, editing and removing a server's own rulings."""

from discord import ButtonStyle

from bot.services.lookup.answers import Lookup, card_of, card_reference
from bot.services.lookup.rulings import LONGEST_RULING, require_below_limit, title_of
from cogs.common.access import Rank, require
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, filled, show
from cogs.common.moderation import actor
from cogs.common.routing import route
from cogs.lookup.answer_screens import rulings_screen
from cogs.lookup.commands import lookup_for
from cogs.ui.forms import Field, form
from cogs.ui.layout import address, button, notice
from cogs.ui.text import plain


async def _as_judge(interaction: Interaction) -> Lookup:
    await require(interaction, Rank.JUDGE)
    return await lookup_for(interaction)


async def _ask(interaction: Interaction, title: str, custom_id: str, text: str = "") -> None:
    field = Field("text", "The ruling", LONGEST_RULING, text, "Shown with your name, on this server only")
    await interaction.response.send_modal(form(f"Ruling on {title}", custom_id, field))


async def ask_for_ruling(interaction: Interaction, on: str, game: str, subject: str) -> None:
    lookup = await _as_judge(interaction)
    require_below_limit(lookup)
    here = lookup.library.game(game)
    title = title_of(here, on, subject)
    subject = card_reference(card_of(here, subject)) if on == "card" else subject
    await _ask(interaction, title, address("ruling_added", on, game, subject))


async def show_rulings(interaction: Interaction, page: int, note: str = "") -> None:
    lookup = await _as_judge(interaction)
    await show(interaction, rulings_screen(lookup, page, note))


class Rulings(Cog):
    @route("rulings")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await show_rulings(interaction, page)

    @route("ruling_add", opens_form=True)
    async def add(self, interaction: Interaction, on: str, game: str, subject: str) -> None:
        await ask_for_ruling(interaction, on, game, subject)

    @route("ruling_added")
    async def added(self, interaction: Interaction, on: str, game: str, subject: str) -> None:
        lookup = await _as_judge(interaction)
        text = filled(interaction).get("text", "")
        title = await self.bot.rulings.add(actor(interaction), lookup, on, game, subject, text)
        await show_rulings(interaction, 0, f"Your ruling now shows with **{plain(title)}**.")

    @route("ruling_edit", opens_form=True)
    async def edit(self, interaction: Interaction, ruling_id: int) -> None:
        lookup = await _as_judge(interaction)
        ruling = lookup.ruling(ruling_id)
        await _ask(interaction, lookup.subject_of(ruling), address("ruling_edited", ruling_id), ruling.text)

    @route("ruling_edited")
    async def edited(self, interaction: Interaction, ruling_id: int) -> None:
        lookup = await _as_judge(interaction)
        await self.bot.rulings.edit(
            actor(interaction), lookup, ruling_id, filled(interaction).get("text", "")
        )
        await show_rulings(interaction, 0, "The ruling is changed, and now shows your name.")

    @route("ruling_remove")
    async def remove(self, interaction: Interaction, ruling_id: int, confirmed: int) -> None:
        lookup = await _as_judge(interaction)
        ruling = lookup.ruling(ruling_id)
        if confirmed:
            await self.bot.rulings.remove(actor(interaction), lookup, ruling_id)
            await show_rulings(interaction, 0, "The ruling is removed.")
            return
        yes = button("Yes, remove it", "ruling_remove", ruling_id, 1, style=ButtonStyle.danger)
        question = f"Remove this ruling on **{plain(lookup.subject_of(ruling))}**?\n{plain(ruling.text)}"
        await show(interaction, notice(question, yes, button("Keep it", "rulings", 0)))
