"""Reads a player's question as ideas: typos fixed, slang translated and cards' names found."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.services.lookup.rule_words import Kind, Lexicon, Phrase, without_filler, words
from rules.core.engine.cards import Card
from rules.lookup.catalogue import Catalogue
from rules.lookup.catalogue.mentions import Mention

MOST_WORDS = 80
LONGEST_QUESTION = 600

# What a match is worth, where one of the player's own words is worth 1.
SYNONYM = 0.9
CARD_TYPE = 0.7
ITS_KIND = 0.6
CARD_KEYWORD = 0.4

_BEFORE_A_CARD = frozenset({"does", "play", "played", "plays", "use", "vs", "versus", "against", "with"})
_COUNTS_OF_COPIES = frozenset({"3", "4", "5", "three", "four", "five", "x", "many"})
_SETTING = re.compile(r"\b(?:in|on|at)(?: my)?$")
"""An unknown word after it is likely to be another game or a place, as in "the max level in diablo"."""
_JOINING = frozenset({"vs", "versus", "v", "x", "against", "interact", "interaction", "combo", "together"})
_AFTER_A_CARD = frozenset({"vs", "versus", "card", "mascot", "skill"})


@dataclass(frozen=True, slots=True, eq=False)
class Idea:
    """A word of the question, or a few that are said together."""

    said: Phrase
    """As stems, with no filler unless it is all filler."""
    kind: Kind
    meanings: Mapping[Phrase, float] = field(default_factory=dict)
    """The rulebook's words for it, and what a match of each is worth."""
    is_corrected: bool = False
    cards: tuple[Card, ...] = ()
    is_part_of_naming: bool = False
    """It is a card's name or level, or a word that only joins two names, such as "vs"."""

    @property
    def forms(self) -> dict[Phrase, float]:
        return {**self.meanings, self.said: 1}


class Question(NamedTuple):
    said: str
    """Every word, once corrected."""
    stems: Phrase
    besides_cards: Phrase
    """The stems, with an empty word in place of each card's name."""
    in_order: list[Idea]
    """With repeats, as in "can I cancel a cancel"."""

    @property
    def ideas(self) -> list[Idea]:
        return list(dict.fromkeys(self.in_order))

    @property
    def topics(self) -> list[Idea]:
        return [idea for idea in self.in_order if idea.kind is not Kind.FILLER]

    def says(self, stems: Phrase) -> bool:
        return bool(stems) and any(self.stems[at : at + len(stems)] == stems for at in range(len(self.stems)))


class QuestionReader:
    """For one server, whose cards, own words and rulings add to the game's vocabulary."""

    def __init__(
        self, lexicon: Lexicon, cards: Catalogue, own_words: Sequence[str], own_stems: Container[str]
    ) -> None:
        self._lexicon, self._cards = lexicon, cards
        self._own_words, self._own_stems = own_words, own_stems

    def read(self, text: str) -> Question:
        typed = self._lexicon.shaped(text[:LONGEST_QUESTION])[:MOST_WORDS]
        said: list[str] = []
        besides_cards: list[str] = []
        ideas: list[Idea] = []
        at = 0
        for mention in (*self._mentions(typed), None):
            before = self._corrected(typed[at : mention and mention.start])
            said += before
            besides_cards += (*self._lexicon.stems(before), "")
            ideas += self._ideas(before, typed)
            if mention:
                if _COUNTS_OF_COPIES.intersection(before[-1:]):
                    ideas.append(Idea(self._phrase("copies"), Kind.GAME))
                said += typed[mention.start : mention.end]
                ideas += self._card_ideas(mention)
                at = mention.end
        ideas += self._other_subjects(typed)
        first: dict[object, Idea] = {}
        in_order = [first.setdefault((each.said, each.cards, each.kind), each) for each in ideas]
        return Question(" ".join(said), self._lexicon.stems(said), tuple(besides_cards), in_order)

    def _other_subjects(self, typed: Phrase) -> Iterator[Idea]:
        """But for those that the server's judges have written about."""
        for subject in self._lexicon.other_subjects(typed):
            if not all(stem in self._own_stems for stem in self._phrase(" ".join(subject))):
                yield Idea(subject, Kind.OTHER_SUBJECT)

    def _kind(self, word: str, stem: str) -> Kind:
        kind = self._lexicon.kind(word, stem)
        return Kind.GAME if kind in (Kind.UNKNOWN, Kind.FOREIGN) and stem in self._own_stems else kind

    def _mentions(self, typed: Phrase) -> Iterator[Mention]:
        stem_of = dict(zip(typed, self._lexicon.stems(typed), strict=True))

        def is_known(word: str) -> bool:
            return word in self._own_words or self._lexicon.is_common(word, stem_of[word])

        for each in self._cards.mentions.find(typed, is_known):
            # "bro" is a card in "what does bro do", and seldom otherwise.
            kinds = {self._kind(word, stem_of[word]) for word in typed[each.start : each.end]}
            if (
                kinds - {Kind.FILLER, Kind.ORDINARY}
                or _BEFORE_A_CARD.intersection(typed[: each.start][-1:])
                or _AFTER_A_CARD.intersection(typed[each.end :][:1])
            ):
                yield each

    def _corrected(self, typed: Phrase) -> Phrase:
        said: list[str] = []
        for word, stem in zip(typed, self._lexicon.stems(typed), strict=True):
            is_unknown = self._kind(word, stem) is Kind.UNKNOWN
            said += (is_unknown and self._lexicon.corrected(word, self._own_words)) or (word,)
        return tuple(said)

    def _ideas(self, said: Phrase, typed: Phrase) -> Iterator[Idea]:
        stems = self._lexicon.stems(said)
        for span in self._lexicon.spans(stems):
            kinds = set(map(self._kind, said[span], stems[span]))
            synonyms = self._lexicon.meanings(stems[span])
            broader = (kind for each in (stems[span], *synonyms) for kind in self._lexicon.broader(each))
            meanings = dict.fromkeys(broader, ITS_KIND) | dict.fromkeys(synonyms, SYNONYM)
            if span.stop - span.start > 1:
                kind = Kind.GAME if kinds - {Kind.FILLER, Kind.ORDINARY} else Kind.ORDINARY
            elif (kind := kinds.pop()) is Kind.UNKNOWN and _SETTING.search(" ".join(said[: span.start])):
                kind = Kind.FOREIGN
            content = self._lexicon.stems(without_filler(said[span])) or stems[span]
            yield Idea(
                content, kind, meanings, not set(said[span]).issubset(typed), (), said[span.start] in _JOINING
            )

    def _card_ideas(self, mention: Mention) -> Iterator[Idea]:
        """A card stands for itself, for its type and, less surely, for its keywords."""
        listing = self._cards.listings[mention.cards[0].id]
        stack = (listing, *(self._cards.listings[each.id] for each in listing.inherits))
        meanings = {self._phrase(word): CARD_KEYWORD for each in stack for word in each.keywords}
        meanings |= {self._phrase(word): CARD_TYPE for word in listing.types}
        names = [each.name for each in (*mention.cards, *listing.inherits)]
        meanings |= {self._phrase(name): 1 for name in names}
        yield Idea(self._phrase(names[0]), Kind.CARD, meanings, cards=mention.cards, is_part_of_naming=True)
        if mention.says_level:
            yield Idea((str(listing.level),), Kind.ORDINARY, is_part_of_naming=True)

    def _phrase(self, text: str) -> Phrase:
        return self._lexicon.stems(without_filler(words(text)) or words(text))
