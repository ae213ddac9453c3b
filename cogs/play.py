"""/play, and the life of a challenge."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.clock import Pace
from bot.errors import RefusalError
from bot.records import Challenge, Entrant, Server, Terms
from bot.services.decks import playable
from bot.services.lookup import game_called
from bot.services.room import Room
from cogs.base import Cog
from cogs.options import GAME_CHOICES, suggest_decks, suggest_house_rules
from cogs.routing import Interaction, acknowledge, route, selected, show
from cogs.ui.challenge import challenge_screen, closed_screen, picker_screen
from cogs.ui.layout import CALM, button, jump_url, link, notice
from cogs.ui.reading import primer_screen
from cogs.ui.staff import PERMISSIONS
from cogs.ui.text import PACES, bold_name, clipped
from rules.core import house_rules as house
from rules.core.cards import Deck
from rules.core.game import AnyGame
from rules.games import GAMES

COMPUTER = "normal"


def _entrant(user: discord.abc.User) -> Entrant:
    return Entrant(user_id=user.id, name=user.display_name)


def _venue(interaction: Interaction, server: Server) -> int:
    """The server's play channel, or else where the command was used, if the bot can post there."""
    guild, here = interaction.guild, interaction.channel
    channel = guild.get_channel(server.play_channel) if guild and server.play_channel else None
    allowed = channel.permissions_for(channel.guild.me) if channel else interaction.app_permissions
    in_thread = channel is None and isinstance(here, discord.Thread)
    needs = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
    if missing := [PERMISSIONS[need][0] for need in needs if not getattr(allowed, need)]:
        where = f"in #{channel.name}" if channel else "here"
        raise RefusalError(f"I cannot post a match {where}. I need the permission: {', '.join(missing)}.")
    return channel.id if channel else interaction.channel_id or 0


def _house_rules(server: Server, game: AnyGame, asked: str = "") -> str:
    """The server's, with whatever was asked for on top."""
    return house.written(house.parse(game.house_rules, f"{server.house_rules.get(game.key, '')}, {asked}"))


