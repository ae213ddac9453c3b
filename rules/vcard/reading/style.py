"""The way in which VCard cards are written, and the rulings' defaults for what they leave unsaid."""

from rules.core.effects.vocabulary import EventType
from rules.core.reading.drafts import DEFINITE, SELF, SIDE, BySide, Draft, Side
from rules.core.reading.events import subject_of
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import SCOPE, assuming
from rules.core.reading.style import Style
from rules.vcard.effects.vocabulary import VOCABULARY
from rules.vcard.reading import (
    changes,
    coins,
    conditions,
    events,
    headings,
    nouns,
    reminders,
    rewriting,
    statuses,
    tidying,
    verbs,
)
from rules.vcard.reading.synonyms import SPELLINGS, SYNONYMS, USUAL_WORDS


class VCardStyle(Style):
    vocabulary = VOCABULARY
    also, spellings, usual_words = SYNONYMS, SPELLINGS, USUAL_WORDS
    variants = {"vts": "vt 's", "allies": "ally 's"}  # noqa: RUF012
    heads = {"VT": "vts", "Ally": "allies", "Mascot": "mascots", "card": "cards"}  # noqa: RUF012
    broader = dict.fromkeys(("Ally", "Boost", "Reinforcement"), "Support")
    never_in_play = frozenset({"Boost", "Reinforcement", "Support"})
    searches_reveal = True
    take_times = frozenset({"feed", "coins"})
    prices = frozenset(
        {"send", "pay", "remove", "fuel", "lock", "pl", "show", "devolve", "lose_coins", "burn", "cleanse"}
    )
    binds = {"swap": "", "exchange_pl": "", "move_ally": "move_ally", "put_into_play": "put_into_play"}  # noqa: RUF012
    happen_by_themselves = frozenset(
        {
            "unlock",
            "unlock_after_combat",
            "lose_food",
            "lose_pl",
            "have_advantage",
            "get_mascot_bonus",
            "draw",
        }
    )
    have_an_amount = ("pay", "lose_coins", "cleanse")

    def scope(self, head: str, phrase: Draft) -> Draft:
        side = phrase.get(SIDE)
        return {head: BySide(side, both="any") if side else phrase.get(SCOPE, "any")}

    def is_single(self, selector: Draft) -> bool:
        faces_one = DEFINITE in selector.get("opposite", ())
        return faces_one or "mascots" in selector or selector.get("spot") == "active"

    def chosen(self, noun: object) -> Draft:
        return {"vts" if noun == "VT" else "cards": "it"}

    def event_subject(self, event: EventType, phrase: Draft) -> Draft | None:
        assert event.piece is not None
        if SELF in phrase and phrase[SELF] not in (
            "both",
            "host" if event.piece.singular == "VT" else "card",
        ):
            return None
        return subject_of(self, event, phrase)

    def event_result(self, event: EventType, noun: object) -> Draft:
        stays = (
            noun == "VT"
            if event.it == "that VT" or event.name == "lock"
            else noun in ("VT", "Ally", "Mascot") or not event.card
        )
        return self.chosen(noun) if event.it and stays else {"cards": "subject"}

    def status_bearer(self, selector: Draft) -> Draft | None:
        """Ruling 54."""
        return assuming(selector, Side.OTHER, self)

    def settle(self, ability: Draft) -> None:
        rewriting.settle(ability)

    def finish(self, ability: Draft) -> None:
        rewriting.finish(ability)

    def tidied(self, table: Draft) -> Draft:
        return tidying.tidied(table)

    def extend(self, grammar: Grammar) -> None:
        for module in (nouns, events, statuses, verbs):
            module.add_to(grammar, self)
        for module in (conditions, coins, changes, headings, reminders):
            module.add_to(grammar)


STYLE = VCardStyle()
