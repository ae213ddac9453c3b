"""/card, /cards, /rule, and looking up the cards that a message names."""

import asyncio
import re

import discord
from discord import app_commands

from bot.errors import UserError
from bot.services.lookup.answers import Lookup, card_of
from cogs.common.access import Rank, rank_of
from cogs.common.interactions import Interaction, library_of, may_attach, selected, show, wants_pictures
from cogs.common.options import GAME_CHOICES, anywhere, games_meant, suggest_cards, suggest_facet
from cogs.common.routing import route
from cogs.common.sharing import Sharing
from cogs.common.suggesting import Offer, has_every_word, suggesting, suggestions
from cogs.lookup import answer_screens, list_screen, rule_screens
from cogs.lookup.answer_screens import Hit, Reader
from cogs.lookup.list_screen import Filter, card_list_screen
from cogs.ui.layout import notice
from rules.lookup.catalogue import FACETS, catalogue, find_in
from rules.lookup.catalogue.filtering import NAME, sorting

MOST_MENTIONS = 3

_CODE = re.compile(r"```.*?```|``.+?``|`[^`]+`", re.DOTALL)
_QUOTES = re.compile(r"^ *>>> .*|^ *> [^\n]*", re.DOTALL | re.MULTILINE)
_MENTION = re.compile(r"\[\[([^\[\]\n]{1,80})\]\]")


def mentioned_cards(message: str) -> list[str]:
    """The names in double brackets, leaving out code and quotes."""
    names = (name.strip() for name in _MENTION.findall(_QUOTES.sub("\n", _CODE.sub(" ", message))))
    return list({name.casefold(): name for name in names if name}.values())


def find_card(lookup: Lookup, query: str, game: str | None) -> list[Hit]:
    return find_in([catalogue(each) for each in lookup.games(game)], query, extra_words=True)


def one_card(lookup: Lookup, query: str, game: str | None) -> Hit:
    """For a command that changes something, so no word of the query is passed over."""
    hits = find_in([catalogue(each) for each in lookup.games(game)], query)
    if len(hits) != 1:
        raise UserError(f"“{query[:50]}” is not one card. Pick it from the suggestions.")
    return hits[0]


async def lookup_for(interaction: Interaction) -> Lookup:
    return await interaction.client.rulings.lookup(await library_of(interaction))


async def reader_for(interaction: Interaction) -> Reader:
    lookup = await lookup_for(interaction)
    return Reader(
        lookup, await wants_pictures(interaction), rank_of(interaction, lookup.server) >= Rank.JUDGE
    )


async def _channel_reader(interaction: Interaction) -> Reader:
    lookup = await lookup_for(interaction)
    return Reader(lookup, may_attach(interaction), shown_by=interaction.user.display_name)


async def _suggest_orders(interaction: Interaction, typed: str) -> list[Offer]:
    games = games_meant(interaction, (await library_of(interaction)).games)
    stats = dict.fromkeys(stat for game in games for stat in catalogue(game).stats)
    orders = [NAME, *(sorting(stat, descending) for stat in stats for descending in (False, True))]
    return suggestions(Offer(order, order) for order in orders if has_every_word(order, typed))


