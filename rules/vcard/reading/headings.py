"""The keywords that head part of an ability, and the forms of VCard's abilities."""

from rules.core.reading.abilities import only_if, triggered
from rules.core.reading.drafts import (
    AT,
    EXACT,
    FALLBACK,
    SELF,
    Draft,
    Steps,
    tables,
)
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar
from rules.core.reading.steps import HEADING, under_heading
from rules.vcard.reading.notes import ANSWERS_ANY, ON_ATTACHING, ON_LOCKING, ON_PLAY

_PAIRS = {"low tide": "tide", "high tide": "tide", "positive": "polarity", "negative": "polarity"}


def _half(name: str, steps: Steps) -> Steps:
    half = {name.replace(" ", "_"): steps, HEADING: _PAIRS[name]}
    # A second half closes the first, unless Duelhall itself nested them.
    return [
        half | {EXACT: True} if any(each.get(HEADING) == _PAIRS[name] for each in tables(steps)) else half
    ]


def _halves(first: Steps, second: Steps) -> Steps | None:
    one, other = first[0], second[0]
    fits = one[HEADING] == other[HEADING] and not (one.keys() & other.keys()) - {HEADING, EXACT}
    return [one | other] if fits else None


def _add_headings(g: Grammar) -> None:
    g.table("half_name", {name: name for name in _PAIRS})
    g.add("half", "<half_name> :/,/./_ <block>", _half)
    g.add("headed", "<half>")
    g.add("headed", "<half> [./,/; | [.] \\/] <half:2>", _halves)
    g.add("short_half", "<half_name> : <clauses>", _half)
    g.add(
        "open",
        "<short_half> [; <short_half:2>]",
        lambda first, second: (
            (both := _halves(first, second) if second else first) and [both[0] | {EXACT: True}]
        ),
    )
    g.table("delay_keyword", {"grow": "next_turn_start", "aftershock": "next_turn_end"})
    g.add(
        "headed",
        "<delay_keyword> :/,/./_ <block>",
        lambda at, steps: under_heading("delay", {"later": steps, "at": at}, steps),
    )


def _add_responses(g: Grammar) -> None:
    g.add("answers", "[[you may] play [this [card]] [only]] <trigger>")
    g.add("answers", "<trigger> , or <trigger:2>", _any)
    g.add(
        "response",
        "<answers> ,/:/./_ <effect>",
        lambda event, effect: [triggered(event, effect["do"], None, effect["once_per"])],
    )
    g.add("response", "<effect>", lambda effect: [effect])


def _any(play: Draft, lock: Draft) -> Draft | None:
    whats = [(each[EVENT], each.get("what")) for each in (play, lock)]
    usual = [("play", {"type": ["Mascot", "Support"]}), ("lock", {"type": ["VT", "Ally"]})]
    return {**lock, ANSWERS_ANY: True} if whats == usual and play["by"] == lock["by"] else None


def _add_facts(g: Grammar) -> None:
    g.add(
        "ally_pl",
        "[(its | this | [the] attached) vt has/gets/gains | give~/grant~ [(its | this"
        " | [the] attached) vt]] <sign> <number> pl [to (its | this | [the] attached) vt]",
        lambda sign, n: [{"pl": sign * n}],
    )
    g.add(
        "requirement",
        "[you can/may] [only] play [this [card]] [only] if <conditions>",
        lambda tests: [{"play_if": tests}],
    )
    g.add(
        "requirement",
        "(this [card] | it) can/may only be played if <conditions>",
        lambda tests: [{"play_if": tests}],
    )
    g.add(
        "requirement",
        "[as a additional cost] to play this [card] , <clauses> | <price> to play this [card]",
        lambda steps, price: [{"play_cost": steps or price}],
    )
    g.add(
        "requirement",
        "(attach [this] only | only attach this | [this [card/ally]] (can/may only (attach"
        " | be attached) | must be attached)"
        " | [only] attach/attaches | attaches only) to (<card_like> | <cards_like>) [only]"
        " | [for] <cards_like> only",
        lambda one, any_such: [{"attach_to": one or any_such}] if (one or any_such) else None,
    )


