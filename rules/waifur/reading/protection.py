"""What spares a card from damage or deletion."""

from rules.core.reading.drafts import NOUN, BySide, Draft, Side
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import selector_of
from rules.core.reading.style import Style


def _spared(harm: Draft, card: Draft, instead: Draft, once: str | None = None) -> list[Draft] | None:
    """`instead` has the fields of a prevention that say how much of it is stopped, and what follows."""
    is_optional = any("may" in step for step in instead.get("instead") or ())
    if is_optional or card.get("type") == "skill":
        return None
    return [{**harm, **instead, "to": card, "once_per": once}]


def _add_replacements(g: Grammar, style: Style) -> None:
    g.add("threat", "<subject> would be deleted", lambda card: (card, {"prevent": "deletion"}))
    g.add(
        "threat",
        "<subject> would be deleted by <damage_kind>",
        lambda card, kind: (
            (card, {"prevent": "deletion", "kind": "damage"})
            if kind in ("damage", "cdmg" if card[NOUN] == "waifur" else "pdmg")
            else None
        ),
    )
    g.add("threat", "<subject> would (take/receive | be dealt) <harm>", lambda card, harm: (card, harm))
    g.add("subject", "<group>")
    g.add("subject", "<a_phrase>", lambda at, phrase: selector_of(style, at, phrase), placed=True)
    # A card that is spared from deletion by damage is left so anyway.
    g.add(
        "left_at_1",
        "repair~ [cdmg | <named>] until she/it has 1 hp/pp [left/remaining]"
        " | leave her/it at/with 1 hp/pp [left/remaining]",
        True,
    )
    g.add(
        "averting",
        "(<clauses> instead [(<comma_then> | and | .) (<clauses:2> | <left_at_1>)] | instead [,]"
        " <clauses> [(<comma_then> | and) <left_at_1>])",
        lambda first, _, rest, __: {"instead": [*first, *(rest or ())]},
    )
    g.add(
        "averting",
        "prevent (it | that [<damage_kind>] | the <damage_kind>) [(<comma_then> | and"
        " | .) <clauses> [instead]]",
        lambda _, __, steps: {"instead": steps},
    )
    g.add(
        "averting",
        "reduce (it | that [<damage_kind>] | the <damage_kind>) by <number> | prevent <number> of it",
        lambda _, amount: {"amount": amount},
    )

    def spared(threat: tuple[Draft, Draft], instead: Draft, once: str | None = None) -> list[Draft] | None:
        return _spared(threat[1], threat[0], instead, once)

    g.add("passive", "if/when/whenever <threat> ,/: <averting>", spared)
    g.add(
        "passive",
        "(<once_per> [,] if/when <threat> | the first time (each/per/a <period> <threat>"
        " | <threat> [in] each/per/a <period>)) , <averting>",
        lambda once, threat, period, instead: spared(threat, instead, once or period),
    )
    g.add(
        "first_effect",
        "\\( [if/when] <threat> [,/; <once_per>] \\) : <averting>",
        lambda threat, once, instead: spared(threat, instead, once),
    )
    g.add(
        "open",
        "the next time <threat> [<span>] , <averting>",
        lambda threat, span, instead: (
            (found := spared(threat, instead)) and [{**found[0], "uses": 1, **(span or {})}]
        ),
    )


def _add_immunities(g: Grammar) -> None:
    g.table(
        "done_to_a_card",
        {
            "deleted": {"prevent": "deletion"},
            "disabled": {"cannot": "be_disabled"},
            "chosen/targeted": {"cannot": "be_chosen"},
            "discharged": {"cannot": "be_discharged"},
        },
    )
    g.add("effects_of", "[any] [card] effects | a [card] effect", {})
    g.add(
        "effects_of", "(<owner> | enemy) [card] effects", lambda side: {"by": BySide(side or Side.OPPONENT)}
    )

    def from_effects(rule: Draft, source: Draft) -> Draft:
        return {**rule, **source, **({"kind": "effect"} if "prevent" in rule else {})}

    g.add("action", "be deleted", {"prevent": "deletion"})
    g.add(
        "action", "be deleted by <effects_of>", lambda source: from_effects({"prevent": "deletion"}, source)
    )
    g.add("action", "be deleted by damage", {"prevent": "deletion", "kind": "damage"})
    g.add("done_list", "<done_to_a_card> [,] or <done_to_a_card:2>", lambda *both: list(both))
    g.add("done_list", "<done_to_a_card> , <done_list>", lambda first, rest: [first, *rest])
    g.add(
        "change",
        "cannot be <done_list> by <effects_of>",
        lambda rules, source: [from_effects(each, source) for each in rules],
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_replacements(g, style)
    _add_immunities(g)
    g.add(
        "changed",
        "prevent the next <harm> <named> would take",
        lambda harm, to: [{**harm, "to": to, "uses": 1}],
    )
    g.add(
        "changed",
        "[the] <damage_kind> on <group> cannot be (repaired | removed by repair)"
        " | <damage_kind> cannot be repaired from/on <group>",
        lambda _, to: [{"cannot": "be_repaired", "to": to}],
    )
    g.add(
        "changed",
        "<possessor> <damage_kind> cannot be (repaired | removed by repair)",
        lambda to, _: [{"cannot": "be_repaired", "to": to}],
    )
    g.add(
        "change",
        "take~ <plain_count> <direction> <damage_kind> from [enemy] <attacks_of>",
        lambda count, sign, kind, attacks: (
            [{"prevent": kind, "kind": attacks or "attack", "amount": count}] if sign < 0 else None
        ),
    )
    g.add(
        "changed",
        "reduce~ [all] <harm> (dealt/done to <group> | <group> take~) by <number>",
        lambda harm, to, count: [{**harm, "amount": count, "to": to}],
    )
