"""Turns what the grammar read, phrase by phrase, into the steps that the rulings make of it."""

import itertools

from rules.core.effects.terms import as_list
from rules.core.reading.amounts import OF_STEP, X, negative, that
from rules.core.reading.changes import HAS
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    NOUN,
    PLURAL,
    SELF,
    SIDE,
    Draft,
    Steps,
    UnreadableError,
    tables,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.joining import all_blocks
from rules.core.reading.mentions import index_in
from rules.core.reading.notes import (
    ALREADY,
    BARE,
    DONE,
    GRANT,
    OWNER,
    RESULT,
    SAID_NOUN,
)
from rules.core.reading.selectors import picks
from rules.vcard.reading.coins import ANY_NUMBER
from rules.vcard.reading.notes import (
    ANSWERS_ANY,
    FROM_TIMING,
    ITS_VT,
    LIKE_THE_MISSING,
    NEEDS_EVENT,
    NEW,
    POLAR,
)
from rules.vcard.reading.placing import WHERE, place_cards
from rules.vcard.reading.verbs import ITS_EFFECT, as_vts

_MARKS_A_CARD = {"decay", "submerge", "bolster", "feed", "lock", "give", "burn_spot_of"}
_LASTS = {"until", "during", "uses", HAS}


def _as_pl_step(step: Draft) -> None:
    """With no duration, PL is given for good."""
    if "pl" in step.get("grant", ()) and isinstance(to := step.get("to"), dict):
        step["to"] = as_vts(to) or {**to, EXACT: True}
    if step.get("grant", {}).keys() == {"pl"} and not step.keys() & _LASTS and GRANT in step:
        step |= {
            "pl": step.pop("grant")["pl"],
            "to": step.get("to")
            or {"vts": "this", AT: step[AT], NOUN: "VT", SELF: "host", PLURAL: False, DEFINITE: True},
        }


def _spent_in_lots(block: Steps) -> None:
    """Coins that would buy nothing are not offered for spending."""
    for at, (first, second) in enumerate(itertools.pairwise(block)):
        pay = first["may"][0] if len(first.get("may") or ()) == 1 and not first.get("then") else first
        key = next((key for key in ("repeat", "pl", "draw") if isinstance(second.get(key), dict)), "")
        if pay.get("pay") != ANY_NUMBER or not key:
            continue
        amount = second[key]
        if amount.get("count") == "coins" and BARE in amount:
            amount = second[key] = without(amount, "of") | {
                "count": "that",
                AT: second.get(AT, pay[AT] + 1),
                OF_STEP: ("pay",),
            }
        plain = amount.get("count") == "that" and not amount.keys() & {"most", "plus", "beyond", "short_of"}
        if plain and not (key == "pl" and picks(second["to"])) and at + 2 == len(block):
            each = second["do"] if key == "repeat" else [{**second, key: amount.get("times", 1)}]
            block[at:] = [{"spend": amount.get("every", 1), "each": each}]
            return


def _like_the_missing(ability: Draft) -> None:
    for step in (each for each in tables(ability) if "if" in each and "then" in each):
        missing = step["if"][0].get("not") if len(step["if"]) == 1 else None
        sought = step["then"][0].get("send") or {}
        if LIKE_THE_MISSING in sought and isinstance(missing, dict) and "exists" in missing:
            like = {
                key: each for key, each in missing["exists"].items() if key[0] != "@" and key not in WHERE
            }
            sought |= {**like, "type": missing["exists"][NOUN]}
            del sought[LIKE_THE_MISSING]
    if any(LIKE_THE_MISSING in each for each in tables(ability)):
        raise UnreadableError("it does not say what to search for")


def _with_the_new_active(ability: Draft) -> None:
    """There is one only after a combat, or after a step that has moved the old one."""
    new = next((each for each in tables(ability.get("do")) if NEW in each), None)
    if new is None or ability.get("on") == "after_combat":
        return
    if ability.get("on") in ("win", "lose") and len(ability["do"]) == 1:
        ability["do"] = [{"later": ability["do"], "at": "after_combat"}]
    elif not any(
        each.keys() & {"swap", "send", "move"} and each[AT] < new[AT] for each in ability["do"] if AT in each
    ):
        raise UnreadableError("it is unclear when there is a new Active VT")


def _check_what_came_before(ability: Draft) -> None:
    steps = [each for block in all_blocks(ability) for each in block if AT in each]
    acted_on = [
        (step, cards)
        for step in steps
        for cards in step.values()
        if isinstance(cards, dict) and cards.get(NOUN) == "VT" and SELF not in cards
    ]
    names_the_enemy = any("burn" in each or "enemy" in each.values() for each in tables(ability))
    for step in steps:
        is_for_nobody = "pl" in step.get("grant", ()) and "to" not in step
        is_hostile = is_for_nobody and type(pl := step["grant"]["pl"]) is int and pl < 0 and names_the_enemy
        if is_hostile or (is_for_nobody and any(cards[AT] < step[AT] for _, cards in acted_on)):
            raise UnreadableError("it does not say which VT gets the PL")
    for asked in (each for each in tables(ability) if ALREADY in each and AT in each):
        if any(step.keys() & _MARKS_A_CARD and step[AT] < asked[AT] for step in steps):
            raise UnreadableError("“already” asks about the time before an earlier step")


