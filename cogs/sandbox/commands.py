"""/sandbox, and the buttons elsewhere that open one."""

from discord import app_commands

from bot.errors import UserError
from bot.services.decks.checks import DeckCheck
from bot.services.lookup.answers import card_of
from bot.services.sandboxes.openings import game_of_cards
from bot.services.sets.server_cards import Library
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, library_of, selected, show
from cogs.common.options import GAME_CHOICES, anywhere, suggest_decks
from cogs.common.routing import route
from cogs.common.suggesting import suggesting
from cogs.sandbox import screens
from cogs.sandbox.base import outcome_of, owner_of, sandbox_of, show_panel
from rules.core.formats import Format
from rules.sandbox.interactions import Topic


class SandboxCommands(Cog):
    works_anywhere = True

    @anywhere
    @app_commands.command(name="sandbox", description="Lay out any position in private, and play both seats")
    @app_commands.describe(
        cards="Cards to start with, as in: Coqui, Pup vs Ollie",
        game="The game, if the cards or decks do not say",
        deck="Start a whole game with this deck",
        against="The other seat's deck. Leave it out for a starter",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @suggesting(deck=suggest_decks, against=suggest_decks)
    async def sandbox(
        self,
        interaction: Interaction,
        cards: app_commands.Range[str, 0, screens.LONGEST_LIST] = "",
        game: str | None = None,
        deck: str = "",
        against: str = "",
    ) -> None:
        library, owner, openings = (
            await library_of(interaction),
            owner_of(interaction),
            self.bot.sandbox_openings,
        )
        if cards and (deck or against):
            raise UserError("Give either cards or decks. Once it is open, Edit adds any card.")
        if cards:
            chosen = library.game(game) if game else game_of_cards(library, cards)
            await show_panel(interaction, await openings.with_cards(owner, library, chosen, cards))
        elif deck or against:
            await show_panel(interaction, await self._dealt(interaction, library, game, deck, against))
        elif game:
            await self.open_empty(interaction, game)
        else:
            await show(interaction, screens.start_screen(await self.bot.sandboxes.own(owner)))

    async def _dealt(self, interaction: Interaction, library: Library, key: str | None, *names: str) -> int:
        saved = {name: await self.bot.decks.named(interaction.user.id, name, key) for name in names if name}
        game = library.game(key or next(iter(saved.values())).game)
        # A server's bans do not reach into a sandbox.
        checks = {
            name: DeckCheck.under(each, library.guild_id, library.game(each.game), Format({}))
            for name, each in saved.items()
        }
        decks = [checks[name].playable(game) if name else game.starters[-1] for name in names]
        return await self.bot.sandbox_openings.with_decks(owner_of(interaction), library, game, decks)

    @route("sb_empty")
    async def open_empty(self, interaction: Interaction, key: str) -> None:
        library = await library_of(interaction)
        await show_panel(
            interaction,
            await self.bot.sandbox_openings.empty(owner_of(interaction), library, library.game(key)),
        )

    @route("sb_continue")
    async def go_on(self, interaction: Interaction) -> None:
        picked = "".join(selected(interaction))
        await show_panel(interaction, int(picked) if picked.isdecimal() and len(picked) < 18 else 0)

    @route("sb_example")
    async def show_an_example(self, interaction: Interaction, shown_id: int) -> None:
        shown = await self.bot.sandboxes.get(owner_of(interaction), shown_id, shown=True)
        await show(interaction, await outcome_of(interaction, shown))

    @route("sb_copy")
    async def open_a_copy(self, interaction: Interaction, shown_id: int) -> None:
        await show_panel(interaction, await self.bot.sandboxes.copy(owner_of(interaction), shown_id))

    @route("sb_try")
    async def try_a_card(self, interaction: Interaction, key: str, card_id: str) -> None:
        library = await library_of(interaction)
        game = library.game(key)
        opened = await self.bot.sandbox_openings.trying(
            owner_of(interaction), library, game, card_of(game, card_id)
        )
        await show_panel(interaction, opened)

    @route("sb_meet")
    async def play_it_out(self, interaction: Interaction, key: str, first: str, second: str) -> None:
        library = await library_of(interaction)
        game = library.game(key)
        topics = [Topic.referred(game, each) for each in (first, second)]
        opened = await self.bot.sandbox_openings.playing_out(owner_of(interaction), library, game, topics)
        if (sandbox := await sandbox_of(interaction, opened)).record.summary:
            await show(interaction, await outcome_of(interaction, sandbox))
        else:
            await show_panel(interaction, opened)
