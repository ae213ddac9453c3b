"""PROJECT:WAIFUR's own ways to say what has happened."""

from functools import partial

from rules.core.effects.vocabulary import EventType
from rules.core.reading.drafts import (
    AT,
    FALLBACK,
    NOUN,
    PLURAL,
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
from rules.core.reading.notes import EITHER, FAMILY, SAID
from rules.core.reading.selectors import IN_PLAY, as_filter
from rules.core.reading.style import Style
from rules.waifur.model.events import LEFT_BEHIND, OF_ATTACKERS
from rules.waifur.reading.notes import (
    BY_HER,
    BY_PRONOUN,
    NAMES_TARGET,
    NOUNLESS,
    OTHER_EVENT,
    WOULD,
)

_OFF_THE_FIELD = (
    "delete",
    "destroyed",
    "waifur_deleted",
    "downloaded",
    "cancelled",
    "return",
    "discharged",
    *LEFT_BEHIND,
)
_ONLY_OF_WAIFUR = (
    "summon",
    "upgrade",
    "attacked",
    "cdmg",
    "cancel",
    "download",
    "charge",
    "discharge",
    "cache",
)


def _is_host(selector: Draft) -> bool:
    is_she = selector.get(WORD) == "her" or (selector.get(WORD) == "that" and selector[NOUN] == "waifur")
    return selector.get(SELF) in ("host", "both") or is_she


def _of_itself(event: EventType, phrase: Draft) -> Draft | None:
    piece = event.piece and event.piece.singular
    if _is_host(phrase):
        fits = piece == "waifur" or (piece == "card" and phrase.get(SELF) == "both")
        if not fits and event.name in OF_ATTACKERS:
            return None if SAID in phrase else {"by": "own", BY_HER: True}
    else:
        fits = piece != "waifur" and SELF in phrase
    return {"by": "this", "what": phrase.get(SAID)} if fits else None


def subject(style: Style, event: EventType, phrase: Draft) -> Draft | None:
    assert event.piece is not None
    piece = event.piece.singular
    if SELF in phrase or PRONOUN in phrase:
        found = _of_itself(event, phrase)
        return found and found | ({BY_PRONOUN: True} if PRONOUN in phrase else {})
    if phrase.get("card") == "linked":
        fits = piece == "card" or (phrase[NOUN] == "waifur") == (piece == "waifur")
        is_there = fits and event.name not in _OFF_THE_FIELD
        return {"by": "any", "what": {"same_card_as": {"card": "linked"}}} if is_there else None
    if NOUNLESS in phrase and not phrase.get("other") and event.name not in _ONLY_OF_WAIFUR:
        return None
    on = phrase.get("on")
    is_here = on is not None and _is_host(on) and SIDE not in phrase
    is_unsaid = style.heads.get(str(phrase[NOUN])) == "programs" and not phrase.keys() & {SIDE, "on", IN_PLAY}
    found = subject_of(style, event, without(phrase, "on") if is_here else phrase)
    if found and (is_here or is_unsaid):
        return found | {"by": "own"}
    return found and found | ({"by": "another_ally"} if found["by"] == "another" else {})


def done_by(style: Style, name: str, at: int, side: Side, piece: Draft) -> Draft | None:
    """The player does it to one of their own cards."""
    is_named = SELF in piece or PRONOUN in piece
    if is_named and side is not Side.YOU:
        return None
    on_host = "on" in piece and side is Side.YOU
    owned = piece if is_named or on_host else merged(piece, {SIDE: side})
    found = owned and subject(style, style.vocabulary.events[name], owned)
    return found and {EVENT: name, AT: at, **found}


def _add_deeds(g: Grammar, style: Style) -> None:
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
    g.table(
        "attack_kind_stated", {f"{kind} attack | attack \\/ {kind}": kind for kind in ("melee", "ranged")}
    )
    for name, verb, past in (
        ("summon", "summon~", "summoned"),
        ("upgrade", "upgrade~", "upgraded"),
        ("install", "install~", "installed"),
        ("downloaded", "download~", "downloaded"),
    ):
        g.add("event", f"<event_player> {verb} <event_piece>", partial(done_by, style, name), placed=True)
        g.add(
            "past_event",
            f"<event_player> [have~] {past} <event_piece>",
            partial(done_by, style, name),
            placed=True,
        )
    g.add(
        "event",
        "<event_player> install~ <a_phrase> to/on <host>",
        lambda at, side, phrase, on: done_by(style, "install", at, side, {**phrase, "on": on}),
        placed=True,
    )

    g.add(
        "event",
        "<a_phrase> are~ installed to/on <named>",
        lambda at, phrase, on: (
            (
                (
                    found := _is_host(on)
                    and subject(style, style.vocabulary.events["install"], {**phrase, "on": on})
                )
                and {EVENT: "install", AT: at, **found}
            )
            or None
        ),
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

    def downloads(name: str, at: int, waifur: Draft, program: Draft) -> Draft | None:
        """The event is the program's, so that the program can be described."""
        whose = (
            {"on": waifur}
            if _is_host(waifur)
            else {SIDE: waifur.get(SIDE)}
            if waifur.keys() <= {NOUN, PLURAL, EITHER, SIDE} and waifur[NOUN] == "waifur"
            else None
        )
        is_described = (
            name == "install" or program[NOUN] != "program" or any(key[0] != "@" for key in program)
        )
        phrase = merged(program, whose) if whose and all(whose.values()) and is_described else None
        found = phrase and subject(style, style.vocabulary.events[name], phrase)
        return found and {EVENT: name, AT: at, **found} | ({BY_PRONOUN: True} if PRONOUN in waifur else {})

    for name, verb in (("downloaded", "download"), ("install", "install")):
        g.add("event", f"<event_piece> {verb}~ <a_phrase>", partial(downloads, name), placed=True)
        g.add(
            "event",
            f"you {verb} <a_phrase> with/using <event_piece>",
            lambda at, program, waifur, name=name: downloads(name, at, waifur, program),
            placed=True,
        )
        g.add(
            "past_event", f"<event_piece> [have~] {verb}ed <a_phrase>", partial(downloads, name), placed=True
        )


def _add_attacks(g: Grammar, style: Style) -> None:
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
        return found | {NAMES_TARGET: True} | ({TESTS: [{"exists": {"card": "it", **like}}]} if like else {})

    g.table("victim", {"a [enemy] program": "program", "a [enemy] waifur": "waifur", "a [enemy] card": ""})
    g.add(
        "event",
        "<event_piece> ('s attack deletes <victim> | delete~ <victim> [with a attack])",
        partial(of_attacker, "deletes"),
        placed=True,
    )
    g.add(
        "event",
        "a attack (from/by/of | made by) <event_piece> deletes <victim>",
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
    g.add(
        "event",
        "<this_attack> deletes <victim>",
        lambda at, _, kind: {EVENT: "deletes", AT: at, "by": "this", "kind": kind or None},
        placed=True,
    )
    g.add(
        "event",
        "a <attack_kind_stated> hits | a attack hits",
        lambda at, kind: {EVENT: "hit", AT: at, "by": "own", "kind": kind},
        placed=True,
    )
    g.add("an_attacker", "a enemy [program/waifur] | <opponent> | a [enemy] attack", True)
    for name, verb in (("attacked", "attack~"), ("was_hit", "hit~")):
        g.add(
            "event",
            f"<an_attacker> {verb} <event_piece>",
            lambda at, _, waifur, name=name: of_attacker(name, at, waifur),
            placed=True,
        )
    for name, done in (("attacked", "targeted/attacked"), ("was_hit", "hit")):
        g.add(
            "event",
            f"<event_piece> are~/get~ {done} by a enemy <attack_kind_named>",
            partial(of_attacker, name),
            placed=True,
        )
    g.add("event", "a [enemy] attack targets <event_piece>", partial(of_attacker, "attacked"), placed=True)
    g.add(
        "event",
        "<event_piece> take~ pdmg/damage from [a] <attack_kind_stated>",
        partial(of_attacker, "program_was_hit"),
        placed=True,
    )
    g.add(
        "event",
        "<event_piece> take~ cdmg/damage from [a] <attack_kind_stated>",
        lambda at, it, kind: (
            (event := of_attacker("was_hit", at, it, kind))
            and event | {TESTS: [{"count": "that", "at_least": 1}]}
        ),
        placed=True,
    )
    g.add(
        "trigger",
        "when attacked [by <attack_kind_named>]",
        lambda at, kind: {EVENT: "attacked", AT: at, "by": "this", "kind": kind or None},
        placed=True,
    )
    g.add("event", "you upgrade into/to <event_piece>", partial(of_attacker, "upgrade"), placed=True)
    g.add(
        "event",
        "you cross upgrade [into/to] <event_piece>",
        lambda at, it: of_attacker("upgrade", at, it, "cross"),
        placed=True,
    )
    g.add(
        "event",
        "<opponent> (cancel~ | use~ cancel on/against) <own_download> | <own_download> are~/get~ cancelled",
        lambda at, *_: {EVENT: "cancelled", AT: at, "by": "this"},
        placed=True,
    )
    g.add(
        "event",
        "<opponent> cancel~ <her_download> | <her_download> are~/get~ cancelled",
        lambda at, *_: {EVENT: "cancelled", AT: at, "by": "own"},
        placed=True,
    )
    g.add(
        "her_download",
        "1 of <owning> downloads | a download by/of/from <named>",
        lambda whose, who: (SELF in (whose or who) and _is_host(whose or who)) or None,
    )
    g.add(
        "event",
        "(a card is | [1 or more] cards are) placed/put/added/sent in/into/to <owning> <pile_name>",
        lambda at, waifur, pile: of_attacker(pile, at, waifur),
        placed=True,
    )
    g.add(
        "event_piece",
        "<owning> <phrase>",
        lambda on, phrase: (
            merged(phrase, {"on": on})
            if FAMILY in phrase and not phrase[PLURAL] and _is_host(on) and SELF in on
            else None
        ),
    )
    g.add("own_download", "this download", True)
    g.add(
        "own_download",
        "<itself> ['s download] | the download of <itself>",
        lambda it: it[SELF] == "card" or None,
    )
    g.add(
        "event",
        "<event_piece> would be deleted",
        lambda at, it: (event := of_attacker("delete", at, it)) and event | {WOULD: True, FALLBACK: True},
        placed=True,
    )
    g.add(
        "event",
        "<event_piece> are~ <done_to_it> or <done_to_it:2>",
        lambda at, it, *names: either_event(*(of_attacker(name, at, it) for name in names)),
        placed=True,
    )


def either_event(first: Draft | None, second: Draft | None) -> Draft | None:
    is_plain = first and second and not {TESTS, OTHER_EVENT} & {*first, *second}
    return {**first, OTHER_EVENT: second} if is_plain and first and second else None


def add_to(g: Grammar, style: Style) -> None:
    _add_deeds(g, style)
    _add_attacks(g, style)
