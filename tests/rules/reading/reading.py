"""Reads one card's printed text, as a spreadsheet row would bring it."""

import csv
import io

from rules.games import GAMES
from rules.sets import read

_STATS = {
    "VT": {"PL": "8", "Element": "Fire"},
    "Mascot": {"Element": "Fire"},
    "waifur": {"HP": "9", "MB": "5"},
    "weapon": {"PP": "2", "MB": "1", "CRIT": "2", "PWR": "1"},
    "support": {"PP": "2", "MB": "1"},
    "virus": {"PP": "2", "MB": "1"},
}


def row(kind, text, timing="", name="Tested", **more):
    return {"Name": name, "Type": kind, "Timing": timing, "Text": text, **_STATS.get(kind, {}), **more}


def uploaded(game, *rows):
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, list(dict.fromkeys(column for each in rows for column in each)))
    writer.writeheader()
    writer.writerows(rows)
    return read(GAMES[game], "Trial Cards.csv", sheet.getvalue().encode()).card_set


def card_of(game, kind, text, timing="", *, beside=(), **more):
    cards = uploaded(game, *beside, row(kind, text, timing, **more)).cards
    return next(card for card in cards if card.name == "Tested")
