"""The **Show the channel** button, which posts a private answer publicly."""

from cachetools import LRUCache

from bot.client import Duelhall
from bot.errors import UserError
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, publish
from cogs.common.posting import Poster
from cogs.ui.layout import Screen

SHARES_KEPT = 4096


class Sharing(Cog):
    def __init__(self, bot: Duelhall, poster: Poster) -> None:
        super().__init__(bot, poster)
        self._shown = LRUCache[object, None](SHARES_KEPT)

    async def show_the_channel(self, interaction: Interaction, screen: Screen) -> None:
        """Posts the screen, unless this private message has already shared the same thing."""
        key = interaction.message and interaction.message.id, screen.fingerprint
        if key in self._shown:
            raise UserError("You have already shown this to the channel.")
        self._shown[key] = None
        try:
            await publish(interaction, screen)
        except Exception:
            self._shown.pop(key, None)
            raise
