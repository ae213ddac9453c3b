"""A player's cards, as a picture or in words."""

from collections import Counter

from bot.services.pictures import Pictures
from cogs.ui.layout import Screen
from cogs.ui.text import clipped, plain
from renderer.shared.alt_text import times
from rules.core.engine.cards import Card
from rules.core.engine.views import View

HAND_IN_WORDS = 900
EMPTY = "-# Your hand is empty."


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


def hand_line(cards: tuple[Card, ...]) -> str:
    """Names alone, for a panel whose menus have the text."""
    names = ", ".join(plain(card.title) + times(count) for card, count in Counter(cards).items())
    return f"-# **Your hand ({len(cards)}):** {clipped(names, HAND_IN_WORDS)}" if cards else EMPTY


def hand_note(view: View) -> str:
    return view.visible.hand_note and f"-# {plain(view.visible.hand_note)}"


async def add_hand(screen: Screen, game: str, view: View, *, pictures: Pictures | None) -> None:
    cards = view.visible.hand
    if cards and pictures:
        screen.picture("hand", await pictures.hand(game, cards))
    else:
        screen.text(cards_in_words(f"Your hand ({len(cards)})", cards) if cards else EMPTY)
    screen.text(hand_note(view))
