"""Steps that act on programs and waifur."""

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
    merged,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar
from rules.core.reading.moves import TO_SIDE
from rules.core.reading.notes import BECOMES_IT, EITHER, FAMILY, NUMBERLESS
from rules.core.reading.selectors import (
    ANY,
    UNSAID,
    as_filter,
    assuming,
    counted,
    in_play,
    is_in_a_zone,
    picks,
    selector_of,
)
from rules.core.reading.steps import follower
from rules.core.reading.style import Style
from rules.waifur.reading.notes import AGAIN


def as_units(selector: Draft) -> Draft | None:
    """Nobody can tell whose "a waifur" is, or whether a bare "enemy waifur" is one or all."""
    if is_in_a_zone(selector):
        return exact(selector) if PRONOUN in selector else None
    is_loose = UNSAID in selector and "programs" not in selector and picks(selector) and ANY not in selector
    return exact(in_play(selector)) if is_loose or NUMBERLESS in selector else in_play(selector)


def for_each_recipient(make: Callable[..., Draft | None]) -> Callable[..., Steps | None]:
    def action(at: int, *found: Any) -> Steps | None:
        place = next(index for index, each in enumerate(found) if type(each) is list)
        steps = [make(*found[:place], units, *found[place + 1 :]) for units in found[place]]
        return [{**step, AT: at} for step in steps if step] if all(steps) else None

    return action


def _add_programs(g: Grammar, style: Style) -> None:
    def add(pattern: str, make: Callable[..., Draft | None]) -> None:
        g.add("steps", pattern, for_each_recipient(make), placed=True)

    add("enable~ <some_units>", lambda units: {"enable": units})
    add(
        "enable~ <some_units> again | re enable~ <some_units> [again]",
        lambda units: {"enable": units, AGAIN: True},
    )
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
    g.add(
        "step",
        "link~ [this [program/card/weapon/support/virus] | it] to/with <units>",
        lambda units: {"link": units},
    )

    def move(program: Draft, to: Draft) -> Draft | None:
        side = program.get(SIDE)
        to = assuming(to, side.side if isinstance(side, BySide) else Side.ACTOR, style)
        if is_in_a_zone(program) or to[NOUN] not in ("waifur", "card", "") or program[NOUN] == "waifur":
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

    g.add(
        "step",
        "move~ <how_many> <phrase> from <named> to <holder>",
        lambda at, count, phrase, source, to: (
            (
                source[NOUN] == "waifur"
                and FAMILY in phrase
                and (
                    program := counted(
                        selector_of(style, at, merged(phrase, {"on": source})), count, None, None
                    )
                )
                and move(program, to)
            )
            or None
        ),
        placed=True,
    )

    def install(card: Draft, onto: Draft | None) -> Any:
        if not card.keys() & {"in", PRONOUN, SELF} and "card" not in card:
            return None
        return {"put_into_play": card, "onto": onto and assuming(onto, Side.ACTOR, style)}

    g.add(
        "step",
        "install~ <selector> [onto/to/on <holder>] [<for_free>]",
        lambda card, onto, _: install(card, onto),
    )
    g.add("for_free", "[,] (for free | without paying (its | the) cost | ignoring its cost)", True)
    g.add(
        "step",
        "choose~/pick~ <selector> (and | , [and/then]"
        " | ./; [then]) install~ it [onto/to/on <holder>] [<for_free>]",
        lambda card, onto, _: install(card, onto) if is_in_a_zone(card) else None,
    )
    g.add(
        "passive",
        "<itself> (is installed | installs | enters [the field]) disabled",
        lambda it: (
            [
                {
                    "on": "install",
                    EVENT: "install",
                    "by": "this",
                    "at_once": True,
                    "do": [{"disable": {"card": "this"}}],
                }
            ]
            if it[SELF] == "card"
            else None
        ),
    )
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
        return {BECOMES_IT: {AT: at, NOUN: "waifur", PLURAL: False, "pick": 1, SIDE: BySide(Side.ACTOR)}}

    def summon(at: int, phrase: Draft) -> Draft | None:
        if phrase[NOUN] != "waifur" or phrase.get(SIDE, Side.YOU) is not Side.YOU:
            return None
        only = as_filter(
            without(phrase, SIDE, EITHER)
            if phrase.get("face_up") is not False
            else without(phrase, SIDE, EITHER, "face_up")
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
        onto = None if is_any and waifur[SIDE].side not in (Side.OPPONENT, Side.BOTH) else waifur
        becomes_it = {} if SELF in waifur else named(at)
        if card is None:
            return {"upgrade": True, "onto": onto, **becomes_it}
        return {"upgrade_with": card, "onto": onto, "any_name": any_name, **becomes_it}

    g.add("any_name", ", whatever its name | [,] regardless of [its] name", True)
    g.add(
        "step",
        "upgrade~ <holder> [with/using <selector> [<any_name>] | from [your] hand]",
        upgrade,
        placed=True,
    )
    g.add(
        "top_card",
        "the top card/level of <units>",
        lambda waifur: waifur if waifur[NOUN] in ("waifur", "card", "") else None,
    )
    g.add(
        "step",
        "send~/return~/put~ <top_card> <place>",
        lambda waifur, place: (
            None
            if (side := place.get(TO_SIDE)) and side.side is not waifur.get(SIDE, BySide(Side.BOTH)).side
            else {"downgrade": waifur, "to": place["to"]}
        ),
    )
    g.add(
        "step",
        "swap~ the zones/positions of <units> and <units:2> | swap~ <units> with <units:2>",
        lambda first, second: (
            {"swap": first, "with": second}
            if "card" in first or first[NOUN] in ("waifur", "card", "")
            else None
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
    _add_programs(g, style)
    _add_team(g, style)
