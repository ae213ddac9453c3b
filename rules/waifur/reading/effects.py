"""A whole effect: the notes in brackets that may head it, and then what it does."""

from rules.core.reading.abilities import standing, triggered
from rules.core.reading.drafts import FALLBACK, Draft, merged, without
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import OPENS
from rules.core.reading.steps import follower, paid_for
from rules.core.reading.style import Style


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
        | ({"@while": True} if "@while" in notes else {})
    ]


def _on_passives(notes: Draft, found: list[Draft]) -> list[Draft] | None:
    if (
        notes.keys() - {"if", "unique", "@while"}
        or ("unique" in notes and "do" not in found[0])
        or any("do" in each for each in found[1:])
    ):
        return None
    return [
        {**each, "if": [*notes.get("if", ()), *(each.get("if") or ())] or None, "unique": notes.get("unique")}
        for each in found
    ]


def _add_notes(g: Grammar, style: Style) -> None:
    g.add("note", "unique", {"unique": True})
    g.add("note", "quick", {"quick": True})
    g.add("note", "<once_per>", lambda period: {"once_per": period})
    g.add("note", "<trigger>", lambda event: {"when": event})
    g.add("note", "<trigger> <proviso>", lambda event, tests: {"when": event, "if": tests})
    g.add("note", "<while>", lambda tests: {"if": tests, "@while": True})
    g.add("note", "[only] if <conditions>", lambda tests: {"if": tests})
    g.add(
        "note",
        "during a <enemy_action>",
        lambda action: {"if": [{"incoming": action[0], "what": action[1]}], "quick": True},
    )
    g.add("note", "<price>", lambda steps: {"cost": steps})
    g.add("notes", "<note> [,/; [and] <notes>]", _together)
    g.add("bracketed_notes", "\\( <notes> \\) [:] [<bracketed_notes>]", _together)
    g.add("bracketed_notes", "unique :/./, | \\[ unique \\] [:]", {"unique": True})


def _add_branches(g: Grammar) -> None:
    g.add(
        "sentence", "\\( if <conditions> \\) : <clauses>", lambda tests, steps: [{"if": tests, "then": steps}]
    )
    g.add(
        "sentence",
        "\\( if <conditions> \\) : (<replacement> instead | instead [,] <replacement>)",
        lambda tests, steps: follower("instead", steps, tests=tests),
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_notes(g, style)
    _add_branches(g)
    g.add("first_effect", "[<bracketed_notes>] <effect>", _noted)
    g.add("first_effect", "<bracketed_notes> <passive>", _on_passives)
    g.add(
        "first_effect",
        "<bracketed_notes> <lasting> . \\( else \\) : <lasting:2>",
        lambda notes, first, second: (
            [*standing(first, notes["if"]), *standing(second, [{"not": notes["if"]}])]
            if notes.keys() <= {"if", "@while"}
            else None
        ),
    )
    g.add("first_effect", "<passive>")
    g.add("line", "<first_effect>")
    g.add(
        "line",
        "<first_effect> . <line>",
        lambda first, rest: (
            [*first, {**rest[0], FALLBACK: True}, *rest[1:]]
            if EVENT in rest[0] or "do" not in rest[0] or "do" not in first[-1]
            else None
        ),
    )
    g.add(
        "fact",
        "(install~/go~/attach~ [this [program/virus/card]] | this [program/virus/card] (installs"
        " | is installed | must be installed)) on/to/onto a (enemy | opponent 's) waifur",
        [{"host": "enemy"}],
    )
    g.add("printed_mark", "<tag>", lambda tag: {"tags": [tag]})
    g.add("printed_mark", "[<number>] \\[ shield \\]", lambda count: {"shield": count or 1})
    g.add("fact", "<printed_mark> [,] [<fact>]", lambda first, rest: [first, *(rest or ())])
    g.table("counts_as", {f"a {kind}": kind for kind in ("weapon", "support", "skill", "virus")})
    g.add("type_rule", "[<one_of_type>] count~ as <counts_as>", lambda _, kind: {"counts_as": kind})
    g.table(
        "sits", {"a ally waifur | your waifur | 1 of your waifur": "waifur", "a enemy waifur": "enemy_waifur"}
    )
    g.add(
        "type_rule",
        "[<one_of_type>] (install~ | are~ installed | go~) on/to <sits>",
        lambda _, sits: {"sits": sits},
    )
    g.table(
        "next_of_type",
        {
            "the next <this_type> on that waifur": "same_waifur",
            "your next <this_type>": "own",
            "the next <this_type> of either player": "any",
            "nothing": "nothing",
        },
    )
    g.add("type_rule", "<next_of_type> replaces it", lambda which: {"replaced_by": which})
