"""Rewrites every stored card id when a change to a server's sets moves the ids."""

import asyncio
import json
from functools import partial

import aiosqlite

from bot.records import Challenge, Ruling, SavedDeck, Server, SourceServer
from bot.records.leagues import Entry, League
from bot.records.sets import SetChange, deck_after, limits_after
from bot.store.database import Database
from bot.store.rewriting import rewrite
from rules.core.engine.cards import Deck

_StoredDeck = tuple[str, str]
"""A deck's `cards` and `home` columns."""
DecksAfter = dict[_StoredDeck, _StoredDeck]

_DECKS = {
    table: f"""SELECT id, cards, home FROM {table}
    WHERE home IS NOT NULL AND json_extract(home, '$.guild_id') = ? AND game = ?"""
    for table in ("decks", "shown_decks")
}


def _deck_after(change: SetChange, cards: str, home: str) -> _StoredDeck:
    deck = Deck("", tuple(json.loads(cards)))
    before = SavedDeck(game=change.game, deck=deck, home=SourceServer.model_validate_json(home))
    if (after := change.of_saved(before)) == before or not after.home:
        return cards, home
    return json.dumps(after.deck.cards), after.home.model_dump_json()


async def decks_after(database: Database, guild_id: int, change: SetChange) -> DecksAfter:
    """Computes the new decks before the transaction, because every other query waits for that."""
    rows = [row for query in _DECKS.values() for row in await database.scan(query, guild_id, change.game)]
    return await asyncio.to_thread(
        lambda: {(cards, home): _deck_after(change, cards, home) for _, cards, home in rows}
    )


async def follow(sql: aiosqlite.Connection, guild_id: int, change: SetChange, decks: DecksAfter) -> None:
    await _in_decks(sql, guild_id, change, decks)
    if not change.moves:
        return
    await rewrite(sql, "servers", Server, partial(_in_server, change), guild_id=guild_id)
    await rewrite(sql, "rulings", Ruling, partial(_in_ruling, change), guild_id=guild_id)
    await rewrite(sql, "challenges", Challenge, partial(_in_challenge, change), guild_id=guild_id)
    await _in_leagues(sql, guild_id, change)
    await _in_art(sql, guild_id, change)
    await _in_versions(sql, guild_id, change)


def _in_server(change: SetChange, server: Server) -> Server:
    limits = limits_after(server.limits.get(change.game, {}), change.moves)
    return server.but(limits=server.limits | {change.game: limits}) if limits else server


def _in_ruling(change: SetChange, ruling: Ruling) -> Ruling:
    if (ruling.game, ruling.on) != (change.game, "card"):
        return ruling
    return ruling.but(subject=change.moves.get(ruling.subject, ruling.subject))


def _in_challenge(change: SetChange, challenge: Challenge) -> Challenge:
    if challenge.terms.game != change.game:
        return challenge
    host, guest = (
        each and deck_after(each, change.moves) for each in (challenge.host_deck, challenge.guest_deck)
    )
    return challenge.but(host_deck=host, guest_deck=guest)


def _in_entry(change: SetChange, entry: Entry) -> Entry:
    return entry.but(deck=entry.deck and deck_after(entry.deck, change.moves))


async def _in_decks(sql: aiosqlite.Connection, guild_id: int, change: SetChange, ready: DecksAfter) -> None:
    """A deck that was saved after `ready` was computed is converted here."""
    for table, query in _DECKS.items():
        changed = [
            (*after, deck_id)
            for deck_id, cards, home in await sql.execute_fetchall(query, (guild_id, change.game))
            if (after := ready.get((cards, home)) or _deck_after(change, cards, home)) != (cards, home)
        ]
        await sql.executemany(f"UPDATE {table} SET cards = ?, home = ? WHERE id = ?", changed)


async def _in_leagues(sql: aiosqlite.Connection, guild_id: int, change: SetChange) -> None:
    """A started league's decks keep the card ids of its pinned set versions."""
    rows = await sql.execute_fetchall("SELECT id, record FROM leagues WHERE guild_id = ?", (guild_id,))
    for league_id, record in rows:
        league = League.model_validate_json(record)
        if league.terms.game != change.game:
            continue
        if (limits := limits_after(league.limits, change.moves)) != league.limits:
            await sql.execute(
                "UPDATE leagues SET record = ? WHERE id = ?",
                (league.but(limits=limits).model_dump_json(), league_id),
            )
        if not league.sets:
            await rewrite(sql, "league_entries", Entry, partial(_in_entry, change), league_id=league_id)


async def _in_art(sql: aiosqlite.Connection, guild_id: int, change: SetChange) -> None:
    """Moves the art in two steps, because one card may take an id that another has yet to leave."""
    rows = await sql.execute_fetchall(
        "SELECT id, card FROM card_art WHERE guild_id = ? AND game = ?", (guild_id, change.game)
    )
    moves = json.dumps({art_id: change.moves[card] for art_id, card in rows if card in change.moves})
    await sql.executemany(
        "UPDATE OR REPLACE card_art SET card = ? || value FROM json_each(?) WHERE card_art.id = key",
        [("\n", moves), ("", moves)],
    )


async def _in_versions(sql: aiosqlite.Connection, guild_id: int, change: SetChange) -> None:
    rows = await sql.execute_fetchall(
        "SELECT rowid, ids FROM set_versions WHERE guild_id = ? AND game = ?", (guild_id, change.game)
    )
    for row_id, ids in rows:
        moved = {card: change.moves.get(now, now) for card, now in json.loads(ids).items()}
        await sql.execute("UPDATE set_versions SET ids = ? WHERE rowid = ?", (json.dumps(moved), row_id))
