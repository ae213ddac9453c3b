"""Declines what the rulings would settle one way, though the card may well mean another."""

from itertools import pairwise

from rules.core.reading.drafts import (
    AT,
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    WORD,
    Draft,
    Steps,
    UnreadableError,
    tables,
)
from rules.core.reading.events import EVENT
from rules.core.reading.joining import all_blocks
from rules.core.reading.notes import GRANT, UNCOUNTED
from rules.core.reading.selectors import UNSAID, picks
from rules.waifur.model.events import EVENTS
from rules.waifur.reading.notes import ON_ITSELF, ROLE, SUBJECTLESS

_HURTS = {
    **dict.fromkeys(("attacked", "was_hit", "cdmg"), "waifur"),
    **dict.fromkeys(("pdmg", "program_was_hit"), "program"),
}
"""Events, and the kind of card that they hurt."""


def is_another(table: Draft, before: int, noun: str) -> bool:
    """Whether it names, earlier in the text, a waifur or a program that is not the ability's own."""
    if table.get(AT, before) >= before or table.keys() & {SELF, PRONOUN, "in"}:
        return False
    if EVENT in table:
        piece = EVENTS[table[EVENT]].piece
        return piece is not None and table.get("by") != "this" and piece.singular in (noun, "card")
    return NOUN in table and (table[NOUN] == "card" or (table[NOUN] == "waifur") == (noun == "waifur"))


def _check_subjects(block: Steps, everything: list[Draft]) -> None:
    """In "an enemy waifur takes 1 CDMG and cannot attack", the change is not to the ability's own card."""
    for before, step in pairwise(block):
        is_a_change = SUBJECTLESS in step or (GRANT in step and "to" not in step)
        if not is_a_change or "skip" in step or AT not in step:
            continue
        subjects = [
            each for each in before.values() if type(each) is dict and each.get(AT, -1) == before.get(AT)
        ]
        named = SUBJECTLESS in step and any(
            is_another(each, step[AT], noun)
            for each in everything
            if EVENT not in each and ROLE not in each
            for noun in ("waifur", "program")
        )
        if named or any(SELF not in each for each in subjects):
            raise UnreadableError("it is unclear which card one of its changes is to")


def _check_whose_programs(ability: Draft, everything: list[Draft]) -> None:
    """Ruling 38 gives "a program" to the card's own waifur, which is in doubt once an enemy is in sight."""
    enemies = [each[AT] for each in everything if each.get("waifur") == "enemy" and AT in each]
    is_an_attack = ability.get(EVENT) in ("attack", "hit")
    hitting = {id(table) for each in everything for table in tables(each.get("on_hit"))}
    for step in everything:
        keys = ("to",) if step.keys() & {"pdmg", "damage"} else ("delete", "disable", "flip")
        harmed: Draft = next((step[key] for key in keys if key in step), {})
        is_unsaid = UNSAID in harmed and harmed.get("programs") == "own" and not harmed.get("other")
        if is_unsaid and (is_an_attack or id(step) in hitting or any(at < harmed[AT] for at in enemies)):
            raise UnreadableError("it does not say whose program it means")


def _is_one_of_several(her: Draft, everything: list[Draft]) -> bool:
    named = [
        each for each in everything if each.get(NOUN) == "waifur" and is_another(each, her[AT], "waifur")
    ]
    are_several = named and all(each.get(PLURAL) and not picks(each) for each in named)
    return bool(are_several) and not any("for_each" in each for each in everything)


def check(ability: Draft) -> None:
    """Raises `UnreadableError`."""
    everything = list(tables(ability))
    hurt = _HURTS.get(ability.get(EVENT, "")) if ability.get("by") not in ("this", "enemy") else None
    _check_whose_programs(ability, everything)
    for block in all_blocks(ability):
        _check_subjects(block, everything)
    for table in everything:
        if ON_ITSELF in table and "on" not in table and table[ON_ITSELF][NOUN] == hurt:
            raise UnreadableError("it does not say which card is repaired")
        if {UNCOUNTED, "in"} <= table.get("send", {}).keys():
            raise UnreadableError("it does not say how many cards")
        if table.get(WORD) == "her" and _is_one_of_several(table, everything):
            raise UnreadableError("it is unclear which waifur “she” is")
