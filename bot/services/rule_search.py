"""Finds the rules that answer a question."""

from collections.abc import Iterable, Sequence

from rules.core.game import AnyGame
from rules.reference import Entry, entries


def answers(game: AnyGame, question: str, extra: Sequence[Entry] = ()) -> list[Entry]:
    words = {word for word in question.lower().split() if len(word) > 3}
    return [e for e in (*extra, *entries(game).values()) if words & set(e.title.lower().split())][:5]


def best_game(games: Iterable[AnyGame], question: str) -> AnyGame | None:
    return next((game for game in games if answers(game, question)), None)
