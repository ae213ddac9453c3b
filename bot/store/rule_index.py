"""Full-text search over rules, in memory. Every word is quoted, so none is read as query syntax."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

Phrase = tuple[str, ...]

_SCHEMA = """
CREATE VIRTUAL TABLE documents USING fts5(heading, questions, body, tokenize = porter);
CREATE VIRTUAL TABLE scratch USING fts5(word, tokenize = porter);
CREATE VIRTUAL TABLE scratch_stems USING fts5vocab(scratch, instance);
"""


class Document(NamedTuple):
    heading: str
    questions: str
    body: str


class RuleIndex:
    """Documents are numbered from 0, in the order that they were added."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._lock = threading.RLock()
        self._connection.executescript(_SCHEMA)
        self._add(documents)

    @contextmanager
    def including(self, documents: Iterable[Document]) -> Iterator[None]:
        """Adds documents until the block ends. They share one table so that their scores compare."""
        with self._undone():
            self._add(documents)
            yield

    def scores(self, phrase: Phrase) -> dict[int, float]:
        """The BM25 score, higher for better, of each document that has the phrase."""
        quoted = '"{}"'.format(" ".join(phrase).replace('"', '""'))
        with self._lock:
            return dict(
                self._connection.execute(
                    "SELECT rowid - 1, -bm25(documents, 1.6, 0.8, 0.5) FROM documents(?)", [quoted]
                )
            )

    def stems(self, words: Sequence[str]) -> Phrase:
        """Each word as the index sees it, so that "evolving" and "evolves" are the same."""
        with self._undone():
            self._connection.executemany("INSERT INTO scratch (rowid, word) VALUES (?, ?)", enumerate(words))
            found = dict(self._connection.execute("SELECT doc, term FROM scratch_stems"))
        return tuple(found.get(place, word) for place, word in enumerate(words))

    def _add(self, documents: Iterable[Document]) -> None:
        self._connection.executemany("INSERT INTO documents VALUES (?, ?, ?)", documents)

    @contextmanager
    def _undone(self) -> Iterator[None]:
        with self._lock:
            self._connection.execute("SAVEPOINT trial")
            try:
                yield
            finally:
                self._connection.execute("ROLLBACK TO trial")
                self._connection.execute("RELEASE trial")
