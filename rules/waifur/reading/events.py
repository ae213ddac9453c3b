"""PROJECT:WAIFUR's own ways to say what has happened."""

from functools import partial

from rules.core.effects.vocabulary import EventType
from rules.core.reading.drafts import (
    AT,
    NOUN,
    PRONOUN,
    SELF,
    SIDE,
    WORD,
    BySide,
    Draft,
    Side,
    exact,
    merged,
    without,
)
from rules.core.reading.events import EVENT, TESTS, subject_of
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import IN_PLAY, as_filter
from rules.core.reading.style import Style

_SHORT = {
    "install": "install",
    "download": "install",
    "summon": "summon",
    "upgrade": "upgrade",
    "hit": "hit",
    "attack": "attack",
    "delete/deletion": "delete",
    "escalation": "return",
}
"""As in "On install"."""


def _is_host(selector: Draft) -> bool:
    return selector.get(SELF) in ("host", "both") or selector.get(WORD) == "her"


def subject(style: Style, event: EventType, phrase: Draft) -> Draft | None:
    assert event.piece is not None
    piece = event.piece.singular
    if SELF in phrase or PRONOUN in phrase:
        if _is_host(phrase):
            fits = piece == "waifur" or (piece == "card" and phrase.get(SELF) == "both")
            # A waifur attacks with her programs.
            if not fits and event.name in ("attack", "hit", "deletes", "miss"):
                return None if "@said" in phrase else {"by": "own", "@by_her": True}
        else:
            fits = piece != "waifur" and SELF in phrase
        return {"by": "this", "what": phrase.get("@said")} if fits else None
    on = phrase.get("on")
    is_here = on is not None and _is_host(on) and SIDE not in phrase
    is_unsaid = style.heads.get(str(phrase[NOUN])) == "programs" and not phrase.keys() & {SIDE, "on", IN_PLAY}
    found = subject_of(style, event, without(phrase, "on") if is_here else phrase)
    if found and (is_here or is_unsaid):
        return found | {"by": "own"}
    return found and found | ({"by": "another_ally"} if found["by"] == "another" else {})


def _by(style: Style, name: str, at: int, side: Side, piece: Draft) -> Draft | None:
    """The player does it to one of their own cards."""
    is_named = SELF in piece or PRONOUN in piece
    if is_named and side is not Side.YOU:
        return None
    on_host = "on" in piece and side is Side.YOU
    owned = piece if is_named or on_host else merged(piece, {SIDE: side})
    found = owned and subject(style, style.vocabulary.events[name], owned)
    return found and {EVENT: name, AT: at, **found}


