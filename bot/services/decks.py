"""Finding the deck that someone named."""

from bot.errors import RefusalError
from rules.core.cards import Deck
from rules.core.game import AnyGame
from rules.core.wording import listed


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def starter_deck(game: AnyGame, name: str) -> Deck:
    for deck in game.starters:
        if _plain(deck.name) == _plain(name):
            return deck
    names = listed([deck.name for deck in game.starters], "or")
    raise RefusalError(f"There is no {game.name} deck called “{name[:50]}”. Try {names}.")
