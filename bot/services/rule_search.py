"""Finds the rules that answer a question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

from bot.services.rule_words import Idea, Lexicon, without_filler, words
from bot.store.rule_index import Document, Matches, Phrase, RuleIndex
from rules.core.game import AnyGame
from rules.reference import Entry, rulebook

MOST_ANSWERS = 5
NEAR = 0.4
"""The share of the best score that another answer must reach."""

# What a match is worth, where one of the player's own words in an entry is worth 1.
SYNONYM = 0.85
ORDINARY = 0.6
WORD_PAIR = 0.25
BEST_WORDING = 0.6
NAMED = 100.0
"""Added for an entry that the whole question names, which puts it first."""

K = TypeVar("K")


class _Answer(NamedTuple):
    entry: Entry
    score: float


def answers(game: AnyGame, question: str, extra: Sequence[Entry] = ()) -> list[Entry]:
    """Best first, and none if nothing fits. `extra` is searched too, for this call only."""
    return [answer.entry for answer in _searcher(game).search(question, extra)]


def best_game(games: Iterable[AnyGame], question: str) -> AnyGame | None:
    """The game whose rules fit the question best, if any fit."""
    scores = {game: found[0].score for game in games if (found := _searcher(game).search(question, ()))}
    return max(scores, key=scores.__getitem__, default=None)


class _Searcher:
    def __init__(self, game: AnyGame) -> None:
        book, cards = rulebook(game), game.pool.cards
        self._entries = book.entries
        documents = [_document(e, " ".join(cards[card].name for card in e.cards)) for e in book.entries]
        self._index = RuleIndex(documents)
        texts = [text for each in documents for text in (each.heading, *each.wordings, each.body)]
        texts += [game.name, *(card.name for card in cards.values())]
        self._lexicon = Lexicon(texts, book.synonyms, self._index.stems)
        self._names: dict[Phrase, int] = {}
        for number, name in _names(book.entries):
            self._names.setdefault(self._index.stems(words(name)), number)

    def search(self, question: str, extra: Sequence[Entry]) -> list[_Answer]:
        with self._index.including(map(_document, extra)):
            ideas = self._lexicon.read(question, lambda word: bool(self._index.matches((word,)).documents))
            found = [self._matches(idea) for idea in ideas]
            scores = _scores([*found, *self._pairs(ideas)])
        floor = NEAR * max(scores.values(), default=0)
        ranked = sorted((n for n in scores if scores[n] >= floor), key=lambda n: -scores[n])[:MOST_ANSWERS]
        if (named := self._named(question, ideas)) is not None:
            scores[named] += NAMED
            ranked = [named, *(number for number in ranked if number != named)][:MOST_ANSWERS]
        elif not any(_accounts_for(number, ideas, found) for number in ranked):
            return []
        entries = (*self._entries, *extra)
        return [_Answer(entries[number], scores[number]) for number in ranked]

    def _matches(self, idea: Idea) -> Matches:
        """An idea counts once, in whichever of its forms scores best."""
        worth = ORDINARY if idea.ordinary else 1.0
        return self._best_of({form: worth * (1 if form == idea.said else SYNONYM) for form in idea.forms})

    def _pairs(self, ideas: Sequence[Idea]) -> Iterator[Matches]:
        for one, other in pairwise(ideas):
            yield self._best_of({a + b: WORD_PAIR for a, b in product(one.forms, other.forms)})

    def _best_of(self, worths: Mapping[Phrase, float]) -> Matches:
        best = Matches({}, {})
        for phrase, worth in worths.items():
            found = self._index.matches(phrase)
            _raise_to(best.documents, found.documents, worth)
            _raise_to(best.wordings, found.wordings, worth)
        return best

    def _named(self, question: str, ideas: Sequence[Idea]) -> int | None:
        """The entry whose keyword or title the question is, give or take filler, a typo or slang."""
        readings = [words(question), tuple(word for idea in ideas for word in idea.said)]
        if len(ideas) == 1 and not ideas[0].ordinary:
            readings += ideas[0].synonyms
        stems = (self._index.stems(reading) for reading in readings if 0 < len(reading) < 20)
        return next((self._names[each] for each in stems if each in self._names), None)


@cache
def _searcher(game: AnyGame) -> _Searcher:
    return _Searcher(game)


@lru_cache(maxsize=2048)
def _document(entry: Entry, card_names: str = "") -> Document:
    def indexed(*texts: str) -> str:
        return " ".join(without_filler(words(" ".join(texts))))

    return Document(
        heading=indexed(entry.title, *entry.terms),
        wordings=[indexed(wording) for wording in (entry.title, *entry.asks)],
        body=indexed(entry.text, card_names),
    )


def _names(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """Keywords come first, so that they win where two entries claim a name."""
    yield from ((number, name) for number, entry in enumerate(entries) for name in entry.keywords)
    yield from ((number, name) for number, entry in enumerate(entries) for name in entry.terms)
    yield from ((number, entry.title) for number, entry in enumerate(entries))
    yield from ((number, name) for number, entry in enumerate(entries) for name in entry.asks)


def _raise_to(best: dict[K, float], scores: Mapping[K, float], worth: float) -> None:
    for key, score in scores.items():
        best[key] = max(best.get(key, 0), worth * score)


def _scores(found: Iterable[Matches]) -> dict[int, float]:
    """An entry scores for all that it says, and again for the one wording that is most like the question."""
    scores: dict[int, float] = defaultdict(float)
    wordings: dict[tuple[int, int], float] = defaultdict(float)
    for matches in found:
        for number, score in matches.documents.items():
            scores[number] += score
        for wording, score in matches.wordings.items():
            wordings[wording] += score
    best = {number: score for (number, _), score in sorted(wordings.items(), key=lambda item: item[1])}
    for number, score in best.items():
        scores[number] += BEST_WORDING * score
    return scores


def _accounts_for(number: int, ideas: Sequence[Idea], found: Sequence[Matches]) -> bool:
    """Whether an entry has more of the question's telling words than the question has foreign ones.

    A high score cannot show that: "how do I charge my phone" scores well on its one rare word.
    """
    telling = [
        idea
        for idea, matches in zip(ideas, found, strict=True)
        if number in matches.documents and not idea.ordinary
    ]
    evidence = sum(0.5 if idea.mended else 1 for idea in telling)
    return evidence > sum(not idea.known for idea in ideas)
