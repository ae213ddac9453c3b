"""The steps from a challenge to a match, shared by the host's commands and the guest's buttons."""

from contextlib import suppress

import discord

from bot.errors import UserError
from bot.records import Challenge, Entrant
from bot.runtime.network import FAILURES
from bot.services.decks.checks import DeckCheck
from bot.services.matches.live_match import LiveMatch
from cogs.common.interactions import Interaction, library_of, show
from cogs.match.base import MatchCog
from cogs.play.locations import may_attach_in
from cogs.play.screens import challenge_ping, picker_screen, show_closed
from cogs.ui.layout import CALM, Screen, jump_url, link, notice
from cogs.ui.text import bold_name
from rules.core.engine.cards import Deck

USUAL_LEVEL = "normal"


def entrant(user: discord.abc.User) -> Entrant:
    return Entrant(user_id=user.id, name=user.display_name, username=user.name)


class Lobby(MatchCog):
    async def offer_decks(self, interaction: Interaction, challenge: Challenge) -> None:
        library = await library_of(interaction)
        decks = await self.bot.decks.usable(interaction.user.id, challenge.terms.game)
        await show(interaction, picker_screen(challenge, [DeckCheck.of(each, library) for each in decks]))

    def computer(self, level: str = "") -> Entrant:
        assert self.bot.user is not None
        return Entrant(
            user_id=self.bot.user.id,
            name=f"Computer ({level})" if level else "Computer",
            computer=level or USUAL_LEVEL,
        )

    async def challenge(self, interaction: Interaction, challenge_id: int) -> Challenge:
        challenge = await self.bot.challenges.get(challenge_id)
        if challenge.guild_id != interaction.guild_id:
            raise UserError("That challenge is on another server.")
        return challenge

    async def issue(self, interaction: Interaction, challenge: Challenge) -> None:
        guest = challenge.guest
        if guest and guest.computer:
            await self.begin(interaction, challenge, guest)
            return
        ping = challenge_ping(challenge, challenge.expires_at - self.bot.game_time.now())
        try:
            message_id = await self.poster.ping(
                challenge.guild_id, challenge.channel_id, ping, once=("challenge", challenge.id)
            )
        except FAILURES as error:
            await self.bot.challenges.close(challenge)
            raise UserError(
                f"Discord would not let me post the challenge: {getattr(error, 'text', 'no answer')}"
            ) from error
        await self.bot.challenges.note_posted(challenge.id, message_id)
        where = "" if challenge.channel_id == interaction.channel_id else f" in <#{challenge.channel_id}>"
        posted = (
            f"Your deck has cards that are played by hand, so I have asked {bold_name(guest.name)} to agree"
            if challenge.in_answer_to and guest
            else "Your challenge is posted"
        )
        await show(interaction, notice(f"{posted}{where}. I will mention you when the match needs you."))

    async def begin(
        self, interaction: Interaction, challenge: Challenge, guest: Entrant, deck: Deck | None = None
    ) -> None:
        library, pictures = await library_of(interaction), may_attach_in(interaction, challenge.channel_id)
        match = await self.bot.challenges.accept(library, challenge, guest, deck, pictures=pictures)
        begun = await self.open_match(interaction, match)
        await self.poster.edit_if_there(challenge.channel_id, challenge.message_id, begun)
        if original := await self.bot.challenges.close_original(challenge):
            await show_closed(self.poster, original, "was taken up")
        await self.bot.scheduler.advance_match(match)

    async def open_match(self, interaction: Interaction, match: LiveMatch) -> Screen:
        """Give a new match its thread and its board. Returns the screen that leads there."""
        await self.bot.scheduler.open_match(match)
        record = match.record
        begun = notice(
            f"⚔️ {' vs '.join(map(bold_name, record.names))}: the {match.game.name} match has begun.",
            link(
                "Go to the match",
                jump_url(record.guild_id, record.delivery.channel_id, record.delivery.board_id),
            ),
            accent=CALM,
        )
        with suppress(*FAILURES):  # the match has begun anyway, and its player will be mentioned
            await show(interaction, begun)
            if record.delivery.channel_id == interaction.channel_id:
                await self.panels.show_below(interaction, match, match.seat(interaction.user.id))
                await interaction.delete_original_response()
        return begun
