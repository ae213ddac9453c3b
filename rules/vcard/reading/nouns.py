"""VCard's own ways to name and describe cards, and its own conditions."""

from rules.core.reading.amounts import that
from rules.core.reading.drafts import NOUN, PLURAL, PRONOUN, SELF, SIDE, BySide, Draft, Side, merged
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import DEFINITE, IN_PLAY, SCOPE, selector_of
from rules.core.reading.style import Style

ITS_VT = "@its_vt"
"""On a pronoun: it stands for a card on a VT, and that VT is meant."""
_PLAYER = {"own": "own", "enemy": "opponent"}


def _add_places(g: Grammar, style: Style) -> None:
    g.table(
        "spot_of",
        {
            "[on/in] [the] backstage | in/on a backstage spot": "backstage",
            "in/on the active spot/position": "active",
        },
    )
    g.add("state", "<spot_of>", lambda spot: {"spot": spot})
    g.add("state", "on/in <owner> backstage", lambda side: {"spot": "backstage", SIDE: side})
    g.add("state", "in/on <owner> active spot", lambda side: {"spot": "active", SIDE: side})
    g.add("state", "<owner> active vt", lambda side: {"spot": "active", SIDE: side, "@predicate": True})
    g.add("state", "the active vt", {"spot": "active", "@predicate": True})
    g.add("host", "<related>", lambda vt: vt if vt.get(NOUN) == "VT" else None)
    g.add("had", "<hosted> attached [to it/them]", lambda ally: {"hosts": ally})
    g.add(
        "had",
        "[a/any] ally/allies attached [to it/them] | [a/any] attached ally/allies",
        {"ally_count_at_least": 1},
    )
    g.add(
        "had",
        "<bound> (ally/allies attached [to it/them] | attached ally/allies)",
        lambda bound: {"ally_count" + f"_{bound[0]}" * (bound[0] != "exactly"): bound[1]},
    )
    g.add("hosted", "<name>", lambda name: {"allies": "any", "name": name})
    g.add("premodifier", "attached", {SCOPE: "attached"})
    g.add("premodifier", "discarded", {"in": "discard", "of": BySide(Side.ACTOR), "@discarded": True})
    g.table("marked", {"decayed/decaying": "decay", "submerged": "submerge", "bolstered": "bolster"})
    g.add("adjective", "fed", {"food": True})
    g.add("adjective", "burned/burning", {"burned": True})
    g.add("adjective", "neighbouring/neighboring", {"adjacent": True})
    g.add("adjective", "<element_list> element/type", lambda each: {"element": each if each[1:] else each[0]})
    g.add(
        "adjective",
        "<polarity>",
        lambda half: {"spot": {"positive": "active", "negative": "backstage"}[half], "@polar": half},
    )
    g.table("polarity", {"positive": "positive", "negative": "negative"})
    g.add("state", "of the same element as <related>", lambda other: {"same_element_as": other})
    g.add(
        "predicate",
        "share~ (a | the same) element with <related> | match~ <possessor> element",
        lambda other, owner: {"same_element_as": other or owner},
    )

    def host_of(named: Draft) -> Draft | None:
        return (
            {**named, ITS_VT: True, NOUN: "VT", "@of_noun": named[NOUN] or "Ally"}
            if PRONOUN in named
            else None
        )

    g.add("named", "the vt of <earlier> | the vt <earlier> (is | was) attached to", host_of)
    g.add(
        "named",
        "the vt of <itself>",
        lambda at, it: {
            **it,
            "cards": None,
            "vts": "it",
            NOUN: "VT",
            "@at": at,
            DEFINITE: True,
            "@exact": True,
        },
        placed=True,
    )
    g.add("several", "the vts of <several_earlier>", host_of)
    g.add("bare_phrase", "<name>", lambda name: {NOUN: "card", PLURAL: False, "name": name, "@proper": True})
    g.add("bare_phrase", "<line> vt", lambda line: {NOUN: "VT", PLURAL: False, "line": line})
    g.add("bare_phrase", "<line> vts", lambda line: {NOUN: "VT", PLURAL: True, "line": line})
    g.add("bare_phrase", "<level_rank>", lambda level: {NOUN: "VT", PLURAL: False, "level": level})
    g.add(
        "a_phrase",
        "<name> [<qualifiers>]",
        lambda name, more: merged({NOUN: "card", PLURAL: False, "name": name, "@proper": True}, more),
    )
    g.add(
        "every",
        "both active vts | each active vt",
        lambda at: selector_of(
            style, at, {NOUN: "VT", PLURAL: True, "spot": "active", SIDE: Side.BOTH, IN_PLAY: True}
        ),
        placed=True,
    )