def _add_card_types(g: Grammar) -> None:
    g.table(
        "sits",
        {
            "on your side [of the board]": "side",
            "on the table | in the middle [of the board/table]": "table",
            "on/to [the side of] (a | 1 of your) vt/vts": "vt",
        },
    )
    g.add(
        "type_rule",
        "[<one_of_type>] (stay~/remain~ [in play] | sit~ | go~ | attach~"
        " | [are~] played/placed/attached) <sits>",
        lambda _, sits: {"sits": sits},
    )
    g.add(
        "type_rule",
        "[only 1 <this_type> [card] can be (active"
        " | in play) at a time ;/,/.] [playing] (the/your next | a new | another) (<this_type> [card]"
        " | 1) [there]"
        " replaces/overwrites/discards [and discards] (it | the old/previous 1)",
        {"replaced_by": "same_type"},
    )
    g.add(
        "type_rule",
        "[<one_of_type>] [are~] replaced by (the/your next | a new | another) <this_type>",
        {"replaced_by": "same_type"},
    )
    g.add("type_rule", "nothing replaces it/them", {"replaced_by": "nothing"})
    g.add("type_rule", "at most <number> can be there", lambda most: {"most": most})
    g.table(
        "counts_as",
        {
            "[playing] a support [play]": "support",
            "[playing] (a | your) mascot [play]": "mascot",
            "nothing [else]": "nothing",
        },
    )
    g.add(
        "type_rule",
        "[[playing] (<one_of_type> | 1)] count~ as <counts_as> [for the turn]",
        lambda _, counts: {"counts_as": counts},
    )
    limit = "toward/towards/against the/your [2] support/supports [per turn] limit"
    g.add("type_rule", f"[[playing] <one_of_type>] count~ {limit}", {"counts_as": "support"})
    g.add("type_rule", f"[[playing] <one_of_type>] do~ not count {limit}", {"counts_as": "nothing"})


def add_to(g: Grammar) -> None:
    _add_headings(g)
    _add_responses(g)
    _add_facts(g)
    _add_card_types(g)
    g.add("timed_effect", "<effect>", lambda effect: [effect])
    g.add(
        "played",
        "when/whenever (you play/attach <itself> | <itself> is played/attached | played/attached) | on play",
        True,
    )
    g.add("timed_effect", "<played> ,/:/_ <effect>", lambda _, effect: [{**effect, ON_PLAY: True}])
    g.add("locking", "when/whenever (you lock <itself> | <itself> is locked | locked)", True)
    g.add("timed_effect", "<locking> ,/:/_ <effect>", lambda _, effect: [{**effect, ON_LOCKING: True}])
    g.add("passive_text", "<passives>")
    g.add("passive_text", "<effect>", lambda effect: [effect])
    g.add("untimed", "<passives>")
    g.add("untimed", "<played> ,/:/_ <effect>", lambda _, effect: [{**effect, "slot": "snap"}])
    g.add("untimed", "<effect>", _by_its_keyword)
    g.add(
        "untimed", "<effect>", lambda effect: [{**effect, "slot": "snap", FALLBACK: True, ON_ATTACHING: True}]
    )
    g.add("passive", "<tide> :/,/./_ <passive>", lambda tide, found: only_if([{"tide": tide}], found))
    g.add("passive", "<polarity> :/,/./_ <passive>", lambda half, found: only_if([{"polarity": half}], found))
    g.add(
        "requirement",
        "[you can/may] [only] play [this [card]] [only] <while>",
        lambda tests: [{"play_if": tests}],
    )
    g.add("fact", "<ally_pl>")
    g.add("fact", "<requirement>")
    g.add("action_text", "<effect>", lambda effect: [effect])
    g.table("users", {"either player": "any", "your opponent": "enemy"})
    g.add(
        "action_text",
        '<users> may use this on their turn : " <effect> [.] "',
        lambda by, effect: [{**effect, "by": by}],
    )
    g.table("used_from", {"discard this card from your hand": "hand", "from your discard pile": "discard"})
    g.add("action_text", "<used_from> : <effect>", lambda zone, effect: [{**effect, "in": zone}])
    g.add(
        "passive",
        "while/if <itself> is in your discard [pile] , <passive>",
        lambda _, found: [{**each, "in": "discard"} for each in found],
    )
    g.table("own_discard", {"hand": "discard", "deck": "mill"})
    g.add(
        "trigger",
        "when/if <itself> is discarded from [the top of] your <own_discard> [<cause>]",
        lambda at, it, event, cause: (
            None if it[SELF] == "host" else {EVENT: event, AT: at, "itself": True, "cause": cause}
        ),
        placed=True,
    )


def _by_its_keyword(effect: Draft) -> list[Draft] | None:
    """These keywords are about the moment at which the card is played."""
    (first, *_) = effect["do"]
    is_snap = first.get(HEADING) == "delay" or (
        first.get(HEADING) == "test" and first["if"][0].keys() & {"jolt", "chain"}
    )
    return [{**effect, "slot": "snap"}] if is_snap else None
