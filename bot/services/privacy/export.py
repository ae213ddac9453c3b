"""Exports a member's data. Each field is picked by name, so that nothing hidden can slip in."""

import asyncio
import io
import json
import zipfile
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from bot.errors import UserError
from bot.records import Challenge, MatchRecord, SavedDeck
from bot.records.leagues import Entry, League, Outcome, Pairing
from bot.records.ratings import PastMatch
from bot.records.sandboxes import NAMES, SandboxRecord
from bot.services.lookup.rulings import Rulings
from bot.services.matches.crashed import or_else
from bot.services.sets.server_cards import ServerCards
from bot.store import Store
from rules.core.engine.cards import Deck
from rules.core.engine.events import with_names
from rules.core.game import AnyGame
from rules.games import GAMES

FILENAME = "duelhall-data.json"
_ALL = -1
"""A row limit that means no limit."""
_RESULTS = {1: "won", 0.5: "drawn", 0: "lost"}


def _date(unix_time: int | None) -> str | None:
    return datetime.fromtimestamp(unix_time, UTC).isoformat() if unix_time else None


def _deck(deck: Deck | None, game: AnyGame, titles: Mapping[str, str] | None = None) -> dict[str, Any] | None:
    if deck is None:
        return None
    cards = [
        {"id": card, "name": (titles or {}).get(card) or _title(game, card), "copies": copies}
        for card, copies in Counter(deck.cards).items()
    ]
    return {"name": deck.name, "cards": cards}


def _saved_deck(saved: SavedDeck) -> dict[str, Any]:
    return {
        "game": saved.game,
        "deck": _deck(saved.deck, GAMES[saved.game], saved.home.titles if saved.home else None),
        "playable_only_on": saved.home and saved.home.name,
    }


def _title(game: AnyGame, card: str) -> str:
    return str(game.pool.cards[card].title) if card in game.pool.cards else card


def _games(wins: int, losses: int, draws: int) -> dict[str, int]:
    return {"wins": wins, "losses": losses, "draws": draws}


def _result(record: MatchRecord, seat: int) -> str:
    if not record.finished or record.void:
        return "void" if record.void else "under way"
    return {None: "drawn", seat: "won"}.get(record.winner, "lost")


def _outcome(user_id: int, pairing: Pairing, outcome: Outcome | None) -> dict[str, Any] | None:
    """Converts an outcome from the first player's side to the member's."""
    if outcome is None:
        return None
    decided, games = pairing.but(outcome=outcome), (outcome.wins, outcome.losses)
    wins, losses = games if pairing.players[0] == user_id else games[::-1]
    verdict = "lost" if decided.both_lose else {None: "drawn", user_id: "won"}.get(decided.winner, "lost")
    return {
        "outcome": "void" if decided.is_void else verdict,
        **_games(wins, losses, outcome.draws),
        "how": outcome.how,
        "you_were_absent": user_id in outcome.absent,
        "at": _date(outcome.at),
    }


def _pairing(user_id: int, pairing: Pairing, entries: Mapping[int, Entry]) -> dict[str, Any]:
    offer = pairing.offer
    report = pairing.report if pairing.outcome is None else None
    return {
        "title": pairing.title,
        "opponent": next((entries[user].player.name for user in pairing.players if user != user_id), None),
        "result": _outcome(user_id, pairing, pairing.outcome),
        "unconfirmed_result": _outcome(user_id, pairing, report.outcome if report else None),
        "times_offered": [_date(at) for at in offer.times] if offer and offer.by == user_id else [],
        "time_agreed": _date(pairing.appointment.at if pairing.appointment else None),
    }


def _rated_match(match: PastMatch) -> dict[str, Any]:
    return {
        "opponent": match.opponent,
        "result": _RESULTS[match.score],
        "games": match.games and _games(*match.games),
        "event": match.words or None,
        "at": _date(match.at),
        "rating_change": match.change,
    }


