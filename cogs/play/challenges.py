"""The buttons on a posted challenge, and Rematch."""

from bot.errors import UserError
from bot.records import Challenge
from cogs.common.interactions import Interaction, show
from cogs.common.routing import route
from cogs.play.lobby import Lobby, entrant
from cogs.play.screens import declined_ping, show_closed
from cogs.ui.layout import notice


class ChallengeControls(Lobby):
    @route("accept")
    async def accept(self, interaction: Interaction, challenge_id: int) -> None:
        await self._take_up(interaction, await self.challenge(interaction, challenge_id))

    @route("accept_unrated")
    async def accept_unrated(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self.challenge(interaction, challenge_id)
        await self._take_up(interaction, challenge.agreed(rated=False))

    async def _take_up(self, interaction: Interaction, challenge: Challenge) -> None:
        await self.bot.challenges.require_unblocked(challenge.guild_id, entrant(interaction.user))
        self.bot.challenges.require_guest(challenge, interaction.user.id)
        if challenge.guest_deck:
            await self.begin(interaction, challenge, entrant(interaction.user))
        else:
            await self.offer_decks(interaction, challenge)

    @route("solo")
    async def seat_the_computer(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self.challenge(interaction, challenge_id)
        if challenge.host.user_id != interaction.user.id:
            raise UserError("That is for whoever offered the seat. To play me yourself, use /play.")
        await self.begin(interaction, challenge, self.computer())

    @route("decline")
    async def decline(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self.challenge(interaction, challenge_id)
        if challenge.guest is None or challenge.guest.user_id != interaction.user.id:
            raise UserError("Only the player who was challenged can decline.")
        await self._close(interaction, challenge, "was declined")
        ping = declined_ping(challenge, challenge.guest.name)
        await self.display.outbox.send(
            challenge.guild_id, challenge.channel_id, ping, once=("declined", challenge.id)
        )

    @route("withdraw")
    async def withdraw(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self.challenge(interaction, challenge_id)
        if challenge.host.user_id != interaction.user.id:
            raise UserError("Only the player who made the challenge can withdraw it.")
        await self._close(interaction, challenge, "was withdrawn")

    @route("rematch")
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        challenge = await self.bot.challenges.rematch(*await self.seated(interaction, match_id))
        if challenge.host.user_id == interaction.user.id:
            await self.issue(interaction, challenge)
        else:
            await self.begin(interaction, challenge, entrant(interaction.user))

    async def _close(self, interaction: Interaction, challenge: Challenge, fate: str) -> None:
        await self.bot.challenges.close(challenge)
        await show(interaction, notice(f"The challenge {fate}."))
        await show_closed(self.poster, challenge, fate)
