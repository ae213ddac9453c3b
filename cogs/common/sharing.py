"""The **Show the channel** button, which posts a private answer publicly."""

from bot.client import Duelhall
from bot.errors import UserError
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, publish
from cogs.common.posting import Poster
from cogs.common.seen_ids import SeenIds
from cogs.ui.layout import Screen


class Sharing(Cog):
    def __init__(self, bot: Duelhall, poster: Poster) -> None:
        super().__init__(bot, poster)
        self._shown = SeenIds()

    async def show_the_channel(self, interaction: Interaction, screen: Screen) -> None:
        """Posts the screen, unless this private message has already shared the same thing."""
        key = interaction.message and interaction.message.id, screen.fingerprint
        if self._shown.is_repeat(key):
            raise UserError("You have already shown this to the channel.")
        try:
            await publish(interaction, screen)
        except Exception:
            self._shown.forget(key)
            raise
