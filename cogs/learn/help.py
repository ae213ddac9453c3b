"""/help."""

from discord import app_commands

from cogs.common.base import Cog
from cogs.common.interactions import Interaction, library_of, show
from cogs.common.options import anywhere
from cogs.common.routing import route
from cogs.match.screens.reading import primer_screen
from cogs.ui.layout import Screen, button
from rules.core.text.wording import listed
from rules.games import GAMES

HELP = f"""\
## Duelhall
I run {listed([game.name for game in GAMES.values()])} in chat, with every rule enforced.
### Play
- /learn teaches you a game in about five minutes, by playing it.
- /play challenges a member, anyone, or me. **My hand**, on the board, shows your cards and moves.
- /matches finds your games, and /replay steps through a finished one or reviews your moves.
- /profile shows a rating and a history, and /leaderboard the best players.
- **Apps**, in a member's menu, has **Challenge** and **Profile**.
- /settings has text-only mode, and when you are asked to respond.
- /privacy says what I keep about you, and exports or deletes it.
### Compete
- /league join enters a league, and /league show has your match and the standings.
- /league decks has a league's published lists, and how each kind of deck did.
### Look things up
- /card shows a card, and /cards lists some.
- /rule answers a question in your own words.
- /sandbox lets you lay out any position and play both seats.
- **Apps → Look up cards** finds the `[[card names]]` in a message.
### Bring a deck
- /deck import reads a pasted list or a file.
- /deck edit changes one, or a copy of a starter.
- /deck test deals sample hands, gives the odds, and has the computer try it.
- /bans lists the cards that this server bans or limits.
### Run a server
- /staff setup names roles and channels, and /staff league create makes a league.
- /sets add takes cards from a spreadsheet, and /sets list manages them.

-# An unofficial fan project. The games belong to their publishers; the texts and rulings here are ours."""


class Help(Cog):
    works_anywhere = True

    @anywhere
    @app_commands.command(name="help", description="What Duelhall does, on one screen")
    async def help_command(self, interaction: Interaction) -> None:
        await self.show_help(interaction)

    @route("help")
    async def show_help(self, interaction: Interaction) -> None:
        screen = Screen()
        screen.text(HELP)
        screen.buttons(button(f"How to play {game.name}", "help_primer", game.key) for game in GAMES.values())
        await show(interaction, screen)

    @route("help_primer")
    async def show_primer(self, interaction: Interaction, game: str) -> None:
        await show(
            interaction, primer_screen((await library_of(interaction)).game(game), [button("Back", "help")])
        )
