"""Play games between computer players, and report how they went."""

import argparse
import json
import time
from typing import Any

from tqdm import tqdm

from bot.errors import RefusalError
from bot.services.decks import starter_deck
from rules.ai import PLAYERS, Player
from rules.core.cards import Deck
from rules.core.game import AnyGame
from rules.games import GAMES
from rules.simulation import BrokenInvariantError, Report, play_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", required=True, choices=GAMES)
    parser.add_argument("--games", type=int, default=100, metavar="N", help="default: 100")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
    parser.add_argument(
        "--players",
        default="random,random",
        metavar="A,B",
        help=f"two of: {', '.join(PLAYERS)} (default: random)",
    )
    parser.add_argument(
        "--deck",
        action="append",
        default=[],
        metavar="NAME",
        help="a starter deck, given once for each player (default: random legal decks)",
    )
    parser.add_argument("--check", action="store_true", help="assert the invariants at every step")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def _players(written: str) -> list[Player]:
    names = [name.strip().lower() for name in written.split(",")]
    if len(names) != 2 or not all(name in PLAYERS for name in names):
        raise RefusalError(f"--players takes two of {', '.join(PLAYERS)}, as in random,normal.")
    return [PLAYERS[name] for name in names]


def _decks(game: AnyGame, names: list[str]) -> list[Deck]:
    if len(names) not in (0, 2):
        raise RefusalError("Give --deck twice, once for each player, or not at all.")
    return [starter_deck(game, name) for name in names]


def main(options: argparse.Namespace) -> int:
    if options.games < 1:
        raise RefusalError("--games must be 1 or more.")
    game, report = GAMES[options.game], Report()
    players, decks = _players(options.players), _decks(game, options.deck)
    games = play_games(game, players, options.games, options.seed, decks=decks, checked=options.check)
    started = time.process_time()
    try:
        # disable=None shows the bar on a terminal only.
        for played in tqdm(games, total=options.games, unit="game", disable=None, leave=False):
            report.add(played)
    except BrokenInvariantError as error:
        raise RefusalError(f"An invariant broke {error}.") from None
    figures: dict[str, Any] = {
        "games": report.games,
        "finished": report.finished,
        "wins": report.wins,
        "draws": report.draws,
        "decisions": report.decisions,
        "cpu_seconds": round(time.process_time() - started, 3),
        "digest": report.digest,
        "abilities": len(game.ability_keys),
        "abilities_fired": len(game.ability_keys & report.fired),
    }
    print(json.dumps(figures) if options.json else "\n".join(f"{k:<16} {v}" for k, v in figures.items()))
    return 0 if report.finished == report.games else 1
