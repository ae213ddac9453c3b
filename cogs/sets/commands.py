"""/sets: a server's own cards, their art and its ban list. /bans shows that list to everyone."""

import asyncio
import json
from pathlib import PurePath
from typing import Any

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records.sets import set_number
from bot.services.lookup.answers import card_of
from bot.services.sets.changes import Done, Proposal, own_set
from bot.services.sets.checks import SetRefusedError
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, library_of, may_attach, require_may_attach, show, uploaded
from cogs.common.moderation import log_action
from cogs.common.options import GAME_CHOICES, LIFTED, LIMIT_CHOICES, staff_root, suggest_cards
from cogs.common.routing import route
from cogs.common.suggesting import suggesting
from cogs.lookup.answer_screens import card_screen
from cogs.lookup.commands import lookup_for, one_card, reader_for
from cogs.sets import change_screens, review_screens, screens
from cogs.sets.reviewing import as_organiser, open_card, review_of, suggest_own_cards
from cogs.ui.text import plain
from renderer.shared import art
from rules import sets
from rules.core.engine.cards import CardSet
from rules.core.formats import limit_words
from rules.core.game import AnyGame
from rules.games import GAMES

Query = app_commands.Range[str, 1, 100]


def _templates(game: AnyGame) -> dict[str, bytes]:
    return {
        f"{game.key}-template.xlsx": sets.template_xlsx(game),
        f"{game.key}-template.csv": sets.template_csv(game).encode("utf-8-sig"),  # Excel needs the BOM
        f"{game.key}-schema.json": json.dumps(sets.schema(game)).encode(),
    }


async def _as_file(interaction: Interaction, game: AnyGame, card_set: CardSet[Any] | None) -> bytes | None:
    if card_set is None or not may_attach(interaction):
        return None
    return (await asyncio.to_thread(sets.as_toml, game, card_set)).encode()


async def _report(interaction: Interaction, done: Done, verb: str) -> None:
    change = done.change
    await log_action(interaction, f"{verb.capitalize()} the set {change.name}")
    here = (await library_of(interaction)).game(change.game)
    review = (await review_of(interaction, set_number(change.game, change.name)))[1] if change.new else None
    old_file = await _as_file(interaction, here, change.old)
    await show(interaction, change_screens.done_screen(here, done, verb, review, old_file))


