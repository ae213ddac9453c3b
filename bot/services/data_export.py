"""A member's data as a file. Each field is picked by name, so that nothing hidden can slip in."""

import asyncio
import io
import json
import zipfile
from collections import Counter
from typing import Any

from bot.errors import RefusalError
from bot.records import MatchRecord
from bot.records.leagues import Entry, League, Pairing
from bot.store import Store
from rules.core.cards import Deck
from rules.games import GAMES

FILENAME = "duelhall-data.json"
_ALL = -1
"""As a limit on rows."""


def _deck(deck: Deck | None) -> dict[str, Any] | None:
    return None if deck is None else {"name": deck.name, "cards": Counter(deck.cards)}


def _result(record: MatchRecord, seat: int) -> str:
    if not record.finished or record.void:
        return "void" if record.void else "under way"
    return {None: "drawn", seat: "won"}.get(record.winner, "lost")


async def _match(store: Store, match_id: int, user_id: int) -> dict[str, Any]:
    record = (await store.matches.records([match_id])).get(match_id)
    if record is None or (seat := record.seat_of(user_id)) is None:
        return {"number": match_id}
    return {
        "number": match_id,
        "terms": record.terms.model_dump(),
        "league": record.league and record.league.words,
        "opponent": record.names[1 - seat],
        "deck": _deck((await store.matches.decks(match_id))[seat]),
        "result": _result(record, seat),
        "ended_at": record.ended_at,
        "judge_calls": [call.reason for call in record.calls if call.seat == seat],
    }


def _league(
    user_id: int, league: League, entries: dict[int, Entry], pairings: dict[int, Pairing]
) -> dict[str, Any]:
    matches = [
        {
            "title": each.title,
            "players": [entries[user].player.name for user in each.players],
            "result": each.outcome and each.outcome.model_dump(exclude={"absent"}),
        }
        for each in pairings.values()
        if user_id in each.players
    ]
    entry = entries[user_id]
    return {"name": league.name, "status": entry.status, "deck": _deck(entry.deck), "matches": matches}


async def _ratings(store: Store, guild_id: int, user_id: int) -> dict[str, Any]:
    ratings = {}
    for game in GAMES:
        if place := await store.ratings.place(guild_id, game, user_id):
            history = await store.ratings.history(guild_id, game, user_id, _ALL, 0)
            ratings[game] = place.career._asdict() | {"matches": [each._asdict() for each in history]}
    return ratings


async def _server(store: Store, guild_id: int, user_id: int, names: set[str]) -> dict[str, Any]:
    leagues = [await store.leagues.load(each) for each in await store.privacy.leagues(guild_id, user_id)]
    return {
        "id": str(guild_id),
        "names": sorted(names),
        "matches": [
            await _match(store, each, user_id) for each in await store.privacy.matches(guild_id, user_id)
        ],
        "leagues": [_league(user_id, *each) for each in leagues if each and user_id in each[1]],
        "ratings": await _ratings(store, guild_id, user_id),
        "rulings": [
            each.model_dump(include={"game", "on", "subject", "text", "written_at"})
            for each in await store.servers.rulings(guild_id)
            if each.author_id == user_id
        ],
        "audit_log": [
            line.model_dump(include={"at", "action", "why", "league"}) | {"by_you": line.actor_id == user_id}
            for line in await store.audit.latest(guild_id, _ALL, member_id=user_id)
        ],
    }


async def _gathered(store: Store, user_id: int) -> dict[str, Any]:
    """Ids are text, as some readers of JSON round large numbers."""
    return {
        "id": str(user_id),
        "settings": (await store.players.preferences(user_id))._asdict(),
        "decks": [
            {"game": each.game, "deck": _deck(each.deck)} for each in await store.decks.of_user(user_id)
        ],
        "imports": [each.model_dump(exclude={"id"}) for each in await store.decks.held_imports(user_id)],
        "challenges": [
            {
                "server": str(each.guild_id),
                "terms": each.terms.model_dump(),
                "from": each.host.name,
                "to": each.guest and each.guest.name,
                "deck": _deck(each.host_deck if each.host.user_id == user_id else each.guest_deck),
            }
            for each in await store.challenges.anywhere_of(user_id)
            if each.host_deck or each.host.user_id == user_id
        ],
        "blocked_on": list(map(str, await store.privacy.blocked_on(user_id))),
        "servers": [
            await _server(store, guild_id, user_id, names)
            for guild_id, names in (await store.privacy.names(user_id)).items()
        ],
    }


def _packed(data: dict[str, Any], most_bytes: int) -> tuple[str, bytes]:
    content = json.dumps(data, indent=1, ensure_ascii=False).encode()
    if len(content) <= most_bytes:
        return FILENAME, content
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILENAME, content)
    if file.tell() > most_bytes:
        raise RefusalError("Your data is more than Discord lets me send. Ask whoever hosts this bot for it.")
    return f"{FILENAME}.zip", file.getvalue()


async def export(store: Store, user_id: int, most_bytes: int) -> tuple[str, bytes]:
    """The file's name and content. It is zipped only if it would not fit otherwise."""
    return await asyncio.to_thread(_packed, await _gathered(store, user_id), most_bytes)
