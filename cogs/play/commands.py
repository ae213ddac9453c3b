"""/play, Challenge in a member's context menu, and picking a deck for a challenge."""

from random import Random

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records import Challenge, Entrant, MatchSettings, SavedDeck
from bot.records.clock import Pace
from bot.services.decks.checks import DeckCheck
from bot.services.matches.challenges import with_host_deck
from bot.services.matches.computers import LEVELS
from bot.services.sets.changes import numbered_set
from bot.services.sets.server_cards import Library
from cogs.common.computer_decks import named_deck, suggest_computer_decks
from cogs.common.interactions import Interaction, library_of, selected, show
from cogs.common.options import GAME_CHOICES, suggest_decks, suggest_house_rules
from cogs.common.routing import route
from cogs.common.suggesting import suggesting
from cogs.match.screens.reading import primer_screen
from cogs.play.lobby import USUAL_LEVEL, Lobby, entrant
from cogs.play.locations import house_rules_for, location
from cogs.ui.layout import button
from cogs.ui.text import PACES
from rules.core.engine.cards import Deck
from rules.core.game import AnyGame
from rules.games import GAMES
from rules.sets.trial import deck_to_try

FIRST = {"me": 0, "computer": 1, "random": None}
"""The seat that goes first, for each choice."""


def _computers_copy(saved: SavedDeck, library: Library, game: AnyGame) -> Deck:
    """Without its name, which is a member's data and would outlive a deletion in the computer's seat."""
    return Deck("The computer's deck", DeckCheck.of(saved, library).for_computer(game).cards)


