"""The way in which PROJECT:WAIFUR cards are written, and the rulings' defaults for what they leave unsaid."""

from rules.core.effects.vocabulary import EventType
from rules.core.reading.drafts import SIDE, BySide, Draft
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import ANYWHERE
from rules.core.reading.selectors import IN_PLAY
from rules.core.reading.style import Style
from rules.waifur.effects.vocabulary import VOCABULARY
from rules.waifur.reading import (
    attacks,
    conditions,
    costs,
    damage,
    effects,
    events,
    nouns,
    own_words,
    piles,
    protection,
    rewriting,
    rules,
    settling,
    triggers,
    verbs,
)
from rules.waifur.reading.notes import INSTALLED
from rules.waifur.reading.synonyms import SPELLINGS, SYNONYMS, USUAL_WORDS

_PROGRAMS = ("weapon", "support", "skill", "virus")


class WaifurStyle(Style):
    vocabulary = VOCABULARY
    also, spellings, usual_words = SYNONYMS, SPELLINGS, USUAL_WORDS
    heads = {"card": "card", "waifur": "waifur", **dict.fromkeys(("program", *_PROGRAMS), "programs")}  # noqa: RUF012
    broader = dict.fromkeys(_PROGRAMS, "program")
    never_in_play = frozenset({"skill"})
    searches_reveal = False
    take_times = frozenset({"attack"})
    prices = frozenset(
        {"send", "discharge", "remove", "disable", "delete", "flip", "cdmg", "pdmg", "damage", "show"}
    )
    binds = dict.fromkeys(("move", "swap", "move_damage"), "")
    happen_by_themselves = frozenset({"be_enabled", "enable_at_turn_start", "escalation"})
    have_an_amount = ("discharge", "repair", "cdmg", "pdmg", "damage", "delete", "move_damage")

    def scope(self, head: str, phrase: Draft) -> Draft:
        side = phrase.get(SIDE)
        if side:
            return {head: BySide(side, "ally", "enemy", "any")}
        is_placed = phrase.keys() & {"on", "linked_to", ANYWHERE} or (
            IN_PLAY in phrase and INSTALLED not in phrase
        )
        # Ruling 38.
        return {head: "own" if head == "programs" and not is_placed else "any"}

    def is_single(self, selector: Draft) -> bool:
        return bool(selector.get("leader"))

    def chosen(self, noun: object) -> Draft:
        return {"card": "it"}

    def event_subject(self, event: EventType, phrase: Draft) -> Draft | None:
        return events.subject(self, event, phrase)

    def event_result(self, event: EventType, noun: object) -> Draft:
        is_it = event.it in ("her", "that program", "the chosen card") and event.name != "deletes"
        return {"card": "it" if is_it else "subject"}

    def settle(self, ability: Draft) -> None:
        settling.settle(ability)

    def finish(self, ability: Draft) -> None:
        rewriting.finish(ability)

    def tidied(self, table: Draft) -> Draft:
        return rewriting.tidied(table)

    def extend(self, grammar: Grammar) -> None:
        for module in (
            nouns,
            conditions,
            events,
            triggers,
            verbs,
            damage,
            piles,
            attacks,
            rules,
            costs,
            protection,
            effects,
            own_words,
        ):
            module.add_to(grammar, self)


STYLE = WaifurStyle()
