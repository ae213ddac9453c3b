"""Exports a league as CSV and JSON. `duelhall league` can read a Swiss or round robin results file."""

import json
import math
from collections import Counter
from typing import Any

from bot.records.leagues import How, Style
from bot.services.leagues import deck_lists, entrants, standings
from bot.services.leagues.state import LeagueState
from rules.core.game import AnyGame
from rules.league.paper import export_names
from rules.lookup.catalogue import catalogue
from rules.spreadsheets import as_csv


def _distinct_names(state: LeagueState) -> dict[int, str]:
    names = export_names({entry.number: entry.player.name for entry in state.entries.values()})
    return {user: names[entry.number] for user, entry in state.entries.items()}


def _sheet(columns: str, rows: list[dict[str, Any]]) -> bytes:
    names = columns.split()
    return as_csv([names, *([row[name] for name in names] for row in rows)]).encode("utf-8-sig")


def _decks(state: LeagueState, game: AnyGame, names: dict[int, str]) -> dict[str, Any]:
    decks = {
        names[user]: Counter(each.deck.cards)
        for user, each in state.entries.items()
        if each.deck and entrants.deck_is_public(state, user)
    }
    lists, label = deck_lists.of_league(state, game), catalogue(game).label
    held = set().union(*decks.values(), *(each.deck.cards for each in lists))
    card_names = {card.id: label(card) for card in game.pool.cards.values() if card.id in held}
    return {
        "decks": decks,
        "card_names": card_names,
        "deck_lists": [
            {
                "rank": each.rank,
                "player": names[each.user_id],
                "kind": each.kind,
                "first_round": each.rounds[0],
                "last_round": each.rounds[-1],
                "cards": Counter(card_names.get(card, card) for card in each.deck.cards),
            }
            for each in lists
        ],
    }


def files(state: LeagueState, game: AnyGame) -> dict[str, bytes]:
    """`game` has the league's sets."""
    league, names = state.league, _distinct_names(state)
    ranks = [
        {
            "rank": rank,
            "player": names[row.player],
            "id": str(row.player),
            "status": state.entries[row.player].status,
        }
        | {name: getattr(row, name) for name in ("points", "wins", "losses", "draws")}
        | {name: round(float(getattr(row, name)), 6) for name in ("omw", "gw", "ogw")}
        for rank, row in enumerate(standings.ranking(state), 1)
    ]
    results: list[dict[str, Any]] = [
        {"round": each.round, "stage": each.title, "player": names[each.players[0]]}
        | {"opponent": names[each.players[1]] if each.outcome.how is not How.BYE else ""}
        | each.outcome.model_dump(include={"wins", "losses", "draws", "how"})
        | {"both_lose": each.both_lose}
        for each in standings.counted(state)
        if each.outcome
    ]
    whole: dict[str, Any] = {
        "name": league.name,
        "game": league.terms.game,
        "format": league.style,
        "best_of": league.best_of,
        "phase": league.phase,
        "round": league.round,
        "champion": names.get(league.champion or 0),
        "standings": ranks,
        "results": results,
    }
    if league.lists_public:
        whole |= _decks(state, game, names)
    last_in_table = league.swiss_rounds if league.style is Style.SWISS else math.inf
    rows = [each | {"both_lose": "yes" * each["both_lose"]} for each in results]
    columns = "round player opponent wins losses draws both_lose stage how"
    cut = [each for each in rows if each["round"] > last_in_table]
    return {
        "standings.csv": _sheet("rank player points wins losses draws omw gw ogw status", ranks),
        "results.csv": _sheet(columns, [each for each in rows if each["round"] <= last_in_table]),
        **({"cut.csv": _sheet(columns, cut)} if cut else {}),
        "league.json": json.dumps(whole, ensure_ascii=False, indent=1).encode(),
    }
