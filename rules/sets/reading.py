"""A set file, read and checked against the sets that it is to join."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from rules.core.effects.language import as_key
from rules.core.engine.cards import MARK_KINDS, Card, CardSet, Pool
from rules.core.game import AnyGame
from rules.core.set_format.problems import SetProblem, SetProblemsError, Where
from rules.lookup.catalogue.folding import words
from rules.sets.printed_text import compiled, entries
from rules.sets.problems import MOST_BYTES, MOST_CARDS, TOO_LARGE, BadSetError, refusal
from rules.sets.sources import Source, Spreadsheet, Toml
from rules.sets.upgrading import with_replacements
from rules.sets.wrong_game import require_right_sheet, require_right_tables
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
    changed: tuple[str, ...] = ()
    """After an edit, the `key_of` each row that was made again, starting with the one that was edited."""


def read(game: AnyGame, filename: str, content: bytes, name: str = "") -> ParsedSet:
    """Raises `BadSetError` with all that is wrong."""
    return checked(game, _source(game, filename, content, " ".join(legible(name).split())))


def file_stem(name: str) -> str:
    """ASCII, since Discord drops other letters, and would then not find the attachment."""
    plain = [word for word in words(name) if word.isascii()]
    return "-".join(
        plain if len(plain) == len(words(name)) > 0 else [*plain, f"{zlib.crc32(name.encode()):x}"]
    )


def checked(game: AnyGame, source: Source) -> ParsedSet:
    _within_limit(len(entries(source.data)))
    set_name = str(source.data.get("name", ""))
    others = [each for each in game.pool.sets if each.name.casefold() != set_name.casefold()]
    set_problems = list(_name_problems(game, set_name))
    try:
        card_set: CardSet[Any] | None = compiled(game, source.data, source.to_read, source.untouched)
    except SetProblemsError as error:
        set_problems += with_replacements(game, source.data, error.problems)
        card_set = _valid_part(game, source.data, error.problems)
    if card_set:
        _within_limit(len(card_set.cards))
        set_problems += _pool_conflicts(others, game, card_set, source.data, source.names())
    if problems := source.problems(set_problems):
        raise refusal(problems, source.unit, source.clues)
    if not card_set or not (card_set.cards or card_set.definitions):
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
        if "code" in game.set_model.model_fields and card_set.cards:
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
    # A set's own download has lost its name's capitals and punctuation.
    own = (each.name for each in game.pool.sets if each not in game.built_in.pool.sets)
    from_file = next((each for each in own if file_stem(each) == stem), from_file)
    if not kind_of(content) and (path.suffix.lower() == ".toml" or _TOML_TABLE.search(text_of(content))):
        source = Toml(content, name, from_file)
        require_right_tables(game, source.data)
        return source.with_text_to_read(game)
    require_right_sheet(game, content)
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
    coded: list[tuple[Card, str]] = []
    for card in card_set.cards:
        owner, set_name = taken.setdefault(card.id.casefold(), (card, "this set"))
        if owner is card:
            continue
        if "code" in game.set_model.model_fields and set_name != "this set" and places.is_numbered(card):
            coded.append((card, set_name))
        else:
            advice = "so give this card another"
            yield SetProblem(
                places.of_id(card),
                f"the id {card.id} already belongs to {owner.title} in {set_name}, {advice}",
            )
    if coded:
        yield _same_initials(coded[0][0].id, coded[0][1], has_code="code" in data)
    yield from _mark_conflicts(others, card_set, data)
    # A card that was left out as invalid would also look unknown to the cards that refer to it.
    left_out = names - {card.name for card in card_set.cards} - {""}
    for card_id, text in game.pool_problems(Pool([*others, card_set]), card_set):
        if not any(name in text for name in left_out):
            yield SetProblem(places.of_mention(cards[card_id], text), text)


def _same_initials(card: str, other_set: str, *, has_code: bool) -> SetProblem:
    code, _, number = card.partition("-")
    if has_code:
        return SetProblem(("code",), f"{other_set} already has ids such as {card}, so choose another code")
    return SetProblem(
        ("name",),
        f"a card's id is its set's initials and its number, and {other_set} already has ids such as {card}. "
        f"Give this set a name with other initials, or write its ids in full with a prefix of their own, "
        f"such as {code}2-{number}",
    )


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
        self._prefixes = {str(each.get("id")).rpartition("-")[0].casefold() for each in self.tables.values()}
        self._holders: dict[str | int, Where] = {}
        for where, table in self.tables.items():
            for key in _IDENTIFYING:
                if isinstance(table.get(key), str | int):
                    self._holders.setdefault(table[key], where)

    def of_id(self, card: Card) -> Where:
        where, table = self._of(card)
        return (*where, *[key for key in _IDENTIFYING if key in table][:1])

    def is_numbered(self, card: Card) -> bool:
        """Whether its id was made from the set's code and a bare number."""
        prefix, _, number = card.id.rpartition("-")
        return number.isdecimal() and "-" not in prefix and prefix.casefold() not in self._prefixes

    def of_mention(self, card: Card, message: str) -> Where:
        where, table = self._of(card)
        quoted = [key for key, value in table.items() if isinstance(value, str) and repr(value) in message]
        return (*where, *quoted[-1:])

    def _of(self, card: Card) -> tuple[Where, dict[str, Any]]:
        digits = re.findall(r"\d+$", card.id)
        clues = (card.id, *map(int, digits), *digits, card.name)
        where = next((self._holders[clue] for clue in clues if clue in self._holders), ())
        return where, self.tables.get(where, {})
