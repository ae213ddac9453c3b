"""The **Show the channel** button, which posts a private answer publicly."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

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

    @contextmanager
    def once_only(self, interaction: Interaction, what: Hashable) -> Iterator[None]:
        """Refuses if this private message has already shared the same thing."""
        key = interaction.message and interaction.message.id, what
        if key in self._shown:
            raise UserError("You have already shown this to the channel.")
        self._shown[key] = None
        try:
            yield
        except Exception:
            self._shown.pop(key, None)
            raise

    async def show_the_channel(self, interaction: Interaction, screen: Screen) -> None:
        with self.once_only(interaction, screen.fingerprint):
            await publish(interaction, screen)
