"""The words that one set's text can use: the game's grammar, and the set's own names and words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from rules.core.reading import (
    abilities,
    amounts,
    changes,
    clauses,
    conditions,
    events,
    filters,
    moves,
    noun_phrases,
    own_words,
    references,
    selectors,
    sentences,
    steps,
)
from rules.core.reading.grammar import Budget, Found, Grammar, Parse, TooInvolvedError
from rules.core.reading.style import Style
from rules.core.reading.targets import Phrases, Target
from rules.core.reading.tokens import Token, tidied, tokenised, words_of
from rules.core.text.wording import within_typos

BY_HAND = "\0"
"""A token that stands for a sentence which is left to be played by hand."""

_ENCLOSED = {'"': ('"', "quoted"), "[": ("]", "bracketed")}
_PLURAL_VERBS = frozenset({"are", "cost", "deal", "gain", "get", "have", "ignore", "lose", "take"})
_AFTER_A_CLAUSE = frozenset({".", ",", ";", ":", ")", '"', "and", "then", "or", "if"})
_LONGEST_ENCLOSED = 8
_LONGEST_REMINDER = 30

_Index = dict[str, list[tuple[str, tuple[str, ...], Any]]]


@cache
def _grammar_of(style: Style) -> Grammar:
    grammar = Grammar(style.variants)
    for module in (filters, noun_phrases, selectors, amounts, events, conditions, changes, moves):
        module.add_to(grammar, style)
    for module in (steps, clauses, sentences, abilities):
        module.add_to(grammar, style)
    references.add_to(grammar)
    own_words.add_to(grammar)
    style.extend(grammar)
    return grammar


def _by_first_word(phrases: Phrases) -> _Index:
    index: _Index = defaultdict(list)
    for phrase, entries in phrases.items():
        for text, meaning in entries:
            if spelt := words_of(text):
                index[spelt[0]].append((phrase, spelt, meaning))
    return index


class Lexicon:
    def __init__(self, style: Style) -> None:
        self.style, self._grammar = style, _grammar_of(style)
        self.budget = Budget()
        self.learn({}, {})

    def learn(self, phrases: Phrases, reminders: Mapping[tuple[str, ...], tuple[str, ...]]) -> None:
        """Takes the set's names and own words, and for each definition's text, the word that it defines."""
        self._own, self._reminders = _by_first_word(phrases), reminders
        spelt = (word for entries in self._own.values() for _, words, _ in entries for word in words)
        self.words = self._grammar.lexicon.union(spelt) - {"_"}

    def nearest(self, word: str) -> str:
        """The one word that this is a typo of, if there is just one."""
        near = within_typos(word, sorted(self.words), 1 + (len(word) > 6))
        stems = {each.removesuffix("s") for each, typos, _ in near if typos == near[0][1]}
        if single := next((each for each in stems if word == each + each[-1:]), ""):
            return single
        # A prefix such as "un" is no slip.
        return near[0][0] if len(stems) == 1 and not word[2:].endswith(near[0][0]) else ""

    def is_made_of_rule_words(self, name: str) -> bool:
        return self._grammar.lexicon.issuperset(words_of(name))

    def tokens(self, text: str) -> list[Token]:
        """Without any reminder that adds no rule: a set's own definition, or a game's `reminder`."""
        spellings = self.style.spellings
        tokens = [
            each._replace(word=word)
            for each in tokenised(text)
            for word in spellings.get(each.word, each.word).split(" ")
        ]
        words = tuple(token.word for token in tokens)
        for start in reversed([at for at, word in enumerate(words) if word == "("]):
            if length := self._reminder_at(words, start):
                del tokens[start : start + length]
        return tidied(tokens)

    def _reminder_at(self, words: tuple[str, ...], start: int) -> int:
        """How many tokens it takes, with its brackets."""
        before = words[:start]
        for reminder, defined in self._reminders.items():
            end = start + len(reminder) + 2
            if words[start:end] == ("(", *reminder, ")") and any(
                each.startswith(defined[0]) for each in before
            ):
                return end - start
        if ")" not in words[start : start + _LONGEST_REMINDER] or "reminder" not in self._grammar.starts:
            return 0
        inside = words[start + 1 : words.index(")", start)]
        numbers = [{"number": [(at + 1, word)]} if word.isdecimal() else {} for at, word in enumerate(inside)]
        try:
            found = Parse(self._grammar, inside, [*numbers, {}], Budget()).whole("reminder")
        except TooInvolvedError:
            return 0
        return len(inside) + 2 if any(fits(before) for fits in found) else 0

    def unknown(self, tokens: Sequence[Token]) -> list[Token]:
        """What is in square brackets may be any tag."""
        found, inside = [], False
        for token in tokens:
            inside = token.word == "[" or (inside and token.word != "]")
            if not (inside or token.word in self.words or token.word.isdecimal()):
                found.append(token)
        return found

    def parse(self, text: str, tokens: Sequence[Token], target: Target, *, loose: bool = False) -> Parse:
        words, local = tuple(token.word for token in tokens), _by_first_word(target.supplied)
        supplied: list[dict[str, Found]] = []
        for at, word in enumerate(words):
            here: dict[str, Found] = {}
            for phrase, spelt, meaning in (*self._own.get(word, ()), *local.get(word, ())):
                end = at + len(spelt)
                if words[at:end] == spelt and (end, meaning) not in here.get(phrase, ()):
                    here.setdefault(phrase, []).append((end, meaning))
            closing, phrase = _ENCLOSED.get(word, ("", ""))
            if word.isdecimal():
                here["number"] = [(at + 1, int(word))]
            elif word == BY_HAND:
                here["by_hand"] = [(at + 1, text[tokens[at].start : tokens[at].end])]
            elif closing in words[at + 2 : at + _LONGEST_ENCLOSED]:
                end = words.index(closing, at + 2)
                here[phrase] = [(end + 1, text[tokens[at].end : tokens[end].start].strip())]
            if word.endswith("s") or word in ("may", "can", "must"):
                # It takes no word, and tells "…, then draws" from "…, then draw".
                here["conjugated"] = [(at, True)]
            if word in _PLURAL_VERBS:
                here["plural_verb"] = [(at, True)]
            if word in _AFTER_A_CLAUSE:
                here["clause_end"] = [(at, True)]
            supplied.append(here)
        supplied.append({"clause_end": [(len(words), True)]})
        return Parse(self._grammar, words, supplied, self.budget, loose=loose)
