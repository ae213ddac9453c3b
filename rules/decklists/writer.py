"""A deck, as its canonical list."""

from collections import Counter
from collections.abc import Iterable

from rules.core.engine.cards import Card, Deck
from rules.core.engine.derived import once_each
from rules.decklists import lines
from rules.decklists.entries import entries
from rules.decklists.titles import title_line
from rules.lookup.catalogue import Catalogue


def in_order(catalogue: Catalogue, cards: Iterable[str]) -> tuple[str, ...]:
    """Those that the catalogue has, by heading and then in set order."""
    counts = Counter(cards)
    held = [listing for card, listing in catalogue.listings.items() if card in counts]
    held.sort(key=lambda listing: catalogue.game.sections.index(listing.section))
    return tuple(listing.card.id for listing in held for _ in range(counts[listing.card.id]))


@once_each
def _line(catalogue: Catalogue, card: Card, count: int) -> str:
    """By name if that reads back as this card, and otherwise by id."""
    text = f"{count} {catalogue.label(card)}"
    read_back = [(each.count, each.cards) for line in lines.split(text) for each in entries(catalogue, line)]
    return text if read_back == [(str(count), (card,))] and "`" not in text else f"{count} {card.id}"


def write(catalogue: Catalogue, deck: Deck) -> str:
    counts = Counter(deck.cards)
    held = [catalogue.listings[card] for card in dict.fromkeys(in_order(catalogue, counts))]
    blocks = [[title_line(deck.name)]] if deck.name else []
    for section in catalogue.game.sections:
        if cards := [listing.card for listing in held if listing.section == section]:
            heading = f"{section} ({sum(counts[card.id] for card in cards)})"
            blocks.append([heading, *(_line(catalogue, card, counts[card.id]) for card in cards)])
    if missing := [f"{count} {card}" for card, count in counts.items() if card not in catalogue.listings]:
        blocks.append(["Not loaded here:", *missing])
    blocks.append([f"Total: {len(deck.cards)}"])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"
