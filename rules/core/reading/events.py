"""Events: as what an ability waits for, and as what has happened lately."""

from functools import partial
from typing import Any

from rules.core.effects.vocabulary import EventType
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    FALLBACK,
    NOUN,
    PLURAL,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    merged,
    without,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import AFTER, DOUBT, SAID
from rules.core.reading.selectors import IN_PLAY, as_filter
from rules.core.reading.style import Style
from rules.core.reading.tokens import ORDINALS, conjugated, filled, literal

EVENT = "@event"
TESTS = "@tests"
"""Conditions that the words for the event imply."""


def as_pattern(event: Draft, key: str) -> Draft:
    """With the event's name under the key that its ability or step has for it."""
    return {key: event[EVENT], **event}


def subject_of(style: Style, event: EventType, phrase: Draft) -> Draft | None:
    """The `by` and the `what` of a piece's event."""
    assert event.piece is not None
    if SELF in phrase:
        return {"by": "this", "what": phrase.get(SAID)}
    side = phrase.get(SIDE)
    what = as_filter(without(phrase, SIDE, IN_PLAY, "other")) if AT not in phrase else None
    if what is None or (phrase.get("other") and side not in (None, Side.YOU)):
        return None
    if str(what.get("type")).lower() == event.piece.singular.lower():
        what = without(what, "type")
    elif event.piece.singular != "card" and style.heads.get(
        phrase[NOUN] if isinstance(phrase[NOUN], str) else "", ""
    ) not in ("", style.heads["card"], style.heads.get(event.piece.singular)):
        return None
    if phrase.get("other") and side is None:
        return {"by": "any", "what": {**what, "other": True}}
    by = "another" if phrase.get("other") else BySide(side or Side.BOTH, style.vocabulary.own, "enemy", "any")
    return {"by": by, "what": what if any(key[0] != "@" for key in what) else None}


def point_of(own: str, name: str, side: Side | None) -> Draft:
    """A turn's start or end with no owner is as often meant of each turn as of one's own."""
    doubt = {DOUBT: "it does not say whose turn it means, so add “your” or “each”"}
    by = BySide(side or Side.YOU, own, "enemy", "any")
    return {EVENT: name, "by": by} | (doubt if side is None and name.startswith("turn_") else {})


