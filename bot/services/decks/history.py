"""A player's own results with a deck."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.records import SavedDeck
from bot.store import Store
from bot.store.decks import DeckResult
from rules.ai.deck_tests import Score

MATCHES_COUNTED = 2000


class Kind(NamedTuple):
    is_earlier_list: bool
    """It had the deck's name, and other cards."""
    against_computer: bool


DeckRecord = dict[Kind, Score]


def _counted(saved: SavedDeck, results: Iterable[DeckResult]) -> DeckRecord:
    record, cards = defaultdict[Kind, Score](Score), sorted(saved.deck.cards)
    for each in results:
        # Two servers' cards may share ids.
        same = sorted(each.deck.cards) == cards and (not saved.home or saved.home.guild_id == each.guild_id)
        if same or (saved.id and each.deck.name == saved.deck.name):
            record[Kind(not same, each.against_computer)].add(each.winner, each.seat)
    return dict(sorted(record.items()))


async def record_with(store: Store, user_id: int, saved: SavedDeck) -> DeckRecord:
    results = await store.decks.results(user_id, saved.game, MATCHES_COUNTED)
    return await asyncio.to_thread(_counted, saved, results)
