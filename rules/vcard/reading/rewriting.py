"""Turns what the grammar read, phrase by phrase, into the steps that the rulings make of it."""

import itertools
from typing import Any

from rules.core.effects.terms import as_list
from rules.core.reading.amounts import OF_STEP, X, negative, that
from rules.core.reading.changes import HAS
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    FOLLOWS,
    NOUN,
    PLACELESS,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    Steps,
    UnreadableError,
    tables,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.joining import all_blocks, blocks_in
from rules.core.reading.mentions import index_in
from rules.core.reading.moves import TO_SIDE
from rules.core.reading.notes import (
    ALREADY,
    BARE,
    CONTROLLED,
    DONE,
    GRANT,
    MANY,
    OF_NOUN,
    OWNER,
    RESULT,
    SAID_IN_PLAY,
    SAID_NOUN,
    TARGETED,
    UNPLACED,
)
from rules.core.reading.selectors import ANY, UNSAID, picks
from rules.core.reading.steps import COST, paid_for
from rules.vcard.reading.coins import ANY_NUMBER
from rules.vcard.reading.notes import (
    ANSWERS_ANY,
    FROM_TIMING,
    FUEL,
    IN_PART,
    ITS_VT,
    LIKE_THE_MISSING,
    NEEDS_EVENT,
    NEW,
    NOT_ITSELF,
    ON_ATTACHING,
    ON_LOCKING,
    ON_PLAY,
    POLAR,
)
from rules.vcard.reading.splitting import Part
from rules.vcard.reading.verbs import ITS_EFFECT, as_vts

_ANSWERED = {
    "enemy_mascot": {EVENT: "play", "what": {"type": "Mascot"}},
    "enemy_support": {EVENT: "play", "what": {"type": "Support"}},
    "enemy_lock": {EVENT: "lock", "what": {"type": ["VT", "Ally"]}},
    "any": {EVENT: "lock", "what": {"type": ["VT", "Ally"]}},
}
_WHERE = ("vts", "allies", "mascots", "cards", "in", "of")
_SHOW_IT_IS_IN_PLAY = {
    ANY,
    TARGETED,
    SAID_IN_PLAY,
    "spot",
    "status",
    "locked",
    "attached_to",
    "food",
    "adjacent",
    "next_to",
}
_ONLY_OF_A_VT = {"spot", "next_to", "burned", "food", "evolved"}
_MARKS_A_CARD = {"decay", "submerge", "bolster", "feed", "lock", "give", "burn_spot_of"}
_PRICES = ("try", "unless", "play_cost")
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


def _place(step: Draft, cards: Draft, seen: Draft | None) -> None:
    """After a look, "put a VT into your hand" is of the cards seen. With none, it could be of any."""
    if seen is None:
        if cards[UNPLACED] != "returned" and step.get(TO_SIDE) == "own" and "in" not in cards:
            cards[PLACELESS] = True
        return
    might_be_from_hand = "in" in cards and "type" not in cards
    if might_be_from_hand or not seen.get(PLURAL) or cards[UNPLACED] == "returned":
        raise UnreadableError("it does not say where the card is")
    for key in (*_WHERE, SIDE, UNSAID, PLACELESS, EXACT):
        cards.pop(key, None)
    cards |= {PRONOUN: "seen", MANY: True, OF_NOUN: ""} | (
        {} if cards[NOUN] == "card" else {"type": cards[NOUN]}
    )


def _doubt_what_may_be_seen(step: Draft, later: Steps) -> None:
    """After a look, "draw 1 and discard the other" and "for each VT" are likely to be of the cards seen."""
    if "draw" in step and any(each.get(PRONOUN) == "seen" for each in tables(later)):
        step[EXACT] = "it is unclear whether the card that is drawn is one of those seen"
    for table in tables(step):
        counted = table.get("count") or table.get("exists")
        if isinstance(counted, dict) and UNSAID in counted and not counted.keys() & _SHOW_IT_IS_IN_PLAY:
            counted[PLACELESS] = True


def _place_cards(steps: Steps, seen: Draft | None = None) -> None:
    for step in steps:
        cards = step.get("send") or step.get("put_into_play")
        if isinstance(cards, dict) and UNPLACED in cards and not cards.keys() & _SHOW_IT_IS_IN_PLAY:
            _place(step, cards, seen)
        if seen and UNSAID in (picked := step.get("select", {})) and not picked.keys() & _SHOW_IT_IS_IN_PLAY:
            picked[PLACELESS] = True
        if seen:
            _doubt_what_may_be_seen(step, steps[index_in(steps, step) + 1 :])
        for block in blocks_in(step):
            _place_cards(block, None if step.keys() & {"opponent", "each_player"} else seen)
        for each in tables(step):
            seen = each.get("look_at") or each.get("show") or seen


