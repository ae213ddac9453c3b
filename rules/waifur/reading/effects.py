"""A whole effect: the notes in brackets that may head it, and then what it does."""

from functools import partial

from rules.core.reading.abilities import standing, triggered
from rules.core.reading.changes import HAS
from rules.core.reading.drafts import FALLBACK, SELF, BySide, Draft, Side, merged, tables, without
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import OPENS
from rules.core.reading.steps import COST, follower, paid_for
from rules.core.reading.style import Style
from rules.waifur.reading.notes import FROM_ZONE, ON_ENEMY, STANDING_NOTE

_THEIR_TURN = {"turn": BySide(Side.OPPONENT)}


def _together(first: Draft, rest: Draft | None) -> Draft | None:
    lists = {key: [*first.get(key, ()), *(rest or {}).get(key, ())] for key in ("if", "cost")}
    whole = merged(without(first, *lists), without(rest or {}, *lists))
    return None if whole is None else whole | {key: each for key, each in lists.items() if each}


def _noted(notes: Draft | None, effect: Draft) -> list[Draft] | None:
    notes = notes or {}
    if effect["once_per"] and "once_per" in notes:
        return None
    steps = paid_for(notes["cost"], effect["do"]) if "cost" in notes else effect["do"]
    once = effect["once_per"] or notes.get("once_per")
    ability = (
        triggered(notes["when"], steps, None, once) if "when" in notes else {"do": steps, "once_per": once}
    )
    if "if" in notes:
        ability["do"] = [{"if": notes["if"], "then": steps[:1] if "cost" in notes else steps, OPENS: True}]
    return [
        ability
        | {key: notes[key] for key in ("unique", "quick") if key in notes}
        | ({STANDING_NOTE: True} if STANDING_NOTE in notes else {})
    ]


def is_paid_for(step: Draft) -> bool:
    return any(COST in each for each in tables(step)) or bool("may" in step and step.get("then"))


def _on_passives(notes: Draft, found: list[Draft]) -> list[Draft] | None:
    if (
        notes.keys() - {"if", "unique", STANDING_NOTE, *["quick"] * (STANDING_NOTE in notes)}
        or ("unique" in notes and "do" not in found[0])
        or any("do" in each for each in found[1:])
    ):
        return None
    return [
        {**each, "if": [*notes.get("if", ()), *(each.get("if") or ())] or None, "unique": notes.get("unique")}
        for each in found
    ]


def _while(tests: list[Draft]) -> Draft:
    """Only a quick effect could be used in the opponent's turn."""
    return {"if": tests, STANDING_NOTE: True} | ({"quick": True} if _THEIR_TURN in tests else {})


def _answering(action: tuple[str, Draft | None], target: Draft | None) -> Draft | None:
    kind, what = action
    if target and (kind in ("download", "effect") or target.get(SELF) not in ("host", "both")):
        return None
    aimed = [{"exists": {"waifur": "this", "defending": True}}] if target else []
    return {"if": [{"incoming": kind, "what": what}, *aimed], "quick": True}


def _stands_apart(first: Draft, following: Draft) -> bool:
    """Whether a sentence can be an effect of its own, and not a step that has left out how long it lasts."""
    if EVENT in following or "do" not in first:
        return True
    to = following.get("to")
    is_linked = isinstance(to, dict) and to.get("card") == "linked"
    is_a_gain = following.keys() & {"grant", "tag", "mastery"} and not (
        following.get(HAS) or following.get("if")
    )
    return "do" not in following and bool(
        is_linked or not is_a_gain or any("cost" in k for k in following.get("grant", ()))
    )


def _add_notes(g: Grammar, style: Style) -> None:
    g.add("note", "unique", {"unique": True})
    g.add("note", "quick", {"quick": True})
    g.add("note", "<once_per>", lambda period: {"once_per": period})
    g.add("note", "<trigger>", lambda event: {"when": event})
    g.add("note", "<trigger> <proviso>", lambda event, tests: {"when": event, "if": tests})
    g.add(
        "note",
        "<bare_trigger> [<proviso>]",
        lambda event, tests: {"when": event} | ({"if": tests} if tests else {}),
    )
    g.add("note", "<while>", _while)
    g.add("note", "<conditions>", lambda tests: {"if": tests})
    g.add(
        "note",
        "(from | [while] in) [your] <zone_name>",
        lambda zone: {"if": [{FROM_ZONE: zone}]} if zone in ("hand", "cooldown") else None,
    )
    g.add("note", "[only] if <conditions>", lambda tests: {"if": tests})
    g.add("note", "<answering>")
    g.add(
        "answering",
        "(during | in response/reaction to | as a reaction to) <answered> [targeting/against/on <named>]",
        _answering,
    )
    g.add("answered", "a <enemy_action>")
    g.add("answered", "[your] opponent 's <queued> | a <queued>", lambda kind: (kind, None))
    g.add("note", "<price>", lambda steps: {"cost": steps})
    g.add("notes", "<note> [,/; [and] <notes>]", _together)
    g.add("bracketed_notes", "\\( <notes> \\) [:] [<bracketed_notes>]", _together)
    g.add("bracketed_notes", "unique :/./, | \\[ unique \\] [:]", {"unique": True})


