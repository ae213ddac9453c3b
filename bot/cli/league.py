"""Standings and Swiss pairings for an event played on paper."""

import argparse
import json
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, product
from typing import NamedTuple

from bot.cli.files import contents
from bot.errors import UserError
from rules.core.text.wording import did_you_mean, listed
from rules.league import swiss
from rules.league.paper import MOST_BYTES, EventFileError, Names, Roster, read_results
from rules.league.results import Played, meetings
from rules.league.standings import standings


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
    active = named = _players(played)
    if roster:
        with _reading(options.roster) as notes:
            active, notes[:] = roster.players(names)
    event = _Event(played, active, _without(named, active))
    if typos := list(_typos(played, active if roster else [], names)):
        raise UserError("\n".join(typos))
    for note in _changes(event, has_roster=bool(options.roster)):
        _note(note)
    options.show(event, as_json=options.json)
    return 0


def _typos(played: Sequence[Played[str]], roster: list[str], names: Names) -> Iterator[str]:
    """Warns when a name appears just as a similar one vanishes: a typo would split a player's results."""
    rounds = groupby(played, key=lambda match: match.round)
    fields = {f"round {number}": _players(list(matches)) for number, matches in rounds}
    fields["the roster"] = roster
    known: list[str] = []
    for where, present in fields.items():
        new, absent = _without(present, known), _without(known, present)
        for player, other in product(new, absent):
            together = ({player, other} <= set(field) for field in fields.values())
            if names.look_mistyped(player, other) and not any(together):
                yield (
                    f"{player!r} is new in {where}, and {other!r} is missing. If they are one player, spell "
                    "them alike. If not, add a surname or a number to one."
                )
        known += new


def _changes(event: _Event, *, has_roster: bool) -> Iterator[str]:
    """Notes on the players who are dropped or enter late."""
    known: list[str] = []
    present: list[str] = []
    for number, matches in groupby(event.played, key=lambda match: match.round):
        present = _players(list(matches))
        new, absent = _without(present, known), _without(known, present)
        for player in new if known else ():
            yield f"{player} first plays in round {number}{did_you_mean(player, absent) or '.'}"
        known += new
    if absent := _without(_without(known, present), event.dropped):
        advice = "" if has_roster else " To drop players, give a --roster."
        yield f"No result in round {event.last_round}: {listed(absent)}.{advice}"
    if event.dropped:
        yield f"Not on the roster, so dropped: {listed(event.dropped)}."
    for player in _without(event.active, known) if known else ():
        yield f"{player} has no results, and so enters late{did_you_mean(player, event.dropped) or '.'}"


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


def _players(played: Sequence[Played[str]]) -> list[str]:
    return list(dict.fromkeys(name for match in played for name in (match.player, match.opponent) if name))


def _without(players: Sequence[str], others: Sequence[str]) -> list[str]:
    unwanted = set(others)
    return [player for player in players if player not in unwanted]


def _show_standings(event: _Event, *, as_json: bool) -> None:
    """Print the standings, with their tiebreakers."""
    table = standings(event.active + event.dropped, event.played)
    if as_json:
        keys = ("player", "points", "omw", "gw", "ogw")
        rows = [{key: getattr(row, key) for key in keys} for row in table]
        print(json.dumps({"standings": rows}, default=float))
        return
    print(f"Standings after round {event.last_round}\n" if event.played else "No results yet\n")
    lines = [
        (
            str(rank),
            row.player + " (dropped)" * (row.player in event.dropped),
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
    pairs, bye = swiss.pair(event.active, event.played)
    met = meetings(event.played)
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
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
