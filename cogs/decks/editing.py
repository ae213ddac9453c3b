"""The two ways that a deck's cards change: the editor, and importing a list."""

from discord import ui

from bot.errors import UserError
from bot.records import SavedDeck
from bot.services.decks.checks import DeckCheck
from bot.services.decks.imports import Review
from bot.services.decks.saved import LARGEST_DRAFT, LONGEST_NAME, editable
from bot.services.lookup.answers import referred_card
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, filled, library_of, selected, show, wants_pictures
from cogs.common.routing import route
from cogs.decks import screens
from cogs.decks.editor_screen import MOST_COPIES_A_PRESS, editor_screen
from cogs.ui.forms import LONGEST_TEXT, Field, form
from cogs.ui.layout import address
from cogs.ui.text import plain


def import_form(game: str, name: str, text: str = "") -> ui.Modal:
    return form(
        "Import a deck",
        address("import_pasted", game),
        Field("list", "The list", LONGEST_TEXT, text, "3 Shylily PL8\n2x Orca Pup\nDouble Down x3"),
        Field(
            "name", "Its name", LONGEST_NAME, name, "Leave it empty to use the list's title", required=False
        ),
    )


async def take_list(interaction: Interaction, text: str, name: str, game: str) -> None:
    library = await library_of(interaction)
    review = await interaction.client.deck_imports.begin(interaction.user.id, library, text, name, game)
    if review.problems or review.namesake:
        await show(interaction, screens.review_screen(review, 0))
    else:
        await _keep(interaction, review, replace=False)


async def _keep(interaction: Interaction, review: Review, *, replace: bool) -> None:
    library = await library_of(interaction)
    saved = await interaction.client.deck_imports.keep(interaction.user.id, library, review, replace=replace)
    title = review.reading.title
    unused = f" The line “{plain(title)}” was read as a title." if title and title != saved.deck.name else ""
    await show_deck(interaction, saved, f"✅ Saved.{unused}")


async def show_deck(interaction: Interaction, saved: SavedDeck, note: str = "") -> None:
    deck, pictures = DeckCheck.of(saved, await library_of(interaction)), await wants_pictures(interaction)
    record = await interaction.client.decks.record(interaction.user.id, saved)
    await show(interaction, await screens.deck_screen(deck, record, pictures=pictures, note=note))


async def open_editor(
    interaction: Interaction, saved: SavedDeck, section: int | None = None, copies: int = 1
) -> None:
    await show(interaction, editor_screen(editable(saved, await library_of(interaction)), section, copies))


class DeckEditing(Cog):
    works_anywhere = True

    @route("import_pasted")
    async def pasted(self, interaction: Interaction, game: str) -> None:
        values = filled(interaction)
        await take_list(interaction, values.get("list", ""), values.get("name", ""), game)

    @route("import_review")
    async def turn_page(self, interaction: Interaction, import_id: int, page: int) -> None:
        review = await self.bot.deck_imports.review(
            interaction.user.id, await library_of(interaction), import_id
        )
        await show(interaction, screens.review_screen(review, page))

    @route("import_mend", opens_form=True)
    async def correct(self, interaction: Interaction, import_id: int) -> None:
        held = await self.bot.deck_imports.held(interaction.user.id, import_id)
        await interaction.response.send_modal(import_form(held.game, held.name, held.text))

    @route("import_keep")
    async def keep(self, interaction: Interaction, import_id: int, replace: int) -> None:
        await _keep(
            interaction,
            await self.bot.deck_imports.review(interaction.user.id, await library_of(interaction), import_id),
            replace=bool(replace),
        )

    @route("deck_edit")
    async def edit(self, interaction: Interaction, reference: str) -> None:
        await open_editor(interaction, await self.bot.decks.referred_to(interaction.user.id, reference))

    @route("editor")
    async def adjust(self, interaction: Interaction, reference: str, section: int, copies: int) -> None:
        saved = await self.bot.decks.referred_to(interaction.user.id, reference)
        await open_editor(interaction, saved, section, copies)

    @route("editor_browse")
    async def browse(self, interaction: Interaction, reference: str, copies: int) -> None:
        section = "".join(selected(interaction))
        if not section.isdecimal():
            raise UserError("That is not one of the options.")
        await self.adjust(interaction, reference, int(section), copies)

    @route("editor_add")
    async def add(
        self, interaction: Interaction, reference: str, section: int, copies: int, _menu: int
    ) -> None:
        await self._change(interaction, reference, section, copies, 1)

    @route("editor_remove")
    async def remove(
        self, interaction: Interaction, reference: str, section: int, copies: int, _menu: int
    ) -> None:
        await self._change(interaction, reference, section, copies, -1)

    @route("deck_drop_lost")
    async def drop_lost_cards(self, interaction: Interaction, deck_id: int) -> None:
        user_id, library = interaction.user.id, await library_of(interaction)
        deck = editable(await self.bot.decks.get(user_id, deck_id), library)
        saved = await self.bot.decks.change_copies(user_id, library, deck.saved, deck.missing, -LARGEST_DRAFT)
        await open_editor(interaction, saved)

    async def _change(
        self, interaction: Interaction, reference: str, section: int, copies: int, sign: int
    ) -> None:
        copies = min(copies, MOST_COPIES_A_PRESS)
        user_id, library = interaction.user.id, await library_of(interaction)
        deck = editable(await self.bot.decks.referred_to(user_id, reference), library)
        cards = [referred_card(deck.game, each).id for each in selected(interaction)]
        saved = await self.bot.decks.change_copies(user_id, library, deck.saved, cards, sign * copies)
        await open_editor(interaction, saved, section, copies)
