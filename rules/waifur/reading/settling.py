"""Settles what only a whole ability can tell, before its pronouns are resolved."""

from itertools import pairwise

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
from rules.core.reading.joining import all_blocks, blocks_in
from rules.core.reading.notes import AFTER, ASSUMED, GRANT, MANY, OF_NOUN
from rules.core.reading.selectors import UNSAID, picks
from rules.waifur.model.events import EVENTS
from rules.waifur.reading.attacks import attack_fields
from rules.waifur.reading.notes import (
    AGAIN,
    BY_HER,
    BY_PRONOUN,
    INSTALLED,
    ITS_WAIFUR,
    NAMES_TARGET,
    NEEDS_IT,
    NEXT_PHASE,
    ON_ITSELF,
    OTHER_EVENT,
    REROUTES,
    ROLE,
    SUBJECTLESS,
    WOULD,
)
from rules.waifur.reading.nouns import host

_OWN_ATTACKS = ("attack", "hit", "hit_program", "deletes", "miss", "after_attack")


def _is_about_the_attack(step: Draft) -> bool:
    """Whether it only changes the attack's numbers, and so has to come before the attack."""
    if "if" in step:
        return all(_is_about_the_attack(each) for block in blocks_in(step) for each in block)
    to = step.get("to") or {SELF: "card"}
    is_own = isinstance(to, dict) and (to.get(SELF) == "card" or to.get(WORD) == "it")
    return bool(
        is_own
        and attack_fields([step])
        and step.get("until", "attack_end") == "attack_end"
        and not step.keys() & {"during", "uses"}
    )


def _before_its_attack(block: Steps) -> None:
    at = next((at for at, step in enumerate(block) if "attack" in step and not step.get("with")), None)
    while (
        at is not None
        and at + 1 < len(block)
        and _is_about_the_attack(block[at + 1])
        and EXACT not in block[at + 1]
    ):
        attack, step = block[at], block.pop(at + 1)
        extras = None if "if" in step else attack_fields([step])
        if extras and not extras.keys() & attack.keys():
            attack |= extras
            continue
        for change in (each for each in tables(step) if each.keys() & {"grant", "ignore"}):
            change |= {"until": "attack_end", "to": {"card": "this"}}
        block.insert(at, step)
        at += 1


def _role(role: str, event: str, *, attacks: bool, on_hit: bool) -> Draft | None:
    """`event` is empty for an effect with no trigger."""
    it = {"card": "it", NEEDS_IT: True}
    if role in ("victim", "target"):
        if on_hit or event in ("attack", "hit"):
            return it
        return {"card": "target"} if attacks else {"card": "defender"} if event in ("", "attacked") else None
    if role == "discharger":
        return {"waifur": "this"} if event == "discharged" else it if event == "discharge" else None
    if role == "program hit":
        return it if event == "hit_program" else None
    if role == "downloader":
        return it if event == "pay_cancel" else {"waifur": "downloading"}
    if event in ("attacked", "was_hit", "program_was_hit", "destroyed"):
        return it if role == "attacker" else {"waifur": "its", NEEDS_IT: True}
    if attacks or event in _OWN_ATTACKS:
        return None
    return {"card": "attacker"} if role == "attacker" else {"waifur": "attacking"}


def _rename_event(pattern: Draft, name: str) -> None:
    pattern |= {key: name for key in (EVENT, "on", "whenever") if pattern.get(key) == pattern[EVENT]}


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
        elif event == "pdmg" and pattern.get("kind") == "attack" and ROLE in within:
            del pattern["kind"]
            _rename_event(pattern, "program_was_hit")
        is_nested = pattern is not ability and BY_PRONOUN in pattern
        if is_nested and any(_is_another(each, pattern[AT], "waifur") for each in everything):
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


def _is_another(table: Draft, before: int, noun: str) -> bool:
    """Whether it names, earlier in the text, a waifur or a program that is not the ability's own."""
    if table.get(AT, before) >= before or table.keys() & {SELF, PRONOUN, "in"}:
        return False
    if EVENT in table:
        piece = EVENTS[table[EVENT]].piece
        return piece is not None and table.get("by") != "this" and piece.singular in (noun, "card")
    return NOUN in table and (table[NOUN] == "card" or (table[NOUN] == "waifur") == (noun == "waifur"))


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
            step[EXACT] = True
        elif key == "send":
            step["send"] = _as_seen(cards)
        else:
            following = block[at + 1] if at + 1 < len(block) else {}
            key = next((key for key in ("send", "put_into_play") if PRONOUN in following.get(key, ())), "")
            if key and picks(cards):
                block[at : at + 2] = [{**following, key: _as_seen(cards)}]
            else:
                step[EXACT] = True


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
            _is_another(each, step[AT], noun)
            for each in everything
            if EVENT not in each and ROLE not in each
            for noun in ("waifur", "program")
        )
        if named or any(SELF not in each for each in subjects):
            raise UnreadableError("it is unclear which card one of its changes is to")


