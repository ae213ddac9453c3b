"""Opens, accepts and closes challenges, and starts their matches."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.errors import UserError
from bot.records import Challenge, Entrant
from bot.records.privacy import is_anonymised
from bot.records.sets import deck_after
from bot.services.game_time import GameTime
from bot.services.matches.live_match import LiveMatch
from bot.services.matches.registry import Matches, MatchLocation
from bot.services.sets.server_cards import Library, ServerCards
from bot.store import Store
from rules.core.engine.cards import Deck

COMPUTER_DECLINES = (
    "The computer cannot play against cards that are played by hand. Pick another deck, or a person."
)
BLOCKED = "This server's staff have blocked you from play. You can still look up cards and rules."
_GONE = "That challenge is no longer open."
_RANDOM_DECKS_TRIED = 300

PickDeck = Callable[[Sequence[Deck]], Deck]


def _allowed(library: Library, key: str, deck: Deck) -> bool:
    return library.game(key).allows(deck.cards, library.format(key))


def _computers_deck(library: Library, key: str, pick_starter: PickDeck) -> Deck:
    """Any starter, or a random deck if the server's ban list rules them all out."""
    game, rng = library.game(key), Random()
    if starters := library.starters(key):
        return pick_starter(starters)
    for _ in range(_RANDOM_DECKS_TRIED):
        if _allowed(library, key, deck := game.random_deck(game.pool, rng)):
            return deck
    raise UserError("The computer has no deck that this server's ban list allows.")


def with_host_deck(challenge: Challenge, library: Library, deck: Deck) -> Challenge:
    """Sets the host's deck. Text-only cards turn on `by_hand`, which the guest sees before accepting."""
    by_hand = library.game(challenge.terms.game).pool.any_by_hand(deck.cards)
    if by_hand and challenge.guest and challenge.guest.computer:
        raise UserError(COMPUTER_DECLINES)
    return challenge.but(host_deck=deck, game_open=False, terms=challenge.terms.but(by_hand=by_hand))


