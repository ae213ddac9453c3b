"""Writing, editing and removing a server's own rulings and entries."""

from discord import ButtonStyle

from bot.records import Ruling
from bot.services.lookup.answers import Lookup, card_of, card_reference
from bot.services.lookup.rulings import (
    LONGEST_RULING,
    LONGEST_WORD,
    checked_word,
    require_below_limit,
    title_of,
)
from cogs.common.access import Rank, require
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, acknowledge, filled, show
from cogs.common.moderation import actor
from cogs.common.routing import route
from cogs.lookup.answer_screens import rulings_screen
from cogs.lookup.commands import lookup_for
from cogs.ui.forms import Field, form
from cogs.ui.layout import address, button, notice
from cogs.ui.text import plain
from rules.core.game import AnyGame


async def _as_judge(interaction: Interaction) -> Lookup:
    await require(interaction, Rank.JUDGE)
    return await lookup_for(interaction)


async def _ask(interaction: Interaction, title: str, custom_id: str, text: str = "") -> None:
    field = Field("text", "The ruling", LONGEST_RULING, text, "Shown with your name, on this server only")
    await interaction.response.send_modal(form(f"Ruling on {title}", custom_id, field))


async def _ask_for_word(
    interaction: Interaction, game: AnyGame, custom_id: str, word: str, text: str = ""
) -> None:
    fields = (
        Field("word", "The word", LONGEST_WORD, word, "As players would ask for it, such as Invoke"),
        Field("text", "What it means", LONGEST_RULING, text, "Shown with your name, on this server only"),
    )
    await interaction.response.send_modal(form(f"{game.name} entry", custom_id, *fields))


async def _ask_to_edit(interaction: Interaction, lookup: Lookup, ruling: Ruling) -> None:
    custom_id = address("ruling_edited", ruling.id)
    if ruling.on == "word":
        await _ask_for_word(
            interaction, lookup.library.game(ruling.game), custom_id, ruling.subject, ruling.text
        )
    else:
        await _ask(interaction, lookup.subject_of(ruling), custom_id, ruling.text)


async def ask_for_entry(interaction: Interaction, game: str | None, word: str) -> None:
    """Opens the server's entry for the word, if it has one. With no game, it first asks which."""
    lookup = await _as_judge(interaction)
    word, game = word and checked_word(word), game or lookup.server.default_game
    if not game:
        games = (button(each.name, "entry_add", each.key, word) for each in lookup.games(None))
        await acknowledge(interaction)
        await show(interaction, notice("Which game is the entry for?", *games))
        return
    for each in lookup.rulings:
        if (each.game, each.on, each.subject.casefold()) == (game, "word", word.casefold()):
            await _ask_to_edit(interaction, lookup, each)
            return
    require_below_limit(lookup)
    await _ask_for_word(interaction, lookup.library.game(game), address("entry_added", game), word)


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

    @route("entry_add", opens_form=True)
    async def add_entry(self, interaction: Interaction, game: str, word: str) -> None:
        await ask_for_entry(interaction, game, word)

    @route("entry_added")
    async def added_entry(self, interaction: Interaction, game: str) -> None:
        lookup, given = await _as_judge(interaction), filled(interaction)
        word = await self.bot.rulings.add(
            actor(interaction), lookup, "word", game, given.get("word", ""), given.get("text", "")
        )
        await show_rulings(interaction, 0, f"/rule now answers questions about **{plain(word)}**.")

    @route("ruling_edit", opens_form=True)
    async def edit(self, interaction: Interaction, ruling_id: int) -> None:
        lookup = await _as_judge(interaction)
        await _ask_to_edit(interaction, lookup, lookup.ruling(ruling_id))

    @route("ruling_edited")
    async def edited(self, interaction: Interaction, ruling_id: int) -> None:
        lookup, given = await _as_judge(interaction), filled(interaction)
        await self.bot.rulings.edit(
            actor(interaction), lookup, ruling_id, given.get("text", ""), given.get("word", "")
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
