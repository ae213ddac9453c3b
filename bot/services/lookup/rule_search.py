"""Finds the rules that answer a question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from math import sqrt
from typing import NamedTuple

from bot.services.lookup.rule_words import MOST_WORDS, Idea, Lexicon, without_filler, words
from bot.store.rule_index import Document, Phrase, RuleIndex
from rules.core.engine.derived import once_each
from rules.core.game import AnyGame
from rules.lookup import own_words
from rules.lookup.rulebook import Entry, rulebook

MOST_ANSWERS = 5
NEAR = 0.3
"""The share of the best score that another answer must reach."""

# What a match is worth, where one of the player's own words is worth 1.
SYNONYM = 0.9
ORDINARY = 0.6
WORD_PAIR = 0.2
NAMED = 1000.0
"""The score of an entry that the question names, which puts it first."""

# Whether to answer at all. A word of the game's is evidence of 1, and an unknown word is doubt of 1.
ORDINARY_EVIDENCE = 0.35
TYPO_DOUBT = 0.4


class _Answer(NamedTuple):
    entry: Entry
    score: float


def answers(game: AnyGame, question: str, extra: Sequence[Entry] = ()) -> list[Entry]:
    """Best first, and none if nothing fits. `extra` is searched too, for this call only."""
    found = [answer.entry for answer in _searcher(game.built_in).search(question, extra)]
    leading, following = _own_words_in(game, question)
    if leading:
        # An entry that claims a word says that Duelhall has no rules for it, and here a set has.
        found = [entry for entry in found if not entry.claims]
    return [*leading, *found[:1], *following, *found[1:]][:MOST_ANSWERS]


def asks_about_own_word(game: AnyGame, question: str) -> bool:
    """Whether a word that one of the game's sets defines is the best answer."""
    return bool(_own_words_in(game, question)[0])


@once_each
def _own_names(game: AnyGame) -> list[tuple[Phrase, Entry]]:
    stems = _searcher(game.built_in).stems
    return [(stems(words(entry.terms[0])), entry) for entry in own_words.entries(game).values()]


def _own_words_in(game: AnyGame, question: str) -> tuple[list[Entry], list[Entry]]:
    """Those that lead the answers, and those that follow the best, as the rules have such a word too."""
    leading, following = list[Entry](), list[Entry]()
    if not own_words.entries(game):
        return leading, following
    searcher, names = _searcher(game.built_in), _own_names(game)
    spellings = sorted({word for _, entry in names for word in words(entry.terms[0])})
    said, topics = searcher.spelt_out(question, spellings)
    for name, entry in sorted(names, key=lambda each: -len(each[0])):
        if any(said[at : at + len(name)] == name for at in range(len(said))):
            (leading if topics <= set(name) or not searcher.has_word(name) else following).append(entry)
    return leading, following


def best_game(games: Iterable[AnyGame], question: str) -> AnyGame | None:
    """The game whose rules fit the question best, if any fit. Of equals, the first."""
    scores = {
        game: found[0].score for game in games if (found := _searcher(game.built_in).search(question, ()))
    }
    return max(scores, key=scores.__getitem__, default=None)


