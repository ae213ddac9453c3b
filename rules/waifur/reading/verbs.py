"""PROJECT:WAIFUR's own steps, but for attacking."""

from collections.abc import Callable
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import (
    AT,
    EXACT,
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    Steps,
    exact,
    without,
)
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.moves import from_hand
from rules.core.reading.selectors import ANY, UNSAID, as_filter, assuming, in_play, is_in_a_zone, picks
from rules.core.reading.steps import follower
from rules.core.reading.style import Style
from rules.waifur.reading.nouns import her, host

DAMAGE_OF = "@damage_of"
"""The kind of card that the named damage is on."""
ALL_DAMAGE = 99
_TAKERS = {"cdmg": "waifur", "pdmg": "program", "damage": ""}


def as_units(selector: Draft) -> Draft | None:
    """Nobody can tell whose "a waifur" is, or whether a bare "enemy waifur" is one or all."""
    if is_in_a_zone(selector):
        return exact(selector) if PRONOUN in selector else None
    is_loose = UNSAID in selector and "programs" not in selector and picks(selector) and ANY not in selector
    return exact(in_play(selector)) if is_loose or "@numberless" in selector else in_play(selector)


def _each(make: Callable[..., Draft | None]) -> Callable[..., Steps | None]:
    def action(at: int, *found: Any) -> Steps | None:
        place = next(index for index, each in enumerate(found) if type(each) is list)
        steps = [make(*found[:place], units, *found[place + 1 :]) for units in found[place]]
        return [{**step, AT: at} for step in steps if step] if all(steps) else None

    return action


def _add_damage(g: Grammar) -> None:
    def damage(count: Any, kind: str, to: Draft, tail: Draft | None = None) -> Draft | None:
        amount = with_tail(count, tail)
        return amount and {kind: amount, "to": to}

    def add(pattern: str, make: Callable[..., Draft | None]) -> None:
        g.add("steps", pattern, _each(make), placed=True)

    g.table(
        "damage_kind", {"cdmg | critical damage": "cdmg", "pdmg | program damage": "pdmg", "damage": "damage"}
    )
    add("deal~/inflict~ <count> [additional/extra/more] <damage_kind> to/on <some_units> [<tail>]", damage)
    add(
        "deal~ <count> <damage_kind> <tail> to <some_units>",
        lambda count, kind, tail, to: damage(count, kind, to, tail),
    )
    add("deal~ <damage_kind> <equal_to> to <some_units>", lambda kind, amount, to: damage(amount, kind, to))
    add("deal~ <damage_kind> to <some_units> <equal_to>", lambda kind, to, amount: damage(amount, kind, to))
    add(
        "<some_units> take~ <count> <damage_kind> [<tail>]",
        lambda to, count, kind, tail: damage(count, kind, to, tail),
    )
    add("<some_units> take~ <damage_kind> <equal_to>", lambda to, kind, amount: damage(amount, kind, to))

    def repair(count: Any, kind: str | None, on: Draft, tail: Draft | None = None) -> Draft | None:
        amount = with_tail(count, tail)
        return amount and {"repair": amount, "on": on, DAMAGE_OF: _TAKERS[kind or "damage"]}

    g.add("repaired", "<count>")
    g.add("repaired", "all", ALL_DAMAGE)
    add("repair~/heal~ <repaired> [<damage_kind>] on/from/to <some_units> [<tail>]", repair)
    add("remove~ <repaired> <damage_kind> from <some_units> [<tail>]", repair)
    add(
        "repair~/heal~ <some_units> by/for <count> [<damage_kind>] [<tail>]",
        lambda on, count, kind, tail: repair(count, kind, on, tail),
    )
    add(
        "repair~/heal~ <damage_kind> <equal_to> on/from <some_units>",
        lambda kind, amount, on: repair(amount, kind, on),
    )
    add(
        "repair~/heal~ <damage_kind> on/from <some_units> <equal_to>",
        lambda kind, on, amount: repair(amount, kind, on),
    )
    add("fully repair~/heal~ <some_units>", lambda on: repair(ALL_DAMAGE, None, on))

    def on_itself(at: int, count: Any, kind: str, tail: Draft | None) -> Draft | None:
        """Ruling 38."""
        itself = host(at) if kind == "cdmg" else {"card": "this", AT: at, NOUN: "program", "@own_card": True}
        return None if kind == "damage" else repair(count, kind, itself, tail)

    g.add("step", "repair~/heal~ <repaired> <damage_kind> [<tail>]", on_itself, placed=True)


