"""A player's cards, as a picture or in words."""

import asyncio
from collections import Counter

from cogs.ui.layout import Screen
from cogs.ui.text import clipped, plain
from renderer.painters import PAINTERS
from renderer.shared.alt_text import times
from rules.core.engine.cards import Card
from rules.core.engine.views import View

HAND_IN_WORDS = 900


def cards_in_words(heading: str, cards: tuple[Card, ...], longest: int = HAND_IN_WORDS) -> str:
    """With their figures and rules text, as far as there is room."""
    names = {card: plain(card.title) + times(count) for card, count in Counter(cards).items()}

    def listed(*, figures: bool) -> str:
        return "\n".join(
            f"- **{name}** ({plain(card.type_line if figures else card.type_line.partition(' · ')[0])}) "
            + plain(" ".join(card.text.split()))
            for card, name in names.items()
        )

    fitting = (
        listing for listing in (listed(figures=True), listed(figures=False)) if len(listing) <= longest
    )
    return f"__{heading}__\n{next(fitting, clipped(', '.join(names.values()), longest))}"


async def add_hand(screen: Screen, game: str, view: View, *, pictures: bool) -> None:
    """The cards to choose from if they are not in hand, and otherwise the hand."""
    cards = view.offered or view.visible.hand
    if not cards:
        screen.text("-# Your hand is empty.")
    elif pictures:
        screen.picture("hand", await asyncio.to_thread(PAINTERS[game].hand, cards))
    else:
        screen.text(cards_in_words("To choose from" if view.offered else f"Your hand ({len(cards)})", cards))
    if view.visible.hand_note and not view.offered:
        screen.text(f"-# {plain(view.visible.hand_note)}")
