"""What is stored about challenges, matches, decks and servers, apart from the games themselves."""

from bot.records.audit import Actor, AuditLine
from bot.records.challenges import Challenge, Entrant, MatchSettings
from bot.records.decks import DeckImport, SavedDeck, SourceServer
from bot.records.matches import MatchRecord, SeatRecord
from bot.records.preferences import Preferences
from bot.records.ratings import RatedMatch
from bot.records.servers import Ruling, Server

__all__ = [
    "Actor",
    "AuditLine",
    "Challenge",
    "DeckImport",
    "Entrant",
    "MatchRecord",
    "MatchSettings",
    "Preferences",
    "RatedMatch",
    "Ruling",
    "SavedDeck",
    "SeatRecord",
    "Server",
    "SourceServer",
]
