"""Settles which attack an ability speaks of, and which cards "the target" and the like are."""

from rules.core.reading.drafts import (
    AT,
    EXACT,
    NOUN,
    PRONOUN,
    SELF,
    WORD,
    Draft,
    Steps,
    UnreadableError,
    tables,
)
from rules.core.reading.events import EVENT
from rules.core.reading.joining import blocks_in
from rules.core.reading.selectors import picks
from rules.waifur.reading.attacks import attack_fields
from rules.waifur.reading.doubts import is_another
from rules.waifur.reading.notes import (
    BY_HER,
    BY_PRONOUN,
    ITS_WAIFUR,
    NAMES_TARGET,
    NEEDS_IT,
    ROLE,
    SUBJECTLESS,
)
from rules.waifur.reading.nouns import host

_OWN_ATTACKS = ("attack", "hit", "hit_program", "deletes", "miss", "after_attack")


def is_about_the_attack(step: Draft) -> bool:
    """Whether it only changes the attack's numbers, and so has to come before the attack."""
    if "if" in step:
        return all(is_about_the_attack(each) for block in blocks_in(step) for each in block)
    to = step.get("to") or {SELF: "card"}
    is_own = isinstance(to, dict) and (to.get(SELF) == "card" or to.get(WORD) == "it")
    return bool(
        is_own
        and attack_fields([step])
        and step.get("until", "attack_end") == "attack_end"
        and not step.keys() & {"during", "uses"}
    )


def before_its_attack(block: Steps) -> None:
    at = next((at for at, step in enumerate(block) if "attack" in step and not step.get("with")), None)
    while (
        at is not None
        and at + 1 < len(block)
        and is_about_the_attack(block[at + 1])
        and EXACT not in block[at + 1]
    ):
        attack, step = block[at], block.pop(at + 1)
        is_fixed = all(type(amount) is int for amount in step.get("grant", {"": None}).values())
        if is_fixed and SELF in step.get("to", ()) and not step.keys() & {"until", SUBJECTLESS}:
            raise UnreadableError("it does not say how long it lasts, as “for this attack” would")
        extras = None if "if" in step else attack_fields([step])
        if extras and not extras.keys() & attack.keys():
            attack |= extras
            continue
        for change in (each for each in tables(step) if each.keys() & {"grant", "ignore"}):
            change |= {"until": "attack_end", "to": {"card": "this"}}
        block.insert(at, step)
        at += 1


def _role(role: str, ability: Draft, *, attacks: bool, on_hit: bool) -> Draft | None:
    event, by = ability.get(EVENT, ""), ability.get("by")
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
    if role == "attacker" and event in ("attack", "hit") and by == "own" and not attacks:
        return {"card": "subject"}
    if attacks or event not in ("", *(("attack", "hit") if by == "enemy" else ())):
        return None
    return {"card": "attacker"} if role == "attacker" else {"waifur": "attacking"}


def _as_a_trigger(standing: Draft) -> None:
    """A bonus that depends on the target is worked out as each attack is declared."""
    to = standing.get("to") or {SELF: "card"}
    if not (attack_fields([standing]) and to.get(SELF) == "card"):
        raise UnreadableError("it is unclear which attack it means")
    step: Draft = {key: standing.pop(key) for key in ("grant", "ignore") if key in standing}
    step |= {"to": {"card": "this"}, "until": "attack_end"}
    standing.pop("to", None)
    standing |= {EVENT: "attack", "on": "attack", AT: -1, "by": "this", "at_once": True, "do": [step]}


def settle_targets(ability: Draft) -> None:
    """With no attack in sight, "the target" is a card that was picked."""
    everything = list(tables(ability))
    if "do" not in ability and any(each.get(ROLE) in ("target", "victim") for each in everything):
        _as_a_trigger(ability)
    hitting = ability["do"] if ability.get(EVENT) == "hit" else [each.get("on_hit") for each in everything]
    for table in tables(hitting):
        is_alone = table.get(WORD) == "that" and not any(
            is_another(e, table[AT], "waifur") for e in everything if NOUN in e
        )
        if is_alone and table[NOUN] == "waifur" and ITS_WAIFUR not in table:
            del table[PRONOUN], table[WORD]
            table[ROLE] = "victim"
    if ability.get(EVENT, "") in (*_OWN_ATTACKS, "attacked") or any(
        each.keys() & {"attack", "incoming"} for each in everything
    ):
        return
    for table in everything:
        if table.get(ROLE) == "target":
            del table[ROLE]
            table.update({PRONOUN: "any", NOUN: "card", WORD: "the target"})


def _settle_her(her: Draft, ability: Draft) -> None:
    """In an attack, she is the one waifur that the trigger speaks of."""
    attacks, is_attacked = bool(ability.keys() & {BY_PRONOUN, BY_HER}), NAMES_TARGET in ability
    others = any(ROLE in each or is_another(each, her[AT], "waifur") for each in tables(ability))
    if is_attacked and not attacks:
        her["card"] = "it"
        del her[PRONOUN]
    elif BY_PRONOUN in ability and not (is_attacked or others):
        her.update(host(her[AT]))
        del her[PRONOUN]
    else:
        del her[WORD]


def settle_attacks(ability: Draft) -> None:
    everything, event = list(tables(ability)), ability.get(EVENT, "")
    if event == "cancel" and any(each.get(ROLE) == "downloader" for each in everything):
        # The download has left the QUEUE by the time that the CANCEL is done.
        ability["on"] = ability[EVENT] = event = "pay_cancel"
    attacks = [each for each in everything if "attack" in each]
    hitting = {id(table) for each in attacks for table in tables(each.get("on_hit"))}
    awaited = {id(table) for each in everything if each.get("whenever") == "attack" for table in tables(each)}
    for table in everything:
        if ROLE in table:
            selector = _role(table.pop(ROLE), ability, attacks=bool(attacks), on_hit=id(table) in hitting)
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
                "same_card_as": _role("victim", ability, attacks=bool(attacks), on_hit=id(table) in hitting)
            }
        elif (
            table.get("other")
            and "programs" in table
            and (ROLE in table.get("on", ()) or table["programs"] == "enemy")
            and (attacks or event in _OWN_ATTACKS)
        ):
            table[EXACT] = "it cannot leave out the program that was hit"
        elif id(table) in hitting and SELF in table.get("enable", ()):
            table[EXACT] = "the attack would disable the program again"
        elif table.get(WORD) == "her" and (attacks or event in _OWN_ATTACKS):
            _settle_her(table, ability)
        if (
            table.get("until") == "attack_end"
            and "to" not in table
            and EXACT not in table
            and attack_fields([table])
        ):
            is_awaited = id(table) in awaited
            is_an_answer = not (attacks or is_awaited) and event not in _OWN_ATTACKS
            is_another = is_awaited or (
                event in _OWN_ATTACKS and (ability.get("by") != "this" or BY_HER in ability)
            )
            ability |= {"at_once": True} if event == "attack" else {}
            table["to"] = {"card": "attacker" if is_an_answer else "subject" if is_another else "this"}