def add_to(g: Grammar, style: Style) -> None:
    g.add(
        "event_piece", "<a_phrase> on another waifur", lambda phrase: exact(merged(phrase, {"other": True}))
    )
    g.table(
        "attack_kind_named",
        {
            "[a] attack": "",
            "[a] (melee attack | attack \\/ melee)": "melee",
            "[a] (ranged attack | attack \\/ ranged)": "ranged",
        },
    )
    for name, verb, past in (
        ("summon", "summon~", "summoned"),
        ("upgrade", "upgrade~", "upgraded"),
        ("install", "install~", "installed"),
        ("downloaded", "download~", "downloaded"),
    ):
        g.add("event", f"<event_player> {verb} <event_piece>", partial(_by, style, name), placed=True)
        g.add(
            "past_event",
            f"<event_player> [have~] {past} <event_piece>",
            partial(_by, style, name),
            placed=True,
        )
    g.add(
        "event",
        "<event_player> install~ <a_phrase> to/on <host>",
        lambda at, side, phrase, on: _by(style, "install", at, side, {**phrase, "on": on}),
        placed=True,
    )

    def anyone(name: str, at: int, side: Side) -> Draft:
        return {EVENT: name, AT: at, "by": BySide(side, "ally", "enemy", "any")}

    for name, does, did in (
        (
            "cancel",
            "cancel~ [a download/program] | use~ cancel",
            "cancelled [a download/program] | used cancel",
        ),
        ("attack", "attack~", "attacked"),
        ("summon", "summon~", "summoned"),
        ("upgrade", "upgrade~", "upgraded"),
        ("downloaded", "download~", "downloaded"),
        ("discharge", "discharge~", "discharged"),
    ):
        g.add("event", f"<event_player> ({does})", partial(anyone, name), placed=True)
        g.add("past_event", f"<event_player> [have~] ({did})", partial(anyone, name), placed=True)
        g.add(
            "missed_event",
            f"<event_player> (did not ({does}) | have~ not ({did}))",
            partial(anyone, name),
            placed=True,
        )

    def downloads(at: int, waifur: Draft, program: Draft) -> Draft | None:
        """The event is the program's, so that the program can be described."""
        whose = (
            {"on": waifur}
            if _is_host(waifur)
            else {SIDE: waifur.get(SIDE)}
            if waifur.keys() <= {NOUN, "@plural", "@either", SIDE} and waifur[NOUN] == "waifur"
            else None
        )
        is_described = program[NOUN] != "program" or any(key[0] != "@" for key in program)
        phrase = merged(program, whose) if whose and all(whose.values()) and is_described else None
        found = phrase and subject(style, style.vocabulary.events["downloaded"], phrase)
        return found and {EVENT: "downloaded", AT: at, **found}

    g.add("event", "<event_piece> download~ <a_phrase>", downloads, placed=True)
    g.add("past_event", "<event_piece> [have~] downloaded <a_phrase>", downloads, placed=True)

    def of_attacker(name: str, at: int, attacker: Draft, kind: str | None = None) -> Draft | None:
        found = subject(style, style.vocabulary.events[name], attacker)
        return found and {EVENT: name, AT: at, **found, "kind": kind or None}

    def on_a_waifur(
        name: str, at: int, attacker: Draft, one: Draft | None, owned: Draft | None
    ) -> Draft | None:
        phrase = one or owned or {}
        like, found = as_filter(without(phrase, SIDE)), of_attacker(name, at, attacker)
        if (
            like is None
            or not found
            or phrase[NOUN] != "waifur"
            or phrase.get(SIDE, Side.OPPONENT) is not Side.OPPONENT
        ):
            return None
        like = without(like, "type")
        return (
            found | {"@names_target": True} | ({TESTS: [{"exists": {"card": "it", **like}}]} if like else {})
        )

    g.table("victim", {"a [enemy] program": "program", "a [enemy] waifur": "waifur", "a [enemy] card": ""})
    g.add(
        "event",
        "<event_piece> ('s attack deletes <victim> | delete~ <victim> [with a attack])",
        partial(of_attacker, "deletes"),
        placed=True,
    )
    for name in ("attack", "hit"):
        g.add(
            "event",
            f"<event_piece> {name}~ (<a_phrase> | <owned_phrase>)",
            partial(on_a_waifur, name),
            placed=True,
        )
    g.add("event", "<event_piece> 's attack hits", partial(of_attacker, "hit"), placed=True)
    g.add(
        "event",
        "<event_piece> are~ (cross upgraded | placed via/by [a] cross upgrade)",
        lambda at, it: of_attacker("upgrade", at, it, "cross"),
        placed=True,
    )
    g.table("short_event", _SHORT)
    g.add(
        "trigger",
        "(on | \\[ on) <short_event> [\\]]",
        lambda at, name: {EVENT: name, AT: at, "by": "this", "@short": True},
        placed=True,
    )
    g.add("event_piece", "this face up card/program", {SELF: "card", NOUN: "program"})
    g.add(
        "things",
        "<phrase> [that] <player> [have~] downloaded <lately>",
        lambda at, phrase, side, when: (
            (
                (event := _by(style, "downloaded", at, side, phrase))
                and isinstance(when, str)
                and {"count": {**without(event, EVENT, AT), "did": "downloaded", "when": when}}
            )
            or None
        ),
        placed=True,
    )
    g.add(
        "trigger",
        "when/if (installed | downloaded)",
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
        lambda at, name: {EVENT: name, AT: at, "by": "this", "@short": True},
        placed=True,
    )
    g.add(
        "trigger",
        "at <itself> 's turn <turn_edge>",
        lambda it, edge: {EVENT: edge, "by": "enemy"} if it.get("@on_enemy") else None,
    )
    g.table("turn_edge", {"start": "turn_start", "end": "turn_end"})
