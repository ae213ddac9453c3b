"""/deck: a player's own decks, and the presses that show, rename, share and delete them."""

import asyncio

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records import SavedDeck
from bot.services.decks.checks import DeckCheck
from bot.services.decks.saved import LONGEST_NAME, reference_to
from cogs.common.computer_decks import named_deck, suggest_computer_decks
from cogs.common.interactions import (
    Interaction,
    acknowledge,
    filled,
    library_of,
    may_attach,
    show,
    uploaded,
)
from cogs.common.options import ANY_INSTALL, EVERYWHERE, GAME_CHOICES, suggest_decks, suggest_own_decks
from cogs.common.routing import OPENS_FORM, route
from cogs.common.sharing import Sharing
from cogs.common.suggesting import suggesting
from cogs.decks import screens
from cogs.decks.editing import import_form, open_editor, show_deck, take_list
from cogs.decks.testing import show_hand, subject_of
from cogs.ui.forms import Field, form
from cogs.ui.layout import address
from cogs.ui.text import plain
from rules import decklists
from rules.lookup.catalogue import catalogue

Name = app_commands.Range[str, 1, LONGEST_NAME]


def _written(deck: DeckCheck) -> str:
    return decklists.write(catalogue(deck.game), deck.saved.deck)


class DeckCommands(Sharing):
    works_anywhere = True

    deck = app_commands.Group(
        name="deck", description="Your own decks", allowed_contexts=EVERYWHERE, allowed_installs=ANY_INSTALL
    )

    async def _named(self, interaction: Interaction, name: str) -> SavedDeck:
        return await self.bot.decks.named(interaction.user.id, name)

    async def _own(self, interaction: Interaction, name: str) -> SavedDeck:
        saved = await self._named(interaction, name)
        if not saved.id:
            raise UserError(f"{saved.deck.name} is a starter deck. /deck edit makes you a copy.")
        return saved

    @deck.command(name="import", description="Import a deck from a pasted list or a file", extras=OPENS_FORM)
    @app_commands.describe(
        file="A text, CSV or xlsx file. Leave it out to paste a list",
        name="What to call it, if not the list's own title",
        game="Only needed if I guess wrong",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def import_list(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: Name = "",
        game: str = "",
    ) -> None:
        if file is None:
            await interaction.response.send_modal(import_form(game, name))
            return
        await acknowledge(interaction)
        content = await uploaded(file, decklists.MOST_BYTES, "a deck list")
        await take_list(interaction, await asyncio.to_thread(decklists.decode, content), name, game)

    @deck.command(name="list", description="List your decks and the starters")
    async def list_decks(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, 0)

    @deck.command(name="show", description="Show a deck as a picture, to you alone")
    @app_commands.describe(name="One of your decks, or a starter")
    @suggesting(name=suggest_decks)
    async def show_named(self, interaction: Interaction, name: str) -> None:
        await show_deck(interaction, await self._named(interaction, name))

    @deck.command(name="test", description="See sample hands and odds, and have the computer try a deck")
    @app_commands.describe(
        name="One of your decks, or a starter",
        against="One of your decks, a starter or a league's published list. Leave it out for all starters",
    )
    @suggesting(name=suggest_decks, against=suggest_computer_decks)
    async def try_named(self, interaction: Interaction, name: str, against: str = "") -> None:
        saved = await self._named(interaction, name)
        _, reference = await named_deck(interaction, against, saved.game) if against else (None, "")
        await show_hand(interaction, await subject_of(interaction, saved, reference))

    @deck.command(name="export", description="Get a deck as text and as a file")
    @app_commands.describe(name="One of your decks, or a starter")
    @suggesting(name=suggest_decks)
    async def export_named(self, interaction: Interaction, name: str) -> None:
        await self.export(interaction, reference_to(await self._named(interaction, name)))

    @deck.command(name="new", description="Build a new deck in the editor")
    @app_commands.describe(game="Which game", name="What to call it")
    @app_commands.choices(game=GAME_CHOICES)
    async def new(self, interaction: Interaction, game: str, name: Name = "") -> None:
        library = await library_of(interaction)
        await open_editor(interaction, await self.bot.decks.begin(interaction.user.id, library, game, name))

    @deck.command(name="edit", description="Edit one of your decks, or a copy of a starter")
    @app_commands.describe(name="One of your decks, or a starter")
    @suggesting(name=suggest_decks)
    async def edit_named(self, interaction: Interaction, name: str) -> None:
        await open_editor(interaction, await self._named(interaction, name))

    @deck.command(name="rename", description="Rename one of your decks")
    @app_commands.describe(name="One of your decks", to="Its new name")
    @suggesting(name=suggest_own_decks)
    async def rename_named(self, interaction: Interaction, name: str, to: Name) -> None:
        saved = await self._own(interaction, name)
        await show_deck(interaction, await self.bot.decks.rename(interaction.user.id, saved.id, to))

    @deck.command(name="delete", description="Delete one of your decks")
    @app_commands.describe(name="One of your decks")
    @suggesting(name=suggest_own_decks)
    async def delete_named(self, interaction: Interaction, name: str) -> None:
        await show(interaction, screens.delete_screen(await self._own(interaction, name)))

    async def _show_list(self, interaction: Interaction, page: int, note: str = "") -> None:
        decks = await self.bot.decks.usable(interaction.user.id)
        await show(interaction, screens.list_screen(await library_of(interaction), decks, page, note))

    async def _checked(self, interaction: Interaction, reference: str) -> DeckCheck:
        saved = await self.bot.decks.referred_to(interaction.user.id, reference)
        return DeckCheck.of(saved, await library_of(interaction))

    @route("deck_list")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await self._show_list(interaction, page)

    @route("deck_show")
    async def open_deck(self, interaction: Interaction, reference: str) -> None:
        await show_deck(interaction, await self.bot.decks.referred_to(interaction.user.id, reference))

    @route("deck_export")
    async def export(self, interaction: Interaction, reference: str) -> None:
        deck = await self._checked(interaction, reference)
        await show(
            interaction, screens.export_screen(deck.saved, _written(deck), files=may_attach(interaction))
        )

    @route("deck_share")
    async def share(self, interaction: Interaction, reference: str) -> None:
        library = await library_of(interaction)
        saved = await self.bot.decks.referred_to(interaction.user.id, reference)
        deck, owner = DeckCheck.of(saved, library), interaction.user.display_name
        shown_id = None
        if not deck.other_server:
            shown_id = await self.bot.decks.offer_copies(interaction.user.id, library, saved)
        screen = await screens.shared_screen(
            deck, _written(deck), owner, shown_id, pictures=may_attach(interaction)
        )
        await self.show_the_channel(interaction, screen)

    @route("deck_copy")
    async def copy(self, interaction: Interaction, shown_id: int) -> None:
        saved, is_new = await self.bot.decks.copy(
            interaction.user.id, await library_of(interaction), shown_id
        )
        await show_deck(
            interaction, saved, "✅ Copied to your decks." if is_new else "You already have this list."
        )

    @route("deck_rename", opens_form=True)
    async def ask_name(self, interaction: Interaction, deck_id: int) -> None:
        saved = await self.bot.decks.get(interaction.user.id, deck_id)
        field = Field("name", "Name", LONGEST_NAME, saved.deck.name)
        await interaction.response.send_modal(
            form("Rename the deck", address("deck_renamed", deck_id), field)
        )

    @route("deck_renamed")
    async def rename(self, interaction: Interaction, deck_id: int) -> None:
        name = filled(interaction).get("name", "")
        await show_deck(interaction, await self.bot.decks.rename(interaction.user.id, deck_id, name))

    @route("deck_delete")
    async def delete(self, interaction: Interaction, deck_id: int, confirmed: int) -> None:
        saved = await self.bot.decks.get(interaction.user.id, deck_id)
        if confirmed:
            await self.bot.decks.delete(interaction.user.id, deck_id)
            await self._show_list(interaction, 0, f"**{plain(saved.deck.name)}** is deleted.")
        else:
            await show(interaction, screens.delete_screen(saved))