def _add_conditions(g: Grammar) -> None:
    for keyword in ("jolt", "circuit", "chain"):
        g.add("condition_keyword", keyword, {keyword: True})
    g.table("ash_of", {"self | \\( self \\)": "own", "opponent ['s] | \\( opponent ['s] \\)": "opponent"})
    g.add(
        "condition_keyword",
        "ash (<ash_of> <number> | <number> [<ash_of>])",
        lambda of, n: {"ash": n, "of": of if of != "own" else None},
    )
    g.add("condition", "this is the first card you (play | played | have played) this turn", {"jolt": True})
    g.add("condition", "you have both a positive and [a] negative vt", {"circuit": True})
    g.add(
        "condition",
        "<named> is in a chain",
        lambda vt: {"chain": True} if vt.get(SELF) in ("both", "host") else None,
    )
    g.table("tide", {"low tide": "low", "high tide": "high"})
    g.add("condition", "it is <tide>", lambda tide: {"tide": tide})
    g.add("while", "during/at/in <tide>", lambda tide: [{"tide": tide}])
    g.table("outcome", {"won": ("won", "lost"), "lost": ("lost", "won"), "tied": ("tied", "tied")})
    g.add(
        "condition",
        "<player> <outcome> [the] last/previous combat",
        lambda side, outcome: {"last_combat": BySide(side, *outcome)},
    )
    g.add("condition", "you went first this round", {"went_first": True})
    g.add("condition", "you went second this round", {"not": {"went_first": True}})
    g.add("condition", "<player> are~ ahead/winning (on/in points)", lambda side: _points(side, "above"))
    g.add("condition", "<player> are~ behind/losing (on/in points)", lambda side: _points(side, "below"))
    g.add(
        "condition",
        "<owner> coin pile (is | has) <bound> [coin/coins]",
        lambda side, bound: {"count": "coins", "of": BySide(side), bound[0]: bound[1]},
    )


def _points(side: Side, comparison: str) -> Draft:
    return {
        "count": "points",
        "of": BySide(side),
        comparison: {"count": "points", "of": BySide(side, "enemy", "own")},
    }


def _add_events(g: Grammar, style: Style) -> None:
    def about(name: str, at: int, piece: Draft, kind: str, cause: str | None) -> Draft | None:
        subject = style.event_subject(style.vocabulary.events[name], piece)
        return subject and {EVENT: name, "@at": at, **subject, "kind": kind, "cause": cause}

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
        "<event_piece> are~ <left_for> [from play] [<cause>]",
        lambda *found: about("leave", *found),
        placed=True,
    )
    g.add(
        "event",
        "<event_player> search~ your/their deck",
        lambda at, side: {EVENT: "search", "@at": at, "kind": "own", "by": BySide(side, both="any")},
        placed=True,
    )
    g.add(
        "event",
        "<event_player> swap~ [the position/positions of] [2 [of your/their]] vts | <event_player> swap~",
        lambda at, side: {EVENT: "swap", "@at": at, "by": BySide(side, both="any")},
        placed=True,
    )


def _add_amounts(g: Grammar) -> None:
    g.add("things", "coin/coins [you] spent/paid [this way]", lambda at: that(at, "pay"), placed=True)
    g.add("things", "coin/coins [they] lost [this way]", lambda at: that(at, "lose_coins"), placed=True)
    g.add(
        "things",
        "(status [effect/effects] | statuses | burn/burns) removed [this way]",
        lambda at: that(at, "cleanse"),
        placed=True,
    )
    g.add("things", "coin/coins in <owner> coin pile", lambda side: {"count": "coins", "of": BySide(side)})
    g.add(
        "things",
        "(burn/burns | burned spot/spots) on <owner> side/board",
        lambda side: {"count": "burns", "of": BySide(side, both="each_player")},
    )
    g.add(
        "things",
        "empty spot/spots on <owner> side/board",
        lambda side: {"count": "empty_spots", "of": BySide(side, both="each_player")},
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_places(g, style)
    _add_conditions(g)
    _add_events(g, style)
    _add_amounts(g)
    g.add("trait", "win~ ties", [{"wins": "ties", "@grant": True}])
    g.add("change", "<trait>")
    g.add("trait", "count~ it as <tide>", lambda tide: [{"tide_is": tide, "@grant": True}])
    g.add(
        "trait",
        "count~ as <element> (too | as well) | (also count~ as | are~ also) [a] <element> [vt]",
        lambda each: [{"counts_as": each, "@grant": True}],
    )
    g.add(
        "trait",
        "are~ [also] strong against <element> [vts]",
        lambda each: [{"strong_against": each, "@grant": True}],
    )
    g.add("trait", "are~ not <element>", lambda each: [{"remove_counts_as": each, "@grant": True}])
    g.add(
        "trait",
        "are~ not strong against <element>",
        lambda each: [{"remove_strong_against": each, "@grant": True}],
    )
    g.add(
        "change",
        "(cannot be | are~ immune to) <status_given> [by <sources>]",
        lambda kind, sources: [{"prevent": "statuses", "kind": kind, **(sources or {})}],
    )
    g.table("status_given", {"decay/decayed": "decay", "submerge/submerged": "submerge"})
    g.add(
        "change",
        "(are~ not affected by | are~ immune to | are~ unaffected by) burn/burns",
        [{"ignore": "burn"}],
    )
