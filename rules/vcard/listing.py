"""How VCard's cards are searched for, browsed and listed."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rules.core.cards import Listing, Pool
from rules.vcard.cards import SUPPORTS, Type, VCard

SECTIONS = ("VTs", "Mascots", "Supports")

_SECTION = {Type.VT: "VTs", Type.MASCOT: "Mascots"}
_KEYWORD = re.compile(
    r"\b(Aftershock|Ash|Bolster|Burn|Chain|Circuit|Coin|Decay|Echo|Feed|Fuel|Grow|Jolt|Lock|Negative"
    r"|Passive|Positive|Snap|Submerge|Tide|Undertow)(?:s|d|ed)?\b"
)


def listings(pool: Pool[VCard]) -> Iterator[Listing]:
    lines: defaultdict[str, list[VCard]] = defaultdict(list)
    for card in pool.cards.values():
        if card.line:
            lines[card.line].append(card)
    for card in pool.cards.values():
        is_vt = card.type is Type.VT
        yield Listing(
            card=card,
            family=card.element.title() or "Supports",
            section=_SECTION.get(card.type, "Supports"),
            related=tuple(other for other in lines[card.line] if other is not card)[:5],
            level=card.level,
            line=card.line if is_vt else "",
            numbers=(str(card.number),),
            aliases=(card.line_name,) if is_vt and card.line_name != card.name else (),
            types=("Support", card.type.value) if card.type in SUPPORTS else (card.type.value,),
            elements=(card.element.title(),) if card.element else (),
            keywords=tuple(dict.fromkeys((*card.badges, *_KEYWORD.findall(card.text)))),
        )
