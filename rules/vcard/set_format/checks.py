"""Finds steps that are valid in themselves, but cannot work where they were written."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.effects.abilities import Effect
from rules.core.effects.by_hand import ByHand
from rules.core.effects.filters import Filter
from rules.core.effects.patterns import EventPattern
from rules.core.effects.vocabulary import WOULD
from rules.core.set_format.problems import SetProblem, Where
from rules.core.text.models import parts
from rules.core.text.voice import MeaninglessError, Voice
from rules.vcard.effects.verbs.responses import Cancel, Copy, Redirect
from rules.vcard.effects.verbs.timing import Polarity, Use
from rules.vcard.set_format import card_text
from rules.vcard.set_format.abilities import Always, Response, works_out_of_play
from rules.vcard.set_format.schema import Entry, Identified, LineEntry

LONGEST_ABILITY = 800
"""In characters of generated text, which limits its steps too."""


def _misplaced(ability: Effect, voice: Voice) -> Iterator[str]:
    within = list(parts(ability))
    try:
        if len(ability.words(replace(voice, strict=True))) > LONGEST_ABILITY:
            yield f"this takes more than {LONGEST_ABILITY} characters to word"
    except MeaninglessError as error:
        yield str(error)
    if not voice.host and any(
        isinstance(part, Filter) and "adjacent" in part.model_fields_set for part in within
    ):
        yield "only a VT, or a card on one, has Adjacent VTs"
    answers_a_play = isinstance(ability, Response) and ability.patterns[0].on.name == "play"
    on_effects = [
        part for part in within if isinstance(part, Cancel) and part.cancel in ("effect", "ability")
    ]
    pattern = ability.patterns[0] if isinstance(ability, Response) else ability
    event = pattern.event.name if isinstance(pattern, EventPattern) else ""
    if on_effects and event not in (WOULD, "would_lock"):
        yield 'only an ability with on = "would" or "would_lock" can cancel an effect'
    if event != WOULD and any(isinstance(part, Redirect) for part in within):
        yield 'only an ability with on = "would" can redirect an effect'
    if not answers_a_play and sum(isinstance(part, Cancel | Copy) for part in within) > len(on_effects):
        yield "only a response to a card being played can cancel or duplicate"
    halves = (inner for part in within if isinstance(part, Polarity) for inner in parts(part))
    if any(isinstance(inner, Use) and inner.use in ("positive", "negative") for inner in halves):
        yield "a Positive or Negative effect cannot use another, which might use it in turn"
    if isinstance(ability, Always) and not any(isinstance(part, ByHand) for part in within):
        yield 'say what sets this passive off, as in on = "after_combat"'


def problems(voice: Voice, where: Where, entry: Entry) -> Iterator[SetProblem]:
    cards: dict[Where, Identified] = {where: entry}
    if isinstance(entry, LineEntry):
        for level, evolution in ((9, entry.pl9), (10, entry.pl10)):
            cards[(*where, f"pl{level}")] = evolution
            if level > entry.highest_pl and evolution.model_fields_set:
                yield SetProblem((*where, f"pl{level}"), f"the line's highest_pl is {entry.highest_pl}")
    for at, card in cards.items():
        try:
            list(card_text.requirements(card, strict=True))
        except MeaninglessError as error:
            yield SetProblem(at, f"play_if, play_cost and attach_to come before the card is in play: {error}")
        for slot, ability in card.slots():
            if not voice.in_play and slot in ("passive", "action") and not works_out_of_play(ability):
                yield SetProblem((*at, slot), 'this card is never in play, so say in = "discard"')
            yield from (SetProblem((*at, slot), text) for text in _misplaced(ability, voice))