class _Searcher:
    def __init__(self, game: AnyGame) -> None:
        book, cards = rulebook(game), game.pool.cards
        self._entries = book.entries
        documents = [_document(e, " ".join(cards[card].name for card in e.cards)) for e in book.entries]
        self._index = RuleIndex(documents)
        texts = [game.name, *map(" ".join, documents), *(card.name for card in cards.values())]
        self._lexicon = Lexicon(texts, book.synonyms, self._index.stems)
        self._claims = {words(word): n for n, entry in enumerate(book.entries) for word in entry.claims}
        self._names: dict[Phrase, int] = {}
        for number, name in _names(book.entries):
            self._names.setdefault(self._index.stems(words(name)), number)
        self.stems = self._index.stems

    def has_word(self, stems: Phrase) -> bool:
        """Whether it means something with no set's help: it is everyday, or it names a rule."""
        entry = self._entries[self._names[stems]] if stems in self._names else None
        return not entry.claims if entry else all(map(self._lexicon.is_everyday, stems))

    def spelt_out(self, question: str, spellings: Sequence[str]) -> tuple[Phrase, set[str]]:
        """The question's stems, with typos of these spellings corrected, and those that are not everyday."""
        typed = words(question)[:MOST_WORDS]
        said = self.stems([self._lexicon.corrected(word, spellings) for word in typed])
        return said, {stem for stem in said if not self._lexicon.is_everyday(stem)}

    def search(self, question: str, extra: Sequence[Entry]) -> list[_Answer]:
        with self._index.including(map(_document, extra)):
            ideas = self._lexicon.read(question, also_known=lambda word: bool(self._index.scores((word,))))
            matches = {idea: self._best_of(_forms(idea)) for idea in ideas}
            pairs = [self._best_of(_joined(*pair)) for pair in pairwise(ideas)]
        scores = _combined(matches, pairs)
        floor = NEAR * max(scores.values(), default=0)
        near = {number: score for number, score in scores.items() if score >= floor}
        if (named := self._named(question, ideas)) is not None:
            near[named] = NAMED
        ranked = sorted(near, key=lambda number: (-near[number], number))[:MOST_ANSWERS]
        if named is None and not _fits(ranked, matches):
            return []
        entries = (*self._entries, *extra)
        return [_Answer(entries[number], near[number]) for number in ranked]

    def _best_of(self, worths: Mapping[Phrase, float]) -> dict[int, float]:
        """Each entry's score for whichever phrase suits it best, so that synonyms do not add up."""
        best: dict[int, float] = {}
        for phrase, worth in worths.items():
            for number, score in self._index.scores(phrase).items():
                best[number] = max(best.get(number, 0), worth * score)
        return best

    def _named(self, question: str, ideas: Sequence[Idea]) -> int | None:
        """The entry that has one of the words as a keyword, or whose name is the cleaned-up question."""
        typed = words(question)[:MOST_WORDS]
        for phrase in (*zip(typed), *pairwise(typed)):
            if phrase in self._claims:
                return self._claims[phrase]
        readings = [typed, tuple(word for idea in ideas for word in idea.said)]
        if len(ideas) == 1 and not ideas[0].ordinary:
            readings += ideas[0].synonyms
        return next((self._names[s] for s in map(self._index.stems, readings) if s in self._names), None)


@cache
def _searcher(game: AnyGame) -> _Searcher:
    return _Searcher(game)


@lru_cache(maxsize=2048)
def _document(entry: Entry, card_names: str = "") -> Document:
    def indexed(*texts: str) -> str:
        return " ".join(without_filler(words(" ".join(texts))))

    return Document(
        heading=indexed(entry.title, *entry.terms, *entry.claims),
        questions=indexed(*entry.asks),
        body=indexed(entry.text, card_names),
    )


def _names(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """Keywords come first, so that they win where two entries claim a name."""
    yield from ((number, name) for number, entry in enumerate(entries) for name in entry.keywords)
    yield from ((number, name) for number, entry in enumerate(entries) for name in entry.terms + entry.claims)
    yield from ((number, entry.title) for number, entry in enumerate(entries))
    yield from ((number, name) for number, entry in enumerate(entries) for name in entry.asks)


def _forms(idea: Idea) -> dict[Phrase, float]:
    return {form: 1 if form == idea.said else SYNONYM for form in idea.forms}


def _joined(first: Idea, second: Idea) -> dict[Phrase, float]:
    return {a + b: WORD_PAIR for a, b in product(first.forms, second.forms)}


def _combined(
    matches: Mapping[Idea, Mapping[int, float]], pairs: Sequence[Mapping[int, float]]
) -> dict[int, float]:
    """BM25 alone lets one rare word beat several common ones, so an entry gains for each idea that it has."""
    totals: dict[int, float] = defaultdict(float)
    breadth: dict[int, float] = defaultdict(float)
    for idea, scores in matches.items():
        worth = ORDINARY if idea.ordinary else 1
        for number, score in scores.items():
            totals[number] += worth * score
            breadth[number] += worth
    return {n: (totals[n] + sum(pair.get(n, 0) for pair in pairs)) * sqrt(breadth[n]) for n in totals}


def _fits(ranked: Sequence[int], matches: Mapping[Idea, Mapping[int, float]]) -> bool:
    """Whether what the answers share with the question outweighs its words that no rule knows.

    A high score cannot show that: "how do I charge my phone" scores well on its one rare word.
    """
    shared = [idea for idea, scores in matches.items() if any(number in scores for number in ranked)]
    evidence = sum(ORDINARY_EVIDENCE if idea.ordinary else 1 for idea in shared)
    doubt = sum(TYPO_DOUBT if idea.corrected else not idea.known for idea in matches)
    if doubt and all(idea.ordinary for idea in shared):
        return False
    return evidence >= 1 and evidence > doubt
