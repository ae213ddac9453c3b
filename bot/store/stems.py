"""SQLite's Porter stemmer, by which "evolving" and "evolves" are one word."""

import re
import sqlite3
import threading
from collections.abc import Sequence

_SCHEMA = """
CREATE VIRTUAL TABLE words USING fts5(word, tokenize = porter);
CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance);
"""
_ADJECTIVE = re.compile(r"\w{2,}tives?")
"""Porter would make one word of "active" and "activate", and of "positive" and "position"."""


class Stemmer:
    def __init__(self) -> None:
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        self._connection.executescript(_SCHEMA)
        self._lock = threading.Lock()

    def stems(self, words: Sequence[str]) -> tuple[str, ...]:
        with self._lock:
            try:
                self._connection.executemany(
                    "INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(words)
                )
                found = dict(self._connection.execute("SELECT doc, term FROM stems"))
            finally:
                self._connection.rollback()
        return tuple(
            word.removesuffix("s") if _ADJECTIVE.fullmatch(word) else found.get(place, word)
            for place, word in enumerate(words)
        )
