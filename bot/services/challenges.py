"""From "let's play" to a match."""

import asyncio
from collections.abc import Callable
from secrets import choice as any_of

from bot.errors import RefusalError
from bot.records import Challenge, Entrant, SavedDeck
from bot.services.decks import playable
from bot.services.matches import Matches
from bot.services.room import Room
from bot.services.uptime import Uptime
from bot.store import Store
from rules.core.cards import Deck
from rules.games import GAMES

_GONE = "That challenge is no longer open."


class Challenges:
    def __init__(self, store: Store, uptime: Uptime, matches: Matches) -> None:
        self._store = store
        self._uptime = uptime
        self._matches = matches
        self._revising = asyncio.Lock()

    async def open(self, challenge: Challenge) -> Challenge:
        guest = challenge.guest
        if guest and guest.user_id == challenge.host.user_id:
            raise RefusalError("You cannot challenge yourself. To play alone, name me as your opponent.")
        stored = await self._store.challenges.add(self._with_fresh_expiry(challenge))
        if stored is None:
            raise RefusalError("A rematch is already on offer.")
        return stored

    def _with_fresh_expiry(self, challenge: Challenge) -> Challenge:
        return challenge.but(expires_at=self._uptime.now() + challenge.terms.pace.limits.challenge)

    async def get(self, challenge_id: int) -> Challenge:
        challenge = await self._store.challenges.get(challenge_id)
        if challenge is None or challenge.expires_at <= self._uptime.now():
            raise RefusalError(_GONE)
        return challenge

    async def name_host_deck(self, challenge_id: int, saved: SavedDeck) -> Challenge:
        def named(challenge: Challenge) -> Challenge:
            return challenge.but(host_deck=playable(saved, GAMES[challenge.terms.game]), game_open=False)

        return await self.revise(challenge_id, named)

    async def revise(self, challenge_id: int, change: Callable[[Challenge], Challenge]) -> Challenge:
        """Only until the host has a deck, when the challenge is made public."""
        async with self._revising:
            challenge = await self.get(challenge_id)
            if challenge.host_deck:
                raise RefusalError("You have already picked your deck for this challenge.")
            challenge = self._with_fresh_expiry(change(challenge))
            await self._store.challenges.save(challenge)
            return challenge

    def require_guest(self, challenge: Challenge, user_id: int) -> None:
        if user_id == challenge.host.user_id:
            raise RefusalError("This is your own challenge. Someone else has to take it up.")
        if challenge.guest and challenge.guest.user_id != user_id:
            raise RefusalError("This challenge is for someone else. Make your own with /play.")

    async def accept(
        self, challenge: Challenge, guest: Entrant, deck: Deck | None, *, pictures: bool
    ) -> Room:
        """With no deck, the guest plays the one set for a rematch, or else any starter."""
        self.require_guest(challenge, guest.user_id)
        if challenge.host_deck is None:
            raise RefusalError(_GONE)
        deck = deck or challenge.guest_deck or any_of(GAMES[challenge.terms.game].starters)
        players, decks = (challenge.host, guest), (challenge.host_deck, deck)
        return await self._matches.begin(challenge, players, decks, pictures=pictures)

    async def close(self, challenge: Challenge) -> None:
        if not await self._store.challenges.remove(challenge.id):
            raise RefusalError(_GONE)

    async def rematch(self, room: Room, seat: int) -> Challenge:
        """The same terms and decks again. If the other player has offered already, this is theirs."""
        record = room.record
        if not record.finished:
            raise RefusalError("This match is still under way.")
        standing = await self._store.challenges.rematch_of(record.id)
        if standing and standing.host.user_id != record.seats[seat].player.user_id:
            return standing
        decks = await self._store.matches.decks(record.id)
        return await self.open(
            Challenge(
                terms=record.terms,
                guild_id=record.guild_id,
                channel_id=record.channel_id,
                host=record.seats[seat].player,
                host_deck=decks[seat],
                guest=record.seats[1 - seat].player,
                guest_deck=decks[1 - seat],
                rematch_of=record.id,
            )
        )
