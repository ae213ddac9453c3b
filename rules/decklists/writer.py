"""A deck, as its canonical list."""

from collections import Counter
from collections.abc import Iterable

from rules.catalogue import Catalogue
from rules.core.cards import Deck


def in_order(catalogue: Catalogue, cards: Iterable[str]) -> tuple[str, ...]:
    """By heading, and then in set order."""
    counts = Counter(cards)
    held = [listing for card, listing in catalogue.listings.items() if card in counts]
    held.sort(key=lambda listing: catalogue.game.sections.index(listing.section))
    return tuple(listing.card.id for listing in held for _ in range(counts[listing.card.id]))


def write(catalogue: Catalogue, deck: Deck) -> str:
    counts = Counter(in_order(catalogue, deck.cards))
    blocks = [f"Deck: {deck.name}"]
    for section in catalogue.game.sections:
        cards = [each.card for card in counts if (each := catalogue.listings[card]).section == section]
        if cards:
            lines = [f"{counts[card.id]} {catalogue.label(card)}" for card in cards]
            blocks.append("\n".join([f"{section} ({sum(counts[card.id] for card in cards)})", *lines]))
    return "\n\n".join(blocks) + "\n"
