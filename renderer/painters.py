"""The painter of each game, under the game's key."""

from typing import Any

from renderer.shared.painter import Painter
from renderer.vcard.painter import PAINTER as VCARD
from renderer.waifur.painter import PAINTER as WAIFUR

PAINTERS: dict[str, Painter[Any, Any]] = {"vcard": VCARD, "waifur": WAIFUR}