class Play(Cog):
    @app_commands.command(description="Start a match against a member, anyone, or the computer")
    @app_commands.guild_only()
    @app_commands.describe(
        game="Which game, if not this server's usual one",
        opponent="A member, or me for the computer. Leave it out to offer an open seat",
        deck="Your deck. Leave it out to pick in private",
        pace="Live by default, and slow against the computer",
        house_rules="Switches to change, separated by commas",
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        pace=[app_commands.Choice(name=words, value=pace.value) for pace, words in PACES.items()],
    )
    @app_commands.autocomplete(deck=suggest_decks, house_rules=suggest_house_rules)
    async def play(
        self,
        interaction: Interaction,
        game: str | None = None,
        opponent: discord.User | None = None,
        deck: str | None = None,
        pace: str | None = None,
        house_rules: str = "",
    ) -> None:
        await acknowledge(interaction)
        assert interaction.guild_id is not None
        server = await self.bot.store.servers.get(interaction.guild_id)
        channel_id, guest = _venue(interaction, server), self._guest(opponent) if opponent else None
        saved = await self.bot.decks.named(interaction.user.id, deck, game) if deck else None
        chosen = GAMES[game or (saved and saved.game) or server.default_game or next(iter(GAMES))]
        terms = Terms(
            game=chosen.key,
            pace=Pace(pace or (Pace.SLOW if guest and guest.computer else Pace.LIVE)),
            house_rules=_house_rules(server, chosen, house_rules),
        )
        challenge = await self.bot.challenges.open(
            Challenge(
                terms=terms,
                guild_id=interaction.guild_id,
                channel_id=channel_id,
                host=_entrant(interaction.user),
                host_deck=playable(saved, chosen) if saved else None,
                guest=guest,
                game_open=not (game or saved or house_rules),
            )
        )
        if challenge.host_deck:
            await self._issue(interaction, challenge)
        else:
            await self._offer_decks(interaction, challenge)

    async def _offer_decks(self, interaction: Interaction, challenge: Challenge) -> None:
        await show(interaction, picker_screen(challenge, await self.bot.decks.own(interaction.user.id)))

    @property
    def _computer(self) -> Entrant:
        assert self.bot.user is not None
        return Entrant(user_id=self.bot.user.id, name="Computer", computer=COMPUTER)

    def _guest(self, user: discord.User) -> Entrant:
        if user.id == self._computer.user_id:
            return self._computer
        if user.bot:
            raise RefusalError("Other bots cannot play. To play the computer, name me as your opponent.")
        return _entrant(user)

    @route("deck")
    async def pick_deck(self, interaction: Interaction, challenge_id: int, reference: str) -> None:
        challenge = await self._challenge(interaction, challenge_id)
        saved = await self.bot.decks.referred_to(interaction.user.id, reference)
        if interaction.user.id == challenge.host.user_id:
            await self._issue(interaction, await self.bot.challenges.name_host_deck(challenge_id, saved))
        else:
            deck = playable(saved, GAMES[challenge.terms.game])
            await self._begin(interaction, challenge, _entrant(interaction.user), deck)

    @route("own_deck")
    async def pick_own_deck(self, interaction: Interaction, challenge_id: int, _menu: int) -> None:
        await self.pick_deck(interaction, challenge_id, "".join(selected(interaction)))

    @route("switch_game")
    async def switch_game(self, interaction: Interaction, challenge_id: int, key: str) -> None:
        if (await self._challenge(interaction, challenge_id)).host.user_id != interaction.user.id:
            raise RefusalError("Only the player who made the challenge can change its game.")
        rules = _house_rules(await self.bot.store.servers.get(interaction.guild_id), game_called(key))
        challenge = await self.bot.challenges.revise(
            challenge_id, lambda old: old.but(terms=old.terms.but(game=key, house_rules=rules))
        )
        await self._offer_decks(interaction, challenge)

    @route("deck_primer")
    async def read_primer(self, interaction: Interaction, challenge_id: int) -> None:
        game = GAMES[(await self._challenge(interaction, challenge_id)).terms.game]
        await show(interaction, primer_screen(game, [button("Back to the decks", "decks", challenge_id)]))

    @route("decks")
    async def list_decks(self, interaction: Interaction, challenge_id: int) -> None:
        await self._offer_decks(interaction, await self._challenge(interaction, challenge_id))

    @route("accept")
    async def accept(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self._challenge(interaction, challenge_id)
        self.bot.challenges.require_guest(challenge, interaction.user.id)
        if challenge.guest_deck:
            await self._begin(interaction, challenge, _entrant(interaction.user))
        else:
            await self._offer_decks(interaction, challenge)

    @route("solo")
    async def seat_the_computer(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self._challenge(interaction, challenge_id)
        if challenge.host.user_id != interaction.user.id:
            raise RefusalError(
                "That is for whoever offered the seat. For your own game, use /play and name me."
            )
        await self._begin(interaction, challenge, self._computer)

    @route("decline")
    async def decline(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self._challenge(interaction, challenge_id)
        if challenge.guest is None or challenge.guest.user_id != interaction.user.id:
            raise RefusalError("Only the player who was challenged can decline.")
        await self._close(interaction, challenge, "was declined")

    @route("withdraw")
    async def withdraw(self, interaction: Interaction, challenge_id: int) -> None:
        challenge = await self._challenge(interaction, challenge_id)
        if challenge.host.user_id != interaction.user.id:
            raise RefusalError("Only the player who made the challenge can withdraw it.")
        await self._close(interaction, challenge, "was withdrawn")

    @route("rematch")
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        challenge = await self.bot.challenges.rematch(*await self.seated(interaction, match_id))
        if challenge.host.user_id == interaction.user.id:
            await self._issue(interaction, challenge)
        else:
            await self._begin(interaction, challenge, _entrant(interaction.user))

    async def _challenge(self, interaction: Interaction, challenge_id: int) -> Challenge:
        challenge = await self.bot.challenges.get(challenge_id)
        if challenge.guild_id != interaction.guild_id:
            raise RefusalError("That challenge is on another server.")
        return challenge

    async def _close(self, interaction: Interaction, challenge: Challenge, fate: str) -> None:
        await self.bot.challenges.close(challenge)
        await show(interaction, notice(f"The challenge {fate}."))
        await self.stage.edit_if_there(
            challenge.channel_id, challenge.message_id, closed_screen(challenge, fate)
        )

    async def _issue(self, interaction: Interaction, challenge: Challenge) -> None:
        guest = challenge.guest
        if guest and guest.computer:
            await self._begin(interaction, challenge, guest)
            return
        screen = challenge_screen(challenge, self.bot.uptime.as_timestamp(challenge.expires_at))
        try:
            message_id = await self.stage.post(challenge.channel_id, screen, guest.user_id if guest else None)
        except discord.HTTPException as error:
            await self.bot.challenges.close(challenge)
            raise RefusalError(f"Discord would not let me post the challenge: {error.text}") from error
        await self.bot.store.challenges.save(challenge.but(message_id=message_id))
        where = "" if challenge.channel_id == interaction.channel_id else f" in <#{challenge.channel_id}>"
        await show(
            interaction,
            notice(f"Your challenge is posted{where}. I will mention you when the match needs you."),
        )

    async def _begin(
        self, interaction: Interaction, challenge: Challenge, guest: Entrant, deck: Deck | None = None
    ) -> None:
        channel = interaction.guild and interaction.guild.get_channel(challenge.channel_id)
        pictures = (
            channel.permissions_for(channel.guild.me) if channel else interaction.app_permissions
        ).attach_files
        room = await self.bot.challenges.accept(challenge, guest, deck, pictures=pictures)
        await self._move_to_thread(room)
        await room.table.play_computers()
        with suppress(discord.HTTPException):  # `carry_on` tries again, and reports it
            await self.stage.post_board(room)
        record = room.record
        begun = notice(
            f"⚔️ {' vs '.join(map(bold_name, record.names))}: the {room.game.name} match has begun.",
            link("Go to the match", jump_url(record.guild_id, record.channel_id, record.board_id)),
            accent=CALM,
        )
        await show(interaction, begun)
        if record.channel_id == interaction.channel_id:
            await self.stage.panels.show_below(interaction, room, room.seat(interaction.user.id))
            await interaction.delete_original_response()
        await self.stage.edit_if_there(challenge.channel_id, challenge.message_id, begun)
        await self.stage.carry_on(room)

    async def _move_to_thread(self, room: Room) -> None:
        """If that fails for any reason, the match stays in the channel."""
        channel = self.bot.get_channel(room.record.channel_id)
        if not (self.bot.settings.threads and isinstance(channel, discord.TextChannel)):
            return
        allowed = channel.permissions_for(channel.guild.me)
        if allowed.create_public_threads and allowed.send_messages_in_threads:
            name = clipped(f"{room.game.name}: {' vs '.join(room.record.names)}", 100)
            with suppress(discord.HTTPException):
                thread = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
                await room.amend(lambda record: record.but(channel_id=thread.id))
