"""Standings and Swiss pairings for an event played on paper."""

import argparse
import json
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from bot.cli.files import contents
from bot.errors import UserError
from rules.league import swiss
from rules.league.paper import MOST_BYTES, EventFileError, Names, Roster, read_results
from rules.league.paper.attendance import changes, players_of, typos, without
from rules.league.results import Played, meetings
from rules.league.standings import standings

MOST_TYPOS = 1000
MOST_PAIRED = 4096
MOST_PAIRING_SIZE = 125_000
"""The players, times the most opponents that one has had. The matching has twice as many edges."""


class _Event(NamedTuple):
    played: list[Played[str]]
    active: list[str]
    dropped: list[str]

    @property
    def last_round(self) -> int:
        return max((match.round for match in self.played), default=0)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    for name, show in (("standings", _show_standings), ("pair", _show_pairings)):
        action = actions.add_parser(name, help=show.__doc__, description=show.__doc__)
        action.add_argument(
            "file",
            metavar="FILE",
            help="a CSV or xlsx file with the columns round, player, opponent, wins, losses and draws",
        )
        action.add_argument("--roster", metavar="FILE", help="the players who are still in, a name a line")
        action.add_argument("--json", action="store_true", help="print JSON in place of a table")
        action.set_defaults(show=show)


def main(options: argparse.Namespace) -> int:
    names, roster = Names(), None
    if options.roster:
        with _reading(options.roster):
            roster = Roster(contents(options.roster, MOST_BYTES))
    with _reading(options.file) as notes:
        played, notes[:] = read_results(
            contents(options.file, MOST_BYTES), names, roster.written if roster else ()
        )
    active = named = players_of(played)
    if roster:
        with _reading(options.roster) as notes:
            active, notes[:] = roster.players(names)
    event = _Event(played, active, without(named, active))
    if misspelt := list(islice(typos(played, active if roster else [], names), MOST_TYPOS + 1)):
        misspelt[MOST_TYPOS:] = ["More names look misspelt. Correct these first."] * (
            len(misspelt) > MOST_TYPOS
        )
        raise UserError("\n".join(misspelt))
    for note in changes(played, active, event.dropped, has_roster=bool(options.roster)):
        _note(note)
    options.show(event, as_json=options.json)
    return 0


@contextmanager
def _reading(file: str) -> Iterator[list[str]]:
    """Prefixes the file's name to errors raised in the block, and to notes added to the yielded list."""
    notes: list[str] = []
    try:
        yield notes
    except EventFileError as error:
        raise UserError("\n".join(f"{file}: {problem}" for problem in error.problems)) from None
    for note in notes:
        _note(f"{file}: {note}")


def _note(text: str) -> None:
    print(text, file=sys.stderr)


def _show_standings(event: _Event, *, as_json: bool) -> None:
    """Print the standings, with their tiebreakers."""
    table = standings(event.active + event.dropped, event.played)
    if as_json:
        keys = ("player", "points", "omw", "gw", "ogw")
        rows = [{key: getattr(row, key) for key in keys} for row in table]
        print(json.dumps({"standings": rows}, default=float))
        return
    print(f"Standings after round {event.last_round}\n" if event.played else "No results yet\n")
    dropped = set(event.dropped)
    lines = [
        (
            str(rank),
            row.player + " (dropped)" * (row.player in dropped),
            str(row.points),
            f"{row.wins}-{row.losses}-{row.draws}",
            *(f"{float(share):.2%}" for share in (row.omw, row.gw, row.ogw)),
        )
        for rank, row in enumerate(table, 1)
    ]
    _print_table([("Rank", "Player", "Points", "W-L-D", "OMW", "GW", "OGW"), *lines], "><>>>>>")


def _show_pairings(event: _Event, *, as_json: bool) -> None:
    """Pair the next Swiss round."""
    if not event.active:
        raise UserError("There are no results yet. To pair round one, list the players in a --roster FILE.")
    met = meetings(event.played)
    if event.played:
        _require_pairable(event.active, Counter(player for player, _ in met))
    pairs, bye = swiss.pair(event.active, event.played)
    if rematches := [f"{first} and {second}" for first, second in pairs if met[first, second]]:
        _note(f"Every possible pairing has a rematch. These meet again: {'; '.join(rematches)}.")
    if as_json:
        print(json.dumps({"pairs": pairs, "bye": bye}))
        return
    points = {row.player: str(row.points) for row in standings(event.active, event.played)}
    lines = [
        (str(table), first, points[first], second, points[second])
        for table, (first, second) in enumerate(pairs, 1)
    ]
    if bye:
        lines.append(("Bye", bye, points[bye], "", ""))
    print(f"Round {event.last_round + 1}\n")
    _print_table([("Table", "Player", "Points", "Opponent", "Points"), *lines], "><><>")


def _require_pairable(players: Sequence[str], opponents: Counter[str]) -> None:
    """The time that a matching takes grows faster than the field."""
    busiest = max(players, key=opponents.__getitem__)
    most = min(MOST_PAIRED, MOST_PAIRING_SIZE // max(1, opponents[busiest]))
    if len(players) > most:
        why = f" once someone has had {opponents[busiest]:,} opponents, as {busiest} has" * (
            most < MOST_PAIRED
        )
        raise UserError(
            f"{len(players):,} players are too many to pair. The limit is {most:,}{why}. "
            "Pair a part of the field at a time, each with its own --roster."
        )


def _print_table(lines: Sequence[Sequence[str]], alignments: str) -> None:
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = zip(line, alignments, widths, strict=True)
        print(
            "  ".join(
                f"{cell:{side}{width + len(cell) - _width(cell)}}" for cell, side, width in cells
            ).rstrip()
        )


def _width(text: str) -> int:
    """The width in terminal columns. A Chinese or Japanese character takes two."""
    return (
        len(text)
        if text.isascii()
        else sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
    )