def _like_the_missing(ability: Draft) -> None:
    for step in (each for each in tables(ability) if "if" in each and "then" in each):
        missing = step["if"][0].get("not") if len(step["if"]) == 1 else None
        sought = step["then"][0].get("send") or {}
        if LIKE_THE_MISSING in sought and isinstance(missing, dict) and "exists" in missing:
            like = {
                key: each for key, each in missing["exists"].items() if key[0] != "@" and key not in _WHERE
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
    for step in steps:
        is_for_nobody = "pl" in step.get("grant", ()) and "to" not in step
        if is_for_nobody and any(cards[AT] < step[AT] for _, cards in acted_on):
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
    _place_cards([ability])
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


def _bought(steps: list[Any]) -> list[Any]:
    """Coins and Fuel pay for what follows them, even with no "to" or colon."""
    for at, (step, following) in enumerate(itertools.pairwise(steps)):
        is_a_price = type(step) is dict and (
            FUEL in step or (type(step.get("pay")) is int and IN_PART not in step)
        )
        if is_a_price and FOLLOWS not in following:
            return [*steps[:at], *paid_for([step], steps[at + 1 :])]
    return steps


def _with_defaults(draft: Any, kind: str, slot: str) -> Any:
    if type(draft) is not dict:
        return [_with_defaults(each, kind, slot) for each in draft] if type(draft) is list else draft
    table = {}
    for key, each in draft.items():
        is_paid = key in _PRICES or (key == "may" and (draft.get("then") or draft.get("else")))
        table[key] = _with_defaults(_bought(each) if type(each) is list and not is_paid else each, kind, slot)
    offered = table.get("may") or []
    if len(offered) == 1 and offered[0].get(COST) and not (table.get("then") or table.get("else")):
        return {"may": offered[0]["try"], "then": offered[0]["then"]}
    if table.pop(NOT_ITSELF, False) and table[NOUN] in (kind, "card") and (slot == "lock" or kind == "VT"):
        table["other"] = True
    returned = table.get("send") if table.get("to") == "hand" and kind == "VT" else None
    if (
        returned
        and picks(returned)
        and "vts" in returned
        and returned.get(SIDE) == BySide(Side.YOU, both="any")
        and CONTROLLED in returned
    ):
        returned["other"] = True
    if slot != "lock" and table.get(COST) and FUEL in table["try"][0]:
        return {"may": table["try"], "then": table["then"]}
    return table


def _set_off(ability: Draft, event: str) -> Draft | None:
    """By what the Timing column names."""
    if event in ("win", "after_combat", "move", "chain"):
        return ability if ability.get("on", "").startswith(event) else None
    answers = _ANSWERED[event]
    if EVENT in ability:
        return (
            ability
            if event == "any"
            or all(ability.get(key) == answers[key] for key in (EVENT, "what")[: 1 + (event != "enemy_lock")])
            else None
        )
    return {**answers, "on": event, AT: -1, "by": "enemy", **ability, FROM_TIMING: True}


def _is_an_allys_bonus(step: Draft) -> bool:
    """That lasts while the Ally is attached, and so is no Snap."""
    return "pl" in step.get("grant", ()) and "to" not in step


def _as_an_action(ability: Draft) -> list[Draft] | None:
    """It is "once a turn, you may …", with nothing to set it off."""
    offer, *rest = ability["do"]
    if "may" not in offer or offer.get("else") or rest:
        return None
    steps = paid_for(offer["may"], offer["then"]) if offer.get("then") else offer["may"]
    return [{"do": steps, "once_per": ability["once_per"], "slot": "action"}]


def completed(part: Part, kind: str, found: list[Draft]) -> list[Draft] | None:
    """With what the card's type and its Timing column add."""
    found = _with_defaults(found, kind, part.slot)
    first = found[0]
    if (
        part.event == "?"
        or (part.slot == "fact" and "pl" in first and kind != "Ally")
        or (ON_PLAY in first and part.slot != "snap")
        or (ON_LOCKING in first and part.slot != "lock")
    ):
        return None
    if (
        ON_ATTACHING in first
        and not first.get("once_per")
        and (kind != "Ally" or any(map(_is_an_allys_bonus, tables(first))))
    ):
        return None
    if "attach_to" in first:
        return [{**first, "is_ally": kind == "Ally" or None}]
    if (
        part.slot in ("passive", "")
        and first.get("once_per")
        and "do" in first
        and EVENT not in first
        and not part.event
    ):
        return _as_an_action(first)
    if part.slot == "passive" and "do" in first and EVENT not in first:
        return [{EVENT: part.event, "on": part.event, AT: -1, **first}] if part.event else None
    if part.event and first.get("do"):
        return [ability] if len(found) == 1 and (ability := _set_off(first, part.event)) else None
    return None if part.event or (part.slot == "response" and EVENT not in first) else found


def _usual_selector(table: Draft) -> Draft:
    head = {"VT": "vts", "Ally": "allies", "Mascot": "mascots"}.get(str(table.get("type")))
    if head and table.get("cards") in ("own", "enemy", "any"):
        table = without(table, "cards") | {head: table["cards"]}
    if table.get("next_to") == {"cards": "this"}:
        table = {**table, "next_to": {"vts": "this"}}
    if table.get("cards") == "this" and table.keys() & _ONLY_OF_A_VT:
        # An Ally is where its VT is. Any other card cannot say this.
        table = without(table, "cards") | {"vts": "this"}
    if head in table:
        table = without(table, "type")
    if table.get("any_of") == [{"level": 9}, {"level": 10}] and "evolved" not in table:
        table = without(table, "any_of") | {"evolved": True}
    if table.get("attached_to") == {"vts": "this"} and ("allies" in table or "name" in table):
        table = without(table, "attached_to", "cards") | {"allies": "attached"}
    return table


def tidied(table: Draft) -> Draft:
    if (
        "use" in table
        and table["of"].get("keyword") in ("positive", "negative")
        and table["use"] in ("positive", "negative")
    ):
        # It needs such a VT anyway.
        return {**table, "of": without(table["of"], "keyword")}
    if table.get("count") == "burns" and table.get("at_least") == 1 and table["of"] in ("own", "enemy"):
        return {"burned": table["of"].replace("enemy", "opponent")}
    tests, steps = table.get("if") or [{}], table.get("do") or [{}]
    if len(tests) == len(steps) == 1 and "did" in tests[0] and "cost" not in table:
        done = steps[0].get("devolve") or steps[0].get("to")
        if isinstance(done, dict) and done == {
            "vts": tests[0].get("by"),
            f"did_{tests[0]['when']}": tests[0]["did"],
            "pick": 1,
        }:
            return without(table, "if")
    return _usual_selector(table)