class LookUp(Sharing):
    works_anywhere = True

    async def cog_load(self) -> None:
        self.bot.tree.add_command(
            anywhere(app_commands.ContextMenu(name="Look up cards", callback=self.in_message))
        )

    @anywhere
    @app_commands.command(description="Show a card, with its keywords and rulings")
    @app_commands.describe(name="A name or a number, as in “shylily 9”", game="Only this game's cards")
    @app_commands.choices(game=GAME_CHOICES)
    @suggesting(name=suggest_cards)
    async def card(
        self, interaction: Interaction, name: app_commands.Range[str, 1, 100], game: str | None = None
    ) -> None:
        reader = await reader_for(interaction)
        hits = find_card(reader.lookup, name, game)
        if len(hits) == 1:
            await show(interaction, await answer_screens.card_screen(reader, hits[0][0].game, hits[0][1]))
        else:
            await show(interaction, answer_screens.choices_screen(name, hits))

    async def in_message(self, interaction: Interaction, message: discord.Message) -> None:
        names, reader = mentioned_cards(message.content), await reader_for(interaction)
        if not names:
            await show(
                interaction,
                notice("That message names no card. Write one as `[[Shylily]]`, outside code and quotes."),
            )
            return
        found: dict[str, list[Hit]] = {}
        for name in names[:MOST_MENTIONS]:
            hits = find_card(reader.lookup, name, None)
            if not hits or hits not in found.values():
                found[name] = hits
        await show(
            interaction, await answer_screens.mentioned_screen(reader, found, len(names) > MOST_MENTIONS)
        )

    @route("look_up")
    async def open_card(self, interaction: Interaction, game: str, card_id: str) -> None:
        await self.open_card_notes(interaction, game, card_id, 0)

    @route("look_up_picked")
    async def open_picked_card(self, interaction: Interaction, _menu: int) -> None:
        game, _, card_id = "".join(selected(interaction)).partition(":")
        await self.open_card_notes(interaction, game, card_id, 0)

    @route("card_notes")
    async def open_card_notes(self, interaction: Interaction, key: str, card_id: str, page: int) -> None:
        reader = await reader_for(interaction)
        game = reader.lookup.library.game(key)
        await show(interaction, await answer_screens.card_screen(reader, game, card_of(game, card_id), page))

    @route("show_card")
    async def show_card(self, interaction: Interaction, key: str, card_id: str) -> None:
        reader = await _channel_reader(interaction)
        game = reader.lookup.library.game(key)
        await self.show_the_channel(
            interaction, await answer_screens.card_screen(reader, game, card_of(game, card_id))
        )

    @anywhere
    @app_commands.command(description="List the cards that match some filters")
    @app_commands.rename(card_set="set", card_type="type", wanted="filter")
    @app_commands.describe(
        wanted="As in “weapon cost under 2 not melee”, “hp 15+” or “fire or water mascot”",
        sort="A stat to sort by, or the name",
        game="Which game",
        card_set="Only this set",
        card_type="Only this type",
        element="Only this element",
        level="Only this level",
        keyword="Only cards with this keyword",
        text="Words in the name or the text",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @suggesting(
        sort=_suggest_orders,
        card_set=suggest_facet("set"),
        card_type=suggest_facet("type"),
        element=suggest_facet("element"),
        level=suggest_facet("level"),
        keyword=suggest_facet("keyword"),
    )
    async def cards(
        self,
        interaction: Interaction,
        wanted: app_commands.Range[str, 1, list_screen.LONGEST_FILTER] = "",
        sort: app_commands.Range[str, 1, 100] = "",
        game: str | None = None,
        card_set: str = "",
        card_type: str = "",
        element: str = "",
        level: str = "",
        keyword: str = "",
        text: app_commands.Range[str, 1, list_screen.LONGEST_TEXT] = "",
    ) -> None:
        lookup = await lookup_for(interaction)
        values = zip(FACETS, (card_set, card_type, element, level, keyword), strict=True)
        facets = {facet: value for facet, value in values if value.strip()}
        found = Filter.of([catalogue(each) for each in lookup.games(game)], facets, wanted, text, sort)
        await show(interaction, card_list_screen(lookup.library, found, 0))

    @route("cards")
    async def turn_page(self, interaction: Interaction, wanted: str, page: int) -> None:
        library = await library_of(interaction)
        await show(interaction, card_list_screen(library, Filter.parse(library, wanted), page))

    @route("show_cards")
    async def show_cards(self, interaction: Interaction, wanted: str, page: int) -> None:
        library, name = await library_of(interaction), interaction.user.display_name
        screen = card_list_screen(library, Filter.parse(library, wanted), page, name)
        await self.show_the_channel(interaction, screen)

    @anywhere
    @app_commands.command(description="Ask about a rule, in your own words or by its keyword")
    @app_commands.describe(
        question="As in “can I evolve twice in one turn?”", game="Which game, if the question does not tell"
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def rule(
        self, interaction: Interaction, question: app_commands.Range[str, 1, 300], game: str | None = None
    ) -> None:
        reader = await reader_for(interaction)
        # The first question builds the indexes, which would hold up every match.
        reply = await asyncio.to_thread(reader.lookup.answer, question, game)
        if card := reply.only_card:
            await show(interaction, await answer_screens.card_screen(reader, *card))
        else:
            await show(interaction, rule_screens.reply_screen(reader, question, reply))

    @route("rule_notes")
    async def open_rule(self, interaction: Interaction, key: str, entry_ids: str, page: int) -> None:
        reader = await reader_for(interaction)
        await show(
            interaction, rule_screens.rule_screen(reader, reader.lookup.opened(key, entry_ids), page=page)
        )

    @route("rule")
    async def change_game(
        self, interaction: Interaction, key: str, entry_id: str, last_key: str, last_id: str
    ) -> None:
        reader = await reader_for(interaction)
        answer, last = reader.lookup.opened(key, entry_id), reader.lookup.opened(last_key, last_id)
        await show(interaction, rule_screens.rule_screen(reader, answer, [last]))

    @route("show_rule")
    async def show_rule(self, interaction: Interaction, key: str, entry_ids: str) -> None:
        reader = await _channel_reader(interaction)
        screen = rule_screens.rule_screen(reader, reader.lookup.opened(key, entry_ids))
        await self.show_the_channel(interaction, screen)