class _Events:
    def __init__(self, g: Grammar, style: Style) -> None:
        self._g, self._style, self._own = g, style, style.vocabulary.own

    def by(self, side: Side) -> BySide:
        return BySide(side, self._own, "enemy", "any")

    def about(self, event: EventType, at: int, parts: Draft) -> Draft | None:
        """`parts` may have a "player", a "piece", a "card", a "kind" and a "cause"."""
        pattern: Draft | None = {EVENT: event.name, AT: at}
        piece, player = parts.get("piece"), parts.get("player")
        if piece is not None and event.piece:
            # "Your opponent evolves a VT" is about one of theirs.
            if player and NOUN in piece and DEFINITE not in piece:
                piece = (
                    without(piece, SIDE)
                    if piece.get(SIDE) is Side.THEY and player is Side.OPPONENT
                    else piece
                )
                piece = merged(piece, {SIDE: player})
            elif player and player is not Side.YOU:
                return None
            subject = piece and self._style.event_subject(event, piece)
            pattern = subject and merged(pattern, subject)
        else:
            pattern = merged(pattern, {"by": self.by(player or Side.YOU)})
        details = {
            "what": parts.get("card") or None,
            "kind": parts.get("kind") or None,
            "cause": parts.get("cause"),
        }
        if pattern and event.piece and (like := details.pop("what")):
            like = (
                without(like, "type")
                if str(like.get("type")).lower() == event.piece.singular.lower()
                else like
            )
            pattern["what"] = merged(pattern.get("what"), like)
        return pattern and merged(
            pattern, {key: value for key, value in details.items() if value is not None}
        )

    def add(self, phrase: str, event: EventType, pattern: str) -> None:
        slots = list(dict.fromkeys(part[1:-1] for part in _slots_in(pattern)))

        def action(at: int, *values: Any) -> Draft | None:
            named = {
                _ROLES.get(slot, "kind"): value
                for slot, value in zip(slots, values, strict=True)
                if value is not None
            }
            return self.about(event, at, named)

        self._g.add(phrase, pattern, action, placed=True)

    def filling(self, event: EventType) -> str:
        if event.card:
            return "<played_card>"
        if event.of_marks:
            return "<which_mark>"
        if not event.kinds:
            return ""
        self._g.table(
            f"{event.name}_kind", {literal(words): kind for kind, words in event.kinds.items() if words}
        )
        return f"<{event.name}_kind>" if event.kinds.get("") else f"[<{event.name}_kind>]"

    def add_event(self, event: EventType) -> None:
        style, filling = self._style, self.filling(event)
        subject, cause = "<event_piece>" if event.piece else "<event_player>", " [<cause>]" * event.caused
        passive = filled(event.does[4:], filling) if event.does.startswith("are ") else ""
        does = style.patterns(
            "does", event.name, conjugated(event.does, filling), passive and f"get~ {passive}"
        )
        did = conjugated(event.did, filling) if event.did.startswith("were ") else filled(event.did, filling)
        did = style.patterns("did", event.name, did)
        bare = filled(event.does, filling)
        undone = f"were~ not {bare[4:]}" if event.does.startswith("are ") else f"did not {does}"
        self.add("event", event, f"{style.patterns('event', event.name, f'{subject} {does}')}{cause}")
        self.add(
            "past_event",
            event,
            f"{style.patterns('past', event.name, f'{subject} [have~] [already/also] {did}')}{cause}",
        )
        self.add("missed_event", event, f"{subject} ({undone} | have~ not [yet] {did}){cause}")
        if event.becomes:
            into = f"{event.becomes}/to/into <played_card>"
            self.add("event", event, f"{subject} {does} {into}")
            self.add("past_event", event, f"{subject} [have~] {did} {into}")
        if event.piece or event.card:
            self._add_as_filter(event)

    def _add_as_filter(self, event: EventType) -> None:
        g, nothing = self._g, literal(event.kinds.get("", ""))
        if event.card:
            done = event.did.split()[0]
            did, does = f"were~ {done}", f"get {done}"
        else:
            did = (
                conjugated(event.did, nothing)
                if event.did.startswith("were ")
                else filled(event.did, nothing)
            )
            does = filled(event.does.replace("are ", "get ", 1), nothing)
        for pattern, wrap in (
            (f"[have~] {did}", dict),
            (f"did not {does} | have~ not {did}", lambda each: {"not": each}),
        ):
            g.add(
                "happened_to_it",
                f"({pattern}) <lately>",
                lambda when, wrap=wrap: wrap({f"did_{when}": event.name}) if when in _FILTER_SPANS else None,
            )

    def add_point(self, event: EventType) -> None:
        pattern = self._style.patterns("point", event.name, filled(event.point, "<whose_turn>"))
        if "{}" in event.point:
            self._g.add("point", pattern, partial(point_of, self._own, event.name))
        else:
            self._g.add("point", pattern, {EVENT: event.name})


_FILTER_SPANS = ("this_turn", "last_turn", "this_round")
_ROLES = {"event_player": "player", "event_piece": "piece", "played_card": "card", "cause": "cause"}


def _slots_in(pattern: str) -> list[str]:
    return [f"<{part.partition('>')[0]}>" for part in pattern.split("<")[1:]]


def _lately(event: Draft, when: Any) -> Draft | None:
    """Whose last turn it was only means something beside who did it."""
    if isinstance(when, Side):
        by = event.get("by")
        doer = by.side if isinstance(by, BySide) else Side.YOU
        is_doers = when is doer or (when is Side.THEY and doer is not Side.YOU)
        when = "last_turn" if is_doers else "opposing_turn"
    return None if TESTS in event else {**as_pattern(event, "did"), "when": when}


def _nth(events: _Events, event: EventType, at: int, side: Side, place: int, phrase: Draft) -> Draft | None:
    what = as_filter(phrase)
    if what is None or side is Side.BOTH:
        return None
    pattern = {"by": events.by(side), "what": what or None}
    return {
        EVENT: event.name,
        AT: at,
        **pattern,
        TESTS: [{"count": {"did": event.name, **pattern}, "exactly": place}],
    }