def _as_a_trigger(standing: Draft) -> None:
    """A bonus that depends on the target is worked out as each attack is declared."""
    to = standing.get("to") or {SELF: "card"}
    if not (attack_fields([standing]) and to.get(SELF) == "card"):
        raise UnreadableError("it is unclear which attack it means")
    step: Draft = {key: standing.pop(key) for key in ("grant", "ignore") if key in standing}
    step |= {"to": {"card": "this"}, "until": "attack_end"}
    standing.pop("to", None)
    standing |= {EVENT: "attack", "on": "attack", AT: -1, "by": "this", "at_once": True, "do": [step]}


def _settle_targets(ability: Draft) -> None:
    """With no attack in sight, "the target" is a card that was picked."""
    everything = list(tables(ability))
    if "do" not in ability and any(each.get(ROLE) in ("target", "victim") for each in everything):
        _as_a_trigger(ability)
    if ability.get(EVENT, "") in (*_OWN_ATTACKS, "attacked") or any(
        each.keys() & {"attack", "incoming"} for each in everything
    ):
        return
    for table in everything:
        if table.get(ROLE) == "target":
            del table[ROLE]
            table.update({PRONOUN: "any", NOUN: "card", WORD: "the target"})


def settle(ability: Draft) -> None:
    _settle_events(ability)
    _settle_targets(ability)
    looks = [
        each[key] for each in tables(ability) for key in ("look_at", "show") if "in" in each.get(key, ())
    ]
    for block in all_blocks(ability):
        _before_its_attack(block)
        _check_subjects(block, list(tables(ability)))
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
            and not any(_is_another(each, table[AT], "program") for each in everything)
        ):
            del table[PRONOUN], table[ITS_WAIFUR], table[WORD]
            table.update(host(table[AT]))
    _settle_attacks(ability)


def _settle_attacks(ability: Draft) -> None:
    everything, event = list(tables(ability)), ability.get(EVENT, "")
    if event == "cancel" and any(each.get(ROLE) == "downloader" for each in everything):
        # The download has left the QUEUE by the time that the CANCEL is done.
        ability["on"] = ability[EVENT] = event = "pay_cancel"
    attacks = [each for each in everything if "attack" in each]
    hitting = {id(table) for each in attacks for table in tables(each.get("on_hit"))}
    for table in everything:
        if ROLE in table:
            selector = _role(table.pop(ROLE), event, attacks=bool(attacks), on_hit=id(table) in hitting)
            first = min((each[AT] for each in attacks), default=-1) if id(table) in hitting else -1
            repicked = any(
                picks(each)
                and "in" not in each
                and first < each.get(AT, -1) < table[AT]
                and not any(inner is table for inner in tables(each))
                for each in everything
            )
            if selector is None or (repicked and NEEDS_IT in selector):
                raise UnreadableError("it is unclear which attack it means")
            table.update(selector)
        elif (
            table.get("other") and table.get("waifur") == "enemy" and (attacks or event in ("attack", "hit"))
        ):
            del table["other"]
            table["not"] = {
                "same_card_as": _role("victim", event, attacks=bool(attacks), on_hit=id(table) in hitting)
            }
        elif (
            table.get("other")
            and "programs" in table
            and (ROLE in table.get("on", ()) or table["programs"] == "enemy")
            and (attacks or event in _OWN_ATTACKS)
        ):
            # It would be other than the program that was hit.
            table[EXACT] = True
        elif id(table) in hitting and SELF in table.get("enable", ()):
            # The attack disables its program after that.
            table[EXACT] = True
        elif table.get(WORD) == "her" and (attacks or event in _OWN_ATTACKS) and NAMES_TARGET in ability:
            table["card"] = "it"
            del table[PRONOUN]
        elif table.get(WORD) == "her" and (attacks or event in _OWN_ATTACKS):
            # She might be the target as well as this waifur.
            del table[WORD]
        if (
            table.get("until") == "attack_end"
            and "to" not in table
            and EXACT not in table
            and attack_fields([table])
        ):
            is_an_answer = not attacks and event not in _OWN_ATTACKS
            is_another = event in _OWN_ATTACKS and (ability.get("by") != "this" or BY_HER in ability)
            ability |= {"at_once": True} if event == "attack" else {}
            table["to"] = {"card": "attacker" if is_an_answer else "subject" if is_another else "this"}
