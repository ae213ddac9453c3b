"""The line on which each part of a TOML file is written, which tomllib does not keep."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules.core.set_format.problems import Where

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''.*?'{3,5}|'[^'\n]*+'?|#[^\n]*|[^\s"'#\[\]{},=.]+|\S|\n""",
    re.DOTALL,
)


class _Token(NamedTuple):
    text: str
    line: int


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for token in _TOKEN.finditer(text):
        if not token[0].startswith("#"):
            yield _Token(token[0], line)
        line += token[0].count("\n")


def line_deeper_than(text: str, deepest: int) -> int | None:
    """For text that has not been parsed yet, as the parser recurses."""
    brackets = dots = 0
    for token, line in _tokens(text):
        brackets += (token in ("[", "{")) - (token in ("]", "}"))
        dots = 0 if token in ("\n", ",", "=") else dots + (token == ".")
        if brackets + dots > deepest:
            return line
    return None


class Lines:
    """For text that is known to be TOML."""

    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text + "\n")
        self._lines: dict[Where, int] = {}
        self._latest: dict[Where, int] = {}
        """The index of each array of tables' last table."""
        table: Where = ()
        for token in self._tokens:
            if token.text == "[":
                table = self._header(token.line)
            elif token.text not in ("\n", "]"):
                self._pair(table, token)

    def of(self, where: Where) -> int:
        """What is not written is on the line of whatever should hold it."""
        holders = (where[:length] for length in range(len(where), 0, -1))
        return next((self._lines[holder] for holder in holders if holder in self._lines), 0)

    def _mark(self, where: Where, line: int) -> None:
        for length in range(1, len(where) + 1):
            self._lines.setdefault(where[:length], line)

    def _key(self, token: _Token, end: str) -> list[str]:
        parts: list[str] = []
        while token.text != end:
            if token.text[0] in "\"'":
                parts += tomllib.loads(f"{token.text} = 0")
            elif token.text not in (".", "["):
                parts.append(token.text)
            token = next(self._tokens)
        return parts

    def _header(self, line: int) -> Where:
        first = next(self._tokens)
        *holders, last = self._key(first, "]")
        where: Where = ()
        for part in holders:
            where += (part,)
            with suppress(KeyError):
                where += (self._latest[where],)
        where += (last,)
        if first.text == "[":
            self._latest[where] = self._latest.get(where, -1) + 1
            where += (self._latest[where],)
        self._mark(where, line)
        return where

    def _pair(self, table: Where, first: _Token) -> _Token:
        where = (*table, *self._key(first, "="))
        self._mark(where, first.line)
        return self._value(where, next(self._tokens))

    def _value(self, where: Where, token: _Token) -> _Token:
        """Returns the token that follows the value."""
        self._lines.setdefault(where, token.line)
        if token.text not in ("[", "{"):
            while token.text not in (",", "]", "}", "\n"):
                token = next(self._tokens)
            return token
        is_array, index = token.text == "[", 0
        token = next(self._tokens)
        while token.text not in ("]", "}"):
            if token.text in (",", "\n"):
                token = next(self._tokens)
            else:
                token = self._value((*where, index), token) if is_array else self._pair(where, token)
                index += 1
        return next(self._tokens)
