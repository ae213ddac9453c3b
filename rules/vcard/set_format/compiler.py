"""A VCard set file, checked and compiled into cards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.core.effects.abilities import Program
from rules.core.effects.by_hand import ByHand
from rules.core.effects.language import block_name
from rules.core.engine.cards import CardSet, Pool, as_source
from rules.core.set_format.problems import read_set
from rules.core.text.models import parts
from rules.core.text.wording import counted, did_you_mean, listed
from rules.vcard.effects.conditions import Chain
from rules.vcard.effects.selectors import Selector
from rules.vcard.effects.verbs.responses import Copy
from rules.vcard.effects.verbs.timing import Polarity
from rules.vcard.model.cards import BASIC_LEVEL, Trigger, Type, VCard
from rules.vcard.model.fields import folded, number_in
from rules.vcard.model.references import MOST_SUGGESTIONS
from rules.vcard.set_format import card_text, checks
from rules.vcard.set_format.identities import Identity, IdentityIndex
from rules.vcard.set_format.language import LANGUAGE
from rules.vcard.set_format.schema import (
    TABLES,
    AllyEntry,
    Entry,
    Evolution,
    Identified,
    LineEntry,
    MascotEntry,
    OtherEntry,
    SetFile,
)

_CALLS_ITSELF = {Type.VT: "this VT", Type.ALLY: "its VT"}


def _from_abilities(card: str, entry: Identified) -> dict[str, Any]:
    abilities = entry.abilities()
    programs = {
        trigger: Program(f"{card}/{trigger}", ability, card) for trigger, ability in abilities.items()
    }
    within = list(parts(tuple(entry.slots().values())))
    badges = [card_text.badge(entry, slot) for slot in entry.slots()]
    if isinstance(entry, MascotEntry) and entry.keeps_coins:
        badges.append("Passive")
    return {
        "abilities": programs,
        "badges": tuple(dict.fromkeys(filter(None, badges))),
        "lock": abilities.get(Trigger.LOCK),
        "halves": {
            half: block_name(program.name, at, half)
            for program in programs.values()
            for at, step in enumerate(program.ability.do)
            if isinstance(step, Polarity)
            for half in step.blocks()
        },
        "uses_adjacency": any(
            isinstance(part, Chain)
            or (isinstance(part, Selector) and part.adjacent)
            or (
                isinstance(part, ByHand)
                and any(word in part.by_hand.lower() for word in ("chain", "adjacent"))
            )
            for part in within
        ),
        "copies": any(isinstance(part, Copy) for part in within),
        "by_hand": any(isinstance(part, ByHand) for part in within),
    }


class _Compiler:
    def __init__(self, index: IdentityIndex, notice: str) -> None:
        self._index = index
        self._notice = notice
        self._lines = index.lines_by_alias()

    def cards(self, entry: Entry, identities: Sequence[Identity]) -> Iterator[VCard]:
        if isinstance(entry, LineEntry):
            yield from self._line(entry, identities)
        else:
            yield self._card(identities[0], entry.kind, entry, **self._stats(entry))

    def _card(self, who: Identity, kind: Type, entry: Identified, lead: str = "", **stats: Any) -> VCard:
        this = _CALLS_ITSELF.get(kind, "this card")
        lines = card_text.lines_of(entry, this)
        return VCard(
            id=who.id,
            number=who.number,
            name=who.name,
            title=self._index.title(who),
            level=who.level,
            type=kind,
            text="\n".join(filter(None, (lead, *lines))),
            notice=self._notice,
            ability_keys=(who.id,) if lines and kind is not Type.OTHER else (),
            calls_itself=this,
            **_from_abilities(who.id, entry),
            **stats,
        )

    def _line(self, line: LineEntry, levels: Sequence[Identity]) -> Iterator[VCard]:
        known_as = tuple(dict.fromkeys(folded(word) for who in levels for word in (who.id, who.name)))
        entries: tuple[LineEntry | Evolution, ...] = (line, line.pl9, line.pl10)
        for step, (who, entry) in enumerate(zip(levels, entries, strict=False)):
            beats = line.strong_against if entry.strong_against is None else entry.strong_against
            against = listed([element.title() for element in dict.fromkeys(beats)])
            yield self._card(
                who,
                Type.VT,
                entry,
                f"Evolves from {levels[step - 1].title}. Draw {counted(step, 'card')}." if step else "",
                type_line=f"{line.element.title()} VT" + (against and f" · strong against {against}"),
                element=line.element,
                strong_against=beats,
                line=levels[0].id,
                line_name=line.name,
                known_as=known_as,
            )

    def _stats(self, entry: Entry) -> dict[str, Any]:
        match entry:
            case MascotEntry():
                written = entry.partner or ""
                line = self._lines.get(folded(written))
                partner = line.name if line else written
                return {
                    "type_line": f"{entry.element.title()} Mascot" + (partner and f" · partner {partner}"),
                    "element": entry.element,
                    "partner": folded(written),
                    "line": line.id if line else "",
                    "line_name": partner,
                    "keeps_coins": entry.keeps_coins,
                }
            case AllyEntry():
                return {
                    "type_line": entry.kind.value,
                    "host_element": entry.host or "",
                    "host_pl": entry.pl,
                    "blocks_advantage": entry.blocks_advantage,
                }
            case OtherEntry():
                return {"type_line": entry.type, "element": entry.element or "", "look_up_only": True}
        return {"type_line": entry.kind.value}


def compile_set(data: Mapping[str, Any]) -> CardSet[VCard]:
    index = IdentityIndex(data)
    header, entries = read_set(
        data, index.vocabulary(LANGUAGE), SetFile, TABLES, checks.problems, index.problems()
    )
    compiler = _Compiler(index, header.notice)
    cards = [card for where, entry in entries for card in compiler.cards(entry, index.cards[where])]
    cards.sort(key=lambda card: (number_in(card.id)[0], card.number))
    blocks = (named for card in cards for program in card.abilities.values() for named in program.blocks())
    return CardSet(header.name, as_source(data), tuple(cards), dict(blocks))


def pool_problems(pool: Pool[VCard], card_set: CardSet[VCard]) -> Iterator[tuple[str, str]]:
    vts = [card for card in pool.cards.values() if card.level == BASIC_LEVEL]
    known, names = {alias for vt in vts for alias in vt.known_as}, [vt.name for vt in vts]
    unmatched = [card for card in card_set.cards if card.partner and card.partner not in known]
    for count, card in enumerate(unmatched):
        hint = did_you_mean(card.line_name, names) if count < MOST_SUGGESTIONS else ""
        yield card.id, f"its partner {card.line_name!r} is no VT of any set here{hint}"
