"""Finds steps that are valid in themselves, but cannot work where they were written."""

from collections.abc import Iterator

from rules.core.effects.abilities import Ability
from rules.core.effects.by_hand import ByHand
from rules.core.set_format.problems import SetProblem, Where
from rules.core.text.models import Model, parts
from rules.core.text.wording import Voice
from rules.vcard.effects.conditions import Beside, Chain
from rules.vcard.effects.selectors import Selector
from rules.vcard.effects.verbs.moves import Fuel
from rules.vcard.effects.verbs.responses import Cancel, Copy
from rules.vcard.effects.verbs.timing import Polarity, UseHalf
from rules.vcard.model.cards import Trigger
from rules.vcard.set_format.schema import BoostEntry, Entry, Identified, LineEntry, MascotEntry, triggers_of

LONGEST_ABILITY = 800
"""In characters of generated text, which limits its steps too."""


def _needs_a_vt(part: Model) -> bool:
    if isinstance(part, Selector):
        return part.vts == "this" or part.adjacent
    return isinstance(part, Chain | Beside | Fuel | Polarity)


def _misplaced(entry: Identified, slot: str, ability: Ability) -> Iterator[str]:
    triggers, within = triggers_of(slot, ability), list(parts(ability))
    never_in_play = slot == "response" or isinstance(entry, BoostEntry)
    if never_in_play or isinstance(entry, MascotEntry):
        if any(map(_needs_a_vt, within)):
            yield "only a VT or an Ally can use this VT, adjacent, chain, beside, fuel or positive"
        if never_in_play and any(isinstance(part, Selector) and part.cards == "this" for part in within):
            yield "this card is never in play, so it cannot select itself"
    if Trigger.ENEMY_SUPPORT not in triggers and any(isinstance(part, Cancel | Copy) for part in within):
        yield "only a response to a Support can cancel or duplicate"
    halves = (inner for part in within if isinstance(part, Polarity) for inner in parts(part))
    if any(isinstance(inner, UseHalf) for inner in halves):
        yield "a Positive or Negative effect cannot use another, which might use it in turn"
    if Trigger.ALWAYS in triggers and not any(isinstance(part, ByHand) for part in within):
        yield "say what sets this passive off, with on: after_combat, win, move or chain"
    if len(ability.words(Voice())) > LONGEST_ABILITY:
        yield f"this takes more than {LONGEST_ABILITY} characters to word"


def problems(where: Where, entry: Entry) -> Iterator[SetProblem]:
    cards: dict[Where, Identified] = {where: entry}
    if isinstance(entry, LineEntry):
        for level, evolution in ((9, entry.pl9), (10, entry.pl10)):
            cards[(*where, f"pl{level}")] = evolution
            if level > entry.highest_pl and evolution.model_fields_set:
                yield SetProblem((*where, f"pl{level}"), f"the line's highest_pl is {entry.highest_pl}")
    for at, card in cards.items():
        for slot, ability in card.slots().items():
            yield from (SetProblem((*at, slot), text) for text in _misplaced(card, slot, ability))
