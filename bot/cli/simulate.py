"""Play games between computer players, and report how they went."""

import argparse
import json
import os
import time
from collections.abc import Iterator, Sequence
from random import Random
from statistics import NormalDist
from typing import Any

from tqdm import tqdm

from bot.cli.files import add_set_option, deck_list, with_sets
from bot.errors import UserError
from bot.records import SavedDeck
from bot.services.decks.checks import DeckCheck
from bot.services.decks.saved import starter_deck
from rules.ai import BUDGET, PLAYERS, Player, Seat
from rules.ai.simulation import Z_95, BrokenInvariantError, Played, Report, play_games, play_starters, wilson
from rules.core.engine.cards import Deck
from rules.core.formats import Format
from rules.core.game import AnyGame
from rules.games import GAMES

LOOKS = 5
"""How many times `--until` tests the score. Each test gets an equal share of the 5% error rate."""
Z_EACH_LOOK = NormalDist().inv_cdf(1 - 0.025 / LOOKS)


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
        metavar="DECK",
        help="a starter's name or a deck file, given once for each player (default: random legal decks)",
    )
    add_set_option(parser)
    parser.add_argument(
        "--starters", action="store_true", help="every pair of starter decks, with seats and decks swapped"
    )
    parser.add_argument(
        "--budget", type=int, default=BUDGET, metavar="STEPS", help=f"for each decision (default: {BUDGET})"
    )
    parser.add_argument(
        "--until",
        type=float,
        metavar="RATE",
        help="stop once the first player's win rate is clearly above or below this, as in 0.6",
    )
    parser.add_argument("--check", action="store_true", help="assert the invariants at every step")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def _players(written: str) -> list[Player]:
    names = [name.strip().lower() for name in written.split(",")]
    if len(names) != 2 or not all(name in PLAYERS for name in names):
        raise UserError(f"--players takes two of {', '.join(PLAYERS)}, as in random,normal.")
    return [PLAYERS[name] for name in names]


def _deck(game: AnyGame, name: str) -> Deck:
    """A starter's name means the starter. A file of that name can be given as ./NAME."""
    try:
        if "/" not in name:
            return starter_deck(game, name)
    except UserError as error:
        if name != "-" and not os.path.lexists(name):
            raise UserError(f"{error} No file has that name either.") from None
    reading = deck_list(game, name)
    if problems := (*reading.unread, *reading.illegal):
        raise UserError("\n".join([f"{name} is not a legal {game.name} deck:", *map(str, problems)]))
    return DeckCheck.under(
        SavedDeck(game=game.key, deck=Deck(name, reading.cards)), None, game, Format()
    ).for_computer(game)


def _decks(game: AnyGame, names: list[str]) -> list[Deck]:
    if len(names) not in (0, 2):
        raise UserError("Give --deck twice, once for each player, or not at all.")
    decks = {name: _deck(game, name) for name in dict.fromkeys(names)}  # standard input can be read only once
    return [decks[name] for name in names]


class _Stopwatch:
    """The processor time of the players' slowest decision and slowest turn."""

    def __init__(self) -> None:
        self.decision = self.turn = 0.0
        self._turn = 0
        self._so_far = [0.0, 0.0]

    def timing(self, player: Player) -> Player:
        def timed(seat: Seat, rng: Random) -> Sequence[int]:
            started = time.process_time()
            picks = player(seat, rng)
            seconds = time.process_time() - started
            if seat.turn != self._turn:
                self._turn, self._so_far = seat.turn, [0.0, 0.0]
            self._so_far[seat.number] += seconds
            self.decision, self.turn = max(self.decision, seconds), max(self.turn, *self._so_far)
            return picks

        return timed


def _refuse_nonsense(options: argparse.Namespace) -> None:
    if options.games < 1:
        raise UserError("--games must be 1 or more.")
    if options.budget < 1:
        raise UserError("--budget must be 1 or more.")
    if options.until is not None and not 0 < options.until < 1:
        raise UserError("--until takes a rate between 0 and 1, as in 0.6.")
    if options.starters and options.deck:
        raise UserError("Give --starters or --deck, not both.")


def _games(game: AnyGame, players: list[Player], options: argparse.Namespace) -> Iterator[Played]:
    count, seed, checked, budget = options.games, options.seed, options.check, options.budget
    if options.starters:
        return play_starters(game, players, count, seed, checked=checked, budget=budget)
    decks = _decks(game, options.deck)
    return play_games(game, players, count, seed, decks=decks, checked=checked, budget=budget)


def _verdict(report: Report, rate: float) -> str:
    low, high = wilson(report.wins[0], report.games, Z_EACH_LOOK)
    return "above" if low > rate else "below" if high < rate else "unsettled"


def main(options: argparse.Namespace) -> int:
    _refuse_nonsense(options)
    game, report, stopwatch = with_sets(GAMES[options.game], options.set), Report(), _Stopwatch()
    games = _games(game, [stopwatch.timing(player) for player in _players(options.players)], options)
    looks = {options.games * look // LOOKS for look in range(1, LOOKS + 1)} if options.until else set()
    started = time.process_time()
    try:
        # disable=None shows the bar on a terminal only.
        for played in tqdm(games, total=options.games, unit="game", disable=None, leave=False):
            report.add(played)
            if report.games in looks and _verdict(report, options.until) != "unsettled":
                break
    except BrokenInvariantError as error:
        raise UserError(f"An invariant broke {error}.") from None
    interval = wilson(report.wins[0], report.games, Z_EACH_LOOK if options.until else Z_95)
    figures: dict[str, Any] = {
        "games": report.games,
        "finished": report.finished,
        "wins": report.wins,
        "draws": report.draws,
        "win_rate": round(report.wins[0] / report.games, 3),
        "interval": [round(end, 3) for end in interval],
        **({"verdict": _verdict(report, options.until)} if options.until else {}),
        "decisions": report.decisions,
        "cpu_seconds": round(time.process_time() - started, 3),
        "slowest_decision": round(stopwatch.decision, 3),
        "slowest_turn": round(stopwatch.turn, 3),
        "digest": report.digest,
        "abilities": len(game.ability_keys),
        "abilities_fired": len(game.ability_keys & report.fired),
    }
    print(json.dumps(figures) if options.json else "\n".join(f"{k:<16} {v}" for k, v in figures.items()))
    return 0 if report.finished == report.games else 1
