"""A set file, read and checked against the sets that it is to join."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from rules.core.effects.language import as_key
from rules.core.engine.cards import MARK_KINDS, Card, CardSet, Pool
from rules.core.game import AnyGame
from rules.core.set_format.problems import SetProblem, SetProblemsError, Where
from rules.sets.problems import MOST_BYTES, MOST_CARDS, TOO_LARGE, BadSetError, refusal
from rules.sets.sources import Source, Spreadsheet, Toml, entries
from rules.sets.upgrading import with_replacements
from rules.spreadsheets.cells import legible
from rules.spreadsheets.files import kind_of, text_of

LONGEST_NAME = 40

_COPY_MARKS = re.compile(r"(?: ?\(\d+\)| - Sheet ?\d+)+$")
_TOML_TABLE = re.compile(r"^\[\[\w+\]\]\s*$", re.MULTILINE)
_IDENTIFYING = ("id", "number", "name")
_NO_IDS = ("name", "character")
_MOST_RETRIES = 4
_MOST_COPIES = 25


@dataclass(frozen=True, slots=True)
class ParsedSet:
    game: AnyGame
    """With the set in its pool, in place of any that it replaces."""
    card_set: CardSet[Any]
    notes: tuple[str, ...]


def read(game: AnyGame, filename: str, content: bytes, name: str = "") -> ParsedSet:
    """Raises `BadSetError` with all that is wrong."""
    source = _source(game, filename, content, " ".join(legible(name).split()))
    _within_limit(len(entries(source.data)))
    set_name = str(source.data.get("name", ""))
    others = [each for each in game.pool.sets if each.name.casefold() != set_name.casefold()]
    set_problems = list(_name_problems(game, set_name))
    try:
        card_set: CardSet[Any] | None = game.compile_set(source.data)
    except SetProblemsError as error:
        set_problems += with_replacements(game, source.data, error.problems)
        card_set = _valid_part(game, source.data, error.problems)
    if card_set:
        _within_limit(len(card_set.cards))
        set_problems += _pool_conflicts(others, game, card_set, source.data, source.names())
    if problems := source.problems(set_problems):
        raise refusal(problems, source.unit, source.clues)
    if not card_set or not card_set.cards:
        raise BadSetError("That set has no cards.")
    return ParsedSet(game.with_sets([*others, card_set]), card_set, tuple(source.notes))


def conflicts(game: AnyGame, card_set: CardSet[Any]) -> list[str]:
    """What keeps a set that has been read from joining the game's pool, in place of any of its name."""
    others = [each for each in game.pool.sets if each.name.casefold() != card_set.name.casefold()]
    return [
        problem.text
        for problem in _pool_conflicts(others, game, card_set, game.stored_data(card_set.source), set())
    ]


def beside(game: AnyGame, card_set: CardSet[Any]) -> CardSet[Any]:
    """The set under a name and ids that are free, so that it replaces nothing."""
    names = {each.name.casefold() for each in game.pool.sets}
    taken = {card.casefold() for card in game.pool.cards}
    data = game.stored_data(card_set.source)
    for number in range(2, _MOST_COPIES):
        name = f"{card_set.name[: LONGEST_NAME - 3].strip()} {number}"
        if name.casefold() in names:
            continue
        copy = data | {"name": name}
        if "code" in game.set_model.model_fields:
            copy["code"] = (
                f"{re.sub('[^A-Z0-9]', '', card_set.cards[0].id.upper().split('-')[0])[:5]}X{number}"
            )
        written = (table.get("id") for table in _Places(data).tables.values())
        ids = {each: f"{each[:34]}-V{number}" for each in written if str(each).casefold() in taken and each}
        with suppress(SetProblemsError):
            renamed = game.compile_set(_with_ids(copy, ids))
            if not conflicts(game, renamed):
                return renamed
    raise BadSetError(
        "I cannot give that set ids of its own. Change them in the file, and add it with name:."
    )


def _with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """Cards mention each other by id too. An id may also be its card's name, which stays."""
    if isinstance(value, dict):
        return {key: each if key in _NO_IDS else _with_ids(each, ids) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_ids(each, ids) for each in value]
    return ids.get(value, value) if isinstance(value, str) else value


def _source(game: AnyGame, filename: str, content: bytes, name: str) -> Source:
    if len(content) > MOST_BYTES:
        raise BadSetError(TOO_LARGE)
    path = PurePosixPath(legible(filename))
    stem = _COPY_MARKS.sub("", " ".join(path.stem.replace("_", " ").split()))
    from_file = stem[:LONGEST_NAME].strip() or "Custom set"
    if not kind_of(content) and (path.suffix.lower() == ".toml" or _TOML_TABLE.search(text_of(content))):
        return Toml(content, name, from_file)
    return Spreadsheet(game.sheet, content, name or from_file)


