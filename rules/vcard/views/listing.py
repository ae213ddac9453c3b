"""How VCard's cards are searched for, browsed and listed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from rules.core.engine.cards import Listing, Pool
from rules.vcard.model.cards import SUPPORTS, Type, VCard

SECTIONS = ("VTs", "Mascots", "Supports", "Other types")
_SECTION = {Type.VT: "VTs", Type.MASCOT: "Mascots", Type.OTHER: "Other types"}


def _stats(card: VCard) -> dict[str, int]:
    stats = {"PL": card.level, "PL bonus": card.host_pl, "number": card.number}
    return {name: value for name, value in stats.items() if value}


def listings(pool: Pool[VCard]) -> Iterator[Listing]:
    lines: defaultdict[str, list[VCard]] = defaultdict(list)
    for card in pool.cards.values():
        if card.level:
            lines[card.line].append(card)
    known_as: defaultdict[str, list[str]] = defaultdict(list)
    for line, (first, *_) in lines.items():
        for alias in first.known_as:
            known_as[alias].append(line)
    for card in pool.cards.values():
        for line in known_as.get(card.partner, ()):
            lines[line].append(card)
    for card in pool.cards.values():
        is_vt = card.type is Type.VT
        kin = [card.line] if is_vt else known_as.get(card.partner, [])
        related = (other for line in kin for other in lines[line] if other is not card)
        beneath = [each for each in lines[card.line] if 0 < each.level < card.level] if is_vt else []
        kind = card.type_line if card.type is Type.OTHER else card.type.value
        section = _SECTION.get(card.type, "Supports")
        yield Listing(
            card=card,
            family="Look-up only" if card.look_up_only else card.element.title() or section,
            section=section,
            related=tuple(islice(related, 5)),
            level=card.level,
            line=card.line if is_vt else "",
            numbers=(str(card.number),) if card.number else (),
            aliases=(card.line_name,) if is_vt and card.line_name != card.name else (),
            types=("Support", kind) if card.type in SUPPORTS else (kind,),
            elements=(card.element.title(),) if card.element else (),
            keywords=card.keywords,
            stats=_stats(card),
            facets={
                "strong against": tuple(element.title() for element in card.strong_against),
                "partner": () if is_vt else tuple(lines[line][0].name for line in kin),
            },
            inherits=tuple(each for each in beneath if each.ability_keys),
        )
