"""Scores entries against a question. The weights were fitted to model-written questions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise
from math import hypot, log, sqrt
from sys import intern
from typing import NamedTuple

from bot.services.lookup.questions import SYNONYM, Idea, Question
from bot.services.lookup.rule_words import FILLER, Kind, Lexicon, Phrase
from rules.lookup.rulebook import Entry, Source

CANDIDATES = 12

# How much a word counts, before its rarity does.
WORTH = {
    Kind.FILLER: 0.7,
    Kind.ORDINARY: 0.7,
    Kind.GAME: 1.0,
    Kind.CARD: 1.0,
    Kind.UNKNOWN: 0.4,
    Kind.FOREIGN: 0.4,
}
KEYWORD = 1.4
UNMENTIONED_CARD = 0.7
# An entry's use of a word in an ask counts once, and in its heading twice.
IN_HEADING = 2
USES_FOR_HALF = 1.5
"""With so many uses, a word is half as telling of an entry as it can be."""
ANY_USE = 0.2
"""How telling a word is just for being there."""

# The parts of a score.
WORDS = 1.0
TOPIC_PAIRS = 0.5
WORD_PAIRS = 0.3
NEAREST_ASKS = 0.5
TITLE = 0.14
FROM_RULEBOOK = 0.1
"""A tie between a rule and a finer point of it goes to the rule."""
MISSING_KEYWORD = -0.25
"""The question has a keyword that the entry lacks."""
MISSING_SUBJECT = -0.2
"""The question lacks a word that most of the entry's asks have."""
MOST_ASKS = 0.55

Terms = dict[str, float]
"""Stems and pairs of stems, each with how surely a text has it."""


class Wording(NamedTuple):
    terms: Terms
    length: float


class Document(NamedTuple):
    entry: Entry
    terms: Terms
    wordings: list[Wording]
    """Its title, and then its asks."""
    stems: frozenset[str]
    subjects: Terms
    """The stems that most of those have, with their weights."""


class Scored(NamedTuple):
    entry: Entry
    score: float
    shared: list[Idea]
    """The ideas of the question that the entry has."""


class _Wanted(NamedTuple):
    """Terms of which one is enough, each with what it is worth."""

    forms: list[tuple[str, float]]
    weight: float
    is_keyword: bool = False

    def found_in(self, terms: Terms) -> float:
        best = 0.0
        for form, worth in self.forms:
            if form in terms and worth * terms[form] > best:
                best = worth * terms[form]
        return self.weight * best


def _total(wanted: Iterable[_Wanted], terms: Terms) -> float:
    return sum([each.found_in(terms) for each in wanted])


@lru_cache(maxsize=1024)
def _telling(uses: float) -> float:
    return ANY_USE + (1 - ANY_USE) * uses / (uses + USES_FOR_HALF)


def _term(phrase: Phrase) -> str:
    return " ".join(phrase[:2])


def _word_pairs(stems: Phrase) -> list[str]:
    """With filler, and with both ends, since "how long" and "what is" tell what kind of answer is wanted."""
    return [f"{first}_{second}" for first, second in pairwise(("", *stems, ""))]


def _scored(
    document: Document,
    wanted: Mapping[Idea, _Wanted],
    topic_pairs: Sequence[_Wanted],
    word_pairs: Sequence[str],
) -> Scored:
    terms, weights = document.terms, [each.weight for each in wanted.values()]
    shared = {idea: each for idea, each in wanted.items() if each.found_in(terms)}
    said = {form for each in shared.values() for form, _ in each.forms}
    missing = (each.weight for idea, each in wanted.items() if each.is_keyword and idea not in shared)
    points = (
        WORDS * _total(shared.values(), terms)
        + TOPIC_PAIRS * _total(topic_pairs, terms)
        + WORD_PAIRS * sum(terms.get(pair, 0) for pair in word_pairs)
        + TITLE * _total(shared.values(), document.wordings[0].terms)
        + FROM_RULEBOOK * (document.entry.source is Source.RULEBOOK)
        + MISSING_KEYWORD * sum(missing)
        + MISSING_SUBJECT * sum(weight for stem, weight in document.subjects.items() if stem not in said)
    )
    # The cosine of the question and each way of asking.
    squared = [_Wanted(each.forms, each.weight**2 / hypot(*weights)) for each in shared.values()]
    nearest = nlargest(2, (_total(squared, each.terms) / each.length for each in document.wordings))
    score = points / sum(weights) + NEAREST_ASKS * sum(nearest) / len(nearest)
    return Scored(document.entry, score, list(shared))