def _with_x_coins(ability: Draft) -> None:
    """If nothing says what X is, it is as many as the player cares to spend."""
    pay = next((each for each in tables(ability) if each.get("pay") == X), None)
    if pay is None:
        return
    pay["pay"] = ANY_NUMBER
    for table in list(tables(ability)):
        for key, value in table.items():
            if value in (X, f"-{X}"):
                spent = that(pay[AT] + 1, "pay")
                table[key] = spent if value == X else negative(spent)


def settle(ability: Draft) -> None:
    _check_what_came_before(ability)
    _with_x_coins(ability)
    for each in tables(ability):
        types = each.get("type")
        if (
            isinstance(types, list)
            and each.keys() & {"element", "level"}
            and types[0] in ("VT", "Mascot")
            and types[-1] not in ("VT", "Mascot")
        ):
            raise UnreadableError(
                f"a Support has no element or level, so put “a” or “an” before “{types[-1]}”"
            )
    place_cards([ability])
    _like_the_missing(ability)
    _with_the_new_active(ability)
    for block in all_blocks(ability):
        for step in block:
            _as_pl_step(step)
        _spent_in_lots(block)
    if "grant" in ability:
        ability["to"] = (
            as_vts(to) or to
            if "pl" in ability["grant"] and isinstance(to := ability.get("to"), dict)
            else ability.get("to")
        )


def _settle_cancel(ability: Draft, table: Draft) -> None:
    if table.get("cancel") is True and ability.get(EVENT) == "would":
        table["cancel"] = ITS_EFFECT
    if table.get("cancel") == ITS_EFFECT and ability.get(EVENT) == "lock":
        ability |= {EVENT: "would_lock", "on": "would_lock"}
        table["cancel"] = "effect"
    elif table.get("cancel") == ITS_EFFECT:
        if (
            ability.get("what") not in ({"type": "Boost"}, {"type": "Reinforcement"})
            and ability.get(EVENT) != "would"
        ):
            raise UnreadableError("it is unclear whether the card stays in play")
        table["cancel"] = "ability" if ability[EVENT] == "would" else True


def _is_the_events_card(ability: Draft, cards: Draft) -> bool:
    is_spelt_out = EXACT in cards and cards.get("cards") == "it" and cards in ability["do"][0].values()
    return cards.get(RESULT) == "subject" or is_spelt_out


def _with_the_played_support(ability: Draft) -> None:
    """It is not yet in play. To take an Ally away is to cancel it, and nothing else can be done to one."""
    types = as_list((ability.get("what") or {}).get("type", "Support"))
    if not ability.get("do") or ability.get(EVENT) != "play" or {"VT", "Mascot"}.issuperset(types):
        return
    is_cancelled = False
    for block in all_blocks(ability):
        for step in list(block):
            is_cancelled = is_cancelled or step.get("cancel") in (True, ITS_EFFECT)
            acted_on = [
                key
                for key, cards in step.items()
                if isinstance(cards, dict)
                and _is_the_events_card(ability, cards)
                and ITS_VT not in cards
                and (EXACT not in cards or types == ["Ally"])
            ]
            if acted_on == ["send"] and (is_cancelled or types == ["Ally"]):
                step["send"] |= {"cards": "subject"}
                at = index_in(block, step)
                block[at : at + 1] = [{"cancel": True}] * (not is_cancelled) + [step] * (
                    step["to"] != "discard"
                )
            elif acted_on:
                raise UnreadableError(
                    "a Support is not yet in play when it is played, so it can only be cancelled"
                )


def finish(ability: Draft) -> None:
    _with_the_played_support(ability)
    for change in (
        each
        for each in tables(ability)
        if each.get("cannot") == "have_advantage" and each.get("to") in ("own", "enemy")
    ):
        change["to"] = {"vts": change["to"]}
    if ability.get(FROM_TIMING) or ability.get(ANSWERS_ANY):
        ability |= {"on": "any" if ANSWERS_ANY in ability else ability["on"], "by": None, "what": None}
    for table in tables(ability):
        _settle_cancel(ability, table)
        if NEEDS_EVENT in table and (
            ability.get(EVENT) != table[NEEDS_EVENT] or ability.get("kind") in ("food", "bolster")
        ):
            raise UnreadableError("it is unclear what it is about")
        if table.pop(ITS_VT, None):
            if table.pop("cards", None) != "it" and EXACT not in table:
                raise UnreadableError("it is unclear which VT it means")
            table["vts"] = "it"
        if POLAR in table:
            table["keyword"] = table[POLAR]
        if isinstance(sent := table.get("send"), dict) and (sent.get(DONE), sent.get(SAID_NOUN)) == (
            "evolve",
            "card",
        ):
            table |= {"devolve": table.pop("send"), OWNER: sent.get(SIDE)}
