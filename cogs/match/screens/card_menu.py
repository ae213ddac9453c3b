"""The panel's menu for reading any card in hand or in play, and the card as the panel then shows it."""

from collections import Counter
from collections.abc import Sequence

from discord import SelectOption

from bot.errors import UserError
from bot.services.matches.summary import MatchSummary
from cogs.match.screens.controls import DraftCursor
from cogs.match.screens.reading import prefix_of
from cogs.ui.layout import SELECT_SIZE, Screen, address, in_runs, option
from cogs.ui.text import clipped, plain, told
from renderer.painters import PAINTERS
from renderer.shared.alt_text import times
from rules.core.engine.cards import Card
from rules.core.engine.views import View

PILES, REFUSALS, PRIMER = "/piles", "/why", "/primer"
"""The values of the entries that open another screen. The rest are cards' ids."""
MOST_MENUS = 3
LONGEST_TEXT = 1200


def _in_play(view: View) -> list[Card]:
    return [card for pile in view.visible.piles if pile.in_play for card in pile.cards]


def _entries(view: View) -> list[SelectOption]:
    places: dict[Card, list[str]] = {}
    for card, count in Counter(view.visible.hand).items():
        places[card] = [f"in hand{times(count)}"]
    for card in dict.fromkeys(_in_play(view)):
        places.setdefault(card, []).append("in play")
    for card in view.offered:
        places.setdefault(card, ["on offer"])
    return [
        option(f"{card.title} · {', '.join(where)}", card.id, card.text) for card, where in places.items()
    ]


def add_card_menu(
    screen: Screen, match: MatchSummary, view: View, cursor: DraftCursor, *, refusals: bool, primer: bool
) -> None:
    screens = [
        *([option("Why can't I play this?", REFUSALS, "The rule that stops each card")] if refusals else []),
        option("All cards and piles", PILES, "With the discards and what lasts"),
        *([option("How to play", PRIMER, "The rules in short")] if primer else []),
    ]
    entries = _entries(view)[: MOST_MENUS * SELECT_SIZE - len(screens)] + screens
    for start, run in in_runs(entries, SELECT_SIZE):
        title = "More cards…" if start else f"Read a card ({len(view.visible.hand)} in hand)…"
        screen.select(
            address(f"{prefix_of(match)}peek", match.record.id, str(cursor), start // SELECT_SIZE), title, run
        )


def card_lines(game: str, view: View, card_id: str, names: Sequence[str]) -> list[str]:
    """With how it stands on the board, and why it cannot be played."""
    in_play = _in_play(view)
    cards = (*view.visible.hand, *in_play, *view.offered)
    card = next((card for card in cards if card.id == card_id), None)
    if card is None:
        raise UserError("That card is no longer in view.")
    sides = PAINTERS[game].board_in_words(view.visible.board)[1:] if card in in_play else ()
    standing = [line for side in sides for line in side.lines if card.name in line]
    return [
        f"📖 **{plain(card.title)}**",
        f"-# {plain(card.type_line)}",
        plain(clipped(card.text, LONGEST_TEXT)),
        *(f"-# {told(clipped(line, 300), names)}" for line in standing[:2]),
        *(f"-# 🚫 {plain(each.rule)}" for each in view.refusals if each.subject == card.title),
        "-# ✋ Played by hand." * card.by_hand,
        f"-# {plain(card.notice)}",
    ]
