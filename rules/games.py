"""The games that Duelhall plays."""

from rules.core.game import AnyGame
from rules.vcard.game import VCARD
from rules.waifur.game import WAIFUR

GAMES: dict[str, AnyGame] = {game.key: game for game in (VCARD, WAIFUR)}
