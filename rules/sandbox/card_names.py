"""Reads a typed list of cards. Each name is found as /card finds it."""

import re
from collections.abc import Callable

from rules.core.engine.cards import Card
from rules.core.game import AnyGame
from rules.core.layouts import BLANKS, LayoutError
from rules.core.text.wording import listed_briefly, shortened
from rules.decklists.counts import copies, splits
from rules.games import GAMES
from rules.lookup.catalogue import Found, catalogue
from rules.lookup.catalogue.folding import key
from rules.sandbox.tables import with_blanks

MOST_NAMES = 60
"""In one list."""

_VERSUS = re.compile(r"\s(?:vs?\.?|versus|against)\s", re.IGNORECASE)
_AND = re.compile(r"\s(?:and|&)\s", re.IGNORECASE)
_MOST_JOINED = 3
"""How many parts of one name an "and" may join."""


def _blank(game: AnyGame, text: str) -> Card | None:
    name = key(re.sub(r"(?i)^(an?|the) | cards?$", "", text)).removesuffix("s")
    cards = with_blanks(game).pool.cards
    return next((card for card in (cards[each] for each in BLANKS) if key(card.name) == name), None)


def _counted(game: AnyGame, text: str, find: Callable[[str], Found]) -> list[Card]:
    for split in splits(text):
        if (count := copies(split.count)) and (card := _blank(game, split.name) or find(split.name).card):
            # A bare number after a name is a level if the card has that level, as in "vesper 2".
            is_bare = text.removeprefix(split.name).strip() == split.count
            level = catalogue(game).find(text).card if is_bare else None
            return [level] if level and level is not card and level.name == card.name else [card] * count
    return []


def _found(game: AnyGame, text: str) -> list[Card]:
    return _counted(game, text, catalogue(game).find)


def read(game: AnyGame, text: str) -> list[Card]:
    """The copies of one card, or none if nothing is known of the name."""
    if cards := _found(game, text):
        return cards
    here = catalogue(game)
    if not here.find(text).suggestions:
        for other in (each for each in GAMES.values() if each.key != game.key):
            if cards := _found(other, text):
                raise LayoutError(f"{cards[0].name} is a {other.name} card, and this sandbox is {game.name}.")
    if cards := _counted(game, text, here.look_up):
        return cards
    for split in splits(text):
        if near := [card.title for card in here.look_up(split.name).suggestions]:
            raise LayoutError(f"“{shortened(text)}” could be {listed_briefly(near)}.")
    return []


def _apart(game: AnyGame, text: str) -> list[str]:
    """An "and" parts two names, unless it is in one."""
    parts, names = _AND.split(text), list[str]()
    if len(parts) == 1 or len(parts) > MOST_NAMES:
        return parts
    while parts:
        lengths = range(min(len(parts), _MOST_JOINED), 1, -1)
        length = next((n for n in lengths if _is_one_name(game, " & ".join(parts[:n]))), 1)
        names.append(" & ".join(parts[:length]))
        del parts[:length]
    return names


def _is_one_name(game: AnyGame, text: str) -> bool:
    return any(len(_AND.split(card.name)) == len(_AND.split(text)) for card in _found(game, text))


def names_in(game: AnyGame, text: str) -> list[str]:
    lines = [line.strip(" \t-•") for line in text.splitlines()]
    parts = [
        part
        for line in lines
        for part in ([line] if catalogue(game).named(line) else re.split(r"[,;，、]| \+ ", line))
    ]
    names = [name.strip() for part in parts for name in _apart(game, part) if name.strip()]
    if len(names) > MOST_NAMES:
        raise LayoutError(f"A list may name {MOST_NAMES} cards at most.")
    return names


def sides_of(text: str) -> list[str]:
    """The cards after "vs" are the second seat's."""
    return _VERSUS.split(text, maxsplit=1)


def cards_known(game: AnyGame, text: str) -> int:
    """How well a list fits the game. An exact name counts double."""
    names = [name for side in sides_of(text) for name in names_in(game, side)]
    found = ([catalogue(game).look_up(split.name) for split in splits(name)] for name in names)
    return sum(max((1 + (each.tier == 0) for each in tries if each.card), default=0) for tries in found)