class Ranker:
    def __init__(self, lexicon: Lexicon, entries: Sequence[Entry], card_names: Mapping[str, str]) -> None:
        self._lexicon = lexicon
        self._keywords = {_term(lexicon.stems(lexicon.shaped(word))) for e in entries for word in e.keywords}
        self._filler = frozenset(lexicon.stems(sorted(FILLER)))
        self._worths: dict[str, float] = {}
        read = [
            self._read(entry, entry.asks, [card_names[card] for card in entry.cards]) for entry in entries
        ]
        having = Counter(term for uses, _ in read for term in uses if "_" not in term)
        self._rarity = {term: sqrt(log(1 + len(entries) / count)) for term, count in having.items()}
        self._rarest = sqrt(log(1 + len(entries)))
        self._uses = Counter(
            term for _, asks in read for each in asks for term in each if each[term] == 1 and "_" not in term
        )
        self._documents = [self._document(entry, *each) for entry, each in zip(entries, read, strict=True)]

    def document(self, entry: Entry) -> Document:
        """For a server's entry. It has no asks, so each of its sentences stands for two."""
        return self._document(entry, *self._read(entry, re.split(r"(?<=[.?!])\s+|\n+", entry.text), (), 2))

    def familiarity(self, idea: Idea) -> float:
        """How much the game's players are expected to say it: 0 for never."""
        meant = max((self._uses[_term(each)] for each in idea.meanings), default=0)
        return log(1 + 2 * self._uses[_term(idea.said)] + sqrt(meant))

    def rank(self, question: Question, extra: Sequence[Document]) -> list[Scored]:
        """The best entries, best first. A score is a share of the question, so two games' compare."""
        wanted = {idea: self._wanted(idea) for idea in question.ideas if idea.kind in WORTH}
        topics = {idea: each for idea, each in wanted.items() if idea.kind is not Kind.FILLER}
        topic_pairs = [
            _Wanted(
                [(f"{a[-1]} {b[0]}", x * y) for a, x in first.forms.items() for b, y in second.forms.items()],
                min(topics[first].weight, topics[second].weight),
            )
            for first, second in pairwise(idea for idea in question.in_order if idea in topics)
        ]
        rough = ((_total(topics.values(), each.terms), each) for each in (*self._documents, *extra))
        candidates = [each for score, each in nlargest(CANDIDATES, rough, key=lambda pair: pair[0]) if score]
        word_pairs = _word_pairs(question.stems)
        scored = (_scored(each, wanted, topic_pairs, word_pairs) for each in candidates)
        return sorted(scored, key=lambda each: -each.score)

    def _wanted(self, idea: Idea) -> _Wanted:
        forms = [(_term(form), worth) for form, worth in idea.forms.items()]
        # Rare slang for a common word is half way between the two.
        known = [self._rarity[term] for term, worth in forms if term in self._rarity and worth >= SYNONYM]
        rarity = (min(known) + max(known)) / 2 if known else self._rarest
        is_keyword = any(term in self._keywords and worth >= SYNONYM for term, worth in forms)
        factor = KEYWORD if is_keyword else UNMENTIONED_CARD if idea.cards and not known else 1
        return _Wanted(forms, WORTH[idea.kind] * rarity * factor, is_keyword)

    def _read(
        self, entry: Entry, asks: Sequence[str], card_names: Sequence[str], each_ask: int = 1
    ) -> tuple[Terms, list[Terms]]:
        """How often the entry uses each term, and the terms of its title and of each ask."""
        headings = [self._terms(text) for text in (entry.title, *entry.terms, *entry.claims, *card_names)]
        wordings = [self._terms(text) for text in asks]
        uses: Terms = defaultdict(float)
        for count, terms in (
            (IN_HEADING, {term: sure for each in headings for term, sure in each.items()}),
            (1, self._terms(entry.text)),
            *((each_ask, each) for each in wordings),
        ):
            for term, sure in terms.items():
                uses[term] += count * sure
        return uses, [headings[0], *wordings]

    def _terms(self, text: str) -> Terms:
        """Slang is indexed under the rulebook's words too, so that it matches other slang."""
        said = self._lexicon.shaped(text)
        stems = self._lexicon.stems(said)
        terms: Terms = {}
        before: dict[Phrase, float] = {}
        for span in self._lexicon.spans(stems):
            forms: dict[Phrase, float] = dict.fromkeys(self._lexicon.meanings(stems[span]), SYNONYM)
            if own := tuple(
                stem for word, stem in zip(said[span], stems[span], strict=True) if word not in FILLER
            ):
                forms[own] = 1
            for form, sure in forms.items():
                terms[_term(form)] = max(terms.get(_term(form), 0), sure)
                for earlier, worth in before.items():
                    terms[f"{earlier[-1]} {form[0]}"] = sure * worth
            before = forms or before
        for word, stem in zip(said, stems, strict=True):
            if stem not in self._worths and (kind := self._lexicon.kind(word, stem)) is not Kind.UNKNOWN:
                self._worths[stem] = WORTH[kind]
        terms |= dict.fromkeys((*stems, *_word_pairs(stems)), 1)
        return {intern(term): sure for term, sure in terms.items()}

    def _document(self, entry: Entry, uses: Terms, wordings: list[Terms]) -> Document:
        terms = {term: _telling(count) for term, count in uses.items()}
        having = Counter(
            stem for each in wordings for stem in each if stem.isalnum() and stem not in self._filler
        )
        subjects = {
            stem: self._weight(stem) * count / len(wordings)
            for stem, count in having.items()
            if count >= MOST_ASKS * len(wordings) and entry.asks
        }
        stems = frozenset(filter(str.isalnum, terms))
        return Document(entry, terms, [self._wording(each) for each in wordings], stems, subjects)

    def _wording(self, terms: Terms) -> Wording:
        kept = {term: sure for term, sure in terms.items() if "_" not in term}
        length = hypot(*(self._weight(term) for term, sure in kept.items() if sure == 1 and " " not in term))
        return Wording(kept, length or 1)

    def _weight(self, stem: str) -> float:
        worth = KEYWORD if stem in self._keywords else self._worths.get(stem, 1)
        return worth * self._rarity.get(stem, self._rarest)
