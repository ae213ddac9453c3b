"""A game's vocabulary: the words of its rulebook, players' slang for them, and everyday English."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from importlib.resources import files
from itertools import pairwise
from typing import Any

from rapidfuzz.distance import Levenshtein

from bot.store.stems import Stemmer
from rules.core.text.wording import within_typos
from rules.lookup.catalogue.folding import fold
from rules.lookup.rulebook import Rulebook, Shape

Phrase = tuple[str, ...]

LONGEST_PHRASE = 4


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("bot.services.lookup") / name).read_text(encoding="utf-8"))


_EVERYDAY, _OFF_TOPIC = _read("everyday_words.toml"), _read("off_topic.toml")
FILLER = frozenset(_EVERYDAY["ignored"].split())
_ORDINARY = frozenset(_EVERYDAY["ordinary"].split())
_FOREIGN = frozenset(" ".join(_OFF_TOPIC["words"].values()).split())
_SUBJECTS = [phrase.strip() for each in _OFF_TOPIC["subjects"].values() for phrase in each.split(",")]
_SHAPES = [Shape.model_validate(each) for each in _EVERYDAY["shape"]]
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_CONFUSED = [
    *(
        upper[at : at + 2] + lower[at : at + 1]
        for upper, lower in pairwise((*_KEY_ROWS, ""))
        for at in range(9)
    ),
    *("aeiouy", "cks", "sz", "bv", "dt"),
]
"""Letters that are neighbours on a keyboard, or sound alike."""


class Kind(Enum):
    FILLER = auto()
    ORDINARY = auto()
    """It helps to choose a rule, but does not show that a rule is being asked for."""
    GAME = auto()
    CARD = auto()
    UNKNOWN = auto()
    FOREIGN = auto()
    """A word of some other topic."""
    OTHER_SUBJECT = auto()
    """It says outright that the question is about something else, such as a price."""


def words(text: str) -> Phrase:
    """Without case, accents or apostrophes, and with signs spelt out and digits apart: "PL8" is "pl 8"."""
    spelt = fold(text).replace("&", " and ").replace("$", " dollars ")
    signed = re.sub(r"(?<!\w)[-−](?=\d)", " minus ", re.sub(r"\+(?=\d)", " plus ", spelt))
    return tuple(re.findall(r"[^\W\d_]+|\d+", re.sub(r"\\+", " backslash ", signed)))


class Lexicon:
    def __init__(self, book: Rulebook, game_name: str) -> None:
        self._stemmer = Stemmer()
        self._shapes = [*_SHAPES, *book.shapes]
        texts = [text for e in book.entries for text in (e.title, e.text, *e.terms, *e.claims, *e.asks)]
        synonyms = [*book.synonyms.items(), *_EVERYDAY["synonyms"].items()]
        slang = [saying for meaning, sayings in synonyms for saying in (meaning, *sayings)]
        uses = Counter(words(" ".join([game_name, *texts, *slang])))
        own = [*(word for word, _ in uses.most_common()), *sorted(FILLER | _ORDINARY)]
        spellings = list(dict.fromkeys([*own, *sorted(_FOREIGN), *words(" ".join(_SUBJECTS))]))
        self._stem_of = dict(zip(spellings, self._stemmer.stems(spellings), strict=True))
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        """The game's commonest words come first, and so win a tie between corrections."""
        for word in dict.fromkeys(own):
            self._by_initial[word[0]].append(word)
        pairs = (pair for text in texts for pair in pairwise(words(text)) if not _is_everyday(pair))
        self._run_together = {"".join(pair): pair for pair in pairs}
        self._foreign = _FOREIGN - uses.keys()
        self._kinds = {self._stem_of[word]: Kind.FOREIGN for word in spellings}
        self._kinds |= {self._stem_of[word]: Kind.GAME for word in uses}
        self._kinds |= {self._stem_of[word]: Kind.ORDINARY for word in _ORDINARY}
        self._common = {*FILLER, *self.stems(re.findall(r"\b[a-z]+\b", " ".join([*texts, *slang])))}
        self._meanings: dict[Phrase, list[Phrase]] = defaultdict(list)
        for meaning, sayings in synonyms:
            meant = self.stems(without_filler(self.shaped(meaning)) or words(meaning))
            for saying in sayings:
                self._meanings[self.stems(words(saying))].append(meant)
        self._broader: dict[Phrase, list[Phrase]] = defaultdict(list)
        for kind, members in book.kinds.items():
            for member in members:
                self._broader[self.stems(self.shaped(member))].append(self.stems(words(kind)))
        self._subjects = {words(phrase) for phrase in _SUBJECTS}
        self._phrase_starts = {phrase[0] for phrase in self._meanings if len(phrase) > 1}

    def stems(self, said: Sequence[str]) -> Phrase:
        new = [word for word in said if word not in self._stem_of]
        found = dict(zip(new, self._stemmer.stems(new), strict=True)) if new else {}
        return tuple(self._stem_of.get(word) or found[word] for word in said)

    def shaped(self, text: str) -> Phrase:
        """Its words, and after them those that its shape stands for."""
        said = " ".join(words(text))
        for shape in self._shapes:
            said = shape.applied(said)
        return tuple(said.split())

    def kind(self, word: str, stem: str) -> Kind:
        if word in FILLER:
            return Kind.FILLER
        if word in self._foreign:
            return Kind.FOREIGN
        return Kind.ORDINARY if word.isdecimal() else self._kinds.get(stem, Kind.UNKNOWN)

    def has(self, stems: Phrase) -> bool:
        return all(self._kinds.get(stem, Kind.FOREIGN) is not Kind.FOREIGN for stem in stems)

    def is_common(self, word: str, stem: str) -> bool:
        """Whether it means something other than a card: the rulebook has it in lower case, or English has."""
        return stem in self._common or self.kind(word, stem) not in (Kind.GAME, Kind.UNKNOWN)

    def meanings(self, stems: Phrase) -> Sequence[Phrase]:
        """The rulebook's words for it."""
        return self._meanings.get(stems, ())

    def broader(self, stems: Phrase) -> Sequence[Phrase]:
        """What it is a kind of."""
        return self._broader.get(stems, ())

    def spans(self, stems: Phrase) -> Iterator[slice]:
        """One word at a time, except where several make a synonym."""
        start = 0
        while start < len(stems):
            longest = LONGEST_PHRASE if stems[start] in self._phrase_starts else 1
            ends = range(min(start + longest, len(stems)), start + 1, -1)
            end = next((end for end in ends if stems[start:end] in self._meanings), start + 1)
            yield slice(start, end)
            start = end

    def other_subjects(self, said: Phrase) -> list[Phrase]:
        runs = (said[at : at + size] for at in range(len(said)) for size in range(1, LONGEST_PHRASE + 1))
        return [run for run in dict.fromkeys(runs) if run in self._subjects]

    def corrected(self, word: str, also: Sequence[str] = ()) -> Phrase:
        """What an unknown word is a typo of: one word, or two with no space. Empty if nothing is near."""
        if near := _nearest(word, [*also, *self._by_initial.get(word[0], ())]):
            return (near,)
        return self._run_together.get(word, ())


