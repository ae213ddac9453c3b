"""Settles what only a whole ability can tell, before its pronouns are resolved."""

from rules.core.reading.drafts import (
    AT,
    EXACT,
    NOUN,
    PLACELESS,
    PRONOUN,
    SELF,
    SIDE,
    WORD,
    Draft,
    Steps,
    UnreadableError,
    merged,
    tables,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.joining import all_blocks
from rules.core.reading.notes import AFTER, ASSUMED, MANY, OF_NOUN
from rules.core.reading.selectors import UNSAID, picks
from rules.waifur.reading import doubts
from rules.waifur.reading.doubts import is_another
from rules.waifur.reading.notes import (
    AGAIN,
    BY_PRONOUN,
    INSTALLED,
    ITS_WAIFUR,
    NAMES_TARGET,
    NEXT_PHASE,
    ON_ITSELF,
    OTHER_EVENT,
    REROUTES,
    ROLE,
    WOULD,
)
from rules.waifur.reading.nouns import host
from rules.waifur.reading.roles import before_its_attack, is_about_the_attack, settle_attacks, settle_targets

_AS_HITS = {"cdmg": "was_hit", "pdmg": "program_was_hit"}


def _rename_event(pattern: Draft, name: str) -> None:
    pattern |= {key: name for key in (EVENT, "on", "whenever") if pattern.get(key) == pattern[EVENT]}


def _names_attacker(ability: Draft) -> bool:
    return any(each.get(ROLE) in ("attacker", "attacking waifur") for each in tables(ability))


def _settle_events(ability: Draft) -> None:
    everything = list(tables(ability))
    for pattern in (each for each in everything if EVENT in each):
        event, within = pattern[EVENT], {key for each in tables(pattern) for key in each}
        if event == "attack" and (AFTER in pattern or AGAIN in within) and NAMES_TARGET not in pattern:
            # What an attack sets off comes before its HIT.
            style = pattern.pop("kind", None)
            pattern["what"] = merged(pattern.get("what"), style and {"attacks": style}) or None
            _rename_event(pattern, "after_attack")
        elif AFTER in pattern and event in ("attack", "attacked"):
            raise UnreadableError(
                "an effect can wait for the end of an attack only as in “After this attacks”"
            )
        elif (
            event in _AS_HITS
            and pattern.get("kind") != "effect"
            and pattern is ability
            and _names_attacker(pattern)
        ):
            # Only a HIT says who made it, and it may have dealt no CDMG.
            pattern.pop("kind", None)
            pattern["if"] = [
                *(pattern.get("if") or ()),
                *[{"count": "that", "at_least": 1}] * (event == "cdmg"),
            ] or None
            _rename_event(pattern, _AS_HITS[event])
        elif event == "attack" and pattern is ability:
            for step in (
                each for each in tables(pattern["do"]) if is_about_the_attack(each) and "if" not in each
            ):
                step.setdefault("until", "attack_end")
        is_nested = pattern is not ability and BY_PRONOUN in pattern
        if is_nested and any(is_another(each, pattern[AT], "waifur") for each in everything):
            raise UnreadableError("it is unclear which waifur “she” is")
    notes, event = {key for each in everything for key in each}, ability.get(EVENT, "")
    if OTHER_EVENT in notes:
        raise UnreadableError("only an auto or global effect can wait for either of two events")
    if NEXT_PHASE in notes and (event == "turn_start" or event.endswith("_phase")):
        raise UnreadableError("it is unclear whether the next phase is in this turn")
    rerouted = [each["send"] for each in everything if REROUTES in each]
    if (WOULD in notes and not rerouted) or (
        rerouted
        and not (
            event in ("delete", "cancelled", "discharged")
            and all(each.keys() & {SELF, PRONOUN} for each in rerouted)
        )
    ):
        raise UnreadableError("it is unclear what it happens instead of")


def _as_seen(cards: Draft) -> Draft:
    head = cards.get(UNSAID) or cards.get(ASSUMED) or "in"
    typed = {} if cards[NOUN] == "card" else {"type": cards[NOUN]}
    return (
        without(cards, head, UNSAID, ASSUMED, PLACELESS, SIDE)
        | typed
        | {PRONOUN: "seen", MANY: True, OF_NOUN: ""}
    )


def _pick_among_seen(block: Steps, looked_at: int) -> None:
    """After cards are looked at, "a weapon" with no more said of it is one of them."""
    for at, step in enumerate(block):
        key = next((key for key in ("send", "select") if isinstance(step.get(key), dict)), "")
        cards = step.get(key) or {}
        is_loose = cards.keys() & {UNSAID, ASSUMED} or (cards.get("in") == "hand" and "of" not in cards)
        if not is_loose or cards[AT] < looked_at or cards.keys() & {"on", INSTALLED, EXACT, "other"}:
            continue
        if "in" in cards:
            step[EXACT] = "it does not say whether it means one of the cards that were looked at"
        elif key == "send":
            step["send"] = _as_seen(cards)
        else:
            following = block[at + 1] if at + 1 < len(block) else {}
            key = next((key for key in ("send", "put_into_play") if PRONOUN in following.get(key, ())), "")
            if key and picks(cards):
                block[at : at + 2] = [{**following, key: _as_seen(cards)}]
            else:
                step[EXACT] = "it does not say whether it means one of the cards that were looked at"


def settle(ability: Draft) -> None:
    _settle_events(ability)
    settle_targets(ability)
    doubts.check(ability)
    looks = [
        each[key] for each in tables(ability) for key in ("look_at", "show") if "in" in each.get(key, ())
    ]
    for block in all_blocks(ability):
        before_its_attack(block)
        if looks:
            _pick_among_seen(block, min(each[AT] for each in looks))
    everything = list(tables(ability))
    for table in everything:
        if ON_ITSELF in table:
            table.setdefault("on", table[ON_ITSELF])
            del table[ON_ITSELF]
        elif (
            ITS_WAIFUR in table
            and table.get(WORD) == "it"
            and not any(is_another(each, table[AT], "program") for each in everything)
        ):
            del table[PRONOUN], table[ITS_WAIFUR], table[WORD]
            table.update(host(table[AT]))
    settle_attacks(ability)
