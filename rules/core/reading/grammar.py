r"""A grammar whose rules carry their meaning, and a parser that finds every reading.

A pattern is words and `<phrases>`, with `[optional parts]`, `(one | another)` and `word/word`. `verb~` is a
verb in either person, and `\(` a bracket. Each `<phrase>` is an argument of the rule's action, or None if it
was left out. Two of one kind are told apart as in `<number> to <number:2>`. `_` is no word at all, as
where a comma was left out. It fits only in a loose parse, and cannot begin a pattern.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules.core.text.wording import third_person

MOST_WORK = 100_000
"""Steps of the parser for one text. An ordinary card takes about a fiftieth of it."""
MOST_WORK_IN_A_SET = 6_000_000

Found = list[tuple[int, Any]]
"""Each reading of a phrase, with where it ends."""

_PATTERN_PART = re.compile(r"\\.|<[\w:]+>|[\[\]()|]|[^\s\[\]()|]+")


class Several(tuple[Any, ...]):
    """Returned by an action that has more than one meaning to offer."""

    __slots__ = ()


class TooInvolvedError(Exception):
    pass


class Budget:
    """Counts work and not time, so that a set reads the same on any machine."""

    def __init__(self) -> None:
        self.spent, self._limit = 0, MOST_WORK

    def begin_a_text(self) -> None:
        self._limit = min(self.spent + MOST_WORK, MOST_WORK_IN_A_SET)

    def allows(self, work: int) -> bool:
        return self.spent + work <= self._limit

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self._limit:
            raise TooInvolvedError


class _Rule(NamedTuple):
    action: Callable[..., Any]
    """Returns None if the words, though in order, mean nothing."""
    slots: int
    placed: bool
    """Its first argument is the position of its first word."""


@dataclass(slots=True)
class _State:
    words: dict[str, list[_State]] = field(default_factory=dict)
    phrases: list[tuple[str, int, _State]] = field(default_factory=list)
    rules: list[_Rule] = field(default_factory=list)
    """Those that can end here."""

    def absorb(self, other: _State) -> None:
        for word, states in other.words.items():
            self.words[word] = self.words.get(word, []) + states
        self.phrases += other.phrases
        self.rules += other.rules


def _either(states: Sequence[_State]) -> _State:
    merged = _State()
    for state in states:
        merged.absorb(state)
    return merged


def _alternatives(parts: Iterator[str]) -> list[list[Any]]:
    """Each is a list of words, phrases and nested alternatives."""
    options: list[list[Any]] = [[]]
    for part in parts:
        if part in (")", "]"):
            break
        if part == "|":
            options.append([])
        else:
            options[-1].append(_alternatives(parts) + [[]] * (part == "[") if part in ("(", "[") else part)
    return options


class Grammar:
    def __init__(self, variants: Mapping[str, str]) -> None:
        """`variants` has, for a word, a pattern that may stand wherever it does."""
        self._variants = variants
        self.starts: defaultdict[str, _State] = defaultdict(_State)
        self.lexicon: set[str] = set()
        self.longest: set[str] = set()
        """Phrases that take all the words that they can."""

    def add(self, phrase: str, pattern: str, action: Any = None, *, placed: bool = False) -> None:
        """With no action, the meaning is that of its one phrase. One that is no function is the meaning."""
        parts = _PATTERN_PART.findall(pattern)
        slots = list(dict.fromkeys(part for part in parts if part[0] == "<"))
        if not callable(action):
            action = (lambda only: only) if action is None else lambda *_, meaning=action: meaning
        end = _State(rules=[_Rule(action, len(slots), placed)])
        self.starts[phrase].absorb(self._before(_alternatives(iter(parts)), end, slots))

    def table(self, phrase: str, meanings: Mapping[str, Any]) -> None:
        for pattern, meaning in meanings.items():
            self.add(phrase, pattern, meaning)

    def _before(self, part: Any, following: _State, slots: list[str]) -> _State:
        if isinstance(part, list):
            starts = []
            for option in part:
                state = following
                for each in reversed(option):
                    state = self._before(each, state, slots)
                starts.append(state)
            return starts[0] if len(starts) == 1 else _either(starts)
        if part[0] == "<":
            return _State(phrases=[(part[1:-1].partition(":")[0], slots.index(part), following)])
        written = [part[1]] if part[0] == "\\" else part.split("/")
        words = {form for word in written for form in _forms(word)}
        self.lexicon |= words
        variants = [
            _alternatives(iter(self._variants[word].split())) for word in words if word in self._variants
        ]
        return _either(
            [
                _State({word: [following] for word in words}),
                *(self._before(each, following, slots) for each in variants),
            ]
        )

    @cached_property
    def firsts(self) -> dict[str, frozenset[str]]:
        """The words that each phrase can begin with. A phrase with no rules is one that a set supplies."""
        found: dict[str, frozenset[str]] = {}

        def of(phrase: str, within: tuple[str, ...] = ()) -> frozenset[str]:
            if phrase in within:
                raise ValueError(f"a phrase cannot begin with itself: {within}")
            if phrase not in found:
                start = self.starts.get(phrase, _State())
                inner = (of(name, (*within, phrase)) for name, _, _ in start.phrases)
                found[phrase] = frozenset({f"<{phrase}>"}).union(start.words, *inner)
            return found[phrase]

        for phrase in list(self.starts):
            of(phrase)
        return defaultdict(frozenset, found)


def _forms(word: str) -> tuple[str, ...]:
    return (word[:-1], third_person(word[:-1])) if word.endswith("~") else (word,)


class Parse:
    """One text. Each phrase is worked out once at each position, so the time is polynomial."""

    def __init__(
        self,
        grammar: Grammar,
        words: Sequence[str],
        supplied: Sequence[Mapping[str, Found]],
        budget: Budget,
        *,
        loose: bool = False,
    ) -> None:
        """`supplied` has, for each position and the end, the numbers and own words that begin there."""
        self._grammar, self._words, self._supplied = grammar, (*words, ""), supplied
        self._openings = [
            {word, *(f"<{name}>" for name in each)}
            for word, each in zip(self._words, self._supplied, strict=True)
        ]
        self._found: dict[tuple[str, int], Found] = {}
        self._spend, self._loose = budget.spend, loose
        self.furthest = 0
        """The first word that no rule got past."""

    def whole(self, phrase: str) -> list[Any]:
        try:
            return [meaning for end, meaning in self.phrase(phrase, 0) if end == len(self._words) - 1]
        except RecursionError:
            raise TooInvolvedError from None

    def phrase(self, name: str, at: int) -> Found:
        found = self._found.get((name, at))
        if found is None:
            found = self._found[name, at] = list(self._supplied[at].get(name, ()))
            if start := self._grammar.starts.get(name):
                self._follow(start, at, found)
            if name in self._grammar.longest and found:
                last = max(end for end, _ in found)
                found[:] = [each for each in found if each[0] == last]
        return found

    def _follow(self, start: _State, begin: int, found: Found) -> None:
        words, openings, firsts = self._words, self._openings, self._grammar.firsts
        paths: list[tuple[_State, int, tuple[tuple[int, Any], ...]]] = [(start, begin, ())]
        while paths:
            state, at, taken = paths.pop()
            self._spend(1)
            self.furthest = max(at, self.furthest)
            for following in state.words.get(words[at], ()):
                paths.append((following, at + 1, taken))  # noqa: PERF401 - faster for so few
            if self._loose and "_" in state.words:
                paths += [(following, at, taken) for following in state.words["_"]]
            here = openings[at]
            for name, slot, following in state.phrases:
                if name in self._supplied[at] or not here.isdisjoint(firsts[name]):
                    paths += [(following, end, (*taken, (slot, each))) for end, each in self.phrase(name, at)]
            for rule in state.rules:
                arguments = [None] * rule.slots
                for slot, each in taken:
                    arguments[slot] = each
                meaning = rule.action(begin, *arguments) if rule.placed else rule.action(*arguments)
                for each in meaning if isinstance(meaning, Several) else (meaning,):
                    self._spend(len(found))
                    if each is not None and (at, each) not in found:
                        found.append((at, each))
