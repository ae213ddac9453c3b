"""Has the printed text of some of a set's cards and definitions read, and leaves the rest as they are."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from rules.core.engine.cards import CardSet
from rules.core.game import AnyGame
from rules.core.set_format import definitions, sheet_definitions
from rules.core.set_format.printed import checksum, is_only_printed
from rules.core.set_format.problems import SetProblem, SetProblemsError, Where

Data = dict[str, Any]

_NOT_ASKED = [{"words": "", "why": ""}]


def entries(data: Mapping[str, Any]) -> dict[Where, Data]:
    return {
        (table, index): entry
        for table, written in data.items()
        if isinstance(written, list)
        for index, entry in enumerate(written)
        if isinstance(entry, dict)
    }


def is_definition(where: Where) -> bool:
    return where[0] in sheet_definitions.LABELS


def printed_tables(data: Mapping[str, Any]) -> dict[Where, Data]:
    """Those that have printed text. The data need not be valid."""
    found: dict[Where, Any] = {
        (kind, word): table
        for kind in sheet_definitions.LABELS
        for word, table in definitions.tables(data, kind)
    }
    for where, entry in entries(data).items():
        found |= {where: entry} | {
            (*where, key): each for key, each in entry.items() if isinstance(each, dict)
        }
    return {
        where: table
        for where, table in found.items()
        if table.get("printed") and isinstance(table["printed"], str)
    }


def _checksum(game: AnyGame, where: Where, table: Mapping[str, Any]) -> str:
    rows = game.sheet_rows
    keys = sheet_definitions.RULE_KEYS if is_definition(where) else (*rows.rule_keys, *rows.added_to)
    return checksum(table, keys)


def is_as_read(game: AnyGame, where: Where, table: Mapping[str, Any]) -> bool:
    """Whether its rules came from its printed text. An author may have edited either since, in TOML."""
    return "checksum" in table and table["checksum"] == _checksum(game, where, table)


def with_no_rules(game: AnyGame, data: Data, problems: list[SetProblem]) -> Iterator[Where]:
    """The tables of a TOML file that have only printed text. Each card is given its by-hand abilities."""
    for where, table in printed_tables(data).items():
        if is_definition(where):
            yield from [where] * is_only_printed(table)
        elif not table.keys() & set(game.sheet_rows.rule_keys):
            try:
                table.update(game.sheet_rows.by_hand(str(where[0]), table))
            except ValueError as error:
                problems.append(SetProblem((*where, "timing"), str(error)))
            except (TypeError, AttributeError):  # a key is of the wrong type, which compiling reports
                continue
            else:
                yield where


def _read(game: AnyGame, data: Data, wanted: Collection[Where]) -> Data:
    read = deepcopy(data)
    for where, table in printed_tables(read).items():
        if where not in wanted:
            table["keep_by_hand"] = True
        if table.get("keep_by_hand") and is_definition(where) and is_only_printed(table):
            table["unread"] = _NOT_ASKED  # so that no card which uses it is read
    read = game.read_printed(read)
    after = printed_tables(read)
    for where, table in printed_tables(data).items():
        if where not in wanted or table.get("keep_by_hand"):
            for key in ("keep_by_hand", "unread"):
                after[where].pop(key, None)
                after[where] |= {key: table[key]} if key in table else {}
    return read


def _take_back(data: Data, read: Data, problems: Sequence[SetProblem], wanted: Collection[Where]) -> bool:
    """Puts each card whose reading is not valid back to being played by hand."""
    before, after, found = printed_tables(data), printed_tables(read), False
    for problem in problems:
        where = next((each for each in (problem.where[:3], problem.where[:2]) if each in wanted), ())
        if where in before and not is_definition(where):
            table, found = after[where], True
            within = {key: each for key, each in table.items() if (*where, key) in after}
            table.clear()
            table |= before[where] | within
            table["unread"] = [{"words": table["printed"], "why": problem.text}]
    return found


def compiled(
    game: AnyGame, data: Data, wanted: Collection[Where], untouched: Collection[Where] = ()
) -> CardSet[Any]:
    """The set, with the printed text of the wanted tables read. Raises `SetProblemsError`."""
    try:
        read = _read(game, data, wanted) if wanted else data
    except (TypeError, AttributeError, LookupError, ValueError):
        game.compile_set(data)  # the reader expects valid stats, and this says which are not
        raise
    try:
        return _compile(game, read, wanted, untouched)
    except SetProblemsError as error:
        if not _take_back(data, read, error.problems, wanted):
            raise
    return _compile(game, read, wanted, untouched)


def _compile(
    game: AnyGame, data: Data, wanted: Collection[Where], untouched: Collection[Where]
) -> CardSet[Any]:
    game.sheet_rows.make_playable(data)
    for where, table in printed_tables(data).items():
        if where in wanted:
            table["checksum"] = _checksum(game, where, table)
    try:
        return game.compile_set(data)
    except SetProblemsError as error:
        if any(each.where[:2] not in untouched or each.where[:3] in wanted for each in error.problems):
            raise
    return game.compile_set(data, stored=True)