class Play(Lobby):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Challenge", callback=self.challenge_member))

    async def challenge_member(self, interaction: Interaction, member: discord.User) -> None:
        await self._offer(interaction, opponent=member)

    @app_commands.command(description="Start a match against a member, anyone, or the computer")
    @app_commands.guild_only()
    @app_commands.describe(
        game="Which game, if not this server's usual one",
        opponent="A member, or me for the computer. Leave it out to offer an open seat",
        deck="Your deck. Leave it out to pick in private",
        pace="Live by default, and slow against the computer",
        house_rules="House rules to change, separated by commas",
        computer="Play the computer, at this level",
        computer_deck="The computer's deck: one of yours, a starter or a league's published list",
        first="Who goes first against the computer. Random by default",
        rated="Count it towards your ratings, if your opponent agrees",
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        computer=[app_commands.Choice(name=level.title(), value=level) for level in LEVELS],
        first=[app_commands.Choice(name=who.title(), value=who) for who in FIRST],
        pace=[app_commands.Choice(name=words, value=pace.value) for pace, words in PACES.items()],
    )
    @suggesting(deck=suggest_decks, computer_deck=suggest_computer_decks, house_rules=suggest_house_rules)
    async def play(
        self,
        interaction: Interaction,
        game: str | None = None,
        opponent: discord.User | None = None,
        deck: str | None = None,
        pace: str | None = None,
        house_rules: str = "",
        rated: bool = False,
        computer: str = "",
        computer_deck: str = "",
        first: str = "",
    ) -> None:
        if computer_deck or first:
            if opponent and opponent.id != self.computer().user_id:
                raise UserError("computer_deck: and first: are only for a match against the computer.")
            computer = computer or USUAL_LEVEL
        await self._offer(
            interaction,
            game,
            opponent,
            deck,
            pace,
            house_rules,
            computer,
            rated=rated,
            computer_deck=computer_deck,
            first=FIRST.get(first),
        )

    async def _offer(
        self,
        interaction: Interaction,
        game: str | None = None,
        opponent: discord.User | None = None,
        deck: str | None = None,
        pace: str | None = None,
        house_rules: str = "",
        computer: str = "",
        *,
        rated: bool = False,
        computer_deck: str = "",
        first: int | None = None,
    ) -> None:
        assert interaction.guild_id is not None
        library = await library_of(interaction)
        server = library.server
        channel_id, guest = location(interaction, server.play_channel), self._guest(opponent, computer)
        saved = await self.bot.decks.named(interaction.user.id, deck, game) if deck else None
        theirs, _ = await named_deck(interaction, computer_deck, game) if computer_deck else (None, "")
        named = saved or theirs
        chosen = GAMES[game or (named and named.game) or server.default_game or next(iter(GAMES))]
        terms = MatchSettings(
            game=chosen.key,
            pace=Pace(pace or (Pace.SLOW if guest and guest.computer else Pace.LIVE)),
            house_rules=house_rules_for(server, chosen, house_rules),
            rated=rated,
            first=first,
        )
        challenge = Challenge(
            terms=terms,
            guild_id=interaction.guild_id,
            channel_id=channel_id,
            host=entrant(interaction.user),
            guest=guest,
            guest_deck=_computers_copy(theirs, library, chosen) if theirs else None,
            game_open=not (game or house_rules or theirs),
            read_under=library.set_ids,
        )
        if saved:
            challenge = with_host_deck(challenge, library, DeckCheck.of(saved, library).playable(chosen))
        await self._go_on(interaction, challenge)

    @route("first_match")
    async def play_a_first_match(self, interaction: Interaction, key: str) -> None:
        """Starts a match in one press, with the first starter deck that the server allows."""
        library = await library_of(interaction)
        await self._play_the_computer(interaction, library, library.game(key), library.first_starter(key))

    @route("try_set")
    async def try_a_set(self, interaction: Interaction, number: int, first: str) -> None:
        """Starts a match in one press, with a deck that is dealt from a server's set."""
        library = await library_of(interaction)
        row, card_set = numbered_set(library, number)
        game = library.game(row.game)
        deck = deck_to_try(game, card_set, first, library.format(game.key), Random(interaction.id))
        if deck is None:
            raise UserError(
                "I could not make a legal deck with this set's enforced cards. /deck new starts one."
            )
        await self._play_the_computer(interaction, library, game, deck)

    async def _play_the_computer(
        self, interaction: Interaction, library: Library, game: AnyGame, deck: Deck | None
    ) -> None:
        if interaction.guild is None or self.bot.get_guild(interaction.guild.id) is None:
            raise UserError("Matches are played on a server that I have been added to.")
        challenge = Challenge(
            terms=MatchSettings(
                game=game.key, pace=Pace.SLOW, house_rules=house_rules_for(library.server, game)
            ),
            guild_id=interaction.guild.id,
            channel_id=location(interaction, library.server.play_channel),
            host=entrant(interaction.user),
            host_deck=deck,
            read_under=library.set_ids,
            guest=self.computer(LEVELS[0]),
        )
        await self._go_on(interaction, challenge)

    async def _go_on(self, interaction: Interaction, challenge: Challenge) -> None:
        challenge = await self.bot.challenges.open(challenge)
        if challenge.host_deck:
            await self.issue(interaction, challenge)
        else:
            await self.offer_decks(interaction, challenge)

    def _guest(self, user: discord.User | None, level: str) -> Entrant | None:
        computer = self.computer(level)
        if level and user and user.id != computer.user_id:
            raise UserError("Name either an opponent or the computer's level.")
        if level or (user and user.id == computer.user_id):
            return computer
        if user is None:
            return None
        if user.bot:
            raise UserError("Other bots cannot play. To play the computer, name me as your opponent.")
        return entrant(user)

    @route("deck")
    async def pick_deck(
        self, interaction: Interaction, challenge_id: int, rated: int, reference: str
    ) -> None:
        challenge = (await self.challenge(interaction, challenge_id)).agreed(rated=bool(rated))
        saved = await self.bot.decks.referred_to(interaction.user.id, reference)
        library, player = await library_of(interaction), entrant(interaction.user)
        picked = DeckCheck.of(saved, library)

        def named(latest: Challenge) -> Challenge:
            latest = latest.but(read_under=challenge.read_under)
            return with_host_deck(latest, library, picked.playable(GAMES[latest.terms.game]))

        if player.user_id == challenge.host.user_id:
            await self.issue(interaction, await self.bot.challenges.revise(challenge_id, named))
            return
        deck = picked.playable(GAMES[challenge.terms.game])
        if picked.by_hand and not challenge.terms.by_hand:
            await self.issue(interaction, await self.bot.challenges.counter(challenge, player, deck))
        else:
            await self.begin(interaction, challenge, player, deck)

    @route("own_deck")
    async def pick_own_deck(
        self, interaction: Interaction, challenge_id: int, rated: int, _menu: int
    ) -> None:
        await self.pick_deck(interaction, challenge_id, rated, "".join(selected(interaction)))

    @route("switch_game")
    async def switch_game(self, interaction: Interaction, challenge_id: int, key: str) -> None:
        if (await self.challenge(interaction, challenge_id)).host.user_id != interaction.user.id:
            raise UserError("Only the player who made the challenge can change its game.")
        library = await library_of(interaction)
        rules = house_rules_for(library.server, library.game(key))
        challenge = await self.bot.challenges.revise(
            challenge_id, lambda old: old.but(terms=old.terms.but(game=key, house_rules=rules))
        )
        await self.offer_decks(interaction, challenge)

    @route("deck_primer")
    async def read_primer(self, interaction: Interaction, challenge_id: int, rated: int) -> None:
        game = GAMES[(await self.challenge(interaction, challenge_id)).terms.game]
        await show(
            interaction, primer_screen(game, [button("Back to the decks", "decks", challenge_id, rated)])
        )

    @route("decks")
    async def list_decks(self, interaction: Interaction, challenge_id: int, rated: int) -> None:
        challenge = await self.challenge(interaction, challenge_id)
        await self.offer_decks(interaction, challenge.agreed(rated=bool(rated)))