def _within_limit(cards: int) -> None:
    if cards > MOST_CARDS:
        raise BadSetError(f"That set has over {MOST_CARDS:,} cards, which is the limit. Split it in two.")


def _name_problems(game: AnyGame, name: str) -> Iterator[SetProblem]:
    if not 0 < len(name) <= LONGEST_NAME:
        yield SetProblem(("name",), f"a set's name has 1 to {LONGEST_NAME} characters")
    for each in game.built_in.pool.sets:
        if each.name.casefold() == name.casefold():
            yield SetProblem(
                ("name",), f"{each.name} is the name of a built-in set, so give this one another"
            )


def _valid_part(game: AnyGame, data: dict[str, Any], problems: Sequence[SetProblem]) -> CardSet[Any] | None:
    """The set without its invalid cards, so that the rest can still be checked against the pool."""
    for _ in range(_MOST_RETRIES):
        invalid = {problem.where[:2] for problem in problems}
        data = {
            key: [each for index, each in enumerate(value) if (key, index) not in invalid]
            if isinstance(value, list)
            else value
            for key, value in data.items()
        }
        try:
            return game.compile_set(data)
        except SetProblemsError as error:
            problems = error.problems
    return None


def _pool_conflicts(
    others: Sequence[CardSet[Any]],
    game: AnyGame,
    card_set: CardSet[Any],
    data: dict[str, Any],
    names: set[str],
) -> Iterator[SetProblem]:
    cards = {card.id: card for card in card_set.cards}
    places = _Places(data)
    taken = {card.id.casefold(): (card, each.name) for each in others for card in each.cards}
    for card in card_set.cards:
        owner, set_name = taken.setdefault(card.id.casefold(), (card, "this set"))
        if owner is not card:
            yield SetProblem(
                places.of_id(card), f"the id {card.id} already belongs to {owner.title} in {set_name}"
            )
    yield from _mark_conflicts(others, card_set, data)
    # A card that was left out as invalid would also look unknown to the cards that refer to it.
    left_out = names - {card.name for card in card_set.cards} - {""}
    for card_id, text in game.pool_problems(Pool([*others, card_set]), card_set):
        if not any(name in text for name in left_out):
            yield SetProblem(places.of_mention(cards[card_id], text), text)


def _mark_conflicts(
    others: Sequence[CardSet[Any]], card_set: CardSet[Any], data: dict[str, Any]
) -> Iterator[SetProblem]:
    """A match knows a status or a counter by its name alone, so a name can have only one meaning."""
    taken = {
        as_key(word.name): (word, each.name)
        for each in others
        for word in each.definitions
        if word.kind in MARK_KINDS
    }
    for word in card_set.definitions:
        if word.kind not in MARK_KINDS or as_key(word.name) not in taken:
            continue
        theirs, set_name = taken[as_key(word.name)]
        differs = (theirs.name, theirs.kind, theirs.meaning) != (word.name, word.kind, word.meaning)
        if differs or (word.by_hand and theirs.printed != word.printed):
            written = next(key for key in data[word.kind] if as_key(key) == as_key(word.name))
            yield SetProblem(
                (word.kind, written),
                f"{set_name} has a different {theirs.kind} called {theirs.name}, "
                "so copy its name and definition exactly, or choose another name",
            )


class _Places:
    """Finds the entry that a card was compiled from, or the table within one."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.tables = entries(data)
        for where, entry in list(self.tables.items()):
            self.tables |= {(*where, key): part for key, part in entry.items() if isinstance(part, dict)}
        self._holders: dict[str | int, Where] = {}
        for where, table in self.tables.items():
            for key in _IDENTIFYING:
                if isinstance(table.get(key), str | int):
                    self._holders.setdefault(table[key], where)

    def of_id(self, card: Card) -> Where:
        where, table = self._of(card)
        return (*where, *[key for key in _IDENTIFYING if key in table][:1])

    def of_mention(self, card: Card, message: str) -> Where:
        where, table = self._of(card)
        quoted = [key for key, value in table.items() if isinstance(value, str) and repr(value) in message]
        return (*where, *quoted[-1:])

    def _of(self, card: Card) -> tuple[Where, dict[str, Any]]:
        digits = re.findall(r"\d+$", card.id)
        clues = (card.id, *map(int, digits), *digits, card.name)
        where = next((self._holders[clue] for clue in clues if clue in self._holders), ())
        return where, self.tables.get(where, {})
