"""From the ways in which a text parses to the different things that it could mean on its card."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.core.reading import joining, tidying
from rules.core.reading.amounts import X
from rules.core.reading.drafts import (
    EXACT,
    FALLBACK,
    PLACELESS,
    PRONOUN,
    Draft,
    UnreadableError,
    finished,
    settled,
    tables,
)
from rules.core.reading.grammar import TooInvolvedError
from rules.core.reading.lexicon import Lexicon
from rules.core.reading.notes import DOUBT
from rules.core.reading.pronouns import Resolver
from rules.core.reading.style import Style
from rules.core.reading.targets import Target
from rules.core.reading.tokens import Token, words_of

MOST_DRAFTS = 32
MOST_PRONOUNS = 12
MOST_TRIES = 48
"""Ways to settle the pronouns, for all the drafts together."""

_WORK_PER_WORD = 80
"""Settling and checking a draft takes about as long as this many steps of the parser."""

_NAMES = ("name", "line", "tag", "by_hand")
"""Keys whose "X" would be a word and no amount."""

_REASONS = {
    "hidden": "it depends on cards that one player cannot see, so reveal them first",
    "used for ever": "it could be used without end, so give it a cost or a limit such as UNIQUE",
}

Meanings = dict[str, list[Draft]]
"""Abilities, by their generated text."""


def _notes(draft: list[Draft]) -> set[str]:
    return {key for table in tables(draft) for key in table}


def _is_verbatim(generated: str, words: tuple[str, ...]) -> bool:
    """Its heading, such as "Snap —", may have been left off."""
    return words in (words_of(generated), words_of(generated.rpartition(" — ")[2]))


class _Settling:
    """One draft, with one choice for each of its pronouns."""

    def __init__(self, style: Style, target: Target, choices: tuple[int, ...]) -> None:
        self._style, self._target, self._choices = style, target, choices
        self._counts: list[int] = []

    def of(self, draft: list[Draft], *, opponent_named: bool) -> list[Draft]:
        found: list[Draft] = settled(draft, opponent_named=opponent_named)
        for ability in (each for top in found for each in top.get("passive") or [top]):
            if ability.get("do"):
                joining.gather_under_cost(ability)
            for block in joining.blocks_in(ability):
                joining.join(block)
            self._style.settle(ability)
            resolver = Resolver(
                self._style, ability, self._choices[len(self._counts) :], self._target.unnamed
            )
            try:
                resolver.run()
            finally:
                self._counts += resolver.counts
            self._style.finish(ability)
            resolver.check_owners()
            if ability.get("do") and self._target.has_conditions:
                joining.hoist(ability, has_cost=self._target.has_cost(ability))
        return found

    def others(self) -> Iterator[tuple[int, ...]]:
        """The choices that differ from these in one later pronoun."""
        padded = (*self._choices, *[0] * len(self._counts))
        for at in range(len(self._choices), len(self._counts)):
            yield from ((*padded[:at], other) for other in range(1, self._counts[at]))


def _worded(
    style: Style, found: list[Draft], words: tuple[str, ...], target: Target
) -> tuple[str, list[Draft]]:
    data = finished(found)
    if any(
        value in (X, f"-{X}") for table in tables(data) for key, value in table.items() if key not in _NAMES
    ):
        raise UnreadableError("it does not say what X is")
    tidy = tidying.tidied(style, data)
    partly = tidying.tidied(style, data, by_style_alone=True) if tidy != data else data
    for each in [data] * (tidy != data) + [partly] * (partly not in (data, tidy)):
        with suppress(ValueError):
            if _is_verbatim(plain := target.check(each), words):
                return plain, each
    return target.check(tidy), tidy


def _reason(error: ValueError) -> str:
    """A check's own message is for a set file's author, and names its keys."""
    if isinstance(error, UnreadableError):
        return str(error)
    return next((why for words, why in _REASONS.items() if words in str(error)), "this card cannot do that")


def _drafts(lexicon: Lexicon, text: str, tokens: Sequence[Token], target: Target) -> list[list[Draft]]:
    """Punctuation is supplied only if the text is nothing without it."""
    for loose in (False, True):
        parsed = lexicon.parse(text, tokens, target, loose=loose).whole(target.phrase)
        if drafts := [draft for each in parsed if (draft := target.complete(each))]:
            return drafts
    return []


def meanings_of(lexicon: Lexicon, text: str, tokens: Sequence[Token], target: Target) -> tuple[Meanings, str]:
    """If there is none, also the best reason why. Text that Duelhall itself would write means just that."""
    style, words = lexicon.style, tuple(token.word for token in tokens)
    drafts = _drafts(lexicon, text, tokens, target)
    if doubt := next((table[DOUBT] for table in tables(drafts) if DOUBT in table), None):
        return {}, doubt
    drafts.sort(key=lambda draft: sum(FALLBACK in table for table in tables(draft)))
    pronouns = sum(PRONOUN in table for table in tables(drafts[:1]))
    if pronouns > MOST_PRONOUNS or sum(FALLBACK not in _notes(each) for each in drafts) > MOST_DRAFTS:
        raise TooInvolvedError
    named = not {"opponent", "enemy", "player", "players"}.isdisjoint(words)
    # Only Duelhall's own words can make a pronoun mean another card than the likeliest.
    may_be_generated = not any(mark in text for mark in "<{")
    meanings: Meanings = {}
    fallbacks: Meanings = {}
    why, pending = "", [(draft, tuple[int, ...]()) for draft in drafts[:MOST_DRAFTS]]
    for draft, choices in islice(pending, len(pending) + MOST_TRIES):
        if choices and not lexicon.budget.allows(_WORK_PER_WORD * len(words)):
            # Another choice would stand only if it gave Duelhall's own words.
            break
        lexicon.budget.spend(_WORK_PER_WORD * len(words))
        settling = _Settling(style, target, choices)
        try:
            found = settling.of(draft, opponent_named=named)
            generated, data = _worded(style, found, words, target)
        except ValueError as error:
            why = why or _reason(error)
            continue
        finally:
            pending += ((draft, each) for each in settling.others() if may_be_generated)
        if _is_verbatim(generated, words):
            return {generated: data}, ""
        notes = _notes(found)
        if any(choices) or EXACT in notes:
            reasons = (each[EXACT] for each in tables(found) if isinstance(each.get(EXACT), str))
            why = why or next(reasons, "it could mean more than one thing")
        elif PLACELESS in notes:
            why = "it does not say where the card is"
        else:
            (fallbacks if FALLBACK in notes else meanings).setdefault(generated, data)
    return meanings or fallbacks, why
