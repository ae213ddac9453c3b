"""A sheet of results, a row a match."""

import re
from collections.abc import Collection, Iterable, Iterator

from rules.core.set_format.sheets import Cell, Column, Row
from rules.league.paper.files import MOST_ROWS, reading, refuse_any
from rules.league.paper.names import Names, name_key, too_long
from rules.league.results import Played
from rules.spreadsheets import read
from rules.spreadsheets.cells import BadCell, quoted, whole_number

COLUMNS = (
    Column("round", "from 1", ("rd", "rnd", "round no", "round number"), required=True),
    Column("player", "a name", ("player 1", "player a", "player name", "name"), required=True),
    Column("opponent", "empty for a bye", ("player 2", "player b", "opponent name", "opp"), required=True),
    Column("wins", "games won", ("w", "won", "games won", "game wins"), required=True, whole_number=True),
    Column(
        "losses", "games lost", ("l", "lost", "games lost", "game losses"), required=True, whole_number=True
    ),
    Column("draws", "games drawn", ("d", "drawn", "ties", "games drawn", "game draws"), whole_number=True),
    Column("both_lose", "yes, if neither came", ("both lose", "double loss")),
    Column("how", "filled by the bot's export, whose names are taken to the letter"),
)
_FILLED_BY_A_BYE = 2
"""Cells: the round and the player."""
MOST_GAMES = 999
"""In one cell. Rates are exact fractions, which take ever longer to add as their terms grow."""
_GAMES = ("wins", "losses", "draws")

_ROUND = re.compile(r"^(?:round|rd|r)\.?\s*", re.IGNORECASE)
_NOBODY = re.compile(r"\W*bye\W*|[-–—]+|n/a", re.IGNORECASE)
"""A bye, unless a player has that name."""
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0", "")

_Problem = tuple[Cell, str]


def read_results(
    content: bytes, names: Names, roster: Collection[str] = ()
) -> tuple[list[Played[str]], list[str]]:
    """The matches by round, and notes on what was passed over. Raises `EventFileError` with every fault."""
    with reading(content):
        table = read(content, COLUMNS, MOST_ROWS, fewest_cells=_FILLED_BY_A_BYE)
    problems, bad_cells = table.problems, {cell for cell, _ in table.problems}
    faulty = {cell.row for cell in bad_cells}
    matches: dict[int, Played[str]] = {}
    for row in table.rows:
        for name in _written(row) if "how" in row.cells else ():
            names.add_exact(name)
    players = set(map(name_key, {*roster, *names.exact, *_sure_players(table.rows)}))
    for row in table.rows:
        sides = [names.of(name) for name in _written(row) if not _is_bye(name, row, players)]
        if faults := list(_faults(row, sides)):
            problems += [(cell, clause) for cell, clause in faults if cell not in bad_cells]
        elif row.number not in faulty:
            matches[row.number] = _match(row, sides)
    played = list(_each_once(matches.items(), problems))
    refuse_any(problems)
    return sorted(played, key=lambda match: match.round), table.notes


def _round(row: Row) -> str | BadCell:
    written = row.cells.get("round")
    return whole_number(_ROUND.sub("", written) or written) if written else BadCell("the number is missing")


def _written(row: Row) -> list[str]:
    return [row.cells[column] for column in ("player", "opponent") if column in row.cells]


def _scored(row: Row, *columns: str) -> bool:
    return any(int(row.cells.get(column, 0)) for column in columns)


def _sure_players(rows: Iterable[Row]) -> Iterator[str]:
    """Those in the first column who did what a bye cannot: win or draw a game, or have a bye."""
    for row in rows:
        if "player" in row.cells and (_scored(row, "wins", "draws") or "opponent" not in row.cells):
            yield row.cells["player"]


def _is_bye(name: str, row: Row, players: Collection[str]) -> bool:
    if name == "BYE" == row.cells.get("opponent") and not {"how", *_GAMES} & set(row.cells):
        return True
    return bool(_NOBODY.fullmatch(name)) and name_key(name) not in players


