"""The cards and keywords that a question names, and the entries about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.engine.cards import Card
from rules.core.engine.derived import once_each
from rules.core.game import AnyGame
from rules.lookup import own_words, rulebook
from rules.lookup.catalogue import catalogue
from rules.lookup.rulebook import Entry

MOST_SUBJECTS = 3


@dataclass(frozen=True, slots=True)
class Named:
    """What a question names in one game, once each and in the order said."""

    cards: tuple[Card, ...] = ()
    """A name with no level is the lowest card that has it."""
    keywords: tuple[Entry, ...] = ()
    """The entries of the game's keywords, and of the words that the server's sets and judges define."""
    is_against_itself: bool = False
    """It names one card twice, and no other."""

    @property
    def is_interaction(self) -> bool:
        """Whether it names two cards, or a card and a keyword."""
        return bool(self.cards) and len(self.cards) + len(self.keywords) + self.is_against_itself > 1


def about_each(
    game: AnyGame, named: Named, ranked: Sequence[Entry], extra: Sequence[Entry], first: Sequence[Entry]
) -> list[Entry]:
    """`first`, and then an entry for each thing named. One that speaks of several is preferred."""
    names = [card.name for card in named.cards] + [
        (each.keywords or each.terms)[0] for each in named.keywords
    ]
    place = {entry: at for at, entry in enumerate(ranked)}

    def order(entry: Entry) -> tuple[int, int]:
        said = f"{entry.title} {entry.text}"
        return -sum(name in said for name in names), place.get(entry, len(ranked))

    chosen = list(first) or [entry for entry in ranked if order(entry)[0] < -1][:1]
    for card in named.cards[:MOST_SUBJECTS]:
        rulings = _about_card(game, card, extra)
        if rulings and not any(entry in chosen for entry in rulings):
            chosen.append(min(rulings, key=order))
    for keyword, name in zip(named.keywords, names[len(named.cards) :], strict=True):
        if keyword not in chosen and not any(name in entry.title for entry in chosen):
            chosen.append(keyword)
    return chosen[:MOST_SUBJECTS]


def _about_card(game: AnyGame, card: Card, extra: Sequence[Entry]) -> list[Entry]:
    """The rulings on it, or else the entries of its rarest keywords, which say most about it."""
    stack = (*catalogue(game).listings[card.id].inherits, card)
    rulings = [entry for each in stack for entry in rulebook.rulings_on(game, each)]
    rulings += [entry for each in stack for entry in extra if each.id in entry.cards]
    titles = {own_words.title_of(word) for each in stack for word in each.definitions}
    own = [entry for entry in own_words.entries(game).values() if entry.title in titles]
    keywords = [entry for each in stack for entry in rulebook.keywords_of(game, each)]
    return rulings or own or sorted(keywords, key=lambda entry: _cards_with(game.built_in)[entry.id])[:2]


@once_each
def _cards_with(game: AnyGame) -> Counter[str]:
    return Counter(
        entry.id for card in game.pool.cards.values() for entry in rulebook.keywords_of(game, card)
    )
