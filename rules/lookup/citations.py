"""The cards and rulebook entries behind a line of the log, a number on the board or a refused move."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.engine.cards import Card
from rules.core.engine.events import Event
from rules.core.engine.views import Refusal, Working
from rules.core.game import AnyGame
from rules.lookup import own_words, rulebook
from rules.lookup.rulebook import Entry


class Citations(NamedTuple):
    """Each with the most telling first."""

    cards: tuple[Card, ...]
    entries: tuple[Entry, ...]
    """Those that decided it."""
    related: tuple[Entry, ...] = ()


def _keywords(game: AnyGame, words: str) -> list[Entry]:
    own = [each for each in own_words.entries(game).values() if any(term in words for term in each.terms)]
    known = rulebook.entries(game).values()
    return own + [
        each for each in known if any(re.search(rf"\b{word}(?:e?d)?\b", words) for word in each.keywords)
    ]


def _gathered(
    game: AnyGame, cards: Iterable[str], deciding: Iterable[str], others: Iterable[str] = (), words: str = ""
) -> Citations:
    """What decided it is the first id of each of `deciding`.

    The keywords among its `words`, and its cards' rulings, are merely related.
    """
    known = {**own_words.entries(game), **rulebook.entries(game)}
    pool, groups = game.pool.cards, [each.split() for each in deciding]
    cited = [pool[card] for card in dict.fromkeys(cards) if card in pool]
    cited = [card for card in cited if card.text and not card.is_placeholder]
    entries = {ids[0]: known[ids[0]] for ids in groups if ids and ids[0] in known}
    named = (known[each] for ids in (*groups, *map(str.split, others)) for each in ids if each in known)
    rulings = sorted(
        (each for card in cited for each in rulebook.rulings_on(game, card)), key=lambda each: len(each.cards)
    )
    related = {
        each.id: each for each in (*named, *_keywords(game, words), *rulings) if each.id not in entries
    }
    return Citations(tuple(cited), tuple(entries.values()), tuple(related.values()))


def _is_public(game: AnyGame, card: str, log: str) -> bool:
    """Every cause is a card that was played in the open, and this makes sure of it."""
    return card in game.pool.cards and game.pool.cards[card].name in log


def of_lines(game: AnyGame, lines: Sequence[Event], log: str) -> Citations:
    """`log` is all that the reader has been told. An action's outcome matters more than the action."""
    action, *effects = lines
    reasons = [reason for each in lines for reason in each.reasons]
    cards = [card for each in effects[::-1] for card in (each.cause.card, each.cause.source)]
    cards += [action.cause.card or action.cause.source, *(each.card for each in reasons)]
    outcome = [each for each in effects if each.cause.source or each.cause.about]
    ordered = [*outcome, action, *(each for each in effects if each not in outcome)]
    return _gathered(
        game,
        (card for card in cards if _is_public(game, card, log)),
        (ids for each in ordered for ids in _deciding(game, each)),
        (each.cause.entries for each in lines),
        " ".join(each.public for each in lines),
    )


def _deciding(game: AnyGame, line: Event) -> list[str]:
    """A line that names no entry is decided by the keywords that it states, as in "gets Decay 1"."""
    if named := [each.entries for each in line.reasons if each.entries] or line.cause.entries.split()[:1]:
        return named
    words = line.public
    for name in {card.name for card in game.pool.cards.values() if card.name in words}:
        words = words.replace(name, "")
    return [each.id for each in _keywords(game, words)]


def of_working(game: AnyGame, working: Working, changes: Sequence[Event], log: str) -> Citations:
    """`changes` are the lines that changed its numbers."""
    sources = (each.cause.source for each in changes[::-1] if _is_public(game, each.cause.source, log))
    terms = working.terms[: working.behind_figures][::-1]
    return _gathered(
        game,
        [*(each.card for each in terms if not each.entries), *sources],
        (each.entries for each in terms),
        (each.entries for each in working.terms),
    )


def of_refusal(game: AnyGame, refusal: Refusal) -> Citations:
    return _gathered(game, (refusal.rule.card, refusal.card), [refusal.rule.entries], words=refusal.rule)