def _add_piles(g: Grammar, style: Style) -> None:
    def under(pile: str, cards: Draft, onto: Draft | None, shown: bool | None) -> Draft | Several:
        step = {"send": from_hand(cards) if pile == "charge" else cards, "to": pile, "reveal": shown}
        if onto is None:
            return step
        if onto.get(SELF) in ("host", "both"):
            return Several([step, exact({**step, "onto": onto})])
        return {**step, "onto": assuming(onto, Side.ACTOR, style)}

    g.add(
        "step",
        "<pile_verb> <cards> [to/onto/on/under/into <holder>] [<revealed>]",
        under,
    )
    g.add("holder", "<selector>", lambda waifur: in_play(waifur) if not is_in_a_zone(waifur) else None)
    g.table("pile_verb", {"charge~": "charge", "cache~": "cache"})
    g.add(
        "step",
        "charge~ <count> [from [your] hand] [<tail>]",
        lambda at, count, tail: (
            (n := with_tail(count, tail))
            and {
                "send": {
                    "in": "hand",
                    **(n if isinstance(n, dict) and "up_to" in n else {"pick": n}),
                    AT: at,
                    NOUN: "card",
                    PLURAL: n != 1,
                },
                "to": "charge",
                "@fallback": True,
            }
        ),
        placed=True,
    )
    g.add(
        "place",
        "to/into/in [<holders> | your/the] <pile_name>",
        lambda holder, pile: {"to": pile, "onto": None if holder is None or holder.get(SELF) else holder},
    )
    g.add(
        "place",
        "to/into/in the <pile_name> of <holder>",
        lambda pile, holder: {"to": pile, "onto": None if holder.get(SELF) else holder},
    )
    g.add("fate", "<pile_verb> <found> [onto/to <holder>]", lambda pile, _, onto: {"to": pile, "onto": onto})
    g.add(
        "step",
        "move~ <cards> to <holder>",
        lambda cards, onto: (
            {"send": cards, "to": cards["in"], "onto": onto}
            if cards.get("in") in ("charge", "cache")
            else None
        ),
    )
    g.add(
        "discarded",
        "<selector>",
        lambda cards: found if is_in_a_zone(found := from_hand(cards, ("skill",))) else None,
    )

    def discharge(count: Any, source: Draft | None, tail: Draft | None) -> Draft | None:
        amount = with_tail(count, tail)
        is_host = (
            source is None
            or source.get(SELF) == "both"
            or (source.get(SELF) == "host" and not source.get("@on_enemy"))
        )
        return amount and {"discharge": amount, "from": None if is_host else source}

    g.add("discharged", "<count_or_a> [card/cards/charge]")
    g.add("discharged", "any number of cards | any amount of charge", {"up_to": 99})
    g.add("step", "discharge~ <discharged> [from <units>] [<tail>]", discharge)
    g.add(
        "step",
        "<units> [must] discharge~ <discharged> [<tail>]",
        lambda source, count, tail: discharge(count, source, tail),
    )
    g.add(
        "opponent_does",
        "(her owner | she) discharges <discharged> [from her]",
        lambda at, count: [{"discharge": count, "from": her(at), AT: at}],
        placed=True,
    )
    g.add(
        "step",
        "discharge~ all [of her] [charge/cards]",
        lambda at: {"discharge": {"count": "charge", "of": host(at)}},
        placed=True,
    )
    g.add("step", "[perform~/use~/trigger~] escalation", {"escalation": True})
    g.add("step", "[perform~/use~/trigger~] cooldown", {"cooldown": True})


