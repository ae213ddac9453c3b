"""The painter of each game, under the game's key."""

from renderer.painter import Painter
from renderer.vcard.painter import VCardPainter

PAINTERS: dict[str, Painter] = {"vcard": VCardPainter()}
