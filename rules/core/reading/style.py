"""What a game tells the reader about the way in which its cards are written."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules.core.effects.vocabulary import EventType, Vocabulary
from rules.core.reading.drafts import Draft
from rules.core.reading.grammar import Grammar


class Style:
    vocabulary: ClassVar[Vocabulary]
    also: ClassVar[Mapping[tuple[str, str], Sequence[str]]]
    """More patterns for an entry of the vocabulary, by the kind of entry and its name."""
    heads: ClassVar[Mapping[str, str]]
    """The head of a selector of cards in play, by the noun for them. "card" must be among them."""
    broader: ClassVar[Mapping[str, str]]
    """For a type, the noun that covers it and others."""
    never_in_play: ClassVar[frozenset[str]]
    """Types whose cards must be said to be in a zone."""
    searches_reveal: ClassVar[bool]
    """Whether a search shows what it found, when the card does not say."""
    take_times: ClassVar[frozenset[str]]
    """The steps that have a meaning of their own for "twice"."""
    prices: ClassVar[frozenset[str]]
    """The steps that can be the first half of "do this to do that"."""
    have_an_amount: ClassVar[tuple[str, ...]]
    """The game's steps after which "that many" means something."""
    binds: ClassVar[Mapping[str, str]]
    """For a step with two selectors: the key of the one that becomes "it", or nothing if both do."""
    spellings: ClassVar[Mapping[str, str]]
    """For a word that is spelt in more than one way, the words that the grammar has for it."""
    happen_by_themselves: ClassVar[frozenset[str]]
    """The actions that "does not" forbids, as "cannot" does any."""
    variants: ClassVar[Mapping[str, str]] = {}
    """For a word of the grammar, other words that may stand for it but also mean something else."""
    usual_words: ClassVar[Mapping[str, Sequence[str]]]
    """For a word from another game, this one's, to suggest in its place."""

    def patterns(self, kind: str, name: str, *usual: str) -> str:
        return f"({' | '.join((*filter(None, usual), *self.also.get((kind, name), ())))})"

    def scope(self, head: str, phrase: Draft) -> Draft:
        """The keys that say where a selector looks, for a noun phrase of cards in play."""
        raise NotImplementedError

    def is_single(self, selector: Draft) -> bool:
        """Whether a side can have only one such card."""
        raise NotImplementedError

    def chosen(self, noun: object) -> Draft:
        """The selector for "it", when that is a card of this kind."""
        raise NotImplementedError

    def event_subject(self, event: EventType, phrase: Draft) -> Draft | None:
        """The `by` of a piece's event, and any filter that it adds, for a noun phrase or a selector."""
        raise NotImplementedError

    def event_result(self, event: EventType, noun: object) -> Draft:
        """The selector for the card that an event is about, which is of this kind."""
        raise NotImplementedError

    def status_bearer(self, selector: Draft) -> Draft | None:
        """With the side that a status goes on, if none was said."""
        return selector

    def settle(self, ability: Draft) -> None:
        """Rewrites steps in place, once the sentences are joined."""

    def finish(self, ability: Draft) -> None:
        """Rewrites steps in place, once the pronouns are resolved."""

    def tidied(self, table: Draft) -> Draft:
        """The usual way to write one finished table of the language."""
        return table

    def extend(self, grammar: Grammar) -> None:
        """Adds the game's own phrases."""
        raise NotImplementedError
