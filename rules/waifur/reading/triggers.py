"""Triggers that leave out their subject or their "when", as in "On install" and "(TURN-END):"."""

from functools import partial

from rules.core.reading.drafts import AT, NOUN, SELF, Draft, without
from rules.core.reading.events import EVENT, point_of
from rules.core.reading.grammar import Grammar
from rules.core.reading.style import Style
from rules.waifur.model.events import PHASES
from rules.waifur.reading.events import done_by, either_event
from rules.waifur.reading.notes import ON_ENEMY, SHORT

_SHORT = {
    "install": "install",
    "download": "download",
    "cancel": "cancel",
    "summon": "summon",
    "upgrade": "upgrade",
    "hit": "hit",
    "attack": "attack",
    "delete/deletion": "delete",
    "escalation": "return",
    "miss": "miss",
}
"""As in "On install"."""


def add_to(g: Grammar, style: Style) -> None:
    def short(at: int, name: str, kind: str | None = None) -> Draft:
        return {EVENT: name, AT: at, "by": "this", "kind": kind, SHORT: True}

    point = partial(point_of, style.vocabulary.own)
    g.add("short", "<short_event>", short, placed=True)
    g.add("short", "cross upgrade", lambda at: short(at, "upgrade", "cross"), placed=True)
    g.add(
        "trigger",
        "on/upon <short> or [on] <short:2> | when/whenever <event> or [when/whenever] <event:2>",
        lambda *found: either_event(*filter(None, found)),
    )
    g.add("bare_trigger", "<event>")
    g.add("bare_trigger", "hit", lambda at: short(at, "hit"), placed=True)
    g.add("bare_trigger", "[<whose_turn>] turn <turn_edge>", lambda side, edge: point(edge, side))
    g.add("bare_trigger", "[the] <turn_edge> of [<whose_turn> | the] turn", point)
    g.add("trigger", "at [the] <turn_edge> of [the] turn", lambda edge: point(edge, None))
    g.add("whose_turn", "each of <owner>")
    for phase in PHASES:
        g.add(
            "bare_trigger", f"[[the] start of] [<whose_turn>] {phase} phase", partial(point, f"{phase}_phase")
        )
    g.table("short_event", _SHORT)
    g.add("trigger", "on/upon upgrade to/into <itself>", lambda at, _: short(at, "upgrade"), placed=True)
    g.add("trigger", "on/upon <short> | \\[ on <short> \\]")
    g.add("event_piece", "this face up card/program", {SELF: "card", NOUN: "program"})
    g.add(
        "things",
        "<phrase> [that] <player> [have~] downloaded <lately>",
        lambda at, phrase, side, when: (
            (
                (event := done_by(style, "downloaded", at, side, phrase))
                and isinstance(when, str)
                and {"count": {**without(event, EVENT, AT), "did": "downloaded", "when": when}}
            )
            or None
        ),
        placed=True,
    )
    g.add(
        "trigger",
        "when/if (installed | downloaded) | when you install/download it",
        lambda at: {EVENT: "install", AT: at, "by": "this"},
        placed=True,
    )
    g.table(
        "done_to_it",
        {"summoned": "summon", "upgraded": "upgrade", "deleted": "delete", "cancelled": "cancelled"},
    )
    g.add(
        "trigger",
        "when <done_to_it>",
        lambda at, name: {EVENT: name, AT: at, "by": "this", SHORT: True},
        placed=True,
    )
    g.add(
        "trigger",
        "at <itself> 's turn <turn_edge>",
        lambda it, edge: {EVENT: edge, "by": "enemy"} if it.get(ON_ENEMY) else None,
    )
    g.table("turn_edge", {"start": "turn_start", "end": "turn_end"})