class ServerSets(Cog):
    group = staff_root("sets", "Add cards to this server, and keep its ban list")

    @group.command(description="Get a spreadsheet to fill in with your cards")
    @app_commands.describe(game="Which game")
    @app_commands.choices(game=GAME_CHOICES)
    async def template(self, interaction: Interaction, game: str) -> None:
        await as_organiser(interaction)
        require_may_attach(interaction)
        await show(
            interaction,
            screens.template_screen(GAMES[game], await asyncio.to_thread(_templates, GAMES[game])),
        )

    @group.command(description="Add a set from a spreadsheet or a TOML file, or replace one")
    @app_commands.describe(
        game="Which game", file="CSV, xlsx or TOML", name="The set's name, if not the file's own"
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def add(
        self,
        interaction: Interaction,
        game: str,
        file: discord.Attachment,
        name: app_commands.Range[str, 1, 40] = "",
    ) -> None:
        guild_id = await as_organiser(interaction)
        content = await uploaded(file, sets.MOST_BYTES, "a set")
        try:
            outcome = await self.bot.sets.add(guild_id, game, file.filename, content, name)
        except SetRefusedError as refusal:
            await show(
                interaction,
                screens.refused_screen(GAMES[game], refusal.problems, files=may_attach(interaction)),
            )
            return
        if isinstance(outcome, Proposal):
            await show(interaction, change_screens.proposal_screen(outcome, files=may_attach(interaction)))
        else:
            await _report(interaction, outcome, "added")

    @group.command(name="card", description="Add or edit one card")
    @app_commands.describe(game="Which game", card="The card or keyword to edit. Leave it out to add one")
    @app_commands.choices(game=GAME_CHOICES)
    @suggesting(card=suggest_own_cards)
    async def one(self, interaction: Interaction, game: str, card: Query = "") -> None:
        await open_card(interaction, game, card)

    @route("set_replace")
    async def replace(self, interaction: Interaction, held_id: int) -> None:
        done = await self.bot.sets.put_held(await as_organiser(interaction), held_id)
        await _report(interaction, done, "replaced")

    @route("set_keep_both")
    async def keep_both(self, interaction: Interaction, held_id: int) -> None:
        done = await self.bot.sets.put_held(await as_organiser(interaction), held_id, keep_both=True)
        await _report(interaction, done, "added")

    @route("set_undo")
    async def undo(self, interaction: Interaction, held_id: int) -> None:
        done = await self.bot.sets.put_held(await as_organiser(interaction), held_id)
        await _report(interaction, done, "restored")

    @route("set_cancel")
    async def cancel(self, interaction: Interaction, held_id: int) -> None:
        await self.bot.sets.cancel(await as_organiser(interaction), held_id)
        await show(interaction, screens.list_screen(await library_of(interaction), 0, "Cancelled."))

    @group.command(name="list", description="List this server's sets, to check, download or remove them")
    async def list_sets(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, 0)

    @route("sets")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await as_organiser(interaction)
        await show(interaction, screens.list_screen(await library_of(interaction), page))

    @route("set_open")
    async def open_set(self, interaction: Interaction, set_id: int) -> None:
        await as_organiser(interaction)
        row, card_set = own_set(await library_of(interaction), set_id)
        _, review = await review_of(interaction, set_number(row.game, card_set.name))
        await show(interaction, review_screens.review_screen(review, 1))

    @route("set_remove")
    async def remove(self, interaction: Interaction, set_id: int, confirmed: int) -> None:
        guild_id = await as_organiser(interaction)
        if not confirmed:
            change = await self.bot.sets.removal(guild_id, set_id)
            await show(interaction, change_screens.removal_screen(change, set_id))
            return
        await _report(interaction, await self.bot.sets.remove(guild_id, set_id), "removed")

    @group.command(name="art", description="Give one of this server's cards a picture, or take it away")
    @app_commands.describe(
        picture="PNG, JPEG, WebP or GIF. Leave it out to take the card's picture away",
        card="Which card, if the picture's file is not named after it",
        game="Which game",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @suggesting(card=suggest_cards)
    async def set_art(
        self,
        interaction: Interaction,
        picture: discord.Attachment | None = None,
        card: Query = "",
        game: str | None = None,
    ) -> None:
        guild_id = await as_organiser(interaction)
        query = card or (picture and PurePath(picture.filename).stem)
        if not query:
            raise UserError("Attach a picture, or name a card to remove its picture.")
        cards, found = one_card(await lookup_for(interaction), query, game)
        if not card and found not in cards.named(query):
            raise UserError(f"No card is called “{query[:50]}”. Use the card option, or rename the file.")
        upload = await uploaded(picture, art.MOST_BYTES, "a picture") if picture else None
        await self.bot.sets.set_art(guild_id, cards.game.key, found, upload)
        await log_action(interaction, f"{'Set' if upload else 'Removed'} the art of {found.title}")
        reader = await reader_for(interaction)
        here = reader.lookup.library.game(cards.game.key)
        await show(interaction, await card_screen(reader, here, card_of(here, found.id)))

    @group.command(description="Ban a card from this server's matches and leagues, limit it, or unban it")
    @app_commands.describe(card="Which card", to="How many copies a deck may hold", game="Which game")
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.choices(to=LIMIT_CHOICES)
    @suggesting(card=suggest_cards)
    async def limit(self, interaction: Interaction, card: Query, to: int, game: str | None = None) -> None:
        guild_id = await as_organiser(interaction)
        cards, found = one_card(await lookup_for(interaction), card, game)
        await self.bot.sets.limit(guild_id, cards.game.key, found, None if to == LIFTED else to)
        fate = "off the list" if to == LIFTED else limit_words(to)
        await log_action(interaction, f"{cards.label(found)} is {fate}")
        note = f"**{plain(cards.label(found))}** is {fate}, from the next match on."
        await show(interaction, screens.bans_screen(await library_of(interaction), 0, note))

    @app_commands.command(description="List the cards that this server bans or limits")
    @app_commands.guild_only()
    async def bans(self, interaction: Interaction) -> None:
        await self.turn_bans_page(interaction, 0)

    @route("bans")
    async def turn_bans_page(self, interaction: Interaction, page: int) -> None:
        await show(interaction, screens.bans_screen(await library_of(interaction), page))