@dataclass
class Challenges:
    _store: Store
    _game_time: GameTime
    _server_cards: ServerCards
    _matches: Matches
    _pick_starter: PickDeck

    def __post_init__(self) -> None:
        self._revising = asyncio.Lock()

    async def open(self, challenge: Challenge) -> Challenge:
        guest = challenge.guest
        if guest and guest.user_id == challenge.host.user_id:
            raise UserError("You cannot challenge yourself. To play alone, name me as your opponent.")
        if guest and is_anonymised(guest.user_id):
            raise UserError("That member has had their data deleted. For a new match, use /play.")
        if guest and guest.computer and challenge.terms.rated:
            raise UserError("Matches against the computer are never rated. Leave out the rated option.")
        await self.require_unblocked(challenge.guild_id, challenge.host, guest)
        stored = await self._store.challenges.add(self._with_fresh_expiry(challenge))
        if stored is None:
            raise UserError("A rematch is already on offer.")
        return stored

    async def require_unblocked(self, guild_id: int, asker: Entrant, other: Entrant | None = None) -> None:
        blocked = (await self._store.servers.get(guild_id)).blocked
        if asker.user_id in blocked:
            raise UserError(BLOCKED)
        if other and other.user_id in blocked:
            raise UserError(f"{other.name} cannot play on this server at the moment.")

    def _with_fresh_expiry(self, challenge: Challenge) -> Challenge:
        return challenge.but(expires_at=self._game_time.now() + challenge.terms.pace.limits.challenge)

    async def get(self, challenge_id: int) -> Challenge:
        challenge = await self._store.challenges.get(challenge_id)
        if challenge is None or challenge.expires_at <= self._game_time.now():
            raise UserError(_GONE)
        return challenge

    async def revise(self, challenge_id: int, change: Callable[[Challenge], Challenge]) -> Challenge:
        """Edits a challenge. That is allowed only until the host picks a deck, which makes it public."""
        async with self._revising:
            challenge = await self.get(challenge_id)
            if challenge.host_deck:
                raise UserError("You have already picked your deck for this challenge.")
            challenge = self._with_fresh_expiry(change(challenge))
            await self._store.challenges.save(challenge)
            return challenge

    async def note_posted(self, challenge_id: int, message_id: int | None) -> None:
        await self._store.challenges.note_posted(challenge_id, message_id)

    def require_guest(self, challenge: Challenge, user_id: int) -> None:
        if user_id == challenge.host.user_id:
            raise UserError("This is your own challenge. Wait for someone else to accept it.")
        if challenge.guest and challenge.guest.user_id != user_id:
            raise UserError("This challenge is for someone else. Make your own with /play.")

    async def accept(
        self, library: Library, challenge: Challenge, guest: Entrant, deck: Deck | None, *, pictures: bool
    ) -> LiveMatch:
        """Starts the match. With no `deck`, uses the challenge's guest deck or picks the computer's."""
        self.require_guest(challenge, guest.user_id)
        challenge = challenge.agreed(rated=not guest.computer)
        if challenge.host_deck is None:
            raise UserError(_GONE)
        await self.require_unblocked(challenge.guild_id, guest, challenge.host)
        game = library.game(challenge.terms.game)
        if guest.computer and challenge.terms.by_hand:
            raise UserError(COMPUTER_DECLINES)
        deck = deck or challenge.guest_deck or _computers_deck(library, game.key, self._pick_starter)
        players, decks = (challenge.host, guest), (challenge.host_deck, deck)
        for player, each in zip(players, decks, strict=True):
            # No card is named, as it may be the other player who reads this.
            agreed = challenge.terms.by_hand or not game.pool.any_by_hand(each.cards)
            if not (agreed and _allowed(library, game.key, each)):
                raise UserError(
                    f"This server's sets or ban list have changed, and {player.name}'s deck no longer fits. "
                    "Make a new challenge with /play."
                )
        location = MatchLocation(challenge.guild_id, challenge.channel_id, pictures)
        claim = partial(self._store.challenges.claim, challenge, guest)
        terms = challenge.terms
        return await self._matches.begin(game, terms, location, players, decks, claim, first=terms.first)

    async def counter(self, challenge: Challenge, guest: Entrant, deck: Deck) -> Challenge:
        """Makes a counter-offer: the guest's deck has text-only cards, which the host must agree to."""
        self.require_guest(challenge, guest.user_id)
        asked = await self._store.challenges.of_user(challenge.guild_id, guest.user_id)
        if any(each.in_answer_to == challenge.id for each in asked):
            raise UserError(f"You have already asked {challenge.host.name}. /matches shows it.")
        return await self.open(
            Challenge(
                terms=challenge.terms.but(by_hand=True),
                guild_id=challenge.guild_id,
                channel_id=challenge.channel_id,
                host=guest,
                host_deck=deck,
                guest=challenge.host,
                guest_deck=challenge.host_deck,
                in_answer_to=challenge.id,
                read_under=challenge.read_under,
            )
        )

    async def close(self, challenge: Challenge) -> None:
        if not await self._store.challenges.remove(challenge.id):
            raise UserError(_GONE)

    async def close_original(self, counter: Challenge) -> Challenge | None:
        """Closes and returns the challenge that this one was a counter-offer to, if that is still open."""
        original = await self._store.challenges.get(counter.in_answer_to) if counter.in_answer_to else None
        return original if original and await self._store.challenges.remove(original.id) else None

    async def close_all_of(self, guild_id: int, user_id: int) -> list[Challenge]:
        """Closes and returns the challenges made by or to the member."""
        challenges = self._store.challenges
        return [
            each for each in await challenges.of_user(guild_id, user_id) if await challenges.remove(each.id)
        ]

    async def rematch(self, match: LiveMatch, seat: int) -> Challenge:
        """Offers the same settings and decks again. If the opponent already has, returns their offer."""
        record = match.record
        if not record.finished:
            raise UserError("This match is still under way.")
        if record.league:
            raise UserError("A league game has no rematch. For a casual one, use /play.")
        read_under = (await self._server_cards.of(record.guild_id)).set_ids
        standing = await self._store.challenges.rematch_of(record.id)
        if standing and standing.host.user_id != record.seats[seat].player.user_id:
            return standing.but(read_under=read_under)
        ids = await self._server_cards.ids_now(record.guild_id, record.terms.game, record.sets)
        decks = [deck_after(deck, ids) for deck in await self._store.matches.decks(record.id)]
        return await self.open(
            Challenge(
                terms=record.terms,
                guild_id=record.guild_id,
                channel_id=record.delivery.channel_id,
                host=record.seats[seat].player,
                host_deck=decks[seat],
                guest=record.seats[1 - seat].player,
                guest_deck=decks[1 - seat],
                rematch_of=record.id,
                read_under=read_under,
            )
        )