def add_to(g: Grammar, style: Style) -> None:
    g.add("event_player", "<player>")
    g.add("event_player", "a/any/either player", Side.BOTH)
    g.add("event_piece", "<named>")
    g.add("event_piece", "<named> \\( if it <predicates> \\)", lambda named, said: {**named, SAID: said})
    g.add("event_piece", "<a_phrase>")
    g.add(
        "event_piece", "any <phrase>", lambda phrase: phrase if SIDE in phrase else phrase | {SIDE: Side.BOTH}
    )
    g.add(
        "event_piece",
        "(1 | any | 1 or more) of <owned_phrase> | <owned_phrase:2>",
        lambda some, the: some or (the if SIDE in the and not the[PLURAL] else None),
    )
    g.add("event_piece", "another [1] of <owned_phrase>", lambda phrase: merged(phrase, {"other": True}))
    g.add("played_card", "<card_like>")
    g.add("played_card", "a/any card | [any] cards", {})
    g.add("played_card", "(any | 1 or more) <phrase>", lambda phrase: as_filter(phrase) or None)
    g.add("which_mark", "[a] <mark>", lambda mark: "" if mark == "any" else mark)
    g.add(
        "cause",
        "(because of | by | due to | from | with) (your | 1 of your) card/cards/effect/effects",
        "own",
    )
    g.add(
        "cause",
        "(because of | by | due to | from) (a enemy | [a/your] opponent 's) [card] card/cards/effect/effects",
        "enemy",
    )
    g.add("whose_turn", "<owner>")
    g.table("whose_turn", {"each/every/any": Side.BOTH, "each of your": Side.YOU})
    g.table(
        "lately",
        {
            "[during/earlier] this turn": "this_turn",
            "last turn": "last_turn",
            "[during/earlier] this round": "this_round",
            "last round": "last_round",
            "on the other player 's last turn": "opposing_turn",
        },
    )
    g.add("lately", "on/during <owner> last/previous turn")
    events = _Events(g, style)
    for event in style.vocabulary.events.values():
        (events.add_point if event.point else events.add_event)(event)
    g.add("happened", "<past_event> <lately>", _lately)
    g.add(
        "things",
        "<phrase> [that] <player> [have~] <deed> <lately>",
        lambda phrase, side, name, when: (
            None
            if (what := as_filter(phrase)) is None
            else {"count": _lately({EVENT: name, "by": events.by(side), "what": what or None}, when)}
        ),
    )
    g.add(
        "condition",
        "<player> [have~] <deed> <times_done> <phrase> <lately>",
        lambda side, name, bound, phrase, when: (
            None
            if (what := as_filter(phrase)) is None
            else {
                "count": _lately({EVENT: name, "by": events.by(side), "what": what or None}, when),
                bound[0]: bound[1],
            }
        ),
    )
    g.add("times_done", "<bound>")
    # Whoever has played three has also played two.
    g.add("times_done", "<number>", lambda count: ("at_least", count) if count > 1 else None)
    g.table(
        "deed",
        {event.did.split()[0].lower(): name for name, event in style.vocabulary.events.items() if event.card},
    )
    g.add("condition", "<happened>")
    g.add("condition", "<missed_event> <lately>", lambda event, when: {"not": _lately(event, when)})
    g.add("trigger", "if <event>", lambda event: event | {FALLBACK: True})
    g.add("trigger", "(when/whenever | each/every/any time) <event>")
    g.add("trigger", "after <event>", lambda event: event | {AFTER: True})
    g.add("trigger", "<point>")
    for place, ordinal in enumerate(ORDINALS, start=1):
        g.add("ordinal", ordinal, place)
    for event in (each for each in style.vocabulary.events.values() if each.card):
        nth = conjugated(event.does, "your/their <ordinal> <phrase>")
        g.add(
            "event",
            f"<event_player> {nth} ([in/of] a/each/the | this) turn",
            partial(_nth, events, event),
            placed=True,
        )
    g.add(
        "event",
        "<event_player> draw~ <bound> cards [at once]",
        lambda at, side, bound: {
            EVENT: "draw",
            AT: at,
            "by": events.by(side),
            TESTS: [{"count": "that", bound[0]: bound[1]}],
        },
        placed=True,
    )
