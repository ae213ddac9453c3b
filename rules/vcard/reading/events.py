"""VCard's own words for events."""

from rules.core.reading.abilities import triggered
from rules.core.reading.drafts import AT, NOUN, PLURAL, PRONOUN, SELF, SIDE, BySide, Draft, Side, Steps
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import OWN_CARD
from rules.core.reading.style import Style

_YOUR_VT = {NOUN: "VT", PLURAL: False, SIDE: Side.YOU}


def _spared(event: Draft | None, steps: Steps) -> list[Draft] | None:
    """Only a step that takes the card away keeps it from being discarded."""
    card = steps[0].get("send") or steps[0].get("move_ally") or {}
    return [triggered(event, steps)] if event and len(steps) == 1 and card.keys() & {SELF, PRONOUN} else None


def add_to(g: Grammar, style: Style) -> None:
    def about(name: str, at: int, piece: Draft, kind: str | None, cause: object) -> Draft | None:
        subject = style.event_subject(style.vocabulary.events[name], piece)
        return subject and {EVENT: name, AT: at, **subject, "kind": kind, "cause": cause}

    def after_fighting(at: int, piece: Draft) -> Draft | None:
        """An Ally goes when its VT does."""
        if piece.get(SELF) == "card" and piece[NOUN] == "Ally":
            return {EVENT: "leave_after_combat", AT: at, "by": "this", OWN_CARD: "Ally"}
        return about("leave_after_combat", at, piece, None, None)

    g.add(
        "leaving",
        "when/whenever/if <named> (is | would be) discarded after combat",
        after_fighting,
        placed=True,
    )
    g.add("leaving", "after combat ,/_ if <named> would be discarded", after_fighting, placed=True)
    g.add("passive", "<leaving> ,/_ <steps> instead [of discarding it]", _spared)
    g.add(
        "passive",
        "after combat ,/_ <steps> instead of discarding it",
        lambda at, steps: _spared(
            after_fighting(at, steps[0].get("send", {})) if SELF in steps[0].get("send", {}) else None, steps
        ),
        placed=True,
    )
    g.table("gained", {"fed": "food", "decayed": "decay", "submerged": "submerge", "bolstered": "bolster"})
    g.add("gained", "<own_marked>")
    g.add(
        "event",
        "<event_piece> are~/become~/get~ <gained> [<cause>]",
        lambda *found: about("gain_status", *found),
        placed=True,
    )
    g.add(
        "past_event",
        "<event_piece> (were~ | became) <gained> [<cause>]",
        lambda *found: about("gain_status", *found),
        placed=True,
    )
    g.table("left_for", {"discarded": "discard", "returned to [your/their] hand": "hand"})
    g.add(
        "event",
        "<event_piece> are~/get~ <left_for> [from (play | a vt)] [<cause>]",
        lambda *found: about("leave", *found),
        placed=True,
    )
    g.add(
        "event",
        "<event_player> search~ your/their deck",
        lambda at, side: {EVENT: "search", AT: at, "kind": "own", "by": BySide(side, both="any")},
        placed=True,
    )
    g.add(
        "event",
        "<event_player> swap~ [the position/positions of] [2 [of]] [your/their] vts/vt ['s]"
        " | <event_player> swap~",
        lambda at, side: {EVENT: "swap", AT: at, "by": BySide(side, both="any")},
        placed=True,
    )
    g.table(
        "would",
        {
            "affect~/target~": "",
            "lower~/reduce~ the pl of": "lose_pl",
            "discard~": "discard",
            "move~": "move",
            "lock~/undertow~": "lock",
            "(apply/applies | give~) a status [effect] to": "status",
        },
    )
    g.add(
        "event",
        "<opponent> (would <would> | <targets>) <event_piece> [with a effect/card]",
        lambda at, _, kind, targets, piece: about("would", at, {SIDE: Side.YOU} | piece, kind or None, None),
        placed=True,
    )
    g.add(
        "event",
        "<their_effect> (would <would> | <targets>) <event_piece>",
        lambda at, _, kind, targets, piece: about("would", at, {SIDE: Side.YOU} | piece, kind or None, None),
        placed=True,
    )
    g.add("targets", "targets/affects", True)
    g.add(
        "event",
        "<opponent> (applies | gives) a status [effect] to <event_piece>",
        lambda at, _, piece: about("gain_status", at, piece, None, "enemy"),
        placed=True,
    )
    g.table(
        "would_be",
        {
            "be affected/targeted": "",
            "lose pl": "lose_pl",
            "be discarded": "discard",
            "be moved": "move",
            "be locked": "lock",
            "(gain | be given) a status [effect]": "status",
            "be returned to [your] hand": "hand",
        },
    )
    g.add(
        "event",
        "<event_piece> (would <would_be> | is targeted) <cause>",
        lambda at, piece, kind, cause: (
            about("would", at, piece, kind or None, None) if cause == "enemy" else None
        ),
        placed=True,
    )
    g.add(
        "passive",
        "if/when <group> would lose pl [<cause>] , (<clauses> instead | instead [,] <clauses>)",
        lambda to, cause, steps: [{"prevent": "pl_loss", "to": to, "by": cause, "instead": steps}],
    )
    g.add(
        "event",
        "<event_piece> (is | are | gets | would be) discarded after combat",
        after_fighting,
        placed=True,
    )
    g.add("played_card", "<level_rank>", lambda level: {"level": level})
    g.add(
        "event",
        "<opponent> (makes you | forces you to) discard [<played_card>] [from your hand]",
        lambda at, _, what: {
            EVENT: "discard",
            AT: at,
            "by": "own",
            "what": what or None,
            "cause": "enemy",
        },
        placed=True,
    )
    g.add(
        "event",
        "(a <opponent> 's | 1 of <opponent> 's | a enemy) spot/spots is/becomes/gets burned",
        lambda at, _: {EVENT: "burn", AT: at, "by": "enemy"},
        placed=True,
    )
    g.add(
        "event",
        "you <status_deed> <event_piece>",
        lambda at, kind, piece: about("gain_status", at, piece, kind, "own"),
        placed=True,
    )
    g.table(
        "status_deed", {"feed~": "food", "decay~": "decay", "submerge~": "submerge", "bolster~": "bolster"}
    )
    g.add(
        "event",
        "you undertow [a card | a <opponent> 's card]",
        lambda at, _: {EVENT: "locked", AT: at, "by": "enemy", "cause": "own"},
        placed=True,
    )
    g.add("their_effect", "([a] <opponent> 's | a enemy/opposing) (effect | card [effect])", True)
    g.add("they_or_their_effect", "<opponent> | <their_effect>", True)
    g.table("pl_event", {"lowers/reduces/decreases": "lose_pl", "raises/increases": "gain_pl"})
    g.add(
        "event",
        "<they_or_their_effect> <pl_event> (the pl of <event_piece> | <event_piece> 's pl)",
        lambda at, _, name, piece: about(name, at, piece, None, "enemy"),
        placed=True,
    )
    g.add(
        "event",
        "<they_or_their_effect> would lower/reduce <event_piece> 's pl",
        lambda at, _, piece: about("would", at, {SIDE: Side.YOU} | piece, "lose_pl", None),
        placed=True,
    )
    g.add(
        "event",
        "<opponent> (<status_deed> | applies <status_deed> to) <event_piece>",
        lambda at, _, kind, piece: about("gain_status", at, piece, kind, "enemy"),
        placed=True,
    )
    g.add(
        "event",
        "you burn a [enemy | <opponent> 's] [vt/board] spot",
        lambda at, _: {EVENT: "burn", AT: at, "by": "enemy", "cause": "own"},
        placed=True,
    )
    g.add(
        "event",
        "<opponent> burns (a | 1 of your) [vt/board] spot/spots",
        lambda at, _: {EVENT: "burn", AT: at, "by": "own", "cause": "enemy"},
        placed=True,
    )
    g.add(
        "event",
        "1 of your spots is/becomes/gets burned",
        lambda at: {EVENT: "burn", AT: at, "by": "own"},
        placed=True,
    )
    g.add(
        "event",
        "<opponent> undertows [a card | 1 of your cards]",
        lambda at, _: {EVENT: "locked", AT: at, "by": "own", "cause": "enemy"},
        placed=True,
    )
    g.add(
        "event",
        "<event_player> attach~ a ally",
        lambda at, side: {EVENT: "play", AT: at, "by": BySide(side, both="any"), "what": {"type": "Ally"}},
        placed=True,
    )
    g.add(
        "past_event",
        "<event_player> [have~] swapped [a vt | [2] vts | your/their vts]",
        lambda at, side: {EVENT: "swap", AT: at, "by": BySide(side, both="any")},
        placed=True,
    )
    g.add(
        "event",
        "<played_card> are~ discarded from [the top of] <owner> <own_discard>",
        lambda at, what, side, name: {
            EVENT: name,
            AT: at,
            "by": BySide(side, both="any"),
            "what": what or None,
        },
        placed=True,
    )
    g.add(
        "event",
        "<opponent> discards <event_piece>",
        lambda at, _, piece: (
            about("leave", at, piece, "discard", "enemy")
            if piece.get(SIDE) is Side.YOU and piece[NOUN] != "card"
            else None
        ),
        placed=True,
    )
    g.add(
        "event",
        "<event_player> give~ (<event_piece> [+] pl | [+] pl to <event_piece>)",
        lambda at, side, piece: about("gain_pl", at, piece, None, BySide(side)),
        placed=True,
    )
    g.add(
        "event",
        "<opponent> applies a status [effect]",
        lambda at, _: about("gain_status", at, _YOUR_VT, None, "enemy"),
        placed=True,
    )
    g.add(
        "event",
        "<event_player> use~/trigger~/activate~ a lock effect/ability",
        lambda at, side: {EVENT: "lock", AT: at, "by": BySide(side, both="any")},
        placed=True,
    )
    g.add(
        "event",
        "<event_player> end~ your/their turn",
        lambda side: {EVENT: "turn_end", "by": BySide(side, both="any")},
    )
    for phrase, pattern in {
        "event": "<event_player> evolve~",
        "past_event": "<event_player> [have~] evolved",
        "missed_event": "<event_player> (did not evolve | have~ not evolved) [a vt]",
    }.items():
        g.add(
            phrase,
            pattern,
            lambda at, side: about("evolve", at, {**_YOUR_VT, SIDE: side}, None, None),
            placed=True,
        )
    g.table(
        "own_event",
        {
            "when/whenever evolved | on evolve/evolving/evolution": "evolve",
            "when/whenever swapped": "swapped",
            "when/whenever moved | on move": "move",
        },
    )
    g.add("trigger", "<own_event>", lambda at, name: {EVENT: name, AT: at, "by": "this"}, placed=True)
    g.table("turn_point", {"start/beginning": "turn_start", "end": "turn_end"})
    g.add("trigger", "<turn_point> of your turn", lambda name: {EVENT: name, "by": "own"})
    g.add(
        "answers",
        "[play [this [card]]] in response to <opponent> playing <played_card>",
        lambda at, _, what: {EVENT: "play", AT: at, "by": "enemy", "what": what or None},
        placed=True,
    )