def without_filler(phrase: Iterable[str]) -> Phrase:
    return tuple(word for word in phrase if word not in FILLER)


def _is_everyday(phrase: Phrase) -> bool:
    return all(word in FILLER or word in _ORDINARY for word in phrase)


def _nearest(word: str, spellings: Sequence[str]) -> str | None:
    """A short word resembles too many others, so it may only lack or swap letters."""
    likely = [
        (distance, -len(set(word) & set(other)), place, other)
        for other, distance, place in within_typos(word, spellings, 1 if len(word) < 7 else 2)
        if other[0] == word[0] and len(word) > 2 and (len(word) > 4 or set(word) <= set(other))
        if _is_a_slip(word, other, distance)
    ]
    return min(likely)[-1] if likely else None


def _is_a_slip(typed: str, meant: str, distance: int) -> bool:
    """Whether a thumb or an ear would do it. Other near words are mostly real ones, such as "rummy"."""
    if sorted(typed) == sorted(meant) or _outline(typed) == _outline(meant):
        return True
    if distance > 1 and len(typed) < 9:
        return False
    return all(
        edit.tag != "replace"
        or any(typed[edit.src_pos] in keys and meant[edit.dest_pos] in keys for keys in _CONFUSED)
        for edit in Levenshtein.editops(typed, meant)
    )


def _outline(word: str) -> str:
    """Without vowels or doubled letters."""
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[aeiouy]", "", word))
