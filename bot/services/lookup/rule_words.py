"""Parses a player's question into search terms: typos fixed, filler dropped, slang translated."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

from bot.store.rule_index import Phrase
from rules.core.text.wording import within_typos
from rules.lookup.catalogue.folding import fold

MOST_WORDS = 60
LONGEST_SYNONYM = 3

_EVERYDAY = tomllib.loads((files("bot.services.lookup") / "everyday_words.toml").read_text(encoding="utf-8"))
_IGNORED = frozenset(_EVERYDAY["ignored"].split())
_ORDINARY = frozenset(_EVERYDAY["ordinary"].split())
_OBJECTS = frozenset({"her", "him", "it", "them", "em"})
"""Dropped before synonyms are sought, since they split verbs: "level her up"."""


def words(text: str) -> Phrase:
    """Without case, accents or apostrophes, and with signs spelt out and digits apart: "PL8" is "pl 8"."""
    signed = re.sub(r"(?<!\w)[-−](?=\d)", " minus ", re.sub(r"\+(?=\d)", " plus ", fold(text)))
    return tuple(re.findall(r"[^\W\d_]+|\d+", signed))


def without_filler(phrase: Iterable[str]) -> Phrase:
    return tuple(word for word in phrase if word not in _IGNORED)


@dataclass(frozen=True, slots=True)
class Idea:
    """A word of the question, or a few that are said together."""

    said: Phrase
    synonyms: tuple[Phrase, ...]
    """The words that the rulebook uses for it."""
    ordinary: bool
    """An everyday word, which does not show that the question is about the game."""
    corrected: bool
    known: bool

    @property
    def forms(self) -> list[Phrase]:
        return [form for form in (self.said, *self.synonyms) if form]


class Lexicon:
    def __init__(
        self,
        texts: Iterable[str],
        synonyms: Mapping[str, Sequence[str]],
        stems: Callable[[Sequence[str]], Phrase],
    ) -> None:
        self._stems = stems
        self._synonyms: dict[Phrase, list[Phrase]] = defaultdict(list)
        spellings = {word for text in texts for word in words(text)} | _IGNORED | _ORDINARY
        for meaning, sayings in (*synonyms.items(), *_EVERYDAY["synonyms"].items()):
            for saying in map(words, sayings):
                self._synonyms[stems(saying)].append(words(meaning))
                spellings.update(saying)
        # A tie between spellings goes to the first, so the game's words come first.
        self._spellings = sorted(spellings, key=lambda word: (word in _IGNORED or word in _ORDINARY, word))
        self._known = frozenset(stems(self._spellings))
        self._ordinary = frozenset(stems(sorted(_ORDINARY)))
        self._everyday = self._ordinary | frozenset(stems(sorted(_IGNORED)))

    def is_everyday(self, stem: str) -> bool:
        return stem in self._everyday

    def corrected(self, word: str, spellings: Sequence[str]) -> str:
        """One of these spellings, if the word is a typo of it and no word of the game's."""
        return word if self._known.issuperset(self._stems([word])) else _nearest(word, spellings) or word

    def read(self, question: str, also_known: Callable[[str], bool]) -> list[Idea]:
        typed = tuple(word for word in words(question) if word not in _OBJECTS)[:MOST_WORDS]
        spelt = [
            word if stem in self._known or also_known(word) else _nearest(word, self._spellings)
            for word, stem in zip(typed, self._stems(typed), strict=True)
        ]
        said = [new or old for new, old in zip(spelt, typed, strict=True)]
        stems = self._stems(said)
        ideas: dict[Phrase, Idea] = {}
        for span in self._spans(stems):
            idea = Idea(
                said=without_filler(said[span]),
                synonyms=tuple(self._synonyms.get(stems[span], ())),
                ordinary=all(
                    word in _IGNORED or stem in self._ordinary
                    for word, stem in zip(said[span], stems[span], strict=True)
                ),
                corrected=tuple(said[span]) != typed[span],
                known=all(spelt[span]),
            )
            if idea.forms:
                ideas.setdefault(stems[span], idea)
        return list(ideas.values())

    def _spans(self, stems: Phrase) -> Iterator[slice]:
        """One word at a time, except where several make a synonym."""
        start = 0
        while start < len(stems):
            ends = range(min(start + LONGEST_SYNONYM, len(stems)), start, -1)
            end = next((end for end in ends if stems[start:end] in self._synonyms), start + 1)
            yield slice(start, end)
            start = end


def _nearest(word: str, spellings: Sequence[str]) -> str | None:
    """Corrects a typo. A short word resembles too many others, so it may only lack or swap letters."""
    if word.isdigit():
        return word
    slips = 1 if len(word) < 7 else 2
    likely = [
        (distance, -len(set(word) & set(other)), place, other)
        for other, distance, place in within_typos(word, spellings, slips)
        if other[0] == word[0] and len(word) > 2 and (len(word) > 4 or set(word) <= set(other))
    ]
    return min(likely)[-1] if likely else None
