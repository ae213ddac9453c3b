"""The cards and rulebook entries behind a line of the log, a number on the board or a refused move."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.core.engine.cards import Card
from rules.core.engine.events import Event
from rules.core.engine.views import Refusal, Working
from rules.core.game import AnyGame
from rules.core.layouts import EDITOR
from rules.lookup import own_words, rulebook
from rules.lookup.rulebook import Entry


class Citations(NamedTuple):
    """Each with the most telling first."""

    cards: tuple[Card, ...]
    entries: tuple[Entry, ...]


def _gathered(
    game: AnyGame, cards: Iterable[str], entries: Iterable[str], words: str = "", general: str = ""
) -> Citations:
    """First the entries that the engine named, then keywords' and cards', and last the `general` ones."""
    known, pool = rulebook.entries(game), game.pool.cards
    cited = [
        pool[card] for card in dict.fromkeys(cards) if card in pool and card != EDITOR and pool[card].text
    ]
    named, last = (
        [known[each] for each in ids.split() if each in known] for ids in (" ".join(entries), general)
    )
    own = [each for each in own_words.entries(game).values() if any(term in words for term in each.terms)]
    keywords = [
        each for each in known.values() if any(re.search(rf"\b{word}\b", words) for word in each.keywords)
    ]
    rulings = sorted(
        (each for card in cited for each in rulebook.rulings_on(game, card)), key=lambda each: len(each.cards)
    )
    found = {each.id: each for each in (*named, *own, *keywords, *rulings, *last)}
    return Citations(tuple(cited), tuple(found.values()))


def _is_public(game: AnyGame, card: str, log: str) -> bool:
    """Every cause is a card that was played in the open, and this makes sure of it."""
    return card in game.pool.cards and game.pool.cards[card].name in log


def of_lines(game: AnyGame, lines: Sequence[Event], log: str) -> Citations:
    """`log` is all that the reader has been told. An action's outcome matters more than the action."""
    causes = [
        *(each.cause for each in lines[:0:-1]),
        lines[0].cause._replace(source=lines[0].cause.card or lines[0].cause.source),
    ]
    cards = (card for each in causes for card in (each.card, each.source) if _is_public(game, card, log))
    action, *effects = lines
    outcome = [each for each in effects if each.cause.source or each.cause.about] or [action]
    words = " ".join(each.public for each in outcome)
    return _gathered(
        game,
        cards,
        (each.cause.entries for each in outcome),
        words,
        " ".join(each.cause.entries for each in lines),
    )


def of_working(game: AnyGame, working: Working, changes: Sequence[Event], log: str) -> Citations:
    """`changes` are the lines that changed its numbers."""
    sources = (each.cause.source for each in changes[::-1] if _is_public(game, each.cause.source, log))
    terms = working.terms[::-1]
    return _gathered(
        game, [*(each.card for each in terms if not each.entries), *sources], (each.entries for each in terms)
    )


def of_refusal(game: AnyGame, refusal: Refusal) -> Citations:
    return _gathered(game, (refusal.rule.card, refusal.card), [refusal.rule.entries], refusal.rule)
