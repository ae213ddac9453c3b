"""Full-text search over rules, in memory. Every word is quoted, so none is read as query syntax."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

Phrase = tuple[str, ...]

_SCHEMA = """
CREATE VIRTUAL TABLE documents USING fts5(heading, wordings, body, tokenize = porter, content = '');
CREATE VIRTUAL TABLE wordings USING fts5(wording, tokenize = porter, content = '');
CREATE VIRTUAL TABLE scratch USING fts5(word, tokenize = porter, content = '');
CREATE VIRTUAL TABLE scratch_stems USING fts5vocab(scratch, instance);
"""


class Document(NamedTuple):
    heading: str
    wordings: Sequence[str]
    """The questions that it answers."""
    body: str


class Matches(NamedTuple):
    """BM25 scores, higher for better. Documents are numbered from 0, in the order that they were added."""

    documents: dict[int, float]
    wordings: dict[tuple[int, int], float]
    """By document, and a number that tells its wordings apart."""


class RuleIndex:
    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self._connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._connection.executescript(_SCHEMA)
        self._lock = threading.RLock()
        self._size = 0
        self._owners: list[int] = []
        """The document of each wording."""
        self._connection.execute("BEGIN")
        self._add(documents)
        self._connection.execute("COMMIT")

    @contextmanager
    def including(self, documents: Iterable[Document]) -> Iterator[None]:
        """Adds documents until the block ends. They share one table so that their scores compare."""
        with self._undone():
            size, wordings = self._size, len(self._owners)
            try:
                self._add(documents)
                yield
            finally:
                self._size = size
                del self._owners[wordings:]

    def matches(self, phrase: Phrase) -> Matches:
        query = ['"{}"'.format(" ".join(phrase).replace('"', '""'))]
        with self._lock:
            documents = self._connection.execute(
                "SELECT rowid, -bm25(documents, 3.0, 1.5, 0.7) FROM documents(?)", query
            )
            wordings = self._connection.execute("SELECT rowid, -bm25(wordings) FROM wordings(?)", query)
            return Matches(dict(documents), {(self._owners[row], row): score for row, score in wordings})

    def stems(self, words: Sequence[str]) -> Phrase:
        """Each word as the index sees it, so that "evolving" and "evolves" are the same."""
        with self._undone():
            self._connection.executemany("INSERT INTO scratch (rowid, word) VALUES (?, ?)", enumerate(words))
            found = dict(self._connection.execute("SELECT doc, term FROM scratch_stems"))
        return tuple(found.get(place, word) for place, word in enumerate(words))

    def _add(self, documents: Iterable[Document]) -> None:
        for heading, wordings, body in documents:
            self._connection.execute(
                "INSERT INTO documents (rowid, heading, wordings, body) VALUES (?, ?, ?, ?)",
                (self._size, heading, " ".join(wordings), body),
            )
            self._connection.executemany(
                "INSERT INTO wordings (rowid, wording) VALUES (?, ?)", enumerate(wordings, len(self._owners))
            )
            self._owners += [self._size] * len(wordings)
            self._size += 1

    @contextmanager
    def _undone(self) -> Iterator[None]:
        with self._lock:
            self._connection.execute("SAVEPOINT trial")
            try:
                yield
            finally:
                self._connection.execute("ROLLBACK TO trial")
                self._connection.execute("RELEASE trial")
