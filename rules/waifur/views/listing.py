"""How PROJECT:WAIFUR's cards are searched for, browsed and listed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from rules.core.engine.cards import Listing, Pool
from rules.waifur.model.cards import Type, WaifurCard, number_of

_SECTION = {
    Type.WAIFUR: "Waifur",
    Type.WEAPON: "Weapons",
    Type.SUPPORT: "Supports",
    Type.SKILL: "Skills",
    Type.VIRUS: "Viruses",
    Type.OTHER: "Other cards",
}
SECTIONS = tuple(_SECTION.values())

# Rules text writes keywords in capitals, but also some zones and stats.
_CAPITALS = re.compile(r"\b([A-Z]{3,}(?:-[A-Z]+)*)s?\b")
_NOT_KEYWORDS = frozenset({"DECK", "HAND", "LEVEL", "COST"})


def _keywords(card: WaifurCard) -> tuple[str, ...]:
    found = (*(tag.upper() for tag in card.tags), *_CAPITALS.findall(card.text))
    own = (each.name for each in card.definitions if each.kind != "type")
    return (*(word for word in dict.fromkeys(found) if word not in _NOT_KEYWORDS), *own)


def _types(card: WaifurCard) -> tuple[str, ...]:
    if card.look_up_only:
        return (card.type_line.title(),)
    if card.rules:
        return "Program", card.type.title(), card.rules.name
    return ("Waifur",) if card.type is Type.WAIFUR else ("Program", card.type.title())


def _stats(card: WaifurCard) -> dict[str, int]:
    """Only those that its face shows, so that a waifur is not a card of COST 0."""
    if card.look_up_only:
        return {}
    if card.type is Type.WAIFUR:
        return {"LEVEL": card.level, "HP": card.hp, "MB": card.mb, "SHIELD": card.shield}
    stats = {
        "LEVEL": card.level,
        "COST": card.cost,
        "extra cost": card.full_cost - card.cost,
        "total cost": card.full_cost,
        "SHIELD": card.shield,
    }
    if card.pp:
        stats |= {"MB": card.mb, "PP": card.pp}
    if card.crit or card.pwr or any(effect.attack for effect in card.manual):
        stats |= {"CRIT": card.crit, "PWR": card.pwr}
    return stats


def listings(pool: Pool[WaifurCard]) -> Iterator[Listing]:
    for card_set in pool.sets:
        levels: defaultdict[str, list[WaifurCard]] = defaultdict(list)
        for card in card_set.cards:
            if card.type is Type.WAIFUR:
                levels[card.name].append(card)
        for card in card_set.cards:
            line = levels[card.name] if card.type is Type.WAIFUR else []
            number = number_of(card.id)
            related = (other for other in line or levels[card.character] if other is not card)
            yield Listing(
                card=card,
                family=card.character or (_SECTION[card.type] if card.look_up_only else "Programs"),
                section=_SECTION[card.type],
                related=tuple(islice(related, 5)),
                level=card.level,
                line=line[0].id if line else "",
                numbers=(number,) if number else (),
                types=_types(card),
                elements=(card.character,) if card.character else (),
                keywords=_keywords(card),
                stats=_stats(card),
                facets={"mastery": tuple(icon.title() for icon in (*card.mastery, *dict(card.extra_cost)))},
            )
