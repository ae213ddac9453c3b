"""A server with the template's cards, for any game."""

import io
from collections import Counter
from random import Random

import pytest
from PIL import Image

from rules import sets
from rules.games import GAMES


def sheet(game, without=""):
    """The template, less the rows that hold these words."""
    rows = sets.template_csv(game).split("\r\n")
    return "\r\n".join(row for row in rows if not (without and without in row)).encode()


async def upload(person, game, content=None, filename="Harbour.csv", *channel):
    return await person.slash("sets add", *channel, game=game.key, file=(filename, content or sheet(game)))


async def replace(person, *arguments):
    await upload(person, *arguments)
    return await person.press("Replace it")


async def as_played_in(hall, game):
    return (await hall.env.bot.server_cards.of(hall.guild.id)).game(game.key)


async def own_cards(hall, game):
    return (await as_played_in(hall, game)).pool.sets[-1].cards


async def import_deck(hall, person, game, name="Homebrew"):
    """Has as many of the server's cards as fit, those played by hand first."""
    cards = [card for card in await own_cards(hall, game) if not card.look_up_only]
    cards.sort(key=lambda card: not card.by_hand)
    deck = game.deck_around((await as_played_in(hall, game)).pool, cards, Random(1))
    listing = "\n".join(f"{copies} {card}" for card, copies in Counter(deck.cards).items())
    screen = await person.slash("deck import", file=("deck.txt", listing.encode()), name=name)
    assert "Saved" in screen.text, screen.text
    return deck


VCARD, WAIFUR = GAMES["vcard"], GAMES["waifur"]
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def picture(size=(300, 200)):
    file = io.BytesIO()
    Image.new("RGB", size, "magenta").save(file, "PNG")
    return file.getvalue()


def magenta_in(hall, seen):
    pixels = Image.open(io.BytesIO(hall.file_of(seen, ""))).convert("RGB").resize((40, 40)).getcolors(1600)
    return sum(count for count, (r, g, b) in pixels if r > 200 and g < 60 and b > 200)