def _add_programs(g: Grammar, style: Style) -> None:
    def add(pattern: str, make: Callable[..., Draft | None]) -> None:
        g.add("steps", pattern, _each(make), placed=True)

    add("enable~ <some_units> [again]", lambda units: {"enable": units})
    add("disable~ <some_units>", lambda units: {"disable": units})
    add("delete~ <some_units> [to cooldown <number>]", lambda units, zone: {"delete": units, "zone": zone})
    g.add(
        "sentence",
        "send it/them to cooldown <number> instead [of cooldown 3]",
        lambda zone: follower("fields", [], of="delete", fields={"zone": zone}),
    )
    g.add(
        "step",
        "turn~/flip~ <units> face down until <owner> next turn",
        lambda units, side: {"flip": units} if side is not Side.OPPONENT else None,
    )
    g.add("step", "turn~/flip~ <units> face up", lambda units: {"flip_up": units})
    g.add("step", "link~ [this [program/card]] to/with <units>", lambda units: {"link": units})

    def move(program: Draft, to: Draft) -> Draft | None:
        side = program.get(SIDE)
        to = assuming(to, side.side if isinstance(side, BySide) else Side.ACTOR, style)
        if is_in_a_zone(program) or to[NOUN] not in ("waifur", "card") or program[NOUN] == "waifur":
            return None
        sides = {
            each[SIDE].side is Side.OPPONENT for each in (program, to) if isinstance(each.get(SIDE), BySide)
        }
        return {"move": in_play(program), "to": to} | ({EXACT: True} if len(sides) > 1 else {})

    g.add(
        "step",
        "move~ <selector> to <holder> [(that/who has | with) (room | enough mb"
        " | the mb) [for it]] [\\( it cannot change sides \\)]",
        move,
    )

    def install(card: Draft, onto: Draft | None) -> Any:
        if not card.keys() & {"in", PRONOUN, SELF} and "card" not in card:
            return None
        return {"put_into_play": card, "onto": onto and assuming(onto, Side.ACTOR, style)}

    g.add("step", "install~ <selector> [onto/to/on <holder>]", install)
    g.add(
        "fate",
        "install~ <found> [onto/to/on <holder>]",
        lambda _, onto: {"put_into_play": True, "onto": onto},
    )
    g.add("discount", "for (no charge | free) | without paying its cost", 99)
    g.add("discount", "for <plain_count> fewer/less [charge/cost] [<tail>]", with_tail)
    g.add(
        "step",
        "download~ <selector> [using <holder>] [<discount>]",
        lambda card, waifur, less: {"download": card, "with": waifur, "discount": less},
    )


def _add_team(g: Grammar, style: Style) -> None:
    def named(at: int) -> Draft:
        return {"@it": {AT: at, NOUN: "waifur", PLURAL: False, "pick": 1, SIDE: BySide(Side.ACTOR)}}

    def summon(at: int, phrase: Draft) -> Draft | None:
        if phrase[NOUN] != "waifur" or phrase.get(SIDE, Side.YOU) is not Side.YOU:
            return None
        only = as_filter(
            without(phrase, SIDE, "@either")
            if phrase.get("face_up") is not False
            else without(phrase, SIDE, "@either", "face_up")
        )
        return None if only is None else {"summon": True, "only": without(only, "type") or None, **named(at)}

    g.add(
        "step",
        "summon~ (a/1 <phrase> | 1 of <owned_phrase>)",
        lambda at, phrase, owned: summon(at, phrase or owned),
        placed=True,
    )

    def upgrade(at: int, waifur: Draft, card: Draft | None, any_name: bool | None) -> Any:
        waifur = assuming(waifur, Side.ACTOR, style)
        is_any = {key for key in waifur if key[0] != "@"} == {"waifur", "pick"} and waifur["pick"] == 1
        onto = None if is_any and waifur[SIDE].side is not Side.OPPONENT else waifur
        plain = {"upgrade": True, "onto": onto, **named(at)}
        if card is None:
            return plain
        return {"upgrade_with": card, "onto": onto, "any_name": any_name, **named(at)}

    g.add("any_name", ", whatever its name | [,] regardless of [its] name", True)
    g.add("step", "upgrade~ <holder> [with/using <selector> [<any_name>]]", upgrade, placed=True)
    g.add(
        "step",
        "swap~ the zones/positions of <units> and <units:2> | swap~ <units> with <units:2>",
        lambda first, second: (
            {"swap": first, "with": second} if "card" in first or first[NOUN] == "waifur" else None
        ),
    )


def add_to(g: Grammar, style: Style) -> None:
    g.add("units", "<selector>", as_units)
    g.add(
        "some_units",
        "<recipients>",
        lambda found: (
            units if all(units := [isinstance(each, dict) and as_units(each) for each in found]) else None
        ),
    )
    _add_damage(g)
    _add_piles(g, style)
    _add_programs(g, style)
    _add_team(g, style)