def _add_branches(g: Grammar) -> None:
    g.add(
        "sentence", "\\( if <conditions> \\) : <clauses>", lambda tests, steps: [{"if": tests, "then": steps}]
    )
    g.add("open", "\\( if <conditions> \\) : <clauses>", lambda tests, steps: [{"if": tests, "then": steps}])
    g.add(
        "sentence",
        "\\( if <conditions> \\) : (<replacement> instead | instead [,] <replacement>)",
        lambda tests, steps: follower("instead", steps, tests=tests),
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_notes(g, style)
    _add_branches(g)
    g.add("noted_effect", "<bracketed_notes> <effect>", _noted)
    g.add("noted_effect", "<bracketed_notes> <passive>", _on_passives)
    g.add("first_effect", "<noted_effect>")
    g.add("first_effect", "<effect>", partial(_noted, None))
    g.add(
        "first_effect",
        "<bracketed_notes> <lasting> . \\( else \\) : <lasting:2>",
        lambda notes, first, second: (
            [*standing(first, notes["if"]), *standing(second, [{"not": notes["if"]}])]
            if notes.keys() <= {"if", STANDING_NOTE, "quick"}
            else None
        ),
    )
    g.add("first_effect", "<passive>")
    # An auto effect lasts just so long anyway.
    g.add("passive", "<lasting> (while | as long as) this [program/card/virus] is (there | on her)", standing)
    g.add("first_effect", "<answering> ,/: <effect>", _noted)
    g.add(
        "first_effect",
        "<effect> . (you can/may only (do/use this | use this effect) | use [this] only) if <conditions>",
        lambda effect, tests: _noted({"if": tests}, effect),
    )
    # Only then can a manual effect be used anyway.
    g.add(
        "first_effect",
        "during/on your turn , <effect>",
        lambda effect: _noted(None, effect) if is_paid_for(effect["do"][0]) else None,
    )
    g.add(
        "first_effect",
        "play/use/download [<itself>] [only] (<trigger> | <answering>) ./:/, <effect>",
        lambda _, event, notes, effect: _noted(notes or {"when": event}, effect),
    )
    g.add(
        "effect",
        "<once_per> ([,] (she | <itself>) may/can <may_steps> | <block>)",
        lambda once, it, offer, steps: (
            None if it and it.get(ON_ENEMY) else {"do": offer or steps, "once_per": once}
        ),
    )
    g.add("open", "<itself> may/can <may_steps>", lambda it, offer: None if it.get(ON_ENEMY) else offer)
    g.add("limit_note", ". this [effect] (works | triggers | happens | can [only] be used) [only] <once_per>")
    g.add("line", "<first_effect>")
    g.add(
        "line",
        "<first_effect> . <line>",
        lambda first, rest: (
            [*first, {**rest[0], FALLBACK: True}, *rest[1:]] if _stands_apart(first[-1], rest[0]) else None
        ),
    )
    g.add(
        "fact",
        "[<on_arriving>] (install~/go~/attach~/put~/place~ [this [program/virus/card]] | this"
        " [program/virus/card] (installs | goes"
        " | is installed | must be installed)) on/to/onto (a/target enemy | a opponent 's"
        " | 1 [of your] (enemy | opponent 's)) waifur [<on_arriving:2>]",
        [{"host": "enemy"}],
    )
    g.add("arriving", "after/on/upon [a] [successful] download | when you install/download it/this", True)
    g.add("on_arriving", "<arriving> [,] | \\( <arriving> \\) [:]")
    g.add("printed_mark", "<tag>", lambda tag: {"tags": [tag]})
    g.add("printed_mark", "[<number>] \\[ shield \\]", lambda count: {"shield": count or 1})
    g.add("fact", "<printed_mark> [,] [<fact>]", lambda first, rest: [first, *(rest or ())])