class _Export:
    """Ids are text, as some readers of JSON round large numbers."""

    def __init__(self, store: Store, server_cards: ServerCards, user_id: int) -> None:
        self._store = store
        self._server_cards = server_cards
        self._user_id = user_id
        self._games: dict[tuple[int, str, tuple[str, ...]], AnyGame] = {}

    async def _game(self, guild_id: int, key: str, sets: tuple[str, ...] = ()) -> AnyGame:
        """The game with these pinned sets, or else with the server's current ones."""
        if not sets:
            return (await self._server_cards.of(guild_id)).game(key)
        if (guild_id, key, sets) not in self._games:
            pinned = self._server_cards.pinned(guild_id, key, sets)
            self._games[guild_id, key, sets] = await or_else(GAMES[key], pinned)
        return self._games[guild_id, key, sets]

    async def whole(self) -> dict[str, Any]:
        store, user_id = self._store, self._user_id
        return {
            "id": str(user_id),
            "settings": (await store.players.preferences(user_id))._asdict(),
            "roles_given": [
                {"server": str(each.guild_id), "role": str(each.role_id)}
                for each in await store.roles.of_user(user_id)
            ],
            "terms_explained": await store.players.explained_terms(user_id),
            "decks": [_saved_deck(each) for each in await store.decks.of_user(user_id)],
            "decks_shown": [_saved_deck(each) for each in await store.decks.shown_by(user_id)],
            "imports": [each.model_dump(exclude={"id"}) for each in await store.decks.held_imports(user_id)],
            "sandboxes": [await self._sandbox(each) for each in await store.sandboxes.of_user(user_id)],
            "challenges": [
                await self._challenge(each)
                for each in await store.challenges.anywhere_of(user_id)
                if each.host_deck or each.host.user_id == user_id
            ],
            "blocked_on": list(map(str, await store.privacy.blocked_on(user_id))),
            "barred_from": [
                {"server": str(each.guild_id), "league": each.name}
                for each in await store.privacy.barred_from(user_id)
            ],
            "servers": [
                await self._server(guild_id, names)
                for guild_id, names in (await store.privacy.names(user_id)).items()
            ],
        }

    async def _sandbox(self, record: SandboxRecord) -> dict[str, Any]:
        events = (each for step in await self._store.sandboxes.log(record.id) for each in step.events)
        return record.model_dump(include={"game", "title", "is_shown"}) | {
            "expires_at": _date(record.expires_at),
            "log": [with_names(each.secret or each.public, NAMES) for each in events],
        }

    async def _challenge(self, challenge: Challenge) -> dict[str, Any]:
        deck = challenge.host_deck if challenge.host.user_id == self._user_id else challenge.guest_deck
        return {
            "server": str(challenge.guild_id),
            "terms": challenge.terms.model_dump(),
            "from": challenge.host.name,
            "to": challenge.guest and challenge.guest.name,
            "deck": _deck(deck, await self._game(challenge.guild_id, challenge.terms.game)),
        }

    async def _server(self, guild_id: int, names: set[str]) -> dict[str, Any]:
        store, user_id = self._store, self._user_id
        leagues = [await store.leagues.load(each) for each in await store.privacy.leagues(guild_id, user_id)]
        lookup = await Rulings(store).lookup(await self._server_cards.of(guild_id))
        return {
            "id": str(guild_id),
            "names": sorted(names),
            "matches": [await self._match(each) for each in await store.privacy.matches(guild_id, user_id)],
            "leagues": [await self._league(*each) for each in leagues if each and user_id in each[1]],
            "ratings": await self._ratings(guild_id),
            "rulings": [
                each.model_dump(include={"game", "on", "text"})
                | {"subject": lookup.subject_of(each), "written_at": _date(each.written_at)}
                for each in lookup.rulings
                if each.author_id == user_id
            ],
            "audit_log": [
                line.model_dump(include={"action", "why", "league"})
                | {"at": _date(line.at), "by_you": line.actor_id == user_id}
                for line in await store.audit.latest(guild_id, _ALL, member_id=user_id)
            ],
        }

    async def _match(self, match_id: int) -> dict[str, Any]:
        record = (await self._store.matches.records([match_id])).get(match_id)
        if record is None or (seat := record.seat_of(self._user_id)) is None:
            return {"number": match_id}
        game = await self._game(record.guild_id, record.terms.game, record.sets)
        return {
            "number": match_id,
            "terms": record.terms.model_dump(),
            "league": record.league and record.league.words,
            "opponent": record.names[1 - seat],
            "deck": _deck((await self._store.matches.decks(match_id))[seat], game),
            "result": _result(record, seat),
            "ended_at": _date(record.ended_at),
            "judge_calls": [call.reason for call in record.calls if call.seat == seat],
        }

    async def _league(
        self, league: League, entries: dict[int, Entry], pairings: dict[int, Pairing]
    ) -> dict[str, Any]:
        user_id, entry = self._user_id, entries[self._user_id]
        game = await self._game(league.guild_id, league.terms.game, league.sets)
        return {
            "name": league.name,
            "game": league.terms.game,
            "phase": league.phase,
            "status": entry.status,
            "champion": league.champion == user_id,
            "deck": _deck(entry.deck, game),
            "next_deck": _deck(entry.next_deck, game),
            "earlier_decks": [_deck(each.deck, game) for each in entry.replaced],
            "matches": [
                _pairing(user_id, each, entries) for each in pairings.values() if user_id in each.players
            ],
        }

    async def _ratings(self, guild_id: int) -> dict[str, Any]:
        ratings = {}
        for game in GAMES:
            if place := await self._store.ratings.place(guild_id, game, self._user_id):
                history = await self._store.ratings.history(guild_id, game, self._user_id, _ALL, 0)
                matches = await asyncio.to_thread(list, map(_rated_match, history))
                ratings[game] = place.career._asdict() | {"rank": place.rank, "matches": matches}
        return ratings


def _packed(data: dict[str, Any], most_bytes: int) -> tuple[str, bytes]:
    # Piece by piece, since joining megabytes in one call would keep the event loop from running.
    with io.TextIOWrapper(buffer := io.BytesIO(), "utf-8") as text:
        json.dump(data, text, indent=1, ensure_ascii=False)
        text.flush()
        content = buffer.getvalue()
    if len(content) <= most_bytes:
        return FILENAME, content
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILENAME, content)
    if file.tell() > most_bytes:
        raise UserError("Your data is more than Discord lets me send. Ask the person who runs this bot.")
    return f"{FILENAME}.zip", file.getvalue()


async def export(store: Store, server_cards: ServerCards, user_id: int, most_bytes: int) -> tuple[str, bytes]:
    """The file's name and content. It is zipped only if it would not fit otherwise."""
    return await asyncio.to_thread(_packed, await _Export(store, server_cards, user_id).whole(), most_bytes)
