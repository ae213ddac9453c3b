"""The keywords, statuses, counters and card types that sets define, as entries beside the rulebook's."""

import zlib
from collections.abc import Mapping

from rules.core.engine.cards import Card, Definition
from rules.core.engine.derived import once_each
from rules.core.game import AnyGame
from rules.lookup.rulebook import Entry, Source


def kind_of(word: Definition) -> str:
    return "card type" if word.kind == "type" else word.kind


def title_of(word: Definition) -> str:
    return f"{word.name} ({kind_of(word)})"


def explained(word: Definition) -> str:
    """An author's reminder may be loose, so what the engine does follows it."""
    if word.reminder in ("", word.meaning):
        return word.meaning
    return f"{word.reminder}\nAs played here: {word.meaning}"


def reminders(card: Card) -> list[str]:
    """A line for each of the set's own words that the card uses."""
    return [f"{title_of(word)}: {word.reminder or word.meaning}" for word in card.definitions]


def _id(set_name: str, word: Definition) -> str:
    """It travels in buttons, so it stays the same when the set is replaced."""
    return f"word-{zlib.crc32(f'{set_name} {word.kind} {word.name}'.casefold().encode()):x}"


@once_each
def entries(game: AnyGame) -> Mapping[str, Entry]:
    found = (
        Entry(
            id=_id(card_set.name, word),
            title=title_of(word),
            text=explained(word),
            source=Source.SET,
            terms=(word.name,),
            defined_in=card_set.name,
        )
        for card_set in game.pool.sets
        for word in card_set.definitions
    )
    return {entry.id: entry for entry in found}
