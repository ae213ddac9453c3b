"""Deleting a member's data, while everyone else's results stay as they were."""

from contextlib import suppress
from dataclasses import dataclass, field

from bot.errors import StorageError, UserError
from bot.records import Challenge
from bot.records.leagues import GivenRole, Status
from bot.records.privacy import Anonymiser
from bot.runtime.in_flight import InFlightTasks
from bot.services.leagues import entrants
from bot.services.leagues.service import LeagueService
from bot.services.matches.live_match import LiveMatch
from bot.services.matches.registry import Matches
from bot.services.privacy.export import export
from bot.services.sets.server_cards import ServerCards
from bot.store import Store
from bot.store.deletions import MEMBER
from rules.runner.match_runner import StaleChoiceError


@dataclass(slots=True)
class DeletionResult:
    """What a deletion changed, so that the caller can update Discord's messages."""

    challenges: list[Challenge] = field(default_factory=list)
    matches: list[LiveMatch] = field(default_factory=list)
    leagues: list[int] = field(default_factory=list)
    roles: list[GivenRole] = field(default_factory=list)
    id_kept: bool = False
    """The member is blocked or disqualified somewhere, which needs their id."""


class Privacy:
    def __init__(
        self,
        store: Store,
        matches: Matches,
        leagues: LeagueService,
        server_cards: ServerCards,
        in_flight: InFlightTasks,
    ) -> None:
        self._store = store
        self._matches = matches
        self._leagues = leagues
        self._server_cards = server_cards
        self._in_flight = in_flight

    async def export(self, user_id: int, most_bytes: int) -> tuple[str, bytes]:
        return await export(self._store, self._server_cards, user_id, most_bytes)

    async def delete(self, user_id: int) -> DeletionResult:
        """Each step leaves the data whole, so a deletion that is cut short can be asked for again.

        A press that read the member's data before it went may write some back, as a Rematch does. So the
        member's own presses are finished first, and a second pass follows those of everyone else.
        """
        result = DeletionResult()
        with self._in_flight.deletion(user_id):
            try:
                await self._in_flight.wait_for(user_id)
                names = await self._erase(user_id, {}, result)
                await self._in_flight.wait_for(
                    user_id, {*names, *(each.guild_id for each in result.challenges)}
                )
                await self._erase(user_id, names, result)
                await self._store.deletions.note(MEMBER, user_id)
                await self._store.truncate_wal()
            except StorageError as error:
                raise UserError(
                    "My database failed, so only some of your data is deleted. Try again shortly to finish."
                ) from error
        privacy = self._store.privacy
        result.id_kept = bool(await privacy.blocked_on(user_id) or await privacy.barred_from(user_id))
        return result

    async def delete_again(self, user_id: int) -> None:
        """Repeats a deletion in a backup that is being restored, which nothing else is using."""
        await self._erase(user_id, {}, DeletionResult())

    async def _erase(
        self, user_id: int, known: dict[int, set[str]], result: DeletionResult
    ) -> dict[int, set[str]]:
        """Returns the member's names on each server that had data about them."""
        result.roles += await self._store.roles.of_user(user_id)
        result.challenges += await self._store.privacy.remove_own(user_id)
        found = await self._store.privacy.names(user_id)
        for guild_id, names in found.items():
            names.update(known.get(guild_id, ()))
            await self._store.privacy.keep_names(guild_id, user_id, names)
            await self._leave_server(Anonymiser(guild_id, user_id, names), result)
        return found

    async def _leave_server(self, anonymiser: Anonymiser, result: DeletionResult) -> None:
        leagues = await self._leave_leagues(anonymiser)
        matches = await self._concede(anonymiser)
        await self._anonymise(anonymiser)
        if anonymiser.guild_id in await self._store.departures.all():
            await self._store.departures.unschedule(anonymiser.guild_id)
        else:
            result.matches += matches
            result.leagues += leagues

    async def _leave_leagues(self, anonymiser: Anonymiser) -> list[int]:
        """Call it before conceding the member's games, so that no opponent can start another."""
        running, user_id = [], anonymiser.old_id
        for league_id in await self._store.privacy.leagues(anonymiser.guild_id, user_id):
            async with self._leagues.editing(league_id) as edit:
                entry = edit.state.entries.get(user_id)
                if entry and not edit.state.league.over:
                    running.append(league_id)
                    if entry.status is Status.DISQUALIFIED:
                        edit.state.set(barred=tuple({*edit.state.league.barred, user_id}))
                    elif entry.status is not Status.DROPPED:
                        entrants.leave(edit.state, user_id)
        return running

    async def _concede(self, anonymiser: Anonymiser) -> list[LiveMatch]:
        matches = []
        for match_id in await self._store.privacy.matches(anonymiser.guild_id, anonymiser.old_id, live=True):
            if match := await self._matches.find(match_id):
                with suppress(StaleChoiceError):  # it has just ended
                    await match.concede(match.seat(anonymiser.old_id))
                    matches.append(match)
        return matches

    async def _anonymise(self, anonymiser: Anonymiser) -> None:
        store, who = self._store.privacy, (anonymiser.guild_id, anonymiser.old_id)
        for match_id in await store.matches(*who):
            await self._anonymise_match(anonymiser, match_id)
        league_ids = await store.leagues(*who)
        async with self._leagues.rewriting(league_ids):
            await store.anonymise_standing(anonymiser, league_ids)

    async def _anonymise_match(self, anonymiser: Anonymiser, match_id: int) -> None:
        # Through the `LiveMatch`, whose cached record would otherwise write the name back.
        if match := await self._matches.find(match_id):
            seat = match.record.seat_of(anonymiser.old_id)
            reasons = [call.reason for call in match.record.calls if call.seat == seat]
            await self._store.privacy.forget_reasons(anonymiser.guild_id, match_id, reasons)
            await match.update_record(anonymiser.in_match)
        await self._store.privacy.anonymise_match(anonymiser, match_id)