def _missing_opponent(row: Row, player: str) -> str:
    written = row.cells.get("opponent")
    clause = f"the name is missing; {quoted(player)} lost or drew a game, so this is not a bye"
    return f"{clause}. If {quoted(written)} is a player, put them on the roster" if written else clause


def _both_lose(row: Row) -> str:
    return row.cells.get("both_lose", "").casefold()


def _faults(row: Row, sides: list[str]) -> Iterator[_Problem]:
    number = _round(row)
    games = {column: int(row.cells[column]) for column in _GAMES if column in row.cells}
    if isinstance(number, BadCell) or int(number) < 1:
        yield Cell(row.number, "round"), number.why if isinstance(number, BadCell) else "rounds count from 1"
    if not sides or "player" not in row.cells:
        yield Cell(row.number, "player"), "the name is missing"
    elif len(sides) == 2:
        if sides[0] == sides[1]:
            yield Cell(row.number), f"{quoted(sides[0])} is their own opponent"
        for column in ("wins", "losses"):
            if column not in games:
                yield Cell(row.number, column), "the score is missing; write 0 if there were none"
    elif _scored(row, "losses", "draws") and name_key(row.cells["player"]) == name_key(sides[0]):
        yield Cell(row.number, "opponent"), _missing_opponent(row, sides[0])
    if _both_lose(row) not in (*_YES, *_NO):
        yield Cell(row.number, "both_lose"), f"write yes or nothing, and not {quoted(row.cells['both_lose'])}"
    elif _both_lose(row) in _YES and (len(sides) < 2 or games.get("wins") != games.get("losses")):
        yield Cell(row.number, "both_lose"), "both cannot lose a match that has a winner"
    yield from _out_of_range(row, games)


def _out_of_range(row: Row, games: dict[str, int]) -> Iterator[_Problem]:
    for column, count in games.items():
        if count < 0:
            yield Cell(row.number, column), f"a score cannot be negative, and this is {count}"
        elif count > MOST_GAMES:
            yield Cell(row.number, column), f"a score counts games, up to {MOST_GAMES}, and this is {count}"
    for column in ("player", "opponent"):
        if clause := too_long(row.cells.get(column, "")):
            yield Cell(row.number, column), clause


def _match(row: Row, sides: list[str]) -> Played[str]:
    number, (player, *opponent) = _round(row), sides
    assert isinstance(number, str)
    if not opponent:
        return Played(int(number), player, None)
    wins, losses, draws = (int(row.cells.get(column, 0)) for column in _GAMES)
    return Played(int(number), player, opponent[0], wins, losses, draws, _both_lose(row) in _YES)


def _each_once(matches: Iterable[tuple[int, Played[str]]], problems: list[_Problem]) -> Iterator[Played[str]]:
    """A match may be listed from both sides, if they agree."""
    seen: dict[tuple[int, str], tuple[int, Played[str]]] = {}
    for row, match in matches:
        players = [player for player in (match.player, match.opponent) if player is not None]
        earlier = {player: seen[match.round, player] for player in players if (match.round, player) in seen}
        at, other = earlier.get(match.player, (0, None))
        if other and (other.player, other.opponent) == (match.opponent, match.player):
            turned = other.losses, other.wins, other.draws, other.both_lose
            if turned != (match.wins, match.losses, match.draws, match.both_lose):
                clause = f"{_score(match)}, but row {at} says that {_score(other)}"
                problems.append((Cell(row), clause))
            seen[match.round, match.player] = row, match
            continue
        for player, (at, _) in earlier.items():
            problems.append(
                (Cell(row), f"{quoted(player)} already plays in round {match.round}, in row {at}")
            )
        seen |= {(match.round, player): (row, match) for player in players if player not in earlier}
        yield match


def _score(match: Played[str]) -> str:
    return (
        f"{quoted(match.player)} went {match.wins}-{match.losses}-{match.draws}"
        + " and both lost" * match.both_lose
    )
