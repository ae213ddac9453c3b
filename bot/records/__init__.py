"""What is stored about challenges, matches, decks and servers, apart from the games themselves."""

from bot.records.challenges import Challenge, Entrant, Terms
from bot.records.decks import DeckImport, Home, SavedDeck
from bot.records.matches import MatchRecord, Mention, SeatRecord
from bot.records.servers import Ruling, Server

__all__ = [
    "Challenge",
    "DeckImport",
    "Entrant",
    "Home",
    "MatchRecord",
    "Mention",
    "Ruling",
    "SavedDeck",
    "SeatRecord",
    "Server",
    "Terms",
]
